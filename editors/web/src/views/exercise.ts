// The statement of the program's exercise, and its result on each case.

import type { App } from "../app.ts";
import { control, element, fill, onClick, part, setAvailable } from "../dom.ts";
import { Engine } from "../engine/engine.ts";
import type { MarkedCase, TextFile } from "../engine/protocol.ts";
import { exerciseOf } from "../files/exercises.ts";
import { folderOf, ownName } from "../files/names.ts";
import { programOf } from "../settings.ts";

function drawCase({ name, passed, remark, details }: MarkedCase): HTMLElement {
  const rows = details.flatMap(([title, text]) => [
    element("dt", "", title),
    element("dd", "", text || "(rien)"),
  ]);
  return element(
    "li",
    passed ? "passed" : "failed",
    element("strong", "", passed ? "✓ Réussi" : "✗ Raté"),
    ` ${name}${remark ? ` : ${remark}` : ""}`,
    rows.length > 0 && element("dl", "variables", ...rows),
  );
}

export function setUpExercise({ module, workspace, assistant, drawProblems }: App): void {
  const marker = new Engine(module);
  let shown: (TextFile & { program: string }) | undefined;

  async function follow(): Promise<void> {
    const { program } = workspace;
    const name = exerciseOf(workspace, program);
    part("exercise").hidden = name === undefined;
    const exercise =
      name === undefined ? undefined : { name: ownName(name), text: workspace.text(name), program };
    if (JSON.stringify(exercise) === JSON.stringify(shown)) return;
    shown = exercise;
    fill(part("verdict"), []);
    if (!exercise) return;
    const outcome = await assistant.ask("statement", { exercise });
    fill(
      part("statement"),
      outcome.kind === "done"
        ? [outcome.answer ?? `Les cas sont dans « ${exercise.name} ».`]
        : drawProblems(outcome.problems, folderOf(program)),
    );
  }

  async function verify(): Promise<void> {
    const exercise = shown;
    if (!exercise) return;
    setAvailable(control("verify"), false);
    fill(part("verdict"), [element("p", "hint", "Vérification…")]);
    const outcome = await marker.ask("mark", { program: programOf(workspace), exercise });
    marker.release();
    setAvailable(control("verify"), true);
    if (exercise !== shown) return;
    if (outcome.kind === "refused") {
      fill(part("verdict"), drawProblems(outcome.problems, folderOf(exercise.program)));
      return;
    }
    const { score, cases, warnings } = outcome.answer;
    const title = cases.every((each) => each.passed) ? "Tous les cas sont réussis" : "Résultat";
    fill(part("verdict"), [
      element("p", "title", `${title} : ${score}`),
      element("ul", "cases", ...cases.map(drawCase)),
      ...warnings.map((warning) => element("p", "hint", `Attention, ${warning}`)),
    ]);
  }

  workspace.watch({ onFile: () => void follow(), onSelect: () => void follow() });
  onClick("verify", verify);
  void follow();
}
