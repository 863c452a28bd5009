//! What follows from the shape of the states found: its traps.

use std::ops::Range;

use typed_index_collections::TiVec;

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

    pub fn for_each_state<T: Clone>(&self, value: T) -> TiVec<StateId, T> {
        vec![value; self.explored.len()].into()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn is_draw(&self, state: StateId) -> bool {
        self.explored[state].1
    }

    pub fn edges(&self, state: StateId) -> &[Edge] {
        &self.edges[self.explored[state].0.clone()]
    }

    /// The state that an edge leads to, if it was explored.
    pub fn known(&self, edge: Edge) -> Option<StateId> {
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
}
