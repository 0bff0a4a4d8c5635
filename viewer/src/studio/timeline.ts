/** A component's run, read off its events. */
import type { Api, RunEvent } from "../api/types";
import { signature } from "../ui/format";

export type Place = Pick<Api["Diagnostic"], "line" | "column">;

/** The user's own code, by the `seq` of the verdict that it began as. */
export type Edits = Record<number, string | undefined>;

/** One model call. `endedAt` is set once its text is whole. */
export type Call = { thinking: string; text: string; retry?: Api["Retry"]; endedAt?: number };

export type Generation = {
  number: number;
  startedAt: number;
  writing: Call;
  /** That of the code as written, then that of the fixed code. */
  verdicts: Api["Judged"][];
  fixes: string[];
  recalled: Api["Failure"][];
  reflection: Call;
  change?: { before: string; after: string };
  notices: string[];
};

export type Timeline = {
  lessons: Api["Failure"][];
  notices: string[];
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
  const timeline: Timeline = { lessons: [], notices: [], generations: [], verdicts: [], agentSteps: [] };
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
    } else if (event.type === "generation_started") {
      // A resumed run starts its unfinished generation again, under the same number.
      timeline.generations[event.generation - 1] = {
        number: event.generation,
        startedAt: event.at,
        writing: newCall(),
        verdicts: [],
        fixes: [],
        recalled: [],
        reflection: newCall(),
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
    }
  }
  return { ...timeline, verdicts: timeline.generations.flatMap((generation) => generation.verdicts) };
}

function note(generation: Generation, event: RunEvent) {
  const call = generation.writing.endedAt ? generation.reflection : generation.writing;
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
    case "verdict":
      generation.verdicts.push(event);
      break;
    case "fixed":
      generation.fixes = event.changes;
      break;
    case "recalled":
      generation.recalled = event.failures;
      break;
  }
}

/** The verdict on the code that a run ended with. */
export const resultOf = ({ verdicts, finished }: Timeline) => verdicts.findLast(({ code }) => code === finished?.code);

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
