// A small CodeMirror editor. It is a bundle of its own, so that only those who edit download it.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { indentUnit } from "@codemirror/language";
import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, type Line, type StateEffect, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { theme } from "./editor-theme";

export type Language = "yaml" | "plain";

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
  /** Scrolls a line into sight, leaving the cursor, the focus and the surrounding page where they are. */
  reveal(line: number): void;
  destroy(): void;
}

interface Hidden {
  state: EditorState;
  scroll: StateEffect<unknown>;
}

export function createEditor(parent: HTMLElement, onChange: (id: string, text: string) => void): Editor {
  const hidden = new Map<string, Hidden>();
  let shown: { id: string; language: Language; ariaLabel: string } | undefined;
  let replacing = false;

  const presentation = new Compartment();
  const extensions = [
    lineNumbers(),
    history(),
    indentUnit.of("  "),
    // Tab is left unbound, so that it moves the focus on. Enter and Mod-] indent.
    keymap.of([...defaultKeymap, ...historyKeymap]),
    theme,
    centreWithinEditor,
    typeOverSelection,
    presentation.of([]),
    EditorView.updateListener.of((update) => {
      if (update.docChanged && shown && !replacing) onChange(shown.id, update.state.doc.toString());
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
      const changes = { from: 0, to: view.state.doc.length, insert: wanted };
      const selection = { anchor: Math.min(view.state.selection.main.head, wanted.length) };
      view.dispatch({ changes, selection, annotations: isolateHistory.of("full") });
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
        view.dispatch({ effects: presentation.reconfigure(presented(language, ariaLabel)) });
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
      view.dispatch({ effects: EditorView.scrollIntoView(lineAt(view.state.doc, line).from, { y: "center" }) });
    },

    destroy() {
      view.destroy();
      hidden.clear();
    },
  };
}

function presented(language: Language, ariaLabel: string): Extension {
  return [
    language === "yaml" ? yamlLanguage : EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": ariaLabel, tabindex: "0" }),
  ];
}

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
