//! A pattern that repeats in a table of results. It is only seen there, and not proved.

/// The pattern must come so many times.
const REPEATS: usize = 3;

#[derive(Debug, PartialEq)]
pub struct Period {
    /// The rank from which it holds.
    pub start: usize,
    pub length: usize,
}

/// The one that leaves the least before its second round. It covers at least half of the rows.
pub fn period<T: PartialEq>(rows: &[T]) -> Option<Period> {
    let holding = |length: usize| {
        let differs = |&rank: &usize| rows[rank] != rows[rank + length];
        let start = (0..rows.len() - length)
            .rfind(differs)
            .map_or(0, |last| last + 1);
        let covered = rows.len() - start;
        (covered >= REPEATS * length && 2 * covered >= rows.len())
            .then_some(Period { start, length })
    };
    (1..=rows.len() / REPEATS)
        .filter_map(holding)
        .min_by_key(|period| period.start + period.length)
}

#[cfg(test)]
mod tests {
    use super::{Period, period};

    #[test]
    fn a_period_needs_three_rounds_and_half_of_the_rows() {
        let of =
            |rows: &str| period(rows.as_bytes()).map(|Period { start, length }| (start, length));
        assert_eq!(of("111211121112"), Some((0, 4)));
        assert_eq!(of("11121112111"), None);
        assert_eq!(of("00121212"), Some((2, 2)));
        assert_eq!(of("1221211211112111"), None);
        assert_eq!(of("2111111"), Some((1, 1)));
    }
}
