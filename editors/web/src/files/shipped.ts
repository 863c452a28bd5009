// The programs that come with the page.

import { withCompanions, withoutExtension } from "./names.ts";
import type { Workspace } from "./workspace.ts";

export const shipped: ReadonlyMap<string, string> = new Map(Object.entries(SHIPPED));

export const FIRST_GAME = "allumettes-contre-pc.algo";
export const FIRST_RULES = "jeux/allumettes.algo";

/** A tab that was changed stays as it is, and so does a file that the program uses. */
export function openShipped(workspace: Workspace, name: string): void {
  const exercise = withoutExtension(name) + ".toml";
  const given = workspace.add({ name, text: shipped.get(name) ?? "" });
  for (const other of [...withCompanions(name, shipped), exercise]) {
    const text = shipped.get(other);
    if (text !== undefined && workspace.isFree(other)) workspace.write(other, text);
  }
  workspace.select(given);
}
