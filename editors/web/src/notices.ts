// Messages above the page. Each stays until it is closed, or until its subject has a new one.

import { button, element, part } from "./dom.ts";

/** The last is for one file, by its name. */
type Subject =
  "storage" | "unreadable" | "link" | "files" | `${"kind" | "text" | "window"} of ${string}`;

/** Taking it closes the notice. */
interface Offer {
  label: string;
  take: () => void;
}

const shown = new Map<Subject, HTMLElement>();

export function withdraw(subject: Subject): void {
  shown.get(subject)?.remove();
  shown.delete(subject);
}

export function notify(subject: Subject, text: string, offer?: Offer): void {
  withdraw(subject);
  const take = (): void => {
    withdraw(subject);
    offer?.take();
  };
  const notice = element(
    "div",
    "notice",
    element("p", "", text),
    element(
      "div",
      "row",
      offer ? button(offer.label, take) : null,
      button("Fermer", () => withdraw(subject)),
    ),
  );
  shown.set(subject, notice);
  part("notices").prepend(notice);
}
