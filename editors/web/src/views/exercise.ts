// The statement of the program's exercise, and its result on each case.

import type { App } from "../app.ts";
import { control, element, fill, onClick, part, setAvailable } from "../dom.ts";
import { Engine } from "../engine/engine.ts";
import type { MarkedCase, TextFile } from "../engine/protocol.ts";
import { exerciseOf } from "../files/exercises.ts";
import { folderOf, ownName } from "../files/names.ts";
import { Basis } from "../results/basis.ts";
import { Staleness } from "../results/staleness.ts";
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
  const staleness = new Staleness(workspace, "verdict");
  /** The last that was shown, by the name of its tab. */
  let shown: TextFile | undefined;
  /** That of the verdict, which stays until another exercise is shown. */
  let latest: Basis | undefined;

  const toEngine = ({ name, text }: TextFile): TextFile => ({ name: ownName(name), text });

  function setVerdict(basis: Basis | undefined, drawn: HTMLElement[]): void {
    latest = basis;
    staleness.follow(basis);
    fill(part("verdict"), drawn);
  }

  async function follow(): Promise<void> {
    const name = exerciseOf(workspace, workspace.program);
    part("exercise").hidden = name === undefined;
    if (name === undefined || (name === shown?.name && workspace.holds(shown))) return;
    if (name !== shown?.name) setVerdict(undefined, []);
    shown = { name, text: workspace.text(name) };
    const exercise = toEngine(shown);
    const outcome = await assistant.ask("statement", { exercise });
    fill(
      part("statement"),
      outcome.kind === "done"
        ? [outcome.answer ?? `Les cas sont dans « ${exercise.name} ».`]
        : drawProblems(outcome.problems, folderOf(name)),
    );
  }

  async function verify(): Promise<void> {
    if (!shown) return;
    const [program, exercise] = [programOf(workspace), toEngine(shown)];
    const basis = new Basis(workspace, workspace.program, program);
    basis.use(exercise.name);
    setAvailable(control("verify"), false);
    setVerdict(basis, [element("p", "hint", "Vérification…")]);
    const outcome = await marker.ask("mark", { program, exercise }, basis.hear);
    marker.release();
    setAvailable(control("verify"), true);
    if (basis !== latest) return;
    if (outcome.kind === "refused") {
      fill(part("verdict"), drawProblems(outcome.problems, folderOf(basis.name)));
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
