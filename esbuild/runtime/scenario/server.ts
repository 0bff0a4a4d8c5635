// What a Next.js server would do for a component, done in the page.
import { load } from "../modules";

const awaiting = new WeakMap<Function, unknown>();

/** The type to render in the place of one that only a server can. */
export function served(type: any): unknown {
  if (type === "html" || type === "body") return "div";
  if (type === "head") return Nothing;
  if (type?.constructor?.name !== "AsyncFunction") return type;
  if (!awaiting.has(type)) awaiting.set(type, awaited(type));
  return awaiting.get(type);
}

const Nothing = () => null;

function awaited(render: (props: unknown) => Promise<unknown>) {
  const { useEffect, useState } = load("react");
  return function Awaited(props: unknown) {
    const [result, setResult] = useState({ node: null });
    // A server renders it once.
    const [first] = useState(props);
    useEffect(() => {
      const failed = (error: unknown) => setResult({ error });
      render(first).then((node) => setResult({ node }), failed);
    }, [first]);
    if ("error" in result) throw result.error;
    return result.node;
  };
}

/** `redirect()` and `notFound()` throw, so that nothing after them runs. */
export const isRedirect = (error: any) => String(error?.digest).startsWith("NEXT_");
