// Whatever runs in the console: a program, its trace, its steps, or one instruction.

import { control, element, fill, onClick, part, setAvailable } from "../dom.ts";
import { type Answer, type Argument, Engine } from "../engine/engine.ts";
import type { Ending, Order, Ran, Report, Run } from "../engine/protocol.ts";
import { folderOf } from "../files/names.ts";
import type { Workspace } from "../files/workspace.ts";
import type { DrawProblems } from "../problems.ts";
import { Basis } from "../results/basis.ts";
import { Staleness } from "../results/staleness.ts";
import { reminder, runOf } from "../settings.ts";
import { drawVariables } from "../tables.ts";
import { Disk } from "./disk.ts";
import { Prompt } from "./prompt.ts";
import { Transcript } from "./transcript.ts";

type Work = "run" | "enter" | "debug" | "trace";

const STOP_MILLISECONDS = 300;
/** Between two updates of the tabs that a program writes to. */
const FILES_MILLISECONDS = 500;

const ENDINGS: Record<Ending, string> = {
  ended: "Programme terminé.",
  cut: "Programme interrompu avant sa fin.",
  failed: "Le programme s'est arrêté sur cette erreur.",
  stopped: "Programme arrêté.",
};

export class Runner {
  private readonly engine: Engine;
  private readonly transcript = new Transcript();
  private readonly prompt: Prompt;
  private readonly disk: Disk;
  private readonly staleness: Staleness;
  /** That of the work in progress or of the last, unless that is an instruction. */
  private basis: Basis | undefined;
  /** That of the program which ran last. */
  private folder = "";
  private work: Work | undefined;
  private finished: Promise<unknown> = Promise.resolve();

  constructor(
    module: WebAssembly.Module,
    private readonly workspace: Workspace,
    private readonly drawProblems: DrawProblems,
  ) {
    this.engine = new Engine(module);
    this.engine.start();
    this.disk = new Disk(workspace);
    this.staleness = new Staleness(workspace, "console");
    this.prompt = new Prompt({
      onInstruction: (text) => void this.enter(text),
      onKey: (key) => this.order({ key }),
      onLine: (line, shown) => {
        this.transcript.echo(shown);
        this.order({ line });
      },
    });
    onClick("stop", () => this.stop());
    onClick("forget", () => this.forget());
  }

  order(order: Order): void {
    this.engine.order(order);
  }

  stop(): void {
    this.engine.stop(STOP_MILLISECONDS);
  }

  async run(run: Run, name = this.workspace.program): Promise<void> {
    if (matchMedia("(pointer: fine)").matches) this.prompt.focus();
    const ran = await this.start("run", new Basis(this.workspace, name, run.program), run);
    if (ran) this.showMemory(ran);
  }

  /** On a fresh console, once what was running has stopped. Nothing if the program is refused. */
  async start<K extends Exclude<Work, "enter">>(
    work: K,
    basis: Basis,
    argument: Argument<K>,
    onReport?: (report: Report) => void,
  ): Promise<Answer<K> | undefined> {
    while (this.work) {
      this.stop();
      await this.finished;
    }
    [this.folder, this.basis] = [folderOf(basis.name), basis];
    this.staleness.follow(basis);
    this.transcript.clear();
    const settings = reminder("run" in argument ? argument.run : argument);
    if (settings) this.transcript.note(settings);
    const answer = await this.perform(work, argument, onReport);
    if (answer) this.transcript.note(ENDINGS[answer.ending], "note ending");
    this.transcript.draw(true);
    return answer;
  }

  private async enter(text: string): Promise<void> {
    const echo = (): void => {
      this.prompt.remember(text.trimEnd());
      this.transcript.note(text.trimEnd(), "instruction");
    };
    [this.folder, this.basis] = [folderOf(this.workspace.program), undefined];
    const answer = await this.perform(
      "enter",
      { run: { ...runOf(this.workspace), inputs: null }, text },
      (report) => {
        if (report.kind === "accepted") echo();
      },
    );
    if (answer && "unfinished" in answer) {
      this.prompt.goOn(answer.unfinished);
    } else if (answer) {
      if (answer.ending === "stopped")
        this.transcript.note("Arrêté : les variables sont conservées.");
      this.showMemory(answer);
    }
    this.transcript.draw(true);
  }

  /** It is offered only while nothing runs. */
  private forget(): void {
    this.engine.release();
    this.prompt.focus();
    this.showMemory();
  }

  private async perform<K extends Work>(
    work: K,
    argument: Argument<K>,
    onReport?: (report: Report) => void,
  ): Promise<Answer<K> | undefined> {
    this.setWork(work);
    const timer = setInterval(() => this.disk.save(this.basis), FILES_MILLISECONDS);
    const asked = this.engine.ask(work, argument, (report) => {
      this.basis?.hear(report);
      this.hear(report);
      onReport?.(report);
    });
    // Whoever waits to start goes on after this work has said how it ended.
    this.finished = asked.then(() => new Promise((resolve) => setTimeout(resolve)));
    const outcome = await asked;
    clearInterval(timer);
    this.disk.save(this.basis);
    this.setWork(undefined);
    if (outcome.kind === "done") return outcome.answer;
    this.drawProblems(outcome.problems, this.folder).forEach((drawn) =>
      this.transcript.addApart(() => drawn),
    );
    if (outcome.isLost) {
      this.transcript.note(`${ENDINGS.stopped} Ses variables sont perdues.`, "note ending");
      this.showMemory();
    }
    return undefined;
  }

  private setWork(work: Work | undefined): void {
    this.work = work;
    setAvailable(control("stop"), work !== undefined);
    if (work) this.prompt.work();
    else this.prompt.rest();
  }

  private hear(report: Report): void {
    switch (report.kind) {
      case "output":
        return this.transcript.write(report);
      case "note":
        return this.transcript.note(report.text);
      case "read":
        return this.transcript.echo(report.text);
      case "problem":
        return this.transcript.addApart(() =>
          element("div", "", ...this.drawProblems([report], this.folder)),
        );
      case "wants_file":
        return this.order({ file: this.disk.read(this.folder + report.name) });
      case "file":
        return this.disk.write(this.folder + report.name, report.change);
      case "wants_keys":
        return this.prompt.listenToKeys();
      case "ask":
        this.disk.save(this.basis);
        this.prompt.ask(report.turn, this.work === "run");
        if (this.work === "debug" || this.work === "trace") this.prompt.focus();
        return this.transcript.draw(true);
      case "paused":
        this.disk.save(this.basis);
        this.prompt.pause();
        return this.transcript.draw(true);
      case "accepted":
      case "evaluated":
      case "progress":
      case "uses":
        return;
    }
  }

  private showMemory(
    { variables, routines }: Omit<Ran, "ending"> = { variables: [], routines: [] },
  ): void {
    part("memory").hidden = variables.length + routines.length === 0;
    fill(part("memory-list"), [
      drawVariables(variables),
      ...routines.map((header) => element("p", "routine", header)),
    ]);
  }
}
