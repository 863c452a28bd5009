// The tabs as a run's disk. It reads each as it is now, and adds to what each holds by then, so
// nothing that is typed meanwhile is lost.

import type { Change } from "../engine/protocol.ts";
import type { Workspace } from "../files/workspace.ts";
import type { Basis } from "../results/basis.ts";
import { Overwriting } from "./overwriting.ts";

const applied = ({ is_emptied, added }: Change, text: string): string =>
  (is_emptied ? "" : text) + added;

export class Disk {
  /** A program changes a file more often than a tab can be stored and drawn. */
  private readonly unsaved = new Map<string, Change>();
  private readonly overwriting: Overwriting;

  constructor(private readonly workspace: Workspace) {
    this.overwriting = new Overwriting(workspace);
  }

  read(name: string): string | null {
    const [change, text] = [this.unsaved.get(name), this.workspace.text(name)];
    if (change) return applied(change, text);
    return this.workspace.has(name) ? text : null;
  }

  write(name: string, change: Change): void {
    const earlier = this.unsaved.get(name) ?? { is_emptied: false, added: "" };
    this.unsaved.set(name, {
      is_emptied: earlier.is_emptied || change.is_emptied,
      added: applied(change, earlier.added),
    });
  }

  /** `basis` is that of the program which has written, unless an instruction has. */
  save(basis: Basis | undefined): void {
    for (const [name, change] of this.unsaved) {
      const text = applied(change, this.workspace.text(name));
      const write = (): void => this.overwriting.write(name, text, change.is_emptied);
      if (basis) basis.whileItWrites(name, write);
      else write();
    }
    this.unsaved.clear();
  }
}
