/** A component's run, read off its events. */
import type { Api, RunEvent } from "../api/types";
import { signature } from "../ui/format";

export type Place = Pick<Api["Diagnostic"], "line" | "column">;

/** The user's own code, by the `seq` of the verdict that it began as. */
export type Edits = Record<number, string | undefined>;

/** One model call. `endedAt` is set once its text is whole. */
export type Call = { thinking: string; text: string; retry?: Api["Retry"]; endedAt?: number };

/** The verdict on a reply as written, and on its code once that was fixed without the model. */
export type Check = { written: Api["Judged"]; fixes?: string[]; fixed?: Api["Judged"] };

export type Generation = {
  number: number;
  startedAt: number;
  writing: Call;
  /** Its own, then those that followed its `drops`, which may be of an earlier generation's code. */
  checks: Check[];
  drops: Api["TestDropped"][];
  recalled: Api["Failure"][];
  reflection: Call;
  /** A review of code that passed once a test was dropped. */
  review: Call;
  change?: { before: string; after: string };
  notices: string[];
};

export type Timeline = {
  lessons: Api["Failure"][];
  notices: string[];
  testWriting: Call;
  written?: Api["TestsWritten"];
  /** Earlier tests that this run's task overrules. */
  drops: Api["TestDropped"][];
  generations: Generation[];
  /** Every version of the code, oldest first. */
  verdicts: Api["Judged"][];
  agentSteps: Api["AgentStep"][];
  /** Only while it is the latest news. */
  download?: Api["Progress"];
  finished?: Api["RunFinished"];
};

const newCall = (): Call => ({ thinking: "", text: "" });

export function readTimeline(events: RunEvent[]): Timeline {
  const timeline: Timeline = {
    lessons: [],
    notices: [],
    testWriting: newCall(),
    drops: [],
    generations: [],
    verdicts: [],
    agentSteps: [],
  };
  let prompt = "";
  for (const event of events) {
    const generation = timeline.generations.at(-1);
    timeline.download = event.type === "progress" ? event : undefined;
    timeline.finished = event.type === "run_finished" ? event : undefined;
    if (event.type === "run_started") {
      prompt = event.prompt;
    } else if (event.type === "agent_step") {
      timeline.agentSteps.push(event);
    } else if (event.type === "notice") {
      (generation ?? timeline).notices.push(event.message);
    } else if (event.type === "tests_written") {
      timeline.written = event;
    } else if (event.type === "test_dropped") {
      (generation ?? timeline).drops.push(event);
    } else if (event.type === "generation_started") {
      // A resumed run starts its unfinished generation again, under the same number.
      timeline.generations[event.generation - 1] = {
        number: event.generation,
        startedAt: event.at,
        writing: newCall(),
        checks: [],
        drops: [],
        recalled: [],
        reflection: newCall(),
        review: newCall(),
        notices: [],
      };
    } else if (event.type === "recalled" && !generation) {
      timeline.lessons = event.failures;
      // The loop adds these to the prompt without an event, and they are no part of the first reflection's change.
      for (const { lesson } of event.failures) if (lesson && !prompt.includes(lesson)) prompt += `\n- ${lesson}`;
    } else if (event.type === "prompt_mutated" && generation) {
      generation.change = { before: prompt, after: event.prompt };
      prompt = event.prompt;
    } else if (generation) {
      note(generation, event);
    } else {
      hear(timeline.testWriting, event);
    }
  }
  return { ...timeline, verdicts: timeline.generations.flatMap(verdictsIn) };
}

export const verdictsIn = ({ checks }: Generation) =>
  checks.flatMap(({ written, fixed }) => (fixed ? [written, fixed] : [written]));

function note(generation: Generation, event: RunEvent) {
  const { writing, reflection, review, checks, drops } = generation;
  const check = checks.at(-1);
  if (event.type === "verdict") {
    if (check?.fixes && !check.fixed) check.fixed = event;
    else checks.push({ written: event });
  } else if (event.type === "fixed" && check) {
    check.fixes = event.changes;
  } else if (event.type === "recalled") {
    generation.recalled = event.failures;
  } else {
    hear(drops.length ? review : writing.endedAt ? reflection : writing, event);
  }
}

function hear(call: Call, event: RunEvent) {
  switch (event.type) {
    case "thinking":
      call.thinking += event.text;
      break;
    case "code":
    case "reflection":
      call.text += event.text;
      break;
    case "retry":
      Object.assign(call, newCall(), { retry: event });
      break;
    case "run_resumed":
      if (!call.endedAt) Object.assign(call, newCall());
      break;
    case "replied":
      Object.assign(call, { text: event.text, endedAt: event.at, retry: undefined });
      break;
  }
}

/** The verdict on the code that a run ended with. */
export const resultOf = ({ verdicts, finished }: Timeline) => verdicts.findLast(({ code }) => code === finished?.code);

/** What `verdict` changed. Code that was checked again is not a change from itself, or from what came after it. */
export const versionBefore = ({ seq, generation, code }: Api["Judged"], { verdicts }: Timeline) =>
  verdicts.findLast(
    (each) =>
      each.seq < seq && (each.generation < generation || (each.generation === generation && each.code !== code)),
  );

/** The earlier errors that `verdict` is the first to be rid of. A stage that was skipped proves nothing. */
export function cured(verdict: Api["Judged"], all: Api["Judged"][]): Api["Diagnostic"][] {
  const open = new Map<string, Api["Diagnostic"]>();
  for (const each of all) {
    const errors = each.diagnostics.filter((diagnostic) => diagnostic.severity === "error");
    const present = new Set(errors.map(signature));
    const ran = new Set(each.stages.filter((stage) => stage.status !== "skipped").map((stage) => stage.name));
    const gone = [...open.values()].filter((error) => ran.has(error.stage) && !present.has(signature(error)));
    if (each === verdict) return gone;
    gone.forEach((error) => open.delete(signature(error)));
    errors.forEach((error) => open.set(signature(error), error));
  }
  return [];
}

/** What to show of a reply that is still arriving: its code, once a fence has opened. */
export const draftCode = (reply: string) => /^```.*\n([^]*?)(?:\n```|(?![^]))/m.exec(reply)?.[1] ?? reply;
