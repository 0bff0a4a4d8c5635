import { useStatus } from "../api/queries";
import type { Api } from "../api/types";
import { count } from "../ui/format";
import { Loading, Problem } from "../ui/states";
import { ModelCard } from "./ModelCard";

const LOOP = [
  ["Write", "The model writes one React component."],
  ["Check", "It is bundled, type-checked, mounted and clicked through in a real browser."],
  ["Learn", "A failure is set beside similar ones from memory, and becomes a rule in the prompt."],
] as const;

export function Welcome({ onExample }: { onExample: (example: Api["Task"], examples: Api["Task"][]) => void }) {
  const { data: status, error, refetch } = useStatus();
  return (
    <>
      <ol className="loop">
        {LOOP.map(([name, text]) => (
          <li key={name}>
            <strong>{name}</strong>
            <p className="muted">{text}</p>
          </li>
        ))}
      </ol>
      <div className="welcome">
        <div className="stack loose">
          <div>
            <h2 className="headline">Describe a component, and watch it come right</h2>
            <p className="muted">
              Type what you want, or begin with an example. Its code and a live preview appear here.
              {status?.project && ` It is written for the project ${status.project}, with its packages and theme.`}
            </p>
          </div>
          <Problem error={error} retry={refetch} />
          <Problem error={status?.trouble ? new Error(`Checks cannot run. ${status.trouble}`) : null} />
          {!status && !error && <Loading />}
          {status && (
            <>
              <ul className="examples" aria-label="Examples">
                {status.examples.slice(0, 4).map((example) => (
                  <li key={example.input}>
                    <button className="card" onClick={() => onExample(example, status.examples)}>
                      <span className="clamp">{example.input}</span>
                      <span className="muted small">{count(example.accept.length, "check")} of its behaviour</span>
                    </button>
                  </li>
                ))}
              </ul>
              <ModelCard status={status} />
            </>
          )}
        </div>
      </div>
    </>
  );
}
