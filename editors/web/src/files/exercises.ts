// An exercise is a TOML file beside a program.

import { NOTATION, folderOf, withoutExtension } from "./names.ts";
import type { Workspace } from "./workspace.ts";

/** The one of the same name, or else the only one in its folder. */
export function exerciseOf(workspace: Workspace, program: string): string | undefined {
  const folder = folderOf(program);
  const isExercise = (name: string): boolean =>
    folderOf(name) === folder &&
    name.endsWith(".toml") &&
    name !== folder + NOTATION &&
    /\bcas\b/.test(workspace.text(name));
  const exercises = workspace.names().filter(isExercise);
  const namesake = exercises.find((name) => withoutExtension(name) === withoutExtension(program));
  return namesake ?? (exercises.length === 1 ? exercises[0] : undefined);
}
