// What Python sends. The other side of these shapes is in gridweave/check/scenarios.

/** A type, as far as making up a value needs it. Numbers are the ids of other shapes. */
export interface Shape {
  kind: string;
  value?: unknown;
  name?: string;
  of?: number[];
  item?: number;
  returns?: number;
  index?: number;
  props?: Record<string, [id: number, optional: boolean]>;
  /** The props that a component takes out by name. */
  reads?: string[];
  /** A package declares it. */
  isForeign?: boolean;
}

/** What the code does with a name. */
export interface Use {
  kinds: string[];
  literals: unknown[];
  members: string[];
  /** What the code calls one of its items. */
  item?: string;
  isMember: boolean;
}

/** A file of the workspace, as CommonJS. */
export interface Module {
  id: string;
  code: string;
  /** The id that each specifier stands for. */
  links: Record<string, string>;
  /** For some specifiers, the exports in whose place the app's shell gets a probe. `*` stands for every component. */
  probes: Record<string, string[]>;
  boundaries: { shapes: number[]; name: string }[];
  usage: Record<string, Use>;
  /** A Next.js server would run it. */
  isServed: boolean;
}

export interface Workspace {
  /** The first is the file under check. */
  modules: Module[];
  shapes: Record<number, Shape>;
  /** What surrounds every component: the app's entry, or else components from the outermost in. */
  entry: string | null;
  layouts: string[];
  /** The files at whose place in the app the component belongs, the best first. */
  places: string[];
  /** Packages whose provider needs no set-up. */
  libraries: string[];
  handlers: string[];
  /** Static files, by address. */
  files: Record<string, string>;
  variables: Record<string, string>;
  isProject: boolean;
  isNext: boolean;
}

export type Form = "full" | "minimal" | "empty" | "null" | "sparse";

/** An export, and how its props are made up. */
export interface Part {
  module: string;
  export: string | null;
  shape: number | null;
  form: Form;
  given: Record<string, unknown>;
  /** The user's own. Of the others, only those that are required are made up. */
  exact: Record<string, unknown> | null;
  omitted: string[];
  flags: Record<string, boolean>;
}

/** What the user or a test has the network say. */
export interface Answer {
  url?: string;
  method?: string;
  status?: number;
  json?: unknown;
  state?: "pending" | "failed";
}

export interface Scenario {
  /** The export of the file under check that is to be seen. Null means anything that the file makes. */
  target: string | null;
  /** What is mounted, from the outermost in. With none, the app itself is. */
  parts: Part[];
  isStory: boolean;
  around: "nothing" | "app" | "libraries";
  address: string;
  params: Record<string, string | string[]>;
  theme: "light" | "dark";
  network: "loaded" | "empty" | "null" | "sparse" | "pending" | "failed" | "refused";
  /** The user's own, or a test's. */
  answers: Answer[];
  /** What is changed when it is run again to test a suspicion. */
  experiment?: { isStrict: boolean; mendsDates: boolean; rehearses: boolean; attempt: number; seed: number } | null;
  signedIn: boolean;
  hasStorage: boolean;
  makesUpContexts: boolean;
  /** Names that the project's build or its index.html would define. */
  globals: string[];
  /** Which member of each union comes first. */
  pick: number;
  /** The form of every made-up text. */
  texts: "date" | "address" | "number" | "word" | null;
  /** An acceptance test's, in place of those that would be made up. */
  props: Record<string, unknown>;
  /** The props whose calls are noted. */
  callbacks: string[];
  /** No handler hears of what a person does. */
  isInert: boolean;
}
