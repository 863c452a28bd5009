// What a link holds until its author ticks more. It starts from the tab that is shown, and never
// takes a solution, or an exercise that is another program's.

import type { TextFile } from "../engine/protocol.ts";
import { exerciseOf, isExercise, solutions, starterOf } from "./exercises.ts";
import { NOTATION, folderOf, isProgram, withCompanions } from "./names.ts";
import type { Workspace } from "./workspace.ts";

/** It is named from the link's folder. */
export interface Candidate extends TextFile {
  place: "always" | "ticked" | "left";
  role: "solution" | "exercise" | undefined;
}

/** Whether a program passes every case of an exercise. */
export type Passes = (program: string, exercise: string) => Promise<boolean>;

interface Pair {
  program: string | undefined;
  exercise: string | undefined;
}

/** The program and the exercise that a file stands for. */
function pairOf(workspace: Workspace, name: string, answers: Map<string, string>): Pair {
  if (isExercise(workspace, name) || [...answers.values()].includes(name)) {
    return { program: starterOf(workspace, name), exercise: name };
  }
  const program = isProgram(name) ? name : workspace.program;
  const texts = new Map(workspace.names().map((each) => [each, workspace.text(each)]));
  if (!withCompanions(program, texts).includes(name)) {
    return { program: undefined, exercise: undefined };
  }
  const exercise = exerciseOf(workspace, program);
  const owner = exercise === undefined ? undefined : starterOf(workspace, exercise);
  const isOwn = owner === undefined || owner === program || answers.has(owner);
  return { program, exercise: isOwn ? exercise : undefined };
}

/** The files of the link's folder, those that it holds first. */
export async function candidates(workspace: Workspace, passes: Passes): Promise<Candidate[]> {
  const answers = solutions(workspace);
  const lead = answers.get(workspace.active) ?? workspace.active;
  const { program, exercise } = pairOf(workspace, lead, answers);
  // A program that is out of sight may be a solution that the exercise does not name.
  const isUnseen = program !== undefined && program !== lead;
  if (isUnseen && exercise !== undefined && (await passes(program, exercise))) {
    answers.set(program, exercise);
  }

  const folder = folderOf(lead);
  const names = workspace.names().filter((name) => name.startsWith(folder));
  const roleOf = (name: string): Candidate["role"] =>
    answers.has(name) ? "solution" : isExercise(workspace, name) ? "exercise" : undefined;
  const harmless = new Map(
    names.filter((name) => !roleOf(name)).map((name) => [name, workspace.text(name)]),
  );
  const used =
    program !== undefined && harmless.has(program) ? withCompanions(program, harmless) : [];
  const held = [...used, lead, exercise, folder + NOTATION].filter(
    (name): name is string => name !== undefined && names.includes(name),
  );
  return [...new Set([...held, ...names])].map((name) => ({
    name: name.slice(folder.length),
    text: workspace.text(name),
    place: name === lead ? "always" : held.includes(name) ? "ticked" : "left",
    role: roleOf(name),
  }));
}
