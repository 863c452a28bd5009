// The only way that the page builds elements, so that every text stays text.

type Child = Node | string | null | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, children);
  return made;
}

export function fill(parent: Element, children: Child[]): void {
  const fragment = document.createDocumentFragment();
  for (const child of children) {
    if (child) fragment.append(child);
  }
  parent.replaceChildren(fragment);
}

export function button(label: string, onClick: () => unknown, className = ""): HTMLButtonElement {
  const made = element("button", className, label);
  made.type = "button";
  made.onclick = onClick;
  return made;
}

/** One that `index.html` has. */
export function find<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`#${id} is missing`);
  return found;
}

export const part = (id: string): HTMLElement => find(id, HTMLElement);
export const field = (id: string): HTMLInputElement => find(id, HTMLInputElement);
export const control = (id: string): HTMLButtonElement => find(id, HTMLButtonElement);

/** Nothing for a field that is left empty. */
export const filled = (id: string): string | null => field(id).value.trim() || null;

export function onSubmit(id: string, action: () => unknown): void {
  find(id, HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

/** Unlike `disabled`, it leaves the keyboard's focus where it is. */
export function setAvailable(target: HTMLElement, isAvailable: boolean): void {
  target.setAttribute("aria-disabled", String(!isAvailable));
}

export function onClick(id: string, action: () => unknown): void {
  const target = control(id);
  target.onclick = () => target.getAttribute("aria-disabled") !== "true" && action();
}
