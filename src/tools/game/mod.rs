//! Games from their rules: who wins, a computer that plays, and many games at random.
//!
//! A game is a program that calls `choix_de(joueur, coups)` and ends with `victoire_de(joueur)`.
//! `solution.rs` works back from the endings of its graph, so that with 4 matchsticks and moves of
//! 1 to 3 it finds that the player to move loses. Where the graph is too large, the computer uses
//! tree search.

pub mod ranges;

mod at_random;
mod chances;
mod computer;
mod messages;
mod period;
mod play;
mod refusals;
mod remark;
mod simulate;
mod solution;
mod solve;
mod sure;
mod tally;
mod tree_search;
mod verdict;
mod winners;

use super::search::{KeepGoing, Options, Purpose, Runner, Turns};
use super::words::{are_same, sought};
use super::{Fault, Refusal};
use crate::eval::{Interpreter, Limits, Mode};
use crate::load::Compiled;
use crate::resolve::builtins::Builtin;
use crate::source::composed;

pub use computer::{Outlook, Thinking};
pub use period::{Period, period};
pub use play::{Asking, FrontEnd, Seats, play};
pub use remark::Remark;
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

impl Referee {
    pub fn new(player: Option<String>, wins: &[String]) -> Result<Referee, Refusal> {
        let wins: Vec<String> = wins.iter().map(|text| composed(text)).collect();
        let problem = match &wins[..] {
            [_, _, _, ..] => "--wins est donné plus de deux fois",
            [first, second] if are_same(&sought(first), &sought(second), Some(0.0)) => {
                "les deux --wins sont les mêmes"
            }
            _ if wins.iter().any(|text| text.trim().is_empty()) => "le texte de --wins est vide",
            _ => {
                return Ok(Referee { player, wins });
            }
        };
        Err(Refusal::new(problem)
            .hint("donnez les mots qui annoncent la victoire du joueur 1, puis ceux du joueur 2"))
    }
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
    fn has_moves(&self) -> bool {
        !self.options.inputs.is_empty() || offers_moves(self.compiled)
    }

    pub fn can_be_won(&self) -> bool {
        !self.wins.is_empty() || self.compiled.program.uses(Builtin::Win)
    }

    pub fn check_winner(&self) -> Result<(), Refusal> {
        match self.can_be_won() {
            true => Ok(()),
            false => Err(Refusal::new("rien ne dit qui gagne à ce jeu").hint(
                "appelez victoire_de(joueur) dans le programme, ou donnez les mots qui annoncent chaque victoire : --wins TEXTE --wins TEXTE",
            )),
        }
    }

    /// What the computer needs.
    pub fn check_playable(&self) -> Result<(), Refusal> {
        if !self.has_moves() {
            return Err(Refusal::new("l'ordinateur ne sait pas quels coups jouer")
                .hint("proposez-les avec choix_de(joueur, coups), ou dites ce qu'on peut taper : --inputs 1..3 --player joueur"));
        }
        self.check_winner()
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
