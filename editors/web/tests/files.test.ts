// The files that a program reads and writes, while someone works on them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nativeAlgo } from "./installed.ts";
import { FIRST, type Learner, scenario } from "./learner.ts";

const APPEND = 'ouvrir(f, "notes.txt", "a")';

async function start(learner: Learner, notes: string, program: string): Promise<void> {
  await learner.create("notes.txt", notes);
  await learner.click(FIRST);
  await learner.write(program);
}

async function typeInNotes(learner: Learner, text: string): Promise<void> {
  await learner.click("notes.txt");
  await learner.at(".cm-content").press("Control+End");
  await learner.page.keyboard.insertText(text);
}

const asks = (learner: Learner): Promise<void> => learner.at("#console[data-mode=line]").waitFor();

scenario("what is typed while a program waits is kept, and is read", async (learner) => {
  await start(
    learner,
    "un\n",
    `lire x\n${APPEND}\nécrire(f, x)\nlire x\nécrire(f, x)\nfermer(f)
ouvrir(f, "notes.txt", "r")
tant que non fdf(f) faire
  lire(f, mot)
  écrire mot
ftant`,
  );
  const other = await learner.otherWindow();
  await learner.click("Exécuter");
  await asks(learner);
  await typeInNotes(learner, "deux\n");
  await learner.answer("trois");
  await other.click("notes.txt");
  await other.hasText("un\ndeux\ntrois\n");
  await typeInNotes(other, "quatre\n");
  await learner.hasText(/quatre/);
  await learner.answer("cinq");
  await learner.prints("un\ndeux\ntrois\nquatre\ncinq\n");
  await other.hasText("un\ndeux\ntrois\nquatre\ncinq\n");
  await learner.sees("#notices", "");
});

