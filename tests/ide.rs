//! What an editor is told of a text.

use std::path::Path;
use std::rc::Rc;

use allumette::tools::files::Memory;
use allumette::tools::ide::{self, Margins, Style, Utf16};
use allumette::tools::{Compiled, compile};

const NAME: &str = "jeu.algo";

fn neighbours(files: &[(&str, &str)]) -> Rc<Memory> {
    let mut memory = Memory::default();
    for (name, text) in files {
        memory.insert(name, *text);
    }
    Rc::new(memory)
}

fn compiled(text: &str, files: &[(&str, &str)]) -> Compiled {
    compile(NAME, Some(Path::new(NAME)), text, neighbours(files))
}

fn coloured<'t>(text: &'t str, files: &[(&str, &str)], style: Style) -> Vec<&'t str> {
    let all = ide::Analysis::new(compiled(text, files))
        .highlights()
        .into_iter();
    let chosen = all.filter(|each| each.style == style);
    chosen.map(|each| &text[each.range]).collect()
}

/// Types each line without a margin, and takes those that are offered.
fn typed(text: &str) -> String {
    let mut done = String::new();
    for line in text.lines() {
        done += line.trim_start();
        let Margins { last, next } =
            ide::margins(Path::new(NAME), &done, done.len(), neighbours(&[]));
        if let Some(margin) = last {
            let start = done.rfind('\n').map_or(0, |end| end + 1);
            done.replace_range(start.., &(margin + line.trim_start()));
        }
        done += &format!("\n{next}");
    }
    done
}

#[test]
fn a_name_that_hides_a_keyword_is_not_coloured_as_one() {
    let text = "pas ← 2\nécrire pas";
    assert_eq!(coloured(text, &[], Style::Keyword), ["écrire"]);
}

#[test]
fn a_courses_own_words_are_keywords() {
    let course = "version = 1\n[mots]\nproclamer = \"écrire\"";
    let files = [("notation.toml", course)];
    assert_eq!(
        coloured("proclamer 1", &files, Style::Keyword),
        ["proclamer"]
    );
}

#[test]
fn each_kind_of_block_is_indented_as_it_is_typed() {
    let programs = [
        "répéter\n  si a alors\n    lire x\n  sinon si b alors\n    lire y\n  sinon\n    lire z\n  fsi\njusqu'à x = 0\n",
        "Algorithme essai\nVariables\n  n : entier\nDébut\n  // une note\n  lire n\nFin\n",
        "fonction f(n)\n  si n = 0 alors retourner 1 fsi\n  retourner n\nfin fonction\n",
        "type Point = enregistrement\n  x : réel\nfin enregistrement\n",
        "tant que x > 0 faire\n  x ← (1 +\n  2)\nftant\n",
    ];
    for program in programs {
        assert_eq!(typed(program), program);
    }
}

#[test]
fn margins_are_as_wide_as_the_authors() {
    let margins = |text: &str| ide::margins(Path::new(NAME), text, text.len(), neighbours(&[]));
    assert_eq!(margins("si a alors\n    si b alors").next, " ".repeat(8));
    let closed = margins("si a alors\n\tsi b alors\n\t\tlire x\n\t\tfsi");
    assert_eq!((closed.last.as_deref(), &*closed.next), (Some("\t"), "\t"));
}

#[test]
fn text_with_two_readings_has_a_fix_for_each() {
    let analysis = ide::Analysis::new(compiled("x ← 4\nécrire 1/2x", &[]));
    let fixes = analysis.underlines().remove(0).fixes;
    let titles: Vec<_> = fixes.iter().map(|fix| &fix.title).collect();
    assert_eq!(titles, ["Écrire « (2x) »", "Écrire « (1/2) * »"]);
}

#[test]
fn a_fix_is_named_and_its_edits_work() {
    let mut text = "été ← 1\nécrire étté".to_owned();
    let found = ide::Analysis::new(compiled(&text, &[]))
        .underlines()
        .remove(0);
    assert_eq!(&text[found.range], "étté");
    let fix = found.fixes.into_iter().next().unwrap();
    assert_eq!(fix.title, "Remplacer « étté » par « été »");
    for (range, new) in fix.edits.into_iter().rev() {
        text.replace_range(range, &new);
    }
    assert_eq!(text, "été ← 1\nécrire été");
}

#[test]
fn names_are_completed_in_a_broken_program_and_through_imports() {
    let files = [("outils.algo", "constante TOTAL_MAXI = 9")];
    let names = ide::names(&compiled(
        "importer \"outils.algo\"\ntotal ← 0\nsi (",
        &files,
    ));
    let found = ide::completions("tota", &names);
    let words: Vec<&str> = found.iter().map(|each| &*each.word).collect();
    assert_eq!(words, ["TOTAL_MAXI", "total"]);
}

#[test]
fn only_numbers_are_offered_for_a_range() {
    let text = "constante N = 9\nnom ← \"a\"\np ← 3\np ← 4\nécrire N, nom, p";
    let numbers = ide::settable_numbers(&compiled(text, &[]));
    let found: Vec<(&str, &str)> = numbers
        .iter()
        .map(|each| (&*each.name, &*each.value))
        .collect();
    assert_eq!(found, [("N", "9"), ("p", "3")]);
}

#[test]
fn bytes_become_utf16_units() {
    let text = "a←😀é\nb";
    let utf16 = Utf16::of(text);
    for at in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
        assert_eq!(utf16.units(at), text[..at].encode_utf16().count());
    }
}
