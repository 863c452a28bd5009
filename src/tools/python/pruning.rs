//! An imported routine that nothing calls is left out, and so can neither be refused nor change how
//! the rest is written.

use std::borrow::Cow;

use typed_index_collections::TiVec;

use crate::resolve::ir::{Block, ExprKind, Program, RoutineId};

/// The program with an empty body for each, and which they are.
pub fn without_unused_imports(program: &Program) -> (Cow<'_, Program>, TiVec<RoutineId, bool>) {
    let is_own = |id: &RoutineId| program.import_at(program.routines[*id].name.span).is_none();
    let mut called: Vec<RoutineId> = program.routines.keys().filter(is_own).collect();
    called.extend(program.main.callees());
    for default_value in program.types.field_defaults() {
        default_value.walk(&mut |part| {
            if let ExprKind::Call(callee, _) = part.kind {
                called.push(callee)
            }
        });
    }
    let unused: TiVec<RoutineId, bool> = program
        .reached_from(called)
        .into_iter()
        .map(|reached| !reached)
        .collect();
    let mut program = Cow::Borrowed(program);
    for id in unused.keys().filter(|&id| unused[id]) {
        program.to_mut().routine_mut(id).body = Block::default();
    }
    (program, unused)
}
