/** The sandboxed frame of a preview. What it posts comes from generated code, and is only ever shown as text. */
import { CircleX } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { percent } from "../ui/format";
import { useSize } from "../ui/hooks";
import { Loading, Note } from "../ui/states";
import type { Theme } from "../ui/theme";

const LOADING_KEY = "loading-preview";
const MOST_ERRORS = 20;
const PING_MS = 1000;
const MOST_UNANSWERED_PINGS = 4;

/** Where a frame shares the page's thread, a hang ends in a reload, which must not load the same preview again. */
export const frozeThisTab = sessionStorage.getItem(LOADING_KEY);
const loadingEnded = () => sessionStorage.removeItem(LOADING_KEY);
addEventListener("pagehide", loadingEnded); // a page that is not frozen gets this far

export function Frame({ id, width, theme }: { id: string; width: number | undefined; theme: Theme }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [firstTheme] = useState(theme);
  const [ready, setReady] = useState(false);
  const [silent, setSilent] = useState(false);
  const [errors, setErrors] = useState<string[]>([]);
  const [stage, { width: room }] = useSize<HTMLDivElement>();
  const scale = width && room ? Math.min(1, room / width) : 1;

  useEffect(() => {
    let unanswered = 0;
    function hear({ source, data }: MessageEvent) {
      if (source !== frame.current?.contentWindow) return;
      unanswered = 0;
      setSilent(false);
      if (data?.type === "gridweave:ready") {
        loadingEnded();
        setReady(true);
      } else if (data?.type === "gridweave:error" && typeof data.message === "string") {
        const text = data.message.slice(0, 1000) + (Number.isInteger(data.line) ? ` (line ${data.line})` : "");
        setErrors((known) => (known.includes(text) || known.length === MOST_ERRORS ? known : [...known, text]));
      }
    }
    const pinging = setInterval(() => {
      setSilent(++unanswered > MOST_UNANSWERED_PINGS);
      frame.current?.contentWindow?.postMessage({ type: "gridweave:ping" }, "*");
    }, PING_MS);
    sessionStorage.setItem(LOADING_KEY, id);
    addEventListener("message", hear);
    return () => {
      removeEventListener("message", hear);
      clearInterval(pinging);
      loadingEnded();
    };
  }, [id]);

  useEffect(() => {
    if (ready) frame.current?.contentWindow?.postMessage({ type: "gridweave:theme", theme }, "*");
  }, [ready, theme]);

  return (
    <>
      <div ref={stage} className="stage">
        <iframe
          ref={frame}
          title="Component preview"
          sandbox="allow-scripts allow-forms"
          src={`/gepa/preview/${id}?theme=${firstTheme}`}
          style={{ width: width ?? "100%", height: `${100 / scale}%`, scale, colorScheme: theme }}
        />
        {!ready && !silent && <Loading what="the preview" />}
        {width && (
          <span className="badge size">
            {width} px{scale < 1 && ` at ${percent(scale)}`}
          </span>
        )}
      </div>
      <div role="alert" className="preview-trouble">
        {silent && (
          <Note>
            {ready
              ? "The preview does not respond. Stop preview, above, gets rid of it."
              : "The preview has not loaded yet. Above, you can reload or stop it."}
          </Note>
        )}
        {errors.length > 0 && (
          <div className="stack tight" tabIndex={0}>
            <div className="row">
              <span className="caption grow">Errors in the preview</span>
              <button className="link small" onClick={() => setErrors([])}>
                Clear
              </button>
            </div>
            <ul className="findings">
              {errors.map((error) => (
                <li key={error} className="error">
                  <CircleX aria-hidden />
                  <p className="verbatim">{error}</p>
                </li>
              ))}
            </ul>
          </div>
        )}
      </div>
    </>
  );
}
