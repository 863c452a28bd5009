//! A run, against the computer or not, and the session that goes on from it.

use std::collections::VecDeque;
use std::rc::Rc;

use allumette::tools::files::Memory;
use allumette::tools::game::{self, FrontEnd, Remark, Seats, ranges};
use allumette::tools::ide::Margins;
use allumette::tools::run::{self, Finished};
use allumette::tools::session::{Entry, Session};
use allumette::tools::{Compiled, Dice, Halt, Limits, Refusal, Variable, World};
use serde::{Deserialize, Serialize};

use crate::console::{Console, Ending};
use crate::inbox::Inbox;
use crate::problem::{Answer, before_running};
use crate::program::Program;
use crate::protocol::Event;
use crate::searching::Search;

#[derive(Deserialize)]
pub struct Run {
    pub program: Program,
    pub seed: u64,
    pub inputs: Option<VecDeque<String>>,
    /// As texts, since JavaScript's numbers do not hold 64 bits.
    pub draws: Vec<String>,
    /// The players whom it replaces, and what it must be told of the game.
    computer: Option<(Vec<u32>, Search)>,
}

pub struct Runner {
    session: Session,
    /// They go on from one entry to the next, or a seed would give each the same draws.
    dice: Option<Dice>,
}

#[derive(Serialize)]
pub struct Ran {
    ending: Ending,
    variables: Vec<Variable>,
    routines: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Entered {
    /// The text, ready for one more line.
    Unfinished {
        unfinished: String,
    },
    Ran(Ran),
}

impl Default for Runner {
    fn default() -> Self {
        Runner {
            session: Session::new(Rc::new(Memory::default())),
            dice: None,
        }
    }
}

impl Runner {
    pub fn run(&mut self, run: &Run) -> Answer<Ran> {
        let (program, inbox) = (&run.program, Inbox::default());
        let (settings, files) = (ranges::settings(&program.set)?, Rc::new(program.memory()));
        let (session, compiled) =
            Session::following(&settings, &program.name, program.text(), files);
        let warnings = before_running(&compiled.diagnostics, &compiled.sources)?;
        // The last run's values would count as this one's.
        self.session = session;
        let mut console = Console::new(run, &inbox, &compiled.sources, warnings);
        let limits = program.limits(Limits::default());
        let Finished { outcome, memory } =
            if run.computer.is_some() || game::offers_moves(&compiled) {
                play(run, &compiled, &mut console, limits)?
            } else {
                run::run_for_session(&compiled, &mut console, limits)
            };
        self.session.take_over(memory);
        Ok(self.conclude(console, outcome))
    }

    pub fn enter(&mut self, run: &Run, text: &str) -> Answer<Entered> {
        let (above, line) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
        // An empty line ends a block that only its indentation closes.
        let entry = if line.trim().is_empty() {
            Entry::Finished
        } else {
            Entry::Typed
        };
        if self.session.is_unfinished(text, entry) {
            let Margins { last, next } = self.session.margins(text);
            let line = last.map_or(line.to_owned(), |margin| margin + line.trim_start());
            let unfinished = format!("{above}{line}\n{next}");
            return Ok(Entered::Unfinished { unfinished });
        }
        Event::Accepted.send();
        if text.trim_start().starts_with(':') {
            let refusal =
                Refusal::new("les commandes qui commencent par « : » sont celles du terminal");
            return Err(refusal
                .hint("ici, les variables sont sous la console, et l'aide a son onglet")
                .into());
        }
        self.session.use_files(Rc::new(run.program.memory()));
        let (prepared, inbox) = (self.session.prepare_typed(text, entry), Inbox::default());
        let warnings = before_running(&prepared.diagnostics, prepared.sources())?;
        let mut console = Console::new(run, &inbox, prepared.sources(), warnings);
        console.dice = self.dice.take().unwrap_or(console.dice);
        let outcome = self.session.run(
            prepared,
            &mut console,
            run.program.limits(Limits::default()),
        );
        // No seed replays one entry.
        console.dice.used = false;
        Ok(Entered::Ran(self.conclude(console, outcome)))
    }

    /// Keeps what the next entry goes on from.
    fn conclude(&mut self, mut console: Console, outcome: Result<(), Halt>) -> Ran {
        let ending = console.conclude(outcome);
        self.dice = Some(console.dice);
        Ran {
            ending,
            variables: self.session.variables(),
            routines: self.session.routines(),
        }
    }
}

fn play(run: &Run, compiled: &Compiled, console: &mut Console, limits: Limits) -> Answer<Finished> {
    let (players, search) = run.computer.clone().unwrap_or_default();
    let game = search.game(&run.program, compiled)?;
    if !players.is_empty() {
        game.check_playable()?;
    }
    let seats = Seats {
        players,
        ..Seats::default()
    };
    let inbox = console.inbox;
    let mut keep_going = |_| inbox.keep_going(|| ());
    Ok(game::play(
        &game,
        &seats,
        limits,
        run.seed,
        console,
        &mut keep_going,
    ))
}

impl FrontEnd for Console<'_> {
    fn world(&mut self) -> &mut dyn World {
        self
    }

    fn tell(&mut self, remark: Remark) {
        // The seed also picks among the computer's moves.
        self.dice.used |= matches!(remark, Remark::Plays { .. });
        self.is_cut |= matches!(remark, Remark::Endless);
        self.note(&remark.sentence());
    }
}
