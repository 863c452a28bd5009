// Two windows on the same storage.

import { FIRST, type Learner, scenario } from "./learner.ts";

scenario("two windows share their files", async (first) => {
  const second = await first.otherWindow();
  await second.create("deux.algo", "écrire 2");
  await first.write("écrire 1");
  await first.click("deux.algo");
  await first.hasText("écrire 2");
  await second.click(FIRST);
  await second.hasText("écrire 1");
  await second.page.close();
  await first.page.reload();
  await first.sees("#tabs button", `${FIRST}|deux.algo`);
});

scenario("a change that another window made unheard is kept as a copy", async (learner) => {
  // A window hears nothing of what it stores itself.
  await learner.page.evaluate((name) => {
    localStorage.setItem(`allumette:file:${name}`, '{"version":1,"text":"écrire 2","rank":1}');
  }, FIRST);
  await learner.write("écrire 1");
  await learner.sees("#notices", /une autre fenêtre/);
  await learner.hasText("écrire 1");
  await learner.click("allumettes-contre-pc-2.algo");
  await learner.hasText("écrire 2");
});

/** Another window on `a.algo`, where the first has its cursor after the 1. */
async function bothOnOneFile(first: Learner): Promise<Learner> {
  await first.create("a.algo", "écrire 1 + 5");
  for (let presses = 0; presses < 4; presses++) await first.page.keyboard.press("ArrowLeft");
  return first.otherWindow();
}

async function remove(learner: Learner): Promise<void> {
  await learner.click("Supprimer ce fichier");
  await learner.click("Supprimer");
}

scenario("a window follows a rename, with its cursor and its history", async (first) => {
  const second = await bothOnOneFile(first);
  await second.rename("b.algo");
  await first.sees("#notices", /« a\.algo » a été renommé « b\.algo »/);
  await first.page.keyboard.type("0");
  await second.hasText("écrire 10 + 5");
  await first.page.keyboard.press("Control+z");
  await first.page.keyboard.press("Control+z");
  await second.hasText(/^Écrivez votre programme ici/);
  await first.page.keyboard.type("12");
  await second.hasText("12");
  await second.rename("c.txt");
  await first.sees("#tabs [aria-current=true]", "c.txt");
  await first.page.keyboard.type("3");
  await second.hasText("123");
  await first.sees("#tabs button", `${FIRST}|c.txt`);
  await first.click(FIRST);
  await first.hasText(/^\/\/ Le jeu/);
});

scenario("a dialog and the program to run follow a rename too", async (first) => {
  const second = await bothOnOneFile(first);
  await first.create("notes.txt", "12");
  await second.rename("b.algo");
  await first.sees("#tabs", /b\.algo/);
  await first.click("Exécuter");
  await first.prints("6\n");
  await first.click("Supprimer ce fichier");
  await second.click("notes.txt");
  await second.rename("vieux.txt");
  await first.sees("#deleted-name", "vieux.txt");
  await first.click("Supprimer");
  await first.sees("#tabs button", `${FIRST}|b.algo`);
});

scenario("a file that another window deletes stays under the keys", async (first) => {
  const second = await bothOnOneFile(first);
  await remove(second);
  await first.sees("#notices", /« a\.algo » a été supprimé dans une autre fenêtre/);
  await first.page.keyboard.type("0");
  await second.click("a.algo");
  await second.hasText("écrire 10 + 5");
  await first.click(FIRST);
  await first.hasText(/^\/\/ Le jeu/);
  await first.sees("#tabs button", `${FIRST}|a.algo`);
});

scenario("such a file goes once it is left, and can still be kept", async (first) => {
  const second = await bothOnOneFile(first);
  await remove(second);
  await first.sees("#notices", /supprimé/);
  await first.click(FIRST);
  await first.sees("#tabs button", FIRST);
  await first.click("Le garder");
  await second.click("a.algo");
  await second.hasText("écrire 1 + 5");
});
