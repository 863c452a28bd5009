// Runs a program in the terminal.

import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { LANGUAGE, SETTINGS } from "./names.ts";

/** As a task, so that no shell reads the file's name, and the terminal stays open at the end. */
export async function run(algo: string, document: vscode.TextDocument): Promise<void> {
  const path = document.uri.fsPath;
  if (document.isUntitled) {
    void vscode.window.showInformationMessage("Enregistrez d'abord le programme dans un fichier.");
    return;
  }
  // VS Code would expand it, and `${command:…}` runs a command.
  if (path.includes("${")) {
    void vscode.window.showErrorMessage("Enlevez « ${ » du nom de ce fichier ou de son dossier.");
    return;
  }
  if (!(await saveAllPrograms())) {
    void vscode.window.showErrorMessage("Un programme n'a pas pu être enregistré.");
    return;
  }
  await stopEarlierRuns();
  // A window without a folder lets a terminal start only at home.
  const execution = vscode.workspace.workspaceFolders?.length
    ? new vscode.ProcessExecution(algo, ["run", "--", basename(path)], { cwd: dirname(path) })
    : new vscode.ProcessExecution(algo, ["run", path], { cwd: homedir() });
  const task = new vscode.Task(
    { type: "process" },
    vscode.TaskScope.Workspace,
    "programme",
    SETTINGS,
    execution,
    [],
  );
  task.presentationOptions = { focus: true, clear: true, echo: false, showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}

/** It may import any of them. */
async function saveAllPrograms(): Promise<boolean> {
  const unsaved = vscode.workspace.textDocuments.filter(
    (each) => each.languageId === LANGUAGE && each.isDirty && !each.isUntitled,
  );
  return (await Promise.all(unsaved.map((each) => each.save()))).every(Boolean);
}

/** A game may still be waiting for a move. */
async function stopEarlierRuns(): Promise<void> {
  for (const earlier of vscode.tasks.taskExecutions) {
    if (earlier.task.source !== SETTINGS) continue;
    await new Promise<void>((resolve) => {
      const listener = vscode.tasks.onDidEndTask(({ execution }) => {
        if (execution !== earlier) return;
        listener.dispose();
        resolve();
      });
      earlier.terminate();
    });
  }
}
