// The help on each word, and the guide, which the build has written into the page.

import type { App } from "../app.ts";
import { button, element, field, fill, onClick, onSubmit, part } from "../dom.ts";

const EXAMPLE = "\nExemple :\n";

export function setUpHelp(app: App): void {
  const { assistant, workspace, editor, panel } = app;

  const tryOut = (name: string, text: string): HTMLElement =>
    button("Ouvrir cet exemple", () => {
      workspace.select(workspace.add({ name, text }));
      panel.showEditor();
    });

  async function explain(word: string): Promise<void> {
    field("word").value = word;
    const outcome = await assistant.ask("help", { word });
    if (outcome.kind === "refused") {
      fill(part("word-result"), app.drawProblems(outcome.problems, ""));
      return;
    }
    const { text, spellings } = outcome.answer;
    const [explanation = "", indented] = text.split(EXAMPLE);
    const example = indented?.replace(/^ {2}/gm, "");
    fill(part("word-result"), [
      element("h3", "", word),
      element("p", "lines", explanation),
      spellings.length > 0 && element("p", "hint", `S'écrit aussi : ${spellings.join(", ")}.`),
      example !== undefined && element("pre", "", example),
      example !== undefined && tryOut("exemple.algo", example + "\n"),
    ]);
    part("word-result").scrollIntoView({ block: "nearest" });
  }

  function explainWordAtCursor(): void {
    const word = editor.wordAtCursor();
    panel.show("help");
    if (word) void explain(word);
    else field("word").focus();
  }

  onSubmit("look-up", () => explain(field("word").value.trim()));
  onClick("explain", explainWordAtCursor);
  addEventListener("keydown", (event) => {
    if (event.key !== "F1") return;
    event.preventDefault();
    explainWordAtCursor();
  });
  for (const example of part("guide").querySelectorAll<HTMLElement>("[data-file]")) {
    example.after(tryOut(example.dataset.file ?? "", example.textContent + "\n"));
  }
  void assistant.ask("topics", null).then((outcome) => {
    const topics = outcome.kind === "done" ? outcome.answer : [];
    fill(
      part("topics"),
      topics.map((topic) => button(topic, () => explain(topic), "chip")),
    );
  });
}
