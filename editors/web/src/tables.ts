// Tables of cells, and of variables.

import { element } from "./dom.ts";
import type { Cell, Table, Variable } from "./engine/protocol.ts";

/** A keyboard must be able to scroll it. */
function scrolling(title: string, table: HTMLElement): HTMLElement {
  const frame = element("div", "table", table);
  frame.tabIndex = 0;
  frame.setAttribute("role", "group");
  frame.setAttribute("aria-label", title);
  return frame;
}

export function drawTable(title: string, { heading, rows }: Table): HTMLElement {
  const cell = ({ text, is_number, is_marked }: Cell): HTMLElement =>
    element("td", is_number ? "number" : "", is_marked ? element("mark", "", text) : text);
  const head = element(
    "thead",
    "",
    element("tr", "", ...heading.map(({ text }) => element("th", "", text))),
  );
  const body = element("tbody", "");
  rows.forEach((row) => body.append(element("tr", "", ...row.map(cell))));
  return scrolling(title, element("table", "", head, body));
}

export function drawVariables(
  variables: Variable[],
  hasChanged?: (variable: Variable) => boolean,
): HTMLElement {
  const list = element("dl", "variables");
  for (const variable of variables) {
    const value = variable.value ?? element("span", "hint", "sans valeur");
    list.append(
      element("dt", "", variable.name),
      element("dd", "", hasChanged?.(variable) ? element("mark", "", value) : value),
    );
  }
  return variables.length > 0 ? list : element("p", "hint", "Aucune variable.");
}
