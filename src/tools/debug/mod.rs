//! `algo debug`. The debugger is the world of a watched run, and prompts from inside it.
//! To go back, it runs the program again on the recorded answers, up to the earlier step.

mod commands;
mod expressions;
mod recording;
mod views;

use crate::diagnostic::Diagnostic;
use crate::eval::data::State;
use crate::eval::{Event, Halt, Interpreter, Limits, Mode, Run, Stop, World};
use crate::load::Compiled;
use crate::source::{Sources, Span};
use expressions::Watched;
use recording::Recording;

pub use commands::command_names;

/// The world of the program, and the person who debugs it.
pub trait Desk: World {
    /// `None` at the end of the input.
    fn command(&mut self) -> Option<String>;
    fn say(&mut self, text: &str);
    fn show(&mut self, diagnostic: &Diagnostic, sources: &Sources);
}

/// Where to stop next.
#[derive(Clone, Copy)]
enum Goal {
    /// After so many more steps.
    Steps(u64),
    /// At a step that is in at most so many calls.
    Depth(usize),
    Breakpoint,
    /// At this step, counted from the start, whatever is met on the way.
    Replay(u64),
    Quit,
}

/// A breakpoint or a watched expression.
enum Guard {
    Line { place: Span, condition: Option<Watched> },
    Change { watched: Watched, last: Option<String> },
}

struct Debugger<'a> {
    compiled: &'a Compiled,
    limits: Limits,
    goal: Goal,
    /// How many steps have been reached.
    step: u64,
    here: Span,
    guards: Vec<Option<Guard>>,
    /// What an empty line repeats.
    last_move: String,
    is_interrupted: bool,
}

/// Returns whether the last run stopped on an error.
pub fn debug(compiled: &Compiled, limits: Limits, desk: &mut dyn Desk) -> bool {
    let interpreter = Interpreter::new(&compiled.program, &compiled.sources, Mode::Watched, limits);
    let debugger = Debugger {
        compiled,
        limits,
        goal: Goal::Steps(1),
        step: 0,
        here: Span::default(),
        guards: vec![],
        last_move: "pas".to_owned(),
        is_interrupted: false,
    };
    desk.say("Débogueur : « aide » donne les commandes, et Entrée avance d'un pas.");
    let mut recording = Recording::new(desk, debugger);
    loop {
        let mut state = State::default();
        let outcome = interpreter.run(&mut state, &mut recording);
        let has_failed = matches!(outcome, Err(Halt::Error(_)));
        if !matches!(outcome, Err(Halt::Interrupted)) {
            recording.debugger.at_the_end(outcome, &state, recording.desk);
        }
        match recording.debugger.goal {
            Goal::Quit => return has_failed,
            Goal::Replay(_) => {}
            // Ctrl-C while the program was asking for a line: come back to that step.
            _ => recording.debugger.goal = Goal::Replay(recording.debugger.step),
        }
        recording.rewind();
    }
}

impl Debugger<'_> {
    fn watch(&mut self, event: Event, state: &State, desk: &mut dyn Desk) -> Run<()> {
        let (Event::Before { span, simple: true, .. } | Event::Testing(span)) = event else { return Ok(()) };
        let previous = std::mem::replace(&mut self.here, span);
        self.step += 1;
        let has_arrived = match &mut self.goal {
            Goal::Replay(target) if self.step < *target => return Ok(()),
            Goal::Steps(left) => {
                *left -= 1;
                *left == 0
            }
            Goal::Depth(depth) => state.frames.len() <= *depth,
            Goal::Breakpoint => false,
            Goal::Replay(_) | Goal::Quit => true,
        };
        let is_guarded = self.check_guards(previous, state, desk);
        if !(has_arrived | is_guarded | std::mem::take(&mut self.is_interrupted)) {
            return Ok(());
        }
        self.show_source(state, desk);
        self.converse(state, false, desk);
        if matches!(self.goal, Goal::Replay(_) | Goal::Quit) { Err(Halt::Interrupted.into()) } else { Ok(()) }
    }

    /// Ctrl-C stops at the next step.
    fn pause_on_interrupt(&mut self, stop: Stop) -> Run<()> {
        match stop.reason() {
            Halt::Interrupted => self.is_interrupted = true,
            other => return Err(other.into()),
        }
        Ok(())
    }

    fn at_the_end(&mut self, outcome: Result<(), Halt>, state: &State, desk: &mut dyn Desk) {
        self.step += 1;
        if let Err(Halt::Error(error)) = outcome {
            desk.show(&error, &self.compiled.sources);
            desk.say("Le programme est arrêté sur cette erreur. Ses variables sont toujours là, et « reculer » revient avant.");
            self.here = error.span;
        } else {
            desk.say("Le programme est terminé. « reculer » revient en arrière, et « quitter » sort.");
        }
        self.converse(state, true, desk);
    }

    /// Says why to stop, if there is a reason.
    fn check_guards(&mut self, previous: Span, state: &State, desk: &mut dyn Desk) -> bool {
        let is_quiet = matches!(self.goal, Goal::Replay(_));
        let mut stops = false;
        for (index, guard) in self.guards.iter_mut().enumerate() {
            let reason = match guard {
                Some(Guard::Line { place, condition }) => {
                    // The statements of one line stop once, unless a loop comes back to them.
                    let goes_along = place.contains(Span { end: previous.start, ..previous })
                        && previous.start < self.here.start;
                    let is_here = place.contains(Span { end: self.here.start, ..self.here }) && !goes_along;
                    let holds =
                        || condition.as_ref().is_none_or(|condition| condition.holds(state, self.limits));
                    (is_here && !is_quiet && holds()).then(|| format!("Point d'arrêt {}.", index + 1))
                }
                Some(Guard::Change { watched, last }) if watched.is_in_scope(state) => {
                    let now = watched.value(state, self.limits).ok();
                    let before = std::mem::replace(last, now.clone());
                    let shown = |value: Option<String>| value.unwrap_or_else(|| "(sans valeur)".to_owned());
                    (before != now && !is_quiet)
                        .then(|| format!("« {} » passe de {} à {}.", watched.text, shown(before), shown(now)))
                }
                _ => None,
            };
            stops |= reason.inspect(|reason| desk.say(reason)).is_some();
        }
        stops
    }
}
