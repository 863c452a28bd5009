//! An assignment typed at the prompt.

use super::watched::run_sealed;
use crate::eval::data::{State, fuel};
use crate::eval::{Limits, Probe};
use crate::load::Compiled;
use crate::resolve::ABOUT_UNKNOWN_NAMES;
use crate::resolve::builtins::Outside;
use crate::resolve::ir::{Expr, Program, RoutineId, Stmt};
use crate::source::Span;
use crate::syntax::ast;
use crate::tools::expression::Fault;
use crate::tools::messages;
use crate::{resolve, syntax};

pub struct Setting {
    /// The place that gets a value, as it was typed.
    pub target: String,
    probe: Probe,
    span: Span,
}

impl Setting {
    /// `None` unless the text is one assignment.
    pub fn read(
        compiled: &Compiled,
        scope: Option<RoutineId>,
        text: &str,
    ) -> Option<Result<Setting, Box<Fault>>> {
        let (mut sources, mut program) = (compiled.sources.clone(), compiled.program.clone());
        let file = sources.add("affectation", None, text);
        let parsed = syntax::parse(
            &file,
            syntax::Entry::File,
            &mut compiled.roles.with_locals(),
            &compiled.parsed.notation.carried_over(),
        );
        let [
            statement @ ast::Stmt {
                kind: ast::StmtKind::Assign { target, .. },
                span,
            },
        ] = &parsed.program.statements[..]
        else {
            return None;
        };
        if parsed.has_errors() {
            return None;
        }
        let checked =
            resolve::assignment(&mut program, &sources, scope, statement).and_then(|statements| {
                let is_plain = |each: &Stmt| {
                    !each.reads() && !each.expressions().into_iter().any(Expr::has_effects)
                };
                // A run in progress has no room for the hidden variable that some assignments need.
                let has_same_variables = program.scope(scope).variables.len()
                    == compiled.program.scope(scope).variables.len();
                if uses_files(&program) {
                    Err(messages::setting_with_files(*span))
                } else if statements.iter().all(is_plain) && has_same_variables {
                    Ok(statements)
                } else {
                    Err(messages::setting_not_plain(*span))
                }
            });
        Some(match checked {
            Ok(statements) => Ok(Setting {
                target: file.slice(target.span).to_owned(),
                span: *span,
                probe: Probe::of_statements(program, sources, scope, &statements),
            }),
            Err(error)
                if error.span == target.span && ABOUT_UNKNOWN_NAMES.contains(&error.code) =>
            {
                Err(Fault {
                    error: messages::setting_unknown(error.span, file.slice(error.span)),
                    sources,
                }
                .into())
            }
            Err(error) => Err(Fault { error, sources }.into()),
        })
    }

    /// It is tried on a copy first, so that one that fails changes nothing.
    pub fn apply(&self, state: &mut State, limits: Limits) -> Result<(), Box<Fault>> {
        let fault = |error| {
            Box::new(Fault {
                error,
                sources: self.probe.sources.clone(),
            })
        };
        let mut copy = fuel::aside(|| state.copy(self.span)).map_err(fault)?;
        run_sealed(&self.probe, self.span, &mut copy, limits).map_err(fault)?;
        drop(copy);
        run_sealed(&self.probe, self.span, state, limits)
            .map(drop)
            .map_err(fault)
    }
}

/// What it has written in one could not be taken back, if the run then went another way.
fn uses_files(program: &Program) -> bool {
    program.uses_any(|builtin| builtin.signature().outside == Outside::HandlesFile)
}
