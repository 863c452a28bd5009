//! Nodes are collected as a round ends or a call starts, and only the state is looked at. So an
//! operand that waits for a call is put in the state meanwhile, if it may lead to a node.

use super::{Closure, Compiler};
use crate::eval::data::Value;
use crate::eval::resume::Operand;
use crate::resolve::ir::{Expr, ExprKind, ExprSet, Program, Stmt, StmtKind};

/// Empty for a program that makes no node.
#[derive(Default)]
pub struct Holds {
    waiting: ExprSet,
    /// Those with such an operand at any depth.
    gc_roots: ExprSet,
}

impl Holds {
    pub fn add_statement(&mut self, program: &Program, statement: &Stmt) {
        if !program.makes_nodes {
            return;
        }
        let operands = waiting_order(statement);
        self.add_operands(&operands, true);
        for expr in statement.expressions() {
            if !operands.iter().any(|operand| std::ptr::eq(*operand, expr)) {
                self.add(expr);
            }
        }
    }

    pub fn add_expression(&mut self, program: &Program, expr: &Expr) {
        if program.makes_nodes {
            self.add(expr);
        }
    }

    /// Returns whether it makes a call.
    fn add(&mut self, expr: &Expr) -> bool {
        let operands = expr.children();
        let calls = match expr.kind {
            // Each argument goes to its slot at once.
            ExprKind::Call(..) => {
                operands.iter().for_each(|operand| _ = self.add(operand));
                true
            }
            // Its places are worked out after its values.
            ExprKind::Builtin(..) => self.add_operands(&operands, false),
            _ => self.add_operands(&operands, true),
        };
        if operands.iter().any(|operand| self.involves(operand)) {
            self.gc_roots.insert(expr);
        }
        calls
    }

    fn add_operands(&mut self, operands: &[&Expr], are_in_order: bool) -> bool {
        let calls: Vec<bool> = operands.iter().map(|operand| self.add(operand)).collect();
        let first_call = calls.iter().position(|&calls| calls);
        let last_call = calls.iter().rposition(|&calls| calls);
        for (rank, operand) in operands.iter().enumerate() {
            let waits = Some(rank) < last_call
                || !are_in_order && first_call.is_some_and(|first| first < rank);
            if waits && may_lead_to_node(operand) {
                self.waiting.insert(operand);
            }
        }
        last_call.is_some()
    }

    /// Whether it waits, or has a part that does.
    pub fn involves(&self, expr: &Expr) -> bool {
        self.waiting.has(expr) || self.gc_roots.has(expr)
    }
}

/// The operands that a statement keeps while it works out the next.
fn waiting_order(statement: &Stmt) -> Vec<&Expr> {
    use StmtKind::*;
    match &statement.kind {
        Assign { target, value, .. } => vec![value, target],
        Unpack { value, .. } => vec![value],
        Resize {
            target,
            default_value,
        } => vec![default_value, target],
        Write { items, .. } => items.iter().collect(),
        Declare(..) | Read(_) | Evaluate(_) | Show(_) | Return(_) => vec![],
        If { .. } | While(_) | Repeat { .. } | For(_) | ForEach(_) | Break | Continue | Stop => {
            vec![]
        }
    }
}

/// By its value, or as a place that is in a node.
fn may_lead_to_node(operand: &Expr) -> bool {
    let is_part = operand.is_place() && operand.as_var().is_none();
    is_part || !operand.ty.is_scalar() && !operand.is_literal()
}

impl Compiler<'_> {
    pub(super) fn with_holds<T: Operand>(self, expr: &Expr, mut closure: Closure<T>) -> Closure<T> {
        let holds = &self.analyses.holds;
        if holds.gc_roots.has(expr) {
            closure = releasing(closure);
        }
        if holds.waiting.has(expr) {
            held(closure)
        } else {
            closure
        }
    }

    /// For an operand of `whole`, if no closure stands for that or for its other parts.
    pub(super) fn waiting_in(self, whole: &Expr, operand: Closure<Value>) -> Closure<Value> {
        if self.analyses.holds.involves(whole) {
            held(operand)
        } else {
            operand
        }
    }

    pub(super) fn with_statement_holds<T: 'static>(
        self,
        statement: &Stmt,
        closure: Closure<T>,
    ) -> Closure<T> {
        let holds = |operand: &Expr| self.analyses.holds.involves(operand);
        match waiting_order(statement).into_iter().any(holds) {
            true => releasing(closure),
            false => closure,
        }
    }
}

fn held<T: Operand>(closure: Closure<T>) -> Closure<T> {
    Box::new(move |m| {
        let operand = closure(m)?;
        match operand.kept() {
            Value::Int(_) | Value::Real(_) | Value::Text(_) => {}
            other => m.state.held.push(other),
        }
        Ok(operand)
    })
}

fn releasing<T: 'static>(closure: Closure<T>) -> Closure<T> {
    Box::new(move |m| {
        let before = m.state.held.len();
        let result = closure(m);
        m.state.held.truncate(before);
        result
    })
}
