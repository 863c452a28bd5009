// An exercise is a TOML file beside a program.

import { NOTATION, folderOf, isProgram, isToml, ownName, withoutExtension } from "./names.ts";
import type { Workspace } from "./workspace.ts";

/** It is sought in the text, so that a mistake elsewhere in the file does not hide it. */
const SOLUTION = /solution["']?\s*=\s*("+|'+)\s*(.+?)\1/gi;

const areNamesakes = (one: string, other: string): boolean =>
  withoutExtension(one) === withoutExtension(other);

export function isExercise(workspace: Workspace, name: string): boolean {
  return isToml(name) && ownName(name) !== NOTATION && /\bcas\b/i.test(workspace.text(name));
}

/** The one of the same name, or else the only one in its folder. */
export function exerciseOf(workspace: Workspace, program: string): string | undefined {
  const exercises = workspace
    .names()
    .filter((name) => folderOf(name) === folderOf(program) && isExercise(workspace, name));
  const namesake = exercises.find((name) => areNamesakes(name, program));
  return namesake ?? (exercises.length === 1 ? exercises[0] : undefined);
}

/** The program of the same name. */
export function starterOf(workspace: Workspace, exercise: string): string | undefined {
  return workspace.names().find((name) => isProgram(name) && areNamesakes(name, exercise));
}

/** One spelling for all that name the same file, on any system. */
function plain(path: string): string {
  const parts: string[] = [];
  for (const part of path.normalize().toLowerCase().split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Each file that an exercise gives as its solution, with that exercise. */
export function solutions(workspace: Workspace): Map<string, string> {
  const [names, found] = [workspace.names(), new Map<string, string>()];
  for (const exercise of names.filter(isToml)) {
    for (const [, , written = ""] of workspace.text(exercise).matchAll(SOLUTION)) {
      const path = plain(folderOf(exercise) + written);
      names.filter((name) => plain(name) === path).forEach((name) => found.set(name, exercise));
    }
  }
  return found;
}
