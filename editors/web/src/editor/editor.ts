// One view on the active file. Each file keeps its own history, cursor and breakpoints.

import { history, isolateHistory } from "@codemirror/commands";
import { Annotation, type ChangeSpec, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  placeholder,
} from "@codemirror/view";
import { part } from "../dom.ts";
import type { Answer, Engine } from "../engine/engine.ts";
import type { Analysis } from "../engine/protocol.ts";
import { isProgram } from "../files/names.ts";
import type { Workspace } from "../files/workspace.ts";
import { programOf } from "../settings.ts";
import { indentation } from "./indentation.ts";
import { keys } from "./keys.ts";
import { breakpointLines, colour, lightUp, marks } from "./marks.ts";
import { showUnderlines } from "./underlines.ts";
import { noWords, wordAt, words } from "./words.ts";
import { wrapping } from "./wrapping.ts";

const fromWorkspace = Annotation.define<true>();

/** Line by line where they have as many, so that the cursor and the breakpoints stay. */
function changesBetween(old: string, text: string): ChangeSpec {
  const [oldLines, lines] = [old.split("\n"), text.split("\n")];
  if (oldLines.length !== lines.length) return smallestChange(old, text, 0);
  let start = 0;
  return oldLines.flatMap((line, at) => {
    const change = line === lines[at] ? [] : [smallestChange(line, lines[at] ?? "", start)];
    start += line.length + 1;
    return change;
  });
}

function smallestChange(old: string, text: string, offset: number): ChangeSpec {
  const shortest = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === text[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return {
    from: offset + head,
    to: offset + old.length - tail,
    insert: text.slice(head, text.length - tail),
  };
}

export class Editor {
  readonly view = new EditorView({ parent: part("editor") });
  /** The last of the active file. Data has none. */
  analysis: Analysis | undefined;
  private name = "";
  private readonly others = new Map<string, EditorState>();
  private readonly listeners: (() => void)[] = [];
  private analysing: Promise<void> | undefined;
  private version = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly engine: Engine,
  ) {
    workspace.watch({
      onSelect: () => this.open(),
      onFile: (name) => this.follow(name),
      onRename: (name, newName) => this.carryOver(name, newName),
    });
    this.open();
  }

  onAnalysis(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Once it is that of the text as it is now. */
  async analysed(): Promise<Analysis | undefined> {
    await this.analysing;
    return this.analysis;
  }

  wordAtCursor(): string | undefined {
    return wordAt(this.view, this.analysis, this.view.state.selection.main.head)?.[0];
  }

  breakpoints(name: string): number[] {
    const state = name === this.name ? this.view.state : this.others.get(name);
    return state ? breakpointLines(state) : [];
  }

  /** Opens a file at a line, which is lit or else gets the cursor. */
  async show(name: string, number: number, way: "light" | "cursor"): Promise<void> {
    if (!this.workspace.has(name)) return;
    if (name !== this.name) {
      this.workspace.select(name);
      // An AlgoBox file has its lines only then.
      await this.analysing;
    }
    const { from } = this.view.state.doc.line(Math.min(number, this.view.state.doc.lines));
    const scroll = EditorView.scrollIntoView(from, { yMargin: 60 });
    if (way === "light") {
      this.view.dispatch({ effects: [lightUp(from), scroll] });
    } else {
      this.view.dispatch({ selection: { anchor: from }, effects: scroll });
      this.view.focus();
    }
  }

  putOutLight(): void {
    this.view.dispatch({ effects: lightUp() });
    this.others.forEach((state, name) =>
      this.others.set(name, state.update({ effects: lightUp() }).state),
    );
  }

  private newState(doc: string, ...more: Extension[]): EditorState {
    const margins = async (lines: number): Promise<Answer<"indent"> | undefined> => {
      const outcome = await this.engine.ask("indent", {
        program: programOf(this.workspace, this.name),
        lines,
      });
      return outcome.kind === "done" ? outcome.answer : undefined;
    };
    const forCode = [
      words(this.engine, () => this.analysed()),
      indentation(margins),
      placeholder('Écrivez votre programme ici, par exemple : écrire "Bonjour !"'),
    ];
    const extensions = [
      more,
      isProgram(this.name) ? forCode : noWords,
      marks,
      keys,
      history(),
      highlightSpecialChars(),
      highlightActiveLineGutter(),
      wrapping,
      EditorView.contentAttributes.of({
        "aria-label": "Texte du fichier",
        "aria-describedby": "editor-keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isOwn = docChanged && !transactions.some((each) => each.annotation(fromWorkspace));
        if (isOwn && !state.readOnly) this.workspace.write(this.name, state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  private open(): void {
    const name = this.workspace.active;
    if (name === this.name) return;
    if (this.workspace.has(this.name)) this.others.set(this.name, this.view.state);
    this.name = name;
    this.view.setState(this.others.get(name) ?? this.newState(this.workspace.text(name)));
    this.view.dispatch({
      effects: EditorView.scrollIntoView(this.view.state.selection.main.head, { y: "center" }),
    });
    this.others.delete(name);
    this.adopt(undefined);
    this.follow(name);
  }

  /** A file keeps its state under its new name, or its cursor alone if it changes its kind. */
  private carryOver(name: string, newName: string): void {
    const [other, keepsKind] = [this.others.get(name), isProgram(name) === isProgram(newName)];
    if (other && keepsKind) this.others.set(newName, other);
    if (name !== this.name) return;
    this.name = newName;
    if (keepsKind) return;
    const { head } = this.view.state.selection.main;
    this.view.setState(this.newState(this.workspace.text(newName)));
    this.view.dispatch({ selection: { anchor: Math.min(head, this.view.state.doc.length) } });
    this.adopt(undefined);
  }

  /** Any file may be one that the active file imports. */
  private follow(name: string): void {
    if (!this.workspace.has(name)) this.others.delete(name);
    if (name === this.name && !this.view.state.readOnly) {
      const [old, text] = [this.view.state.doc.toString(), this.workspace.text(name)];
      if (old !== text)
        this.view.dispatch({
          changes: changesBetween(old, text),
          annotations: [fromWorkspace.of(true), isolateHistory.of("full")],
        });
    }
    this.version++;
    this.analysing ??= this.analyse();
  }

  /** Until the text has stopped changing. */
  private async analyse(): Promise<void> {
    // The change that calls for it is still being applied.
    await Promise.resolve();
    for (let asked = -1; asked !== this.version && isProgram(this.name);) {
      asked = this.version;
      const [name, { doc }] = [this.name, this.view.state];
      const outcome = await this.engine.ask("analyse", {
        program: programOf(this.workspace, name),
      });
      if (name !== this.name || doc !== this.view.state.doc) continue;
      if (outcome.kind === "done") {
        this.adopt(outcome.answer);
      } else {
        showUnderlines(
          this.view,
          outcome.problems.map((problem) => ({ ...problem, range: [0, 0], fixes: [] })),
        );
      }
    }
    this.analysing = undefined;
  }

  private adopt(analysis: Analysis | undefined): void {
    this.analysis = analysis;
    if (analysis) {
      const { shown, highlights } = analysis;
      const isShown = this.view.state.readOnly
        ? shown === this.view.state.doc.toString()
        : shown === null;
      if (!isShown) {
        this.view.setState(
          this.newState(
            shown ?? this.workspace.text(this.name),
            EditorState.readOnly.of(shown !== null),
          ),
        );
      }
      this.view.dispatch({ effects: colour(highlights) });
    }
    showUnderlines(this.view, analysis?.underlines ?? []);
    this.listeners.forEach((listener) => listener());
  }
}
