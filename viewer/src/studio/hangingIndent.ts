import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const lines = new MatchDecorator({
  regexp: /^( *)\S/g,
  decorate(add, from, _to, [, spaces]) {
    add(from, from, Decoration.line({ attributes: { style: `--hang: ${Math.min(spaces!.length + 2, 24)}ch` } }));
  },
});

/** The rest of a wrapped line stands under its start, so that a long class list does not hide the nesting. */
export const hangingIndent = ViewPlugin.define(
  (view) => ({
    marks: lines.createDeco(view),
    update({ docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.marks = lines.createDeco(view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
