// A small CodeMirror editor. It is a bundle of its own, so that only those who edit download it.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { indentService, indentUnit } from "@codemirror/language";
import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, type Line, type StateEffect, type Text, type Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { complete } from "./completion";
import { theme } from "./editor-theme";

/** `cluster` is YAML with the keys of a scenario that describe its cluster. */
export type Language = "yaml" | "cluster" | "plain";

export type OnChange = (id: string, text: string, isPaste: boolean) => void;

export interface Editor {
  /**
   * Shows a document. Each id keeps its own undo history, cursor, scroll position and marks; new text for a known id
   * is one more step to undo. Never calls `onChange`.
   */
  show(id: string, text: string, language: Language, ariaLabel: string): void;
  /**
   * Underlines an error in the shown document, from a column to the end of its line. Both count from 1, the column in
   * Unicode code points; column 0 means the whole line.
   */
  mark(line: number, column: number, message: string): void;
  /** Removes the marks of every document. */
  clearMarks(): void;
  /**
   * Scrolls a line into sight, leaving the cursor, the focus and the surrounding page where they are. While the reader
   * types too far away to see both, their own line stays in sight instead.
   */
  reveal(line: number): void;
  /** Puts the cursor on a line. */
  goTo(line: number): void;
  /** Empties every undo history. */
  forgetUndo(): void;
  destroy(): void;
}

