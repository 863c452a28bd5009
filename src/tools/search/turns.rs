//! `--player`: whose turn it is at a `lire`.

use super::messages;
use crate::diagnostic::{Diagnostic, excerpt};
use crate::eval::data::{Printer, State, fuel};
use crate::eval::{Halt, Limits, Probe};
use crate::load::Compiled;
use crate::resolve::ir::{Expr, Pauses, RoutineId};
use crate::source::Span;
use crate::tools::Fault;
use crate::tools::expression::Expression;
use crate::tools::sealed::Sealed;

pub struct Turns {
    text: String,
    /// The expression, in each scope that gives it a meaning of its own.
    readings: Vec<(Option<RoutineId>, Probe, Expr)>,
    limits: Limits,
}

impl Turns {
    pub fn new(compiled: &Compiled, text: &str, limits: Limits) -> Result<Turns, Box<Fault>> {
        let read = |scope| {
            let (probe, expr) = Expression {
                name: "--player",
                text,
                scope,
                needs_value: true,
            }
            .read(compiled)?;
            Ok::<_, Box<Fault>>((scope, probe, expr))
        };
        let pauses = Pauses::at_choices(&compiled.program);
        let names_own_variable = |part: &Expr| part.as_var().is_some_and(|var| !var.global);
        let mut readings: Vec<_> = (compiled.program.routines.keys())
            .filter(|&routine| pauses.in_routine(routine))
            .filter_map(|routine| read(Some(routine)).ok())
            .filter(|(.., expr)| expr.any(&names_own_variable))
            .collect();
        match read(None) {
            Ok(main) => readings.push(main),
            Err(fault) if readings.is_empty() => return Err(fault),
            Err(_) => {}
        }
        Ok(Turns {
            text: excerpt(text),
            readings,
            limits,
        })
    }

    pub fn expressions(&self) -> impl Iterator<Item = (Option<RoutineId>, &Expr)> {
        self.readings.iter().map(|(scope, _, expr)| (*scope, expr))
    }

    /// It is worked out in the innermost call that has its variables. `span` is the `lire`'s.
    pub fn player(&self, state: &State, span: Span) -> Result<u32, Diagnostic> {
        let unknown = |cause: &str| messages::player_unknown(span, &self.text, cause);
        let calls = state
            .frames
            .iter()
            .rev()
            .map(|call| (Some(call.routine), call.base));
        let in_sight = |(scope, base)| {
            Some((
                &self.readings.iter().find(|reading| reading.0 == scope)?.1,
                base,
            ))
        };
        let (probe, base) = calls
            .chain([(None, 0)])
            .find_map(in_sight)
            .ok_or_else(|| unknown(messages::OUT_OF_SIGHT))?;
        let mut state = state.clone();
        state.stack.base = base;
        let mut world = Sealed::default();
        match fuel::aside(|| probe.evaluate(&mut state, &mut world, self.limits)) {
            Ok(value) => value.as_player().ok_or_else(|| {
                unknown(&messages::not_a_player(&Printer::brief(
                    &probe.program,
                    &state,
                    &value,
                    40,
                )))
            }),
            Err(Halt::Error(error)) => Err(unknown(&error.message)),
            Err(Halt::Ended | Halt::Interrupted) => Err(unknown(messages::NO_VALUE)),
        }
    }
}
