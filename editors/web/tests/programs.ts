// Programs that take much of the browser's own stack, and what the console then shows.

const counting = (depth: number, before = "", after = ""): string => `fonction f(n)
  si n = 0 alors retourner 0 fsi
  ${before}retourner 1 + f(n - 1)${after}
  retourner 0
fin fonction
écrire f(${depth})`;

const nested = (depth: number, open: string, inside: string, close: string): string =>
  open.repeat(depth) + inside + close.repeat(depth);

const LISTS = "a ← [0]\nb ← [0]\npour i de 1 à 100000 faire\n  a ← [a]\n  b ← [b]\nfpour\n";

export const DEEP: Record<string, [program: string, shown: RegExp]> = {
  "100,000 calls": [counting(100_000), /^100000\s/],
  "calls inside 95 blocks": [
    counting(5000, "tant que n > 0 faire\n".repeat(95), "\nftant".repeat(95)),
    /^5000\s/,
  ],
  "calls inside 290 operators": [counting(2000, "", " + n * 0".repeat(145)), /^2000\s/],
  "calls without end": [counting(-1), /« f » ne s'arrête pas : 200000 appels/],
  "100 brackets": [`écrire ${nested(100, "abs(", "-1", ")")}`, /^1\s/],
  "101 brackets": [`écrire ${nested(101, "(", "1", ")")}`, /Erreur : .*100/],
  "101 blocks": [nested(101, "si vrai alors\n", "écrire 1\n", "fsi\n"), /Erreur : .*100/],
  "300 operators": [`x ← 1\nécrire x${" + x".repeat(300)}`, /^301\s/],
  "300 signs": [`écrire ${"non ".repeat(298)}vrai`, /^vrai\s/],
  "2,000 operators": [`écrire 1${" + 1".repeat(2000)}`, /Erreur : .*300/],
  "2,000 branches": [
    `x ← 0\nsi x = 1 alors x ← 2\n${"sinon si x = 1 alors x ← 2\n".repeat(2000)}fsi\nécrire x`,
    /^0\s/,
  ],
  "filling lists in lists": [`${LISTS}remplir(a, 1)\nécrire "fait"`, /^fait\s/],
  "comparing lists in lists": [`${LISTS}écrire a = b`, /Erreur : .*100/],
};
