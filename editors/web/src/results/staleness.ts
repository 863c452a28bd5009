// The line above a result, which says when it no longer stands for the program that is shown.

import { part } from "../dom.ts";
import type { Workspace } from "../files/workspace.ts";
import { constants } from "../settings.ts";
import type { Basis } from "./basis.ts";

/** Each has an element `RESULT-is-old`. The constants of the settings bear on some only. */
const USES_CONSTANTS = {
  console: true,
  trace: true,
  solve: true,
  explore: true,
  verdict: false,
  chart: false,
  python: false,
};

export class Staleness {
  private basis: Basis | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly result: keyof typeof USES_CONSTANTS,
  ) {
    workspace.watch({ onFile: this.draw, onSelect: this.draw });
    part("set").addEventListener("input", this.draw);
  }

  /** Nothing, once no result is shown. */
  follow(basis: Basis | undefined): void {
    this.basis = basis;
    basis?.addEventListener("grown", this.draw);
    this.draw();
  }

  private readonly draw = (): void => {
    const line = part(`${this.result}-is-old`);
    const text = (this.basis && this.remark(this.basis)) ?? "";
    line.hidden = text === "";
    // A screen reader would say it again at each key.
    if (line.textContent !== text) line.textContent = text;
  };

  private remark(basis: Basis): string | undefined {
    const { workspace } = this;
    const old = "Ce résultat n'est plus à jour";
    if (workspace.has(basis.name) && !basis.includes(workspace.program)) {
      return `Ce résultat est celui de « ${basis.name} », et non du programme affiché.`;
    }
    const file = basis.changedFile();
    if (file !== undefined) {
      return `${old} : « ${file} » ${workspace.has(file) ? "a changé" : "n'est plus là"}.`;
    }
    const isSetAnew = USES_CONSTANTS[this.result] && basis.constants !== constants().join("\n");
    return isSetAnew ? `${old} : les constantes des réglages ont changé.` : undefined;
  }
}
