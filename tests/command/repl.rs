//! The REPL on piped input.

use crate::support::{Said, Workspace, read};

fn repl(input: &str) -> Said {
    Workspace::new().algo("", input)
}

#[test]
fn it_keeps_variables_and_functions_and_shows_values() {
    let input = "n <- 2\nfonction f(x)\n  retourner g(x) * n\nfin fonction\nfonction g(x) retourner x fin fonction\nf(4)\nlire m\n5\n\
        fonction g(x) retourner -x fin fonction\nf(m)\n\"a\" & 1\nsi n > 0:\n  écrire (1 +\n 2)\n\n:vars";
    assert_eq!(
        repl(input).clean(),
        "8\n-10\n\"a1\"\n3\nn = 2\nm = 5\nfonction f(x)\nfonction g(x)\n"
    );
}

#[test]
fn an_error_loses_nothing() {
    let said = repl("x <- 1\nx <- 2  écrire 1 / 0\nécrire (inconnu)\nx\nsi x > 0 alors");
    assert_eq!(said.out, "2\n");
    ["division par zéro", "inconnu", "jamais fermé"]
        .iter()
        .for_each(|cause| said.fails(2, cause));
}

#[test]
fn an_equals_sign_assigns_only_to_a_new_variable() {
    let said = repl("x = 1\nx = 2\nx");
    said.fails(0, "x ← …");
    assert_eq!(said.out, "faux\n1\n");
}

#[test]
fn a_session_is_saved_as_a_program_that_runs() {
    let workspace = Workspace::new().and(
        "jeu.algo",
        "Algorithme a\nVar k : entier\nDébut\n  k ← 3 // trois\nFin",
    );
    let input = ":charger jeu.algo\nfonction f() retourner 1 fin fonction\ny <- 4  y <- 1 / 0\nfonction f() retourner k fin fonction\nf() + y\n:sauver s.algo\n";
    workspace.algo("", input).fails(1, "enregistré");
    assert_eq!(workspace.algo("s.algo", "").clean(), "7\n");
    assert!(workspace.read("s.algo").contains("// trois"));
    workspace
        .algo("", "1\n:save s.algo\nn\n")
        .fails(0, "Le remplacer ?");
    assert_eq!(workspace.algo("s.algo", "").clean(), "7\n");
    workspace
        .algo("", "1\n:save s.algo\no\n")
        .fails(0, "enregistré dans");
    assert_eq!(workspace.read("s.algo"), "écrire 1\n");
}

#[test]
fn commands() {
    let seeded = repl(":seed 3\nRANDOM(10^9)\n:seed 3\nRANDOM(10^9)\n:quitter\n1").clean();
    assert!(matches!(seeded.lines().collect::<Vec<_>>()[..], [first, second] if first == second));
    assert!(
        repl("a <- 1\n:trace\nb <- 2")
            .out
            .ends_with("1     │ b <- 2      │ 1 │ 2*\n")
    );
    repl("a <- 1\n:effacer\na").fails(2, "« a » ne reçoit jamais de valeur");
    repl(":chager x").fails(2, ":charger");
    repl(":seed x").fails(2, ":seed N");
    assert!(
        repl(":aide\n:help TantQue\n:aide len")
            .clean()
            .contains("tant que condition faire")
    );
}

#[test]
fn the_examples_of_the_help_run() {
    for topic in read("src/tools/help/topics.txt").split("== ").skip(1) {
        let (words, text) = topic.split_once('\n').unwrap();
        for word in words.split(", ") {
            assert!(
                repl(&format!(":aide {word}"))
                    .clean()
                    .starts_with(text.trim_end()),
                "{word}"
            );
        }
        if let Some((_, example)) = text.split_once("Exemple :") {
            crate::support::run(example, "12").clean();
        }
    }
}

#[test]
fn it_can_follow_a_file_even_after_an_error() {
    let said = Workspace::with("n ← 41\nécrire 1 / 0").algo("-i essai.algo", "n + 1");
    said.fails(1, "essai.algo:2:8");
    assert_eq!(said.out, "42\n");
}

#[test]
fn a_routine_follows_what_later_entries_define() {
    let input = "fonction f() retourner somme([1, 2]) fin fonction\nprocédure p() x ← 5 fin procédure\n\
        fonction h(t : tableau[D..9] de entier) retourner t[D] fin fonction\nfonction g() retourner f() fin fonction\n\
        g()\nfonction somme(t) retourner 0 fin fonction\ng()\nx : entier\np()\nx\nconstante D = 4\nh([7, 8])";
    assert_eq!(repl(input).clean(), "3\n0\n5\n7\n");
    let input = "fonction f(a) retourner a fin fonction\nfonction g() retourner f(1) fin fonction\n\
        fonction f() retourner 2 fin fonction\ng()";
    repl(input).fails(1, "« f » attend 0 argument");
}

#[test]
fn a_long_entry_ends_where_its_block_does() {
    let nested = "  si n > 0 alors\n    n ← n + 1\n  sinon\n    n ← 1\n  fsi\n".repeat(40);
    let names: String = (0..40)
        .map(|rank| format!("  var v{rank} : entier\n"))
        .collect();
    let indented = "  n ← n + 1\n".repeat(60);
    let input = format!(
        "fonction f(n)\n{names}début\n{nested}  retourner n\nfin\nf(0)\nn ← 0\nsi vrai:\n{indented}\nn\n\
         si vrai alors\n{indented}  n ← ← 1\nn"
    );
    let said = repl(&input);
    assert_eq!(said.out, "40\n60\n60\n");
    said.fails(2, "n ← ← 1");
}

#[test]
fn a_value_that_was_passed_to_a_call_outlives_its_error() {
    let input = "indices depuis 0\ntype R = enregistrement v : liste fin\nr ← R([[1]])\n\
        fonction f(a : R) ajouter(a.v, 2)  retourner 1 / 0 fin fonction\nr ← f(r)\nr\n\
        procédure p(var a) ajouter(a, 3)  écrire 1 / 0 fin procédure\np(r.v[0])\nr";
    assert_eq!(repl(input).out, "R(v: [[1]])\nR(v: [[1, 3]])\n");
}
