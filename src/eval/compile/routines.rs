//! A routine's body as one closure that gives its result. Where the last thing it does is to
//! return, the value comes straight back, without passing through `Flow` and the machine.

use super::{Compiler, Eval, Flow, Mode};
use crate::eval::data::Value;
use crate::eval::messages;
use crate::resolve::ir::{Arm, Block, RoutineId, Stmt, StmtKind};
use crate::resolve::reaches_its_end;
use crate::resolve::types::Type;

/// Each level is a call deeper while compiling.
const MOST_FORKS: usize = 16;

pub struct RoutineCode {
    pub body: Eval,
    /// Its variables, less its parameters.
    pub locals: usize,
}

impl Compiler<'_> {
    pub fn routine(self, index: RoutineId) -> RoutineCode {
        let routine = &self.program.routines[index];
        let forks = if self.mode == Mode::Fast {
            MOST_FORKS
        } else {
            0
        };
        RoutineCode {
            body: self.ending(index, &routine.body.statements, forks),
            locals: routine.scope.variables.len() - routine.parameters.len(),
        }
    }

    /// Statements after which the routine ends.
    fn ending(self, index: RoutineId, statements: &[Stmt], forks: usize) -> Eval {
        let returns = |statement: &Stmt| match &statement.kind {
            StmtKind::Return(_) => true,
            StmtKind::If { arms, otherwise } => {
                arms.len() <= forks
                    && arms
                        .iter()
                        .map(|arm| &arm.body)
                        .chain(otherwise)
                        .all(|body| !reaches_its_end(body))
            }
            _ => false,
        };
        let (before, rest) = statements.split_at(
            statements
                .iter()
                .position(|each| forks > 0 && returns(each))
                .unwrap_or(statements.len()),
        );
        let last: Eval = match rest
            .split_first()
            .map(|(first, after)| (&first.kind, after))
        {
            Some((StmtKind::Return(Some(value)), _)) => self.converted(
                value,
                self.program.routines[index].result.unwrap_or(Type::ANY),
            ),
            Some((StmtKind::If { arms, otherwise }, after)) => {
                let ending = |statements: &[Stmt]| -> Eval {
                    self.ending(index, statements, forks - arms.len().max(1))
                };
                let otherwise: Option<&Block> = otherwise.as_ref();
                let fork = |otherwise: Eval, arm: &Arm| {
                    self.fork(&arm.condition, ending(&arm.body.statements), otherwise)
                };
                arms.iter().rfold(
                    ending(otherwise.map_or(after, |block| &block.statements[..])),
                    fork,
                )
            }
            None if self.program.routines[index].result.is_some() => Box::new(move |m| {
                let routine = &m.program.routines[index];
                Err(messages::no_return(routine.body.end, &routine.name).into())
            }),
            _ => Box::new(|_| Ok(Value::Unset)),
        };
        if before.is_empty() {
            return last;
        }
        let before = self.statements(before);
        Box::new(move |m| {
            if before.run(m)? == Flow::Next {
                last(m)
            } else {
                Ok(std::mem::take(&mut m.result))
            }
        })
    }
}