/** An object on each line, as `jq -c` prints. That is no YAML, and the parser stalls the page while it tries to recover. */
const JSON_LINES = /^\{.*\}\r?\n\{/;

interface Hidden {
  state: EditorState;
  scroll: StateEffect<unknown>;
}

export function createEditor(parent: HTMLElement, onChange: OnChange): Editor {
  const hidden = new Map<string, Hidden>();
  let shown: { id: string; language: Language; ariaLabel: string } | undefined;
  let replacing = false;
  let wasPaste = false;

  const presentation = new Compartment();
  const undoHistory = new Compartment();
  const extensions = [
    lineNumbers(),
    undoHistory.of(history()),
    indentUnit.of("  "),
    // Tab is left unbound, so that it moves the focus on. Enter and Mod-] indent.
    keymap.of([...defaultKeymap, ...historyKeymap]),
    theme,
    centreWithinEditor,
    typeOverSelection,
    presentation.of([]),
    EditorView.updateListener.of((update) => {
      if (!update.docChanged || !shown || replacing) return;
      wasPaste = update.transactions.some(isPaste);
      onChange(shown.id, update.state.doc.toString(), wasPaste);
    }),
  ];
  const view = new EditorView({ parent, extensions: [theme, EditorView.editable.of(false)] });

  function switchTo(id: string, text: string): void {
    if (shown) hidden.set(shown.id, { state: view.state, scroll: view.scrollSnapshot() });
    const earlier = hidden.get(id);
    hidden.delete(id);
    view.setState(earlier?.state ?? EditorState.create({ doc: text, extensions }));
    if (earlier) view.dispatch({ effects: earlier.scroll });
    else view.scrollDOM.scrollTo(0, 0);
  }

  function replaceText(text: string): void {
    // Compared as documents, because a document does not remember its line endings.
    const wanted = view.state.toText(text);
    if (wanted.eq(view.state.doc)) return;
    replacing = true;
    try {
      const changes = difference(view.state.doc.toString(), wanted.toString());
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    } finally {
      replacing = false;
    }
  }

  return {
    show(id, text, language, ariaLabel) {
      const before = shown;
      if (before?.id !== id) switchTo(id, text);
      shown = { id, language, ariaLabel };
      if (before?.id !== id || before.language !== language || before.ariaLabel !== ariaLabel) {
        view.dispatch({ effects: presentation.reconfigure(presented(JSON_LINES.test(text) ? "plain" : language, ariaLabel)) });
      }
      replaceText(text);
    },

    mark(line, column, message) {
      const range = underlined(lineAt(view.state.doc, line), column);
      const marks: Diagnostic[] = [{ ...range, message, severity: "error" }];
      forEachDiagnostic(view.state, (mark, from, to) => marks.push({ ...mark, from, to }));
      view.dispatch(setDiagnostics(view.state, marks));
    },

    clearMarks() {
      view.dispatch(setDiagnostics(view.state, []));
      for (const other of hidden.values()) other.state = other.state.update(setDiagnostics(other.state, [])).state;
    },

    reveal(line) {
      const { doc, selection } = view.state;
      const cursor = doc.lineAt(selection.main.head);
      const isFar = Math.abs(cursor.number - line) * view.defaultLineHeight > view.scrollDOM.clientHeight / 2;
      const wanted = view.hasFocus && isFar && !wasPaste ? cursor : lineAt(doc, line);
      view.dispatch({ effects: EditorView.scrollIntoView(wanted.from, { y: "center" }) });
    },

    goTo(line) {
      const anchor = lineAt(view.state.doc, line).to;
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },

    forgetUndo() {
      hidden.clear();
      view.dispatch({ effects: undoHistory.reconfigure([]) });
      view.dispatch({ effects: undoHistory.reconfigure(history()) });
    },

    destroy() {
      view.destroy();
      hidden.clear();
    },
  };
}

function presented(language: Language, ariaLabel: string): Extension {
  const completion = autocompletion({ icons: false, override: [(context) => complete(context, language === "cluster")] });
  return [
    language === "plain" ? EditorView.lineWrapping : [yamlLanguage, indentUnderKey, completion],
    EditorView.contentAttributes.of({ "aria-label": ariaLabel, tabindex: "0" }),
  ];
}

/** No key brings more characters than this. A touch keyboard pastes without saying so. */
const LONGEST_TYPED = 40;

function isPaste(transaction: Transaction): boolean {
  let inserted = 0;
  transaction.changes.iterChangedRanges((_from, _to, from, to) => (inserted += to - from));
  const isSaid = transaction.isUserEvent("input.paste") || transaction.isUserEvent("input.drop");
  return isSaid || (transaction.isUserEvent("input.type") && inserted > LONGEST_TYPED);
}

/** One change that leaves alone what both texts begin and end with, so that the cursor and the view stay. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head += 1;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** A new line goes under a key that still lacks its value, and otherwise beside the key above. */
const indentUnderKey = indentService.of((context, position) => {
  if (context.simulatedBreak !== position) return undefined;
  const before = context.lineAt(position, -1).text;
  const [, margin = "", rest = ""] = /^( *(?:- +)*)(.*)$/.exec(before) ?? [];
  if (/^[^#]*:( +[|>][+-]?)? *$/.test(rest)) return margin.length + context.unit;
  return /^[^#]*: /.test(rest) ? margin.length : before.length - before.trimStart().length;
});

function lineAt(doc: Text, number: number): Line {
  return doc.line(Math.min(Math.max(Math.trunc(number) || 1, 1), doc.lines));
}

/** An empty range is drawn as a short underline of its own. */
function underlined(line: Line, column: number): { from: number; to: number } {
  const text = line.text.trimEnd();
  // CodeMirror counts UTF-16 units, in which an emoji is two.
  const start = column >= 1 ? [...text].slice(0, column - 1).join("").length : text.length - text.trimStart().length;
  return { from: line.from + start, to: line.from + text.length };
}

/** Left to itself, CodeMirror would centre the line in the window too, and drag a host page along. */
const centreWithinEditor = EditorView.scrollHandler.of((view, range, { y }) => {
  if (y !== "center") return false;
  const scroller = view.scrollDOM;
  const block = view.lineBlockAt(range.head);
  const top = block.top + view.documentPadding.top;
  if (top < scroller.scrollTop || top + block.height > scroller.scrollTop + scroller.clientHeight) {
    scroller.scrollTop = top - Math.max(scroller.clientHeight - block.height, 0) / 2;
  }
  return true;
});

/** Left to itself, the browser would carry the selection's colours over as inline styles, which a strict page forbids. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.composing || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});
