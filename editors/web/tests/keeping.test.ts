import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inProject } from "../build/paths.ts";
import { eventually } from "./eventually.ts";
import { FIRST, type Learner, scenario } from "./learner.ts";

async function open(learner: Learner, files: Record<string, Buffer | string>): Promise<void> {
  const [chooser] = await Promise.all([
    learner.page.waitForEvent("filechooser"),
    learner.click("Ouvrir"),
  ]);
  const chosen = Object.entries(files).map(([name, bytes]) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(bytes),
  }));
  await chooser.setFiles(chosen);
}

scenario("tabs import each other, hold data, and survive a reload", async (learner) => {
  await learner.create("notes.txt", "12\n");
  await learner.create("outils", "fonction double(n)\n  retourner 2 * n\nfin fonction");
  await learner.create(
    "jeu.algo",
    `importer "outils.algo"
ouvrir(f, "notes.txt", "r")
lire(f, n)
ouvrir(g, "sortie.txt", "w")
écrire(g, double(n))`,
  );
  await learner.click("Exécuter");
  await learner.sees("#tabs", /sortie\.txt/);
  await learner.page.reload();
  await learner.hasText(/^importer "outils\.algo"/);
  await learner.sees("#tabs button", `${FIRST}|notes.txt|outils.algo|jeu.algo|sortie.txt`);
  await learner.click("sortie.txt");
  await learner.hasText("24\n");
});

