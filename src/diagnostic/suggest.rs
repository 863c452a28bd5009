//! The spelling that a typing slip most likely stands for.

use crate::source::fold;

pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = fold(word);
    let length = word.chars().count();
    let allowed = match length {
        0..=2 | 64.. => 0,
        3..=5 => 1,
        _ => 2,
    };
    let close = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(length) <= allowed + 4);
    let scored = close.map(|candidate| (strsim::osa_distance(&word, &fold(candidate)), candidate));
    scored
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|best| best.1)
}
