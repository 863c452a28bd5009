//! When blocks may be read by their indentation.

use crate::syntax::Entry;
use crate::syntax::clause::{Clause, ClauseKind, Ending};
use crate::syntax::keywords::BlockKind;

/// Only in a text that closes no block. The REPL also wants a `:` after each header, since more
/// lines may bring the closers.
pub fn may_rule(clauses: &[Clause], entry: Entry) -> bool {
    let unmarked = header_without_colon(clauses);
    let closes_a_block = |clause: &Clause| match clause.kind {
        ClauseKind::End(BlockKind::Unnamed | BlockKind::Program | BlockKind::Record) => false,
        // `fin fonction` may end a body in which every header has its `:`.
        ClauseKind::End(BlockKind::Routine) => unmarked.is_some_and(|header| !is_routine(header)),
        ClauseKind::End(_) | ClauseKind::Next(_) => true,
        _ => false,
    };
    let is_allowed = match entry {
        Entry::File => true,
        Entry::Finished => unmarked.is_none(),
        Entry::Typed | Entry::Value => false,
    };
    is_allowed && !clauses.iter().any(closes_a_block)
}

/// The first. A routine's counts only if there is no other.
pub fn header_without_colon(clauses: &[Clause]) -> Option<&Clause> {
    let is_header = |clause: &&Clause| {
        matches!(clause.kind, ClauseKind::If(_)) || clause.kind.takes_do() || is_routine(clause)
    };
    let unmarked = clauses
        .iter()
        .filter(is_header)
        .filter(|header| header.ending != Ending::Colon);
    unmarked.min_by_key(|header| is_routine(header))
}

fn is_routine(clause: &Clause) -> bool {
    matches!(clause.kind, ClauseKind::Routine(_))
}
