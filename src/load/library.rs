//! AlgoBox's functions of statistics. They are written in pseudocode, so every tool can follow
//! them. Outside its domain, one ends without a result, which is an error.

use rustc_hash::FxHashSet;

use crate::syntax::keywords::Keyword;
use crate::syntax::words::Word;

const SOURCE: &str = include_str!("algobox.algo");

/// The text of those that the words call and do not define, with those that they need in turn.
/// `loaded` gathers their names, so that each is given once.
pub fn needed(words: &[Word], loaded: &mut FxHashSet<String>) -> Option<String> {
    let mut wanted = FxHashSet::default();
    for pair in words.windows(2) {
        if let Some(key) = pair[1].key().filter(|key| key.starts_with("algobox_")) {
            let names = if pair[0].is(Keyword::Function) {
                &mut *loaded
            } else {
                &mut wanted
            };
            names.insert(key.to_ascii_uppercase());
        }
    }
    if wanted.is_empty() {
        return None;
    }
    let mut text = String::new();
    // Each comes after those that it calls.
    for routine in SOURCE.rsplit("\n\n") {
        let mut names = routine
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| word.starts_with("ALGOBOX_"));
        if names
            .next()
            .is_some_and(|own| wanted.contains(own) && loaded.insert(own.to_owned()))
        {
            wanted.extend(names.map(str::to_owned));
            text = format!("{}\n\n{text}", routine.trim_end());
        }
    }
    Some(text).filter(|text| !text.is_empty())
}
