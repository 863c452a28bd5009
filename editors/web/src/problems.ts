// An error or a warning, with the lines that it points at.

import { button, element } from "./dom.ts";
import type { Mark, Problem } from "./engine/protocol.ts";

/** `folder` is that of the program, from which its files are named. */
export type DrawProblems = (problems: Problem[], folder: string) => HTMLElement[];

/** Nothing for a text that is in no tab. */
type WayTo = (file: string, line: number) => (() => void) | undefined;

function drawMark(
  { file, line, before, marked, after, label }: Mark,
  goThere?: () => void,
): HTMLElement {
  const place = `${file}, ligne ${line}`;
  return element(
    "div",
    "snippet",
    goThere ? button(place, goThere, "place") : element("span", "place", place),
    element("code", "", before.trimStart(), element("mark", "", marked || " "), after),
    label && element("span", "label", label),
  );
}

export function problemDrawer(wayTo: WayTo): DrawProblems {
  return (problems, folder) =>
    problems.map(({ is_error, message, hint, marks, notes }) =>
      element(
        "div",
        `problem ${is_error ? "error" : "warning"}`,
        element(
          "p",
          "message",
          element("strong", "", is_error ? "Erreur : " : "Attention : "),
          message,
        ),
        ...marks.map((mark) => drawMark(mark, wayTo(folder + mark.file, mark.line))),
        hint && element("p", "hint", element("strong", "", "Aide : "), hint),
        ...notes.map((note) => element("p", "hint", note)),
      ),
    );
}
