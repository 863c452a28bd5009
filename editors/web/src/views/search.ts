// A search and its report. It has a worker of its own, so that a game may go on meanwhile.

import type { App } from "../app.ts";
import { button, control, element, fill, find, onClick, part, setAvailable } from "../dom.ts";
import { type Argument, Engine } from "../engine/engine.ts";
import type { Part, Program, Report, Route } from "../engine/protocol.ts";
import { folderOf } from "../files/names.ts";
import { Basis } from "../results/basis.ts";
import { Staleness } from "../results/staleness.ts";
import { reminder } from "../settings.ts";
import { drawTable } from "../tables.ts";

/** A search that is cancelled still reports what it found. */
const STOP_MILLISECONDS = 1500;

export const listIn = (text: string | null): string[] =>
  text?.split(",").map((item) => item.trim()) ?? [];

export class SearchView {
  private readonly engine: Engine;
  private readonly staleness: Staleness;

  /** Its elements' ids start with its kind. */
  constructor(
    private readonly app: App,
    private readonly kind: "solve" | "explore",
  ) {
    this.engine = new Engine(app.module);
    this.staleness = new Staleness(app.workspace, kind);
    onClick(`${kind}-cancel`, () => this.engine.stop(STOP_MILLISECONDS));
  }

  async search(argument: Argument<"solve">): Promise<void> {
    const { kind, app } = this;
    const [name, progress] = [app.workspace.program, part(`${kind}-progress`)];
    if (!progress.hidden) return;
    this.showProgress({ kind: "progress", text: "Recherche…", rows_done: 0, rows: 1 });
    progress.hidden = false;
    setAvailable(control(`${kind}-start`), false);
    fill(part(`${kind}-result`), []);
    const basis = new Basis(app.workspace, name, argument.program);
    this.staleness.follow(basis);
    const outcome = await this.engine.ask(kind, argument, (report) => {
      basis.hear(report);
      this.showProgress(report);
    });
    this.engine.release();
    setAvailable(control(`${kind}-start`), true);
    if (progress.contains(document.activeElement)) control(`${kind}-start`).focus();
    progress.hidden = true;
    const drawn =
      outcome.kind === "done"
        ? outcome.answer.flatMap((each) => this.draw(each, name, argument.program))
        : app.drawProblems(outcome.problems, folderOf(name));
    const subject = `Pour ${name}. ${reminder({ program: argument.program, inputs: null }) ?? ""}`;
    fill(
      part(`${kind}-result`),
      drawn.length > 0 ? [element("p", "hint", subject), ...drawn] : ["Le calcul est arrêté."],
    );
    part(`${kind}-result`).scrollIntoView({ block: "nearest" });
  }

  private showProgress(report: Report): void {
    if (report.kind !== "progress") return;
    const bar = find(`${this.kind}-bar`, HTMLProgressElement);
    part(`${this.kind}-status`).textContent = report.text;
    // How many states one search will meet is not known.
    if (report.rows > 1) bar.value = report.rows_done / report.rows;
    else bar.removeAttribute("value");
  }

  private draw(line: Part, name: string, program: Program): HTMLElement[] {
    switch (line.kind) {
      case "gap":
        return [element("div", "gap")];
      case "title":
      case "sentence":
      case "detail":
        return [element("p", line.kind, line.text)];
      case "table":
        return [drawTable("Tableau des gagnants", line)];
      case "problem":
        return this.app.drawProblems([line], folderOf(name));
      case "route":
        return [
          element(
            "p",
            "route",
            line.text && element("span", "", line.text),
            button("Rejouer", () => this.replay(line, name, program)),
          ),
        ];
    }
  }

  /** On the text that was searched, whatever has changed since. */
  private replay({ inputs, draws, set }: Route, name: string, program: Program): void {
    const { panel, runner } = this.app;
    panel.show("console");
    void runner.run({ program: { ...program, set }, seed: 0, inputs, draws, computer: null }, name);
  }
}
