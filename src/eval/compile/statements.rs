//! The general closures of statements, loops and assignments aside.

use super::fast_path::Slot;
use super::{Action, Body, Compiler, Flow, Mode, Test};
use crate::diagnostic::visible;
use crate::eval::data::{Printer, Value};
use crate::eval::stop::Halt;
use crate::resolve::ir::{Arm, Block, Expr, ExprKind, Stmt, StmtKind, Var};
use crate::resolve::types::Type;

/// A longer chain is a loop, so that it takes no more stack.
const FORKED_ARMS: usize = 8;

impl Compiler<'_> {
    pub fn statement(self, statement: &Stmt) -> Action {
        self.with_statement_holds(statement, self.action(statement))
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn action(self, statement: &Stmt) -> Action {
        let span = statement.span;
        match &statement.kind {
            StmtKind::Declare(var, default_value) => self.declare(*var, default_value.as_ref()),
            StmtKind::Assign {
                pins,
                target,
                value,
                ..
            } => self.with_pins(pins, self.assign(target, value)),
            StmtKind::Unpack { targets, value } => self.unpack(targets, value),
            StmtKind::Write { items, ends_line } => self.write(items, *ends_line, span),
            StmtKind::Read(targets) => self.read(targets),
            StmtKind::Resize {
                target,
                default_value,
            } => self.resize(target, default_value),
            StmtKind::Show(value) => self.show(value),
            StmtKind::Evaluate(call) => self.evaluate(call),
            StmtKind::If { arms, otherwise } => self.conditional(arms, otherwise.as_ref()),
            StmtKind::While(arm) => self.while_loop(arm, span),
            StmtKind::Repeat {
                body,
                condition,
                until,
            } => self.repeat_loop(body, condition, *until, span),
            StmtKind::For(counted) => self.counted_loop(counted, span),
            StmtKind::ForEach(each) => self.each_loop(each, span),
            StmtKind::Return(value) => self.leave(value.as_ref()),
            StmtKind::Break => Box::new(|_| Ok(Flow::Break)),
            StmtKind::Continue => Box::new(|_| Ok(Flow::Continue)),
            StmtKind::Stop => Box::new(|_| Err(Halt::Ended.into())),
        }
    }

    fn evaluate(self, call: &Expr) -> Action {
        let finish = |result: Value| {
            result.discard();
            Flow::Next
        };
        match &call.kind {
            ExprKind::Call(routine, arguments)
                if !self.keeps_operands && !self.analyses.holds.involves(call) =>
            {
                self.call(*routine, arguments, call.span, finish)
            }
            _ => {
                let call = self.value(call);
                Box::new(move |m| call(m).map(finish))
            }
        }
    }

    fn declare(self, var: Var, default_value: Option<&Expr>) -> Action {
        let (slot, default_value) = (Slot::new(var, Type::ANY), self.optional(default_value));
        Box::new(move |m| {
            let value = default_value(m)?;
            slot.set(m, value);
            Ok(Flow::Next)
        })
    }

    fn resize(self, target: &Expr, default_value: &Expr) -> Action {
        let start = self.lists_start(target);
        let (span, layout_span) = (target.span, default_value.span);
        let (layout, target) = (self.layout(default_value), self.place(target));
        Box::new(move |m| {
            let (layout, address) = (layout(m)?, target(m)?);
            m.resize(&address, layout, start, span, layout_span)
                .map(|()| Flow::Next)
        })
    }

    fn show(self, value: &Expr) -> Action {
        const LONGEST: usize = 10_000;
        let (span, value) = (value.span, self.value(value));
        Box::new(move |m| {
            let value = value(m)?;
            let shown = Printer::brief(m.program, &m.state, &value, LONGEST);
            m.output(&(visible(&shown) + "\n"), span)
                .map(|()| Flow::Next)
        })
    }

    fn conditional(self, arms: &[Arm], otherwise: Option<&Block>) -> Action {
        if self.mode == Mode::Fast && arms.len() <= FORKED_ARMS {
            let last: Action = match otherwise {
                Some(block) => self.body(block).into_action(),
                None => Box::new(|_| Ok(Flow::Next)),
            };
            return arms.iter().rfold(last, |rest, arm| {
                self.fork(&arm.condition, self.body(&arm.body).into_action(), rest)
            });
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

    fn leave(self, value: Option<&Expr>) -> Action {
        let Some(value) = value else {
            return Box::new(|_| Ok(Flow::Return));
        };
        let ty = self
            .routine
            .and_then(|index| self.program.routines[index].result)
            .unwrap_or(Type::ANY);
        let value = self.converted(value, ty);
        Box::new(move |m| {
            let value = value(m)?;
            m.result.set(value);
            Ok(Flow::Return)
        })
    }
}
