//! `tant que` and `répéter`.

use super::{Action, Compiler, Flow, tally};
use crate::resolve::ir::{Arm, Block, Expr};
use crate::source::Span;

/// Runs one round of a body, and leaves the enclosing closure if the loop must end.
macro_rules! run_round {
    ($m:ident, $body:expr, $span:expr) => {
        let flow = $body.run($m);
        if !matches!(flow, Ok(Flow::Next)) {
            // Or the usual case would go through a jump table.
            std::hint::cold_path();
            match flow? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => return Ok(Flow::Next),
                Flow::Return => return Ok(Flow::Return),
            }
        }
        $m.round($span)?;
    };
}
pub(super) use run_round;

impl Compiler<'_> {
    pub fn while_loop(self, arm: &Arm, span: Span) -> Action {
        let body = self.round(&arm.body, Some(&arm.condition), span);
        if let Some(condition) = self.fusable(&arm.condition) {
            return self.fast_while(&condition, body, span);
        }
        let condition = tally::unfused(self.guard(&arm.condition, &arm.body, true));
        Box::new(move |m| {
            while condition(m)? {
                run_round!(m, body, span);
            }
            Ok(Flow::Next)
        })
    }

    pub fn repeat_loop(self, body: &Block, condition: &Expr, until: bool, span: Span) -> Action {
        let round = self.round(body, Some(condition), span);
        if let Some(condition) = self.fusable(condition) {
            return self.fast_repeat(&condition, until, round, span);
        }
        let (condition, body) = (tally::unfused(self.guard(condition, body, true)), round);
        Box::new(move |m| {
            loop {
                run_round!(m, body, span);
                if condition(m)? == until {
                    return Ok(Flow::Next);
                }
            }
        })
    }
}
