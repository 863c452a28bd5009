// A shorter run in Firefox, whose stack, workers and storage are its own.

import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { ADDRESS, codeLink, filesLink } from "./browsers.ts";
import { installed } from "./installed.ts";
import { eventually } from "./eventually.ts";
import { DEEP } from "./programs.ts";

const browser = await launch({
  browser: "firefox",
  executablePath: installed("FIREFOX", ["firefox-esr", "firefox"]),
});
after(() => browser.close());
const page = await browser.newPage();
await page.setViewport({ width: 1280, height: 800 });

function sees(selector: string, wanted: RegExp): Promise<void> {
  return eventually(
    () => page.$eval(selector, (found) => (found as HTMLElement).innerText),
    wanted,
  );
}

async function visit(fragment: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(ADDRESS + fragment);
  await page.waitForSelector("#run[aria-disabled=false]");
}

test("Firefox: one click plays the matchstick game", async () => {
  await visit("");
  await page.click("#run");
  await page.waitForSelector("#console[data-mode=line]");
  await page.type("#typed", "1\n");
  await sees("#transcript", /Nombre d'allumettes=\s+1\s+Reste/);
});

test("Firefox: a mistake is fixed, and the text survives a reload", async () => {
  await visit(codeLink("total ← 41\nécrire totla + 1"));
  await page.locator(".fix").click();
  await sees(".cm-content", /écrire total/);
  await visit("");
  await page.click("#run");
  await sees("#transcript", /^42\s/);
});

test("Firefox: a link's files import each other, and a flood is stopped", async () => {
  const flood = 'importer "b.algo"\ntant que vrai faire écrire B ftant';
  await visit(`${filesLink({ "a.algo": flood, "b.algo": "constante B = 7" })}&run=1`);
  await sees("#transcript", /seule sa fin/);
  await page.click("#stop");
  await sees(".ending", /^Programme arrêté\.$/);
});

test("Firefox: steps, the flowchart and who wins", async () => {
  await visit(codeLink("si choix_de(1, [1, 2]) = 2 alors victoire_de(1) fsi\nvictoire_de(2)"));
  await page.click("#views [data-view=steps]");
  await page.click("#step-into");
  await sees(".lit", /choix_de/);
  await page.click("#views [data-view=chart]");
  await eventually(() => page.$eval("#chart-result img", (image) => image.naturalWidth > 0), true);
  await page.click("#views [data-view=game]");
  await page.click("#solve-start");
  await sees("#solve-result", /Le joueur 1 gagne/);
});

test("Firefox: what another window renames and types is kept by a program that waits", async () => {
  const appends = 'lire x\nouvrir(f, "notes.txt", "a")\nécrire(f, x)';
  await visit(`${filesLink({ "a.algo": appends, "brouillon.txt": "un" })}&run=1`);
  await page.waitForSelector("#console[data-mode=line]");
  await page.click("#tabs button:last-child");
  const other = await browser.newPage();
  await other.setViewport({ width: 1280, height: 800 });
  await other.goto(ADDRESS);
  await other.waitForSelector("#run[aria-disabled=false]");
  await other.click("#rename");
  await other.keyboard.type("notes\n");
  await other.click(".cm-content");
  await other.keyboard.type(" deux");
  await sees("#notices", /a été renommé/);
  await sees(".cm-content", /^un deux$/);
  await other.close();
  await page.type("#typed", "trois\n");
  await sees(".cm-content", /^un deux\ntrois\s*$/);
});

for (const [name, [program, wanted]] of Object.entries(DEEP)) {
  test(`Firefox: depth: ${name}`, async () => {
    await visit(`${codeLink(program)}&run=1`);
    await sees("#transcript", wanted);
  });
}
