// Types `←` for `<-`.

import * as vscode from "vscode";
import { arrowLength } from "./assignment.ts";
import { LANGUAGE, SETTINGS } from "./names.ts";

/** An edit is refused if another key came first. */
const ATTEMPTS = 5;

/** It waits for the key after the arrow: with `<--`, a `←-` would negate the value. */
export async function typeArrows(event: vscode.TextDocumentChangeEvent): Promise<void> {
  const { document, contentChanges, reason } = event;
  const [editor, [typed]] = [vscode.window.activeTextEditor, contentChanges];
  const isWanted =
    document.languageId === LANGUAGE &&
    vscode.workspace.getConfiguration(SETTINGS).get<boolean>("fleche");
  const isUndoOrRedo = reason !== undefined;
  if (!isWanted || isUndoOrRedo || editor?.document !== document) return;
  if (!typed?.text || typed.text.startsWith("-")) return;
  const end = typed.range.start;
  const line = new vscode.Range(end.with({ character: 0 }), end);
  const before = document.getText(line);
  const arrow = line.with(end.translate(0, -arrowLength(before)));
  for (let attempt = 0; attempt < ATTEMPTS && !arrow.isEmpty; attempt++) {
    if (document.getText(line) !== before) return;
    if (await editor.edit((edits) => edits.replace(arrow, "←"))) return;
  }
}
