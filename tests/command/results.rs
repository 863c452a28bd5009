//! A program gets the result that its author meant, or is refused.

use crate::support::{Workspace, run};

fn check(program: &str) -> crate::support::Said {
    Workspace::with(program).algo("check essai.algo", "")
}

const POINTS: &str = "indices depuis 0
type P = enregistrement x : entier fin
procédure avance(var p) p.x ← p.x + 1 fin procédure
procédure montre(var p) p.x ← 0  écrire p.x fin procédure
t ← [P(1)]  m ← [[1, -2]]\n";

#[test]
fn a_change_to_the_copy_of_a_pour_chaque_is_refused() {
    for lost in [
        "pour chaque e dans t faire e.x ← e.x + 1 fpour",
        "pour chaque e dans t faire si e.x > 0 alors lire e.x fsi fpour",
        "pour chaque e dans t faire avance(e) fpour",
        "pour chaque e dans t faire e.x ← 0 fpour\npour chaque e dans t faire écrire e.x fpour",
        "pour chaque r dans m faire trier(r) fpour",
        "pour chaque (k, r) dans [(1, [2])] faire écrire k  ajouter(r, 1) fpour",
        "pour chaque r dans m faire pour j de 0 à longueur(r) - 1 faire si r[j] < 0 alors r[j] ← 0 fsi fpour fpour",
    ] {
        check(&format!("{POINTS}{lost}")).fails(2, "n'est qu'une copie de l'élément");
    }
    for (kept, shown) in [
        (
            "pour chaque e dans t faire e.x ← 5  écrire e.x fpour",
            "5\n",
        ),
        ("pour chaque e dans t faire montre(e) fpour", "0\n"),
        ("pour chaque e dans t faire e.x ← 6 fpour écrire e.x", "6\n"),
        (
            "q ← nouveau P  pour chaque e dans [q] faire e.x ← 7 fpour écrire q.x",
            "7\n",
        ),
    ] {
        assert_eq!(run(&format!("{POINTS}{kept}"), "").clean(), shown);
    }
    let whole = run(
        "t ← [1]  pour chaque x dans t faire x ← 2 * x fpour écrire t",
        "",
    );
    whole.fails(0, "copie de l'élément");
}

#[test]
fn a_text_is_never_added_to_a_total() {
    for program in [
        "s ← 0  pour chaque c dans \"12\" faire s ← s + c fpour écrire s",
        "lire mot  s ← 0  pour chaque c dans mot faire s += c fpour écrire s",
        "fonction f(m) si m = \"\" alors retourner 0 fsi retourner gauche(m, 1) + f(\"\") fin fonction écrire f(\"1\")",
        "s ← 0  s ← extraire(\"12\", 1, 1) + s  écrire s",
    ] {
        check(program).fails(2, "entier(");
    }
    for program in [
        "s ← 0  pour chaque c dans [1, \"2\"] faire s ← s + c fpour",
        "indices depuis 0  t ← [0]  t[0] ← t[0] + 1 + \"2\"",
    ] {
        run(program, "").fails(1, "entier(");
    }
    let joined = "m ← 5  m ← \"0\" + m\nn ← 1  n ← n & \"er\"\nlire k  k ← k + \"e\"\nécrire m, \" \", n, \" \", k";
    assert_eq!(run(joined, "2").clean(), "05 1er 2e\n");
}

#[test]
fn a_position_from_one_is_no_index_from_zero() {
    let through = "mot ← \"chat\"\nécrire mot[0]\np ← trouve(mot, \"h\")\nécrire mot[p]";
    check(through).fails(2, "p - 1");
    let direct = "mot ← \"chat\"\nécrire mot[trouve(mot, \"h\")]";
    assert_eq!(run(direct, "").clean(), "h\n");
    assert_eq!(
        run(&through.replace("[p]", "[p - 1]"), "").clean(),
        "c\nh\n"
    );
    let counts = "indices depuis 0\nn[trouve(\"ab\", \"b\")] ← 1\nécrire n[2]";
    assert_eq!(run(counts, "").clean(), "1\n");
}

