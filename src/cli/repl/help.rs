//! `:aide MOT`. The topics are in `help.txt`, whose examples a test runs.

use crate::cli::Refusal;
use crate::diagnostic::{excerpt, listed, nearest};
use crate::resolve::builtins;
use crate::source::fold;
use crate::syntax::keywords;

/// Each topic's words, and its text.
fn all() -> impl Iterator<Item = (Vec<&'static str>, &'static str)> {
    let topics = include_str!("help.txt").split("== ").filter_map(|topic| topic.split_once('\n'));
    topics.map(|(words, text)| (words.split(", ").collect(), text.trim_end()))
}

pub fn topics() -> String {
    let names: Vec<&str> = all().map(|(words, _)| words[0]).chain(["fonctions"]).collect();
    format!("Sujets : {}.\n", names.chunks(8).map(listed).collect::<Vec<_>>().join(",\n  "))
}

pub fn about(word: &str) -> Result<String, Refusal> {
    let key = fold(word.trim_end_matches("()"));
    if key == "fonctions" {
        return Ok(builtins::TABLE.iter().map(|row| format!("{} : {}\n", row.usage, row.help)).collect());
    }
    let keyword = keywords::lookup(&key);
    let is_named =
        |name: &&str| fold(name) == key || keyword.is_some() && keywords::lookup(&fold(name)) == keyword;
    let topic = all().find(|(words, _)| words.iter().any(is_named));
    let others = |all: &str| match all.split('|').skip(1).take(8).collect::<Vec<_>>() {
        others if others.is_empty() => String::new(),
        others => format!("S'écrit aussi : {}.\n", listed(others)),
    };
    let spellings = keyword.map(|keyword| others(&keyword.row().spellings.join("|")));
    match (topic, builtins::lookup(&key)) {
        (Some((_, text)), _) => Ok(format!("{text}\n{}", spellings.unwrap_or_default())),
        (_, Some(row)) => Ok(format!("{} : {}\n{}", row.usage, row.help, others(&row.names.join("|")))),
        _ => {
            let meant = nearest(word, all().flat_map(|(words, _)| words).chain(builtins::names()));
            let hint = meant.map_or("« :aide » donne la liste des sujets".to_owned(), |meant| {
                format!("vouliez-vous « :aide {meant} » ?")
            });
            Err(Refusal::new(format!("il n'y a pas d'aide sur « {} »", excerpt(word))).hint(hint))
        }
    }
}
