//! What follows from the shape of the states found: traps, and the chance of a goal.

use std::ops::Range;

use typed_index_collections::TiVec;

use super::Chance;

crate::id::ids! {
    /// States are numbered as they are found, and explored in that order.
    StateId;
}

/// Where a choice leads.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    State(StateId),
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
    explored: TiVec<StateId, (Range<usize>, bool)>,
}

impl Graph {
    pub fn add(&mut self, edges: impl IntoIterator<Item = Edge>, is_draw: bool) {
        let start = self.edges.len();
        self.edges.extend(edges);
        self.explored.push((start..self.edges.len(), is_draw));
    }

    pub fn next_state(&self) -> StateId {
        self.explored.next_key()
    }

    fn for_each_state<T: Clone>(&self, value: T) -> TiVec<StateId, T> {
        vec![value; self.explored.len()].into()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    fn edges(&self, state: StateId) -> &[Edge] {
        &self.edges[self.explored[state].0.clone()]
    }

    /// The state that an edge leads to, if it was explored.
    fn known(&self, edge: Edge) -> Option<StateId> {
        match edge {
            Edge::State(state) => (state < self.next_state()).then_some(state),
            Edge::Goal | Edge::OtherEnd | Edge::Unknown => None,
        }
    }

    /// For each explored state, whether every way from it stays among explored states for ever.
    pub fn traps(&self) -> TiVec<StateId, bool> {
        let mut sources = self.for_each_state(Vec::new());
        let mut is_trap = self.for_each_state(true);
        let mut pending = Vec::new();
        for state in self.explored.keys() {
            for &edge in self.edges(state) {
                match self.known(edge) {
                    Some(next) => sources[next].push(state),
                    None => pending.push(state),
                }
            }
        }
        while let Some(state) = pending.pop() {
            if std::mem::replace(&mut is_trap[state], false) {
                pending.append(&mut sources[state]);
            }
        }
        is_trap
    }

    /// From the first state, with the best input each time.
    /// The values rise from zero to their limit; without a cycle, one sweep gives them all.
    pub fn chance(&self) -> Chance {
        const MOST_EDGES_SWEPT: usize = 2_000_000_000;
        let order = self.deepest_first();
        let mut chances = self.for_each_state(0.0);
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
        Chance::AtLeast(chances.first().copied().unwrap_or(0.0))
    }

    fn chance_at(&self, state: StateId, chances: &TiVec<StateId, f64>) -> f64 {
        // A draw that comes straight back is simply made again.
        let leaving = self
            .edges(state)
            .iter()
            .filter(|&&edge| edge != Edge::State(state));
        let values = leaving.map(|&edge| {
            self.known(edge)
                .map_or(f64::from(edge == Edge::Goal), |next| chances[next])
        });
        let (best, sum, count) = values.fold((0.0, 0.0, 0.0), |(best, sum, count), value| {
            (value.max(best), sum + value, count + 1.0)
        });
        if self.explored[state].1 && count > 0.0 {
            sum / count
        } else {
            best
        }
    }

    /// Each state after those that it leads to, cycles aside.
    fn deepest_first(&self) -> Vec<StateId> {
        let mut is_seen = self.for_each_state(false);
        let mut order = Vec::new();
        let mut stack = Vec::new();
        if let Some(first) = is_seen.first_key() {
            is_seen[first] = true;
            stack.push((first, self.edges(first).iter()));
        }
        while let Some((state, edges)) = stack.last_mut() {
            match edges
                .filter_map(|&edge| self.known(edge))
                .find(|&next| !is_seen[next])
            {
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
