// Where the learner types: an instruction, a line for `lire`, a move, or keys for `touche`.

import { button, control, element, fill, find, onClick, onSubmit, part } from "../dom.ts";
import type { Turn } from "../engine/protocol.ts";
import { dropEchoes, isByPointer } from "./echoes.ts";

export interface Listener {
  onInstruction(text: string): void;
  /** `null` ends the input. */
  onLine(line: string | null, shown: string): void;
  onKey(key: string): void;
}

type Mode = "instruction" | "busy" | "paused" | "line" | "keys";

const INVITATIONS: Record<Mode, string> = {
  instruction: "Une instruction à essayer : 2 + 3",
  busy: "Le programme travaille…",
  paused: "Le programme est en pause",
  line: "Votre réponse, puis Entrée",
  keys: "Le programme écoute le clavier",
};

/** As `touche()` names them. */
const KEY_NAMES = new Map([
  ["ArrowUp", "haut"],
  ["ArrowDown", "bas"],
  ["ArrowLeft", "gauche"],
  ["ArrowRight", "droite"],
  ["Enter", "entrée"],
  ["Escape", "échap"],
]);
const PAD = { "←": "gauche", "↑": "haut", "↓": "bas", "→": "droite", Espace: " " };
const HINT = "?";

export class Prompt {
  private readonly input = find("typed", HTMLTextAreaElement);
  private readonly choices = part("choices");
  private mode: Mode = "instruction";
  private takesKeys = false;
  /** Lines typed before they were asked for. */
  private ahead: string[] = [];
  private readonly history: string[] = [];
  private recalled = 0;
  /** The label of the last choice, if the keyboard made it. */
  private pressed: string | undefined;

  constructor(private readonly listener: Listener) {
    onSubmit("prompt", () => this.submit());
    onClick("end-input", () => this.answer(null, "(fin de l'entrée)"));
    this.input.onkeydown = (event) => this.press(event);
    this.input.oninput = () => {
      // A phone's keyboard tells of no key, only of text.
      if (this.mode === "keys") Array.from(this.take()).forEach((key) => listener.onKey(key));
      this.fit();
    };
    this.choices.addEventListener("click", (click) => this.noteChoice(click), { capture: true });
    this.choices.onkeydown = (event) => this.typeInstead(event);
    // A program that listens to keys wants each of them.
    dropEchoes(part("console"), () => this.mode !== "keys");
    this.rest();
  }

  rest(): void {
    [this.ahead, this.takesKeys] = [[], false];
    this.enter("instruction", []);
  }

  work(): void {
    const pad = Object.entries(PAD).map(([label, key]) =>
      button(label, () => this.listener.onKey(key)),
    );
    this.enter(this.takesKeys ? "keys" : "busy", this.takesKeys ? pad : []);
  }

  pause(): void {
    this.enter("paused", []);
  }

  listenToKeys(): void {
    this.takesKeys = true;
    this.work();
  }

  ask(turn: Turn | null, hasHints: boolean): void {
    const early = this.ahead.shift();
    if (early !== undefined) {
      this.answer(early);
      return;
    }
    const choices = (turn?.moves ?? []).map(([label, line]) =>
      button(label, () => this.answer(line, label), "move"),
    );
    if (turn && hasHints) choices.push(button("Un conseil", () => this.answer(HINT), "quiet"));
    const title =
      turn && `Joueur ${turn.player}, à vous${turn.moves.length > 0 ? "" : ` : ${turn.summary}`}`;
    this.enter("line", title ? [element("span", "turn", title), ...choices] : []);
    // On a phone, the keyboard would hide the moves.
    if (document.activeElement === document.body && !turn) this.focus();
  }

  /** An instruction that needs more lines. */
  goOn(text: string): void {
    this.input.value = text + this.input.value;
    this.fit();
  }

  remember(instruction: string): void {
    if (this.history.at(-1) !== instruction) this.history.push(instruction);
    this.recalled = this.history.length;
  }

  focus(): void {
    this.input.focus({ preventScroll: true });
  }

  private enter(mode: Mode, choices: HTMLElement[]): void {
    this.mode = mode;
    part("console").dataset.mode = mode;
    this.input.placeholder = INVITATIONS[mode];
    control("end-input").hidden = mode !== "line" || choices.length > 0;
    // The buttons that had the focus go, and it waits on their group for the next.
    if (this.choices.contains(document.activeElement)) this.choices.focus();
    fill(this.choices, choices);
    // After a click, Enter must not play a move that nobody chose.
    if (document.activeElement === this.choices && this.pressed !== undefined) {
      const buttons = [...this.choices.querySelectorAll("button")];
      (buttons.find((each) => each.textContent === this.pressed) ?? buttons[0])?.focus();
    }
  }

  private noteChoice(click: MouseEvent): void {
    const label = click.target instanceof HTMLButtonElement ? click.target.textContent : undefined;
    this.pressed = isByPointer(click) ? undefined : label;
  }

  /** What is typed or pasted among the choices goes to the field. */
  private typeInstead(event: KeyboardEvent): void {
    const isText = /^(.|Dead|Process|Backspace)$/u.test(event.key);
    if (isText && (event.key !== " " || event.target === this.choices)) this.focus();
    else if (this.mode === "keys" && event.target === this.choices) this.press(event);
  }

  private answer(line: string | null, shown = line ?? ""): void {
    this.work();
    this.listener.onLine(line, shown);
  }

  private take(): string {
    const text = this.input.value;
    this.input.value = "";
    this.fit();
    return text;
  }

  private fit(): void {
    this.input.rows = Math.min(8, this.input.value.split("\n").length);
  }

  private submit(): void {
    const text = this.take();
    if (this.mode === "instruction") {
      if (text.trim()) this.listener.onInstruction(text);
    } else if (this.mode === "keys") {
      this.listener.onKey("entrée");
    } else {
      this.ahead = this.ahead.concat(text.split("\n"));
      if (this.mode === "line") this.answer(this.ahead.shift() ?? "");
    }
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.isComposing) return;
    const name = KEY_NAMES.get(event.key);
    const isAtFirstLine = !this.input.value.slice(0, this.input.selectionStart).includes("\n");
    const isAtLastLine = !this.input.value.slice(this.input.selectionEnd).includes("\n");
    if (this.mode === "keys" && name) {
      this.listener.onKey(name);
    } else if (event.key === "Enter" && !event.shiftKey) {
      this.submit();
    } else if (this.mode === "instruction" && event.key === "ArrowUp" && isAtFirstLine) {
      this.recall(-1);
    } else if (this.mode === "instruction" && event.key === "ArrowDown" && isAtLastLine) {
      this.recall(1);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** It never replaces what is being typed. */
  private recall(way: number): void {
    if (!["", this.history[this.recalled]].includes(this.input.value)) return;
    this.recalled = Math.max(0, Math.min(this.history.length, this.recalled + way));
    this.input.value = this.history[this.recalled] ?? "";
    this.fit();
  }
}
