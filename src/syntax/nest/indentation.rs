//! When blocks may be read by their indentation.

use super::{Nested, Nester};
use crate::source::SourceFile;
use crate::syntax::clause::Entry;
use crate::syntax::clause::{Clause, ClauseKind, Terminator, count};
use crate::syntax::keywords::BlockKind;
use crate::syntax::messages;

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
        .filter(|header| header.ending != Terminator::Colon);
    unmarked.min_by_key(|header| is_routine(header))
}

fn is_routine(clause: &Clause) -> bool {
    matches!(clause.kind, ClauseKind::Routine(_))
}

/// In a file without any `fsi`, each `si c alors x ← 1` ends with its line, if all are so short
/// and no line is indented under them.
pub fn with_short_ifs(file: &SourceFile, clauses: &[Clause], entry: Entry) -> Option<Nested> {
    if entry != Entry::File || count(clauses, |kind| kind.closes() == Some(BlockKind::If)) > 0 {
        return None;
    }
    let (mut closed, mut is_added, mut first) = (Vec::new(), Vec::new(), None);
    let mut lines = clauses.chunk_by(|_, next| !next.starts_line).peekable();
    while let Some(line) = lines.next() {
        closed.extend_from_slice(line);
        let last = &line[line.len() - 1];
        for header in line
            .iter()
            .filter(|clause| matches!(clause.kind, ClauseKind::If(_)))
        {
            let goes_on_below = lines
                .peek()
                .is_some_and(|next| next[0].indent > header.indent);
            if goes_on_below || !matches!(last.kind, ClauseKind::Simple(_)) {
                return None;
            }
            first.get_or_insert(header.span);
            is_added.push(closed.len());
            closed.push(Clause {
                kind: ClauseKind::End(BlockKind::If),
                starts_line: false,
                ..last.clone()
            });
        }
    }
    let mut nested = Some(Nester::new(file, &closed, false).program()).filter(Nested::is_sound)?;
    let own = nested
        .depths
        .iter()
        .enumerate()
        .filter(|(at, _)| is_added.binary_search(at).is_err());
    nested.depths = own.map(|(_, depth)| *depth).collect();
    // The added closers have shifted the positions, and each `si` stands on one line anyway.
    nested.headers = vec![None; clauses.len()];
    nested.diagnostics.push(messages::short_ifs(first?));
    nested.indentation = first;
    Some(nested)
}
