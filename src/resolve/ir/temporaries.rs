//! The operands that must be kept in a run's state while they wait for a call.
//!
//! In `[neuf(1), neuf(2)]`, nothing but the walk holds the first node during the second call, which
//! may collect nodes. So that operand is a temporary, which lasts until its list is made. An
//! operand waits if another beside it makes a call, whichever comes first: no order of evaluation
//! is assumed here. A statement that may choose makes temporaries of all its operands, as `Pauses`
//! tells.

use super::{Expr, ExprKind, ExprSet, Program, Stmt};

/// It is empty for a program that makes no node.
#[derive(Default)]
pub struct Temporaries {
    waiting: ExprSet,
    /// The expressions that have such an operand at any depth.
    owners: ExprSet,
}

impl Temporaries {
    pub fn add_statement(&mut self, program: &Program, statement: &Stmt) {
        // A condition is tested at once, and a loop keeps what it goes through in hidden variables.
        if program.makes_nodes {
            self.add_operands(&statement.expressions(), statement.blocks().is_empty());
        }
    }

    pub fn add_expression(&mut self, program: &Program, expr: &Expr) {
        if program.makes_nodes {
            self.add(expr);
        }
    }

    /// Returns whether it makes a call.
    fn add(&mut self, expr: &Expr) -> bool {
        // Each argument of a call goes to its slot at once.
        let (operands, is_call) = (expr.children(), matches!(expr.kind, ExprKind::Call(..)));
        let calls = self.add_operands(&operands, !is_call);
        if operands.iter().any(|operand| self.involves(operand)) {
            self.owners.insert(expr);
        }
        calls || is_call
    }

    fn add_operands(&mut self, operands: &[&Expr], may_wait: bool) -> bool {
        let calls: Vec<bool> = operands.iter().map(|operand| self.add(operand)).collect();
        let callers = calls.iter().filter(|&&calls| calls).count();
        for (operand, calls) in operands.iter().zip(calls) {
            if may_wait && callers > usize::from(calls) && may_lead_to_node(operand) {
                self.waiting.insert(operand);
            }
        }
        callers > 0
    }

    pub fn waits(&self, expr: &Expr) -> bool {
        self.waiting.has(expr)
    }

    /// Whether the temporaries of its parts end with it.
    pub fn ends_some(&self, expr: &Expr) -> bool {
        self.owners.has(expr)
    }

    pub fn involves(&self, expr: &Expr) -> bool {
        self.waits(expr) || self.ends_some(expr)
    }
}

/// A variable is in the state, but a call may change it.
fn may_lead_to_node(operand: &Expr) -> bool {
    let is_part = operand.is_place() && operand.as_var().is_none();
    is_part || !operand.ty.is_scalar() && !operand.is_literal()
}
