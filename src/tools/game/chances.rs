//! Best play in a game with draws of numbers. A state's worth is what player 1 can expect, where a
//! win is 1 and a tie or an endless game a half. `docs/games.md` gives the method.

use typed_index_collections::TiVec;

use crate::components::each_component;
use crate::tools::search::{Edge, Graph, StateId};

const TIE: f64 = 0.5;
/// Bounds that are this close have met, and moves that are this close are as good.
const CLOSE: f64 = 1e-10;
/// What a sweep no longer improves on.
const ROUNDING: f64 = 1e-15;
/// Edges swept over a whole graph. They are counted, not timed, so that a result never varies.
const MOST_SWEPT: u64 = 6_000_000_000;

/// The worth if an endless game were lost by player 1, and if it were won.
type Interval = [f64; 2];

pub struct Chances {
    worths: TiVec<StateId, Interval>,
    /// Each player's chance of winning.
    wins: TiVec<StateId, [f64; 2]>,
}

impl Chances {
    /// `None` if the bounds of the start do not meet, or if `keep_going` says to stop.
    pub fn of(graph: &Graph, start: Edge, keep_going: &mut dyn FnMut() -> bool) -> Option<Chances> {
        let mut chances = Chances {
            worths: graph.for_each_state([0.0, 1.0]),
            wins: graph.for_each_state([0.0; 2]),
        };
        let (mut budget, mut members) = (Some(MOST_SWEPT), Vec::new());
        let mut may_sweep = |edges: usize| {
            budget = budget
                .and_then(|left| left.checked_sub(edges as u64))
                .filter(|_| keep_going());
            budget.is_some()
        };
        let successors = |state: usize| graph.successors(state.into()).map(usize::from);
        each_component(graph.states().len(), successors, |component| {
            members.clear();
            members.extend(component.iter().map(|&state| StateId::from(state)));
            let edges = members.iter().map(|&state| graph.edges(state).len()).sum();
            while may_sweep(edges) && chances.narrow(graph, &members) {}
            chances.value_endless_play(graph, &members);
            while may_sweep(edges) && chances.raise_wins(graph, &members) {}
        });
        let [low, high] = chances.bounds(start);
        (budget.is_some() && high - low <= 10.0 * CLOSE).then_some(chances)
    }

    fn bounds(&self, edge: Edge) -> Interval {
        match edge {
            Edge::State(state) => self.worths[state],
            Edge::Won(1) => [1.0; 2],
            Edge::Won(_) => [0.0; 2],
            Edge::OtherEnd | Edge::Refused | Edge::Unknown => [TIE; 2],
        }
    }

    pub fn wins(&self, edge: Edge) -> [f64; 2] {
        match edge {
            Edge::State(state) => self.wins[state],
            Edge::Won(player) => [1, 2].map(|each| f64::from(each == player)),
            Edge::OtherEnd | Edge::Refused | Edge::Unknown => [0.0; 2],
        }
    }

    /// Whether an edge of a player's state keeps its worth.
    pub fn is_best(&self, state: StateId, edge: Edge) -> bool {
        let middle = |[low, high]: Interval| f64::midpoint(low, high);
        let [low, high] = self.worths[state];
        (middle(self.bounds(edge)) - middle([low, high])).abs() <= CLOSE + (high - low)
    }

    /// One sweep. Returns whether another is worth it.
    fn narrow(&mut self, graph: &Graph, members: &[StateId]) -> bool {
        let (mut has_moved, mut has_gap) = (false, false);
        for &state in members {
            let next = graph.choices(state).map(|edge| self.bounds(edge));
            let new = match graph.turn(state).player() {
                Some(1) => next.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]),
                Some(_) => next.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]),
                None => mean(next),
            };
            let [low, high] = new.unwrap_or([TIE; 2]);
            let old = std::mem::replace(&mut self.worths[state], [low, high]);
            has_moved |= (low - old[0]).max(old[1] - high) > ROUNDING / 4.0;
            has_gap |= high - low > ROUNDING;
        }
        has_moved && has_gap
    }

    /// Where only the players decide whether to leave, one who would get less than a tie stays.
    fn value_endless_play(&mut self, graph: &Graph, members: &[StateId]) {
        let is_open = |[low, high]: Interval| high - low > CLOSE;
        let open: rustc_hash::FxHashSet<StateId> = members
            .iter()
            .copied()
            .filter(|&state| is_open(self.worths[state]))
            .collect();
        let is_known = |&state: &StateId| {
            let is_draw = graph.turn(state).player().is_none() && graph.edges(state).len() > 1;
            let is_undecided = self.worths[state] == [0.0, 1.0];
            let leads_to_doubt =
                |next: StateId| is_open(self.worths[next]) && !open.contains(&next);
            (!is_draw || is_undecided) && !graph.successors(state).any(leads_to_doubt)
        };
        if open.iter().all(is_known) {
            for state in open {
                let [low, high] = self.worths[state];
                self.worths[state] = [TIE.clamp(low, high); 2];
            }
        }
    }

    /// One sweep. Among moves that are as good, both players take the one that ties least.
    fn raise_wins(&mut self, graph: &Graph, members: &[StateId]) -> bool {
        let total = |wins: &[f64; 2]| wins[0] + wins[1];
        let mut goes_on = false;
        for &state in members {
            let new = match graph.turn(state).player() {
                Some(_) => (graph.choices(state))
                    .filter(|&edge| self.is_best(state, edge))
                    .map(|edge| self.wins(edge))
                    .max_by(|a, b| total(a).total_cmp(&total(b))),
                None => mean(graph.choices(state).map(|edge| self.wins(edge))),
            };
            let new = new.unwrap_or_default();
            goes_on |= total(&new) - total(&self.wins[state]) > ROUNDING * total(&new);
            self.wins[state] = new;
        }
        goes_on
    }
}

fn mean(pairs: impl Iterator<Item = [f64; 2]>) -> Option<[f64; 2]> {
    let (count, sums) = pairs.fold((0.0, [0.0; 2]), |(count, sums), pair| {
        (count + 1.0, [sums[0] + pair[0], sums[1] + pair[1]])
    });
    (count > 0.0).then(|| sums.map(|sum| sum / count))
}
