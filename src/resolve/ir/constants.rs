//! The variables that always hold one literal.
//!
//! In `N ← 100  …  x mod N`, the main program gives `N` a literal before anything can read it, and
//! nothing changes it afterwards. It need not be declared constant.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Expr, ExprKind, Program, Reach, Stmt, StmtKind, Var};
use crate::resolve::builtins::Builtin;
use crate::resolve::types::Type;
use crate::syntax::ast::Mode;

#[derive(Default)]
pub struct Constants(FxHashMap<Var, Expr>);

impl Constants {
    /// They hold for a run from the start of the main program, in which no tool changes a variable.
    pub fn new(program: &Program, reach: &Reach) -> Constants {
        let (mut constants, mut read) = (Constants::default(), FxHashSet::default());
        let is_plain = |statement: &&Stmt| {
            let may_run_code = |part: &Expr| {
                matches!(
                    part.kind,
                    ExprKind::Call(..) | ExprKind::DefaultValue | ExprKind::Record(_)
                )
            };
            statement.blocks().is_empty() && !statement.has_expression(&may_run_code)
        };
        let start = program.main.statements.iter().take_while(is_plain).count();
        let (first, others) = program.main.statements.split_at(start);
        for statement in first {
            constants.forget_changed(program, statement);
            if let StmtKind::Assign { target, value, .. } = &statement.kind
                && let Some(var) = target.as_var().filter(|var| !read.contains(var))
                && is_short_literal(value)
                && [Type::ANY, value.ty].contains(&target.ty)
            {
                constants.0.insert(var, value.clone());
            }
            for expr in statement.expressions() {
                expr.walk(&mut |part| read.extend(part.as_var()));
            }
        }
        let mut forget = |statement: &Stmt| constants.forget_changed(program, statement);
        for statement in others {
            statement.walk(&mut forget);
        }
        for routine in reach.routines() {
            program.routines[routine].body.walk(&mut forget);
        }
        for default_value in program.types.field_defaults() {
            default_value.walk(&mut |part| constants.forget_changed_by(program, part));
        }
        constants
    }

    pub fn of(&self, expr: &Expr) -> Option<&Expr> {
        self.0.get(&expr.as_var()?)
    }

    fn forget_changed(&mut self, program: &Program, statement: &Stmt) {
        if let StmtKind::Declare(var, _) = statement.kind {
            self.0.remove(&var);
        }
        statement
            .targets()
            .into_iter()
            .for_each(|place| self.forget(place));
        for expr in statement.expressions() {
            expr.walk(&mut |part| self.forget_changed_by(program, part));
        }
    }

    fn forget_changed_by(&mut self, program: &Program, expr: &Expr) {
        // An earlier entry may have taken the address of any variable.
        if program.is_session && matches!(expr.kind, ExprKind::Deref(_)) {
            self.0.clear();
        }
        for (rank, operand) in expr.children().into_iter().enumerate() {
            let may_change = match expr.kind {
                ExprKind::Call(callee, _) => {
                    program.routines[callee].parameters.raw[rank] == Mode::Shared
                }
                ExprKind::Builtin(builtin, _) => {
                    builtin == Builtin::Address || builtin.changes(rank)
                }
                _ => false,
            };
            if may_change {
                self.forget(operand);
            }
        }
    }

    fn forget(&mut self, place: &Expr) {
        if let Some(var) = place.root() {
            self.0.remove(&var);
        }
    }
}

/// Each use gets a copy of it.
fn is_short_literal(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Int(_) => value.as_small_int().is_some(),
        ExprKind::Text(text) => text.parse::<char>().is_ok(),
        _ => value.is_literal(),
    }
}
