//! Replays a long route, to name the variables that keep growing along it.

use std::collections::VecDeque;

use indexmap::IndexMap;

use crate::eval::data::{State, Value};
use crate::eval::{Event, Halt, Interpreter, Run, Watcher, World};
use crate::files::Files;
use crate::resolve::ir::Program;
use crate::tools::sealed::Sealed;
use crate::tools::tape::Answer;

/// A variable grows if it is larger at each of the last so many looks, which come
/// ever further apart.
const LOOKS: usize = 4;
const MOST_EVENTS: u64 = 1_000_000;

pub fn growing_variables(
    interpreter: &Interpreter,
    program: &Program,
    files: &dyn Files,
    choices: Vec<Answer>,
) -> Vec<String> {
    let mut follower = Follower {
        program,
        world: Sealed {
            tape: choices.into(),
            dice: None,
            files: Some(files),
        },
        events: 0,
        next_look: 1,
        sizes: IndexMap::new(),
    };
    // The route leads to a limit, so how it stops says nothing.
    let _ = interpreter.watch(&mut State::default(), &mut follower);
    let grows = |sizes: &VecDeque<f64>| {
        sizes.len() == LOOKS && sizes.iter().is_sorted_by(|before, after| before < after)
    };
    follower
        .sizes
        .into_iter()
        .filter(|(_, sizes)| grows(sizes))
        .map(|(name, _)| name)
        .collect()
}

struct Follower<'a> {
    program: &'a Program,
    world: Sealed<'a>,
    events: u64,
    next_look: u64,
    sizes: IndexMap<String, VecDeque<f64>>,
}

impl Follower<'_> {
    fn look(&mut self, state: &State) {
        let mut seen = rustc_hash::FxHashSet::default();
        let calls = state
            .frames
            .iter()
            .rev()
            .map(|frame| (Some(frame.routine), frame.base));
        for (routine, base) in [(None, 0)]
            .into_iter()
            .chain(calls)
            .filter(|(routine, _)| seen.insert(*routine))
        {
            for (var, variable) in self.program.own_variables(routine) {
                let Some(value) = state.variable_of_call(base, var) else {
                    continue;
                };
                let sizes = self
                    .sizes
                    .entry(self.program.full_name(routine, variable))
                    .or_default();
                sizes.push_back(size(value));
                sizes.drain(..sizes.len().saturating_sub(LOOKS));
            }
        }
    }
}

fn size(value: &Value) -> f64 {
    match value {
        Value::Record(record) => record.fields.iter().map(size_of_field).sum(),
        _ => size_of_field(value),
    }
}

/// A record inside a record is not opened: they may nest and share without end.
fn size_of_field(value: &Value) -> f64 {
    match value {
        Value::Big(_) => i64::MAX as f64 * value.size() as f64,

        Value::Array(array) => array
            .elements()
            .iter()
            .map(|element| 1.0 + element.float().map_or(0.0, f64::abs))
            .sum(),
        _ => value.float().map_or(value.size() as f64, f64::abs),
    }
}

impl Watcher for Follower<'_> {
    fn world(&mut self) -> &mut dyn World {
        &mut self.world
    }

    fn watch(&mut self, event: Event, state: &mut State) -> Run<()> {
        if matches!(
            event,
            Event::Testing(_) | Event::Choice(_) | Event::Entered(_)
        ) {
            self.events += 1;
            if self.events == self.next_look {
                self.next_look *= 2;
                self.look(state);
            }
        }
        if self.events > MOST_EVENTS {
            Err(Halt::Ended.into())
        } else {
            Ok(())
        }
    }
}
