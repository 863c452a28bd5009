//! Clauses that say nothing new.

use crate::syntax::ast::{Arith, StmtKind};
use rustc_hash::FxHashSet;

use crate::syntax::clause::{Clause, ClauseKind, Section, Terminator, count};
use crate::syntax::keywords::BlockKind;

pub fn mark(clauses: &mut [Clause]) {
    mark_prototypes(clauses);
    for at in 0..clauses.len() {
        if announces_a_header(clauses, at) {
            clauses[at].kind = ClauseKind::Filler;
        }
    }
    mark_increments_as_closers(clauses);
    mark_doubled_closers(clauses);
    mark_ends_of_branches(clauses);
}

/// `fonction f(n) ;`, without a body, for a routine that is defined further down.
fn mark_prototypes(clauses: &mut [Clause]) {
    let mut defined = FxHashSet::default();
    let mut is_before_header = false;
    for clause in clauses.iter_mut().rev() {
        let is_header = matches!(
            clause.kind,
            ClauseKind::Routine(_) | ClauseKind::Section(Section::Header)
        );
        if let ClauseKind::Routine(signature) = &clause.kind {
            let comes_again = !defined.insert(signature.name.key.clone());
            let has_no_body = is_before_header || clause.ending == Terminator::Semicolon;
            if comes_again && has_no_body {
                clause.kind = ClauseKind::Filler;
            }
        }
        is_before_header = is_header;
    }
}

/// A `Début` that stands before a `si` or a loop, rather than after it.
fn announces_a_header(clauses: &[Clause], at: usize) -> bool {
    const LOOKED_BACK: usize = 1000;
    let (before, [clause, next, ..]) = clauses.split_at(at) else {
        return false;
    };
    let Some(opened) = next
        .kind
        .opens()
        .filter(|kind| *kind == BlockKind::If || kind.is_loop())
    else {
        return false;
    };
    match clause.kind {
        // `Début si`, then `si x > 0`. After a header, it starts that header's body.
        ClauseKind::Begin(named @ (BlockKind::If | BlockKind::Loop)) => {
            let starts_a_body = before
                .last()
                .is_some_and(|last| last.kind.opens().is_some() || last.kind.is_else());
            opened.is_closed_by(named) && !starts_a_body
        }
        // `Début si x > 0` on one line, in a program that has begun and that goes on below.
        ClauseKind::Begin(BlockKind::Unnamed) if clause.ending != Terminator::Brace => {
            let shares_its_line = clause.starts_line && !next.starts_line;
            let goes_on_below = clauses.last().is_some_and(|last| last.line > clause.line);
            let is_begin = |earlier: &Clause| matches!(earlier.kind, ClauseKind::Begin(_));
            shares_its_line && goes_on_below && before.iter().rev().take(LOOKED_BACK).any(is_begin)
        }
        _ => false,
    }
}

/// `i suivant` then `FinPour`, where the two close one loop.
fn mark_doubled_closers(clauses: &mut [Clause]) {
    let is_doubled = |clauses: &[Clause], at: usize| {
        matches!(
            clauses[at..],
            [
                Clause {
                    kind: ClauseKind::Next(_),
                    ..
                },
                Clause {
                    kind: ClauseKind::End(BlockKind::For),
                    ..
                },
                ..
            ]
        )
    };
    // From each clause on: how many loops that are open there still get a closer, a pair being one.
    let mut closers_ahead = vec![0usize; clauses.len() + 1];
    for at in (0..clauses.len()).rev() {
        let (kind, later) = (&clauses[at].kind, closers_ahead[at + 1]);
        closers_ahead[at] = match (kind.opens(), kind.closes()) {
            (Some(BlockKind::Routine), _) => 0,
            (Some(BlockKind::For), _) => later.saturating_sub(1),
            (_, Some(BlockKind::For)) if !is_doubled(clauses, at) => later + 1,
            _ => later,
        };
    }
    let mut open_indents = Vec::new();
    for at in 0..clauses.len() {
        if is_doubled(clauses, at) {
            let closer = &clauses[at + 1];
            let is_under_own_header = match open_indents[..] {
                [.., outer, own] => outer < own && closer.starts_line && closer.indent == own,
                _ => false,
            };
            let others_are_closed = closers_ahead[at + 2] + 1 >= open_indents.len();
            if others_are_closed || is_under_own_header {
                clauses[at].kind = ClauseKind::Filler;
            }
        }
        match (clauses[at].kind.opens(), clauses[at].kind.closes()) {
            (Some(BlockKind::Routine), _) => open_indents.clear(),
            (Some(BlockKind::For), _) => open_indents.push(clauses[at].indent),
            (_, Some(BlockKind::For)) => drop(open_indents.pop()),
            _ => {}
        }
    }
}

/// `i++` under its `pour`, in a program that lacks closers for them, is `i suivant`.
fn mark_increments_as_closers(clauses: &mut [Clause]) {
    let closers = count(clauses, |kind| kind.closes() == Some(BlockKind::For));
    let ends_of_any = count(clauses, |kind| kind.closes() == Some(BlockKind::Loop));
    if closers + ends_of_any >= count(clauses, |kind| kind.opens() == Some(BlockKind::For)) {
        return;
    }
    let mut open = Vec::new();
    for at in 1..clauses.len() {
        let (before, clause) = (&clauses[at - 1], &clauses[at]);
        if let ClauseKind::For(counter) = &before.kind
            && clause.indent > before.indent
            && before.ending != Terminator::Colon
        {
            open.push((counter.name.key.clone(), before.indent));
        }
        if let ClauseKind::Simple(StmtKind::Increment {
            target,
            op: Arith::Add,
            ..
        }) = &clause.kind
            && let Some(name) = target.as_name()
            && !clauses.get(at + 1).is_some_and(|next| {
                next.indent == clause.indent && next.kind.closes().is_some_and(BlockKind::is_loop)
            })
            && open
                .pop_if(|(counter, indent)| *counter == name.key && *indent == clause.indent)
                .is_some()
        {
            clauses[at].kind = ClauseKind::Next(name.clone());
        }
    }
}

/// The `fin cas` that LaTeX's algorithms put under each branch.
fn mark_ends_of_branches(clauses: &mut [Clause]) {
    let is_end = |kind: &ClauseKind| matches!(kind, ClauseKind::End(BlockKind::Switch));
    if count(clauses, is_end) <= count(clauses, |kind| matches!(kind, ClauseKind::Switch(_))) {
        return;
    }
    // For each open `selon`, whether its current branch waits for a closer.
    let mut open = Vec::new();
    for clause in clauses {
        match (&clause.kind, open.last_mut()) {
            (ClauseKind::Switch(_), _) => open.push(false),
            (ClauseKind::Case(_) | ClauseKind::Default, Some(waits)) => {
                *waits = clause.ending == Terminator::Do
            }
            (kind, Some(waits @ true)) if is_end(kind) => {
                (*waits, clause.kind) = (false, ClauseKind::Filler)
            }
            (kind, _) if is_end(kind) => drop(open.pop()),
            _ => {}
        }
    }
}
