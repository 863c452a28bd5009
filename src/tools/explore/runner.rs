//! One stretch of a run: from a saved point, through known choices, to the next thing that happens.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use super::loops::LoopDetector;
use super::outside::{Goal, Outside};
use super::{Limit, Options};
use crate::diagnostic::Diagnostic;
use crate::eval::data::memory::Weight;
use crate::eval::data::{State, work};
use crate::eval::{
    Choice, Event, Halt, Interpreter, Offer, Run, Screen, Watcher, World, Writing, is_memory_limit,
    is_step_limit,
};
use crate::resolve::ir::{Expr, ExprKind, Program, RoutineId, Stmt, StmtId, StmtKind};
use crate::source::Span;
use crate::tools::tape::{Answer, Tape};

/// A route that replays more choices than this is saved again at the next statement
/// of the main program.
const LONGEST_REPLAY: usize = 8;

#[derive(Clone, Copy)]
pub enum Question {
    /// By position in `first`, or `None` for any of `inputs`.
    Input {
        fixed: Option<usize>,
        may_end: bool,
    },
    Draw(i64, i64),
}

/// A run just before a statement of the main program. The default is its start.
#[derive(Default)]
pub struct Saved {
    statement: Option<StmtId>,
    state: State,
    outside: Outside,
    _weight: Weight,
}

/// A run that waits for a choice. It is reached again by replaying `replayed` choices from `saved`.
pub struct Waiting {
    pub question: Question,
    pub span: Span,
    pub saved: Rc<Saved>,
    pub replayed: usize,
}

pub enum Outcome {
    Waits(u128, Waiting),
    /// With its last line, and whether it reached the goal.
    Ends(String, bool),
    Fails(Box<Diagnostic>),
    Loops(Span),
    /// The last input was of the wrong type.
    Refuses(Box<Diagnostic>),
    Cut(Limit),
}

pub struct Runner<'a> {
    options: &'a Options,
    goal: Goal,
    /// Answers whether to go on.
    keep_going: &'a mut dyn FnMut(usize) -> bool,

    may_choose: TiVec<StmtId, bool>,
    pub ran: TiVec<StmtId, bool>,
    pub tested: FxHashSet<Span>,
    pub warnings: IndexMap<Span, Diagnostic>,
    /// Statements, tests and steps on large values so far, over the whole search.
    pub effort: u64,
    pub states: usize,
    /// The choices that lead on from `saved`.
    tape: Tape,
    saved: Rc<Saved>,
    outside: Outside,
    choice: Option<(Choice, u128)>,
    loops: LoopDetector,
    was_refused: bool,
    outcome: Option<Outcome>,
}

impl<'a> Runner<'a> {
    pub fn new(
        program: &Program,
        options: &'a Options,
        keep_going: &'a mut dyn FnMut(usize) -> bool,
    ) -> Self {
        let may_choose = statements_that_may_choose(program);
        Runner {
            options,
            goal: Goal::new(options.goal.as_deref()),
            keep_going,
            ran: vec![false; may_choose.len()].into(),
            may_choose,
            tested: FxHashSet::default(),
            warnings: IndexMap::new(),
            effort: 0,
            states: 0,
            tape: Tape::default(),
            saved: Rc::default(),
            outside: Outside::default(),
            choice: None,
            loops: LoopDetector::default(),
            was_refused: false,
            outcome: None,
        }
    }

    pub fn run(
        &mut self,
        interpreter: &Interpreter,
        saved: &Rc<Saved>,
        answers: Vec<Answer>,
    ) -> Outcome {
        (self.tape, self.saved) = (answers.into(), saved.clone());
        (self.outside, self.was_refused) = (saved.outside.clone(), false);
        self.loops = LoopDetector::default();
        let charged = work::charged();
        let Ok(mut state) = work::aside(|| saved.state.copy(Span::default())) else {
            return Outcome::Cut(Limit::Memory);
        };
        let halt = interpreter.resume(saved.statement, &mut state, self);
        self.effort += work::charged().wrapping_sub(charged);
        self.outcome.take().unwrap_or_else(|| match halt {
            Err(Halt::Error(error)) if is_step_limit(&error) => {
                Outcome::Cut(Limit::Steps(error.span))
            }
            Err(Halt::Error(error)) if is_memory_limit(&error) => Outcome::Cut(Limit::Memory),
            Err(Halt::Error(error)) if self.was_refused => Outcome::Refuses(error),
            Err(Halt::Error(error)) => Outcome::Fails(error),
            _ => {
                let (line, is_goal) = std::mem::take(&mut self.outside).ending(&self.goal);
                Outcome::Ends(line, is_goal)
            }
        })
    }

    pub fn should_go_on(&mut self) -> bool {
        (self.keep_going)(self.states)
    }

    fn stop<T>(&mut self, outcome: Outcome) -> Run<T> {
        self.outcome = Some(outcome);
        Err(Halt::Interrupted.into())
    }