#[test]
fn a_counter_from_one_shows_one_unless_something_hints_at_zero() {
    for (program, shown) in [
        ("n ← 2  pour i de 1 à n faire écrire t[i] fpour", "4\n5\n"),
        ("pour i de 2 à 1 pas -1 faire écrire t[i] fpour", "5\n4\n"),
        (
            "i ← 1  tant que i < 3 faire écrire t[i]  i++ ftant",
            "4\n5\n",
        ),
    ] {
        assert_eq!(run(&format!("t ← [4, 5, 6]\n{program}"), "").clean(), shown);
    }
    for (program, shown) in [
        (
            "t ← [4, 6]  pour i de 1 à 1 faire écrire t[i] - t[i - 1] fpour",
            "2\n",
        ),
        (
            "jours ← [0, 31, 28]  pour m de 1 à 2 faire écrire jours[m] fpour",
            "31\n28\n",
        ),
    ] {
        let said = run(program, "");
        assert_eq!(
            (
                said.out.as_str(),
                said.err.matches("commencent ici à 0").count()
            ),
            (shown, 1)
        );
        check(program).fails(0, "commencent ici à 0");
    }
    check("d ← dictionnaire()  d[1] ← 2  u[3] ← 1  écrire d[1], u[3]").clean();
}

#[test]
fn a_whole_part_that_is_due_to_rounding_warns() {
    for (value, shown) in [
        ("ent(x * 100)", "28\n"),
        ("entier(x * 100)", "28\n"),
        ("plafond(0.1 * 3 * 10)", "4\n"),
    ] {
        let said = run(&format!("x ← 0.29  écrire {value}"), "");
        said.fails(0, "à cause d'un arrondi");
        assert_eq!(said.out, shown);
    }
    assert_eq!(
        run(
            "écrire ent(0.1 * 3 * 10), ent(2.9999999), ent(1e13 + 0.9)",
            ""
        )
        .clean(),
        "3 2 10000000000000\n"
    );
}

#[test]
fn an_input_must_be_what_its_uses_ask_for() {
    run("lire n  écrire n + 1", "douze").fails(1, "n'est pas un nombre");
    run("lire b  tant que b faire b ← faux ftant", "bof").fails(1, "n'est pas un booléen");
    run("s ← 0  pour i de 1 à 2 faire s ← s + lire() fpour", "1\nx")
        .fails(1, "n'est pas un nombre");
    for (program, typed, shown) in [
        ("lire tel  écrire tel", "06 12 34", "06 12 34\n"),
        ("lire code  écrire code", "12 34", "12 34\n"),
        ("lire a  lire b  écrire b, a", "12 34", "34 12\n"),
        ("lire a, b  écrire a + b", "01 2,5", "3.5\n"),
        ("lire t[1]  lire t[2]  écrire t", "2,5\n03", "[2.5, 3]\n"),
        (
            "d : dictionnaire  lire d[\"nom\"], d[\"âge\"]  écrire d[\"âge\"] * 2",
            "Zoé 4",
            "8\n",
        ),
        (
            "lire c  si c = 1 alors écrire 1 sinon écrire 0 fsi",
            "x",
            "0\n",
        ),
        ("lire e  écrire e", "👩\u{200D}🏫", "👩\u{200D}🏫\n"),
    ] {
        assert_eq!(run(program, typed).clean(), shown, "{program}");
    }
}

#[test]
fn only_the_names_under_entrees_are_read() {
    let prose = "Entrée : le total des points\nVariables total, x : entier\nDébut\nlire x\nécrire total + x\nFin";
    check(prose).fails(2, "« total » ne reçoit jamais de valeur");
    let named = "Entrée : un entier total, et le nombre n de points\nécrire total - n";
    assert_eq!(run(named, "5\n3").out, "2\n");
    let twice = "Entrée : n\nrépéter\n  lire n\njusqu'à n > 0\nécrire n";
    assert_eq!(run(twice, "4").clean(), "4\n");
}

#[test]
fn a_run_says_that_there_is_nothing_to_run() {
    for idle in ["", "procédure main(n) écrire n fin procédure"] {
        run(idle, "").fails(0, "rien à exécuter");
        check(idle).clean();
    }
    let main = "procédure principal() écrire 1 fin procédure\n";
    assert_eq!(run(&format!("{main}principal()"), "").clean(), "1\n");
    let importer =
        Workspace::with("importer \"outils\\table.algo\"\nécrire 2").and("outils/table.algo", main);
    assert_eq!(importer.algo("essai.algo", "").clean(), "2\n");
}

