// The engine asks its next question between the two halves of a double click, or while a key is
// still down. What only repeats the last gesture must not answer it.

/** A finger's second tap is not always counted as one, so it is known by its time and its place. */
const TAP_MILLISECONDS = 400;
const TAP_PIXELS = 30;

/** A click that the keyboard made has no count. */
export const isByPointer = (click: MouseEvent): boolean => click.detail > 0;

function repeats(click: MouseEvent, last: MouseEvent): boolean {
  const distance = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY);
  const isSoon = click.timeStamp - last.timeStamp < TAP_MILLISECONDS;
  return click.detail === 2 || (isSoon && distance < TAP_PIXELS);
}

/** While `applies`, neither the buttons of `area` nor its fields hear an echo. */
export function dropEchoes(area: HTMLElement, applies: () => boolean): void {
  let last: MouseEvent | undefined;
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onClick = (click: MouseEvent): void => {
    const pressed = click.target instanceof Element ? click.target.closest("button") : null;
    const counts = area.contains(pressed) && isByPointer(click) && applies();
    if (counts && last && repeats(click, last)) drop(click);
    else last = counts ? click : undefined;
  };
  const onKey = (press: KeyboardEvent): void => {
    if (press.repeat && press.key === "Enter" && applies()) drop(press);
  };
  addEventListener("click", onClick, { capture: true });
  area.addEventListener("keydown", onKey, { capture: true });
}
