// The settings, and a program or a run as they make it. Only the look is remembered: a forgotten
// seed or input would puzzle whoever comes next.

import { field, filled, find, onClick } from "./dom.ts";
import type { Program, Run } from "./engine/protocol.ts";
import { ownName } from "./files/names.ts";
import { prefer, preference } from "./files/storage.ts";
import type { Workspace } from "./files/workspace.ts";

/** Short enough to copy from a message. */
const SEEDS = 1_000_000_000;

const area = (id: string): string => find(id, HTMLTextAreaElement).value;

export function wholeNumber(id: string): number | null {
  const { valueAsNumber, validity } = field(id);
  return validity.valid && Number.isSafeInteger(valueAsNumber) ? valueAsNumber : null;
}

/** Each as after `--set`. */
export function constants(): string[] {
  return area("set")
    .split("\n")
    .filter((line) => line.trim());
}

export function programOf(workspace: Workspace, name = workspace.program): Program {
  return {
    name: ownName(name),
    files: Object.fromEntries(workspace.beside(name)),
    set: constants(),
    max_steps: wholeNumber("max-steps"),
    max_memory: wholeNumber("max-memory"),
  };
}

export function runOf(workspace: Workspace): Run {
  return {
    program: programOf(workspace),
    seed: wholeNumber("seed") ?? Math.floor(Math.random() * SEEDS),
    inputs: area("inputs") ? area("inputs").replace(/\n$/, "").split("\n") : null,
    draws: [],
    computer: null,
  };
}

/** A sentence on those that change a result, if any is set. */
export function reminder({ program, inputs }: Pick<Run, "program" | "inputs">): string | undefined {
  const seed = filled("seed");
  const changes = [...program.set, seed && `graine ${seed}`, inputs && "entrées préparées"].filter(
    Boolean,
  );
  return changes.length > 0 ? `Avec ces réglages : ${changes.join(", ")}.` : undefined;
}

export function setUpSettings(): void {
  const dialog = find("settings", HTMLDialogElement);
  const system = matchMedia("(prefers-color-scheme: dark)");
  const [theme, size] = [find("theme", HTMLSelectElement), find("size", HTMLSelectElement)];
  const apply = (): void => {
    const isDark = theme.value === "dark" || (theme.value !== "light" && system.matches);
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    document.documentElement.dataset.size = size.value;
  };
  for (const [name, choice] of [
    ["theme", theme],
    ["size", size],
  ] as const) {
    choice.value = preference(name) ?? choice.value;
    choice.onchange = () => {
      prefer(name, choice.value);
      apply();
    };
  }
  system.onchange = apply;
  apply();
  onClick("open-settings", () => dialog.showModal());
  // A number that will not do must not be passed over without a word.
  dialog.oncancel = (event) => {
    if (!find("settings-form", HTMLFormElement).reportValidity()) event.preventDefault();
  };
}
