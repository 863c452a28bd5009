// A program's flowchart, beside it. It follows the text, saved or not.

import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { type Said, call } from "./command.ts";

/** In milliseconds: a line that is half typed would only show an error. */
const PAUSE = 500;

export class Flowchart implements vscode.Disposable {
  #panel: vscode.WebviewPanel | undefined;
  #following: vscode.Disposable | undefined;
  #timer: NodeJS.Timeout | undefined;
  #drawings = 0;

  async show(algo: string, document: vscode.TextDocument): Promise<void> {
    this.#stopFollowing();
    this.#panel ??= this.#open();
    this.#panel.title = `Algorigramme de ${basename(document.fileName)}`;
    this.#panel.reveal(undefined, true);
    this.#following = vscode.workspace.onDidChangeTextDocument((change) => {
      if (change.document !== document) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => void this.#draw(algo, document), PAUSE);
    });
    await this.#draw(algo, document);
  }

  dispose(): void {
    this.#panel?.dispose();
  }

  #open(): vscode.WebviewPanel {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const panel = vscode.window.createWebviewPanel("allumette.flowchart", "", place);
    panel.onDidDispose(() => {
      this.#stopFollowing();
      this.#panel = undefined;
    });
    return panel;
  }

  #stopFollowing(): void {
    clearTimeout(this.#timer);
    this.#following?.dispose();
  }

  async #draw(algo: string, document: vscode.TextDocument): Promise<void> {
    const drawing = ++this.#drawings;
    const folder = document.isUntitled
      ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath
      : dirname(document.uri.fsPath);
    const said = await call(algo, ["export", "svg", "-"], document.getText(), folder);
    if (this.#panel && drawing === this.#drawings) this.#panel.webview.html = page(said);
  }
}

function page({ succeeded, text }: Said): string {
  const source = `data:image/svg+xml;base64,${Buffer.from(text).toString("base64")}`;
  const errors = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const body = succeeded
    ? `<img alt="Algorigramme" src="${source}">`
    : `<p>Corrigez le programme pour voir son algorigramme.</p><pre>${errors}</pre>`;
  return `<!doctype html><html lang="fr"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:">${body}`;
}
