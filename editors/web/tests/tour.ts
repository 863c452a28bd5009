// Every view and dialog of the page, each with something to show.

import { filesLink } from "./browsers.ts";
import type { Learner } from "./learner.ts";

const EXERCISE = filesLink({
  "double.algo": "lire n\nécrire n * n\n",
  "double.toml": `version = 1
enonce = "Lire un entier, et écrire son double."
cas = [{ entrees = ["2"], attendu = ["4"] }, { entrees = ["5"], attendu = ["10"] }]`,
});

export async function tour(learner: Learner, look: (name: string) => Promise<void>): Promise<void> {
  const isNarrow = await learner.at("#menu").isVisible();
  const onPhone = async (name: string): Promise<void> => {
    if (isNarrow) await learner.click(name);
  };
  const stop = async (name: string, selector: string): Promise<void> => {
    await learner.at(selector).first().waitFor();
    await look(name);
  };

  await stop("start", ".as-keyword");
  await learner.click("Exécuter");
  await learner.answer("2");
  await stop("console", ".in + .out");
  await learner.click("Pas à pas");
  for (let step = 0; step < 6; step++) {
    await learner.click("Avancer");
    await learner.sees("#step-status", /^Avant la ligne/);
  }
  await stop("steps", ".lit");
  await learner.click("Arrêter");
  await learner.click("Algorigramme");
  await stop("chart", "#chart-result img");
  await learner.click("Python");
  await stop("python", "#python-result pre");
  await learner.click("Explorer");
  await learner.click("Lancer l'exploration");
  await stop("explore", ".route");
  await learner.click("Aide");
  await learner.at("#topics").getByText("pour", { exact: true }).click();
  await learner.at("#guide > details > summary").first().click();
  await stop("help", "#word-result h3");
  await learner.click("Licences des logiciels inclus");
  await stop("licences", "dialog[open]");
  await learner.page.keyboard.press("Escape");

  await learner.click("Jeu");
  await learner.click("Ouvrir un jeu écrit ainsi");
  await learner.sees("#varied", /MAXI/);
  await learner.at("#varied").selectOption("N");
  await learner.click("Chercher qui gagne");
  await stop("winners", "#solve-result table");
  await learner.click("Jouer");
  await learner.click("2");
  await learner.sees("#transcript", /joue :/);
  await stop("moves", ".move");

  await onPhone("Code");
  await learner.write(
    "total ← 0\npour i de 1 à 3 faire\n  total ← totla + i\nfpour\nécrire total\n",
  );
  await stop("mistake", ".fix");
  await learner.click("Exécuter");
  await stop("error", ".problem");
  await onPhone("Code");
  await learner.at(".fix").click();
  await learner.click("Trace");
  await learner.click("Dresser le tableau");
  await stop("trace", "#trace-result table");

  await learner.visit(EXERCISE);
  await learner.click("Vérifier");
  await stop("exercise", ".cases");
  await learner.write('ouvrir(f, "double.algo", "w")\nécrire(f, "écrire 1")');
  await stop("old-verdict", "#verdict-is-old");
  await learner.click("Exécuter");
  await stop("overwritten", ".notice");
  await learner.click("Rétablir");
  await onPhone("Code");
  await learner.click(/double\.toml$/);
  for (const [name, command] of Object.entries({
    examples: "Exemples",
    new: "Nouveau",
    share: "Partager",
    settings: "Réglages",
  })) {
    await onPhone("Menu");
    await learner.click(command);
    await stop(name, name === "share" ? "#shared-files label" : "dialog[open]");
    await learner.page.keyboard.press("Escape");
  }
}
