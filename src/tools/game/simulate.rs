//! `algo simulate`: plays many games, and counts their endings.
//!
//! A game depends only on the seed and on its number, so any worker may play it.

use super::Game;
use super::at_random::AtRandom;
use super::computer::Computer;
use super::play::{Seats, play_once};
use super::tally::Tally;
use crate::diagnostic::Diagnostic;
use crate::eval::{Halt, is_step_limit};
use crate::tools::search::is_about_options;

/// If so many first games all meet the step limit, the others would only take as long.
const HOPELESS_GAMES: u64 = 5;

pub struct Simulator<'a> {
    game: &'a Game<'a>,
    seats: &'a Seats,
    seed: u64,
}

impl<'a> Simulator<'a> {
    pub fn new(game: &'a Game, seats: &'a Seats, seed: u64) -> Self {
        Simulator { game, seats, seed }
    }

    /// The first few games, if they show that every game would run into the step limit.
    pub fn hopeless(
        &self,
        games: u64,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<Option<Tally>, Diagnostic> {
        let mut all = Tally::default();
        // The computer is too slow to play some games twice.
        if !self.seats.players.is_empty() {
            return Ok(None);
        }
        for number in 0..games.min(HOPELESS_GAMES) {
            let one = self.play(std::iter::once(number), is_interrupted)?;
            if !one.errors().any(is_step_limit) {
                return Ok(None);
            }
            all = all.merge(one);
        }
        Ok(Some(all))
    }

    /// Plays the games that have these numbers. The error is an option that is missing or wrong.
    pub fn play(
        &self,
        numbers: impl Iterator<Item = u64>,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<Tally, Diagnostic> {
        let Simulator { game, seats, .. } = *self;
        let mut keep_going = |_| !is_interrupted();
        let mut computer = Computer::new(game.runner(&mut keep_going), seats.thinking);
        let interpreter = game.interpreter(game.options.limits);
        let mut tally = Tally::default();
        if !seats.players.is_empty()
            && let Err(Halt::Error(error)) = computer.study()
        {
            return Err(*error);
        }
        for number in numbers.take_while(|_| !is_interrupted()) {
            let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&number.to_le_bytes(), self.seed);
            let mut world = AtRandom::new(&game.options, number, seed, &mut tally, is_interrupted);
            let finished = play_once(
                game,
                &interpreter,
                &seats.players,
                &mut computer,
                seed,
                &mut world,
            );
            let line = world.last_line();
            match finished.outcome {
                Ok(()) | Err(Halt::Ended) => *tally.endings.entry(line).or_default() += 1,
                Err(Halt::Error(error)) if is_about_options(&error) => return Err(*error),
                Err(Halt::Error(error)) => tally.add_error(number, *error),
                Err(Halt::Interrupted) => break,
            }
            tally.games += 1;
        }
        Ok(tally)
    }
}
