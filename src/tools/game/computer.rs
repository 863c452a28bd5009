//! Picks a move: a best one if the rest of the game can be solved, and else by tree search.

use rustc_hash::FxHashSet;

use super::solution::{self, Solution};
use super::tree_search;
use crate::eval::{Dice, Halt};
use crate::tools::search::{Bounds, Digest, Limit, Outcome, Question, Runner, Waiting};

/// Unless it is told how long to think: the positions that it may go through, and the effort of
/// each of its two methods, which is about half a second.
const DEFAULT_POSITIONS: usize = 200_000;
const DEFAULT_EFFORT: u64 = 6_000_000;
/// The draws that may come with each position.
const STATES_A_POSITION: usize = 8;
/// Its own draws must tell it nothing of the game's.
const OWN_DICE: u64 = 0x9e37_79b9_7f4a_7c15;

/// How many positions it may go through for one move. `None` is the default.
#[derive(Clone, Copy, Default)]
pub struct Thinking(pub Option<usize>);

/// What best play gives the player who must choose. A length is in choices.
#[derive(Clone, Copy, PartialEq)]
pub enum Outlook {
    Wins(u32),
    Loses(u32),
    Draws,
    Chance(f64),
}

pub struct Advice {
    pub rank: u64,
    /// `None` if the move was only sampled.
    pub outlook: Option<Outlook>,
    pub position: Digest,
}

pub struct Computer<'a> {
    pub runner: Runner<'a>,
    thinking: Thinking,
    dice: Dice,
    /// That of the whole game, which serves for many.
    opening: Option<Solution>,
    opening_ends_at_announcement: bool,
    ending: Option<Solution>,
    /// Who last typed, and at which questions of that turn.
    turn: (Option<u32>, FxHashSet<Digest>),
}

impl Thinking {
    fn positions(self) -> usize {
        self.0.unwrap_or(DEFAULT_POSITIONS)
    }

    fn bounds(self) -> Bounds {
        let states = self
            .positions()
            .saturating_mul(STATES_A_POSITION)
            .clamp(1000, u32::MAX as usize);
        let bounds = Bounds {
            positions: self.positions(),
            ..Bounds::for_states(states)
        };
        Bounds {
            effort: if self.0.is_some() {
                bounds.effort
            } else {
                DEFAULT_EFFORT
            },
            ..bounds
        }
    }
}

impl<'a> Computer<'a> {
    pub fn new(runner: Runner<'a>, thinking: Thinking) -> Self {
        Computer {
            runner,
            thinking,
            dice: Dice::new(0),
            opening: None,
            opening_ends_at_announcement: false,
            ending: None,
            turn: Default::default(),
        }
    }

    /// Tries to solve the game from its start.
    pub fn study(&mut self) -> Result<(), Halt> {
        self.opening = self.solve(None)?;
        self.opening_ends_at_announcement = self.runner.ends_at_announcement;
        Ok(())
    }

    /// It forgets the games before, so that a seed gives the same one wherever it is played.
    pub fn start_game(&mut self, seed: u64) {
        (self.dice, self.ending) = (Dice::new(seed ^ OWN_DICE), None);
        self.runner.ends_at_announcement = self.opening_ends_at_announcement;
        self.end_turn();
    }

    /// Someone else has chosen, or a number has been drawn.
    pub fn end_turn(&mut self) {
        self.turn = Default::default();
    }

    fn solve(&mut self, from: Option<&Waiting>) -> Result<Option<Solution>, Halt> {
        let found = solution::search(&mut self.runner, from, self.thinking.bounds());
        let mut search = found.map_err(|error| Halt::Error(error.into()))?;
        let solution = Solution::of(&mut search).ok();
        if search.limits.contains(&Limit::Interrupted) {
            Err(Halt::Interrupted)
        } else {
            Ok(solution)
        }
    }

    /// A player must choose there.
    pub fn advise(&mut self, waiting: &Waiting) -> Result<Advice, Halt> {
        let position = self.runner.digest(waiting);
        if self.best_move(position).is_none() {
            self.ending = self.solve(Some(waiting))?;
        }
        if let Some((rank, outlook)) = self.best_move(position) {
            return Ok(Advice {
                rank,
                outlook: Some(outlook),
                position,
            });
        }
        let candidates = self.candidates(waiting, position);
        let (rounds, effort) = (self.thinking.positions(), self.thinking.bounds().effort);
        let rank = match candidates[..] {
            [only] => Some(only),
            _ => tree_search::best_move(
                &mut self.runner,
                waiting,
                &candidates,
                rounds,
                effort,
                &mut self.dice,
            ),
        };
        Ok(Advice {
            rank: rank.ok_or(Halt::Interrupted)?,
            outlook: None,
            position,
        })
    }

    /// Any of the best, so that games vary.
    fn best_move(&mut self, position: Digest) -> Option<(u64, Outlook)> {
        let mut solutions = self.opening.iter().chain(&self.ending);
        let (solution, state) =
            solutions.find_map(|solution| Some((solution, solution.state(position)?)))?;
        let best = solution.best_moves(state);
        let last = best.len().checked_sub(1)?;
        let rank = best[self.dice.between(0, last as i64) as usize];
        Some((rank as u64, solution.outlook(state)))
    }

    /// Every move, but for the inputs that only bring a question back.
    fn candidates(&mut self, waiting: &Waiting, position: Digest) -> Vec<u64> {
        let all = 0..self.runner.answers.count(waiting.question);
        let Question::Input { player, .. } = waiting.question else {
            return all.collect();
        };
        if self.turn.0 != Some(player) {
            self.turn = (Some(player), FxHashSet::default());
        }
        self.turn.1.insert(position);
        let own: Vec<_> = all.clone().map(|rank| self.reply(waiting, rank)).collect();
        let accepted: Vec<u64> = all
            .clone()
            .filter(|&rank| !self.is_refused(waiting, rank, &own))
            .collect();
        if accepted.is_empty() {
            all.collect()
        } else {
            accepted
        }
    }

    /// `own` are the replies of `waiting`. Another `lire` that has the same only asks again.
    fn is_refused(&mut self, waiting: &Waiting, rank: u64, own: &[Option<Digest>]) -> bool {
        match self
            .runner
            .after(waiting, self.runner.answers.nth(waiting.question, rank))
        {
            Outcome::Refuses(_) => true,
            Outcome::Waits(next) if next.question == waiting.question => {
                let position = self.runner.digest(&next);
                let is_twin = !self.turn.1.contains(&position)
                    && next.choice.span != waiting.choice.span
                    && (0..)
                        .zip(own)
                        .all(|(rank, reply)| self.reply(&next, rank) == *reply);
                self.turn.1.extend(is_twin.then_some(position));
                self.turn.1.contains(&position)
            }
            Outcome::Waits(_)
            | Outcome::Ends { .. }
            | Outcome::Fails(_)
            | Outcome::Loops(_)
            | Outcome::Cut(_) => false,
        }
    }

    /// The state that an answer leads to, if any.
    fn reply(&mut self, waiting: &Waiting, rank: u64) -> Option<Digest> {
        let Outcome::Waits(next) = self
            .runner
            .after(waiting, self.runner.answers.nth(waiting.question, rank))
        else {
            return None;
        };
        Some(self.runner.digest(&next))
    }
}
