import { eventually } from "./eventually.ts";
import { scenario } from "./learner.ts";

const RULES = `constante N = 5
tas ← N
joueur ← 1
tant que vrai faire
  tas ← tas - choix_de(joueur, 1..min(3, tas))
  si tas = 0 alors victoire_de(joueur) fsi
  joueur ← 3 - joueur
ftant`;

scenario("the computer plays from the rules, and gives a hint", async (learner) => {
  await learner.write(RULES);
  await learner.click("Jeu");
  await learner.click("Jouer");
  await learner.click("Un conseil");
  await learner.sees("#transcript", /Conseil : 1\./);
  await learner.click("2");
  await learner.sees("#transcript", /L'ordinateur \(joueur 2\) joue : 3\s+Le joueur 2 a gagné/);
});

scenario("who wins, alone and over a range of a constant", async (learner) => {
  await learner.write(RULES);
  await learner.click("Jeu");
  await learner.click("Chercher qui gagne");
  await learner.sees("#solve-result .title", /^Le joueur 1 gagne, en 3 coups/);
  await learner.at("#varied").selectOption("N");
  await learner.click("Chercher qui gagne");
  await learner.sees("#solve-result td:nth-child(2)", Array(5).fill("1|1|1|2").join("|"));
  await learner.sees("#solve-result", /perd quand N est un multiple de 4/);
});

scenario("a long search shows its progress, and claims nothing once cancelled", async (learner) => {
  await learner.example("puissance-4");
  await learner.click("Jeu");
  await learner.click("Chercher qui gagne");
  await learner.sees("#solve-status", /\d{3} états/);
  await learner.click("Annuler");
  await learner.sees("#solve-result", /on ne sait pas qui gagne.*interrompue/s);
});

scenario("a table that is cancelled keeps its first rows", async (learner) => {
  await learner.write(RULES);
  await learner.click("Jeu");
  await learner.at("#varied").selectOption("N");
  await learner.at("#to").fill("9000");
  await learner.click("Chercher qui gagne");
  await eventually(
    () => learner.at("#solve-bar").evaluate((bar: HTMLProgressElement) => bar.value > 0.002),
    true,
  );
  await learner.click("Annuler");
  await learner.sees("#solve-result", /arrêté après \d+ valeurs sur 9000.*gagnant/s);
});

scenario("a game that reads its moves is solved once the page is told of them", async (learner) => {
  await learner.click("Jeu");
  await learner.click("Chercher qui gagne");
  await learner.sees("#solve-result", /rien ne dit qui gagne/);
  await learner.write(
    RULES.replace(
      "tas ← tas - choix_de(joueur, 1..min(3, tas))",
      "lire p\n  tas ← max(0, tas - p)",
    ),
  );
  await learner.page.getByText("Si les coups sont demandés").click();
  await learner.fill("Ce qu'on peut taper", "1..4");
  await learner.fill("À qui est le tour", "joueur");
  await learner.click("Chercher qui gagne");
  await learner.sees("#solve-result .title", /^Le joueur 2 gagne/);
});

scenario("explore finds an error, which one click replays", async (learner) => {
  await learner.write('lire n\nd ← aléa(1, 6)\nécrire "dé : ", d\nécrire 1 div (n * d - 15)');
  await learner.click("Explorer");
  await learner.click("Lancer l'exploration");
  await learner.sees(
    "#explore-result",
    /Recherche complète.*Erreurs \(1\).*entrées : 3 ; tirages : 5/s,
  );
  await learner.at(".problem + .route button").click();
  await learner.prints("dé : 5\n");
  await learner.sees("#transcript .problem", /zéro/);
});
