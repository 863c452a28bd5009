//! `algo export svg` and `algo export mermaid`.

use crate::support::Workspace;

#[test]
fn the_chart_follows_the_program() {
    let program = "procédure p() fin procédure\npour i de 1 à 3 faire\n  lire x\n  si x = 0 alors continuer sinon si x = 1 alors sortir fsi\n  p()\nfpour";
    insta::assert_snapshot!(
        Workspace::with(program)
            .algo("export mermaid essai.algo", "")
            .clean()
    );
}

#[test]
fn texts_stay_text_and_long_ones_are_wrapped() {
    let workspace = Workspace::with(format!(
        "écrire \"<b>&'`%%\", 1 < 2\nécrire \"{}\"",
        "mot ".repeat(40)
    ));
    workspace.algo("export svg essai.algo -o a.svg", "").clean();
    let svg = workspace.read("a.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert!(
        texts.contains(&"écrire \"<b>&'`%%\", 1 < 2")
            && texts.iter().all(|text| text.chars().count() <= 36),
        "{texts:?}"
    );
    workspace
        .algo("export mermaid essai.algo -o a.md", "")
        .clean();
    assert!(
        workspace.read("a.md").starts_with("```mermaid\n")
            && workspace
                .read("a.md")
                .contains("#quot;#lt;b#gt;#amp;'#96;#37;#37;#quot;, 1 #lt; 2")
    );
}

#[test]
fn any_name_of_an_input_gets_the_shape_of_lire() {
    let shape = |name: &str| {
        let program = format!("n ← {name}(\"?\")");
        Workspace::with(program)
            .algo("export mermaid essai.algo", "")
            .clean()
            .replace(name, "")
    };
    assert_eq!(
        [shape("demander"), shape("entrer")],
        [shape("lire"), shape("lire")]
    );
    assert_ne!(shape("nombre"), shape("lire"));
}
