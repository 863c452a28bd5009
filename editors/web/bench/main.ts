// `npm run bench`: the figures of `docs/performance.md`, for the built page in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { PAGE, inProject } from "../build/paths.ts";
import { ADDRESS, codeLink, launchChromium } from "../tests/browsers.ts";
import { nativeAlgo } from "../tests/installed.ts";

const ROUNDS = 5;

/** In a browser of its own, which has compiled nothing yet. */
async function fresh<T>(
  fragment: string,
  measure: (page: Page) => Promise<T>,
  before = "",
): Promise<T> {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.addInitScript(before);
  await page.goto(ADDRESS + fragment);
  await page.locator("#run[aria-disabled=false]").waitFor();
  const result = await measure(page);
  await browser.close();
  return result;
}

async function repeated(
  count: number,
  measure: (round: number) => Promise<number> | number,
): Promise<number[]> {
  const times = [];
  for (let round = 0; round < count; round++) times.push(await measure(round));
  return times.sort((a, b) => a - b);
}

function report(what: string, sorted: number[]): void {
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)].map(
    (time) => time?.toFixed(0) ?? "",
  );
  console.log(`| ${what} | ${median ?? ""} ms | ${worst ?? ""} ms |`);
}

/** A promise, in the page, of the time at which a condition first holds. */
const when = (condition: string): string => `new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (${condition}) { observer.disconnect(); resolve(performance.now()); }
  });
  observer.observe(document, { childList: true, subtree: true });
})`;

/** From a click on a button to the console's last word. */
function untilEnding(page: Page, button: string): Promise<number> {
  return page.evaluate(`(async () => {
    document.querySelector(".ending")?.remove();
    const [start, end] = [performance.now(), ${when('document.querySelector(".ending")')}];
    document.getElementById("${button}").click();
    return (await end) - start;
  })()`);
}

function firstOutput(): Promise<number> {
  const game = readFileSync(inProject("programs/allumettes-contre-pc.algo"), "utf8");
  const watch = `window.firstOutput = ${when('document.querySelector(".out")')}`;
  return fresh(`${codeLink(game)}&run=1`, (page) => page.evaluate("firstOutput"), watch);
}

const routine = (
  rank: number,
): string => `fonction somme${rank}(t : tableau de entier, seuil : entier) : entier
  total ← 0
  pour chaque valeur dans t faire
    si valeur mod 2 = 0 et valeur > seuil alors
      total ← total + valeur * ${rank}
    fsi
  fpour
  retourner total
fin fonction
écrire "somme : ", somme${rank}([1, 2, 3, 4], 1)`;

/** One key makes a mistake at the end of a line, and the next takes it away. */
function keystrokes(linesUp: number): Promise<number[]> {
  const program = Array.from({ length: 30 }, (_, rank) => routine(rank)).join("\n");
  return fresh(codeLink(program), async (page) => {
    await page.locator(".as-keyword").first().waitFor();
    await page.locator(".cm-content").press("Control+End");
    for (let line = 0; line < linesUp; line++) await page.keyboard.press("ArrowUp");
    await page.keyboard.press("End");
    await page.evaluate(
      'addEventListener("keydown", (event) => (window.pressed = event.timeStamp))',
    );
    return repeated(20, async () => {
      await page.evaluate(
        `void (window.shown = ${when('document.querySelector("#underlines .error")')})`,
      );
      await page.keyboard.press("x");
      const time = await page.evaluate<number>("shown.then((end) => end - pressed)");
      await page.keyboard.press("Backspace");
      await page.locator("#underlines .error").first().waitFor({ state: "detached" });
      return time;
    });
  });
}

function stops(program: string): Promise<number[]> {
  return fresh(codeLink(program), (page) =>
    repeated(10, async () => {
      await page.click("#run");
      await page.waitForTimeout(500);
      return untilEnding(page, "stop");
    }),
  );
}

async function againstNative(algo: string, path: string): Promise<number> {
  let printed = "";
  const [native = NaN] = await repeated(ROUNDS, () => {
    const start = performance.now();
    printed = execFileSync(algo, [path], { encoding: "utf8" });
    return performance.now() - start;
  });
  return fresh(codeLink(readFileSync(path, "utf8")), async (page) => {
    const first = await untilEnding(page, "run");
    const [best = NaN] = await repeated(ROUNDS, () => untilEnding(page, "run"));
    assert.equal((await page.locator(".out").allTextContents()).join(""), printed);
    const ratios = [first, best].map((time) => (time / native).toFixed(1));
    console.log(
      `| ${path.replace(/^.*[\\/]/, "")} | ${native.toFixed(0)} ms | ${ratios.join(" | ")} |`,
    );
    return best / native;
  });
}

console.log(`The file: ${(statSync(PAGE).size / 1e6).toFixed(2)} MB\n\n| what | median | worst |`);
report("opening to the first output", await repeated(ROUNDS, firstOutput));
report("a key to its error: a misspelt name", await keystrokes(2));
report("a key to its error: a misspelt closer", await keystrokes(3));
report("a key to its error: a line that does not parse", await keystrokes(6));
report("Stop, in a loop", await stops("tant que vrai faire n ← 1 ftant"));
report("Stop, in a flood", await stops('tant que vrai faire écrire "encore" ftant'));

console.log("\n| program | native | first run ÷ native | best run ÷ native |");
const [algo, folder] = [nativeAlgo("release"), inProject("benches/programs")];
const logarithms = [];
for (const name of readdirSync(folder).filter((each) => each.endsWith(".algo"))) {
  logarithms.push(Math.log(await againstNative(algo, join(folder, name))));
}
const mean = Math.exp(logarithms.reduce((sum, each) => sum + each) / logarithms.length);
console.log(`| geometric mean | | | ${mean.toFixed(1)} |`);
await againstNative(algo, inProject("editors/web/bench/ackermann.algo"));
