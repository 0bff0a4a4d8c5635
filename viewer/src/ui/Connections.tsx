import type { RunEvent } from "../api/types";

/** Where a run has sent data, and whose key it used. A resumed run may have used others. */
export function Connections({ events }: { events: RunEvent[] }) {
  const lines = events
    .flatMap((event) => (event.type === "run_started" || event.type === "run_resumed" ? (event.connections ?? []) : []))
    .map(({ role, address, key_variable, key_source }) =>
      key_variable ? `${role} at ${address}, with ${key_variable} from ${key_source}` : `${role} at ${address}`,
    );
  if (!lines.length) return null;
  return (
    <ul className="muted small" aria-label="Connections">
      {[...new Set(lines)].map((line) => (
        <li key={line} className="capital">
          {line}
        </li>
      ))}
    </ul>
  );
}
