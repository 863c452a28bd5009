import { eventually } from "./eventually.ts";
import { codeLink } from "./browsers.ts";
import { type Learner, PHONE, scenario } from "./learner.ts";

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

/** Two people play, and each move is written. */
const TURNS = `pour tour de 1 à 4 faire
  écrire choix_de(2 - tour mod 2, 1..3)
fpour
victoire_de(1)`;
const PLAYING = { fragment: `${codeLink(TURNS)}&run=1` };

async function middleOf(learner: Learner, selector: string): Promise<{ x: number; y: number }> {
  const box = await learner.at(selector).boundingBox();
  if (!box) throw new Error(`${selector} is not shown`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Its second half comes once the next question is asked. */
async function doubleClick(
  learner: Learner,
  selector: string,
  asked: () => Promise<void>,
): Promise<void> {
  const { mouse } = learner.page;
  const { x, y } = await middleOf(learner, selector);
  await mouse.click(x, y);
  await asked();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

scenario(
  "a move that is typed after a click on a hint or on a move is the one played",
  async (learner) => {
    const { keyboard } = learner.page;
    await learner.click("Un conseil");
    await learner.sees("#transcript", /Conseil/);
    await learner.sees(".move", "1|2|3");
    await keyboard.press("Enter");
    await keyboard.type("3\n");
    await learner.prints("3\n");
    await learner.click("1");
    await keyboard.type("2\n");
    await learner.prints("3\n1\n2\n");
  },
  PLAYING,
);

scenario(
  "the keyboard stays on its choice, and a key that is held plays once",
  async (learner) => {
    const { keyboard } = learner.page;
    await learner.at("#choices .quiet").press("Enter");
    await learner.sees("#transcript", /Conseil/);
    await learner.sees("#choices :focus", "Un conseil");
    await learner.at(".move:text('2')").focus();
    await keyboard.down("Enter");
    await learner.sees(".turn", /Joueur 2/);
    await learner.sees(".move:focus", "2");
    await keyboard.down("Enter");
    await keyboard.up("Enter");
    await keyboard.type("3\n");
    await learner.prints("2\n3\n");
  },
  PLAYING,
);

scenario(
  "a double click plays one move",
  async (learner) => {
    await doubleClick(learner, ".move:text('2')", () => learner.sees(".turn", /Joueur 2/));
    await learner.answer("3");
    await learner.prints("2\n3\n");
  },
  PLAYING,
);

scenario(
  "a double tap plays one move, and a later tap plays the next",
  async (learner) => {
    const session = await learner.page.context().newCDPSession(learner.page);
    const [place, start] = [await middleOf(learner, ".move:text('2')"), Date.now() / 1000];
    // As on an iPhone, each is counted as a first click. Their times are given, not measured.
    const tap = async (seconds: number): Promise<void> => {
      for (const type of ["mousePressed", "mouseReleased"] as const) {
        const click = { type, ...place, button: "left", clickCount: 1 } as const;
        await session.send("Input.dispatchMouseEvent", { ...click, timestamp: start + seconds });
      }
    };
    await tap(0);
    await learner.sees(".turn", /Joueur 2/);
    await tap(0.2);
    await learner.answer("3");
    await learner.sees(".turn", /Joueur 1/);
    await tap(1);
    await learner.prints("2\n3\n2\n");
  },
  { ...PHONE, ...PLAYING },
);

scenario("a double click on Envoyer sends no empty line after the answer", async (learner) => {
  await learner.run('chaîne a, b\nlire a\nécrire "encore"\nlire b\nécrire a + "/" + b');
  await learner.at("#console[data-mode=line] #typed").fill("un");
  await doubleClick(learner, "[aria-label=Envoyer]", () => learner.prints("encore\n"));
  await learner.answer("deux");
  await learner.prints("encore\nun/deux\n");
});

scenario("a game that would never end is not said to have ended", async (learner) => {
  await learner.write(`joueur ← 1
tant que choix_de(joueur, [1, 2]) = 1 faire joueur ← 3 - joueur ftant
victoire_de(3 - joueur)`);
  await learner.click("Jeu");
  await learner.at("#computer").selectOption("1,2");
  await learner.click("Jouer");
  await learner.sees("#transcript", /sans cesse.*Programme interrompu avant sa fin\.$/s);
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
