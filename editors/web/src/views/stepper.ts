// Step by step, forward and back. A run that has breakpoints goes through here too.

import type { App } from "../app.ts";
import { control, element, field, fill, onClick, onSubmit, part, setAvailable } from "../dom.ts";
import type { DebugOrder, Frame, Paused, Report, Step, Variable } from "../engine/protocol.ts";
import { folderOf } from "../files/names.ts";
import { Basis } from "../results/basis.ts";
import { runOf } from "../settings.ts";
import { drawVariables } from "../tables.ts";

const STEPS: Step[] = ["restart", "back", "into", "over", "out", "continue"];
const AT_REST = "« Avancer » lance le programme et l'arrête avant sa première instruction.";

interface Session {
  /** A change to one of its sources ends it, since its lines would be wrong. */
  basis: Basis;
  /** Nothing while it runs. */
  pause?: Paused | undefined;
  last?: Paused;
}

function canTake(step: Step, pause: Paused): boolean {
  const canGoOn = pause.place !== null && pause.error === null;
  switch (step) {
    case "restart":
    case "back":
      return !pause.is_at_start;
    case "out":
      return canGoOn && pause.depth > 0;
    case "into":
    case "over":
    case "continue":
      return canGoOn;
  }
}

function drawFrame(frame: Frame, before: Frame | undefined): HTMLElement {
  const title =
    frame.routine === null
      ? "Programme principal"
      : `${frame.routine}(${frame.arguments.join(", ")})`;
  const hasChanged = ({ name, value }: Variable): boolean =>
    before?.routine === frame.routine &&
    before.variables.find((old) => old.name === name)?.value !== value;
  return element(
    "div",
    "frame",
    element("h3", "", title),
    drawVariables(frame.variables, hasChanged),
  );
}

export class Stepper {
  private session: Session | undefined;

  constructor(private readonly app: App) {
    STEPS.forEach((step) => onClick(`step-${step}`, () => this.take(step)));
    onClick("step-pause", () => app.runner.order("pause"));
    onSubmit("evaluate", () => this.evaluate());
    app.workspace.watch({ onFile: () => this.follow() });
    this.draw(AT_REST);
  }

  hasBreakpoints(): boolean {
    return this.order("continue", this.app.workspace.program).breakpoints.length > 0;
  }

  async start(step: Step): Promise<void> {
    const { workspace, runner, editor } = this.app;
    const [name, run] = [workspace.program, runOf(workspace)];
    const session: Session = { basis: new Basis(workspace, name, run.program) };
    this.session = session;
    this.draw("Le programme démarre…");
    const answer = await runner.start(
      "debug",
      session.basis,
      { run, start: this.order(step, name) },
      (report) => {
        if (session === this.session) this.hear(session, report);
      },
    );
    if (session !== this.session) return;
    this.session = undefined;
    editor.putOutLight();
    this.draw(
      answer === undefined ? "Le programme n'a pas pu avancer : la console dit pourquoi." : AT_REST,
    );
  }

  private order(step: Step, name: string): DebugOrder {
    const { workspace, editor } = this.app;
    const breakpoints = [...workspace.beside(name).keys()].flatMap((file) =>
      editor.breakpoints(folderOf(name) + file).map((line): [string, number] => [file, line]),
    );
    return { step, breakpoints };
  }

  private take(step: Step): void {
    if (!this.session) {
      void this.start(step);
    } else if (this.session.pause) {
      this.session.pause = undefined;
      this.app.runner.order({ debug: this.order(step, this.session.basis.name) });
      this.draw("Le programme avance…");
    }
  }

  private evaluate(): void {
    const text = field("expression").value.trim();
    if (text && this.session?.pause) this.app.runner.order({ evaluate: text });
  }

  private follow(): void {
    const { session, app } = this;
    if (session?.basis.changedSource() === undefined) return;
    this.session = undefined;
    app.runner.stop();
    app.editor.putOutLight();
    this.draw(`Le programme a changé. ${AT_REST}`);
  }

  private hear(session: Session, report: Report): void {
    const folder = folderOf(session.basis.name);
    if (report.kind === "paused") {
      this.showPause(session, report);
    } else if (report.kind === "ask") {
      this.draw("Le programme attend votre réponse, dans la console.");
    } else if (report.kind === "evaluated") {
      const { text, value } = report;
      fill(
        part("evaluated"),
        "Ok" in value
          ? [element("code", "", `${text} = ${value.Ok}`)]
          : this.app.drawProblems([value.Err], folder),
      );
    }
  }

  private showPause(session: Session, pause: Paused): void {
    const { editor, drawProblems } = this.app;
    const { place, error, frames, depth } = pause;
    const folder = folderOf(session.basis.name);
    // Frames are matched from the main program, which comes last.
    const before = (rank: number): Frame | undefined =>
      session.last?.frames.at(rank - frames.length);
    const hidden = depth + 1 - frames.length;
    const drawn = frames.map((frame, rank) => drawFrame(frame, before(rank)));
    if (hidden > 0) drawn.splice(-1, 0, element("p", "hint", `… et ${hidden} autres appels.`));
    session.pause = session.last = pause;
    editor.putOutLight();
    if (place) void editor.show(folder + place.file, place.line, "light");
    const where = place
      ? `${error ? "Erreur à" : "Avant"} la ligne ${place.line} de ${place.file}.`
      : "Le programme est terminé. Vous pouvez reculer.";
    this.draw(where);
    fill(part("frames"), [...drawProblems(error ? [error] : [], folder), ...drawn]);
    // The answer to a `lire` took the focus away.
    if (part("console").contains(document.activeElement)) control("step-into").focus();
    this.evaluate();
  }

  private draw(status: string): void {
    const { session } = this;
    part("step-status").textContent = status;
    for (const step of STEPS) {
      const starts = !session && ["into", "continue"].includes(step);
      setAvailable(
        control(`step-${step}`),
        starts || (session?.pause !== undefined && canTake(step, session.pause)),
      );
    }
    setAvailable(control("step-pause"), session !== undefined && !session.pause);
    part("evaluate").hidden = !session?.last;
    if (!session) ["frames", "evaluated"].forEach((id) => fill(part(id), []));
  }
}
