// Enter keeps the margin at once, then asks the engine. Typing may go on meanwhile.

import { insertNewlineKeepIndent } from "@codemirror/commands";
import {
  type ChangeSpec,
  type Extension,
  type Line,
  StateEffect,
  StateField,
  Transaction,
} from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Answer } from "../engine/engine.ts";

type Margins = Answer<"indent">;

const opened = StateEffect.define<number>();
const settled = StateEffect.define();

/** The start of each new line whose margin is still to be set, the oldest first. */
const waiting = StateField.define<number[]>({
  create: () => [],
  update(starts, { changes, effects }) {
    const added = effects.filter((effect) => effect.is(opened)).map((effect) => effect.value);
    const kept = starts.slice(effects.filter((effect) => effect.is(settled)).length);
    return [...kept.map((start) => changes.mapPos(start)), ...added];
  },
});

function withMargin({ from, text }: Line, margin: string): ChangeSpec {
  return { from, to: from + text.search(/[^ \t]|$/), insert: margin };
}

/** `ask` gives the margins after the first lines of the text as it is now. */
export function indentation(ask: (lines: number) => Promise<Margins | undefined>): Extension {
  let isSettling = false;

  async function settle(view: EditorView): Promise<void> {
    isSettling = true;
    const first = (): Line | undefined => {
      const start = view.state.field(waiting, false)?.[0];
      return start === undefined ? undefined : view.state.doc.lineAt(start);
    };
    for (let asked = first(); asked; asked = first()) {
      const margins = asked.number > 1 ? await ask(asked.number - 1) : undefined;
      const line = first();
      const changes: ChangeSpec[] = [];
      if (margins && line?.number === asked.number) {
        if (margins.last !== null)
          changes.push(withMargin(view.state.doc.line(line.number - 1), margins.last));
        changes.push(withMargin(line, margins.next));
      }
      const all = view.state.changes(changes);
      view.dispatch({
        changes: all,
        selection: view.state.selection.map(all, 1),
        effects: settled.of(null),
        annotations: Transaction.userEvent.of("input.type"),
      });
    }
    isSettling = false;
  }

  function newLine(view: EditorView): boolean {
    if (view.state.readOnly) return false;
    const { from } = view.state.selection.main;
    const startsLine = from === view.state.doc.lineAt(from).from;
    insertNewlineKeepIndent(view);
    const line = view.state.doc.lineAt(view.state.selection.main.head);
    // A line that is only pushed down keeps its margin.
    if (startsLine && line.text.trim()) return true;
    view.dispatch({ effects: opened.of(line.from) });
    if (!isSettling) void settle(view);
    return true;
  }

  return [waiting, keymap.of([{ key: "Enter", run: newLine }])];
}
