/** Empty, loading and error states, and the marks of progress. */
import { CircleAlert, Info, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Api, Status } from "../api/types";
import { bytes } from "./format";
import "./states.css";

export const Spinner = () => <LoaderCircle className="spin" aria-hidden />;

export function Loading({ what }: { what?: string }) {
  return (
    <p className="loading" role="status">
      <Spinner /> Loading{what && ` ${what}`}…
    </p>
  );
}

type EmptyProps = { title: string; icon?: LucideIcon; action?: ReactNode; children: ReactNode };

export function Empty({ title, icon: Icon, action, children }: EmptyProps) {
  return (
    <div className="empty">
      {Icon && <Icon aria-hidden />}
      <strong>{title}</strong>
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Problem({ error, retry, banner }: { error: Error | null; retry?: () => unknown; banner?: boolean }) {
  if (!error) return null;
  return (
    <div className={banner ? "note bad banner" : "note bad"} role="alert">
      <CircleAlert aria-hidden />
      <p>{error.message}</p>
      {retry && <button onClick={() => retry()}>Try again</button>}
    </div>
  );
}

export function Note({ children }: { children: ReactNode }) {
  return (
    <div className="note">
      <Info aria-hidden />
      <p>{children}</p>
    </div>
  );
}

export function Retrying({ retry }: { retry: Api["Retry"] }) {
  return (
    <Note>
      Trying again after {Math.ceil(retry.wait_seconds)} s: {retry.reason}
    </Note>
  );
}

export function Meter({ label, done, total, text }: { label: string; done: number; total: number; text: string }) {
  return (
    <div className="meter">
      <span>{label}</span>
      <span className="muted figures">{text}</span>
      <progress aria-label={label} value={done} max={total} />
    </div>
  );
}

export function Download({ progress: { label, done, total } }: { progress: Api["Progress"] }) {
  return <Meter label={label} done={done} total={total} text={total > 1 ? `${bytes(done)} of ${bytes(total)}` : ""} />;
}

const TONES: Record<Status, string> = {
  running: "busy",
  paused: "warn",
  passed: "good",
  finished: "", // which says nothing of how well it went
  unverified: "warn",
  failed: "bad",
  error: "bad",
  cancelled: "",
  interrupted: "warn",
};

export function StatusBadge({ status }: { status: Status }) {
  return (
    <span className={`badge ${TONES[status]}`}>
      {status === "running" && <Spinner />}
      <span className="capital">{status}</span>
    </span>
  );
}
