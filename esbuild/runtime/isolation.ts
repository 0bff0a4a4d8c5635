// The check's page has no network and no devices. The browser enforces that; this makes it predictable.
import { note } from "./problems";
import { installNetwork } from "./scenario/network";
import { run } from "./scenario/run";
import { mayHaveScrolled } from "./scrolling";
import { waitFor } from "./settle";
import { replace } from "./stubs";

const TRACK_SECONDS = 180;

/** Peer connections obey no content policy, so no frame gets them. */
export function removePeerConnections(): void {
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"])
    Reflect.deleteProperty(window, name);
}

export function isolate(onEffect: () => void): void {
  function blocked(address: unknown): void {
    onEffect();
    note("request", new Error(String(address)));
  }

  installNetwork(blocked, awaited);

  class Connecting extends EventTarget {
    static CONNECTING = 0;
    static OPEN = 1;
    static CLOSED = 3;
    readyState = 0;
    constructor(public url: string) {
      super();
      blocked(url);
    }
    send() {}
    close() {}
  }
  function RTCPeerConnection() {
    throw new DOMException("Peer connections are not available", "NotSupportedError");
  }
  Object.assign(window, { WebSocket: Connecting, EventSource: Connecting, RTCPeerConnection });
  replace(navigator, "sendBeacon", (address: string) => (blocked(address), true));

  // No worker's script is served either.
  Worker.prototype.postMessage = () => blocked("a message to a worker");

  // Code that seeks counts on a track having loaded.
  Object.defineProperty(HTMLMediaElement.prototype, "duration", { get: () => TRACK_SECONDS });

  // Assigning to `location` cannot be intercepted, but the load that it starts can be stopped.
  const stop = window.stop.bind(window);
  window.addEventListener("beforeunload", (event) => {
    event.stopImmediatePropagation();
    onEffect();
    queueMicrotask(stop);
  });

  const unanswered = () => (onEffect(), new Promise(() => {}));
  replace(navigator, "geolocation", {
    getCurrentPosition: onEffect,
    watchPosition: () => (onEffect(), 1),
    clearWatch() {},
  });
  replace(navigator, "mediaDevices", {
    getUserMedia: unanswered,
    getDisplayMedia: unanswered,
    enumerateDevices: async () => [],
  });
  replace(Notification, "requestPermission", async () => (onEffect(), "denied"));
  replace(AudioContext.prototype, "resume", async () => onEffect());
  replace(navigator, "wakeLock", { request: async () => Object.assign(new EventTarget(), { async release() {} }) });
  replace(navigator, "onLine", true);

  for (const [owner, names] of [
    [Blob.prototype, ["text", "arrayBuffer"]],
    [window, ["createImageBitmap"]],
    [Response.prototype, ["text", "json", "blob", "arrayBuffer"]],
    [SubtleCrypto.prototype, ["digest", "encrypt", "decrypt", "generateKey", "importKey", "deriveKey", "sign"]],
  ] as [any, string[]][]) {
    for (const name of names) wrap(owner, name, awaited);
  }
  // These change nothing in the document, yet a button that calls one does something.
  for (const [owner, names] of [
    [HTMLElement.prototype, ["click"]],
    [HTMLInputElement.prototype, ["select"]],
    [HTMLTextAreaElement.prototype, ["select"]],
    [HTMLMediaElement.prototype, ["pause"]],
    [AudioScheduledSourceNode.prototype, ["start"]],
    [CanvasRenderingContext2D.prototype, ["clearRect", "fillRect", "stroke", "fill", "drawImage"]],
    [HTMLCanvasElement.prototype, ["toBlob"]],
    [Document.prototype, ["execCommand"]],
  ] as [any, string[]][]) {
    for (const name of names) wrap(owner, name, (result) => (onEffect(), result));
  }
  for (const owner of [Element.prototype, window] as any[]) {
    for (const name of ["scrollTo", "scrollBy", "scrollIntoView"].filter((each) => each in owner))
      wrap(owner, name, (result) => (onEffect(), mayHaveScrolled(), result));
  }
  // There is no graphics card, and what fails for want of one is not to blame.
  wrap(HTMLCanvasElement.prototype, "getContext", (context) => {
    if (!context) run.observed.madeUp = run.observed.guessed = true;
    return context;
  });
  replace(HTMLInputElement.prototype, "showPicker", onEffect);
  replace(speechSynthesis, "speak", onEffect);
}

function awaited<T>(work: Promise<T>): Promise<T> {
  waitFor(work);
  // A new promise, so that waiting does not count as handling a rejection.
  return work.then((result) => result);
}

function wrap(owner: any, name: string, after: (result: any) => unknown): void {
  const real = owner[name];
  owner[name] = function (...given: unknown[]) {
    return after(real.apply(this, given));
  };
}