scenario("a file that is made or deleted while a program waits is seen so", async (learner) => {
  await learner.run(
    'tant que vrai faire\nlire x\nouvrir(f, "neuf.txt", "r")\nlire(f, x)\nécrire x\nftant',
  );
  await asks(learner);
  await learner.create("neuf.txt", "12");
  await learner.answer("1");
  await learner.prints("12\n");
  await learner.click("Supprimer ce fichier");
  await learner.click("Supprimer");
  await learner.answer("1");
  await learner.sees(".problem", /n'existe pas/);
});

scenario("the steps and the trace keep what is typed too", async (learner) => {
  await start(learner, "un\n", `${APPEND}\nlire x\nécrire(f, x)`);
  await learner.click("Trace");
  await learner.click("Dresser le tableau");
  await asks(learner);
  await typeInNotes(learner, "deux");
  await learner.answer("trois");
  await learner.hasText("un\ndeux\ntrois\n");

  await learner.click("Pas à pas");
  await learner.click("Avancer");
  await learner.sees("#step-status", /Avant la ligne 1/);
  await typeInNotes(learner, "quatre\n");
  await learner.click("Continuer");
  await learner.answer("cinq");
  await learner.sees("#step-status", /terminé/);
  await learner.click("Reculer");
  await learner.sees("#step-status", /Avant la ligne 3/);
  await learner.click("Continuer");
  await learner.sees("#step-status", /terminé/);
  await learner.click("notes.txt");
  await learner.hasText("un\ndeux\ntrois\nquatre\ncinq\n");
});

scenario("appending starts a line, from one instruction to the next too", async (learner) => {
  await start(learner, "un", `${APPEND}\nfermer(f)`);
  await learner.click("Exécuter");
  await learner.sees(".ending", "Programme terminé.");
  await learner.click("notes.txt");
  await learner.hasText("un");
  await learner.enter(APPEND);
  await learner.enter('écrire(f, "deux")');
  await learner.hasText("un\ndeux\n");
  await learner.enter("lire x  écrire(f, x)");
  await asks(learner);
  await typeInNotes(learner, "trois\n");
  await learner.answer("quatre");
  await learner.hasText("un\ndeux\ntrois\nquatre\n");
});

const BUSY = `pour i de 1 à 600 faire
  si aléa(1, 4) = 1 alors mode ← "w" sinon mode ← "a" fsi
  ouvrir(f, "notes.txt", mode)
  écrire(f, i)
  fermer(f)
  ouvrir(f, "./notes.txt", "r")
  lire(f, premier)
  écrire premier
  fermer(f)
  si i mod 50 = 0 alors attendre(0.001) fsi
fpour`;

scenario("a program that writes and reads by turns sees what the command sees", async (learner) => {
  const folder = mkdtempSync(join(tmpdir(), "allumette-"));
  try {
    writeFileSync(join(folder, "notes.txt"), "0\n");
    writeFileSync(join(folder, "a.algo"), BUSY);
    const options = { cwd: folder, encoding: "utf8" } as const;
    const printed = execFileSync(nativeAlgo(), ["a.algo", "--seed", "3"], options);
    await start(learner, "0\n", BUSY);
    await learner.set({ Graine: "3" });
    await learner.click("Exécuter");
    await learner.sees(".ending", "Programme terminé.");
    assert.equal(await learner.output(), printed);
    await learner.click("notes.txt");
    await learner.hasText(readFileSync(join(folder, "notes.txt"), "utf8"));
  } finally {
    rmSync(folder, { recursive: true });
  }
});

scenario("a loop that only reads a file shows its output, and can be stopped", async (learner) => {
  await start(
    learner,
    "un",
    'écrire "parti"\ntant que vrai faire\n  ouvrir(f, "notes.txt", "r")\n  fermer(f)\nftant',
  );
  await learner.click("Exécuter");
  await learner.prints("parti\n");
  await learner.click("Arrêter");
  await learner.sees(".ending", "Programme arrêté.");
});

scenario("a program that empties its own tab says so, and can be put back", async (learner) => {
  const program = 'ouvrir(f, "jeu.algo", "w")\nécrire(f, 1)';
  await learner.create("jeu.algo", program);
  await learner.click("Exécuter");
  await learner.hasText("1\n");
  await learner.sees("#notices", /a ouvert « jeu\.algo » pour y écrire.*« jeu-2\.algo »/);
  await learner.click("Rétablir");
  await learner.hasText(program);
  await learner.sees("#tabs button", `${FIRST}|jeu.algo`);
});

scenario("a program's text outlasts more runs and a reload", async (learner) => {
  await learner.create("outils.algo", "constante A = 1");
  await learner.create("sujet.toml", "version = 1");
  await learner.create("a.algo", 'ouvrir(f, "outils.algo", "w")\nécrire(f, 1)');
  await learner.click("Exécuter");
  await learner.sees("#notices", /outils\.algo/);
  await learner.enter('ouvrir(g, "outils.algo", "w")  ouvrir(h, "sujet.toml", "a")  écrire(h, 2)');
  await learner.sees("#notices", /sujet\.toml/);
  await learner.page.reload();
  await learner.sees("#tabs button", /\|a\.algo\|outils-2\.algo\|sujet-2\.toml$/);
  await learner.click("outils-2.algo");
  await learner.hasText("constante A = 1");
});

scenario(
  "data that was typed can be put back, and a program's own needs no word",
  async (learner) => {
    await start(learner, "un\n", `${APPEND}\nécrire(f, "deux")`);
    await learner.click("Exécuter");
    await learner.sees(".ending", "Programme terminé.");
    for (const number of [1, 2]) {
      await learner.run(`ouvrir(f, "sortie.txt", "w")\nécrire(f, ${number})\nécrire ${number}`);
      await learner.sees("#transcript", new RegExp(`^${number}\\s+Programme terminé`));
    }
    await learner.sees("#notices", "");
    await learner.run('ouvrir(f, "notes.txt", "w")');
    await learner.sees("#notices", /a effacé ce que contenait « notes\.txt »/);
    await learner.click("Rétablir");
    await learner.hasText("un\ndeux\n");
  },
);
