// The licence notices of the crates in the engine and of the packages in the scripts.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { CRATE, TARGET } from "./engine.ts";

/** `inputs` are named from the current folder. */
export function licences(inputs: Metafile["inputs"]): string {
  const folder = mkdtempSync(join(tmpdir(), "allumette-"));
  const [metafile, output] = [join(folder, "bundle.json"), join(folder, "notices.txt")];
  try {
    writeFileSync(metafile, JSON.stringify({ inputs }));
    const parts = ["--bundle", metafile, "--crate", CRATE, TARGET];
    const tool = "run --quiet --locked --package allumette-notices --".split(" ");
    execFileSync("cargo", [...tool, output, ...parts], { stdio: "inherit" });
    return readFileSync(output, "utf8");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
