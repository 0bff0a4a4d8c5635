// Makes up a text that regular expressions accept.

const USUAL = [
  "ada@example.com",
  "https://example.com",
  "Correct-horse-42!",
  "Correct1horse!",
  "2025550142",
  "2026-07-15",
  "12/29",
  "12",
  "sample",
];
const CHARACTERS = [..."1aA234567890bcdefBCDEF -_.@/:+!#"];
const LONGEST = 300;
const PIECE =
  /\(\?<?[=!]|\((?:\?:|\?<\w+>)?|\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u\w{4}|x\w\w|.)|[*+?]\??|\{\d+,?\d*\}\??|./gsu;

/** The first alternative of each group, as seldom as it may come. Lookarounds are left to chance. */
function exampleOf({ source, flags }: RegExp): string {
  const pieces: string[] = [...(source.match(PIECE) ?? [])];

  function character(piece: string): string {
    if (!/^[[\\.]/.test(piece)) return piece;
    const one = new RegExp(`^${piece}$`, flags.replace(/[gy]/g, ""));
    const escaped = [...piece.matchAll(/\\u(\w{4})/g)].map(([, code]) => String.fromCharCode(parseInt(code, 16)));
    return [...CHARACTERS, ...escaped, ...piece].find((each) => one.exec(each)) ?? "";
  }

  function group(): string {
    let [text, isFirst] = ["", true];
    for (let piece; (piece = pieces.shift()) && piece !== ")";) {
      isFirst &&= piece !== "|";
      let part = piece[0] === "(" ? group() : /^(\^|\$|\||\\[bB1-9])$/.test(piece) ? "" : character(piece);
      if (/^\(\?<?[=!]/.test(piece)) part = "";
      const [repeats, least] = /^(?:[*+?]|\{(\d+))/.exec(pieces[0] ?? "") ?? [];
      if (repeats) pieces.shift();
      if (isFirst) text += part.repeat(Math.min(Number(least ?? !/[*?]/.test(repeats ?? "")), LONGEST));
    }
    return text.slice(0, LONGEST);
  }
  return group();
}

/** One that suits them all, or else the last. */
export function textFor(patterns: RegExp[], typed: string): string | undefined {
  const last = patterns.at(-1)!;
  try {
    const example = exampleOf(last);
    const candidates = [...USUAL, example, typed + example, example + typed];
    const suits = (text: string, pattern: RegExp) => new RegExp(pattern).exec(text);
    return (
      candidates.find((text) => patterns.every((each) => suits(text, each))) ??
      candidates.find((text) => suits(text, last))
    );
  } catch {
    // A piece that means nothing by itself, such as a class within a class.
    return undefined;
  }
}
