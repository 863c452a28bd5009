// Messages above the page. Each stays until it is closed, or until its subject has a new one.

import { button, element, part } from "./dom.ts";

type Subject = "storage" | "unreadable" | "link" | "files";

const shown = new Map<Subject, HTMLElement>();

export function withdraw(subject: Subject): void {
  shown.get(subject)?.remove();
  shown.delete(subject);
}

export function notify(subject: Subject, text: string): void {
  withdraw(subject);
  const notice = element(
    "div",
    "notice",
    element("p", "", text),
    button("Fermer", () => withdraw(subject)),
  );
  shown.set(subject, notice);
  part("notices").append(notice);
}
