//! The states of a search, and where each choice leads.

use typed_index_collections::TiVec;

crate::id::ids! {
    /// States are numbered as they are found.
    StateId;
}

/// Where a choice leads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edge {
    State(StateId),
    /// For `explore`, player 1 wins by reaching the goal.
    Won(u8),
    /// Another ending, an error or an endless loop.
    OtherEnd,
    /// The program asks again, so this is no choice at all.
    Refused,
    /// A limit hides it.
    Unknown,
}

/// Who picks among the edges of a state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Turn {
    Chance,
    /// Through `choix_de`.
    Moves(u8),
    /// Through `lire`.
    Types(u8),
    /// It has one edge, which is nobody's move.
    Forced,
}

impl Turn {
    pub fn player(self) -> Option<u8> {
        match self {
            Turn::Moves(player) | Turn::Types(player) => Some(player),
            Turn::Chance | Turn::Forced => None,
        }
    }
}

struct StateEntry {
    first_edge: usize,
    /// None until it has been explored.
    edges: u32,
    turn: Turn,
}

/// A state has an edge for each of its answers, in their order.
#[derive(Default)]
pub struct Graph {
    edges: Vec<Edge>,
    nodes: TiVec<StateId, StateEntry>,
}

impl Graph {
    pub fn add_state(&mut self, turn: Turn) -> StateId {
        self.nodes.push_and_get_key(StateEntry {
            first_edge: 0,
            edges: 0,
            turn,
        })
    }

    pub fn add_edges(&mut self, state: StateId, edges: &[Edge]) {
        let node = &mut self.nodes[state];
        (node.first_edge, node.edges) = (self.edges.len(), edges.len() as u32);
        self.edges.extend(edges);
    }

    pub fn states(&self) -> impl ExactSizeIterator<Item = StateId> + use<> {
        (0..self.nodes.len()).map(StateId::from)
    }

    pub fn for_each_state<T: Clone>(&self, value: T) -> TiVec<StateId, T> {
        vec![value; self.nodes.len()].into()
    }

    pub fn all_edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn turn(&self, state: StateId) -> Turn {
        self.nodes[state].turn
    }

    pub fn edges(&self, state: StateId) -> &[Edge] {
        let node = &self.nodes[state];
        &self.edges[node.first_edge..][..node.edges as usize]
    }

    pub fn edges_mut(&mut self, state: StateId) -> &mut [Edge] {
        let node = &self.nodes[state];
        &mut self.edges[node.first_edge..][..node.edges as usize]
    }

    /// The edges that are not refused.
    pub fn choices(&self, state: StateId) -> impl Iterator<Item = Edge> {
        self.edges(state)
            .iter()
            .copied()
            .filter(|&edge| edge != Edge::Refused)
    }

    pub fn successors(&self, state: StateId) -> impl Iterator<Item = StateId> {
        self.edges(state)
            .iter()
            .filter_map(|&edge| self.known(edge))
    }

    /// The state that an edge leads to, if it was explored.
    pub fn known(&self, edge: Edge) -> Option<StateId> {
        match edge {
            Edge::State(state) => (self.nodes[state].edges > 0).then_some(state),
            Edge::Won(_) | Edge::OtherEnd | Edge::Refused | Edge::Unknown => None,
        }
    }

    pub fn sources(&self) -> Predecessors {
        let mut ends = self.for_each_state(0);
        self.states()
            .flat_map(|state| self.successors(state))
            .for_each(|next| ends[next] += 1);
        // Each count becomes where its list starts, then where it ends as the list is filled.
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut states = vec![StateId::default(); total];
        for state in self.states() {
            for next in self.successors(state) {
                states[ends[next]] = state;
                ends[next] += 1;
            }
        }
        Predecessors { states, ends }
    }
}

/// For each state, those that lead to it, once for each edge.
pub struct Predecessors {
    states: Vec<StateId>,
    ends: TiVec<StateId, usize>,
}

impl Predecessors {
    pub fn of(&self, state: StateId) -> &[StateId] {
        let before = usize::from(state).checked_sub(1);
        &self.states[before.map_or(0, |before| self.ends.raw[before])..self.ends[state]]
    }
}
