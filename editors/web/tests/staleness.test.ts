// Each kind of result, against each kind of change.

import { filesLink } from "./browsers.ts";
import { PATIENCE } from "./eventually.ts";
import { type Learner, scenario } from "./learner.ts";

const FILES = {
  "jeu.algo": `importer "lib/outils.algo"
ouvrir(f, "n" + ".txt", "r")
lire(f, n)
écrire n + A
si n < 0 alors n ← choix_de(1, 1..2) fsi
victoire_de(1)`,
  "lib/outils.algo": 'importer "base.algo"\nconstante A = B',
  "lib/base.algo": "constante B = 1",
  "n.txt": "2",
  "jeu.toml": 'solution = "corrige.algo"\n[[cas]]\nattendu = ["3"]',
  "corrige.algo": "écrire 3",
  "autre.txt": "",
};
const OPENED = { fragment: filesLink(FILES) };

/** The buttons that give it, and where it then says what. */
const RESULTS: Record<string, [string[], string, RegExp]> = {
  console: [["Exécuter"], ".ending", /terminé/],
  trace: [["Trace", "Dresser le tableau"], "#trace-result td", /lire/],
  solve: [["Jeu", "Chercher qui gagne"], "#solve-result", /Recherche complète/],
  explore: [["Explorer", "Lancer l'exploration"], "#explore-result", /Recherche complète/],
  verdict: [["Vérifier"], "#verdict", /1 \/ 1/],
};

const tab = (learner: Learner, name: string): Promise<void> =>
  learner.at("#tabs button").filter({ hasText: name }).click();

async function rewrite(learner: Learner, name: string, text: string): Promise<void> {
  await tab(learner, name);
  await learner.write(text);
  await tab(learner, "jeu.algo");
}

const says = (learner: Learner, result: string, wanted: string | RegExp): Promise<void> =>
  learner.sees(`#${result}-is-old:visible`, wanted);

for (const [result, [buttons, place, shown]] of Object.entries(RESULTS)) {
  scenario(
    `${result}: it is marked while a file that it comes from differs`,
    async (learner) => {
      for (const name of buttons) await learner.click(name);
      await learner.sees(place, shown);
      await tab(learner, "autre.txt");
      await learner.write("Il ne sert à rien.");
      await says(learner, result, "");

      const marking = result === "verdict" ? (["jeu.toml", "corrige.algo"] as const) : [];
      for (const name of ["jeu.algo", "lib/base.algo", "n.txt", ...marking] as const) {
        await rewrite(learner, name, `${FILES[name]}\n`);
        await says(learner, result, new RegExp(`plus à jour : « lien/${name} » a changé`));
        await rewrite(learner, name, FILES[name]);
        await says(learner, result, "");
      }
      const other = await learner.otherWindow();
      await other.create("lien/notation.toml", "espaces = true");
      await says(learner, result, /« lien\/notation\.toml » a changé/);
      await learner.sees(place, shown);
    },
    OPENED,
  );
}

scenario(
  "a result is marked under another program, other constants, or once its file is gone",
  async (learner) => {
    await learner.click("Vérifier");
    await learner.sees("#verdict", /1 \/ 1/);
    await learner.click("Exécuter");
    await learner.prints(/^3/);
    await learner.create("lien/b.algo", "écrire 1");
    for (const result of ["console", "verdict"]) {
      await says(learner, result, /celui de « lien\/jeu\.algo », et non du programme affiché/);
    }
    await tab(learner, "outils.algo");
    await says(learner, "console", "");
    await tab(learner, "jeu.algo");
    await learner.set({ "Autres constantes": "A=5" });
    await says(learner, "console", /les constantes des réglages ont changé/);
    await says(learner, "verdict", "");
    await tab(learner, "n.txt");
    await learner.rename("lien/m.txt");
    await says(learner, "verdict", /« lien\/n\.txt » n'est plus là/);
  },
  OPENED,
);

scenario("a run is marked while it waits, and not by what it writes itself", async (learner) => {
  await learner.create("score.txt", "1\n");
  await learner.create(
    "a.algo",
    `ouvrir(f, "score.txt", "r")\nlire(f, n)\nouvrir(g, "score.txt", "a")\nécrire(g, n)\nlire n`,
  );
  await learner.click("Exécuter");
  await learner.at("#console[data-mode=line]").waitFor();
  await says(learner, "console", "");
  await learner.write("écrire 2");
  await says(learner, "console", /« a\.algo » a changé/);
  await learner.click("Exécuter");
  await learner.prints("2\n");
  await says(learner, "console", "");
});

scenario("a refusal and a replay are marked too", async (learner) => {
  await learner.run('importer "outils.algo"');
  await learner.sees("#transcript .problem", /outils/);
  await learner.create("outils.algo", "constante A = 1");
  await says(learner, "console", /« outils\.algo » a changé/);
  await learner.write("lire n\nécrire 1 div n");
  await learner.click("Explorer");
  await learner.click("Lancer l'exploration");
  await learner.at(".problem + .route").waitFor();
  await learner.write("écrire 1");
  await learner.at(".problem + .route button").click();
  await learner.sees("#transcript .problem", /zéro/);
  await says(learner, "console", /« outils\.algo » a changé/);
});

for (const [result, view] of Object.entries({ chart: "Algorigramme", python: "Python" })) {
  scenario(`${result}: it is marked until it is drawn again`, async (learner) => {
    const { clock } = learner.page;
    await learner.click(view);
    await learner.at(`#${result}-result :is(img, pre)`).waitFor();
    await clock.pauseAt(Date.now() + PATIENCE);
    await learner.write("écrire 42");
    await says(learner, result, /a changé/);
    await clock.resume();
    await says(learner, result, "");
  });
}

scenario(
  "the steps end when the notation changes, and go on when another program does",
  async (learner) => {
    const other = await learner.otherWindow();
    await learner.click("Pas à pas");
    await learner.click("Avancer");
    await learner.sees("#step-status", /^Avant/);
    await rewrite(other, "corrige.algo", "écrire 4");
    await other.create("lien/b.algo", "écrire 1");
    await learner.sees("#tabs", /b\.algo/);
    await learner.sees("#step-status", /^Avant/);
    await other.create("lien/notation.toml", "espaces = true");
    await learner.sees("#step-status", /Le programme a changé/);
  },
  OPENED,
);
