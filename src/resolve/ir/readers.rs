//! The routines that change nothing but their own variables.
//!
//! While `fonction somme(t)` runs, the caller's array stays as it is. So the routine cannot tell a
//! copy of it from the array itself, and a copy is quicker to read than a reference.

use rustc_hash::FxHashSet;

use super::{Expr, ExprKind, Program, Reach, RoutineId, Stmt, StmtKind};
use crate::resolve::builtins::Builtin;
use crate::syntax::ast::Mode;

pub fn readers(program: &Program, reach: &Reach) -> FxHashSet<RoutineId> {
    if reach.takes_addresses || program.types.field_defaults().any(Expr::may_write) {
        return FxHashSet::default();
    }
    let mut readers = FxHashSet::default();
    // Of routines that call each other, only one that calls itself alone is found.
    for &id in &reach.callees_first {
        let body = &program.routines[id].body;
        let calls_readers = body
            .callees()
            .iter()
            .all(|callee| *callee == id || readers.contains(callee));
        if calls_readers && !body.any(&|statement| changes_outside(program, id, statement)) {
            readers.insert(id);
        }
    }
    readers
}

/// Its calls are left aside.
fn changes_outside(program: &Program, routine: RoutineId, statement: &Stmt) -> bool {
    let is_outside = |place: &Expr| {
        let is_in_node = |part: &Expr| matches!(&part.kind, ExprKind::Field(base, _) if program.types.record(base.ty).is_none());
        place.any(&is_in_node)
            || place.root().is_none_or(|var| {
                var.global
                    || !matches!(
                        program.mode(var.id(Some(routine))),
                        None | Some(Mode::Copied)
                    )
            })
    };
    let is_rebinding = |place: &Expr| {
        let is_alone = place
            .as_var()
            .is_some_and(|var| program.is_rebound_alone(var.id(Some(routine))));
        is_alone
            && matches!(
                statement.kind,
                StmtKind::Assign { .. } | StmtKind::Unpack { .. }
            )
    };
    let changes_by_builtin = |part: &Expr| match &part.kind {
        ExprKind::Builtin(builtin, arguments) => {
            *builtin == Builtin::Free
                || arguments
                    .iter()
                    .enumerate()
                    .any(|(rank, place)| builtin.changes(rank) && is_outside(place))
        }
        _ => false,
    };
    // A pin is a hidden variable that may stand for any place.
    matches!(&statement.kind, StmtKind::Assign { pins, .. } if !pins.is_empty())
        || statement
            .targets()
            .into_iter()
            .any(|place| is_outside(place) && !is_rebinding(place))
        || statement.has_expression(&changes_by_builtin)
}
