// The trace table.

import type { App } from "../app.ts";
import { element, field, fill, onClick, part } from "../dom.ts";
import { offer } from "../files/download.ts";
import { runOf } from "../settings.ts";
import { drawTable } from "../tables.ts";

const hint = (text: string): HTMLElement => element("p", "hint", text);

export function setUpTrace({ workspace, runner }: App): void {
  const result = part("trace-result");
  let source: { name: string; text: string } | undefined;

  async function trace(): Promise<void> {
    const [name, run] = [workspace.program, runOf(workspace)];
    const own = (source = { name, text: workspace.text(name) });
    follow();
    fill(result, [
      hint("Le programme s'exécute. S'il pose une question, répondez dans la console."),
    ]);
    offer("trace", name, ".csv", undefined);
    const traced = await runner.start("trace", name, {
      run,
      only_changes: field("only-changes").checked,
    });
    if (own !== source) return;
    offer("trace", name, ".csv", traced?.csv);
    fill(
      result,
      traced
        ? [traced.notice && hint(traced.notice), drawTable(`Trace de ${name}`, traced.table)]
        : [hint("Il n'y a pas de tableau : la console dit pourquoi.")],
    );
  }

  function follow(): void {
    const isCurrent = !source || (source.name === workspace.program && workspace.holds(source));
    part("trace-is-old").hidden = isCurrent;
  }

  workspace.watch({ onFile: follow, onSelect: follow });
  onClick("start-trace", trace);
}
