import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inProject } from "../build/paths.ts";
import { eventually } from "./eventually.ts";
import { codeLink } from "./browsers.ts";
import { scenario } from "./learner.ts";
import { DEEP } from "./programs.ts";

scenario("one click plays the matchstick game, to its end", async (learner) => {
  await learner.click("Exécuter");
  await learner.prints(/^Reste\(nt\) 16 allumette\(s\)\n/);
  await learner.answer("1\n".repeat(16));
  await learner.prints(/Guess who's the best…\n$/);
  await learner.sees(".ending", "Programme terminé.");
});

scenario("the menu opens a shipped program with the files that it uses", async (learner) => {
  await learner.example("dichotomie");
  await learner.sees("#tabs", /dichotomie\.algo.*saisie\.algo/s);
  const [name, text] = await learner.saved("Enregistrer");
  assert.equal(name, "dichotomie.algo");
  assert.equal(text, readFileSync(inProject("programs/cours/dichotomie.algo"), "utf8"));
  await learner.example("mots");
  await learner.click("Exécuter");
  await learner.sees(".ending", "Programme terminé.");
});

scenario(
  "lire waits, asks again after a wrong answer, and can be told of the end",
  async (learner) => {
    await learner.run("entier n\ntant que non fin_entrée() faire\n  lire n\n  écrire 2 * n\nftant");
    await learner.answer("4");
    await learner.answer("quatre");
    await learner.sees("#transcript .note", /Recommencez/);
    await learner.answer("5");
    await learner.click("Plus rien");
    await learner.sees(".ending", "Programme terminé.");
    await learner.prints("8\n10\n");
  },
);

scenario("a line with one wrong value is asked again as a whole", async (learner) => {
  await learner.run("lire a, b\nécrire pgcd(a, b)");
  await learner.answer("12 et 18");
  await learner.sees("#transcript .note", /Recommencez/);
  await learner.answer("20");
  await learner.answer("30");
  await learner.prints("10\n");
});

scenario("choix_de offers its moves as buttons, and a later lire offers none", async (learner) => {
  await learner.run('écrire choix_de(1, ["pierre", "feuille"])\nlire x\nécrire x');
  await learner.sees(".move", "pierre|feuille");
  await learner.click("feuille");
  await learner.prints("feuille\n");
  await learner.at("#console[data-mode=line]").waitFor();
  await learner.sees(".move", "");
});

scenario("colours, a cleared screen, a wait and keys", async (learner) => {
  await learner.run(`écrire "avant"
effacer_écran()
départ ← chrono()
attendre(0.2)
écrire colorer("rouge", "rouge"), " ", chrono() - départ ≥ 0.2
répéter
  t ← touche()
  si t ≠ "" alors écrire t fsi
jusqu'à t = "q"`);
  await learner.at("#console[data-mode=keys]").waitFor();
  await learner.page.keyboard.press("ArrowUp");
  await learner.page.keyboard.type("é");
  await learner.at("#choices").getByText("→").click();
  await learner.at("#typed").press("q");
  await learner.prints("rouge vrai\nhaut\né\ndroite\nq\n");
  await learner.sees(".colour-31", "rouge");
});

const ENDLESS = {
  "an endless loop": "tant que vrai faire n ← 1 ftant",
  "a wait": "attendre(1000000000000)",
  "a question": "lire n",
  "long calculations": "x ← 7 ^ 1000000\ntant que vrai faire d ← pgcd(x, 3 ^ 2000000 + 1) ftant",
  "a flood of lines": 'tant que vrai faire écrire "encore" ftant',
  "a flood of colours": 'tant que vrai faire écrire colorer("x", "vert"), "y" sans retour ftant',
  "a flood of long texts": 't ← répéter("é", 5000000)\ntant que vrai faire écrire t ftant',
};
for (const [name, program] of Object.entries(ENDLESS)) {
  scenario(`the page works during ${name}, and Stop ends it`, async (learner) => {
    await learner.run(`écrire "parti"\n${program}`);
    await learner.prints(/./);
    await learner.page.waitForTimeout(500);
    await learner.write("écrire 6 * sept");
    await learner.sees("#underlines", /sept/);
    await learner.click("Arrêter");
    await learner.sees(".ending", /^Programme arrêté\./);
    assert.ok((await learner.output()).length < 500_000);
    if (name.includes("flood")) await learner.sees("#transcript .note", /seule sa fin est gardée/);
    await learner.run("écrire 6 * 7");
    await learner.prints("42\n");
  });
}

scenario("running again replaces a run that has not ended", async (learner) => {
  await learner.run('écrire "un"\nlire n');
  await learner.prints("un\n");
  await learner.run('écrire "deux"');
  await learner.sees("#transcript", /^deux\s+Programme terminé\.$/);
});

for (const [name, [program, wanted]] of Object.entries(DEEP)) {
  scenario(`depth: ${name}`, (learner) => learner.sees("#transcript", wanted), {
    fragment: `${codeLink(program)}&run=1`,
  });
}

scenario("a question at the bottom of a deep recursion waits too", async (learner) => {
  await learner.run(`fonction f(n)
  si n = 0 alors
    lire x
    retourner x
  fsi
  retourner 1 + f(n - 1)
fin fonction
écrire f(100000)`);
  await learner.answer("5");
  await learner.prints("100005\n");
});

scenario("limits on memory and on steps give the usual errors", async (learner) => {
  await learner.run("t ← [1]\ntant que vrai faire t ← t + t ftant");
  await learner.sees(".problem", /400 Mo/);
  await learner.set({ "Pas au plus": "1000" });
  await learner.run("tant que vrai faire n ← 1 ftant");
  await learner.sees(".problem", /1000 pas/);
});

scenario("sizes past 32 bits are not cut short", async (learner) => {
  await learner.run(
    'écrire gauche("abc", 4294967297)\ntableau t[1..3] de entier\nt[1] ← 7\nécrire t[4294967297]',
  );
  await learner.sees(".problem", /l'indice 4294967297 est hors des bornes/);
  await learner.prints("abc\n");
});

scenario("an error shows its line, leads to it, and gives the seed", async (learner) => {
  await learner.run("n ← aléa(0, 0)\n\nécrire 1 div n");
  await learner.sees(".problem", /division par zéro.*graine \d+/s);
  await learner.click(/ligne 3$/);
  await learner.sees(".cm-lineNumbers .cm-activeLineGutter", "3");
});

scenario("the console keeps the program's variables, and takes whole blocks", async (learner) => {
  await learner.run("fonction double(n)\n  retourner 2 * n\nfin fonction\ntas ← 16");
  await learner.sees(".ending", "Programme terminé.");
  await learner.enter("tas ← double(tas) + 1");
  await learner.enter("pour i de 1 à 2 faire");
  const typed = (): Promise<string> => learner.at("#typed").inputValue();
  await eventually(typed, "pour i de 1 à 2 faire\n  ");
  await learner.page.keyboard.type("écrire tas + i\n");
  await eventually(typed, /i\n {2}$/);
  await learner.page.keyboard.type("fpour\n");
  await learner.prints("34\n35\n");
  await learner.enter("tas div 0");
  await learner.sees(".problem", /zéro/);
  await learner.page.keyboard.press("ArrowUp");
  await eventually(typed, "tas div 0");
  await learner.at("#memory summary").click();
  await learner.sees("#memory-list", /tas\s+33/);
  await learner.click("Tout oublier");
  await learner.enter("tas");
  await learner.sees(".problem", /« tas »/);
});

scenario("the console keeps the variables of a game that was stopped", async (learner) => {
  await learner.example("allumettes");
  await learner.click("Exécuter");
  await learner.click("3");
  await learner.sees(".turn", /Joueur 2/);
  await learner.click("Arrêter");
  await learner.enter("joueur * 100");
  await learner.prints(/\n200\n$/);
});

scenario("under a seed, the console's entries draw on from each other", async (learner) => {
  await learner.set({ Graine: "7" });
  await learner.run("écrire aléa(1, 1000000)\nécrire aléa(1, 1000000)");
  await learner.prints(/^\d+\n\d+\n$/);
  const both = await learner.output();
  await learner.run("écrire aléa(1, 1000000)");
  await learner.prints(/^\d+\n$/);
  await learner.enter("aléa(1, 1000000)");
  await learner.prints(both);
});