#[test]
fn spaces_between_words_are_explained_and_can_be_turned_off() {
    let workspace = Workspace::with("écrire \"Il reste\", 3");
    assert!(
        workspace
            .algo("check --explain essai.algo", "")
            .clean()
            .contains("mises entre un mot et une valeur")
    );
    assert_eq!(
        workspace
            .and("notation.toml", "espaces = false")
            .algo("essai.algo", "")
            .clean(),
        "Il reste3\n"
    );
    assert_eq!(
        run("écrire \"mot\", 1, \" et \", 2", "").clean(),
        "mot1 et 2\n"
    );
}

#[test]
fn a_backslash_parts_folders() {
    let program = "nom ← \"notes\\tri.txt\"  ouvrir(f, nom, \"w\")  écrire(f, 1)";
    let workspace = Workspace::with(program).and("notes/tri.txt", "");
    workspace.algo("essai.algo", "").clean();
    assert_eq!(workspace.read("notes/tri.txt"), "1\n");
}

#[test]
fn a_typed_file_of_version_1_opens_whole_and_can_grow() {
    let program = "notation tunisie\nt : chaîne\nOuvrir(\"v.dat\", f, \"ab\")  Écrire(f, \"a\\nb\")  Fermer(f)
Ouvrir(\"v.dat\", f, \"rb\")  tant que non Fin_fichier(f) faire Lire(f, t)  Écrire(\"<\" + t + \">\") ftant";
    let workspace = Workspace::with(program).and("v.dat", "c:\\notes\n\n 12 \n0.333333333333\n");
    assert_eq!(
        workspace.algo("essai.algo", "").clean(),
        "<c:\\notes>\n<>\n< 12 >\n<0.333333333333>\n<a\nb>\n"
    );
}

#[test]
fn algobox_reads_several_cells_and_draws_between_bounds_in_any_order() {
    let program =
        "notation algobox\nLIRE L[2]\nLIRE L[5]\nAFFICHER* L[4] + L[5] + ALGOBOX_ALEA_ENT(9, 8)";
    assert_eq!(
        Workspace::with(program)
            .algo("essai.algo --draws 8", "1:2:30\n400")
            .clean(),
        "438\n"
    );
}

#[test]
fn a_name_with_two_likely_meanings_is_refused() {
    check("écrire log(100)").fails(2, "log10");
    assert_eq!(run("écrire log(81) / log(3)", "").clean(), "4\n");
    check("lire N\nn ← 0\ntant que n < N faire n ← n + 1 ftant").fails(2, "une variable ou deux");
    check("fonction f(n) retourner n + N fin fonction\nN ← 1  écrire f(2)")
        .fails(2, "une variable ou deux");
    assert_eq!(
        run("Total ← 1\ntotal ← total + 1\nécrire Total", "").out,
        "2\n"
    );
}

#[test]
fn a_type_is_neither_a_variable_nor_the_built_in_of_its_name() {
    let types = "type Max = enregistrement a, b : entier fin\n";
    assert_eq!(
        run(&format!("{types}écrire Max(1, 2).a, max(1, 2)"), "").clean(),
        "1 2\n"
    );
    check(&format!("{types}t : tableau[1..2] de Max\nMax.a ← 1")).fails(2, "est un type");
}

#[test]
fn reports_look_for_whole_words_and_numbers() {
    let dice = Workspace::with(
        "n ← aléa(1, 4)  si n = 1 alors écrire \"Égal : 6\" sinon écrire \"inégal : \", 4 * n, -6, 6.5 fsi",
    );
    for goal in ["egal", "6"] {
        assert_eq!(
            dice.algo(&format!("explore essai.algo --json --goal {goal}"), "")
                .json()["chance"],
            0.25
        );
    }
    let referee = Workspace::with(
        "j ← 1  lire c  si c = 1 alors écrire \"dix\" sinon écrire \"dixième\" fsi",
    );
    let said = referee.algo(
        "solve essai.algo --json --inputs 1..2 --player j --wins dix --wins nul",
        "",
    );
    assert_eq!(said.json()["best"], serde_json::json!(["1"]));
}

#[test]
fn first_fixes_moves_and_a_puzzle_s_best_moves_are_its_shortest() {
    let walk = Workspace::with(
        "x ← 0  tant que x ≠ 4 faire x ← (x + choix_de(1, [1, 2, 3])) mod 7 ftant victoire_de(1)",
    );
    let solved = |options: &str| walk.algo(&format!("solve essai.algo --json {options}"), "");
    assert_eq!(solved("--first 1").json()["best"], serde_json::json!(["3"]));
    assert_eq!(
        solved("--first 1,1").json()["best"],
        serde_json::json!(["2"])
    );
    solved("--first 9").fails(2, "1, 2 ou 3");
    let explored = walk.algo("explore essai.algo --json --first 3", "").json();
    assert_eq!(
        explored["endings"][0]["inputs"],
        serde_json::json!(["3", "1"])
    );
}

#[test]
fn two_spellings_under_entrees_are_not_taken_for_one_input() {
    check("Entrées : la longueur L et la largeur l\nécrire L * l").fails(2, "une variable ou deux");
    assert_eq!(run("Entrées : L, l\nécrire L * l", "3\n4\n").out, "12\n");
}

#[test]
fn no_space_parts_an_ending_from_its_stem_or_a_label_from_its_number() {
    let program = "r ← \"chant\"\nécrire \"Radical\", r\nécrire r, \"ons\"\nouvrir(f, \"d.txt\", \"w\")\nécrire(f, \"eleve\", 3)";
    let workspace = Workspace::with(program);
    assert_eq!(
        workspace.algo("essai.algo", "").clean(),
        "Radical chant\nchantons\n"
    );
    assert_eq!(workspace.read("d.txt"), "eleve3\n");
}

#[test]
fn a_game_that_first_plays_to_its_end_has_a_winner() {
    let game = "choix_de(1, [1])\nchoix_de(2, [1])\nvictoire_de(1)";
    let said = Workspace::with(game).algo("solve essai.algo --first 1,1", "");
    assert!(said.out.starts_with("Le joueur 1 gagne"), "{said:?}");
}

#[test]
fn a_call_behind_a_bar_is_not_lost_before_a_bare_fin() {
    let program = "procédure salut() écrire 1 fin procédure\nsi vrai\n┃ salut\nfin\n";
    assert_eq!(run(program, "").clean(), "1\n");
}

#[test]
fn simulate_plays_the_moves_that_first_fixes() {
    // Only taking 2 wins, and the computer would.
    let game = "tas ← 6  joueur ← 1\ntant que vrai faire\ntas ← tas - choix_de(joueur, 1..min(3, tas))\nsi tas = 0 alors victoire_de(joueur) fsi\njoueur ← 3 - joueur\nftant";
    let simulate = |options: &str| {
        Workspace::with(game).algo(
            &format!("simulate essai.algo --games 20 --json {options}"),
            "",
        )
    };
    for (options, winner) in [
        ("--pc 1,2 --first 1", 2),
        ("--pc 2 --first 1", 2),
        ("--first 2,1,3", 1),
    ] {
        let endings = simulate(options).json()["endings"].take();
        assert_eq!(
            endings[0]["line"],
            format!("Le joueur {winner} a gagné"),
            "{options}"
        );
        assert_eq!(endings[0]["count"], 20, "{options}");
    }
    simulate("--first 9").fails(2, "pas un coup possible");
}

#[test]
fn a_built_in_yields_only_to_a_name_that_can_take_the_call() {
    for (program, expected) in [
        ("t ← [4, 5]\nmax ← t[0]\nécrire max(max, t[1])", "5\n"),
        ("t ← [4, 5]\nsomme ← t[0]\nécrire somme(t)", "9\n"),
        (
            "somme ← [4, 5]\npour i de 0 à 0 faire écrire somme(i) fpour",
            "4\n",
        ),
        (
            "longueur ← [4, 5]\nécrire longueur(1), \" \", longueur(\"abc\")",
            "5 3\n",
        ),
        (
            "max : tableau[1..2] de entier\nmax(2) ← 7\nécrire max(2)",
            "7\n",
        ),
    ] {
        assert_eq!(crate::support::run(program, "").out, expected, "{program}");
    }
    let importer = "importer \"outils.algo\"\nfonction somme(t) retourner 0 fin fonction\nécrire total(), somme([1])";
    let workspace = Workspace::with(importer).and(
        "outils.algo",
        "fonction total() retourner somme([1, 2]) fin fonction",
    );
    assert_eq!(workspace.algo("essai.algo", "").out, "3 0\n");
}

#[test]
fn a_refusal_offers_a_fix_for_each_reading() {
    let said = Workspace::with("p ← (0,1)\nécrire p\n").algo("check --json essai.algo", "");
    let problems: serde_json::Value = serde_json::from_str(&said.out).unwrap();
    assert_eq!(problems[0]["fix"][0]["text"], ", ");
    assert_eq!(problems[0]["other_fix"][0]["text"], "0.1");
}
