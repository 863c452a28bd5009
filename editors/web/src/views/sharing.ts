// Making a link, and opening one.

import type { App } from "../app.ts";
import { control, element, field, fill, find, onClick, part, setAvailable } from "../dom.ts";
import { Engine } from "../engine/engine.ts";
import { BadLink, type Shared, fromFragment, toFragment } from "../files/link.ts";
import { isProgram, isToml, ownName } from "../files/names.ts";
import { type Candidate, candidates } from "../files/parcel.ts";
import { FIRST_NAME, type Workspace } from "../files/workspace.ts";
import { notify, withdraw } from "../notices.ts";
import { programOf } from "../settings.ts";

const BLANK = { name: FIRST_NAME, text: "" };
const ROLES = { solution: "une solution", exercise: "un autre exercice" };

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

/**
 * In a folder of their own, out of which their programs cannot read or write. Returns whether one
 * of them is to be run.
 */
export function openShared(workspace: Workspace, { files, runs }: Shared): boolean {
  const program = files.find(({ name }) => isProgram(name));
  // An exercise that comes alone needs a tab in which to answer it.
  const blank = !program && files.some(({ name }) => isToml(name)) ? [BLANK] : [];
  const all = [...blank, ...files];
  const folder = workspace.addApart("lien", all);
  if (program) workspace.select(folder + program.name);
  workspace.select(folder + (all[0]?.name ?? ""));
  return runs && program !== undefined;
}

function drawChoice({ name, place, role }: Candidate): HTMLElement {
  const box = element("input", "");
  Object.assign(box, {
    type: "checkbox",
    value: name,
    checked: place !== "left",
    disabled: place === "always",
  });
  const remark = role && place === "left" ? element("span", "hint", ` (${ROLES[role]})`) : null;
  return element("label", "check", box, name, remark);
}

function remarkOn(chosen: Candidate[]): string {
  const solutions = chosen.filter(({ role }) => role === "solution").map(({ name }) => name);
  if (solutions.length > 0)
    return `Attention, ce lien donne la solution : ${solutions.join(", ")}.`;
  return chosen.some(({ name }) => isProgram(name)) ? "" : "Ce lien ne contient aucun programme.";
}

export function setUpSharing({ module, workspace }: App): void {
  const [link, status, list] = [field("link"), part("link-status"), part("shared-files")];
  /** As they were when the dialog opened, and nothing until they are known. */
  let offered: Candidate[] | undefined;
  let asked = 0;

  function show(address: string, remark: string): void {
    link.value = address;
    status.textContent = remark;
    setAvailable(control("copy-link"), address !== "");
  }

  async function passes(program: string, name: string): Promise<boolean> {
    const marker = new Engine(module);
    const outcome = await marker.ask("mark", {
      program: programOf(workspace, program),
      exercise: { name: ownName(name), text: workspace.text(name) },
    });
    marker.release();
    return outcome.kind === "done" && outcome.answer.cases.every((each) => each.passed);
  }

  async function update(): Promise<void> {
    if (!offered) return;
    const turn = ++asked;
    const ticked = [...list.querySelectorAll<HTMLInputElement>(":checked")].map((box) => box.value);
    const chosen = offered.filter(({ name }) => ticked.includes(name));
    // The reader is shown the first, which should be a program.
    const first = chosen.filter(({ name }) => isProgram(name)).slice(0, 1);
    const files = [...new Set([...first, ...chosen])].map(({ name, text }) => ({ name, text }));
    show("", "");
    const fragment = await toFragment({ files, runs: field("link-runs").checked }).catch(
      (error: unknown) => error,
    );
    if (turn !== asked) return;
    if (typeof fragment === "string") show(pageAddress() + fragment, remarkOn(chosen));
    else show("", fragment instanceof BadLink ? fragment.message : "");
  }

  async function open(): Promise<void> {
    const turn = ++asked;
    offered = undefined;
    fill(list, []);
    show("", "Préparation du lien…");
    part("link-is-local").hidden = location.protocol !== "file:";
    find("sharing", HTMLDialogElement).showModal();
    const found = await candidates(workspace, passes);
    if (turn !== asked) return;
    offered = found;
    fill(list, found.map(drawChoice));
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
