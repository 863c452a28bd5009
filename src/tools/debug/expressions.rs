//! Expressions typed at the prompt. They work on a copy of the state, so they change nothing.

use crate::diagnostic::Diagnostic;
use crate::eval::data::{Printer, State};
use crate::eval::{Dice, Halt, Limits, Probe, Run, World};
use crate::load::Compiled;
use crate::resolve::ir::RoutineId;
use crate::resolve::types::Type;
use crate::source::{Sources, Span};
use crate::{resolve, syntax};

const MOST_STEPS: u64 = 50_000_000;
const LONGEST_VALUE: usize = 2000;

crate::diagnostic::messages! {
    no_value() => Error "cette expression arrête le programme au lieu de donner une valeur", "affichez plutôt une variable";
}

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
        routine: Option<RoutineId>,
        text: &str,
    ) -> Result<Watched, Box<(Diagnostic, Sources)>> {
        let (mut sources, mut program) = (compiled.sources.clone(), compiled.program.clone());
        let written = syntax::parse_value(&sources.add("expression", None, text), &compiled.roles);
        let expr = match written
            .and_then(|written| resolve::expression(&mut program, &sources, routine, &written, true))
        {
            Ok(expr) => expr,
            Err(error) => return Err((error, sources).into()),
        };
        Ok(Watched {
            text: text.to_owned(),
            may_be_condition: program.types.may_accept(Type::BOOLEAN, expr.ty),
            span: expr.span,
            routine: routine.filter(|_| expr.any(&|part| part.as_var().is_some_and(|var| !var.global))),
            probe: Probe::new(program, sources, routine, &expr),
        })
    }

    pub fn sources(&self) -> &Sources {
        &self.probe.sources
    }

    pub fn is_in_scope(&self, state: &State) -> bool {
        self.routine.is_none() || self.routine == state.routine()
    }

    pub fn value(&self, state: &State, limits: Limits) -> Result<String, Box<Diagnostic>> {
        let mut copy = state.clone();
        copy.files.clear();
        match self.probe.evaluate(
            &mut copy,
            &mut Sealed(Dice::new(1)),
            Limits { steps: MOST_STEPS, ..limits },
        ) {
            Ok(value) => Ok(Printer::brief(&self.probe.program, &copy, &value, LONGEST_VALUE)),
            Err(Halt::Error(error)) => Err(error),
            Err(_) => Err(no_value(self.span).into()),
        }
    }

    /// A condition that cannot be worked out yet does not hold.
    pub fn holds(&self, state: &State, limits: Limits) -> bool {
        self.is_in_scope(state) && self.value(state, limits).is_ok_and(|value| value == "vrai")
    }
}

/// A world with no input and no output.
struct Sealed(Dice);

impl World for Sealed {
    fn write(&mut self, _: &str, _: Span) -> Run<()> {
        Ok(())
    }

    fn read_line(&mut self, _: Span) -> Run<Option<String>> {
        Ok(None)
    }

    fn draw(&mut self, low: i64, high: i64, _: Span) -> Run<i64> {
        Ok(self.0.between(low, high))
    }

    fn draw_real(&mut self, _: Span) -> Run<f64> {
        Ok(self.0.real())
    }
}
