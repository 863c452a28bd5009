// What is drawn over the text: colours, the lit line and breakpoints. Each follows later edits.

import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  lineNumbers,
} from "@codemirror/view";
import { element } from "../dom.ts";
import type { Analysis } from "../engine/protocol.ts";

function layer(): [StateField<DecorationSet>, (set: DecorationSet) => StateEffect<unknown>] {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (set, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ?? set.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return [field, (set) => replace.of(set)];
}

const [colours, replaceColours] = layer();
const [light, replaceLight] = layer();

export function colour(highlights: Analysis["highlights"]): StateEffect<unknown> {
  const marks = highlights.map(([range, style]) =>
    Decoration.mark({ class: `as-${style}` }).range(...range),
  );
  return replaceColours(Decoration.set(marks));
}

/** The line that starts there, or none. */
export function lightUp(start?: number): StateEffect<unknown> {
  const line = start === undefined ? [] : [Decoration.line({ class: "lit" }).range(start)];
  return replaceLight(Decoration.set(line));
}

class Dot extends GutterMarker {
  override toDOM(): HTMLElement {
    return element("span", "breakpoint");
  }
}

const toggle = StateEffect.define<number>();

const breakpoints = StateField.define<RangeSet<Dot>>({
  create: () => RangeSet.empty as RangeSet<Dot>,
  update(set, transaction) {
    const toggled = transaction.effects.find((effect) => effect.is(toggle))?.value;
    if (toggled === undefined && !transaction.docChanged) return set;
    const { newDoc, startState, changes } = transaction;
    const starts = new Set<number>();
    for (const cursor = set.iter(); cursor.value; cursor.next()) {
      // One goes with the end of its line's margin, and is dropped with its line.
      const { from, to, text } = startState.doc.lineAt(cursor.from);
      const isDeleted = changes.touchesRange(from + 1, to - 1) === "cover";
      const code = from + text.length - text.trimStart().length;
      if (!isDeleted) starts.add(newDoc.lineAt(changes.mapPos(code, 1)).from);
    }
    if (toggled !== undefined && !starts.delete(toggled)) starts.add(toggled);
    return RangeSet.of(
      [...starts].map((start) => new Dot().range(start)),
      true,
    );
  },
});

export function toggleBreakpoint(view: EditorView, at = view.state.selection.main.head): true {
  view.dispatch({ effects: toggle.of(view.state.doc.lineAt(at).from) });
  return true;
}

export function breakpointLines(state: EditorState): number[] {
  const lines = [];
  for (const cursor = state.field(breakpoints).iter(); cursor.value; cursor.next()) {
    lines.push(state.doc.lineAt(cursor.from).number);
  }
  return lines;
}

const domEventHandlers = {
  mousedown: (view: EditorView, line: { from: number }): true => toggleBreakpoint(view, line.from),
};

export const marks: Extension = [
  colours,
  light,
  breakpoints,
  gutter({
    class: "breakpoints",
    markers: (view) => view.state.field(breakpoints),
    domEventHandlers,
  }),
  lineNumbers({ domEventHandlers }),
];
