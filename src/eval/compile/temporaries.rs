//! Keeps temporaries on the state's trail, where the collector sees them and a restored run finds
//! them again. No trace or debugger shows them, since they are no variables.

use super::{Closure, Compiler};
use crate::eval::data::{Slot, Value};
use crate::eval::resume::Operand;
use crate::resolve::ir::{Expr, Stmt};

impl Compiler<'_> {
    /// Keeps what `build` gives for an expression, if its statement may choose, or if it waits for
    /// a call.
    #[inline]
    pub(super) fn kept<T: Operand>(
        self,
        expr: &Expr,
        build: impl FnOnce(Self) -> Closure<T>,
    ) -> Closure<T> {
        if self.keeps_operands {
            let may_pause = self.analyses.pauses.in_expression(expr);
            let closure = build(if may_pause {
                self
            } else {
                self.without_pauses()
            });
            if expr.is_literal() {
                return closure;
            }
            return Box::new(move |m| m.keep_operand(|m| closure(m)));
        }
        let (temporaries, closure) = (&self.analyses.temporaries, build(self));
        if temporaries.waits(expr) {
            waiting(closure)
        } else if temporaries.ends_some(expr) {
            Box::new(move |m| m.with_temporaries(&closure))
        } else {
            closure
        }
    }

    /// Whether it can be fused with what uses it.
    pub(super) fn keeps_nothing(self, expr: &Expr) -> bool {
        !self.keeps_operands && !self.analyses.temporaries.involves(expr)
    }

    /// For an operand of `whole`, if no closure stands for that or for its other parts.
    pub(super) fn waiting_in<T: Operand>(self, whole: &Expr, operand: Closure<T>) -> Closure<T> {
        if !self.keeps_operands && self.analyses.temporaries.involves(whole) {
            waiting(operand)
        } else {
            operand
        }
    }

    /// Whether it is a simple statement that makes some, which must end with it.
    pub(super) fn has_temporaries(self, statement: &Stmt) -> bool {
        let is_involved = |operand: &Expr| self.analyses.temporaries.involves(operand);
        !self.keeps_operands
            && statement.blocks().is_empty()
            && statement.expressions().into_iter().any(is_involved)
    }
}

fn waiting<T: Operand>(closure: Closure<T>) -> Closure<T> {
    Box::new(move |m| {
        let operand = m.with_temporaries(&closure)?;
        match operand.clone().kept() {
            // They lead to no node, and a copy of a text would keep it from growing in place.
            Slot::Own(Value::Int(_) | Value::Real(_) | Value::Text(_)) => {}
            other => m.state.trail.push(Some(other)),
        }
        Ok(operand)
    })
}
