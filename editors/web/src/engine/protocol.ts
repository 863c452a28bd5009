// What the page and the engine say to each other. `engine/src/protocol.rs` is the other side.

export interface Program {
  name: string;
  /** By their path from the program's folder. */
  files: Record<string, string>;
  set: string[];
  max_steps: number | null;
  max_memory: number | null;
}

export interface Search {
  inputs: string | null;
  first: string[];
  player: string | null;
  wins: string[];
  goal: string | null;
  max_states: number | null;
}

export interface Run {
  program: Program;
  seed: number;
  inputs: string[] | null;
  draws: string[];
  computer: [players: number[], search: Search] | null;
}

export interface Mark {
  file: string;
  line: number;
  before: string;
  marked: string;
  after: string;
  label: string | null;
}

export interface Problem {
  is_error: boolean;
  message: string;
  hint: string | null;
  marks: Mark[];
  notes: string[];
}

export type Range = [from: number, to: number];
export type Style = "keyword" | "type" | "text" | "literal" | "comment" | "routine";

export interface Underline {
  range: Range;
  is_error: boolean;
  message: string;
  hint: string | null;
  fixes: { title: string; edits: [Range, string][] }[];
}

export interface Analysis {
  shown: string | null;
  highlights: [Range, Style][];
  underlines: Underline[];
  names: string[];
  numbers: { name: string; value: string }[];
  offers_moves: boolean;
}

export interface Variable {
  name: string;
  declared_type: string | null;
  value: string | null;
}

export type Ending = "ended" | "cut" | "failed" | "stopped";

export interface Ran {
  ending: Ending;
  variables: Variable[];
  routines: string[];
}

export interface Cell {
  text: string;
  is_number: boolean;
  is_marked: boolean;
}

export interface Table {
  heading: Cell[];
  rows: Cell[][];
}

export interface Route {
  text: string | null;
  inputs: string[];
  draws: string[];
  set: string[];
}

export type Part =
  | { kind: "gap" }
  | { kind: "title" | "sentence" | "detail"; text: string }
  | ({ kind: "table" } & Table)
  | ({ kind: "problem" } & Problem)
  | ({ kind: "route" } & Route);

export interface Place {
  file: string;
  line: number;
}

export interface Frame {
  routine: string | null;
  arguments: string[];
  place: Place;
  variables: Variable[];
}

export interface Paused {
  place: Place | null;
  error: Problem | null;
  is_at_start: boolean;
  depth: number;
  frames: Frame[];
}

export type Step = "into" | "over" | "out" | "continue" | "back" | "restart";

export interface DebugOrder {
  step: Step;
  breakpoints: [file: string, line: number][];
}

export interface MarkedCase {
  name: string;
  passed: boolean;
  remark: string | null;
  details: [title: string, text: string][];
}

export interface TextFile {
  name: string;
  text: string;
}

/** For each request, what it takes and what it answers. */
export interface Requests {
  analyse: [{ program: Program }, Analysis];
  complete: [
    { before: string; names: string[] },
    { typed: string; words: { word: string; usage: string | null }[] },
  ];
  indent: [{ program: Program; lines: number }, { last: string | null; next: string }];
  format: [{ program: Program }, string];
  help: [{ word: string }, { text: string; spellings: string[] }];
  topics: [null, string[]];
  decode: [{ bytes: number[] }, { text: string; is_program: boolean }];
  chart: [{ program: Program }, string];
  python: [{ program: Program }, string];
  run: [Run, Ran];
  enter: [{ run: Run; text: string }, Ran | { unfinished: string }];
  debug: [{ run: Run; start: DebugOrder }, { ending: Ending }];
  trace: [
    { run: Run; only_changes: boolean },
    { ending: Ending; table: Table; csv: string; notice: string | null },
  ];
  solve: [{ program: Program; search: Search }, Part[]];
  explore: [{ program: Program; search: Search }, Part[]];
  statement: [{ exercise: TextFile }, string | null];
  mark: [
    { program: Program; exercise: TextFile },
    { score: string; cases: MarkedCase[]; warnings: string[] },
  ];
}

export type Order =
  | "stop"
  | "pause"
  | { line: string | null }
  | { key: string }
  | { file: string | null }
  | { debug: DebugOrder }
  | { evaluate: string };

export interface Batch {
  is_cleared: boolean;
  is_cut: boolean;
  pieces: { text: string; colour: number | null }[];
}

/** What a run has done to a file since the page last heard of it. */
export interface Change {
  is_emptied: boolean;
  added: string;
}

export interface Turn {
  player: number;
  summary: string;
  moves: [label: string, line: string][];
}

/** What the engine tells while it works. */
export type Report =
  | ({ kind: "output" } & Batch)
  | { kind: "note"; text: string }
  | { kind: "read"; text: string }
  | ({ kind: "problem" } & Problem)
  | { kind: "ask"; turn: Turn | null }
  | { kind: "accepted" }
  | { kind: "wants_keys" }
  | { kind: "uses"; name: string }
  | { kind: "wants_file"; name: string; is_read: boolean }
  | { kind: "file"; name: string; change: Change }
  | ({ kind: "paused" } & Paused)
  | { kind: "evaluated"; text: string; value: { Ok: string } | { Err: Problem } }
  | { kind: "progress"; text: string; rows_done: number; rows: number };

export type EngineEvent =
  | Report
  | { kind: "done"; answer: unknown }
  | { kind: "refused"; problems: Problem[] }
  /** From the worker, when the engine cannot go on. */
  | { kind: "crashed"; is_too_deep: boolean };

/** The worker first gets the engine, then messages in JSON. */
export type ToWorker = WebAssembly.Module | string;
