// The buttons under the editor, and the banner above a file that AlgoBox saved.

import type { App } from "../app.ts";
import { onClick, part } from "../dom.ts";
import { toggleBreakpoint } from "../editor/marks.ts";
import { withoutExtension } from "../files/names.ts";
import { notify, withdraw } from "../notices.ts";
import { programOf } from "../settings.ts";

export function setUpToolbar({ workspace, editor, assistant }: App): void {
  const { view } = editor;

  for (const sign of part("toolbar").querySelectorAll<HTMLElement>(".sign")) {
    // A phone's keyboard stays open.
    sign.onpointerdown = (event) => event.preventDefault();
    sign.onclick = () => {
      if (!view.state.readOnly) view.dispatch(view.state.replaceSelection(sign.textContent));
      view.focus();
    };
  }

  onClick("format", async () => {
    const name = workspace.program;
    const before = workspace.text(name);
    const outcome = await assistant.ask("format", { program: programOf(workspace) });
    if (outcome.kind === "refused") {
      notify(
        "files",
        `La mise en forme attend que ceci soit corrigé : ${outcome.problems[0]?.message ?? ""}.`,
      );
    } else if (workspace.has(name) && workspace.text(name) === before) {
      withdraw("files");
      workspace.write(name, outcome.answer);
    }
  });
  onClick("toggle-breakpoint", () => toggleBreakpoint(view));

  editor.onAnalysis(() => {
    part("algobox").hidden = !view.state.readOnly;
    part("toolbar").hidden = workspace.active !== workspace.program;
  });
  onClick("copy-algobox", () => {
    const name = withoutExtension(workspace.active) + ".algo";
    workspace.select(workspace.add({ name, text: view.state.doc.toString() }));
  });
}
