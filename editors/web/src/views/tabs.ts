// The files' tabs: choosing, creating, renaming and deleting one.

import type { App } from "../app.ts";
import { button, element, field, fill, find, onClick, part } from "../dom.ts";
import { faultOf, folderOf, ownName } from "../files/names.ts";
import { shipped } from "../files/shipped.ts";
import { FIRST_NAME, type Workspace } from "../files/workspace.ts";

/** A new name without an extension is a program's. */
function askName(
  workspace: Workspace,
  title: string,
  proposed: string,
  then: (name: string) => void,
): void {
  const [dialog, input] = [find("naming", HTMLDialogElement), field("name")];
  part("naming-title").textContent = title;
  part("name-fault").textContent = "";
  input.value = proposed;
  find("naming-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.trim().normalize();
    const isWhole =
      [ownName(proposed), ""].includes(ownName(typed)) || ownName(typed).includes(".");
    const name = isWhole ? typed : `${typed}.algo`;
    const isTaken = name !== proposed && !workspace.isFree(name);
    const fault = faultOf(name) ?? (isTaken ? `« ${name} » existe déjà.` : undefined);
    part("name-fault").textContent = fault ?? "";
    if (fault) return;
    dialog.close();
    then(name);
  };
  dialog.showModal();
  input.setSelectionRange(
    folderOf(proposed).length,
    Math.max(proposed.lastIndexOf("."), 0) || proposed.length,
  );
}

const activeTab = (): HTMLElement | null => part("tabs").querySelector("[aria-current=true]");

function showActiveTab(): void {
  activeTab()?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function setUpTabs({ workspace, editor, panel }: App): void {
  let drawn = "";
  /** The file that a dialog asks about, which another window may rename meanwhile. */
  let asked = "";

  function draw(): void {
    const names = workspace.names();
    const state = JSON.stringify([names, workspace.active]);
    if (state === drawn) return;
    drawn = state;
    const hadFocus = part("tabs").contains(document.activeElement);
    const tab = (name: string): HTMLElement => {
      const made = button("", () => workspace.select(name));
      fill(made, [element("span", "folder", folderOf(name)), ownName(name)]);
      made.setAttribute("aria-current", String(name === workspace.active));
      return made;
    };
    fill(part("tabs"), names.map(tab));
    if (hadFocus) activeTab()?.focus();
    showActiveTab();
    document.title = `${ownName(workspace.active)} · allumette`;
  }

  function create(name: string): void {
    workspace.select(workspace.add({ name, text: "" }));
    panel.showEditor();
    editor.view.focus();
  }

  function remove(): void {
    asked = workspace.active;
    if (["", shipped.get(asked)].includes(workspace.text(asked))) {
      workspace.remove(asked);
      return;
    }
    part("deleted-name").textContent = asked;
    find("deleting-form", HTMLFormElement).onsubmit = () => workspace.remove(asked);
    find("deleting", HTMLDialogElement).showModal();
  }

  function onRename(name: string, newName: string): void {
    if (name === asked) part("deleted-name").textContent = asked = newName;
  }

  onClick("new", () =>
    askName(
      workspace,
      "Nouveau fichier",
      workspace.freeName(folderOf(workspace.active) + FIRST_NAME),
      create,
    ),
  );
  onClick("rename", () => {
    const old = (asked = workspace.active);
    askName(
      workspace,
      "Renommer le fichier",
      old,
      (name) => name !== old && workspace.rename(asked, name),
    );
  });
  onClick("delete", remove);
  panel.onShow(showActiveTab);
  workspace.watch({ onFile: draw, onSelect: draw, onRename });
  draw();
}
