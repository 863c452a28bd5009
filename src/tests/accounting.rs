//! Reading loses nothing: each character is in the tree or among the skipped spans, and a statement
//! is never skipped in silence.

use proptest::prelude::*;
use proptest::sample::select;

use super::front_end::damaged_programs;
use super::generator::{Grammar, programs};
use super::{Script, compiled, for_all};
use crate::eval::Mode;
use crate::source::{Span, is_invisible};
use crate::syntax::ast::{StmtKind, TypeDefinition};
use crate::syntax::lexer::Lexeme;
use crate::syntax::skipped::Reason;
use crate::syntax::tokens::{Role, Token};
use crate::syntax::{ClauseText, visit};

/// Programs in which much is skipped or rewritten.
const GRAMMAR: Grammar = &[
    ("program", "<head>x ← 1\n<block><tail>"),
    (
        "head",
        "\n|Mon titre\nAlgorithme essai\n|Algorithme essai\nRôle : rien du tout\nx : entier (le total)\n|```algo\n",
    ),
    (
        "tail",
        "\n|\nTDO\nObjet\tType\nz\tentier\tun total\n|\n┌───┬───┐\n│ Objet │ Type │ Rôle │\n│ z │ entier │ un total │\n│ w │ on ne sait pas │\n└───┴───┘",
    ),
    (
        "block",
        "<line>|<line><line>||<line><block>|si <value> est pair alors\n<block>fsi\n|tant que (x > 9) {\n<block>}\n",
    ),
    ("line", "<lead><statement><end>\n"),
    ("lead", " |  |• |│ |- |{ un mot } |/* a */ "),
    (
        "statement",
        "x ← <value>|écrire <value>|ajouter <value> à x|incrémenter x|{ x ← <value> }|lire x puis dire x|affecter à x la valeur <value>",
    ),
    (
        "end",
        " | ;|.| // un mot| { un mot }| ── un mot| % un mot %|, x ← 2",
    ),
    (
        "value",
        "x|1|2 500|0,5|x ─ 1||x / 2x|min(x * 0,2, <value>)|(<value>)|somme([1 ; <value>])",
    ),
];

fn accounts_for(text: &str) -> Result<(), TestCaseError> {
    let compiled = compiled(text);
    let (file, parsed) = (compiled.sources.main(), &compiled.parsed);
    let skipped = || parsed.skipped.iter().map(|each| each.span);
    let mut is_covered = vec![false; file.text.len()];
    for span in skipped()
        .chain(parsed.layout.iter().map(|clause| clause.span))
        .filter(|span| file.holds(*span))
    {
        is_covered[file.range(span)].fill(true);
    }
    let is_lost = |&(at, c): &(usize, char)| {
        !is_covered[at] && !c.is_whitespace() && !is_invisible(c) && c != '\u{1A}'
    };
    prop_assert_eq!(file.text.char_indices().find(is_lost), None);
    if parsed.has_errors() {
        return Ok(());
    }

    // A clause that holds a value must have left something in the tree.
    let mut in_tree: Vec<Span> = Vec::new();
    for body in visit::bodies(&parsed.program.statements) {
        visit::walk(body, &mut |statement| {
            in_tree.push(statement.span);
            in_tree.extend(statement.expressions().iter().map(|each| each.span));
            if let StmtKind::DefineType(_, TypeDefinition::Record(fields)) = &statement.kind {
                in_tree.extend(fields.iter().map(|field| field.name.span));
            }
        });
    }
    let is_value = |token: &Token| {
        matches!(token.lexeme, Lexeme::Int | Lexeme::Real | Lexeme::Text)
            || token.role == Role::Variable && token.keyword.is_none()
    };
    for clause in parsed
        .layout
        .iter()
        .filter(|clause| clause.wording == ClauseText::Code && clause.echo.is_none())
    {
        let is_reported = parsed
            .diagnostics
            .iter()
            .any(|each| clause.span.contains(each.span));
        let has_value = !is_reported
            && parsed
                .tokens
                .list
                .iter()
                .any(|token| clause.span.contains(token.span) && is_value(token));
        prop_assert!(
            !has_value || in_tree.iter().any(|span| clause.span.contains(*span)),
            "{}",
            file.slice(clause.span)
        );
    }
    Ok(())
}

