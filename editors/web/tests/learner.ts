// Someone at the page, in Chromium. A test fails on any script error, breach of the content
// security policy or request to the network.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core";
import { ADDRESS, launchChromium } from "./browsers.ts";
import { PATIENCE, eventually } from "./eventually.ts";

/** The tab of a first visit. */
export const FIRST = "allumettes-contre-pc.algo";

export const PHONE = { viewport: { width: 360, height: 720 }, isMobile: true, hasTouch: true };

const browser = await launchChromium();
after(() => browser.close());

export class Learner {
  constructor(readonly page: Page) {}

  async visit(fragment = ""): Promise<this> {
    await this.page.goto(ADDRESS + fragment);
    await this.page.locator("#run[aria-disabled=false]").waitFor();
    return this;
  }

  async otherWindow(fragment = ""): Promise<Learner> {
    return new Learner(await this.page.context().newPage()).visit(fragment);
  }

  at(selector: string): Locator {
    return this.page.locator(selector);
  }

  click(name: string | RegExp): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  fill(label: string, text: string): Promise<void> {
    return this.page.getByLabel(label).filter({ visible: true }).fill(text);
  }

  sees(selector: string, wanted: string | RegExp): Promise<void> {
    return eventually(async () => (await this.at(selector).allInnerTexts()).join("|"), wanted);
  }

  /** All that the program wrote, without the page's own notes. */
  async output(): Promise<string> {
    return (await this.at("#transcript .out").allTextContents()).join("");
  }

  prints(wanted: string | RegExp): Promise<void> {
    return eventually(() => this.output(), wanted);
  }

  /** Only of a file that is short enough to be drawn whole. */
  hasText(wanted: string | RegExp): Promise<void> {
    return eventually(async () => (await this.at(".cm-line").allTextContents()).join("\n"), wanted);
  }

  async write(text: string): Promise<void> {
    await this.at(".cm-content").focus();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async create(name: string, text: string): Promise<void> {
    await this.click("Nouveau");
    await this.at("#name").fill(name);
    await this.click("Valider");
    await this.write(text);
  }

  async rename(name: string): Promise<void> {
    await this.click("Renommer ce fichier");
    await this.at("#name").fill(name);
    await this.click("Valider");
  }

  async run(text: string): Promise<void> {
    await this.write(text);
    await this.click("Exécuter");
  }

  async answer(line: string, mode = "line"): Promise<void> {
    await this.at(`#console[data-mode=${mode}] #typed`).fill(line);
    await this.page.keyboard.press("Enter");
  }

  enter(instruction: string): Promise<void> {
    return this.answer(instruction, "instruction");
  }

  async set(settings: Record<string, string>): Promise<void> {
    await this.click("Réglages");
    for (const [label, value] of Object.entries(settings)) await this.fill(label, value);
    await this.at("#settings").getByRole("button", { name: "Fermer" }).click();
  }

  async example(name: string): Promise<void> {
    await this.click("Exemples");
    await this.at(".shelf strong").getByText(name, { exact: true }).first().click();
  }

  /** The name and the text of what a button saves. */
  async saved(name: string): Promise<[string, string]> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
  }
}

function faultsOf(context: BrowserContext): string[] {
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    const isOwn = request.url().startsWith(ADDRESS) || /^(blob|data):/.test(request.url());
    if (!isOwn) faults.push(`request for ${request.url()}`);
  });
  return faults;
}

interface Start extends BrowserContextOptions {
  fragment?: string;
  /** A script that runs before the page's. */
  before?: string;
  /** What the browser is expected to report. */
  complaint?: RegExp;
}

export function scenario(
  name: string,
  steps: (learner: Learner) => Promise<void>,
  start: Start = {},
): void {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...start });
    context.setDefaultTimeout(PATIENCE);
    const faults = faultsOf(context);
    if (start.before)
      await context.addInitScript(`if (location.protocol === "file:") ${start.before}`);
    try {
      await steps(await new Learner(await context.newPage()).visit(start.fragment));
    } finally {
      await context.close();
      assert.deepEqual(
        faults.filter((fault) => !start.complaint?.test(fault)),
        [],
      );
    }
  });
}
