// Files that come in and go out: the examples, and the learner's own.

import type { App } from "../app.ts";
import { button, element, field, fill, find, onClick, part } from "../dom.ts";
import type { TextFile } from "../engine/protocol.ts";
import { download } from "../files/download.ts";
import {
  fitted,
  folderOf,
  isProgram,
  ownName,
  withCompanions,
  withoutExtension,
} from "../files/names.ts";
import { openShipped, shipped } from "../files/shipped.ts";
import type { Workspace } from "../files/workspace.ts";
import { notify, withdraw } from "../notices.ts";

/** A browser stores little more, for all tabs together. */
const MOST_MEGABYTES = 4;

const SHELVES = new Map([
  ["", "Pour commencer"],
  ["jeux/", "Des jeux réduits à leurs règles"],
  ["variantes/", "Variantes des allumettes"],
  ["cours/", "Les classiques du cours"],
  ["exercices/", "Exercices corrigés"],
]);

/** The first sentence of its opening comment. */
function summary(text: string): string {
  const comment = /^(\/\/.*\n)+/.exec(text)?.[0].replace(/^\/\/ ?/gm, "") ?? "";
  return comment.split(/(?<=\.)\s/)[0]?.replaceAll("\n", " ") ?? "";
}

function showExamples({ workspace, panel }: App): void {
  const dialog = find("examples", HTMLDialogElement);
  const entry = (name: string): HTMLElement => {
    const made = button("", () => {
      dialog.close();
      openShipped(workspace, name);
      panel.showEditor();
    });
    fill(made, [
      element("strong", "", withoutExtension(ownName(name))),
      element("span", "hint", summary(shipped.get(name) ?? "")),
    ]);
    return made;
  };
  const imported = [...shipped.keys()].flatMap((name) => withCompanions(name, shipped).slice(1));
  const programs = [...shipped.keys()].filter(
    (name) => isProgram(name) && !imported.includes(name),
  );
  const folders = new Set([...SHELVES.keys(), ...programs.map(folderOf)]);
  const shelf = (folder: string): HTMLElement[] => [
    element("h3", "", SHELVES.get(folder) ?? folder),
    element("div", "shelf", ...programs.filter((name) => folderOf(name) === folder).map(entry)),
  ];
  fill(part("shelves"), [...folders].flatMap(shelf));
  dialog.showModal();
}

interface Opened extends TextFile {
  readsAsProgram: boolean;
}

/** The file, or else why it cannot be opened. */
async function read({ assistant }: App, file: File): Promise<Opened | string> {
  const refusal = (cause: string): string => `Impossible de lire « ${file.name} » : ${cause}.`;
  if (file.size > MOST_MEGABYTES << 20)
    return refusal(`cette page ouvre ${MOST_MEGABYTES} Mo au plus`);
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) return refusal("c'est un dossier, ou son accès est refusé");
  const outcome = await assistant.ask("decode", { bytes: [...new Uint8Array(buffer)] });
  if (outcome.kind === "refused") return refusal(outcome.problems[0]?.message ?? "");
  const { text, is_program } = outcome.answer;
  return { name: fitted(file.name), text, readsAsProgram: is_program };
}

/** Notepad gives its own extension to a program, but a list of words may read as one too. */
function offerToRun(workspace: Workspace, name: string): void {
  const asProgram = name.replace(/(\.algo)?\.txt$/i, ".algo");
  if (asProgram === name) return;
  notify(
    `kind of ${name}`,
    `« ${name} » est ouvert comme un fichier de données. Pour l'exécuter, il lui faut un nom en .algo.`,
    {
      label: "En faire un programme",
      take: () => workspace.rename(name, workspace.freeName(asProgram)),
    },
  );
}

async function open(app: App, chosen: File[]): Promise<void> {
  const { workspace, panel } = app;
  const results = await Promise.all(chosen.map((file) => read(app, file)));
  const files = results.filter((result) => typeof result !== "string");
  const remarks = results.filter((result) => typeof result === "string");
  const hasNamesakes = new Set(files.map((file) => file.name)).size < files.length;
  const inFolder = (folder: string): TextFile[] =>
    files.map((file) => ({ ...file, name: folder + file.name }));
  const here = inFolder(folderOf(workspace.active));
  const clashes = here.some((file) => !workspace.isFree(file.name) && !workspace.holds(file));
  // Under other names, files that use each other would use the learner's instead.
  const goApart = clashes && files.length > 1 && !hasNamesakes;
  const names = (goApart ? inFolder(workspace.addApart("ouverts", files)) : here).map((file) =>
    workspace.add(file),
  );
  if (clashes || hasNamesakes)
    remarks.push(`Pour ne rien remplacer, voici leurs noms ici : ${names.join(", ")}.`);
  else if (files.some(({ name }) => !chosen.some((file) => file.name.normalize() === name)))
    remarks.push(`Un nom était trop long, ou avait un signe interdit. Ici : ${names.join(", ")}.`);
  if (remarks.length > 0) notify("files", remarks.join(" "));
  else withdraw("files");
  names.forEach((name, at) => files[at]?.readsAsProgram && offerToRun(workspace, name));
  const first = names.find(isProgram) ?? names[0];
  if (first === undefined) return;
  workspace.select(first);
  panel.showEditor();
}

function setUpDropping(app: App): void {
  const holdsFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  const show = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => show(holdsFiles(event)) && event.preventDefault());
  addEventListener("dragleave", () => show(false));
  // Before the editor, which would paste the file into its text.
  const onDrop = (event: DragEvent): void => {
    show(false);
    if (!holdsFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    void open(app, [...(event.dataTransfer?.files ?? [])]);
  };
  addEventListener("drop", onDrop, { capture: true });
}

export function setUpOpening(app: App): void {
  const { workspace } = app;
  const chooser = field("chooser");
  chooser.onchange = () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    return open(app, files);
  };
  workspace.watch({ onFile: (name) => workspace.has(name) || withdraw(`kind of ${name}`) });
  onClick("open", () => chooser.click());
  onClick("save", () => download(workspace.active, workspace.text(workspace.active)));
  onClick("open-examples", () => showExamples(app));
  setUpDropping(app);
}
