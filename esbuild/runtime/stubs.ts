// What a sandboxed frame refuses, through no fault of the code, is replaced by something that works.

/** Told whenever the code does something that would be felt outside the page. */
type OnEffect = (kind: string, text?: string) => void;

export function replace(owner: object, name: string, value: unknown): void {
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
}

/** What is in each storage. */
export const stored: Record<string, Record<string, string>> = {
  localStorage: Object.create(null),
  sessionStorage: Object.create(null),
};

/** What the code gets for a key that nothing was stored under. */
export const unstored = { read: (_key: string): string | null => null };

const cookies = new Map<string, string>();

export function clearStorage(): void {
  for (const items of Object.values(stored)) Object.keys(items).forEach((key) => delete items[key]);
  cookies.clear();
}

export function installStubs(onEffect: OnEffect): void {
  const doing =
    <T>(kind: string, result?: (...given: any[]) => T) =>
    (...given: any[]) => (onEffect(kind, typeof given[0] === "string" ? given[0] : undefined), result?.(...given));
  const resolving = (kind: string) => doing(kind, () => Promise.resolve());

  for (const [name, items] of Object.entries(stored)) replace(window, name, storage(items, onEffect));
  installCookies();
  installLocks();
  installFrameDocuments();

  replace(window, "alert", doing("dialog"));
  replace(
    window,
    "confirm",
    doing("dialog", () => true),
  );
  replace(
    window,
    "prompt",
    doing("dialog", (_, suggested) => suggested || "Sample"),
  );
  replace(window, "print", doing("print"));
  replace(window, "open", doing("pop-up", popUp));

  let copied = "";
  replace(navigator, "clipboard", {
    writeText: doing("clipboard", async (text) => void (copied = String(text))),
    readText: async () => copied,
    write: resolving("clipboard"),
    read: async () => [],
  });
  replace(navigator, "share", resolving("share"));
  replace(Element.prototype, "requestFullscreen", resolving("fullscreen"));
  replace(document, "exitFullscreen", resolving("fullscreen"));
  replace(HTMLMediaElement.prototype, "play", resolving("media"));

  for (const name of ["pushState", "replaceState"] as const) {
    // A frame shares its history with the page around it, and so adds no entries.
    replace(history, name, doing("navigation", History.prototype.replaceState.bind(history)));
  }
  for (const name of ["back", "forward", "go"]) replace(history, name, doing("navigation"));
  replace(HTMLFormElement.prototype, "submit", doing("navigation"));
  stayOnPage(onEffect);
}

/** These listen last, so the code's own handlers have had their say. */
function stayOnPage(onEffect: OnEffect): void {
  window.addEventListener("submit", (event) => {
    if (event.defaultPrevented || (event.target as HTMLFormElement).getAttribute("method") === "dialog") return;
    event.preventDefault();
    onEffect("navigation");
  });
  window.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!link || event.defaultPrevented || link.getAttribute("href")!.startsWith("#")) return;
    event.preventDefault();
    onEffect("navigation");
  });
}

function storage(items: Record<string, string>, onEffect: OnEffect): Storage {
  const methods: Record<string | symbol, unknown> = {
    getItem: (key: string) => items[key] ?? unstored.read(key),
    setItem(key: string, value: unknown) {
      items[key] = String(value);
      onEffect("storage");
    },
    removeItem: (key: string) => void delete items[key],
    clear: () => Object.keys(items).forEach((key) => delete items[key]),
    key: (index: number) => Object.keys(items)[index] ?? null,
  };
  return new Proxy(items, {
    get: (_, name) => (name === "length" ? Object.keys(items).length : (methods[name] ?? items[name as string])),
    set: (_, name, value) => Reflect.set(items, name, String(value)),
  }) as Storage;
}

/** With one page, every lock is free. */
function installLocks(): void {
  replace(navigator, "locks", { request: async (name: string, ...rest: any[]) => rest.at(-1)({ name }) });
  Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
}

function installCookies(): void {
  Object.defineProperty(document, "cookie", {
    get: () => [...cookies.values()].join("; "),
    set(cookie: string) {
      const [pair] = String(cookie).split(";");
      cookies.set(pair.split("=")[0].trim(), pair.trim());
    },
  });
}

/** In a sandbox even an empty `<iframe>` is of another origin, and so has no document to write to. */
function installFrameDocuments(): void {
  const documents = new WeakMap<HTMLIFrameElement, Document>();
  Object.defineProperty(HTMLIFrameElement.prototype, "contentDocument", {
    get(this: HTMLIFrameElement) {
      if (/^https?:/.test(this.getAttribute("src") ?? "")) return null;
      if (!documents.has(this)) documents.set(this, document.implementation.createHTMLDocument());
      return documents.get(this);
    },
  });
}

function popUp(): object {
  const nothing = () => {};
  const methods = ["focus", "blur", "close", "print", "postMessage", "addEventListener"].map((name) => [name, nothing]);
  return {
    ...Object.fromEntries(methods),
    closed: false,
    location: {},
    document: document.implementation.createHTMLDocument(),
  };
}
