//! Where Python would work things out in another order, or see a later change in an earlier value.

use super::Translator;
use super::code::Code;
use super::sharing::shares;
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Expr, ExprKind, Stmt, StmtKind};

/// What is done with one part of a statement.
#[derive(Clone)]
pub enum Early {
    /// A variable has been given its value.
    Named(Code),
    /// It is an array or a record, which something after it may change before it is used.
    Copied,
}

impl Translator<'_> {
    /// Whether working it out may change the inside of an array or a record.
    fn may_mutate(&self, expr: &Expr) -> bool {
        expr.any(&|part| match &part.kind {
            ExprKind::Call(callee, _) => self.sharing.mutates[*callee],
            ExprKind::Builtin(builtin, _) => builtin.changes(0),
            _ => false,
        })
    }

    pub fn note_values_to_copy(&mut self, statement: &Stmt) {
        let expressions = statement.expressions();
        if !expressions.iter().any(|each| each.may_write()) {
            return;
        }
        match &statement.kind {
            StmtKind::Write { items, .. } => {
                self.copy_before_changes(items.iter().collect(), |_| true)
            }
            StmtKind::Assign { target, value, .. } => {
                self.copy_before_changes(vec![value, target], |rank| rank == 0)
            }
            _ => {}
        }
        let written = statement.targets();
        for expr in expressions {
            self.note_inside(expr, written.iter().any(|target| target.id() == expr.id()));
        }
    }

    /// A place that is written or shared is never copied, nor what holds it.
    fn note_inside(&mut self, expr: &Expr, is_place: bool) {
        let children = expr.children();
        let is_child_place: Vec<bool> = children
            .iter()
            .enumerate()
            .map(|(rank, child)| match &expr.kind {
                ExprKind::Index(..) | ExprKind::Field(..) => is_place && rank == 0,
                ExprKind::Builtin(builtin, _) => builtin.changes(rank),
                ExprKind::Call(callee, _) => shares(
                    self.program,
                    self.routine,
                    *callee,
                    rank.into(),
                    child,
                    &self.types,
                ),
                _ => false,
            })
            .collect();
        self.copy_before_changes(children.to_vec(), |rank| !is_child_place[rank]);
        for (child, is_place) in children.into_iter().zip(is_child_place) {
            self.note_inside(child, is_place);
        }
    }

    fn copy_before_changes(&mut self, parts: Vec<&Expr>, is_value: impl Fn(usize) -> bool) {
        let before_last_change = parts
            .iter()
            .rposition(|part| self.may_mutate(part))
            .unwrap_or(0);
        for (rank, &part) in parts[..before_last_change].iter().enumerate() {
            if is_value(rank) && part.is_place() && self.ty(part).may_be_mutable() {
                self.early.insert(part.id(), Early::Copied);
            }
        }
    }

    /// Adds to `lines` one that works it out now.
    pub fn name_early(&mut self, expr: &Expr, wanted: &str, lines: &mut String) {
        if expr.is_literal() {
            return;
        }
        let (value, name) = (
            self.owned_value(expr, &Inferred::Any),
            self.names.fresh(self.routine, wanted),
        );
        *lines += &format!("{name} = {value}\n");
        self.early.insert(expr.id(), Early::Named(Code::atom(name)));
    }

    /// The same for each index and pointer that leads to a place.
    pub fn name_path_early(&mut self, place: &Expr, lines: &mut String) {
        match &place.kind {
            ExprKind::Index(base, index) => {
                self.name_path_early(base, lines);
                self.name_early(index, "indice", lines);
            }
            ExprKind::Field(base, _) if self.ty(base).may_be_mutable() => {
                self.name_path_early(base, lines)
            }
            ExprKind::Field(pointer, _) | ExprKind::Deref(pointer) => {
                self.name_early(pointer, "pointeur", lines)
            }
            _ => {}
        }
    }
}
