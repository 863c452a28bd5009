//! Replays a long way, to name the variables that keep growing along it.

use std::collections::VecDeque;

use indexmap::IndexMap;

use super::{Options, Way};
use crate::eval::data::{State, Value};
use crate::eval::{Event, Halt, Interpreter, Run, World};
use crate::resolve::ir::Program;
use crate::source::Span;

/// A variable grows if it is larger at each of the last so many looks, which come ever further apart.
const LOOKS: usize = 4;
const MOST_EVENTS: u64 = 1_000_000;

pub fn growing_variables(
    interpreter: &Interpreter,
    program: &Program,
    options: &Options,
    way: Way,
) -> Vec<String> {
    let mut follower = Follower {
        program,
        options,
        inputs: way.inputs.into_iter(),
        draws: way.draws.into_iter(),
        events: 0,
        next_look: 1,
        sizes: IndexMap::new(),
    };
    // The way leads to a limit, so how it stops says nothing.
    let _ = interpreter.run(&mut State::default(), &mut follower);
    let grows = |sizes: &VecDeque<f64>| {
        sizes.len() == LOOKS && sizes.iter().is_sorted_by(|before, after| before < after)
    };
    follower.sizes.into_iter().filter(|(_, sizes)| grows(sizes)).map(|(name, _)| name).collect()
}

struct Follower<'a> {
    program: &'a Program,
    options: &'a Options,
    inputs: std::vec::IntoIter<String>,
    draws: std::vec::IntoIter<i64>,
    events: u64,
    next_look: u64,
    sizes: IndexMap<String, VecDeque<f64>>,
}

impl Follower<'_> {
    fn look(&mut self, state: &State) {
        let mut frames = state.clone();
        let mut seen = rustc_hash::FxHashSet::default();
        let calls = state.frames.iter().rev().map(|frame| (Some(frame.routine), frame.base));
        for (routine, base) in
            [(None, 0)].into_iter().chain(calls).filter(|(routine, _)| seen.insert(*routine))
        {
            frames.base = base;
            for (var, variable) in self.program.own_variables(routine) {
                let Some(value) = frames.variable(var, self.program.first_index.value) else { continue };
                let sizes = self.sizes.entry(self.program.full_name(routine, variable)).or_default();
                sizes.push_back(size(value));
                sizes.drain(..sizes.len().saturating_sub(LOOKS));
            }
        }
    }
}

fn size(value: &Value) -> f64 {
    match value {
        Value::Big(_) => i64::MAX as f64 * value.size() as f64,
        Value::Record(record) => record.fields.iter().map(size).sum(),
        Value::Array(array) => {
            array.cells().iter().map(|cell| 1.0 + cell.float().map_or(0.0, f64::abs)).sum()
        }
        _ => value.float().map_or(value.size() as f64, f64::abs),
    }
}

impl World for Follower<'_> {
    fn watch(&mut self, event: Event, state: &State) -> Run<()> {
        if matches!(event, Event::Testing(_) | Event::Choice(_) | Event::Entered(_)) {
            self.events += 1;
            if self.events == self.next_look {
                self.next_look *= 2;
                self.look(state);
            }
        }
        if self.events > MOST_EVENTS { Err(Halt::Ended.into()) } else { Ok(()) }
    }

    fn write(&mut self, _: &str, _: Span) -> Run<()> {
        Ok(())
    }

    fn read_line(&mut self, _: Span) -> Run<Option<String>> {
        Ok(self.inputs.next())
    }

    fn draw(&mut self, _: i64, _: i64, _: Span) -> Run<i64> {
        self.draws.next().ok_or_else(|| Halt::Ended.into())
    }

    fn draw_real(&mut self, _: Span) -> Run<f64> {
        Err(Halt::Ended.into())
    }

    fn read_file(&mut self, path: &str, limit: usize, _: Span) -> Run<Result<String, String>> {
        Ok(self.options.folder.read(path, limit))
    }
}
