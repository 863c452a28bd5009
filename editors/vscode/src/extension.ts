import * as vscode from "vscode";
import { typeArrows } from "./arrows.ts";
import { requireAlgo } from "./command.ts";
import { Flowchart } from "./flowchart.ts";
import { LANGUAGE } from "./names.ts";
import { run } from "./run.ts";
import { Server } from "./server.ts";

const server = new Server();

export function activate(context: vscode.ExtensionContext): void {
  const flowchart = new Flowchart();
  context.subscriptions.push(
    flowchart,
    onProgram("allumette.run", run),
    onProgram("allumette.flowchart", (algo, document) => flowchart.show(algo, document)),
    vscode.commands.registerCommand("allumette.restart", () => server.restart()),
    vscode.workspace.onDidChangeTextDocument(typeArrows),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("allumette.chemin")) await server.restart();
    }),
  );
  void server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}

/** A button gives the address of its own editor, which may not be the active one. */
function onProgram(
  command: string,
  work: (algo: string, document: vscode.TextDocument) => Promise<void>,
): vscode.Disposable {
  return vscode.commands.registerCommand(command, async (uri?: unknown) => {
    const document =
      uri instanceof vscode.Uri
        ? await vscode.workspace.openTextDocument(uri)
        : vscode.window.activeTextEditor?.document;
    if (document?.languageId !== LANGUAGE) {
      void vscode.window.showInformationMessage("Ouvrez d'abord un fichier .algo.");
      return;
    }
    const algo = await requireAlgo();
    if (algo !== undefined) await work(algo, document);
  });
}
