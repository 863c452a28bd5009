// Completion, and the help on a word under the pointer.

import {
  type CompletionContext,
  type CompletionResult,
  autocompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, type Tooltip, hoverTooltip } from "@codemirror/view";
import { element } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Analysis } from "../engine/protocol.ts";

const FEWEST_LETTERS = 2;
const HOVER_MILLISECONDS = 600;

function isFreeText(analysis: Analysis, at: number): boolean {
  return analysis.highlights.some(
    ([[from, to], style]) => from <= at && at < to && (style === "text" || style === "comment"),
  );
}

/** A keyword may have several words. Nothing for the program's own names. */
export function wordAt(
  view: EditorView,
  analysis: Analysis | undefined,
  at: number,
): [string, number] | undefined {
  const keyword = analysis?.highlights.find(
    ([[from, to], style]) => from <= at && at <= to && (style === "keyword" || style === "type"),
  );
  const { from, to } = keyword
    ? { from: keyword[0][0], to: keyword[0][1] }
    : (view.state.wordAt(at) ?? {});
  if (from === undefined || (analysis && isFreeText(analysis, from))) return undefined;
  const word = view.state.sliceDoc(from, to);
  return !keyword && analysis?.names.includes(word) ? undefined : [word, from];
}

/** For data. CodeMirror's timers outlive a change of file, and expect completion in the next. */
export const noWords = autocompletion({ override: [] });

/** `analysed` gives the analysis of the text as it is now. */
export function words(engine: Engine, analysed: () => Promise<Analysis | undefined>): Extension {
  async function complete({
    state,
    pos,
    explicit,
  }: CompletionContext): Promise<CompletionResult | null> {
    const analysis = await analysed();
    if (!analysis || isFreeText(analysis, pos - 1)) return null;
    const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    const outcome = await engine.ask("complete", { before, names: analysis.names });
    if (outcome.kind !== "done") return null;
    const { typed, words } = outcome.answer;
    if (typed.length < FEWEST_LETTERS && !explicit) return null;
    const others = words.filter(({ word }) => word !== typed);
    const options = others.map(({ word, usage }) => ({ label: word, detail: usage ?? "" }));
    // The engine has matched them, whatever their accents.
    return { from: pos - typed.length, options, filter: false };
  }

  async function explain(view: EditorView, at: number): Promise<Tooltip | null> {
    const [word, pos] = wordAt(view, await analysed(), at) ?? [];
    if (word === undefined || pos === undefined) return null;
    const outcome = await engine.ask("help", { word });
    if (outcome.kind !== "done") return null;
    const summary = outcome.answer.text.split("\nExemple")[0] ?? "";
    return { pos, above: true, create: () => ({ dom: element("div", "word-help", summary) }) };
  }

  return [
    // Enter must end the line after `fin`, and not take `fin_entrée`.
    autocompletion({
      override: [complete],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
    }),
    hoverTooltip(explain, { hoverTime: HOVER_MILLISECONDS, hideOnChange: true }),
  ];
}
