//! The wrappers that let a tool follow a run, and let a saved run find its place again.
//! A plain run is compiled without them.

use super::{Action, Compiler, Eval, Flow, Mode, Test};
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::eval::watcher::Event;
use crate::resolve::ir::{Block, Expr, Stmt};
use crate::source::Span;

impl Compiler<'_> {
    pub fn watched_statement(self, statement: &Stmt) -> Action {
        if !self.is_watched() {
            return self.statement(statement);
        }
        let (ids, span, simple) = (
            statement.ids.clone(),
            statement.span,
            statement.blocks().is_empty(),
        );
        let action = self.statement(statement);
        Box::new(move |m| {
            match m.resume {
                Some(target) if !ids.contains(&target) => return Ok(Flow::Next),
                Some(target) if target != ids.start => return action(m),
                _ => m.resume = None,
            }
            m.forget_trail();
            m.emit(Event::Before {
                id: ids.start,
                span,
                simple,
            })?;
            let flow = action(m)?;
            if simple {
                m.emit(Event::After(span))?;
            }
            Ok(flow)
        })
    }

    /// The condition of a body. On the way to a saved statement, it holds if that is inside.
    pub fn guard(self, condition: &Expr, body: &Block) -> Test {
        let (test, span, ids) = (self.test(condition), condition.span, body.ids.clone());
        if !self.is_watched() {
            return test;
        }
        Box::new(move |m| match m.resume {
            Some(target) => Ok(ids.contains(&target)),
            None => {
                m.testing(span)?;
                let holds = test(m)?;
                m.tested(span, holds)
            }
        })
    }

    /// Keeps the value in the state until its statement ends, since a draw may come before that.
    pub fn logged(self, expr: &Expr, value: Eval) -> Eval {
        if self.mode != Mode::Explored || super::expressions::literal(expr).is_some() {
            return value;
        }
        Box::new(move |m| value(m).inspect(|value| m.state.trail.push(value.clone())))
    }
}

impl Machine<'_> {
    pub(super) fn forget_trail(&mut self) {
        self.state
            .trail
            .truncate(self.state.frames.last().map_or(0, |frame| frame.trail));
    }

    #[inline(always)]
    pub(super) fn testing(&mut self, span: Span) -> Run<()> {
        if !self.code.is_watched {
            return Ok(());
        }
        self.forget_trail();
        self.emit(Event::Testing(span))
    }

    #[inline(always)]
    pub(super) fn tested(&mut self, span: Span, holds: bool) -> Run<bool> {
        self.emit(Event::Tested(span, holds)).map(|()| holds)
    }
}
