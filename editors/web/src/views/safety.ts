// Says so whenever the browser does not keep a file.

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
