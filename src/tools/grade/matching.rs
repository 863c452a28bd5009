//! Looks for expected words and numbers in an output.

use std::ops::Range;

use crate::eval::data::{Value, show_real};
use crate::eval::parse_number;
use crate::tools::words::{Fragment, are_same, occurrences, pieces, plain, sought, wanted_pieces};

/// They turn the word after them into its opposite.
const NEGATIONS: &[&str] = &["pas", "non", "jamais"];
const ARTICLES: &[&str] = &["un", "une", "de"];

/// An output, in which words and numbers are looked for whatever their case and accents.
pub struct Output {
    pieces: Vec<Fragment>,
    tolerance: Option<f64>,
}

impl Output {
    pub fn new(text: &str, tolerance: Option<f64>) -> Output {
        Output {
            pieces: pieces(&plain(text)),
            tolerance,
        }
    }

    /// `pas premier` also stands in `pas un nombre premier` and in `non-premier`.
    fn occurrences(&self, item: &str) -> impl Iterator<Item = Range<usize>> + use<> {
        let wanted = sought(item);
        let found = |wanted| occurrences(wanted, &self.pieces, self.tolerance);
        match &wanted[..] {
            [first, denied @ ..]
                if is_one_of(first, NEGATIONS) && denied.first().is_some_and(Fragment::is_word) =>
            {
                let negated =
                    |denied: Range<usize>| Some(self.negation_of(denied.start)?..denied.end);
                Vec::from_iter(found(denied).filter_map(negated))
            }
            _ => Vec::from_iter(found(&wanted)),
        }
        .into_iter()
    }

    /// The position of the negation that bears on the word at `word`.
    fn negation_of(&self, word: usize) -> Option<usize> {
        let between = match &self.pieces[..word] {
            [.., last] if is_one_of(last, NEGATIONS) => 0,
            [.., last] if is_one_of(last, ARTICLES) || is_one_of(last, &["-"]) => 1,
            [.., article, noun] if is_one_of(article, ARTICLES) && noun.is_word() => 2,
            _ => return None,
        };
        word.checked_sub(between + 1)
            .filter(|&at| is_one_of(&self.pieces[at], NEGATIONS))
    }

    pub fn has(&self, item: &str) -> bool {
        self.occurrences(item).next().is_some()
    }

    pub fn has_word(&self) -> bool {
        self.pieces.iter().any(Fragment::is_word)
    }

    /// Each piece at these positions gives way to one that matches nothing.
    pub fn without(&self, positions: &[usize]) -> Output {
        let mut pieces = self.pieces.clone();
        positions
            .iter()
            .for_each(|&at| pieces[at] = Fragment::Text(String::new()));
        Output { pieces, ..*self }
    }