    /// A choice that is not on the tape ends the stretch.
    fn expect_answer(&mut self, question: impl FnOnce(Choice) -> Question) -> Run<()> {
        if self.tape.is_playing() {
            return Ok(());
        }
        let (choice, hash) = self
            .choice
            .take()
            .expect("a choice is announced before it is asked");
        let waiting = Waiting {
            question: question(choice),
            span: choice.span,
            saved: self.saved.clone(),
            replayed: self.tape.played(),
        };
        self.stop(Outcome::Waits(hash, waiting))
    }
}

impl Watcher for Runner<'_> {
    fn world(&mut self) -> &mut dyn World {
        self
    }

    fn watch(&mut self, event: Event, state: &State) -> Run<()> {
        self.effort += u64::from(!matches!(event, Event::Read(_) | Event::Wrote(_)));
        self.outside.has_written_goal &= !matches!(event, Event::Choice(_));
        if self.tape.is_playing() {
            return Ok(());
        }
        match event {
            Event::Before { id, span, .. } => {
                self.ran[id] = true;
                let is_worth_saving = self.may_choose[id] || self.tape.played() > LONGEST_REPLAY;
                if state.frames.is_empty() && is_worth_saving {
                    let saved = Saved {
                        statement: Some(id),
                        state: state.copy(span)?,
                        outside: self.outside.clone(),
                        _weight: Weight::new(size_of::<Saved>() + self.outside.bytes()),
                    };
                    (self.saved, self.tape) = (saved.into(), Tape::default());
                }
            }
            Event::Testing(span) => {
                self.tested.insert(span);
                if self.loops.has_come_back(span, state) {
                    return self.stop(Outcome::Loops(self.loops.outermost_test()));
                }
            }
            Event::Choice(choice) => {
                let print = state.fingerprint((choice.span, &self.outside), choice.overwritten);
                self.effort += print.cost as u64 / 4;
                self.choice = Some((choice, print.hash));
            }
            Event::After(_)
            | Event::Tested(..)
            | Event::Entered(_)
            | Event::Leaving(_)
            | Event::Read(_)
            | Event::Won(_)
            | Event::Wrote(_) => {}
        }
        Ok(())
    }
}

impl World for Runner<'_> {
    fn write(&mut self, text: &str, _: Span) -> Run<()> {
        self.outside.write(text, &self.goal);
        Ok(())
    }

    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        let fixed =
            Some(self.outside.fixed_inputs_used).filter(|&used| used < self.options.first.len());
        self.expect_answer(|choice| Question::Input {
            fixed,
            may_end: choice.asked == crate::eval::Asked::LineOrEnd,
        })?;
        // As on a terminal, where the Enter key ends the prompt's line.
        self.outside.end_line();
        self.outside.fixed_inputs_used += usize::from(fixed.is_some());
        self.tape.line(span, nobody)
    }

    fn is_interactive(&mut self) -> bool {
        false
    }

    fn only_blank_lines_left(&mut self) -> bool {
        false
    }

    fn ask_again(&mut self, _: &str) -> bool {
        self.was_refused = true;
        false
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.warnings.entry(warning.span).or_insert(warning);
    }

    fn choose(&mut self, _: &Offer, _: Span) -> Run<Option<usize>> {
        Ok(None)
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        None
    }

    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64> {
        self.expect_answer(|_| Question::Draw(low, high))?;
        self.tape.draw(span, nobody)
    }

    fn draw_real(&mut self, span: Span) -> Run<f64> {
        self.stop(Outcome::Cut(Limit::RealDraw(span)))
    }

    fn read_file(&mut self, path: &str, limit: usize, _: Span) -> Run<Result<String, String>> {
        Ok(self.options.files.read_data(path, limit))
    }

    fn write_file(&mut self, _: &str, _: Writing, span: Span) -> Run<Result<(), String>> {
        self.stop(Outcome::Cut(Limit::FileWritten(span)))
    }

    fn poll(&mut self) -> Run<()> {
        if self.should_go_on() {
            Ok(())
        } else {
            self.stop(Outcome::Cut(Limit::Interrupted))
        }
    }
}

/// A search has nobody to ask for what its tape lacks.
fn nobody<T>() -> Run<T> {
    Err(Halt::Interrupted.into())
}

/// Saving a run before every statement would copy each array at each write.
fn statements_that_may_choose(program: &Program) -> TiVec<StmtId, bool> {
    let chooses = |statement: &Stmt, by_call: &dyn Fn(RoutineId) -> bool| {
        let is_choice = |part: &Expr| match part.kind {
            ExprKind::Builtin(builtin, _) => builtin.signature().outside.is_choice(),
            ExprKind::Call(routine, _) => by_call(routine),
            _ => false,
        };
        matches!(statement.kind, StmtKind::Read(_))
            || statement
                .expressions()
                .iter()
                .any(|each| each.any(&is_choice))
    };
    let routines = program.routines_reaching(|routine| {
        routine
            .body
            .any(&|statement| chooses(statement, &|_| false))
    });
    let mut marks: TiVec<StmtId, bool> = vec![false; program.next_statement.into()].into();
    program.main.walk(&mut |statement| {
        marks[statement.ids.start] = chooses(statement, &|index| routines[index])
    });
    marks
}
