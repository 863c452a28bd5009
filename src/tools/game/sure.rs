//! The states from which a player wins whatever happens, found backwards from the endings.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use typed_index_collections::TiVec;

use crate::tools::search::{Edge, Graph, Predecessors, StateId};

pub struct SureWins {
    player: u8,
    /// One more than the choices left, the winner hurrying and the loser holding out.
    lengths: TiVec<StateId, Option<NonZeroU32>>,
}

impl SureWins {
    pub fn of(player: u8, graph: &Graph, sources: &Predecessors) -> SureWins {
        // How many more of its edges must be won: one of the player's own, or all of any other.
        let needed = |state| match graph.turn(state).player() {
            Some(chooser) if chooser == player => 1,
            _ => graph.choices(state).count() as u32,
        };
        let mut lacking: TiVec<StateId, u32> = graph.states().map(needed).collect();
        let mut lengths = graph.for_each_state(None);
        // In the order of lengths, so a state's deciding edge is its shortest or its longest.
        let mut won = VecDeque::new();
        let mut win_edge = |state: StateId, length: NonZeroU32, won: &mut VecDeque<_>| {
            if lacking[state] == 1 {
                match graph.turn(state).player() {
                    Some(_) => won.push_back((state, length.saturating_add(1))),
                    None => won.push_front((state, length)),
                }
            }
            lacking[state] = lacking[state].saturating_sub(1);
        };
        for state in graph.states() {
            for _ in graph
                .choices(state)
                .filter(|&edge| edge == Edge::Won(player))
            {
                win_edge(state, NonZeroU32::MIN, &mut won);
            }
        }
        while let Some((state, length)) = won.pop_front() {
            lengths[state] = Some(length);
            for &source in sources.of(state) {
                win_edge(source, length, &mut won);
            }
        }
        SureWins { player, lengths }
    }

    /// The choices left after an edge, if the player surely wins from there.
    pub fn length(&self, edge: Edge) -> Option<u32> {
        match edge {
            Edge::State(state) => self.lengths[state].map(|length| length.get() - 1),
            Edge::Won(player) => (player == self.player).then_some(0),
            Edge::OtherEnd | Edge::Refused | Edge::Unknown => None,
        }
    }
}
