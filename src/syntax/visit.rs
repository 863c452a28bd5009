//! Walks over the syntax tree.

use super::ast::*;

impl Expr {
    /// Calls `visit` on this expression and on each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        match &self.kind {
            ExprKind::Paren(inner) | ExprKind::Unary(_, inner) => inner.walk(visit),
            ExprKind::Field(inner, _) | ExprKind::Deref(inner) => inner.walk(visit),
            ExprKind::Binary(_, left, right) | ExprKind::Range(left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            ExprKind::List(items) | ExprKind::Call(_, items) => {
                items.iter().for_each(|item| item.walk(visit))
            }
            ExprKind::Index(base, items) | ExprKind::Method(base, _, items) => {
                base.walk(visit);
                items.iter().for_each(|item| item.walk(visit));
            }
            _ => {}
        }
    }
}

impl Stmt {
    /// The statement's own expressions, without those of its bodies or its types.
    pub fn expressions(&self) -> Vec<&Expr> {
        match &self.kind {
            StmtKind::Declare(declarations) => declarations.iter().flat_map(|each| &each.value).collect(),
            StmtKind::Assign { target, value } => vec![target, value],
            StmtKind::Write { items, .. } | StmtKind::Read(items) => items.iter().collect(),
            StmtKind::Evaluate(only) | StmtKind::Return(Some(only)) | StmtKind::Resize(only, _) => vec![only],
            StmtKind::Repeat { condition: only, .. } | StmtKind::Times { count: only, .. } => vec![only],
            StmtKind::ForEach { items, .. } => vec![items],
            StmtKind::If { arms, .. } => arms.iter().map(|arm| &arm.condition).collect(),
            StmtKind::Switch { subject, cases, .. } => {
                std::iter::once(subject).chain(cases.iter().flat_map(|case| &case.labels)).collect()
            }
            StmtKind::While(arm) => vec![&arm.condition],
            StmtKind::For { counter, .. } => {
                [&counter.from, &counter.to].into_iter().chain(&counter.step).collect()
            }
            _ => vec![],
        }
    }

    /// The bodies that run as part of this statement. A routine's does not.
    pub fn blocks(&self) -> Vec<&Block> {
        match &self.kind {
            StmtKind::If { arms, otherwise } => arms.iter().map(|arm| &arm.body).chain(otherwise).collect(),
            StmtKind::Switch { cases, otherwise, .. } => {
                cases.iter().map(|case| &case.body).chain(otherwise).collect()
            }
            StmtKind::While(Arm { body, .. }) | StmtKind::Repeat { body, .. } => vec![body],
            StmtKind::Times { body, .. } | StmtKind::For { body, .. } | StmtKind::ForEach { body, .. } => {
                vec![body]
            }
            _ => vec![],
        }
    }
}

/// Calls `visit` on each statement at any depth, without entering routines.
pub fn walk<'a>(statements: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    for statement in statements {
        visit(statement);
        for block in statement.blocks() {
            walk(&block.statements, visit);
        }
    }
}

pub fn routines(statements: &[Stmt]) -> impl Iterator<Item = (&Stmt, &Routine)> {
    statements.iter().filter_map(|statement| match &statement.kind {
        StmtKind::Routine(routine) => Some((statement, &**routine)),
        _ => None,
    })
}
