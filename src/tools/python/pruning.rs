//! An imported routine that nothing calls is left out, and so can neither be refused nor change how
//! the rest is written.

use std::borrow::Cow;

use typed_index_collections::TiVec;

use crate::resolve::ir::{Block, Expr, ExprKind, Program, RoutineId};

/// The program with an empty body for each, and which they are.
pub fn without_unused_imports(program: &Program) -> (Cow<'_, Program>, TiVec<RoutineId, bool>) {
    let is_imported = |id: RoutineId| program.import_at(program.routines[id].name.span).is_some();
    let mut unused: TiVec<RoutineId, bool> = program.routines.keys().map(|_| true).collect();
    let mut called: Vec<RoutineId> = program
        .routines
        .keys()
        .filter(|&id| !is_imported(id))
        .collect();
    let note = |part: &Expr, called: &mut Vec<RoutineId>| {
        if let ExprKind::Call(callee, _) = part.kind {
            called.push(callee);
        }
    };
    program
        .main
        .walk_expressions(&mut |part| note(part, &mut called));
    for blank in program.types.field_blanks() {
        blank.walk(&mut |part| note(part, &mut called));
    }
    while let Some(id) = called.pop() {
        if std::mem::take(&mut unused[id]) {
            program.routines[id]
                .body
                .walk_expressions(&mut |part| note(part, &mut called));
        }
    }
    let mut program = Cow::Borrowed(program);
    for id in unused.keys().filter(|&id| unused[id]) {
        program.to_mut().routines[id].body = Block::default();
    }
    (program, unused)
}
