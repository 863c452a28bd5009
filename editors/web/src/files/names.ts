// A file's name is a path: its folders, then its own name.

const LONGEST = 100;
const DATA = /\.(txt|csv|tsv|dat|json|md|toml)$/i;
const ODD_SIGN = /[\p{Cc}\p{Surrogate}\u202A-\u202E\u2066-\u2069\\]/u;

export const NOTATION = "notation.toml";

/** With its last slash, or empty. */
export const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);
export const ownName = (name: string): string => name.slice(folderOf(name).length);
export const withoutExtension = (name: string): string => name.replace(/(?<=[^/])\.[^./]*$/, "");
export const isProgram = (name: string): boolean => !DATA.test(name);
export const isToml = (name: string): boolean => /\.toml$/i.test(name);

/** Why a name will not do, in French. */
export function faultOf(name: string): string | undefined {
  const isOdd = (part: string): boolean => ["", ".", ".."].includes(part) || part !== part.trim();
  if (name === "") return "Il faut un nom.";
  if (name.length > LONGEST) return `Un nom a ${LONGEST} caractères au plus.`;
  if (ODD_SIGN.test(name) || name.split("/").some(isOdd)) {
    return "Ce nom n'est pas valable : essayez par exemple « jeu.algo » ou « td1/jeu.algo ».";
  }
  return undefined;
}

/** The name of a file from outside, or if that will not do, the nearest that will. */
export function fitted(name: string): string {
  const plain = name.normalize().replace(new RegExp(ODD_SIGN, "gu"), "_").trim();
  const extension = plain.slice(withoutExtension(plain).length).slice(0, LONGEST / 2);
  const stem = withoutExtension(plain).slice(0, LONGEST - extension.length);
  return stem.replace(/\p{Surrogate}$/u, "") + extension;
}

/** The first of `stem`, `stem-2`, `stem-3` and so on, with `end` after it, that will do. */
export function numbered(stem: string, end: string, willDo: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem + end : `${stem}-${number}${end}`;
    if (willDo(name)) return name;
  }
}

/** The same for a file, whose number goes before its extension. */
export function numberedFile(name: string, willDo: (name: string) => boolean): string {
  const stem = withoutExtension(name);
  return numbered(stem, name.slice(stem.length), willDo);
}

/** The files that one names between quotes, and those that they name in turn. It comes first. */
export function withCompanions(name: string, files: ReadonlyMap<string, string>): string[] {
  const found = new Set([name]);
  for (const each of found) {
    for (const [, quoted] of (files.get(each) ?? "").matchAll(
      /(?=["'«“]\s*(?:\.\/)?([^"'»”\n]{1,100}))/g,
    )) {
      const other = folderOf(each) + (quoted ?? "").trim();
      if (files.has(other)) found.add(other);
    }
  }
  return [...found];
}
