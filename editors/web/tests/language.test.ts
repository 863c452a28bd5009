// Each program prints in the page what the command prints, with the same input and the same draws.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after } from "node:test";
import { inProject } from "../build/paths.ts";
import { filesLink } from "./browsers.ts";
import { nativeAlgo } from "./installed.ts";
import { scenario } from "./learner.ts";

const SEED = "20261";
const algo = nativeAlgo();
// Some of them write files.
const copies = mkdtempSync(join(tmpdir(), "allumette-"));
cpSync(inProject("tests/language"), copies, { recursive: true });
cpSync(inProject("editors/web/tests/draws.algo"), join(copies, "draws.algo"));
after(() => rmSync(copies, { recursive: true }));

const programs = readdirSync(copies, { recursive: true, encoding: "utf8" }).filter((path) =>
  path.endsWith(".algo"),
);
assert.ok(programs.length > 70);

for (const path of programs) {
  const [folder, name] = [dirname(join(copies, path)), basename(path)];
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");
  // A pipe keeps what a screen would clear.
  writeFileSync(join(folder, name), read(name).replaceAll("effacer_écran()", ""));
  const text = read(name);
  const named = readdirSync(folder).filter((file) => text.includes(`"${file}"`));
  const input = [...text.matchAll(/^\/\/< ?(.*)$/gm)].map(([, line = ""]) => `${line}\n`).join("");
  scenario(
    `prints the same: ${path}`,
    async (learner) => {
      const native = spawnSync(algo, ["run", name, "--seed", SEED], {
        cwd: folder,
        input,
        encoding: "utf8",
      });
      assert.equal(native.status, 0, native.stderr);
      await learner.set({ Graine: SEED, "Entrées préparées": input });
      await learner.click("Exécuter");
      await learner.sees(".ending", "Programme terminé.");
      assert.equal(await learner.output(), native.stdout);
    },
    { fragment: filesLink(Object.fromEntries([name, ...named].map((file) => [file, read(file)]))) },
  );
}
