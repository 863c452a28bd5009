//! Every request, at random places in damaged programs. `PROPTEST_CASES` lengthens it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::editor::{MAIN, editing_in};
use crate::support::{Workspace, files, read};
use crate::text::{CURSOR, offset, position, slice};

const AT_A_PLACE: [&str; 10] = [
    "codeAction",
    "completion",
    "definition",
    "documentHighlight",
    "hover",
    "onTypeFormatting",
    "prepareRename",
    "references",
    "rename",
    "signatureHelp",
];
const OF_THE_TEXT: [&str; 4] = [
    "documentSymbol",
    "foldingRange",
    "formatting",
    "semanticTokens/full",
];
const DEBRIS: [&str; 30] = [
    ".",
    "(",
    ")",
    "[",
    "]",
    ",",
    "\"",
    "\n",
    "^",
    "->",
    ":",
    "←",
    "{",
    "/*",
    "😀",
    "e\u{301}",
    "\u{FEFF}",
    " fin ",
    " fsi ",
    " si ",
    "\nfonction ",
    "\nprocédure p(",
    "\ntype T = ",
    " enregistrement ",
    " pour ",
    "\nimporter \"outils.algo\"\n",
    "\nimporter \"essai.algo\"\n",
    " répète-moi 1 fort ",
    "\nnotation larp\n",
    " ALGOBOX_FACTORIELLE(",
];
const COURSE: &str = "version = 1\n[phrases]\n\"répète-moi {x} fort\" = \"n ← {x} + n\"";
const REFUSED: i64 = -32803;

fn any_offset(text: &str, dice: &mut impl RngExt) -> usize {
    text.floor_char_boundary(dice.random_range(0..=text.len()))
}

fn damage(text: &mut String, dice: &mut impl RngExt) -> usize {
    let at = any_offset(text, dice);
    let end = text.floor_char_boundary(at + dice.random_range(1..40));
    match dice.random_range(0..10) {
        0 => text.truncate(at),
        1..=3 => text.replace_range(at..end, ""),
        4 => text.insert_str(end, &text.clone()[at..end]),
        _ => {
            let debris = DEBRIS[dice.random_range(0..DEBRIS.len())];
            text.insert_str(at, debris);
            return at + debris.len();
        }
    }
    at
}

/// Each range that an answer gives for this text must be in it.
fn check_ranges(text: &str, answer: &Value) {
    match answer {
        Value::Array(items) => items.iter().for_each(|item| check_ranges(text, item)),
        Value::Object(_) if answer.get("start").is_some() => _ = slice(text, answer),
        Value::Object(fields) => {
            let is_elsewhere = |uri: &str| uri.starts_with("file:") && !uri.ends_with(MAIN);
            if !answer["uri"].as_str().is_some_and(is_elsewhere) {
                let own = fields.iter().filter(|(key, _)| !is_elsewhere(key));
                own.for_each(|(_, field)| check_ranges(text, field));
            }
            if let Some(name) = answer.get("selectionRange") {
                let ends = |range: &Value| ["start", "end"].map(|key| offset(text, &range[key]));
                let ([start, end], [first, last]) = (ends(&answer["range"]), ends(name));
                assert!(
                    start <= first && first < last && last <= end,
                    "{answer}\n{text}"
                );
            }
        }
        _ => {}
    }
}

#[test]
fn no_request_fails() {
    let programs = [
        files("tests/language", "algo"),
        files("programs/cours", "algo"),
    ]
    .concat();
    let programs: Vec<String> = programs.iter().map(read).collect();
    let folder = Workspace::new()
        .and("notation.toml", COURSE)
        .and("outils.algo", read("programs/cours/liste-chainee.algo"));
    let mut editor = editing_in(folder, "");
    editor.diagnostics();
    let cases = std::env::var("PROPTEST_CASES").map_or(200, |count| count.parse().unwrap());
    let mut renames = 0;
    for seed in 0..cases {
        let dice = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut text = programs[dice.random_range(0..programs.len())].replace(['\r', CURSOR], "");
        let mut last_damage = 0;
        for _ in 0..dice.random_range(1..6) {
            last_damage = damage(&mut text, dice);
        }
        editor.retype(MAIN, &text);
        check_ranges(&text, &editor.diagnostics());
        for request in OF_THE_TEXT {
            check_ranges(&text, &editor.ask(request));
        }
        for at in [
            last_damage,
            any_offset(&text, dice),
            any_offset(&text, dice),
        ] {
            editor.cursor = position(&text, at);
            for request in AT_A_PLACE {
                match editor.ask_with(request, json!({})) {
                    Ok(answer) => {
                        renames += usize::from(request == "rename");
                        check_ranges(&text, &answer);
                    }
                    Err(error) => assert_eq!(error["code"], REFUSED, "seed {seed}: {request}"),
                }
            }
        }
    }
    assert!(
        renames as u64 > cases / 20,
        "the programs are too damaged to try much: {renames}"
    );
}
