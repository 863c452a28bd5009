//! Games from their rules: who wins, a computer that plays, and many games at random.

mod at_random;
mod chances;
mod computer;
mod messages;
mod period;
mod play;
mod refusals;
mod simulate;
mod solution;
mod solve;
mod sure;
mod tally;
mod tree_search;

use super::Fault;
use super::search::{KeepGoing, Options, Purpose, Runner, Turns};
use crate::eval::{Interpreter, Limits, Mode};
use crate::load::Compiled;
use crate::resolve::builtins::Builtin;

pub use computer::{Outlook, Thinking};
pub use period::{Period, period};
pub use play::{Asking, FrontEnd, Remark, Seats, play};
pub use simulate::Simulator;
pub use solve::{Played, Report, solve};
pub use tally::{Mishap, Share, Simulation, Tally};

/// What a program that reads its moves with `lire` does not say by itself.
#[derive(Clone, Default)]
pub struct Referee {
    /// An expression that tells whose turn it is.
    pub player: Option<String>,
    /// For each player in order, words that announce a win.
    pub wins: Vec<String>,
}

pub struct Game<'a> {
    compiled: &'a Compiled,
    options: Options,
    turns: Option<Turns>,
    wins: Vec<String>,
}

/// Whether it uses `choix_de`.
pub fn offers_moves(compiled: &Compiled) -> bool {
    compiled.program.uses(Builtin::ChooseMove)
}

impl<'a> Game<'a> {
    /// The program must have no error. The fault is in the referee's expression.
    pub fn new(
        compiled: &'a Compiled,
        options: Options,
        referee: &Referee,
    ) -> Result<Self, Box<Fault>> {
        let turns = referee
            .player
            .as_ref()
            .map(|text| Turns::new(compiled, text, options.limits));
        Ok(Game {
            compiled,
            turns: turns.transpose()?,
            wins: referee.wins.clone(),
            options,
        })
    }

    /// Whether anyone ever picks among moves that are known.
    pub fn has_moves(&self) -> bool {
        !self.options.inputs.is_empty() || offers_moves(self.compiled)
    }

    pub fn can_be_won(&self) -> bool {
        !self.wins.is_empty() || self.compiled.program.uses(Builtin::Win)
    }

    /// For a real run. Its mode is the runner's, which goes on from copies of its state.
    fn interpreter(&self, limits: Limits) -> Interpreter<'a> {
        let Compiled {
            program, sources, ..
        } = self.compiled;
        Interpreter::new(program, sources, Mode::Searched, limits)
    }

    fn runner<'r>(&'r self, keep_going: KeepGoing<'r>) -> Runner<'r> {
        let purpose = Purpose::Play {
            turns: self.turns.as_ref(),
            wins: &self.wins,
        };
        Runner::new(self.compiled, &self.options, purpose, keep_going)
    }
}
