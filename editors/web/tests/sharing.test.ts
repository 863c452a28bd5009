import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import { ADDRESS, codeLink, filesLink } from "./browsers.ts";
import { eventually } from "./eventually.ts";
import { FIRST, type Learner, scenario } from "./learner.ts";

scenario("a link holds a program with what it imports, and replaces nothing", async (author) => {
  await author.create("outils.algo", "constante A = 1");
  await author.create("jeu.algo", 'importer "outils.algo"\nécrire "é😀", A');
  await author.click("Partager");
  await author.page.getByLabel("Exécuter dès l'ouverture").check();
  await eventually(() => author.at("#link").inputValue(), /#v=1&files=[\w-]+&run=1$/);
  const fragment = (await author.at("#link").inputValue()).slice(ADDRESS.length);
  await author.click("Fermer");
  await author.click("outils.algo");
  await author.write("constante A = 2");

  const reader = await author.otherWindow(fragment);
  await reader.prints("é😀1\n");
  assert.equal(reader.page.url(), ADDRESS);
  await reader.visit(fragment);
  await reader.page.reload();
  await reader.sees(
    "#tabs button",
    /^[^|]*\|outils\.algo\|jeu\.algo\|lien\/\s*jeu\.algo\|lien\/\s*outils\.algo$/,
  );
  await reader.click("outils.algo");
  await reader.hasText("constante A = 2");
});

scenario(
  "#code= opens a program, and runs it only with run=1",
  async (learner) => {
    await learner.hasText('écrire 1 + 1, " & 100 % #"');
    assert.equal(await learner.output(), "");
    await learner.write("écrire 3");
    await learner.visit(`${codeLink("écrire 6 * 7")}&run=1`);
    await learner.prints("42\n");
    await learner.at("#tabs button").first().click();
    await learner.hasText("écrire 3");
  },
  { fragment: codeLink('écrire 1 + 1, " & 100 % #"') },
);

scenario("a link's program can neither read nor write the reader's files", async (learner) => {
  await learner.write("écrire 1");
  for (const [path, mode, refusal] of [
    [`../${FIRST}`, "w", /reste dans le dossier/],
    [`../${FIRST}`, "r", /n'existe pas/],
    [`/${FIRST}`, "w", /reste dans le dossier/],
  ] as const) {
    await learner.visit(`${codeLink(`ouvrir(f, "${path}", "${mode}")`)}&run=1`);
    await learner.sees(".problem", refusal);
  }
  await learner.click(FIRST);
  await learner.hasText("écrire 1");
});

const EXERCISE = `version = 1
enonce = "Lire un entier, et écrire son double."
solution = "corrige.algo"
[[cas]]
nom = "deux"
entrees = ["2"]
attendu = ["4"]
[[cas]]
nom = "cinq"
entrees = ["5"]
attendu = ["10"]
`;

scenario(
  "a link carries an exercise, which Vérifier marks",
  async (learner) => {
    await learner.sees("#statement", "Lire un entier, et écrire son double.");
    await learner.click("Vérifier");
    await learner.sees("#verdict", /1 \/ 2.*Réussi deux.*Raté cinq.*obtenu\s+25/s);
    await learner.write("tant que vrai faire n ← 1 ftant");
    await learner.click("Vérifier");
    await learner.sees("#verdict", /0 \/ 2/);
    await learner.write("lire n\nécrire 2 * n");
    await learner.click("Vérifier");
    await learner.sees("#verdict .title", "Tous les cas sont réussis : 2 / 2");
  },
  { fragment: filesLink({ "double.algo": "lire n\nécrire n * n", "sujet.toml": EXERCISE }) },
);

scenario(
  "an exercise that an empty copy passes is pointed out",
  async (teacher) => {
    await teacher.click("Vérifier");
    await teacher.sees("#verdict .hint", /ne fait rien/);
  },
  { fragment: filesLink({ "a.algo": "écrire 1", "a.toml": '[[cas]]\ninterdit = ["erreur"]' }) },
);

const SOLUTION = "lire n\nécrire 2 * n";

async function linkOf(learner: Learner): Promise<string> {
  await eventually(() => learner.at("#link").inputValue(), /files=/);
  return (await learner.at("#link").inputValue()).slice(ADDRESS.length);
}

/** The names in the link itself, whatever the boxes say. */
function namesIn(fragment: string): string[] {
  const packed = Buffer.from(/files=([\w-]+)/.exec(fragment)?.[1] ?? "", "base64url");
  const files = JSON.parse(inflateSync(packed).toString()) as { name: string }[];
  return files.map(({ name }) => name);
}

/** After a look at each of some tabs. */
async function sharedFrom(teacher: Learner, ...tabs: string[]): Promise<string[]> {
  for (const tab of tabs) await teacher.at("#tabs button").filter({ hasText: tab }).click();
  await teacher.click("Partager");
  const names = namesIn(await linkOf(teacher));
  await teacher.page.keyboard.press("Escape");
  return names;
}

scenario(
  "from any tab, a teacher's link has the exercise, and no solution or other exercise",
  async (teacher) => {
    const [double, triple] = [
      ["double.algo", "notes.txt", "double.toml"],
      ["triple.algo", "triple.toml"],
    ];
    assert.deepEqual(await sharedFrom(teacher, "double.algo"), double);
    assert.deepEqual(await sharedFrom(teacher, "corrige.algo", "double.toml"), double);
    assert.deepEqual(await sharedFrom(teacher, "corrige.algo"), double);
    assert.deepEqual(await sharedFrom(teacher, "corrige.algo", "notes.txt"), ["notes.txt"]);
    assert.deepEqual(await sharedFrom(teacher, "double.algo", "notes.txt"), double);
    assert.deepEqual(await sharedFrom(teacher, "double.algo", "triple.toml"), triple);
    assert.deepEqual(await sharedFrom(teacher, "l'autre.algo"), triple);
  },
  {
    fragment: filesLink({
      "double.algo": '// Lisez "notes.txt", et non "corrige.algo" ou "triple.toml".',
      "double.toml": EXERCISE,
      "corrige.algo": `${SOLUTION} // Voir "notes.txt".`,
      "notes.txt": "12",
      "triple.algo": "// À vous.",
      "triple.toml": `Solution = "./prof/L'autre.algo"\n[[cas]]\nattendu = [`,
      "prof/l'autre.algo": "lire n\nécrire 3 * n",
    }),
  },
);

scenario(
  "an exercise goes without a program, or with a solution that is ticked",
  async (teacher) => {
    await teacher.create("corrige.algo", SOLUTION);
    await teacher.create("double.toml", EXERCISE);
    await teacher.click("Partager");
    const fragment = await linkOf(teacher);
    assert.deepEqual(namesIn(fragment), ["double.toml"]);
    await teacher.page.getByLabel("corrige.algo (une solution)").check();
    await teacher.sees("#link-status", /donne la solution : corrige\.algo/);
    assert.deepEqual(namesIn(await linkOf(teacher)), ["corrige.algo", "double.toml"]);

    const pupil = await teacher.otherWindow(fragment);
    await pupil.sees("#tabs [aria-current=true]", /^lien\/\s*programme\.algo$/);
    await pupil.write(SOLUTION);
    await pupil.click("Vérifier");
    await pupil.sees("#verdict .title", /2 \/ 2/);
    assert.deepEqual(await sharedFrom(pupil), ["programme.algo", "double.toml"]);
  },
);

scenario("a solution that no exercise names is known by its marks", async (teacher) => {
  await teacher.example("moyenne");
  assert.deepEqual(await sharedFrom(teacher, "moyenne.toml"), ["moyenne.toml"]);
});

scenario("a program does not take the exercise of its neighbour", async (teacher) => {
  await teacher.create("double.toml", EXERCISE);
  await teacher.create("double.algo", "// À vous.");
  assert.deepEqual(await sharedFrom(teacher, FIRST), [FIRST]);
});

scenario("a link that starts with data runs its own program, or none", async (learner) => {
  await learner.write('écrire "le mien"');
  await learner.visit(`${filesLink({ "seul.txt": "1" })}&run=1`);
  await learner.sees("#tabs [aria-current=true]", /seul\.txt/);
  await learner.enter("2 + 3");
  await learner.prints("5\n");
  await learner.visit(`${filesLink({ "notes.txt": "1", "a.algo": 'écrire "le sien"' })}&run=1`);
  await learner.prints("le sien\n");
});

const WHOLE = filesLink({ "a.algo": 'écrire "un programme assez long"' });
const BAD_LINKS: Record<string, [string, RegExp]> = {
  "cut short": [WHOLE.slice(0, -9), /abîmé/],
  "not base 64": ["#v=1&files=%%%", /abîmé/],
  "badly escaped": ["#code=%E9crire", /abîmé/],
  "with a bare &": ["#code=écrire%20a&b", /abîmé/],
  "that leaves its folder": [filesLink({ "../a.algo": "" }), /abîmé/],
  "without a file": [filesLink({}), /abîmé/],
  "of a later version": [WHOLE.replace("v=1", "v=2"), /plus récente/],
  "too long": [codeLink("a".repeat(600_000)), /trop gros/],
  "that unpacks to 200 MB": [filesLink({ "a.algo": "a".repeat(200 << 20) }), /trop gros/],
};
for (const [name, [fragment, message]] of Object.entries(BAD_LINKS)) {
  scenario(
    `a link ${name} gets a message`,
    async (learner) => {
      await learner.sees("#notices", message);
      await learner.sees("#tabs button", FIRST);
    },
    { fragment },
  );
}

const MARKUP = "<u onclick=alert(1)>x<img src=x>";

scenario(
  "markup in a name, a program, its output and an exercise stays text",
  async (learner) => {
    const isText = async (selector: string): Promise<void> => {
      await learner.sees(selector, new RegExp(MARKUP.replace(/[()]/g, "\\$&")));
      assert.equal(await learner.at("u, img[src=x]").count(), 0);
    };
    await isText("#tabs");
    await isText("#statement");
    await learner.click("Vérifier");
    await isText("#verdict");
    await learner.click("Exécuter");
    await isText(".move");
    await learner.at(".move").click();
    await isText("#transcript .problem");
    await learner.prints(`${MARKUP}␛]0;titre\n`);
    await learner.click("Python");
    await isText("#python-result");
    await learner.click("Explorer");
    await learner.click("Lancer l'exploration");
    await isText("#explore-result");
    await learner.click("Trace");
    await learner.click("Dresser le tableau");
    await learner.at(".move").click();
    await isText("#trace-result");
    await learner.click("Algorigramme");
    assert.doesNotMatch((await learner.saved("Enregistrer en SVG"))[1], /<(u|img)/);
    await learner.click("Partager");
    await isText("#shared-files");
  },
  {
    fragment: filesLink({
      [`${MARKUP}.algo`]: `x ← choix_de(1, ["${MARKUP}"])\nécrire x, car(27), "]0;titre"\nécrire 1 div (longueur(x) - longueur("${MARKUP}"))`,
      "sujet.toml": `version = 1\nenonce = "${MARKUP}"\n[[cas]]\nnom = "${MARKUP}"\nattendu = ["1"]`,
    }),
  },
);

scenario(
  "the content security policy lets no other script run",
  async (learner) => {
    const hasRun = await learner.page.evaluate(`
    const script = document.createElement("script");
    script.textContent = "window.hasRun = true";
    document.body.append(script);
    "hasRun" in window`);
    assert.equal(hasRun, false);
  },
  { complaint: /Content Security Policy/ },
);