    /// The same for each occurrence of these items.
    pub fn without_items<'i>(&self, items: impl IntoIterator<Item = &'i String>) -> Output {
        let covered = self.covered_by(items).into_iter().enumerate();
        self.without(&Vec::from_iter(
            covered.filter_map(|(at, is_covered)| is_covered.then_some(at)),
        ))
    }

    /// Whether each of these pieces has one of its own here.
    pub fn has_all(&self, wanted: &[Fragment], in_order: bool) -> bool {
        let mut left: Vec<&Fragment> = self.pieces.iter().collect();
        wanted.iter().all(|piece| {
            let found = left.iter().position(|own| piece.matches(own, None));
            found
                .map(|at| drop(left.drain(if in_order { 0 } else { at }..=at)))
                .is_some()
        })
    }

    /// The positions at which these pieces follow each other, with no other number between them.
    pub fn runs_of(&self, wanted: &[Fragment]) -> impl Iterator<Item = Vec<usize>> {
        /// How many words and signs may stand between two of them.
        const WIDEST_GAP: usize = 12;
        let run_from = move |start: usize| {
            let mut run = Vec::from_iter(
                wanted
                    .first()?
                    .matches(&self.pieces[start], None)
                    .then_some(start),
            );
            for piece in &wanted[1..] {
                let mut rest = self
                    .pieces
                    .iter()
                    .enumerate()
                    .skip(run.last()? + 1)
                    .take(WIDEST_GAP);
                let (at, found) = rest.find(|(_, own)| {
                    matches!(own, Fragment::Number(_)) || piece.matches(own, None)
                })?;
                run.push(piece.matches(found, None).then_some(at)?);
            }
            Some(run).filter(|run| !run.is_empty())
        };
        (0..self.pieces.len()).filter_map(run_from)
    }

    /// The positions of these pieces in any order, for as many times as they are all there.
    pub fn copies_of(&self, wanted: &[Fragment]) -> Vec<usize> {
        /// Each is a search through the output for each piece.
        const MOST_COPIES: usize = 3;
        let (mut taken, mut is_taken) = (Vec::new(), vec![false; self.pieces.len()]);
        for _ in 0..MOST_COPIES {
            let take = |piece: &Fragment| {
                let mut places = self.pieces.iter().zip(&is_taken);
                let at =
                    places.position(|(own, is_taken)| !is_taken && piece.matches(own, None))?;
                is_taken[at] = true;
                Some(at)
            };
            match wanted.iter().map(take).collect::<Option<Vec<_>>>() {
                Some(copy) => taken.extend(copy),
                None => break,
            }
        }
        taken
    }

    /// The last number, unless it is at one of these positions.
    pub fn last_number_beside(&self, positions: &[usize]) -> Option<String> {
        let (at, last) = self.numbers().next_back()?;
        (!positions.contains(&at)).then(|| shown(last))
    }

    fn numbers(&self) -> impl DoubleEndedIterator<Item = (usize, &Value)> {
        self.pieces
            .iter()
            .enumerate()
            .filter_map(|(at, piece)| match piece {
                Fragment::Number(number) => Some((at, number)),
                Fragment::Text(_) => None,
            })
    }

    /// The few words just before a position.
    pub fn words_before(&self, end: usize) -> Vec<String> {
        let word = |piece: &Fragment| match piece {
            Fragment::Text(word) if piece.is_word() => Some(word.clone()),
            Fragment::Text(_) | Fragment::Number(_) => None,
        };
        self.pieces[..end]
            .iter()
            .rev()
            .filter_map(word)
            .take(3)
            .collect()
    }

    /// Whether the item only stands after a negation, as `premier` does in `n'est pas premier`.
    pub fn denies(&self, item: &str, expected: &[String]) -> bool {
        let covered = self.covered_by(expected);
        let is_denied = |found: Range<usize>| {
            self.pieces[found.start].is_word()
                && self.negation_of(found.start).is_some_and(|at| !covered[at])
        };
        self.has(item) && self.occurrences(item).all(is_denied)
    }

    /// It is the same for two outputs that differ only by these pieces.
    pub fn digest_without(&self, ignored: &[Fragment]) -> u64 {
        let mut digest = xxhash_rust::xxh3::Xxh3::new();
        for piece in &self.pieces {
            match piece {
                _ if ignored.iter().any(|each| each.matches(piece, None)) => {}
                Fragment::Text(text) => digest.update(text.as_bytes()),
                Fragment::Number(number) => digest.update(shown(number).as_bytes()),
            }
            digest.update(&[0]);
        }
        digest.digest()
    }

    /// The first expected item that does not stand after those before it.
    pub fn first_missing(&self, expected: &[String]) -> Option<usize> {
        let mut next = 0;
        expected.iter().position(|item| {
            let found = self.occurrences(item).find(|found| found.start >= next);
            found.inspect(|found| next = found.end).is_none()
        })
    }

    /// An expected item that has no place of its own: one that is expected twice is written twice.
    pub fn missing_anywhere(&self, expected: &[String]) -> Option<usize> {
        let mut is_taken = vec![false; self.pieces.len()];
        // `6` must not take the place of `6 euros`.
        let mut longest_first: Vec<usize> = (0..expected.len()).collect();
        longest_first.sort_by_key(|&rank| std::cmp::Reverse(wanted_pieces(&expected[rank]).len()));
        longest_first.into_iter().find(|&rank| {
            let found = self
                .occurrences(&expected[rank])
                .find(|found| !is_taken[found.clone()].contains(&true));
            found.map(|found| is_taken[found].fill(true)).is_none()
        })
    }

    /// Which pieces belong to one of the items.
    fn covered_by<'i>(&self, items: impl IntoIterator<Item = &'i String>) -> Vec<bool> {
        let mut covered = vec![false; self.pieces.len()];
        for found in items.into_iter().flat_map(|item| self.occurrences(item)) {
            covered[found].fill(true);
        }
        covered
    }

    /// `premier` does not count inside an expected `pas premier`.
    pub fn first_forbidden<'i>(
        &self,
        forbidden: &'i [String],
        expected: &[String],
    ) -> Option<&'i String> {
        forbidden
            .iter()
            .find(|item| self.writes_beside(item, expected))
    }

    /// Whether the item stands anywhere but inside one of the others.
    pub fn writes_beside<'i>(
        &self,
        item: &str,
        others: impl IntoIterator<Item = &'i String>,
    ) -> bool {
        let mut found = self.occurrences(item).peekable();
        found.peek().is_some() && {
            let covered = self.covered_by(others);
            found.any(|found| covered[found].contains(&false))
        }
    }

    /// How many numbers it has beside these items.
    pub fn other_numbers<'i>(&self, items: impl IntoIterator<Item = &'i String>) -> usize {
        let pieces = self.pieces.iter().zip(self.covered_by(items));
        pieces
            .filter(|(piece, is_covered)| matches!(piece, Fragment::Number(_)) && !is_covered)
            .count()
    }

    /// The last number, and whether it is the wanted one.
    pub fn last_number(&self, wanted: &str) -> Option<(String, bool)> {
        let (_, last) = self.numbers().next_back()?;
        let wanted = wanted_pieces(wanted);
        Some((
            shown(last),
            are_same(&wanted, &[Fragment::Number(last.clone())], self.tolerance),
        ))
    }
}

fn is_one_of(piece: &Fragment, words: &[&str]) -> bool {
    matches!(piece, Fragment::Text(word) if words.contains(&word.as_str()))
}

fn shown(number: &Value) -> String {
    number.big().map_or_else(
        || show_real(number.float().unwrap_or_default()),
        |whole| whole.to_string(),
    )
}

/// A text may be expected with or without its quotes.
pub fn is_same_value(wanted: &str, got: &str, tolerance: Option<f64>) -> bool {
    let unquoted = wanted
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let has_parts =
        wanted.starts_with('[') || wanted.ends_with(')') || parse_number(wanted).is_some();
    wanted == got
        || unquoted == Some(got)
        || has_parts && are_same(&wanted_pieces(wanted), &pieces(got), tolerance)
}
