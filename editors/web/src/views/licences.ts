// The licences of the code that the page bundles, which are unpacked when they are first asked for.

import { find, onClick, part } from "../dom.ts";
import { takePacked } from "../packing.ts";

export function setUpLicences(): void {
  let text: Promise<string> | undefined;
  onClick("open-licences", async () => {
    text ??= takePacked("packed-licences").text();
    part("licences-text").textContent = await text;
    find("licences", HTMLDialogElement).showModal();
  });
}