#[test]
fn every_character_of_a_generated_program_is_accounted_for() {
    for_all(2000, programs(GRAMMAR, 6), |text| accounts_for(&text));
}

#[test]
fn every_character_of_a_damaged_program_is_accounted_for() {
    for_all(3000, damaged_programs(), |text| accounts_for(&text));
}

/// Each place where text can be skipped, which `§` marks.
const PLACES: &[&str] = &[
    "§\nAlgorithme essai\n¤",
    "Algorithme essai §\n¤",
    "Algorithme essai\nRôle : §\nDébut\n¤\nFin",
    "k : entier (§)\n¤",
    "k : entier - §\n¤",
    "k : entier tel que §\n¤",
    "¤\n// §",
    "¤\n# §",
    "¤\n/* § */",
    "¤\n(* § *)",
    "¤\n-- §",
    "¤\nk ← 1 % § %",
    "¤\n{ § }",
    "¤\n{\n§\n}",
    "¤\nlire k { § }",
    "¤\nsi vrai alors { § } fsi",
    "¤\nsi (vrai) { § }",
    "¤\nsi vrai alors { § }\n  lire k\n  k ← 1\n  k ← 2\nfsi",
    "¤\npour k de 1 à 1 faire\n{ § }\nfpour",
    "¤\n│ §",
    "¤\n| §",
    "¤\n│ § │",
    "¤\n│ k │ § │",
    "¤\n── § ──",
    "¤\nk ← 1 │ §",
    "¤\nk ← 1 ── §",
    "¤\n``` §",
    "¤\n• §",
    "¤\n- §",
    "1. ¤\n2. §\n3. k ← 1",
    "¤\nTDO\nObjet | Type\nk | entier | §\nDébut",
    "¤\n│ Objet │ Type │\n│ k │ entier │ § │",
    "¤\n│ Objet │ Type │\n│ k │ § │",
];

/// Each makes `témoin` 7.
const STATEMENTS: &[&str] = &[
    "témoin ← 7",
    "témoin <- témoin + 1",
    "témoin++",
    "témoin prend la valeur 7",
    "incrémenter témoin",
    "mettre 7 dans témoin",
    "lire témoin",
    "lire(témoin)",
    "marquer()",
    "marquer",
    "si vrai alors témoin ← 7 fsi",
];

#[test]
fn a_statement_runs_or_is_reported_or_stands_in_a_true_comment() {
    let others = select(&["", "\n{ un mot }", "\n// un mot"][..]);
    for_all(
        4000,
        (select(PLACES), select(STATEMENTS), others),
        |(place, statement, other)| {
            // A word in a title or in a table may name a routine without calling it.
            let names_routines =
                place == PLACES[1] || place.contains("Objet") || place.contains("k │ §");
            prop_assume!(statement != "marquer" || !names_routines);
            let text = place.replace('¤', "témoin ← 6").replace('§', statement);
            let at = place.replace('¤', "témoin ← 6").find('§').unwrap();
            let ending = "procédure marquer() témoin ← 7 fin procédure";
            let shown = if place.ends_with("Fin") {
                text.replace("\nFin", "\nécrire témoin\nFin")
            } else {
                text + "\nécrire témoin"
            };
            let compiled = compiled(&format!("{shown}{other}\n{ending}"));
            let span = compiled.sources.main().span(at, at + statement.len());
            let is_reported = compiled.diagnostics.iter().any(|each| {
                each.is_error() || each.span.start < span.end && span.start < each.span.end
            });
            let is_comment = compiled
                .parsed
                .skipped
                .iter()
                .any(|each| each.reason == Reason::Comment && each.span.contains(span));
            let runs = || Script::run(&compiled, Mode::Fast, &[7, 7]).0.output == "7\n";
            prop_assert!(is_reported || is_comment || runs(), "{shown}{other}");
            Ok(())
        },
    );
}
