// Where `algo` may be.

import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

const NAME = process.platform === "win32" ? "algo.exe" : "algo";

/** By its whole path: Windows would look in the current folder first, which may be a pupil's. */
export function locateAlgo(): string | undefined {
  const onPath = process.env.PATH?.split(delimiter) ?? [];
  const folders = [...onPath, ...installFolders()].filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, NAME)).find(isFile);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Those of cargo and of pip, which are often missing from the PATH. */
function installFolders(): string[] {
  const { APPDATA = "", LOCALAPPDATA = "" } = process.env;
  return [
    join(homedir(), ".cargo", "bin"),
    join(homedir(), ".local", "bin"),
    ...inEachVersion(join(APPDATA, "Python"), "Scripts"),
    ...inEachVersion(join(LOCALAPPDATA, "Programs", "Python"), "Scripts"),
    ...inEachVersion(join(homedir(), "Library", "Python"), "bin"),
  ];
}

function inEachVersion(root: string, folder: string): string[] {
  try {
    return readdirSync(root).map((version) => join(root, version, folder));
  } catch {
    return [];
  }
}
