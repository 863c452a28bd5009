//! An imported routine that nothing calls is left out, and so can neither be refused nor change how
//! the rest is written.

use std::borrow::Cow;

use typed_index_collections::TiVec;

use crate::resolve::ir::{Block, Program, Reach, RoutineId};

/// The program with an empty body for each, and which they are.
pub fn without_unused_imports(program: &Program) -> (Cow<'_, Program>, TiVec<RoutineId, bool>) {
    let is_own = |id: &RoutineId| program.import_at(program.routines[*id].name.span).is_none();
    let reach = Reach::new(program, program.routines.keys().filter(is_own));
    let unused: TiVec<RoutineId, bool> = program.routines.keys().map(|id| !reach.has(id)).collect();
    let mut program = Cow::Borrowed(program);
    for id in unused.keys().filter(|&id| unused[id]) {
        program.to_mut().routine_mut(id).body = Block::default();
    }
    (program, unused)
}
