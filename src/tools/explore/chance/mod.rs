//! The chance of the goal, with the best input each time. `docs/explore.md` gives the method.

mod elimination;
mod merging;
mod part;
mod policy;

use dashu_ratio::RBig;

use super::report::Chance;
use crate::components::each_component;
use crate::tools::search::{Edge, Graph, StateId, Turn};
use part::{ChanceNode, Component, Interval, Link};

/// Work for each of the three methods, over a whole graph: a few seconds each.
const SWEPT_LINKS: usize = 1_000_000_000;
const OPERATIONS_ON_REALS: usize = 300_000_000;
const OPERATIONS_ON_FRACTIONS: usize = 100_000_000;
/// Most games are settled by then, and elimination would cost more.
const FIRST_SWEEPS: usize = 300;
/// Bounds that are this close, in proportion, agree on the digits that are shown.
const PROVED: f64 = 1e-9;

/// What a method may still spend. It is counted, not timed, so that a report never varies.
pub struct Budget(usize);

impl Budget {
    fn spend(&mut self, work: usize) -> Option<()> {
        let left = self.0.checked_sub(work);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}

struct Budgets {
    sweeps: Budget,
    reals: Budget,
    fractions: Budget,
}

/// From the first state. A choice that a limit hides counts as lost.
pub fn of_goal(graph: &Graph) -> Chance {
    let mut bounds = graph.for_each_state(Interval::LOST);
    // Of each state in its part, while that part is being solved.
    let mut positions = graph.for_each_state(None);
    let mut budgets = Budgets {
        sweeps: Budget(SWEPT_LINKS),
        reals: Budget(OPERATIONS_ON_REALS),
        fractions: Budget(OPERATIONS_ON_FRACTIONS),
    };
    let successors = |state: usize| graph.successors(state.into()).map(usize::from);
    each_component(bounds.len(), successors, |members| {
        let states = || members.iter().map(|&member| StateId::from(member));
        states()
            .zip(0..)
            .for_each(|(state, position)| positions[state] = Some(position));
        let link = |edge: Edge| match graph.known(edge) {
            Some(next) => positions[next].map_or(Link::Out(bounds[next]), Link::In),
            None if edge == Edge::Won(1) => Link::Out(Interval::WON),
            None => Link::Out(Interval::LOST),
        };
        let node = |state| {
            ChanceNode::new(
                graph.turn(state) == Turn::Chance,
                graph.choices(state).map(link),
            )
        };
        let solved = solve(
            Component {
                nodes: states().map(node).collect(),
            },
            &mut budgets,
        );
        for (state, solved) in states().zip(solved) {
            (bounds[state], positions[state]) = (solved, None);
        }
    });
    match bounds.first().copied().unwrap_or(Interval::LOST) {
        Interval { low, high } if high - low <= PROVED * high => Chance::Exact(low),
        Interval { low, .. } => Chance::AtLeast(low),
    }
}

/// Each method only narrows bounds that hold, and is tried if those before it fell short.
fn solve(mut part: Component, budgets: &mut Budgets) -> Vec<Interval> {
    let mut bounds = vec![part.range_of_exits(); part.nodes.len()];
    if bounds[0].have_met() || part.has_one_exit() {
        return bounds;
    }
    merging::end_components(&mut part, &mut budgets.sweeps);
    merging::twins(&mut part);
    let is_solved = part.sweep(&mut bounds, FIRST_SWEEPS, &mut budgets.sweeps)
        || policy::solve::<f64>(&part, &mut bounds, &mut budgets.reals)
        || policy::solve::<RBig>(&part, &mut bounds, &mut budgets.fractions);
    if !is_solved {
        part.sweep(&mut bounds, usize::MAX, &mut budgets.sweeps);
    }
    bounds
}
