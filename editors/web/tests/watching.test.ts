import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { eventually } from "./eventually.ts";
import { scenario } from "./learner.ts";

const HALVES = "lire n\ntant que n > 1 faire\n  n ← n div 2\nftant\nécrire n";

scenario("steps go forward and back, without asking again", async (learner) => {
  await learner.write(HALVES);
  await learner.click("Pas à pas");
  await learner.click("Avancer");
  await learner.sees(".lit", "lire n");
  await learner.click("Avancer");
  await learner.answer("9");
  await learner.sees("#frames dd", "9");
  await learner.click("Avancer");
  await learner.sees(".lit", "  n ← n div 2");
  await learner.click("Avancer");
  await learner.sees("#frames mark", "4");
  await learner.fill("Expression à calculer", "n * 10");
  await learner.click("Calculer");
  await learner.sees("#evaluated", "n * 10 = 40");
  await learner.click("Reculer");
  await learner.sees(".lit", "  n ← n div 2");
  await learner.sees("#evaluated", "n * 10 = 90");
  await learner.click("Continuer");
  await learner.sees("#step-status", /terminé/);
  await learner.prints("1\n");
  await learner.write("écrire 2");
  await learner.sees("#step-status", /Le programme a changé/);
  await learner.sees(".ending", "Programme terminé.");
});

scenario("a breakpoint in the margin stops a run, in an imported file too", async (learner) => {
  await learner.create("outils.algo", "fonction carré(n)\n  retourner n * n\nfin fonction");
  await learner.at(".cm-lineNumbers").getByText("2").click();
  await learner.page.keyboard.press("Control+Home");
  await learner.page.keyboard.insertText("// Il suit sa ligne.\n");
  await learner.create(
    "jeu.algo",
    'importer "outils.algo"\npour i de 4 à 5 faire\n  écrire carré(i)\nfpour',
  );
  await learner.click("Exécuter");
  await learner.sees("#step-status", "Avant la ligne 3 de outils.algo.");
  await learner.sees(".frame h3", "carré(4)|Programme principal");
  await learner.click("Continuer");
  await learner.sees(".frame h3", /carré\(5\)/);
  await learner.at(".breakpoint").click();
  await learner.click("Continuer");
  await learner.prints("16\n25\n");
});

scenario("a run can be paused, and an error keeps its variables", async (learner) => {
  await learner.write("n ← 0\ntant que vrai faire n ← 1 ftant");
  await learner.click("Pas à pas");
  await learner.click("Continuer");
  await learner.click("Pause");
  await learner.sees("#step-status", /Avant la ligne 2/);
  await learner.click("Arrêter");
  await learner.sees(".lit", "");
  await learner.sees(".ending", "Programme arrêté.");
  await learner.write(
    "fonction f(n)\n  retourner 1 div n + f(n - 1)\nfin fonction\nécrire f(100000)",
  );
  await learner.click("Continuer");
  await learner.sees("#frames", /zéro.*f\(0\).*99981 autres appels/s);
});

scenario("the trace table marks what changed, and is saved as CSV", async (learner) => {
  await learner.write(HALVES);
  await learner.click("Trace");
  await learner.click("Dresser le tableau");
  await learner.answer("5");
  await learner.sees("#trace-result mark", "5|2|1");
  const [name, csv] = await learner.saved("Enregistrer en CSV");
  assert.equal(name, "allumettes-contre-pc.csv");
  assert.match(csv, /^\uFEFFligne;instruction;n;.*\r\n3;n ← n div 2;2;/s);
});

scenario("a trace that is cut short says so, in the console and in its table", async (learner) => {
  await learner.write("tant que vrai faire n ← 1 ftant");
  await learner.click("Trace");
  await learner.click("Dresser le tableau");
  await learner.sees("#trace-result .hint", /coupé après 1000 lignes : .* n'avait pas fini/);
  await learner.sees(".ending", "Programme interrompu avant sa fin.");
  await learner.page.getByLabel("Seulement les changements").check();
  await learner.click("Dresser le tableau");
  await learner.sees("#trace-result .hint", /coupé après 1 ligne : .* n'avait pas fini/);
  await learner.sees(".ending", "Programme interrompu avant sa fin.");

  await learner.write("n ← 1\nlire n");
  await learner.click("Dresser le tableau");
  await learner.at("#console[data-mode=line]").waitFor();
  await learner.click("Arrêter");
  await learner.sees("#trace-result .hint", /le programme a été arrêté/);
  assert.match((await learner.saved("Enregistrer en CSV"))[1], /le programme a été arrêté/);
});

scenario("the flowchart follows the text, and is saved as SVG", async (learner) => {
  const height = (): Promise<number> =>
    learner.at("#chart-result img").evaluate((image: HTMLImageElement) => image.naturalHeight);
  await learner.click("Algorigramme");
  await eventually(async () => (await height()) > 600, true);
  await learner.write("écrire 42");
  await eventually(async () => (await height()) < 300, true);
  const [name, svg] = await learner.saved("Enregistrer en SVG");
  assert.equal(name, "allumettes-contre-pc.svg");
  assert.match(svg, /^<svg .*>écrire 42</s);
  await learner.write("si (");
  await learner.sees("#chart-result", /Erreur/);
});

scenario("the Python is shown, and what is saved runs", async (learner) => {
  await learner.write(HALVES);
  await learner.click("Python");
  await learner.sees("#python-result", /while n > 1:/);
  const [name, python] = await learner.saved("Enregistrer en .py");
  assert.equal(name, "allumettes-contre-pc.py");
  assert.equal(execFileSync("python3", ["-c", python], { input: "9\n", encoding: "utf8" }), "1\n");
});
