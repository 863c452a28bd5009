//! Makes one state of several that must have the same chance. Each of the others then only leads
//! to it.

use rustc_hash::FxHashMap;

use super::Budget;
use super::part::{ChanceNode, Component};
use crate::components::each_component;

/// States with the same links, as those are that differ by a value which is never read again.
pub fn twins(part: &mut Component) {
    let mut known = FxHashMap::default();
    let first_like = |(own, node): (usize, &'_ ChanceNode)| {
        let exit = [node.exit.low, node.exit.high].map(f64::to_bits);
        *known
            .entry((node.is_draw, node.inside.clone(), node.exits, exit))
            .or_insert(own)
    };
    let merged_into: Vec<usize> = part.nodes.iter().enumerate().map(first_like).collect();
    redirect(part, &merged_into);
    for (own, &first) in merged_into
        .iter()
        .enumerate()
        .filter(|(own, first)| own != *first)
    {
        part.nodes[own] = towards(first);
    }
}

fn redirect(part: &mut Component, merged_into: &[usize]) {
    for next in part.nodes.iter_mut().flat_map(|node| &mut node.inside) {
        *next = merged_into[*next as usize] as u32;
    }
}

fn towards(node: usize) -> ChanceNode {
    ChanceNode {
        inside: vec![node as u32],
        ..ChanceNode::default()
    }
}

/// States among which a player can stay for ever, known as an end component, become one input with
/// all their ways out. Left apart, each would hold up the others' upper bounds.
pub fn end_components(part: &mut Component, budget: &mut Budget) {
    let Some(leaders) = leaders(part, budget) else {
        return;
    };
    let merged_into: Vec<usize> = leaders
        .iter()
        .zip(0..)
        .map(|(leader, own)| leader.unwrap_or(own))
        .collect();
    redirect(part, &merged_into);
    for (own, &leader) in merged_into
        .iter()
        .enumerate()
        .filter(|(own, leader)| own != *leader)
    {
        let member = std::mem::replace(&mut part.nodes[own], towards(leader));
        let leader = &mut part.nodes[leader];
        leader.inside.extend(member.inside);
        (leader.exits, leader.exit) = (leader.exits + member.exits, leader.exit.best(member.exit));
    }
    for (own, node) in part.nodes.iter_mut().enumerate() {
        node.is_draw &= leaders[own].is_none();
        if !node.is_draw {
            node.inside.retain(|&next| next as usize != own);
            node.inside.sort_unstable();
            node.inside.dedup();
        }
    }
}

/// For each node that is in one, a member that stands for it. `None` if the budget runs out.
fn leaders(part: &Component, budget: &mut Budget) -> Option<Vec<Option<usize>>> {
    /// Finding components costs more for each link than a sweep does.
    const LINK_COST: usize = 8;
    let nodes = &part.nodes;
    let inside = |node: usize| nodes[node].inside.iter().map(|&next| next as usize);
    let links: usize = nodes.iter().map(|node| 1 + node.inside.len()).sum();
    let mut sources = vec![Vec::new(); nodes.len()];
    (0..nodes.len()).for_each(|node| inside(node).for_each(|next| sources[next].push(node as u32)));
    let mut leaders = vec![Some(0); nodes.len()];
    loop {
        budget.spend(LINK_COST * links)?;
        let (groups, mut ways_to_stay) = (leaders.clone(), Vec::new());
        let stays =
            |node: usize, next: usize| groups[node].is_some() && groups[node] == groups[next];
        ways_to_stay.extend(
            (0..nodes.len()).map(|node| inside(node).filter(|&next| stays(node, next)).count()),
        );
        // A draw cannot stay if it may leave, and an input if it must.
        let cannot_stay = |node: usize, ways: usize| match nodes[node].is_draw {
            true => ways < nodes[node].inside.len() + nodes[node].exits,
            false => ways == 0,
        };
        let mut leaving: Vec<usize> = (0..nodes.len())
            .filter(|&node| groups[node].is_some() && cannot_stay(node, ways_to_stay[node]))
            .collect();
        let is_settled = leaving.is_empty();
        while let Some(node) = leaving.pop() {
            if leaders[node].take().is_none() {
                continue;
            }
            for source in sources[node]
                .iter()
                .map(|&source| source as usize)
                .filter(|&source| stays(source, node))
            {
                ways_to_stay[source] -= 1;
                leaving.extend(cannot_stay(source, ways_to_stay[source]).then_some(source));
            }
        }
        if is_settled {
            return Some(leaders);
        }
        let left = &leaders.clone();
        let successors = |node: usize| {
            inside(node).filter(move |&next| left[node].is_some() && left[node] == left[next])
        };
        each_component(nodes.len(), successors, |members| {
            members
                .iter()
                .for_each(|&member| leaders[member] = left[member].map(|_| members[0]));
        });
    }
}
