//! Takes a run from one state to the next thing that happens.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use super::futures::Seen;
use super::identity::{Digest, Identity};
use super::outside::{Listening, Outside};
use super::question::{Answers, Question};
use super::segment::Segment;
use super::{KeepGoing, Limit, Options, Turns, messages};
use crate::diagnostic::Diagnostic;
use crate::eval::data::memory::Weight;
use crate::eval::data::{State, fuel};
use crate::eval::{Asked, Choice, Interpreter, Mode};
use crate::load::Compiled;
use crate::resolve::ir::StmtId;
use crate::source::Span;
use crate::tools::tape::Answer;

/// What restoring a run costs, beside the steps that it then takes.
const EFFORT_A_RUN: u64 = 20;

pub enum Purpose<'a> {
    /// Follows every statement and the last line written, in which it may look for a goal.
    Explore(Option<&'a str>),
    /// Looks only for the winner: by `victoire_de`, or by one text for each player.
    Play {
        turns: Option<&'a Turns>,
        wins: &'a [String],
    },
}

/// A run that waits for a choice.
pub struct Waiting {
    pub question: Question,
    pub choice: Choice,
    /// Each move as it is shown and as it is typed, if the runner names them.
    pub moves: Vec<(String, String)>,
    pub(super) state: State,
    pub(super) outside: Outside,
    _weight: Weight,
}

impl Waiting {
    /// For a run that is not a runner's, and that has read so many of the first inputs.
    pub fn new(
        question: Question,
        choice: Choice,
        state: State,
        fixed_inputs_used: usize,
    ) -> Waiting {
        let mut outside = Outside::default();
        outside.fixed_inputs_used = fixed_inputs_used;
        Waiting::with(question, choice, state, outside, vec![])
    }

    pub(super) fn with(
        question: Question,
        choice: Choice,
        mut state: State,
        outside: Outside,
        moves: Vec<(String, String)>,
    ) -> Waiting {
        state.weigh();
        let names: usize = moves
            .iter()
            .map(|each| size_of_val(each) + each.0.len() + each.1.len())
            .sum();
        let _weight = Weight::new(size_of::<Waiting>() + outside.bytes() + names);
        Waiting {
            question,
            choice,
            moves,
            state,
            outside,
            _weight,
        }
    }
}

#[expect(clippy::large_enum_variant, reason = "most outcomes are the large one")]
pub enum Outcome {
    Waits(Waiting),
    Ends {
        last_line: String,
        winner: Option<u32>,
    },
    Fails(Box<Diagnostic>),
    Loops(Span),
    /// The last input was of the wrong type.
    Refuses(Box<Diagnostic>),
    Cut(Limit),
}

/// Answers the questions of a run.
pub trait Chooser {
    /// `None` leaves the run waiting.
    fn answer(&mut self, question: Question) -> Option<Answer>;
    /// Whether to be asked again after an input of the wrong type.
    fn tries_again(&mut self) -> bool;
}

/// One answer, for the first question.
impl Chooser for Option<Answer> {
    fn answer(&mut self, _: Question) -> Option<Answer> {
        self.take()
    }

    fn tries_again(&mut self) -> bool {
        false
    }
}

/// What does not change as a search goes.
pub(super) struct Rules<'a> {
    pub options: &'a Options,
    pub is_exploring: bool,
    pub turns: Option<&'a Turns>,
    pub wins: &'a [String],
    pub listening: Listening,
    pub identity: Identity<'a>,
}

/// What the runs so far have shown.
#[derive(Default)]
pub struct Log {
    pub ran: TiVec<StmtId, bool>,
    pub tested: FxHashSet<Span>,
    pub warnings: IndexMap<Span, Diagnostic>,
    /// Steps, events and values hashed. It is counted, not timed, so that a result never varies.
    pub effort: u64,
    /// A text that announces a win came before an input.
    pub has_announced_midway: bool,
}

pub struct Runner<'a> {
    pub compiled: &'a Compiled,
    pub interpreter: Interpreter<'a>,
    pub(super) rules: Rules<'a>,
    pub log: Log,
    pub names_moves: bool,
    /// A game ends as soon as a win is announced, rather than with its program.
    pub ends_at_announcement: bool,
    /// For `keep_going`.
    pub states: usize,
    keep_going: KeepGoing<'a>,
    pub answers: Answers,
}

