// Says so whenever the browser does not keep a file, or another window takes one away.

import type { Trouble } from "../files/storage.ts";
import type { Workspace } from "../files/workspace.ts";
import { notify, withdraw } from "../notices.ts";

const TROUBLES: Record<Trouble, string> = {
  full: "Le stockage de ce navigateur est plein : vos derniers changements ne sont pas gardés. Enregistrez vos fichiers, puis supprimez ceux qui ne servent plus.",
  forbidden:
    "Ce navigateur interdit à la page de garder vos fichiers : ils disparaîtront à sa fermeture. Pensez à les enregistrer.",
};

export function watchStorage(workspace: Workspace): void {
  let told: Trouble | undefined;
  workspace.watch({
    onTrouble(trouble) {
      if (trouble === told) return;
      told = trouble;
      if (trouble) notify("storage", TROUBLES[trouble]);
      else withdraw("storage");
    },
    onConflict(name, copy) {
      notify(
        "files",
        `« ${name} » a aussi été modifié dans une autre fenêtre. Cette autre version est dans « ${copy} ».`,
      );
    },
    onRename(name, newName, where) {
      if (where === "here" || name !== workspace.active) return;
      withdraw(`window of ${name}`);
      notify(
        `window of ${newName}`,
        `« ${name} » a été renommé « ${newName} » dans une autre fenêtre.`,
      );
    },
    onDeleted(name) {
      const text = workspace.text(name);
      const keep = (): void => {
        // It is gone if its tab was left, and it is already back if it was written.
        if (workspace.has(name)) workspace.write(name, workspace.text(name));
        else workspace.select(workspace.add({ name, text }));
      };
      notify(
        `window of ${name}`,
        `« ${name} » a été supprimé dans une autre fenêtre. Y écrire ici le recrée.`,
        { label: "Le garder", take: keep },
      );
    },
  });
  addEventListener("beforeunload", (event) => {
    if (workspace.unstored().length > 0) event.preventDefault();
  });
  if (workspace.unreadable.size > 0) {
    const names = [...workspace.unreadable].join(", ");
    notify(
      "unreadable",
      `Ces fichiers sont abîmés, ou viennent d'une version plus récente de la page. Ils restent tels quels dans le navigateur : ${names}.`,
    );
  }
}
