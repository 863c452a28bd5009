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

const DEEP_VALUES = `a ← [0]
b ← [0]
pour i de 1 à 490 faire
  a ← [a]
  b ← [b]
fpour
procédure p(n)
  si a = b et a dans {b} et longueur(joindre([a], "")) > 980 et n > 0 alors p(n - 1) fsi
fin procédure
p(100)
écrire "fait"`;

export const DEEP: Record<string, [program: string, shown: RegExp]> = {
  "100,000 calls": [counting(100_000), /^100000\s/],
  "calls inside 58 blocks": [
    counting(5000, "tant que n > 0 faire\n".repeat(58), "\nftant".repeat(58)),
    /^5000\s/,
  ],
  "calls inside 190 operators": [counting(2000, "", " + n * 0".repeat(95)), /^2000\s/],
  "calls inside 50 built-ins": [
    counting(3000).replace("f(n - 1)", nested(50, "max(0, 0, ", "f(n - 1)", ")")),
    /^3000\s/,
  ],
  "values 490 deep, at each depth of calls": [DEEP_VALUES, /^fait\s/],
  "calls without end": [counting(-1), /« f » ne s'arrête pas : 200000 appels/],
  "60 brackets": [`écrire ${nested(60, "abs(", "-1", ")")}`, /^1\s/],
  "61 brackets": [`écrire ${nested(61, "(", "1", ")")}`, /Erreur : .*60/],
  "61 blocks": [nested(61, "si vrai alors\n", "écrire 1\n", "fsi\n"), /Erreur : .*60/],
  "200 operators": [`x ← 1\nécrire x${" + x".repeat(200)}`, /^201\s/],
  "200 signs": [`écrire ${"non ".repeat(198)}vrai`, /^vrai\s/],
  "2,000 operators": [`écrire 1${" + 1".repeat(2000)}`, /Erreur : .*200/],
  "2,000 branches": [
    `x ← 0\nsi x = 1 alors x ← 2\n${"sinon si x = 1 alors x ← 2\n".repeat(2000)}fsi\nécrire x`,
    /^0\s/,
  ],
  "filling lists in lists": [`${LISTS}remplir(a, 1)\nécrire "fait"`, /^fait\s/],
  "comparing lists in lists": [`${LISTS}écrire a = b`, /Erreur : .*500/],
};
