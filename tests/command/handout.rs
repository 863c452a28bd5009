//! What a teacher prints: traces to fill in, single charts, and help.

use crate::support::Workspace;

const PROGRAM: &str = "Algorithme Menu\nfonction double(n)\n  retourner 2 * n\nfin fonction\nprocédure rien(z)\n  Afficher z\nfin procédure\nlire choix\nselon choix\n  cas 1, 2 : Afficher \"a\"\n  cas 3..9 : x <- double(choix) + 70\nfselon";

fn output(arguments: &str) -> String {
    Workspace::with(PROGRAM)
        .algo(&format!("{arguments} essai.algo"), "4\n")
        .clean()
}

#[test]
fn a_trace_words_its_cases_and_drops_idle_columns() {
    let table = output("trace");
    assert!(
        table.contains("choix = 1 ou choix = 2") && table.contains("3 ≤ choix ≤ 9"),
        "{table}"
    );
    assert!(!table.contains("rien.z"));
    assert!(output("trace --format csv").contains("rien.z"));
    assert!(output("trace --vars z").contains("rien.z"));
}

#[test]
fn changes_keeps_the_rows_of_the_shown_variables() {
    assert_eq!(output("trace --changes --vars x").lines().count(), 3);
    let endless = Workspace::with("x ← 1\ntant que vrai faire écrire x ftant");
    assert!(
        endless
            .algo("trace --changes --max-rows 5 essai.algo", "")
            .out
            .contains("--max-rows")
    );
}

#[test]
fn a_blank_trace_gives_no_answer() {
    let table = output("trace --blank");
    assert!(table.contains("double(4) vaut …"), "{table}");
    assert!(!table.contains("78") && !table.contains("vrai"), "{table}");
}

#[test]
fn latex_shows_a_text_and_does_not_obey_it() {
    let workspace = Workspace::with("t ← \"\\input{x} $&#%_^~\"");
    let table = workspace
        .algo("trace --format latex essai.algo", "")
        .clean();
    assert!(table.starts_with("\\begin{tabular}{|l|l|l|}"), "{table}");
    assert!(table.contains(r"t $\leftarrow$ "), "{table}");
    assert!(
        table.contains(r"\textbackslash{}input\{x\} \$\&\#\%\_\textasciicircum{}\textasciitilde{}"),
        "{table}"
    );
}

#[test]
fn one_chart_is_drawn_in_the_authors_words() {
    let routine = output("export svg --routine RIEN");
    assert!(
        routine.contains("Afficher z") && !routine.contains("double"),
        "{routine}"
    );
    let main = output("export svg --routine principal");
    assert!(
        main.contains(">Menu<") && main.contains("x &lt;- double") && !main.contains("rien("),
        "{main}"
    );
    assert_eq!(main, output("export svg --routine menu"));
    Workspace::with(PROGRAM)
        .algo("export svg --routine triple essai.algo", "")
        .fails(2, "Menu, double, rien");
}

#[test]
fn help_needs_no_session_and_takes_no_name() {
    let workspace = Workspace::new();
    let help = workspace.algo("aide tant que", "").clean();
    assert!(help.contains("tant que"));
    assert_eq!(
        workspace
            .algo("", "aide tant que\nexit\nécrire 1\n")
            .clean(),
        help
    );
    assert_eq!(
        workspace.algo("", "aide ← 2\naide\nquitter\n3\n").clean(),
        "2\n"
    );
    workspace.algo("aide pourr", "").fails(2, "algo aide pour");
}
