//! Fixes an input for each `lire`, solves the draws that remain, and changes the inputs that can
//! do better, until none can.

use rustc_hash::FxHashMap;

use super::Budget;
use super::elimination::{self, Equation, Number};
use super::part::{ChanceNode, Component, Interval};

/// For each input, the node that it leads to, or `None` for its best exit.
type Policy = Vec<Option<usize>>;

/// In proportion: a gain that rounding may explain, and a bonus that outweighs it.
const ROUNDING: f64 = 2e-15;
const BONUS: f64 = 1e-14;

/// Narrows the bounds. Returns whether they met.
pub fn solve<N: Number>(part: &Component, bounds: &mut [Interval], budget: &mut Budget) -> bool {
    let first_way = |node: &ChanceNode| {
        node.inside
            .first()
            .filter(|_| node.exits == 0)
            .map(|&next| next as usize)
    };
    let mut policy: Policy = part.nodes.iter().map(first_way).collect();
    let known: Vec<N> = bounds.iter().map(|each| N::of(each.low)).collect();
    improve(part, &mut policy, &known);
    let no_bonus = vec![0.0; bounds.len()];
    let raise = |chances: &[N]| {
        bounds
            .iter_mut()
            .zip(chances)
            .for_each(|(each, chance)| each.low = each.low.max(chance.real()).min(each.high))
    };
    let Some(best) = iterate(part, &mut policy, &no_bonus, budget, raise) else {
        return false;
    };
    let has_choice = |node: &ChanceNode| !node.is_draw && node.inside.len() + node.exits.min(1) > 1;
    let mut ceiling = Some(best);
    if !N::IS_EXACT && part.nodes.iter().any(has_choice) {
        // A gain too small for a real to show can add up over a long wait. With a bonus at each
        // move that is larger than any such gain, the chances are surely too high.
        let bonus: Vec<f64> = bounds.iter().map(|each| BONUS * each.low).collect();
        ceiling = iterate(part, &mut policy, &bonus, budget, |_: &[N]| {});
    }
    let kept = 1.0 - part.uncertainty();
    for (each, ceiling) in bounds.iter_mut().zip(ceiling.iter().flatten()) {
        each.high = each.high.min(ceiling.real() / kept).max(each.low);
    }
    bounds
        .iter()
        .all(|each| each.high * kept - each.low <= super::PROVED / 4.0 * each.high)
}

/// The chances of the policy that nothing improves. `found` sees those of each policy on the way.
fn iterate<N: Number>(
    part: &Component,
    policy: &mut Policy,
    bonus: &[f64],
    budget: &mut Budget,
    mut found: impl FnMut(&[N]),
) -> Option<Vec<N>> {
    loop {
        let rows = part
            .nodes
            .iter()
            .zip(&*policy)
            .zip(bonus)
            .map(|((node, &way), &bonus)| row(node, way, bonus));
        let chances = elimination::solve(rows.collect::<Option<_>>()?, budget)?;
        found(&chances);
        if !improve(part, policy, &chances) {
            return Some(chances);
        }
    }
}

/// Returns whether any input changed.
fn improve<N: Number>(part: &Component, policy: &mut Policy, chances: &[N]) -> bool {
    let mut has_changed = false;
    for (node, way) in part
        .nodes
        .iter()
        .zip(policy)
        .filter(|(node, _)| !node.is_draw)
    {
        let exit = N::of(node.exit.low);
        let chance = |way: Option<usize>| way.map_or(&exit, |next| &chances[next]);
        let ways = node
            .inside
            .iter()
            .map(|&next| Some(next as usize))
            .chain((node.exits > 0).then_some(None));
        for other in ways {
            // Rounding alone must not make two inputs take turns for ever.
            let is_clear =
                N::IS_EXACT || chance(other).real() > chance(*way).real() * (1.0 + ROUNDING);
            if is_clear && chance(other) > chance(*way) {
                (*way, has_changed) = (other, true);
            }
        }
    }
    has_changed
}

fn row<N: Number>(node: &ChanceNode, way: Option<usize>, bonus: f64) -> Option<Equation<N>> {
    let mut counts: FxHashMap<usize, f64> = FxHashMap::default();
    let exits = if node.is_draw {
        node.inside
            .iter()
            .for_each(|&next| *counts.entry(next as usize).or_default() += 1.0);
        node.exits
    } else {
        counts.extend(way.map(|next| (next, 1.0)));
        usize::from(way.is_none())
    };
    let leaves = N::of(exits as f64);
    let moves = counts.values().sum::<f64>() + exits as f64;
    Some(Equation {
        inside: counts
            .into_iter()
            .map(|(next, count)| (next, N::of(count)))
            .collect(),
        won: leaves
            .times(&N::of(node.exit.low))?
            .plus(&N::of(bonus * moves)),
        leaves,
    })
}
