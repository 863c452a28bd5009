// The trace table.

import type { App } from "../app.ts";
import { element, field, fill, onClick, part } from "../dom.ts";
import { offer } from "../files/download.ts";
import { Basis } from "../results/basis.ts";
import { Staleness } from "../results/staleness.ts";
import { runOf } from "../settings.ts";
import { drawTable } from "../tables.ts";

const hint = (text: string): HTMLElement => element("p", "hint", text);

export function setUpTrace({ workspace, runner }: App): void {
  const result = part("trace-result");
  const staleness = new Staleness(workspace, "trace");
  let latest: Basis | undefined;

  async function trace(): Promise<void> {
    const [name, run] = [workspace.program, runOf(workspace)];
    const basis = (latest = new Basis(workspace, name, run.program));
    staleness.follow(basis);
    fill(result, [
      hint("Le programme s'exécute. S'il pose une question, répondez dans la console."),
    ]);
    offer("trace", name, ".csv", undefined);
    const traced = await runner.start("trace", basis, {
      run,
      only_changes: field("only-changes").checked,
    });
    if (basis !== latest) return;
    offer("trace", name, ".csv", traced?.csv);
    fill(
      result,
      traced
        ? [traced.notice && hint(traced.notice), drawTable(`Trace de ${name}`, traced.table)]
        : [hint("Il n'y a pas de tableau : la console dit pourquoi.")],
    );
  }

  onClick("start-trace", trace);
}
