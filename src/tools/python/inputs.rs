//! An untyped `lire` gives a number, or a text that spells none. Python compares those as we do.

use crate::eval::parse_number;
use crate::resolve::builtins::Builtin;
use crate::resolve::infer::{Inference, Inferred};
use crate::resolve::ir::{Expr, ExprKind, Program, RoutineId, Stmt, StmtKind, VariableId};
use crate::syntax::ast::Mode;

pub fn is_word(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Text(text) if parse_number(text).is_none())
}

/// Whether it is such a value, or an array of them, in a program whose `mixed_values_are_as_read`.
pub fn is_as_read(types: &Inference, routine: Option<RoutineId>, expr: &Expr) -> bool {
    let ty = types.of(routine, expr);
    let is_mixed = *ty.innermost() == Inferred::Simple;
    match &expr.kind {
        _ if ty.innermost().is_number() || is_word(expr) => true,
        ExprKind::Var(_) | ExprKind::Call(..) | ExprKind::Builtin(Builtin::Input, _) => is_mixed,
        ExprKind::Index(base, _) => {
            matches!(types.of(routine, base), Inferred::Array(..))
                && is_as_read(types, routine, base)
        }
        ExprKind::List(items) => items.iter().all(|item| is_as_read(types, routine, item)),
        _ => false,
    }
}

/// Whether nothing else is ever put where both numbers and texts may be.
pub fn mixed_values_are_as_read(program: &Program, types: &Inference) -> bool {
    if types.inputs.has_codes() {
        return false;
    }
    !program.bodies().any(|(routine, body)| {
        let spoils = |held: &Inferred, value: &Expr| {
            *held.innermost() == Inferred::Simple && !is_as_read(types, routine, value)
        };
        let is_mixed = |place: &Expr| *types.of(routine, place).innermost() == Inferred::Simple;
        let call_spoils = |part: &Expr| match &part.kind {
            ExprKind::Call(callee, arguments) => arguments
                .iter()
                .zip(program.routines[*callee].parameters.iter_enumerated())
                .any(|(argument, (slot, mode))| {
                    let parameter = types.variable(VariableId::local(*callee, slot));
                    let may_come_back = *mode == Mode::Shared || parameter.may_be_mutable();
                    spoils(&parameter, argument)
                        || may_come_back
                            && is_mixed(argument)
                            && *parameter.innermost() != Inferred::Simple
                }),
            ExprKind::Builtin(Builtin::Append | Builtin::Swap, both) => {
                spoils(&types.of(routine, &both[0]), &both[1])
                    || spoils(&types.of(routine, &both[1]), &both[0])
            }
            ExprKind::Builtin(builtin, arguments) => arguments
                .iter()
                .enumerate()
                .any(|(index, place)| builtin.changes(index) && is_mixed(place)),
            _ => false,
        };
        body.any(&|statement: &Stmt| {
            let stores_badly = match &statement.kind {
                // A letter that is put in a text may make it spell a number.
                StmtKind::Assign { target, value, .. } => {
                    spoils(&types.of(routine, target), value)
                        || spoils(&types.of(routine, target), target)
                }
                StmtKind::ForEach(each) => {
                    is_mixed(&each.item)
                        && !(matches!(types.of(routine, &each.items), Inferred::Array(..))
                            && is_as_read(types, routine, &each.items))
                }
                StmtKind::Return(Some(value)) => {
                    routine.is_some_and(|id| spoils(&types.result(id), value))
                }
                StmtKind::Read(places) => places
                    .iter()
                    .any(|place| types.of(routine, place) == Inferred::File),
                StmtKind::For(counted) => {
                    is_mixed(&counted.counter) && !types.of(routine, &counted.from).is_number()
                }
                _ => statement.targets().into_iter().any(is_mixed),
            };
            stores_badly || statement.has_expression(&call_spoils)
        })
    })
}
