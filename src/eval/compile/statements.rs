//! The general closures of statements, loops and assignments aside.

use super::{Action, Body, Compiler, Exit, Mode, Sequence, Test};
use crate::diagnostic::visible;
use crate::eval::data::Printer;
use crate::eval::stop::Halt;
use crate::resolve::ir::{Arm, Block, Expr, ExprKind, Stmt, StmtKind, Var};
use crate::resolve::types::Type;

/// A longer chain is a loop, so that it takes no more stack.
const FORKED_ARMS: usize = 8;

impl Compiler<'_> {
    pub fn statement(self, statement: &Stmt) -> Action {
        Body::built(|body| self.prepend(statement, body)).into_action()
    }

    /// Puts a statement before the rest of its block.
    pub(super) fn prepend(self, statement: &Stmt, rest: &mut Sequence) {
        if self.has_temporaries(statement) {
            let action = Body::built(|steps| self.steps(statement, steps)).into_action();
            return rest.prepend(Box::new(move |m| m.with_temporaries(&action)));
        }
        self.steps(statement, rest)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn steps(self, statement: &Stmt, rest: &mut Sequence) {
        let span = statement.span;
        let action: Action = match &statement.kind {
            StmtKind::Assign {
                pins,
                target,
                value,
                ..
            } if pins.is_empty() => return self.assign(target, value, rest),
            StmtKind::Assign {
                pins,
                target,
                value,
                ..
            } => self.with_pins(pins, Body::built(|steps| self.assign(target, value, steps))),
            StmtKind::Evaluate(call) => return self.evaluate(call, rest),
            StmtKind::Return(Some(value)) => return self.leave(value, rest),
            StmtKind::If {
                arms,
                otherwise: None,
            } if let [arm] = &arms[..]
                && self.mode == Mode::Fast
                && jumps(&arm.body) =>
            {
                let then = self.body(&arm.body).into_action();
                return rest.link(|next| self.fork(&arm.condition, then, next.into_action()));
            }
            StmtKind::If { arms, otherwise } => self.conditional(arms, otherwise.as_ref()),
            StmtKind::Declare(var, default_value) => self.declare(*var, default_value.as_ref()),
            StmtKind::Unpack { targets, value } => self.unpack(targets, value),
            StmtKind::Write { items, ends_line } => self.write(items, *ends_line, span),
            StmtKind::Read(targets) => self.read(targets),
            StmtKind::Resize {
                target,
                default_value,
            } => self.resize(target, default_value),
            StmtKind::Show(value) => self.show(value),
            StmtKind::While(arm) => {
                self.conditional_loop(&arm.condition, &arm.body, true, true, span)
            }
            StmtKind::Repeat {
                body,
                condition,
                until,
            } => self.conditional_loop(condition, body, false, !until, span),
            StmtKind::For(counted) => self.counted_loop(counted, span),
            StmtKind::ForEach(each) => self.each_loop(each, span),
            StmtKind::Return(None) => Box::new(|_| Err(Exit::Return)),
            StmtKind::Break => Box::new(|_| Err(Exit::Break)),
            StmtKind::Continue => Box::new(|_| Err(Exit::Continue)),
            StmtKind::Stop => Box::new(|_| Err(Halt::Ended.into())),
        };
        rest.prepend(action)
    }

    pub(super) fn evaluate(self, call: &Expr, rest: &mut Sequence) {
        match &call.kind {
            ExprKind::Call(routine, arguments)
                if self.keeps_nothing(call) && self.program.routines[*routine].result.is_none() =>
            {
                self.call(*routine, arguments, call.span, rest)
            }
            _ if self.fast_change(call, rest).is_some() => {}
            _ => self.then(call, Type::ANY, rest, |_, result| {
                result.discard();
                Ok(())
            }),
        }
    }

    fn declare(self, var: Var, default_value: Option<&Expr>) -> Action {
        let (variable, default_value) = (self.variable(var), self.optional(default_value));
        Box::new(move |m| {
            let value = default_value(m)?;
            variable.set(m, value);
            Ok(())
        })
    }

    fn resize(self, target: &Expr, default_value: &Expr) -> Action {
        let start = self.lists_start(target);
        let (span, layout_span) = (target.span, default_value.span);
        let (layout, target) = (self.layout(default_value), self.place(target));
        Box::new(move |m| {
            let (layout, address) = (layout(m)?, target(m)?);
            Ok(m.resize(&address, layout, start, span, layout_span)?)
        })
    }

    fn show(self, value: &Expr) -> Action {
        const LONGEST: usize = 10_000;
        let (span, value) = (value.span, self.value(value));
        Box::new(move |m| {
            let value = value(m)?;
            let shown = Printer::brief(m.program, &m.state, &value, LONGEST);
            Ok(m.output(&(visible(&shown) + "\n"), span)?)
        })
    }

    fn conditional(self, arms: &[Arm], otherwise: Option<&Block>) -> Action {
        if self.mode == Mode::Fast && arms.len() <= FORKED_ARMS {
            let action = |block| self.body(block).into_action();
            let fork = |rest, arm: &Arm| {
                Some(self.fork(&arm.condition, self.body(&arm.body).into_action(), rest))
            };
            let first = arms.iter().rfold(otherwise.map(action), fork);
            return first.unwrap_or_else(|| Box::new(|_| Ok(())));
        }
        let otherwise = self.body(otherwise.unwrap_or(&Block::default()));
        let arms: Vec<(Test, Body)> = arms
            .iter()
            .map(|arm| {
                (
                    self.guard(&arm.condition, &arm.body, false),
                    self.body(&arm.body),
                )
            })
            .collect();
        Box::new(move |m| {
            for (condition, body) in &arms {
                if condition(m)? {
                    return body.run(m);
                }
            }
            otherwise.run(m)
        })
    }

    pub(super) fn leave(self, value: &Expr, rest: &mut Sequence) {
        let ty = self
            .routine
            .and_then(|id| self.program.routines[id].result)
            .unwrap_or(Type::ANY);
        match self.fast_return(value, ty) {
            Some(fast) => rest.prepend(fast),
            None => self.then(value, ty, rest, |m, value| {
                std::mem::forget(std::mem::replace(&mut m.result, value));
                Err(Exit::Return)
            }),
        }
    }
}

/// Whether what follows the block is never reached from it.
fn jumps(block: &Block) -> bool {
    let last = block.statements.last().map(|last| &last.kind);
    matches!(
        last,
        Some(StmtKind::Break | StmtKind::Continue | StmtKind::Return(_))
    )
}
