// The browsers and the command that are installed.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { type Browser, chromium } from "playwright-core";
import { PAGE, inProject } from "../build/paths.ts";

export const ADDRESS = pathToFileURL(PAGE).href;

/** The variable's value, or else the first of the names that is on the PATH. */
export function installed(variable: string, names: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find((path) => existsSync(path));
  if (found === undefined) throw new Error(`install ${names.join(" or ")}, or set ${variable}`);
  return found;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: installed("CHROMIUM", ["chromium", "google-chrome"]) });
}

/** `ALGO`, or else a release build. */
export function nativeAlgo(): string {
  if (process.env.ALGO) return process.env.ALGO;
  execFileSync("cargo", ["build", "--quiet", "--release"], {
    cwd: inProject(""),
    stdio: "inherit",
  });
  return inProject("target/release/algo");
}

export const codeLink = (code: string): string => `#code=${encodeURIComponent(code)}`;

/** Written from the format's description, without the page's own code. */
export function filesLink(files: Record<string, string>): string {
  const json = JSON.stringify(Object.entries(files).map(([name, text]) => ({ name, text })));
  return `#v=1&files=${deflateSync(json).toString("base64url")}`;
}
