//! `tant que` and `répéter`.

use std::ops::ControlFlow;

use super::{Action, Body, Compiler, Exit, Flow, Test, tally};
use crate::resolve::ir::{Block, Expr};
use crate::source::Span;

/// Runs one round of a body, and leaves the enclosing function if the loop must end.
macro_rules! run_round {
    ($m:ident, $body:expr, $span:expr) => {
        let flow = $body.run($m);
        if flow.is_err() {
            // Or the usual case would go through a jump table.
            std::hint::cold_path();
            if let std::ops::ControlFlow::Break(flow) =
                $crate::eval::compile::loops::after_exit(flow)
            {
                return flow;
            }
        } else {
            std::mem::forget(flow);
        }
        $m.round(&$span)?;
    };
}
pub(super) use run_round;

/// Whether a loop goes on once a round has been left, or else how it ends.
#[inline(never)]
pub fn after_exit(flow: Flow) -> ControlFlow<Flow> {
    match flow {
        Ok(()) | Err(Exit::Continue) => ControlFlow::Continue(()),
        Err(Exit::Break) => ControlFlow::Break(Ok(())),
        Err(Exit::Return | Exit::Stop(_)) => ControlFlow::Break(flow),
    }
}

pub struct Loop {
    pub condition: Test,
    pub body: Body,
    pub tests_first: bool,
    /// The value of the condition that starts another round.
    pub goes_on: bool,
    pub span: Span,
}

impl Compiler<'_> {
    pub fn conditional_loop(
        self,
        condition: &Expr,
        body: &Block,
        tests_first: bool,
        goes_on: bool,
        span: Span,
    ) -> Action {
        let fast = self.fusable(condition);
        let tester = if fast.is_some() {
            self.fallback()
        } else {
            self
        };
        let general = Loop {
            condition: tally::unfused(tester.guard(condition, body, true)),
            body: self.round(body, Some(condition), span),
            tests_first,
            goes_on,
            span,
        };
        if let Some(fast) = fast {
            return self.fast_loop(&fast, general);
        }
        Box::new(move |m| {
            let mut is_tested = tests_first;
            while !is_tested || (general.condition)(m)? == goes_on {
                is_tested = true;
                run_round!(m, general.body, span);
            }
            Ok(())
        })
    }
}
