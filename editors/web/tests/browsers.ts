// Opening the page.

import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { type Browser, chromium } from "playwright-core";
import { PAGE } from "../build/paths.ts";
import { chromiumPath } from "./installed.ts";

export const ADDRESS = pathToFileURL(PAGE).href;

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: chromiumPath() });
}

export const codeLink = (code: string): string => `#code=${encodeURIComponent(code)}`;

/** Written from the format's description, without the page's own code. */
export function filesLink(files: Record<string, string>): string {
  const json = JSON.stringify(Object.entries(files).map(([name, text]) => ({ name, text })));
  return `#v=1&files=${deflateSync(json).toString("base64url")}`;
}