impl<'a> Runner<'a> {
    pub fn new(
        compiled: &'a Compiled,
        options: &'a Options,
        purpose: Purpose<'a>,
        keep_going: KeepGoing<'a>,
    ) -> Self {
        let (listening, turns, wins) = match purpose {
            Purpose::Explore(goal) => (Listening::for_last_line(goal), None, &[][..]),
            Purpose::Play { turns, wins } => (Listening::for_texts(wins), turns, wins),
        };
        let is_exploring = matches!(purpose, Purpose::Explore(_));
        let (mode, seen) = match is_exploring {
            true => (Mode::Explored, Seen::Everything),
            false if listening.is_deaf() => (Mode::Searched, Seen::Nothing),
            false => (Mode::Searched, Seen::Output),
        };
        let Compiled {
            program, sources, ..
        } = compiled;
        let identity = Identity::new(
            program,
            seen,
            turns.into_iter().flat_map(Turns::expressions),
        );
        Runner {
            compiled,
            interpreter: Interpreter::new(program, sources, mode, options.limits),
            rules: Rules {
                options,
                is_exploring,
                turns,
                wins,
                listening,
                identity,
            },
            log: Log {
                ran: vec![false; program.next_statement.into()].into(),
                ..Log::default()
            },
            names_moves: is_exploring,
            ends_at_announcement: false,
            states: 0,
            keep_going,
            answers: Answers::new(options),
        }
    }

    pub fn options(&self) -> &'a Options {
        self.rules.options
    }

    pub fn start(&mut self) -> Outcome {
        self.run(None, &mut None)
    }

    pub fn after(&mut self, waiting: &Waiting, answer: Answer) -> Outcome {
        self.run(Some(waiting), &mut Some(answer))
    }

    /// From a state, or from the start, for as long as the chooser answers.
    pub fn run(&mut self, from: Option<&Waiting>, chooser: &mut dyn Chooser) -> Outcome {
        let copy = from.map(|waiting| fuel::aside(|| waiting.state.copy(Span::default())));
        let Ok(mut state) = copy.unwrap_or_else(|| Ok(State::default())) else {
            return Outcome::Cut(Limit::Memory);
        };
        let (states, charged) = (self.states, fuel::charged());
        let mut keep_going = || (self.keep_going)(states);
        let mut segment = Segment::new(&self.rules, &mut self.log, chooser, &mut keep_going);
        (segment.names_moves, segment.ends_at_announcement) =
            (self.names_moves, self.ends_at_announcement);
        let halt = match from {
            Some(waiting) => {
                segment.outside = waiting.outside.clone();
                self.interpreter.resume(&mut state, &mut segment)
            }
            None => self.interpreter.watch(&mut state, &mut segment),
        };
        let outcome = segment.outcome(halt, state);
        // An exploration counts its own steps, one event at a time.
        self.log.effort += match self.rules.is_exploring {
            true => fuel::charged().wrapping_sub(charged),
            false => EFFORT_A_RUN + fuel::used(),
        };
        outcome
    }

    pub fn digest(&mut self, waiting: &Waiting) -> Digest {
        let beside = (&waiting.outside, waiting.question.player());
        let print = fuel::aside(|| {
            self.rules
                .identity
                .fingerprint(&waiting.state, waiting.choice, beside)
        });
        self.log.effort += print.cost as u64 / 4;
        [print.hash as u64, (print.hash >> 64) as u64]
    }

    pub fn should_go_on(&mut self) -> bool {
        (self.keep_going)(self.states)
    }

    /// What a `lire` asks, in a run that is not the runner's.
    pub fn question_at(&self, choice: Choice, state: &State) -> Result<Question, Diagnostic> {
        self.rules.question_at(choice, state)
    }

    /// Whether a `lire` only waits, where no inputs are given.
    pub fn is_pause(&self, choice: Choice, state: &State) -> bool {
        self.options().inputs.is_empty() && self.rules.identity.is_pause(state, choice)
    }

    /// The same answer, with the line that names it if it is a move.
    pub fn named(waiting: &Waiting, answer: Answer) -> Answer {
        match answer {
            Answer::Move(rank, _) if let Some((_, line)) = waiting.moves.get(rank as usize) => {
                Answer::Move(rank, Some(line.as_str().into()))
            }
            other => other,
        }
    }
}

impl Rules<'_> {
    pub fn question_at(&self, choice: Choice, state: &State) -> Result<Question, Diagnostic> {
        let may_end = self.is_exploring && choice.asked == Asked::LineOrEnd;
        if self.options.inputs.is_empty() && !may_end {
            let is_pause = !self.is_exploring && self.identity.is_pause(state, choice);
            return if is_pause {
                Ok(Question::Pause)
            } else {
                Err(messages::no_inputs(choice.span))
            };
        }
        let player = match self.turns {
            Some(turns) => turns.player(state, choice.span)?,
            None if self.wins.len() > 1 => return Err(messages::no_player(choice.span)),
            None => 1,
        };
        Ok(Question::Input { player, may_end })
    }
}
