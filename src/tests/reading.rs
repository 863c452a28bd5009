//! Nothing acts at a distance, and a small word can be a variable anywhere.

use proptest::prelude::*;
use proptest::sample::select;

use super::script::Script;
use super::{compiled, for_all, with_deep_stack};
use crate::eval::Mode;
use crate::syntax::keywords::{self, Class};

/// The output, or the first error.
fn outcome(text: &str) -> String {
    let compiled = compiled(text);
    if let Some(error) = compiled.first_error() {
        return format!("erreur : {}", error.message);
    }
    let (script, error) = Script::run(&compiled, Mode::Fast, &[3, 1, 4, 1, 5, 9, 2, 6]);
    script.output + &error.map(|error| error.message).unwrap_or_default()
}

/// The keywords of one word that need no declaration to be names, and each word of longer ones.
fn small_words() -> Vec<&'static str> {
    let words = keywords::spellings().flat_map(|(_, spelling)| spelling.split(' '));
    let is_free = |word: &&str| {
        keywords::lookup(&crate::source::fold(word))
            .is_none_or(|keyword| !keyword.has(Class::Reserved))
    };
    let mut words: Vec<&str> = words
        .filter(|word| word.chars().all(char::is_alphabetic))
        .filter(is_free)
        .chain(["a"])
        .collect();
    words.sort();
    words.dedup();
    words
}

/// Each leans on how one word is read, or on how its blocks are closed.
const DELICATE: &[&str] = &[
    "type C = enregistrement v : entier fin\np ← nouveau C\np^.v ← 1\nécrire p^.v\nlibérer p",
    "écrire ligne \"a\"\nécrire écran 1\nlire clavier n\nécrire n\npause",
    "pour i de 1 à 2\n  écrire i\n  i suivant\nfpour\npour j de 3 à 4\n  écrire j\nsuivant",
    "n ← 0\nrépéter\ntant que n < 2\nn ← n + 1\nftant\nn ← n + 5\njusqu'à n > 9\nécrire n",
    "selon 2\ncas 1 : écrire 1\nautrement : écrire 2\nfselon\nécrire valeur(7,5), arrondi(2,55, 1)",
    "Variables\n  entier : nombre\nDébut\n  nombre ← 7 div 2\n  écrire nombre\nFin",
    "début\nsi vrai alors\nécrire 1\nfin\nécrire 2\nfin",
];

const FRAMES: &[(&str, &str)] = &[
    ("procédure ailleurs()", "fin procédure"),
    ("procédure ailleurs(WORD)", "fin"),
    ("fonction ailleurs(k : entier)\ndébut", "fin"),
    ("procédure ailleurs() {", "}"),
];

const BODIES: &[&str] = &[
    "WORD ← 3\n  écrire WORD",
    "lire WORD\n  écrire WORD + 1",
    "WORD : entier\n  WORD ← 1",
    "pour WORD de 1 à 2 faire écrire 1 fpour",
    "WORD ← 0\n  répéter\n    WORD ← WORD + 1\n  tant que WORD < 3",
    "pour k de 1 à 2\n    WORD ← k\n  k suivant",
    "ouvrir(WORD, \"f\", \"w\")\n  WORD ← 1",
];

#[test]
fn a_routine_that_nobody_calls_changes_nothing() {
    let folders = ["core", "data", "dialects"]
        .map(|folder| format!("{}/tests/language/{folder}", env!("CARGO_MANIFEST_DIR")));
    let files = folders
        .iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap());
    // Reading by indentation is decided for a whole file.
    let paths = files
        .map(|file| file.unwrap().path())
        .filter(|path| !path.ends_with("indentation.algo"));
    let mut samples: Vec<String> = paths
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    samples.sort();
    let programs = prop_oneof![select(samples), select(DELICATE).prop_map(str::to_owned)];
    let delicate_words = select(vec![
        "nouveau",
        "ligne",
        "écran",
        "clavier",
        "pause",
        "suivant",
        "libérer",
        "valeur",
        "entier",
        "autrement",
        "n",
    ]);
    let words = prop_oneof![select(small_words()), delicate_words];
    for_all(
        3000,
        (programs, select(FRAMES), select(BODIES), words),
        |(program, (header, closer), body, word)| {
            let routine = format!("{header}\n  {body}\n{closer}\n").replace("WORD", word);
            let (alone, with_routine) =
                (outcome(&program), outcome(&format!("{program}\n{routine}")));
            prop_assert!(!alone.starts_with("erreur"), "{}", alone);
            // The routine may be wrong by itself, or misuse a name that the program declares.
            let compiled = compiled(&format!("{program}\n{routine}"));
            let is_own_fault = compiled
                .first_error()
                .is_some_and(|error| error.span.start as usize > program.len());
            prop_assert!(
                is_own_fault || with_routine == alone,
                "{}\nbecame\n{}",
                alone,
                with_routine
            );
            Ok(())
        },
    );
}

/// Each prints 2, if the statement in place of `BODY` sets `w` to 2 or prints it.
const BLOCKS: &[&str] = &[
    "si vrai alors BODY fsi",
    "si vrai alors BODY fin si",
    "si vrai alors BODY sinon arrêter fin si",
    "si vrai alors BODY sinon si faux alors arrêter fin si",
    "si vrai alors { BODY }",
    "pour k de 1 à 1 faire BODY fin pour",
    "pour k de 1 à 1 BODY fin pour",
    "pour k de 1 à 1 faire BODY fin faire",
    "pour chaque k dans [1] faire BODY fin pour chaque",
    "tant que k = 0 faire k ← 1 BODY fin tant que",
    "tant que k = 0 faire k ← 1 BODY fait",
    "répéter 1 fois BODY fin répéter",
    "répéter BODY jusqu'à vrai",
    "faire BODY tant que faux",
    "selon 1 cas 1 : BODY fin selon",
    "selon 1 cas 1 : BODY cas 2 : arrêter fin cas",
    "selon 1 cas 1 : BODY\nautrement : arrêter\nfin selon",
    "procédure p() BODY fin procédure\np()",
];

#[test]
fn a_small_word_is_a_variable_before_every_closer() {
    let statements = [
        "w ← WORD",
        "w ← 4 - WORD",
        "w ← 1 w++",
        "w ← 0 w += WORD",
        "w ← 2 écrire WORD",
        "w ← 2 écrire \"\", WORD",
        "w ← 2 WORD ← WORD",
    ];

    let check = |word: &str, block: &str| {
        let program = format!("w : entier\nk ← 0\nWORD : entier\nWORD ← 2\n{block}\nécrire w")
            .replace("WORD", word);
        // `écrire`, then `fin tant que`: the closer wins, and the loop is reported.
        if !program.contains("écrire fin tant que") {
            assert_eq!(
                outcome(&program),
                if block.contains("écrire") {
                    "2\n2\n"
                } else {
                    "2\n"
                },
                "{program}"
            );
        }
    };
    with_deep_stack(|| {
        for word in small_words() {
            for block in BLOCKS {
                statements
                    .iter()
                    .for_each(|statement| check(word, &block.replace("BODY", statement)));
            }
        }
    });
}
