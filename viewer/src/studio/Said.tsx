import { Stream, Thinking } from "../ui/Reflection";
import type { Call } from "./timeline";

/** What the reflection model said in one call. `live` is whether the run is at that point. */
export function Said({ title, call: { thinking, text, endedAt }, live }: { title: string; call: Call; live: boolean }) {
  if (!text && !thinking) return null;
  return (
    <div className="stack tight">
      <div className="caption">{title}</div>
      <Thinking text={thinking} live={live && !endedAt} />
      {text && <Stream text={text} live={live && !endedAt} />}
    </div>
  );
}
