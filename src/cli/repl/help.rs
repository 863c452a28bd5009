//! `:aide MOT`.

use allumette::tools::help::{self, Help};
use allumette::tools::text::{excerpt, listed};

use crate::cli::Refusal;

const TOPICS_A_LINE: usize = 8;
const MOST_SPELLINGS: usize = 8;

pub fn topics() -> String {
    let lines: Vec<String> = help::topics().chunks(TOPICS_A_LINE).map(listed).collect();
    format!("Sujets : {}.\n", lines.join(",\n  "))
}

pub fn about(word: &str) -> Result<String, Refusal> {
    let Help { text, spellings } = help::about(word).map_err(|meant| {
        let hint = meant.map_or("« :aide » donne la liste des sujets".to_owned(), |meant| {
            format!("vouliez-vous « :aide {meant} » ?")
        });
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
