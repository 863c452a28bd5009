// The `algo` command: finding it, or saying how to get it, and calling it.

import { execFile } from "node:child_process";
import { isAbsolute } from "node:path";
import * as vscode from "vscode";
import { isFile, locateAlgo } from "./locate.ts";
import { SETTINGS } from "./names.ts";

const HOW_TO_GET =
  "Installez-la avec « pip install » suivi du fichier allumette_algo-….whl qu'on vous a remis, " +
  "ou avec « cargo install --locked --path . » dans les sources d'allumette.";

export interface Said {
  succeeded: boolean;
  text: string;
}

/** `undefined` once the user has been told what is wrong. */
export async function requireAlgo(): Promise<string | undefined> {
  const chosen = vscode.workspace.getConfiguration(SETTINGS).get("chemin", "").trim();
  const algo = chosen || locateAlgo();
  if (algo === undefined) {
    void complain(`La commande « algo » est introuvable. ${HOW_TO_GET}`);
  } else if (!isAbsolute(algo) || !isFile(algo)) {
    void complain("Le réglage « allumette.chemin » ne donne pas le chemin complet d'un fichier.");
  } else if (!(await call(algo, ["lsp", "--help"])).text.includes("algo lsp")) {
    void complain(`La commande « algo » est trop ancienne, ou ne démarre pas. ${HOW_TO_GET}`);
  } else {
    return algo;
  }
  return undefined;
}

/** Its output, or else its errors. */
export function call(algo: string, words: string[], input = "", cwd?: string): Promise<Said> {
  return new Promise((resolve) => {
    const child = execFile(algo, words, { cwd, maxBuffer: Infinity }, (error, out, errors) => {
      resolve({ succeeded: !error, text: error ? errors || error.message : out });
    });
    // It need not read it all.
    child.stdin?.on("error", () => undefined).end(input);
  });
}

async function complain(message: string): Promise<void> {
  const [choose, retry] = ["Indiquer où elle est", "Réessayer"];
  const answer = await vscode.window.showErrorMessage(message, choose, retry);
  if (answer === choose) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "allumette.chemin");
  } else if (answer === retry) {
    await vscode.commands.executeCommand("allumette.restart");
  }
}
