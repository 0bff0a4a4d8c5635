import type { Api } from "../api/types";

export const number = (value: number) => value.toLocaleString("en", { maximumFractionDigits: 2 });
export const count = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = (share: number) => `${Math.round(share * 100)}%`;
export const words = (name: string) => name.replaceAll("_", " ");

export const points = (gain: number) =>
  (gain * 100).toLocaleString("en", { maximumFractionDigits: 1, signDisplay: "exceptZero" }).replace("-", "−");

export const gain = ({ score, low, high }: Api["Interval"]) =>
  `${points(score)} points (${points(low)} to ${points(high)})`;

export function duration(ms: number) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1000) % 60} s`;
}

export const bytes = (size: number) => (size < 1e9 ? `${Math.round(size / 1e6)} MB` : `${(size / 1e9).toFixed(2)} GB`);

const moments = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
export const moment = (seconds: number) => moments.format(seconds * 1000);

export const tokensOf = ({ input_tokens, output_tokens }: Api["Usage"]) => input_tokens + output_tokens;

export function usage(used: Api["Usage"]) {
  const { requests, estimated_tokens, cost } = used;
  const tokens = count(tokensOf(used), "token");
  const parts = [count(requests, "request"), estimated_tokens ? `${tokens} (estimated)` : tokens];
  return (cost === null ? parts : [...parts, `$${cost.toFixed(4)}`]).join(" · ");
}

export const signature = ({ stage, code, subject }: { stage: string; code: string; subject: string }) =>
  `${stage}/${code}${subject && `:${subject}`}`;
