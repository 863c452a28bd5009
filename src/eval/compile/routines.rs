//! A routine's body as one closure that gives its result. Where the last thing it does is to
//! return, the value comes straight back, without passing through `Flow` and the machine.

use super::{Compiler, Eval, Flow, Mode, length};
use crate::eval::data::Value;
use crate::eval::messages;
use crate::resolve::ir::{Expr, ExprKind, RoutineId, Stmt, StmtKind};
use crate::resolve::reaches_its_end;
use crate::resolve::types::Type;

/// Each level is a call deeper while compiling.
const MOST_FORKS: usize = 16;

pub struct RoutineCode {
    pub body: Eval,
    /// The stack that it takes before it calls another, as `stack::deeper` counts it.
    pub levels: usize,
}

impl RoutineCode {
    pub fn out_of_reach() -> RoutineCode {
        RoutineCode {
            body: Box::new(|_| unreachable!("nothing calls it")),
            levels: 0,
        }
    }
}

impl Compiler<'_> {
    pub fn routine(self, id: RoutineId) -> RoutineCode {
        let routine = &self.program.routines[id];
        let forks_left = if self.mode == Mode::Fast {
            MOST_FORKS
        } else {
            0
        };
        let variables = routine.scope.variables.len();
        let forks = routine.body.statements.iter();
        let forks = forks.filter(|each| is_exit(each, forks_left)).count();
        let body = self.result_of(id, &routine.body.statements, forks_left);
        RoutineCode {
            body: length::charging(
                variables + length::of_block(&routine.body),
                routine.name.span,
                body,
            ),
            levels: forks + length::levels_to_a_call(&routine.body).unwrap_or(0),
        }
    }

    /// Runs statements after which the routine ends.
    fn result_of(self, id: RoutineId, statements: &[Stmt], forks_left: usize) -> Eval {
        let is_last = |last: &&Stmt| self.can_end(id, last, forks_left);
        let first_exit = statements.iter().position(|each| is_exit(each, forks_left));
        let first_exit = first_exit.or_else(|| {
            statements
                .last()
                .filter(is_last)
                .map(|_| statements.len() - 1)
        });
        let (before, rest) = statements.split_at(first_exit.unwrap_or(statements.len()));
        let last = match rest.split_first() {
            Some((exit, after)) => self.result_of_exit(id, exit, after, forks_left),
            None if self.program.routines[id].result.is_none() && !before.is_empty() => {
                let body = self.statements(before);
                return Box::new(move |m| body.run(m).map(|_| Value::Unset));
            }
            None => self.result_at_the_end(id),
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

    /// Whether the last statement can give the result itself: a `si`, or a procedure's call of another.
    fn can_end(self, id: RoutineId, last: &Stmt, forks_left: usize) -> bool {
        let gives_nothing = |id: RoutineId| self.program.routines[id].result.is_none();
        match &last.kind {
            _ if forks_left == 0 => false,
            StmtKind::If { arms, .. } => arms.len() <= forks_left,
            StmtKind::Evaluate(Expr {
                kind: ExprKind::Call(callee, _),
                ..
            }) => gives_nothing(id) && gives_nothing(*callee),
            _ => false,
        }
    }

    fn result_of_exit(self, id: RoutineId, exit: &Stmt, after: &[Stmt], forks_left: usize) -> Eval {
        if let StmtKind::Return(Some(value)) = &exit.kind {
            return self.converted(value, self.program.routines[id].result.unwrap_or(Type::ANY));
        }
        if let StmtKind::Evaluate(call) = &exit.kind {
            return self.value(call);
        }
        let StmtKind::If { arms, otherwise } = &exit.kind else {
            // A bare `retourner`.
            return Box::new(|_| Ok(Value::Unset));
        };
        let forks_left = forks_left - arms.len().max(1);
        // If anything follows, each arm returns: it acts as the `sinon` of a `si` without one.
        let otherwise = otherwise.as_ref().map_or(after, |block| &block.statements);
        let mut result = self.result_of(id, otherwise, forks_left);
        for arm in arms.iter().rev() {
            let then = self.result_of(id, &arm.body.statements, forks_left);
            result = self.fork(&arm.condition, then, result);
        }
        result
    }

    /// The routine has met no `retourner`, which is an error if it promised a result.
    fn result_at_the_end(self, id: RoutineId) -> Eval {
        if self.program.routines[id].result.is_none() {
            return Box::new(|_| Ok(Value::Unset));
        }
        Box::new(move |m| {
            let routine = &m.program.routines[id];
            Err(messages::no_return(routine.body.end, &routine.name).into())
        })
    }
}

/// `retourner x`, or `si n = 0 alors retourner 1 fsi`, in which no branch reaches its end.
fn is_exit(statement: &Stmt, forks_left: usize) -> bool {
    match &statement.kind {
        _ if forks_left == 0 => false,
        StmtKind::Return(_) => true,
        StmtKind::If { arms, .. } => {
            arms.len() <= forks_left && !statement.blocks().into_iter().any(reaches_its_end)
        }
        _ => false,
    }
}
