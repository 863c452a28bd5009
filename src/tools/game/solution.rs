//! A game that has been searched to its end: the best moves of each of its states.

use rustc_hash::FxHashMap;

use super::chances::Chances;
use super::computer::Outlook;
use super::refusals::{self, Twins};
use super::sure::SureWins;
use crate::diagnostic::Diagnostic;
use crate::tools::search::{
    Bounds, Digest, Edge, Graph, Limit, Outcome, Runner, Search, StateId, Waiting,
};

pub struct Solution {
    pub graph: Graph,
    pub start: Edge,
    pub positions: usize,
    numbers: FxHashMap<Digest, StateId>,
    twins: Twins,
    sure: [SureWins; 2],
    chances: Option<Chances>,
}

/// Why a search gives no solution.
pub enum Unsolved {
    /// It met a limit or an error.
    Incomplete,
    /// Nothing can be typed there.
    Blocked(StateId),
    /// A player can keep the turn for ever there, by inputs that may or may not be moves.
    GoesRound(StateId),
    UnsettledChances,
}

/// If wins are announced but no run ends on one, as before « Rejouer ? », it searches again with
/// games that end at the announcement.
pub fn search<'r, 'a>(
    runner: &'r mut Runner<'a>,
    from: Option<&Waiting>,
    bounds: Bounds,
) -> Result<Search<'r, 'a>, Diagnostic> {
    runner.log.has_announced_midway = false;
    let first = Search::run(runner, from, bounds)?;
    let was_too_late = first.runner.log.has_announced_midway
        && !first.runner.ends_at_announcement
        && first.wins.iter().all(Option::is_none);
    if !was_too_late || first.limits.contains(&Limit::Interrupted) {
        return Ok(first);
    }
    first.runner.ends_at_announcement = true;
    // Words that are written before the first move are a prompt.
    if let Outcome::Ends { .. } = first.runner.start() {
        first.runner.ends_at_announcement = false;
        return Ok(first);
    }
    Search::run(first.into_runner(), from, bounds)
}

impl Solution {
    /// It takes the graph out of the search.
    pub fn of(search: &mut Search) -> Result<Solution, Unsolved> {
        if !search.limits.is_empty() || !search.errors.is_empty() {
            return Err(Unsolved::Incomplete);
        }
        let (mut graph, start) = (std::mem::take(&mut search.graph), search.start);
        let mut twins = Twins::default();
        if graph
            .states()
            .any(|state| refusals::is_typed(&graph, state))
        {
            twins = refusals::merge_twins(&mut graph, |state| search.states[state].1);
            refusals::drop_repeats(&mut graph);
            // Alone, a player gains nothing by going round, and may well be stuck.
            if search.has_second_player {
                refusals::drop_restarts(&mut graph, start).map_err(Unsolved::GoesRound)?;
                refusals::drop_dead_ends(&mut graph, start, &twins).map_err(Unsolved::Blocked)?;
            }
        }
        let mut was_interrupted = false;
        let mut keep_going = || {
            was_interrupted |= !search.runner.should_go_on();
            !was_interrupted
        };
        let chances = search
            .has_chance
            .then(|| Chances::of(&graph, start, &mut keep_going));
        if was_interrupted {
            search.limits.push(Limit::Interrupted);
            return Err(Unsolved::Incomplete);
        }
        let sources = graph.sources();
        Ok(Solution {
            sure: [1, 2].map(|player| SureWins::of(player, &graph, &sources)),
            chances: chances
                .map(|found| found.ok_or(Unsolved::UnsettledChances))
                .transpose()?,
            positions: search.positions - twins.len(),
            numbers: std::mem::take(&mut search.numbers),
            graph,
            start,
            twins,
        })
    }

    pub fn state(&self, digest: Digest) -> Option<StateId> {
        let state = self.numbers.get(&digest)?;
        Some(*self.twins.get(state).unwrap_or(state))
    }

    /// Who wins after an edge whatever is drawn, and in how many choices.
    pub fn winner(&self, edge: Edge) -> Option<(u8, u32)> {
        (1..)
            .zip(&self.sure)
            .find_map(|(player, sure)| Some((player, sure.length(edge)?)))
    }

    /// Each player's, in a game with draws of numbers.
    pub fn chances(&self, edge: Edge) -> Option<[f64; 2]> {
        self.chances.as_ref().map(|chances| chances.wins(edge))
    }

    /// For the player who must choose there.
    pub fn outlook(&self, state: StateId) -> Outlook {
        let (player, here) = (
            self.graph.turn(state).player().unwrap_or(1),
            Edge::State(state),
        );
        match (self.winner(here), self.chances(here)) {
            (Some((winner, length)), _) if winner == player => Outlook::Wins(length),
            (Some((_, length)), _) => Outlook::Loses(length),
            (None, Some(chances)) => Outlook::Chance(chances[usize::from(player) - 1]),
            (None, None) => Outlook::Draws,
        }
    }

    fn ranks(&self, state: StateId, keeps: impl Fn(Edge) -> bool) -> Vec<usize> {
        let edges = self.graph.edges(state).iter().enumerate();
        edges
            .filter(|&(_, &edge)| edge != Edge::Refused && keeps(edge))
            .map(|(rank, _)| rank)
            .collect()
    }

    /// The ranks of the moves that win, or else that draw, or that keep the best chance.
    pub fn good_moves(&self, state: StateId) -> Vec<usize> {
        let winner = |edge| self.winner(edge).map(|(player, _)| player);
        match (&self.chances, self.outlook(state)) {
            (Some(chances), _) => self.ranks(state, |edge| chances.is_best(state, edge)),
            (None, Outlook::Loses(_)) => vec![],
            (None, _) => self.ranks(state, |edge| winner(edge) == winner(Edge::State(state))),
        }
    }

    /// Those of best play, in which the winner hurries and the loser holds out.
    pub fn best_moves(&self, state: StateId) -> Vec<usize> {
        match self.winner(Edge::State(state)) {
            Some((player, length)) => {
                let left = length - u32::from(self.graph.turn(state).player().is_some());
                self.ranks(state, |edge| self.winner(edge) == Some((player, left)))
            }
            None => self.good_moves(state),
        }
    }
}
