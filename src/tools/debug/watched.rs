//! Expressions typed at the prompt. They work on a copy of the state, so they change nothing.

use crate::diagnostic::Diagnostic;
use crate::eval::data::{Printer, State, Value, fuel};
use crate::eval::{Dice, Halt, Limits, Probe};
use crate::load::Compiled;
use crate::resolve::ir::RoutineId;
use crate::resolve::types::Type;
use crate::source::Span;
use crate::tools::expression::{Expression, Fault};
use crate::tools::messages;
use crate::tools::sealed::Sealed;

const MOST_STEPS: u64 = 50_000_000;
const LONGEST_VALUE: usize = 2000;

pub struct Watched {
    pub text: String,
    pub may_be_condition: bool,
    probe: Probe,
    span: Span,
    /// The routine whose variables it uses, if any.
    routine: Option<RoutineId>,
}

impl Watched {
    pub fn new(
        compiled: &Compiled,
        scope: Option<RoutineId>,
        text: &str,
    ) -> Result<Watched, Box<Fault>> {
        let (probe, expr) = Expression {
            name: "expression",
            text,
            scope,
            needs_value: true,
        }
        .read(compiled)?;
        let uses_own_variables = expr.any(&|part| part.as_var().is_some_and(|var| !var.global));
        Ok(Watched {
            text: text.to_owned(),
            may_be_condition: probe.program.types.may_accept(Type::BOOLEAN, expr.ty),
            span: expr.span,
            routine: scope.filter(|_| uses_own_variables),
            probe,
        })
    }

    pub fn is_in_scope(&self, state: &State) -> bool {
        self.routine.is_none() || self.routine == state.routine()
    }

    pub fn value(&self, state: &State, limits: Limits) -> Result<String, Box<Fault>> {
        let fault = |error| {
            Box::new(Fault {
                error,
                sources: self.probe.sources.clone(),
            })
        };
        let mut copy = fuel::aside(|| state.copy(self.span)).map_err(fault)?;
        copy.files.clear();
        let value = run_sealed(&self.probe, self.span, &mut copy, limits).map_err(fault)?;
        Ok(Printer::brief(
            &self.probe.program,
            &copy,
            &value,
            LONGEST_VALUE,
        ))
    }

    /// A condition that cannot be worked out yet does not hold.
    pub fn holds(&self, state: &State, limits: Limits) -> bool {
        self.is_in_scope(state) && self.value(state, limits).is_ok_and(|value| value == "vrai")
    }
}

/// With no way to read or to write.
pub fn run_sealed(
    probe: &Probe,
    span: Span,
    state: &mut State,
    limits: Limits,
) -> Result<Value, Diagnostic> {
    let mut world = Sealed {
        dice: Some(Dice::new(1)),
        ..Sealed::default()
    };
    let limits = Limits {
        steps: MOST_STEPS,
        ..limits
    };
    probe
        .evaluate(state, &mut world, limits)
        .map_err(|halt| match halt {
            Halt::Error(error) => *error,
            Halt::Ended | Halt::Interrupted => messages::no_value(span),
        })
}
