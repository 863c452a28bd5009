//! Finds the keyword that some words spell.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Keyword, spellings};
use crate::source::fold;

/// The most words in a spelling.
pub const LONGEST: usize = 7;

#[derive(Default)]
struct Index {
    /// By letters alone, with the places where the words part.
    keywords: FxHashMap<String, (Keyword, u64)>,
    /// The first words of each spelling of several.
    openings: FxHashSet<String>,
    /// The words before each apostrophe.
    elisions: FxHashSet<String>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::default();
    index.keywords.reserve(500);
    for (keyword, spelling) in spellings() {
        let folded = fold(spelling);
        let (letters, gaps) = squeeze(&folded);
        for at in (0..letters.len()).filter(|at| gaps >> at & 1 == 1) {
            index.openings.insert(letters[..at].to_owned());
        }
        if let Some((elided, _)) = spelling.split_once('\'') {
            index.elisions.insert(squeeze(&fold(elided)).0.into());
        }
        index.keywords.insert(letters.into(), (keyword, gaps));
    }
    index
});

/// The letters of folded words, and a bit for each place where two words part.
fn squeeze(words: &str) -> (Cow<'_, str>, u64) {
    if !words.contains([' ', '_', '\'']) {
        return (words.into(), 0);
    }
    let (mut letters, mut gaps) = (String::with_capacity(words.len()), 0);
    for (at, c) in words.char_indices() {
        if matches!(c, ' ' | '_') || (c == '\'' && at + 1 < words.len()) {
            gaps |= 1 << letters.len().min(63);
        } else {
            letters.push(c);
        }
    }
    (letters.into(), gaps)
}

/// The keyword that folded words spell.
/// They may be joined, but only split where the table splits them.
pub fn lookup(words: &str) -> Option<Keyword> {
    let (letters, gaps) = squeeze(words);
    let (keyword, allowed) = INDEX.keywords.get(&*letters)?;
    (gaps & !allowed == 0).then_some(*keyword)
}

/// Whether more words could make these a keyword.
pub fn may_go_on(words: &str) -> bool {
    INDEX
        .openings
        .contains(squeeze(words).0.trim_end_matches('\''))
}

/// Whether a keyword goes on from this folded word with an apostrophe: `fin_de_l`.
pub fn is_elided(word: &str) -> bool {
    INDEX.elisions.contains(&*squeeze(word).0)
}

/// The longest keyword that a text starts with.
pub fn first_keyword(text: &str) -> Option<Keyword> {
    let (mut words, mut found) = (String::new(), None);
    let near = &text[..text.ceil_char_boundary(20 * LONGEST)];
    for word in near.split([' ', '\t', '-']).take(LONGEST) {
        let letters = word
            .split(|c: char| c.is_whitespace() || "();:,.{}".contains(c))
            .next()
            .unwrap_or_default();
        words = format!("{words} {}", fold(letters).replace('’', "'"))
            .trim()
            .to_owned();
        found = lookup(&words).or(found);
        if letters.len() < word.len() || !may_go_on(&words) {
            break;
        }
    }
    found
}
