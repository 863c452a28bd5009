//! The moves of a game, as a person reads them and types one.

use super::data::Key;
use super::numerals::parse_number;
use super::world::Offer;
use crate::diagnostic::{excerpt, listed};
use crate::source::fold;

const LISTED_MOVES: usize = 100;

impl Offer<'_> {
    /// `1, 2 ou 3`, or `de 1 à 20`. A move that is too long to type comes with its number.
    pub fn summary(&self) -> String {
        const LONG_RUN: usize = 10;
        let name = self.name;
        let is_run = |first: i64| {
            (0..self.count).all(|rank| name(rank).parse() == Ok(i128::from(first) + rank as i128))
        };
        if self.count >= LONG_RUN && name(0).parse().is_ok_and(is_run) {
            return format!("de {} à {}", name(0), name(self.count - 1));
        }
        let shown = |rank| match name(rank) {
            name if can_be_typed(&name) => name,
            name => format!("{} {}", numbered(rank), excerpt(&name)),
        };
        let first = listed((0..(self.count - 1).min(LISTED_MOVES)).map(shown));
        match self.count - 1 {
            0 => shown(0),
            last @ ..=LISTED_MOVES => format!("{first} ou {}", shown(last)),
            last => format!("{first}, … ou {}", shown(last)),
        }
    }

    /// The move that a line names: as it is shown, or else without its case, accents, brackets
    /// and commas if that leaves no doubt, or else by its number.
    pub fn rank_of(&self, line: &str) -> Option<usize> {
        let (line, name) = (line.trim(), self.name);
        if let Some(rank) = (0..self.count).find(|&rank| name(rank) == line) {
            return Some(rank);
        }
        let (typed, number) = (words(line), as_number(line));
        let mut alike = (0..self.count).filter(|&rank| {
            let name = name(rank);
            match as_number(&name) {
                Some(own) => number.as_ref() == Some(&own),
                None => !typed.is_empty() && words(&name) == typed,
            }
        });
        match alike.next() {
            Some(first) => alike
                .all(|other| name(other) == name(first))
                .then_some(first),
            None => line
                .strip_prefix('#')?
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&rank| rank < self.count),
        }
    }

    /// For each move, a line that names it.
    pub fn lines(&self) -> Vec<String> {
        let mut seen = rustc_hash::FxHashSet::default();
        let line = |rank| match (self.name)(rank) {
            name if can_be_typed(&name) && seen.insert(name.clone()) => name,
            _ => numbered(rank),
        };
        (0..self.count).map(line).collect()
    }
}

fn can_be_typed(name: &str) -> bool {
    !name.is_empty() && name.trim() == name && excerpt(name) == name
}

fn numbered(rank: usize) -> String {
    format!("#{}", rank + 1)
}

fn as_number(text: &str) -> Option<Key> {
    Key::new(&parse_number(text)?)
}

fn words(text: &str) -> Vec<String> {
    let parts = |c: char| c.is_whitespace() || ",;()[]{}\"".contains(c);
    text.split(parts)
        .filter(|word| !word.is_empty())
        .map(fold)
        .collect()
}
