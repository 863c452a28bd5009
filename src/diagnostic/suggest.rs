//! The spellings that a typing slip most likely stands for.

use crate::source::fold;

pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    near(word, candidates).first().copied()
}

/// A few, the nearest first.
pub fn near<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    const MOST: usize = 3;
    let scored = scored(word, candidates, strsim::osa_distance);
    scored
        .into_iter()
        .take(MOST)
        .map(|(_, candidate)| candidate)
        .collect()
}

/// All the words of the language that are equally near. Another first letter often makes another
/// French word, as in `dire` and `lire`, so it counts double.
pub fn near_word<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let scored = scored(word, candidates, |a, b| {
        let starts = |text: &'_ str| text.chars().take(2).collect::<Vec<_>>();
        let (own, other) = (starts(a), starts(b));
        let has_other_start = !own.first().is_some_and(|first| other.contains(first))
            && !other.first().is_some_and(|first| own.contains(first));
        strsim::osa_distance(a, b) + usize::from(has_other_start)
    });
    let best = scored.first().map(|(distance, _)| *distance);
    let tied = scored
        .into_iter()
        .take_while(|(distance, _)| Some(*distance) == best);
    tied.map(|(_, candidate)| candidate).collect()
}

/// Whether `written` can only be `meant` badly typed, rather than another word such as `réécrire`
/// or `afficherT`: it has one wrong key after its first letter, or its letters out of order.
pub fn is_sure_slip(written: &str, meant: &str) -> bool {
    /// A shorter word is near too many others.
    const SHORTEST: usize = 4;
    let letters = |word: &str| fold(word).replace([' ', '_', '\''], "");
    let sorted = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.sort_unstable();
        letters
    };
    let (written, meant) = (letters(written), letters(meant));
    let is_shuffled = sorted(&written) == sorted(&meant);
    let is_one_key = strsim::osa_distance(&written, &meant) == 1
        && written.chars().next() == meant.chars().next();
    // A keyword with an ending is a likely name for a routine, unless its last key only bounced.
    let has_own_ending = written
        .strip_prefix(&meant)
        .is_some_and(|ending| !meant.ends_with(ending));
    meant.len() >= SHORTEST && !has_own_ending && (is_shuffled || is_one_key)
}

fn scored<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    distance: impl Fn(&str, &str) -> usize,
) -> Vec<(usize, &'a str)> {
    let word = fold(word);
    let length = word.chars().count();
    let allowed = match length {
        0..=2 | 64.. => 0,
        3..=5 => 1,
        _ => 2,
    };
    let mut scored: Vec<_> = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(length) <= allowed + 4)
        .map(|candidate| (distance(&word, &fold(candidate)), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .collect();
    scored.sort_by_key(|(distance, _)| *distance);
    scored.dedup();
    scored
}
