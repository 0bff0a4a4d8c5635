// Requests are answered here, inside the page: by the user's handlers and static files, or else as the scenario says.
import { answerFor, nextAnswer, noteRequest } from "./acceptance";
import { anything } from "./guesses";
import { run } from "./run";
import type { Form } from "./types";

const LATENCY_MS = 50;
const MOST_REQUESTS = 300;
// Whatever parses this text gets the answer. It has the form of a token too, which is what a stored session mostly is.
const encoded = (value: object) => btoa(JSON.stringify(value)).replaceAll("=", "");
export const TOKEN = `${encoded({ alg: "none" })}.${encoded({ sub: "1", exp: 4_000_000_000 })}.made-up`;
const BODY = JSON.stringify(TOKEN);

// No answer can be made up for these, and one that never comes cannot make sound code go wrong.
const NO_DATA =
  /\.(glb|gltf|hdr|bin|wasm|riv|lottie|woff2?|ttf|otf|mp[34]|wav|ogg|webm|png|jpe?g|webp|gif|svg|pdf|m?js)$/i;

let onUnanswered = (_address: string) => {};
const ours = new WeakSet<object>();
let handlers: (request: Request) => Promise<Response | undefined> = async () => undefined;

/** Whether the sandbox made this error, in the place of a network or a device. */
export const isOurs = (error: any): boolean => ours.has(error) || (error?.cause ? ours.has(error.cause) : false);
export const setHandlers = (answer: typeof handlers) => void (handlers = answer);

export function refusal(error: Error): Error {
  ours.add(error);
  return error;
}

export const formOfAnswers = (): Form =>
  (({ empty: "empty", null: "null", sparse: "sparse" }) as Record<string, Form>)[run.scenario.network] ?? "full";

/** Resolves when a made-up answer is due. The app around the component is always served. */
export function later(): Promise<void> {
  const { observed, isOnStage, scenario } = run;
  const state = isOnStage ? scenario.network : "loaded";
  observed[isOnStage ? "requests" : "shellRequests"]++;
  if (state === "pending" || observed.requests + observed.shellRequests > MOST_REQUESTS) return new Promise(() => {});
  return new Promise((resolve, reject) =>
    setTimeout(() => {
      if (state === "failed") return reject(refusal(new TypeError("Failed to fetch")));
      observed.madeUp = true;
      resolve();
    }, LATENCY_MS),
  );
}

/** A request that is pending gets whatever answer the test gives later. */
async function asGiven(request: Request): Promise<Response> {
  while (answerFor(request)!.state === "pending") await nextAnswer();
  const { state, status = 200, json } = answerFor(request)!;
  await new Promise((resolve) => setTimeout(resolve, LATENCY_MS));
  if (state === "failed") throw refusal(new TypeError("Failed to fetch"));
  const body = [204, 205, 304].includes(status) ? null : JSON.stringify(json === undefined ? {} : json);
  return new Response(body, { status, headers: { "content-type": "application/json" } });
}

async function answer(request: Request): Promise<Response> {
  if (answerFor(request)) return asGiven(request);
  const { origin, pathname } = new URL(request.url);
  const json = (body: string, status = 200) =>
    new Response(body, {
      status,
      headers: { "content-type": "application/json", "content-range": formOfAnswers() === "empty" ? "*/0" : "0-2/3" },
    });
  const file = origin === location.origin && request.method === "GET" && run.workspace.files[pathname];
  if (file) return json(file);
  if (NO_DATA.test(pathname)) return (onUnanswered(request.url), new Promise(() => {}));
  const { network, signedIn } = run.scenario;
  const isRefused = run.isOnStage ? network === "refused" : !signedIn;
  const handled = run.isOnStage && network !== "loaded" ? undefined : await handlers(request);
  if (handled) return (run.observed.requests++, handled);
  const isOnStage = run.isOnStage;
  await later();
  return isRefused ? json('{"message":"The request was refused"}', isOnStage ? 500 : 401) : json(BODY);
}

/** `awaited` is given work that takes real time. */
export function installNetwork(blocked: (address: string) => void, awaited: <T>(work: Promise<T>) => Promise<T>): void {
  onUnanswered = blocked;
  const { parse } = JSON;
  JSON.parse = (text, reviver) => (text === BODY || text === TOKEN ? anything(formOfAnswers()) : parse(text, reviver));
  Response.prototype.json = function () {
    return this.text().then((text) => JSON.parse(text));
  };

  const realFetch = window.fetch.bind(window);
  window.fetch = async (input, options) => {
    const address = input instanceof Request ? input.url : String(input);
    if (/^(data|blob):/.test(address)) return awaited(realFetch(input, options));
    run.onEffect();
    const request = new Request(input, options);
    noteRequest(request, options?.body);
    const response = await answer(request);
    request.signal.throwIfAborted();
    return response;
  };

  const opened = new WeakMap<XMLHttpRequest, RequestInit & { address: string }>();
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (method: string, address: string | URL) {
    opened.set(this, { method, address: String(address) });
    open.call(this, method, address, true);
  };
  XMLHttpRequest.prototype.send = function (body) {
    const { address, method } = opened.get(this)!;
    const end = (outcome: string, state: object) => {
      for (const [name, value] of Object.entries({ readyState: 4, ...state }))
        Object.defineProperty(this, name, { value, configurable: true });
      for (const type of ["readystatechange", outcome, "loadend"]) this.dispatchEvent(new ProgressEvent(type));
    };
    const load = async (response: Response) => {
      const text = await response.text();
      end("load", {
        status: response.status,
        responseText: text,
        response:
          this.responseType === "json"
            ? JSON.parse(text || "null")
            : this.responseType === "blob"
              ? new Blob([text])
              : text,
        getResponseHeader: (name: string) => response.headers.get(name),
        getAllResponseHeaders: () => [...response.headers].map((each) => each.join(": ")).join("\r\n"),
      });
    };
    const hasBody = !/^(get|head)$/i.test(method!);
    window.fetch(address, { method, body: hasBody ? (body as BodyInit) : null }).then(load, () => end("error", {}));
  };
}
