// Making a link, and opening one.

import { control, element, field, fill, find, onClick, part, setAvailable } from "../dom.ts";
import { exerciseOf } from "../files/exercises.ts";
import { BadLink, type Shared, fromFragment, toFragment } from "../files/link.ts";
import { NOTATION, ownName, withCompanions } from "../files/names.ts";
import type { Workspace } from "../files/workspace.ts";
import { notify, withdraw } from "../notices.ts";

const pageAddress = (): string => location.href.split("#")[0] ?? "";

/** What the address holds, which is then taken out of it: a reload must not open it again. */
export async function takeLink(): Promise<Shared | undefined> {
  try {
    const shared = await fromFragment(location.hash);
    if (!shared) return undefined;
    withdraw("link");
    history.replaceState(null, "", pageAddress());
    return shared;
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    notify("link", error.message);
    return undefined;
  }
}

/** In a folder of their own, out of which their programs cannot read or write. */
export function openShared(workspace: Workspace, { files }: Shared): void {
  const folder = workspace.addApart("lien", files);
  workspace.select(folder + (files[0]?.name ?? ""));
}

/** The program, what it names, its notation and its exercise. */
function usualFiles(workspace: Workspace): Set<string> {
  const { program } = workspace;
  const usual = new Set([...withCompanions(ownName(program), workspace.beside(program)), NOTATION]);
  const name = exerciseOf(workspace, program);
  if (name !== undefined) usual.add(ownName(name));
  return usual;
}

export function setUpSharing(workspace: Workspace): void {
  const [link, status] = [field("link"), part("link-status")];
  let asked = 0;

  async function update(): Promise<void> {
    const [turn, all] = [++asked, workspace.beside(workspace.program)];
    const ticked = [...part("shared-files").querySelectorAll<HTMLInputElement>(":checked")];
    const files = ticked.map(({ value }) => ({ name: value, text: all.get(value) ?? "" }));
    link.value = "";
    const fragment = await toFragment({ files, runs: field("link-runs").checked }).catch(
      (error: unknown) => error,
    );
    if (turn !== asked) return;
    link.value = typeof fragment === "string" ? pageAddress() + fragment : "";
    status.textContent = fragment instanceof BadLink ? fragment.message : "";
    setAvailable(control("copy-link"), link.value !== "");
  }

  async function open(): Promise<void> {
    const [usual, main] = [usualFiles(workspace), ownName(workspace.program)];
    const choice = (name: string): HTMLElement => {
      const box = element("input", "");
      Object.assign(box, {
        type: "checkbox",
        value: name,
        checked: usual.has(name),
        disabled: name === main,
      });
      return element("label", "check", box, name);
    };
    fill(
      part("shared-files"),
      [...new Set([main, ...workspace.beside(workspace.program).keys()])].map(choice),
    );
    part("link-is-local").hidden = location.protocol !== "file:";
    find("sharing", HTMLDialogElement).showModal();
    await update();
  }

  async function copy(): Promise<void> {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      status.textContent = "Le lien est copié.";
    } catch {
      status.textContent = "Le lien est sélectionné : copiez-le avec Ctrl+C.";
    }
  }

  part("sharing").onchange = update;
  onClick("share", open);
  onClick("copy-link", copy);
}
