// The flowchart and the Python, which follow the text.

import type { App } from "../app.ts";
import { element, field, fill, part } from "../dom.ts";
import { offer } from "../files/download.ts";
import { folderOf } from "../files/names.ts";
import { Basis } from "../results/basis.ts";
import { Staleness } from "../results/staleness.ts";
import { programOf } from "../settings.ts";

/** A flowchart takes longer to draw than a key to type. */
const PAUSE_MILLISECONDS = 300;

/** As an image, in which nothing can run. */
function drawChart(svg: string, name: string): HTMLElement {
  const image = element("img", "");
  image.alt = `Algorigramme de ${name}`;
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  image.onload = () => URL.revokeObjectURL(image.src);
  return image;
}

export function setUpExports(app: App): void {
  const { workspace, assistant, panel } = app;
  const staleness = {
    chart: new Staleness(workspace, "chart"),
    python: new Staleness(workspace, "python"),
  };

  async function refresh(): Promise<void> {
    const [view, name] = [panel.view, workspace.program];
    if (view !== "chart" && view !== "python") return;
    const program = programOf(workspace);
    const basis = new Basis(workspace, name, program);
    const outcome = await assistant.ask(view, { program }, basis.hear);
    staleness[view].follow(basis);
    const text = outcome.kind === "done" ? outcome.answer : undefined;
    offer(view, name, view === "chart" ? ".svg" : ".py", text);
    if (outcome.kind === "refused") {
      fill(part(`${view}-result`), app.drawProblems(outcome.problems, folderOf(name)));
    } else {
      const drawn =
        view === "chart" ? drawChart(outcome.answer, name) : element("pre", "", outcome.answer);
      fill(part(`${view}-result`), [drawn]);
    }
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  const onFile = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => void refresh(), PAUSE_MILLISECONDS);
  };
  workspace.watch({ onFile, onSelect: () => void refresh() });
  panel.onShow(() => void refresh());
  field("chart-whole").onchange = () =>
    part("chart-result").classList.toggle("whole", field("chart-whole").checked);
}
