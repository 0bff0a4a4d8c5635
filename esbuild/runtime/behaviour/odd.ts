// What JavaScript prints for a value that is missing or is no text. A page may also show these on purpose.
import { visibleText } from "../reading";
import { run } from "../scenario/run";
import { placeOf, givenProps } from "../sites";
import { report } from "./report";
import { trail } from "./trail";

const ODD = /(?<![A-Za-z])(?:NaN(?![a-z]{3})|undefined(?![a-z]{3}))|\[object (?:Object|Promise)\]|Invalid Date/;
const ODD_ANYWHERE = new RegExp(ODD, "g");
// The compiler writes the value `undefined` as `void 0`. These are all that is left of the two outside the code's texts.
const NO_TEXTS = /(?:[=!]= |case )"[^"]*"|"[^"]*" [=!]=|(?:[=?:(,[|&]|=>|return) ?NaN(?=[;,)\]\n]| [:}|?])/g;

const written = new Map<number, Set<string>>();

/** Those that a module has as texts of its own. */
function writtenIn(index: number): Set<string> {
  const code = () => run.workspace.modules[index].code.replace(NO_TEXTS, "");
  return written.get(index) ?? written.set(index, new Set(code().match(ODD_ANYWHERE))).get(index)!;
}

function isWritten(text: string, module: number): boolean {
  const { modules } = run.workspace;
  const near = new Set([0, module].flatMap((index) => [modules[index].id, ...Object.values(modules[index].links)]));
  const wasTyped = trail.some((step) => "value" in step && step.value.includes(text));
  return wasTyped || modules.some(({ id }, index) => near.has(id) && writtenIn(index).has(text));
}

export function checkTexts(roughText: string): void {
  if (!ODD.test(roughText)) return;
  visibleText((piece, element) => {
    const [found] = ODD.exec(piece) ?? [];
    if (!found || element.closest("code, pre, kbd, samp")) return;
    const site = placeOf(element);
    const isANumber = [givenProps(element)?.children].flat().some(Number.isNaN);
    if (isANumber || !isWritten(found, site?.[0] ?? 0)) report("odd-text", true, { site }, found);
  });
}
