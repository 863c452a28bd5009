import assert from "node:assert/strict";
import { scenario } from "./learner.ts";

scenario("words are coloured by what they are in this program", async (learner) => {
  await learner.write(
    '// 😀 note\nfonction f(pas : entier)\n  retourner pas + 1\nfin fonction\nécrire "é😀", f(2)',
  );
  await learner.sees(".as-keyword", "fonction|retourner|fin fonction|écrire");
  await learner.sees(".as-comment", "// 😀 note");
  await learner.sees(".as-text", '"é😀"');
  await learner.sees(".as-type", "entier");
  await learner.sees(".as-literal", "1|2");
  await learner.sees(".as-routine", "f|f");
});

scenario("blocks are indented as they are typed, however fast", async (learner) => {
  await learner.write("// essai");
  await learner.page.keyboard.type(
    '\npour i de 1 à 3 faire\nsi i > 1 alors\nécrire i\nsinon\nécrire 0\nfsi\nfpour\nécrire "fin"',
  );
  await learner.hasText(
    '// essai\npour i de 1 à 3 faire\n  si i > 1 alors\n    écrire i\n  sinon\n    écrire 0\n  fsi\nfpour\nécrire "fin"',
  );
});

scenario("Tab completes a keyword or a name, and Enter never does", async (learner) => {
  const { keyboard } = learner.page;
  await learner.write("allumettes ← 3\n");
  await keyboard.type("ecr");
  await learner.sees(".cm-completionLabel", /^écrire/);
  await keyboard.press("Tab");
  await keyboard.type(" allu");
  await learner.sees(".cm-completionLabel", "allumettes");
  await keyboard.press("Tab");
  await keyboard.type(" + lon");
  await learner.sees(".cm-completionDetail", /longueur\(/);
  await keyboard.press("Enter");
  await learner.hasText("allumettes ← 3\nécrire allumettes + lon\n");
});

scenario("an error is underlined with its hint, and one click fixes it", async (learner) => {
  await learner.write('écrire "😀"\ntotal ← 1\nécrire "é", totla');
  await learner.sees(".cm-lintRange-error", "totla");
  await learner.sees("#underlines", /Erreur, ligne 3.*vouliez-vous écrire « total »/s);
  await learner.click("Remplacer « totla » par « total »");
  await learner.hasText(/écrire "é", total$/);
  await learner.sees("#underlines", "");
  await learner.write("pour i de 1 à 2 faire\n  si i = 1 alors\n    écrire 1\nfpour");
  await learner.at(".cm-lintRange-error").hover();
  await learner.at(".cm-tooltip .fix").click();
  await learner.hasText(/écrire 1\n {2}fsi\nfpour$/);
});

scenario("an error in an imported file is shown in the importer", async (learner) => {
  await learner.create("outils.algo", "fonction f()\n  retourner (\nfin fonction");
  await learner.create("jeu.algo", 'importer "outils.algo"\nécrire f()');
  await learner.sees("#underlines", /outils\.algo:2/);
});

scenario("the sign buttons type, and formatting can be undone", async (learner) => {
  await learner.write("x");
  for (const [sign, text] of [
    ["←", "1\nsi x"],
    ["≤", "2 et x"],
    ["≥", "0 et x"],
    ["≠", "5 alors\nécrire x\nfsi\n"],
  ] as const) {
    await learner.click(sign);
    await learner.page.keyboard.insertText(text);
  }
  await learner.click("Mettre en forme");
  await learner.hasText("x ← 1\nsi x ≤ 2 et x ≥ 0 et x ≠ 5 alors\n  écrire x\nfsi\n");
  await learner.at(".cm-content").press("Control+z");
  await learner.hasText(/^x←1\n/);
  await learner.write("si (");
  await learner.click("Mettre en forme");
  await learner.sees("#notices", /La mise en forme attend/);
});

scenario(
  "help: on the word at the cursor, under the pointer, by name, and the guide",
  async (learner) => {
    await learner.write("tant que faux faire écrire 1 ftant");
    await learner.at(".as-keyword").getByText("écrire").hover();
    await learner.sees(".word-help", /sans retour/);
    await learner.page.keyboard.press("Home");
    await learner.page.keyboard.press("F1");
    await learner.sees("#word-result h3", "tant que");
    await learner.fill("Mot à expliquer", "longeur");
    await learner.click("Expliquer");
    await learner.sees("#word-result", /vouliez-vous « longueur »/);
    await learner.at("#guide summary").getByText("Un premier programme").click();
    await learner.click("Ouvrir cet exemple");
    await learner.click("Exécuter");
    await learner.prints("Bonjour !\n");
    assert.equal(await learner.page.title(), "bonjour.algo · allumette");
  },
);

scenario("a data file may be opened while a completion is awaited", async (learner) => {
  await learner.create("notes.txt", "12");
  await learner.create("a.algo", "");
  await learner.page.clock.install();
  await learner.page.clock.pauseAt(Date.now() + 60_000);
  await learner.page.keyboard.type("éc");
  await learner.at("#tabs button").getByText("notes.txt").dispatchEvent("click");
  await learner.page.clock.runFor(1000);
  await learner.hasText("12");
});
