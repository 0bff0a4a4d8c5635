import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { unifiedMergeView } from "@codemirror/merge";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { Api } from "../api/types";
import "./editor.css";
import { hangingIndent } from "./hangingIndent";
import type { Place } from "./timeline";

type Props = {
  code: string;
  /** With it, only what differs from this code is shown. */
  before: string | undefined;
  /** Undefined while a check is under way, and the old marks move with the text. */
  diagnostics: Api["Diagnostic"][] | undefined;
  /** Each new object moves the cursor there. */
  place: Place | undefined;
  /** Without it, the code is read-only and its end is kept in view. */
  onChange: ((code: string) => void) | undefined;
};

const comparison = new Compartment();

function offsetOf({ doc }: EditorState, { line, column }: Place) {
  const { from, to, text } = doc.line(Math.min(Math.max(line ?? 1, 1), doc.lines));
  return Math.min(from + (column ? column - 1 : Math.max(text.search(/\S/), 0)), to);
}

function markOf(state: EditorState, diagnostic: Api["Diagnostic"]) {
  const from = offsetOf(state, diagnostic);
  const rest = state.sliceDoc(from, state.doc.lineAt(from).to);
  const token = /^(?:"[^"]*"|'[^']*'|<?[\w$.:/[\]-]+)/.exec(rest)?.[0] ?? rest;
  const message = [diagnostic.message, diagnostic.hint].filter(Boolean).join("\n");
  return { from, to: from + token.length, severity: diagnostic.severity, message };
}

export function Editor({ code, before, diagnostics, place, onChange }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const readOnly = !onChange;
  const typed = useEffectEvent((text: string) => onChange?.(text));
  const currentCode = useEffectEvent(() => code);

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: host.current!,
      doc: currentCode(),
      extensions: [
        lintGutter(),
        lineNumbers(),
        history(),
        indentOnInput(),
        bracketMatching(),
        javascript({ jsx: true, typescript: true }),
        syntaxHighlighting(classHighlighter),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        hangingIndent,
        comparison.of([]),
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": "Code", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote)))
            typed(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [readOnly]);

  useLayoutEffect(() => {
    const view = editor.current!;
    const shown = view.state.doc.toString();
    const wanted = view.state.toText(code).toString();
    if (shown === wanted) return;
    const from = wanted.startsWith(shown) ? shown.length : 0;
    view.dispatch({
      changes: { from, to: shown.length, insert: wanted.slice(from) },
      annotations: Transaction.remote.of(true),
    });
    // Scrolling the editor's own box, unlike `scrollIntoView`, leaves the page where it is.
    if (readOnly) view.scrollDOM.scrollTop = view.scrollDOM.scrollHeight;
  }, [code, readOnly]);

  useEffect(() => {
    const changes = before
      ? unifiedMergeView({ original: before, mergeControls: false, gutter: false, collapseUnchanged: {} })
      : [];
    editor.current!.dispatch({ effects: comparison.reconfigure(changes) });
  }, [before]);

  useEffect(() => {
    const view = editor.current!;
    const marks = diagnostics?.filter((each) => each.line && !each.imported).map((each) => markOf(view.state, each));
    if (marks) view.dispatch(setDiagnostics(view.state, marks));
  }, [diagnostics]);

  useEffect(() => {
    if (!place) return;
    const view = editor.current!;
    const anchor = offsetOf(view.state, place);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.focus();
  }, [place]);

  return <div ref={host} className="editor" />;
}
