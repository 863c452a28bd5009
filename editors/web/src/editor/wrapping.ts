// A long line wraps under its own margin, so that blocks can still be seen on a phone.

import { type Extension, type Range, countColumn } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** In characters. */
const HANG = 2;
const WIDEST = 16;

function hanging({ state, viewport }: EditorView): DecorationSet {
  const lines: Range<Decoration>[] = [];
  for (let at = viewport.from; at <= viewport.to;) {
    const { from, to, text } = state.doc.lineAt(at);
    const margin = countColumn(text, state.tabSize, text.search(/\S|$/));
    const style = `--hang: ${Math.min(margin + HANG, WIDEST)}ch`;
    lines.push(Decoration.line({ attributes: { style } }).range(from));
    at = to + 1;
  }
  return Decoration.set(lines);
}

export const wrapping: Extension = [EditorView.lineWrapping, EditorView.decorations.of(hanging)];
