// `algo lsp`.

import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node.js";
import { requireAlgo } from "./command.ts";
import { LANGUAGE, SETTINGS } from "./names.ts";

export class Server {
  #client: LanguageClient | undefined;
  #output: vscode.OutputChannel | undefined;
  /** Restarts take turns, or two servers could run. */
  #lastRestart = Promise.resolve();

  restart(): Promise<void> {
    const restart = (): Promise<void> => this.stop().then(() => this.#start());
    this.#lastRestart = this.#lastRestart.then(restart, restart);
    return this.#lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    if (client?.isRunning()) await client.stop();
  }

  async #start(): Promise<void> {
    const command = await requireAlgo();
    if (command === undefined) return;
    this.#output ??= vscode.window.createOutputChannel("Allumette");
    this.#client = new LanguageClient(
      SETTINGS,
      "Allumette",
      { command, args: ["lsp"] },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: LANGUAGE })),
        outputChannel: this.#output,
        // A refused rename is an answer, and no reason to open the log.
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    await this.#client.start();
  }
}
