// Playing against the computer, asking who wins, and exploring.

import type { App } from "../app.ts";
import { field, filled, find, onClick, onSubmit, part } from "../dom.ts";
import type { Search } from "../engine/protocol.ts";
import { FIRST_RULES, openShipped } from "../files/shipped.ts";
import { programOf, runOf, wholeNumber } from "../settings.ts";
import { SearchView, listIn } from "./search.ts";

function searchOf(view: "game" | "explore"): Search {
  const isGame = view === "game";
  return {
    inputs: filled(`${view}-inputs`),
    first: listIn(filled(`${view}-first`)),
    player: isGame ? filled("game-player") : null,
    wins: isGame
      ? [filled("game-wins-1"), filled("game-wins-2")].filter((text) => text !== null)
      : [],
    goal: isGame ? null : filled("explore-goal"),
    max_states: wholeNumber("max-states"),
  };
}

export function setUpGame(app: App): void {
  const { workspace, editor, panel, runner } = app;
  const [solver, varied] = [new SearchView(app, "solve"), find("varied", HTMLSelectElement)];

  const showRange = (): void => void (part("range").hidden = varied.value === "");
  const follow = (): void => {
    if (!editor.analysis) return;
    const { numbers, offers_moves } = editor.analysis;
    const chosen = varied.value;
    const option = ({ name, value }: (typeof numbers)[number]): HTMLOptionElement =>
      new Option(`${name} (qui vaut ${value})`, name, false, name === chosen);
    varied.replaceChildren(new Option("rien", ""), ...numbers.map(option));
    part("no-moves").hidden = offers_moves;
    showRange();
  };
  editor.onAnalysis(follow);
  varied.onchange = showRange;
  onClick("open-rules", () => openShipped(workspace, FIRST_RULES));

  onSubmit("play", () => {
    const players = find("computer", HTMLSelectElement).value.split(",").map(Number);
    panel.show("console");
    return runner.run({ ...runOf(workspace), computer: [players, searchOf("game")] });
  });

  onSubmit("solve", () => {
    const program = programOf(workspace);
    if (varied.value)
      program.set.push(
        `${varied.value}=${field("from").valueAsNumber}..${field("to").valueAsNumber}`,
      );
    return solver.search({ program, search: searchOf("game") });
  });

  const explorer = new SearchView(app, "explore");
  onSubmit("explore", () =>
    explorer.search({ program: programOf(app.workspace), search: searchOf("explore") }),
  );
}
