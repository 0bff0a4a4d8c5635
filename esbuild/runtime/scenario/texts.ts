// Made-up texts. A name only suggests a likely form: a text that the code refuses is tried in the other forms.
import { run } from "./run";
import type { Form } from "./types";
import { usageOf } from "./usage";

type Sample = (index: number) => string;

// The clock stands at 17 June 2026, so some dates are past and some are to come.
const date: Sample = (index) => `2026-06-${[20, 12, 17][index % 3]}T09:${10 + (index % 50)}:00.000Z`;
const address: Sample = (index) => `https://example.com/${index + 1}`;
const number: Sample = (index) => String(index + 1);
const FORMS = { date, address, number, word: ((index) => `word${index + 1}`) as Sample };

const LIKELY: [RegExp, Sample][] = [
  [/\b(id|uuid|count|amount|price|total|year|page)$/, number],
  [/\b(at|on|date|time|timestamp|deadline|due|created|updated|expires)$|^date\b/, date],
  [/\b(url|uri|href|src|link|image|avatar|logo|photo|thumbnail|website)s?$/, address],
  [/\bemail$/, (index) => `person${index + 1}@example.com`],
  [/\bphone$/, (index) => `202555014${index % 10}`],
  [/\bcolou?r$/, () => "#3366cc"],
  [/\bcurrency$/, () => "USD"],
  [/\b(locale|lang|language)$/, () => "en"],
  [/\btime ?zone$/, () => "UTC"],
  [/\b(to|path|pathname)$/, (index) => `/${index + 1}`],
  [/\bclass( name)?$/, () => ""],
];

const wordsOf = (name: string) =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[_-]+/g, " ")
    .toLowerCase()
    .trim() || "text";

export const hasLikelyForm = (name: string) => LIKELY.some(([pattern]) => pattern.test(wordsOf(name)));

/** In the empty form a plain text is empty, and in the null form it is none of those that the code names. */
export function textFor(name: string, index: number, form: Form = "full"): string {
  const { kinds, literals } = usageOf(name);
  const words = wordsOf(name);
  const used = kinds.includes("dateText") ? date : kinds.includes("address") ? address : undefined;
  const sample = used ?? LIKELY.find(([pattern]) => pattern.test(words))?.[1];
  run.observed.hasTexts = true;
  if (literals.length && sample !== number && form !== "null")
    return String(literals[(index + run.scenario.pick) % literals.length]);
  if (run.scenario.texts && !used && sample !== date) return FORMS[run.scenario.texts](index);
  return sample?.(index) ?? (form === "empty" ? "" : `${words[0].toUpperCase()}${words.slice(1)} ${index + 1}`);
}
