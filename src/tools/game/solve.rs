//! `algo solve`: who wins with best play.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::solution::{self, Solution, Unsolved};
use super::{Game, messages};
use crate::diagnostic::Diagnostic;
use crate::eval::data::show_real;
use crate::tools::search::{
    Bounds, Edge, Failure, KeepGoing, Limit, Outcome, Route, Runner, Search, Step, Turn, Waiting,
};
use crate::tools::tape::Answer;

/// Of a best game.
const LISTED_MOVES: usize = 1000;

/// Unless it is `complete`, it claims nothing.
#[derive(Default, Serialize)]
pub struct Report {
    pub complete: bool,
    /// The states in which someone must choose.
    pub positions: usize,
    /// 0 for a draw. `None` with draws of numbers.
    pub winner: Option<u8>,
    /// In choices, the winner hurrying and the loser holding out.
    pub length: Option<u32>,
    /// The first moves that win, or else that draw, or that keep the best chance. For a puzzle,
    /// those of its shortest solutions.
    pub best: Vec<String>,
    pub chances: Option<Vec<f64>>,
    /// Why it is incomplete, in French.
    pub limits: Vec<String>,
    pub errors: Vec<Failure>,
    #[serde(skip)]
    pub has_two_players: bool,
    /// `None` if a number is drawn first.
    #[serde(skip)]
    pub first_player: Option<u8>,
    /// For each player, whether some ending is a win.
    #[serde(skip)]
    pub can_win: [bool; 2],
    /// The start of a best game. In an incomplete puzzle, the first solution that was met.
    #[serde(skip)]
    pub game: Vec<Played>,
    /// That game goes on.
    #[serde(skip)]
    pub is_cut: bool,
    /// That game comes back to a position of its own.
    #[serde(skip)]
    pub is_endless: bool,
    /// The variables that keep growing along a route that met a limit.
    #[serde(skip)]
    pub growing: Vec<String>,
    #[serde(skip)]
    pub was_interrupted: bool,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

pub struct Played {
    pub player: u32,
    /// As `écrire` shows it.
    pub name: String,
}

/// The error is an option that is missing or wrong.
pub fn solve(game: &Game, keep_going: KeepGoing) -> Result<Report, Diagnostic> {
    let mut keep_going = |states| keep_going(states);
    let mut runner = game.runner(&mut keep_going);
    let mut search = solution::search(
        &mut runner,
        None,
        Bounds::for_states(game.options.max_states),
    )?;
    let solution = Solution::of(&mut search);
    search.runner.names_moves = true;
    let mut report = Report {
        positions: search.positions,
        has_two_players: search.has_second_player || search.wins[1].is_some(),
        can_win: [0, 1].map(|rank| search.wins[rank].is_some()),
        limits: search.described_limits(),
        was_interrupted: search.limits.contains(&Limit::Interrupted),
        warnings: search.runner.log.warnings.values().cloned().collect(),
        ..Report::default()
    };
    match solution {
        Ok(solution) => report.conclude(&solution, search.runner),
        Err(Unsolved::Incomplete) => report.explain(&mut search),
        Err(Unsolved::Blocked(state)) => {
            let (step, span) = search.states[state].clone();
            report.errors.push(failure(
                &mut search,
                &messages::no_input_accepted(span),
                &step,
            ));
        }
        Err(Unsolved::GoesRound(state)) => report.limits.push(messages::goes_round(
            &game.compiled.sources.place(search.states[state].1),
        )),
        Err(Unsolved::UnsettledChances) => {
            report.limits.push(messages::UNSETTLED_CHANCES.to_owned())
        }
    }
    Ok(report)
}

impl Report {
    fn conclude(&mut self, solution: &Solution, runner: &mut Runner) {
        (self.complete, self.positions) = (true, solution.positions);
        let winner = solution.winner(solution.start);
        match solution.chances(solution.start) {
            // As a program would print them, since their last digits are only rounding.
            Some(chances) => {
                let shown = |&chance: &f64| show_real(chance).parse().unwrap_or(chance);
                self.chances = Some(
                    chances[..1 + usize::from(self.has_two_players)]
                        .iter()
                        .map(shown)
                        .collect(),
                )
            }
            None => {
                (self.winner, self.length) = (
                    Some(winner.map_or(0, |(player, _)| player)),
                    winner.map(|(_, length)| length),
                )
            }
        }
        self.follow_best_play(solution, runner);
    }

