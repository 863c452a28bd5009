// What every view works with.

import type { Runner } from "./console/runner.ts";
import type { Editor } from "./editor/editor.ts";
import type { Engine } from "./engine/engine.ts";
import type { Workspace } from "./files/workspace.ts";
import type { Panel } from "./panel.ts";
import type { DrawProblems } from "./problems.ts";

export interface App {
  module: WebAssembly.Module;
  /** For what is answered at once. It never runs a program. */
  assistant: Engine;
  workspace: Workspace;
  editor: Editor;
  runner: Runner;
  panel: Panel;
  drawProblems: DrawProblems;
}
