// Puts the page together.

import type { App } from "./app.ts";
import { Runner } from "./console/runner.ts";
import { control, onClick, part, setAvailable } from "./dom.ts";
import { Editor } from "./editor/editor.ts";
import { Engine } from "./engine/engine.ts";
import { compileEngine } from "./engine/module.ts";
import { FIRST_GAME, openShipped } from "./files/shipped.ts";
import { Workspace } from "./files/workspace.ts";
import { notify } from "./notices.ts";
import { Panel } from "./panel.ts";
import { problemDrawer } from "./problems.ts";
import { runOf, setUpSettings } from "./settings.ts";
import { setUpExercise } from "./views/exercise.ts";
import { setUpExports } from "./views/exports.ts";
import { setUpGame } from "./views/game.ts";
import { setUpHelp } from "./views/help.ts";
import { setUpLicences } from "./views/licences.ts";
import { setUpOpening } from "./views/opening.ts";
import { watchStorage } from "./views/safety.ts";
import { openShared, setUpSharing, takeLink } from "./views/sharing.ts";
import { Stepper } from "./views/stepper.ts";
import { setUpTabs } from "./views/tabs.ts";
import { setUpToolbar } from "./views/toolbar.ts";
import { setUpTrace } from "./views/trace.ts";

/** Far more than the largest file takes to check. */
const ASSISTANT_PATIENCE = 60_000;

function assemble(module: WebAssembly.Module, workspace: Workspace, panel: Panel): App {
  const assistant = new Engine(module, ASSISTANT_PATIENCE);
  const editor = new Editor(workspace, assistant);
  const drawProblems = problemDrawer((file, line) => {
    const goThere = (): void => {
      panel.showEditor();
      void editor.show(file, line, "cursor");
    };
    return workspace.has(file) ? goThere : undefined;
  });
  const runner = new Runner(module, workspace, drawProblems);
  return { module, assistant, workspace, editor, runner, panel, drawProblems };
}

/** Returns what the button does. */
function setUpRunning(app: App): () => void {
  const stepper = new Stepper(app);
  const run = (): void => {
    const stops = stepper.hasBreakpoints();
    app.panel.show(stops ? "steps" : "console");
    void (stops ? stepper.start("continue") : app.runner.run(runOf(app.workspace)));
  };
  onClick("run", run);
  setAvailable(control("run"), true);
  addEventListener("keydown", (event) => {
    const isCommand = (event.ctrlKey || event.metaKey) && !document.querySelector("dialog[open]");
    if (!isCommand || !["Enter", "s"].includes(event.key)) return;
    event.preventDefault();
    control(event.key === "s" ? "save" : "run").click();
  });
  return run;
}

function setUpMenus(): void {
  const menu = control("menu");
  menu.onclick = () =>
    menu.setAttribute("aria-expanded", String(menu.getAttribute("aria-expanded") !== "true"));
  part("commands").onclick = () => menu.setAttribute("aria-expanded", "false");
  for (const closer of document.querySelectorAll<HTMLElement>("[data-closes]")) {
    closer.onclick = () => closer.closest("dialog")?.close();
  }
}

async function start(): Promise<void> {
  setUpSettings();
  setUpMenus();
  setUpLicences();
  const panel = new Panel();
  const [module, shared] = await Promise.all([compileEngine(), takeLink()]);
  const workspace = new Workspace();
  watchStorage(workspace);
  const startsRunning = shared && openShared(workspace, shared);
  if (workspace.names().length === 0) openShipped(workspace, FIRST_GAME);

  const app = assemble(module, workspace, panel);
  const views = [
    setUpTabs,
    setUpToolbar,
    setUpOpening,
    setUpTrace,
    setUpExports,
    setUpGame,
    setUpHelp,
    setUpExercise,
    setUpSharing,
  ];
  views.forEach((setUp) => setUp(app));
  const run = setUpRunning(app);
  if (startsRunning) run();

  onhashchange = async () => {
    const next = await takeLink();
    if (!next) return;
    const runs = openShared(workspace, next);
    panel.showEditor();
    if (runs) run();
  };
}

start().catch((error: unknown) => {
  notify(
    "files",
    "La page n'a pas pu démarrer. Il lui faut un navigateur de 2023 ou plus récent, où WebAssembly est permis.",
  );
  throw error;
});
