// The editor's look. Every colour is one of the page's variables, so light and dark need no code here.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const underline = {
  textDecoration: "underline wavy var(--danger)",
  textDecorationSkipInk: "none",
  textUnderlineOffset: "2px",
};

const chrome = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--panel)", fontSize: "12.5px" },
  "&.cm-focused": { outline: "1px solid var(--accent)", outlineOffset: "-1px" },
  ".cm-scroller": { overflow: "auto", fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.6" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--accent)" },
  ".cm-content ::selection": { backgroundColor: "var(--accent-soft)" },
  ".cm-gutters": { color: "var(--muted)", backgroundColor: "var(--panel)", borderColor: "var(--line)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "32px", padding: "0 8px" },

  ".cm-line:has(.cm-lintRange), .cm-line:has(.cm-lintPoint)": { backgroundColor: "var(--danger-soft)" },
  ".cm-lintRange-error": { ...underline, backgroundImage: "none" },
  ".cm-lintRange-active": { backgroundColor: "var(--danger-soft)" },
  // Where there is no text to underline, underline two blanks.
  ".cm-lintPoint:after": { ...underline, content: '"\\a0\\a0"', position: "static", border: "none" },
  ".cm-tooltip": { color: "var(--text)", backgroundColor: "var(--panel)", border: "1px solid var(--line)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", maxWidth: "min(34em, 90vw)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": { color: "var(--text)", backgroundColor: "var(--accent-soft)" },
  ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal", marginLeft: "1.2em" },
  ".cm-diagnostic-error": { borderLeft: "3px solid var(--danger)" },
});

const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--code-key)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.comment, color: "var(--code-comment)" },
  { tag: [tags.punctuation, tags.meta], color: "var(--muted)" },
]);

export const theme: Extension = [chrome, syntaxHighlighting(highlighting)];
