// The programs that tests drive.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { inProject } from "../build/paths.ts";

/** The variable's value, or else the first of the names that is on the PATH. */
export function installed(variable: string, names: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find((path) => existsSync(path));
  if (found === undefined) throw new Error(`install ${names.join(" or ")}, or set ${variable}`);
  return found;
}

export const chromiumPath = (): string => installed("CHROMIUM", ["chromium", "google-chrome"]);

/** `ALGO`, or else a build with this profile of Cargo's. */
export function nativeAlgo(profile = "everyday"): string {
  if (process.env.ALGO) return process.env.ALGO;
  execFileSync("cargo", ["build", "--quiet", "--profile", profile], {
    cwd: inProject(""),
    stdio: "inherit",
  });
  return inProject(`target/${profile}/algo`);
}
