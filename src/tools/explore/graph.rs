//! What follows from the shape of the states found: traps, and the chance of a goal.

use std::ops::Range;

use super::Chance;

/// Where a choice leads.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    State(u32),
    Goal,
    /// Another ending, an error or an endless loop.
    OtherEnd,
    /// A limit hides it.
    Unknown,
}

#[derive(Default)]
pub struct Graph {
    edges: Vec<Edge>,
    /// For each state that was explored, in order: its edges, and whether chance picks among them.
    explored: Vec<(Range<usize>, bool)>,
}

impl Graph {
    pub fn add(&mut self, edges: impl IntoIterator<Item = Edge>, is_draw: bool) {
        let start = self.edges.len();
        self.edges.extend(edges);
        self.explored.push((start..self.edges.len(), is_draw));
    }

    pub fn explored(&self) -> usize {
        self.explored.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    fn edges(&self, state: usize) -> &[Edge] {
        &self.edges[self.explored[state].0.clone()]
    }

    /// The state that an edge leads to, if it was explored.
    fn known(&self, edge: Edge) -> Option<usize> {
        match edge {
            Edge::State(state) => Some(state as usize).filter(|&state| state < self.explored()),
            _ => None,
        }
    }

    /// For each explored state, whether every way from it stays among explored states for ever.
    pub fn traps(&self) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.explored()];
        let mut is_trap = vec![true; self.explored()];
        let mut pending = Vec::new();
        for state in 0..self.explored() {
            for &edge in self.edges(state) {
                match self.known(edge) {
                    Some(next) => sources[next].push(state as u32),
                    None => pending.push(state as u32),
                }
            }
        }
        while let Some(state) = pending.pop() {
            if std::mem::replace(&mut is_trap[state as usize], false) {
                pending.append(&mut sources[state as usize]);
            }
        }
        is_trap
    }

    /// From the first state, with the best input each time. The values rise from zero to their limit;
    /// without a cycle, one sweep gives them all.
    pub fn chance(&self) -> Chance {
        const MOST_EDGES_SWEPT: usize = 2_000_000_000;
        let order = self.deepest_first();
        let mut chances = vec![0.0; self.explored()];
        for _ in 0..=MOST_EDGES_SWEPT / self.edges.len().max(1) {
            let mut has_risen = false;
            for &state in &order {
                let chance = self.chance_at(state, &chances);
                has_risen |= chance - chances[state] > 1e-15;
                chances[state] = chance;
            }
            if !has_risen {
                return Chance::Exact(chances.first().copied().unwrap_or(0.0));
            }
        }
        Chance::AtLeast(chances[0])
    }

    fn chance_at(&self, state: usize, chances: &[f64]) -> f64 {
        // A draw that comes straight back is simply made again.
        let leaving = self.edges(state).iter().filter(|&&edge| edge != Edge::State(state as u32));
        let values =
            leaving.map(|&edge| self.known(edge).map_or(f64::from(edge == Edge::Goal), |next| chances[next]));
        let (best, sum, count) = values
            .fold((0.0, 0.0, 0.0), |(best, sum, count), value| (value.max(best), sum + value, count + 1.0));
        if self.explored[state].1 && count > 0.0 { sum / count } else { best }
    }

    /// Each state after those that it leads to, cycles aside.
    fn deepest_first(&self) -> Vec<usize> {
        let mut is_seen = vec![false; self.explored()];
        let mut order = Vec::new();
        let mut stack: Vec<_> = is_seen
            .first_mut()
            .map(|first| *first = true)
            .map(|()| (0, self.edges(0).iter()))
            .into_iter()
            .collect();
        while let Some((state, edges)) = stack.last_mut() {
            match edges.filter_map(|&edge| self.known(edge)).find(|&next| !is_seen[next]) {
                Some(next) => {
                    is_seen[next] = true;
                    stack.push((next, self.edges(next).iter()));
                }
                None => {
                    order.push(*state);
                    stack.pop();
                }
            }
        }
        order
    }
}
