//! `algo aide MOT`, and the REPL's `:aide MOT`.

use std::path::Path;

use allumette::tools::help::{self, Help};
use allumette::tools::text::{excerpt, listed};

use super::{CommandResult, Exit, Refusal, screen};

const TOPICS_A_LINE: usize = 8;
const MOST_SPELLINGS: usize = 8;

pub fn topics() -> String {
    let lines: Vec<String> = help::topics().chunks(TOPICS_A_LINE).map(listed).collect();
    format!("Sujets : {}.\n", lines.join(",\n  "))
}

/// The words after `algo aide`. A file of that name is a program to run, like any other.
pub fn asked() -> Option<String> {
    let mut words = std::env::args_os().skip(1);
    words
        .next()
        .filter(|first| first == "aide" && !Path::new(first).is_file())?;
    Some(
        words
            .map(|word| word.to_string_lossy().into_owned())
            .collect::<Vec<_>>()
            .join(" "),
    )
}

pub fn help(word: &str) -> CommandResult {
    let text = match word {
        "" | "-h" | "--help" => format!(
            "« algo aide MOT » explique un mot du langage, et « algo --help » donne les commandes.\n{}",
            topics()
        ),
        _ => about("algo aide", word)?,
    };
    screen::print(&text).map(|()| Exit::Done)
}

/// `command` is how help is asked for.
pub fn about(command: &str, word: &str) -> Result<String, Refusal> {
    let Help { text, spellings } = help::about(word).map_err(|meant| {
        let hint = meant.map_or(
            format!("« {command} » donne la liste des sujets"),
            |meant| format!("vouliez-vous « {command} {meant} » ?"),
        );
        Refusal::new(format!("il n'y a pas d'aide sur « {} »", excerpt(word))).hint(hint)
    })?;
    if spellings.is_empty() {
        return Ok(text + "\n");
    }
    Ok(format!(
        "{text}\nS'écrit aussi : {}.\n",
        listed(spellings.iter().take(MOST_SPELLINGS))
    ))
}