    /// Up to the first draw of a number.
    fn follow_best_play(&mut self, solution: &Solution, runner: &mut Runner) {
        let (mut edge, mut outcome, mut met) =
            (solution.start, runner.start(), FxHashSet::default());
        while let (Edge::State(state), Outcome::Waits(waiting)) = (edge, &outcome) {
            self.is_endless = !met.insert(state);
            let (turn, edges) = (solution.graph.turn(state), solution.graph.edges(state));
            self.is_cut = self.game.len() == LISTED_MOVES;
            if self.is_endless || self.is_cut || turn == Turn::Chance {
                return;
            }
            let answer = |rank: usize| runner.answers.nth(waiting.question, rank as u64);
            if self.first_player.is_none() && turn != Turn::Forced {
                let ranks = match (self.has_two_players || self.chances.is_some(), self.length) {
                    (true, _) => solution.good_moves(state),
                    // In a puzzle, most moves can be taken back, so only the shortest solutions tell.
                    (false, Some(_)) => solution.best_moves(state),
                    (false, None) => vec![],
                };
                let names = ranks
                    .into_iter()
                    .filter_map(|rank| played(waiting, &answer(rank)));
                self.best = names
                    .map(|played| played.name)
                    .collect::<IndexSet<_>>()
                    .into_iter()
                    .collect();
                self.first_player = turn.player();
            }
            let Some(&rank) = solution.best_moves(state).first() else {
                return;
            };
            let answer = answer(rank);
            self.game.extend(played(waiting, &answer));
            (edge, outcome) = (edges[rank], runner.after(waiting, answer));
        }
    }

    fn explain(&mut self, search: &mut Search) {
        for (error, step) in std::mem::take(&mut search.errors).values() {
            self.errors.push(failure(search, error, step));
        }
        self.growing = search
            .long_route()
            .map(|last| search.growing(last))
            .unwrap_or_default();
        let is_puzzle = !self.has_two_players && !search.has_chance && self.errors.is_empty();
        if let Some(solved) = search.wins[0].as_ref().filter(|_| is_puzzle) {
            let choices = search.choices(solved);
            self.game = replay(search.runner, choices).1;
        }
    }
}

fn failure(search: &mut Search, error: &Diagnostic, last: &Step) -> Failure {
    let (choices, compiled) = (search.choices(last), search.runner.compiled);
    let (named, _) = replay(search.runner, choices);
    Failure::new(error, Route::new(&named, compiled), &compiled.sources)
}

/// The same choices with the lines that name them, and the moves among them.
fn replay(runner: &mut Runner, choices: Vec<Answer>) -> (Vec<Answer>, Vec<Played>) {
    let (mut named, mut moves, mut outcome) = (Vec::new(), Vec::new(), Some(runner.start()));
    for answer in choices {
        let Some(Outcome::Waits(waiting)) = outcome.take() else {
            named.push(answer);
            continue;
        };
        moves.extend(played(&waiting, &answer));
        named.push(Runner::named(&waiting, answer.clone()));
        outcome = Some(runner.after(&waiting, answer));
    }
    (named, moves)
}

/// `None` unless it is a player's move.
fn played(waiting: &Waiting, answer: &Answer) -> Option<Played> {
    let name = match answer {
        Answer::Move(rank, _) => waiting.moves.get(*rank as usize)?.0.clone(),
        Answer::Line(line) => line.to_string(),
        Answer::EndOfInput | Answer::Draw(_) | Answer::Real(_) => return None,
    };
    Some(Played {
        player: waiting.question.player()?,
        name,
    })
}
