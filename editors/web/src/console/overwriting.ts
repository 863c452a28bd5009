// A program may write over what someone typed. The page says so, and offers to undo it.

import { isToml } from "../files/names.ts";
import type { Workspace } from "../files/workspace.ts";
import { notify } from "../notices.ts";

/** A program is seldom meant to touch these, so their text must outlast the window. */
const isSource = (name: string): boolean => /\.algo?$/i.test(name) || isToml(name);

export class Overwriting {
  /** What runs have left in each file, if none of it is someone's only copy. */
  private readonly left = new Map<string, string>();

  constructor(private readonly workspace: Workspace) {}

  write(name: string, text: string, isEmptied: boolean): void {
    const before = this.workspace.text(name);
    const isTyped = before !== "" && before !== this.left.get(name);
    const isSpoilt = isTyped && text !== before && (isEmptied || isSource(name));
    if (isSpoilt) this.offerBack(name, before);
    this.workspace.write(name, text);
    if (isSpoilt || !isTyped) this.left.set(name, this.workspace.text(name));
  }

  private offerBack(name: string, text: string): void {
    const { workspace } = this;
    const copy = isSource(name) ? workspace.freeName(name) : undefined;
    if (copy !== undefined) workspace.write(copy, text);
    const restore = (): void => {
      // Once its tab is shown, the editor can undo this in turn.
      if (!workspace.has(name)) workspace.write(name, text);
      workspace.select(name);
      workspace.write(name, text);
      if (copy !== undefined && workspace.holds({ name: copy, text })) workspace.remove(copy);
    };
    notify(
      `text of ${name}`,
      copy === undefined
        ? `Le programme a effacé ce que contenait « ${name} », en l'ouvrant pour y écrire.`
        : `Le programme a ouvert « ${name} » pour y écrire. L'ancien texte est dans « ${copy} ».`,
      { label: "Rétablir", take: restore },
    );
  }
}
