// Hands a text to the browser, to be saved.

import { control, onClick, setAvailable } from "../dom.ts";
import { ownName, withoutExtension } from "./names.ts";

/** The browser reads it after the click has returned. */
const KEPT_MILLISECONDS = 60_000;

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  // With a known type, a browser may add an extension of its own.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = ownName(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MILLISECONDS);
}

/** Has the button of a view save a text, under the name of its program. */
export function offer(
  view: string,
  program: string,
  extension: string,
  text: string | undefined,
): void {
  setAvailable(control(`save-${view}`), text !== undefined);
  onClick(`save-${view}`, () => download(withoutExtension(program) + extension, text ?? ""));
}
