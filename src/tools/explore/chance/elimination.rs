//! Solves draws that lead to one another, by taking out one state at a time. Nothing is ever
//! subtracted, so rounding cannot cancel a rare event.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_int::ops::BitTest;
use dashu_ratio::RBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Budget;

/// Taking out a state links its sources to its successors. This bounds the memory of those links.
const MOST_LINKS: usize = 2_000_000;
/// A row that is done keeps its links in a list, at a fraction of the cost.
const LISTED_A_LINK: usize = 4;

pub trait Number: Clone + PartialOrd {
    const IS_EXACT: bool;
    fn of(value: f64) -> Self;
    fn real(&self) -> f64;
    fn plus(&self, other: &Self) -> Self;
    /// `None` where a real would lose its digits.
    fn times(&self, other: &Self) -> Option<Self>;
    fn over(&self, other: &Self) -> Self;
    /// What an operation on it costs.
    fn cost(&self) -> usize;
}

impl Number for f64 {
    const IS_EXACT: bool = false;

    fn of(value: f64) -> f64 {
        value
    }

    fn real(&self) -> f64 {
        *self
    }

    fn plus(&self, other: &f64) -> f64 {
        self + other
    }

    fn times(&self, other: &f64) -> Option<f64> {
        Some(self * other).filter(|product| product.is_normal() || *self == 0.0 || *other == 0.0)
    }

    fn over(&self, other: &f64) -> f64 {
        self / other
    }

    fn cost(&self) -> usize {
        1
    }
}

impl Number for RBig {
    const IS_EXACT: bool = true;

    fn of(value: f64) -> RBig {
        RBig::try_from(value).unwrap_or_default()
    }

    fn real(&self) -> f64 {
        self.to_f64().value()
    }

    fn plus(&self, other: &RBig) -> RBig {
        self + other
    }

    fn times(&self, other: &RBig) -> Option<RBig> {
        Some(self * other)
    }

    fn over(&self, other: &RBig) -> RBig {
        self / other
    }

    fn cost(&self) -> usize {
        let words = (self.numerator().bit_len() + self.denominator().bit_len()) / 64;
        50 + 10 * words + words * words / 16
    }
}

/// A state's chance is the mean of what it leads to, by these weights.
pub struct Equation<N> {
    pub inside: FxHashMap<usize, N>,
    /// The weight of leaving, and the part of it that is won.
    pub leaves: N,
    pub won: N,
}

/// The chance of each state. `None` if it costs too much, or if some state can never leave.
pub fn solve<N: Number>(mut rows: Vec<Equation<N>>, budget: &mut Budget) -> Option<Vec<N>> {
    let mut sources = vec![FxHashSet::default(); rows.len()];
    for (own, row) in rows.iter_mut().enumerate() {
        row.inside.remove(&own);
        row.inside
            .keys()
            .for_each(|&next| _ = sources[next].insert(own));
    }
    let mut links: usize = rows.iter().map(|row| row.inside.len()).sum();
    budget.spend(10 * (links + rows.len()))?;
    // The state that adds the fewest links goes first.
    let mut queue: BinaryHeap<_> = (0..rows.len()).map(|own| Reverse((0, own))).collect();
    let mut order = Vec::with_capacity(rows.len());
    while let Some(Reverse((queued_for, own))) = queue.pop() {
        let added = sources[own].len() * rows[own].inside.len();
        if added > queued_for {
            queue.push(Reverse((added, own)));
            continue;
        }
        (links + added <= MOST_LINKS).then_some(())?;
        rows[own].normalise()?;
        for source in std::mem::take(&mut sources[own]) {
            let [row, removed] = rows.get_disjoint_mut([source, own]).ok()?;
            links = links - row.inside.len() + row.bypass(source, own, removed, budget)?;
            removed
                .inside
                .keys()
                .filter(|&&next| next != source)
                .for_each(|&next| _ = sources[next].insert(source));
        }
        rows[own]
            .inside
            .keys()
            .for_each(|&next| _ = sources[next].remove(&own));
        let onward: Vec<(usize, N)> = std::mem::take(&mut rows[own].inside).into_iter().collect();
        links -= onward.len() - onward.len() / LISTED_A_LINK;
        order.push((own, onward));
    }
    let mut chances = vec![N::of(0.0); rows.len()];
    for (own, onward) in order.into_iter().rev() {
        let mut chance = rows[own].won.clone();
        for (next, weight) in onward {
            budget.spend(chances[next].cost())?;
            chance = chance.plus(&weight.times(&chances[next])?);
        }
        chances[own] = chance;
    }
    Some(chances)
}

impl<N: Number> Equation<N> {
    /// Makes its weights add up to one.
    fn normalise(&mut self) -> Option<()> {
        let total = self
            .inside
            .values()
            .fold(self.leaves.clone(), |sum, weight| sum.plus(weight));
        (total > N::of(0.0)).then_some(())?;
        for weight in self
            .inside
            .values_mut()
            .chain([&mut self.leaves, &mut self.won])
        {
            *weight = weight.over(&total);
        }
        Some(())
    }

    /// Leads straight to where the removed state does. Returns how many links it then has.
    fn bypass(
        &mut self,
        own: usize,
        removed: usize,
        onward: &Equation<N>,
        budget: &mut Budget,
    ) -> Option<usize> {
        let share = self.inside.remove(&removed)?;
        let mut add = |sum: &mut N, weight: &N| {
            *sum = sum.plus(&share.times(weight)?);
            budget.spend(sum.cost())
        };
        add(&mut self.leaves, &onward.leaves)?;
        add(&mut self.won, &onward.won)?;
        for (&next, weight) in onward.inside.iter().filter(|(next, _)| **next != own) {
            add(
                self.inside.entry(next).or_insert_with(|| N::of(0.0)),
                weight,
            )?;
        }
        Some(self.inside.len())
    }
}