scenario("a program that writes without end is stopped", async (learner) => {
  await learner.run('ouvrir(g, "gros.txt", "w")\ntant que vrai faire écrire(g, "encore") ftant');
  await learner.sees(".problem", /il n'y a plus de place/);
});

scenario("renaming refuses a name that is taken, and deleting asks first", async (learner) => {
  await learner.create("a.algo", "écrire 1");
  await learner.click("Renommer ce fichier");
  await learner.at("#name").fill(FIRST);
  await learner.click("Valider");
  await learner.sees("#name-fault", /existe déjà/);
  await learner.at("#name").fill("b");
  await learner.click("Valider");
  await learner.click("Supprimer ce fichier");
  await learner.click("Annuler");
  await learner.page.reload();
  await learner.sees("#tabs button", `${FIRST}|b.algo`);
  await learner.hasText("écrire 1");
  await learner.click("Supprimer ce fichier");
  await learner.click("Supprimer");
  await learner.click("Supprimer ce fichier");
  await learner.page.reload();
  await learner.sees("#tabs button", "programme.algo");
});

scenario("an example never replaces the copy that was changed", async (learner) => {
  await learner.write("écrire 1");
  await learner.example("allumettes-contre-pc");
  await learner.sees("#tabs [aria-current=true]", "allumettes-contre-pc-2.algo");
  await learner.click(FIRST);
  await learner.hasText("écrire 1");
});

scenario("a crash of the workers loses no file", async (learner) => {
  await learner.run('écrire "parti"\nlire n');
  await learner.prints("parti\n");
  for (const worker of learner.page.workers())
    await worker.evaluate("void setTimeout(() => { throw 0; })");
  await learner.sees(".problem", /vos fichiers sont intacts/);
  await learner.hasText('écrire "parti"\nlire n');
  await learner.write("écrire inconnu");
  await learner.sees("#underlines", /inconnu/);
  await learner.run("écrire 2");
  await learner.prints("2\n");
});

const STORED = readFileSync(inProject("tests/released/page-storage-1.json"), "utf8");
const LATER = '{"version":2,"body":"écrire 3"}';

scenario(
  "version 1 opens whole, and a record of a later version is left as it is",
  async (learner) => {
    await learner.sees("#tabs button", /^notes\.txt\|td\/\s*jeu\.algo$/);
    await learner.hasText('écrire "gardé"\n');
    assert.equal(await learner.at("html").getAttribute("data-theme"), "dark");
    await learner.sees("#notices", /plus récente.*futur\.algo/);
    await learner.click("notes.txt");
    await open(learner, { "futur.algo": "écrire 4" });
    await learner.sees("#tabs", /futur-2\.algo/);
    assert.equal(await learner.page.evaluate('localStorage["allumette:file:futur.algo"]'), LATER);
  },
  { before: `Object.assign(localStorage, ${STORED}, { "allumette:file:futur.algo": '${LATER}' })` },
);

scenario("full storage is said, and the file is stored once there is room", async (learner) => {
  await learner.page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(`autre${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await learner.create("long.algo", `écrire "${"a".repeat(500)}"`);
  await learner.sees("#notices", /est plein/);
  await learner.click(FIRST);
  await learner.click("Supprimer ce fichier");
  await learner.sees("#notices", "");
  await learner.page.reload();
  await learner.hasText(/a{500}/);
});

scenario(
  "forbidden storage is said, and the page still works",
  async (learner) => {
    await learner.sees("#notices", /interdit/);
    await learner.run("écrire 1");
    await learner.prints("1\n");
  },
  {
    before:
      'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })',
  },
);

const SAVED = 'n <- 2\r\nécrire "été", n\r\n';
const ENCODINGS = {
  "windows.algo": Buffer.from(SAVED, "latin1"),
  "bom.algo": Buffer.from(`\uFEFF${SAVED}`),
  "bloc-notes.txt": Buffer.from(`\uFEFF${SAVED}`, "utf16le"),
  "mac.algo": Buffer.from(`\uFEFF${SAVED.replaceAll("\n", "")}`, "utf16le").swap16(),
};

scenario("files open in each encoding, and one that is no text is refused", async (learner) => {
  for (const [name, bytes] of Object.entries(ENCODINGS)) {
    await open(learner, { [name]: bytes });
    await learner.sees("#tabs [aria-current=true]", name);
    await learner.hasText('n <- 2\nécrire "été", n\n');
  }
  await open(learner, { "cours.algo": "%PDF-1.4", "gros.algo": Buffer.alloc(5 << 20, "a") });
  await learner.sees("#notices", /« cours\.algo » : c'est un document PDF.*« gros\.algo » .* 4 Mo/);
});

scenario("a list of words keeps its name, even if it reads as a program", async (learner) => {
  await open(learner, {
    "mots.txt": "lire\nchat\nchien\n",
    "lecteur.algo": 'ouvrir(f, "mots.txt", "r")\nlire(f, mot)\nécrire mot',
  });
  await learner.sees("#notices", /« mots\.txt » est ouvert comme un fichier de données/);
  await learner.click("Exécuter");
  await learner.prints("lire\n");
  await learner.click("mots.txt");
  await learner.rename("liste.txt");
  await learner.sees("#notices", "");
});

scenario("a program that Notepad saved is renamed when asked, over no other", async (learner) => {
  await learner.create("jeu.algo", "écrire 1");
  await open(learner, { "jeu.algo.txt": "écrire 2", "nombres.txt": "12\n" });
  await learner.click("En faire un programme");
  await learner.sees("#tabs button", `${FIRST}|jeu.algo|jeu-2.algo|nombres.txt`);
  await learner.click("Exécuter");
  await learner.prints("2\n");
});

scenario("a name changes no more than it must, and that is said", async (learner) => {
  await open(learner, { [`${"n".repeat(120)}.csv`]: "1;2" });
  await learner.sees("#tabs [aria-current=true]", `${"n".repeat(96)}.csv`);
  await learner.sees("#notices", /trop long/);
  await open(learner, { scores: "12" });
  await learner.sees("#tabs [aria-current=true]", "scores");
  await learner.rename("td/scores");
  await learner.sees("#tabs [aria-current=true]", /^td\/\s*scores$/);
});

scenario("files that are opened together keep using each other", async (learner) => {
  await learner.create("outils.algo", "constante A = 1");
  await open(learner, {
    "jeu.algo": 'importer "outils.algo"\nécrire A',
    "outils.algo": "constante A = 2",
  });
  await learner.sees("#notices", /ouverts\/jeu\.algo/);
  await learner.click("Exécuter");
  await learner.prints("2\n");
  await learner.click("outils.algo");
  await learner.hasText("constante A = 1");
});

const ALGOBOX = `<?xml version="1.0" encoding="UTF-8"?>
<Algo>
  <item algoitem="DEBUT_ALGORITHME" code="101#debutalgo">
    <item algoitem="AFFICHER &quot;un &quot;" code="4#un #0"/>
    <item algoitem="AFFICHER &quot;deux&quot;" code="4#deux#1"/>
  </item>
  <item algoitem="FIN_ALGORITHME" code="102#finalgo"/>
</Algo>
`;

scenario("an AlgoBox file that is dropped is shown, run and saved as it is", async (learner) => {
  const dataTransfer = await learner.page.evaluateHandle((xml) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([xml], "devoir.alg"));
    return transfer;
  }, ALGOBOX);
  await learner.at(".cm-content").dispatchEvent("drop", { dataTransfer });
  await learner.hasText(/^DEBUT_ALGORITHME\n {2}AFFICHER "un "/);
  await learner.run("abîmé");
  await learner.prints("un deux\n");
  assert.deepEqual(await learner.saved("Enregistrer"), ["devoir.alg", ALGOBOX]);
  await learner.click("En faire une copie modifiable");
  await learner.sees("#tabs button", `${FIRST}|devoir.alg|devoir.algo`);
  await eventually(() => learner.at("#algobox").isVisible(), false);
  await learner.click(FIRST);
  await learner.hasText(/^\/\/ Le jeu d'allumettes/);
});

scenario("a file that is made or opened joins the folder of the active tab", async (learner) => {
  await learner.example("morpion");
  await open(learner, { "outils.algo": "constante A = 2" });
  await learner.sees("#tabs", /outils/);
  await learner.click("Nouveau");
  await learner.click("Valider");
  await learner.run('importer "outils.algo"\nécrire A');
  await learner.prints("2\n");
  await learner.sees("#tabs .folder", "|jeux/|jeux/|jeux/");
});
