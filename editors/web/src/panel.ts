// The views beside the editor. On a narrow screen the editor is one of them.

import { part } from "./dom.ts";

export type View =
  "code" | "console" | "steps" | "trace" | "chart" | "python" | "game" | "explore" | "help";

/** As in `styles/narrow.css`. */
const narrow = matchMedia("(max-width: 799px)");

export class Panel {
  view: View = "code";
  private readonly tabs = [...part("views").querySelectorAll<HTMLButtonElement>("[data-view]")];
  private readonly listeners: ((view: View) => void)[] = [];

  constructor() {
    for (const tab of this.tabs) tab.onclick = () => this.show(tab.dataset.view as View);
    narrow.onchange = () => this.show(this.view);
    this.show("code");
  }

  onShow(listener: (view: View) => void): void {
    this.listeners.push(listener);
  }

  show(view: View): void {
    this.view = view === "code" && !narrow.matches ? "console" : view;
    document.body.dataset.view = this.view;
    for (const tab of this.tabs)
      tab.setAttribute("aria-current", String(tab.dataset.view === this.view));
    for (const section of document.querySelectorAll<HTMLElement>("[data-in]")) {
      section.hidden = !section.dataset.in?.split(" ").includes(this.view);
    }
    this.listeners.forEach((listener) => listener(this.view));
  }

  /** A wide screen always shows it. */
  showEditor(): void {
    if (narrow.matches) this.show("code");
  }
}
