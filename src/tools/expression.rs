//! An expression that is typed apart from its program: at the debugger's prompt, or in an exercise.

use crate::diagnostic::Diagnostic;
use crate::eval::Probe;
use crate::load::Compiled;
use crate::resolve::ir::{Expr, Program, RoutineId};
use crate::source::Sources;
use crate::{resolve, syntax};

/// An error, with the sources that hold the expression's text too.
pub struct Fault {
    pub error: Diagnostic,
    pub sources: Sources,
}

pub struct Expression<'a> {
    /// Stands for a file's name in errors.
    pub name: &'a str,
    pub text: &'a str,
    /// The routine whose variables it sees.
    pub scope: Option<RoutineId>,
    /// Otherwise it may call a procedure.
    pub needs_value: bool,
}

impl Expression<'_> {
    pub fn read(&self, compiled: &Compiled) -> Result<(Probe, Expr), Box<Fault>> {
        let (program, sources, expr) = self.resolve(compiled)?;
        Ok((Probe::new(program, sources, self.scope, &expr), expr))
    }

    /// With the program and the sources that it adds to.
    pub fn resolve(&self, compiled: &Compiled) -> Result<(Program, Sources, Expr), Box<Fault>> {
        let (mut sources, mut program) = (compiled.sources.clone(), compiled.program.clone());
        let resolved = syntax::parse_value(
            &sources.add(self.name, None, self.text),
            &compiled.roles,
            &compiled.parsed.notation,
        )
        .and_then(|written| {
            resolve::expression(
                &mut program,
                &sources,
                self.scope,
                &written,
                self.needs_value,
            )
        });
        match resolved {
            Ok(expr) => Ok((program, sources, expr)),
            Err(error) => Err(Fault { error, sources }.into()),
        }
    }

    /// The same, worked out after some statements whose variables it sees.
    pub fn read_after(&self, statements: &str, compiled: &Compiled) -> Result<Probe, Box<Fault>> {
        let (mut sources, mut program) = (compiled.sources.clone(), compiled.program.clone());
        let (mut roles, notation) = (compiled.roles.with_locals(), &compiled.parsed.notation);
        let (first, last) = (
            sources.add(self.name, None, statements),
            sources.add(self.name, None, self.text),
        );
        let resolved = syntax::parse_statements(&first, &mut roles, notation).and_then(|block| {
            let written = syntax::parse_value(&last, &roles, notation)?;
            resolve::expression_after(&mut program, &sources, block, &written)
        });
        match resolved {
            Ok(call) => Ok(Probe::new(program, sources, None, &call)),
            Err(error) => Err(Fault { error, sources }.into()),
        }
    }
}
