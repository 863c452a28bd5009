//! Settles the clauses whose meaning depends on their neighbours, before they are nested.

use rustc_hash::FxHashSet;

use super::ast::{Declaration, Expr, ExprKind, StmtKind};
use super::clause::{Clause, ClauseKind, Ending, Section};
use super::keywords::{BlockKind, Keyword};
use super::messages;
use super::tokens::Token;
use crate::diagnostic::Diagnostic;

pub fn settle(clauses: &mut [Clause], tokens: &[Token]) -> Vec<Diagnostic> {
    settle_line_ends(clauses, tokens);
    drop_prototypes(clauses);
    drop_markers(clauses);
    settle_loop_words(clauses);
    settle_sections(clauses)
}

/// Beside `AFFICHER*` or `AFFICHERLN`, plain `AFFICHER` does not end the line.
fn settle_line_ends(clauses: &mut [Clause], tokens: &[Token]) {
    let ending: Vec<u32> =
        tokens.iter().filter(|token| token.is(Keyword::WriteLine)).map(|token| token.span.start).collect();
    for clause in clauses.iter_mut().filter(|_| !ending.is_empty()) {
        if let ClauseKind::Simple(StmtKind::Write { ends_line, .. }) = &mut clause.kind {
            *ends_line &= ending.binary_search(&clause.span.start).is_ok();
        }
    }
}

/// A header without a body, for a routine that is defined further down.
fn drop_prototypes(clauses: &mut [Clause]) {
    let mut defined = FxHashSet::default();
    let mut before_header = false;
    for clause in clauses.iter_mut().rev() {
        let is_header = matches!(clause.kind, ClauseKind::Routine(_) | ClauseKind::Section(Section::Header));
        if let ClauseKind::Routine(signature) = &clause.kind {
            let comes_again = !defined.insert(signature.name.key.clone());
            if comes_again && (before_header || clause.ending == Ending::Semicolon) {
                clause.kind = ClauseKind::Filler;
            }
        }
        before_header = is_header;
    }
}

/// `Début si` before its `si`, and a second closer after `i suivant`, say nothing new.
fn drop_markers(clauses: &mut [Clause]) {
    for at in 0..clauses.len().saturating_sub(1) {
        let (clause, next) = (&clauses[at], &clauses[at + 1]);
        let after_header = at > 0
            && (clauses[at - 1].kind.opens().is_some()
                || matches!(clauses[at - 1].kind, ClauseKind::Else | ClauseKind::ElseIf { .. }));
        let announced = next.kind.opens().filter(|opened| *opened == BlockKind::If || opened.is_loop());
        match (&clause.kind, announced) {
            (ClauseKind::Begin(kind @ (BlockKind::If | BlockKind::Loop)), Some(opened))
                if opened.is_closed_by(*kind) && !after_header =>
            {
                clauses[at].kind = ClauseKind::Filler;
            }
            (ClauseKind::Begin(BlockKind::Unnamed), Some(_))
                if clause.starts_line
                    && !next.starts_line
                    && clauses[..at]
                        .iter()
                        .rev()
                        .take(1000)
                        .any(|earlier| matches!(earlier.kind, ClauseKind::Begin(_)))
                    && clauses.last().is_some_and(|last| last.line > clause.line) =>
            {
                clauses[at].kind = ClauseKind::Filler;
            }
            _ => {}
        }
    }
    let count = |test: fn(&ClauseKind) -> bool| clauses.iter().filter(|clause| test(&clause.kind)).count();
    if count(|kind| matches!(kind, ClauseKind::End(BlockKind::For)))
        == count(|kind| kind.opens() == Some(BlockKind::For))
    {
        for clause in clauses.iter_mut().filter(|clause| matches!(clause.kind, ClauseKind::Next(_))) {
            clause.kind = ClauseKind::Filler;
        }
    }
}

/// Decides which `faire` starts a loop, and which `tant que` ends one.
fn settle_loop_words(clauses: &mut [Clause]) {
    let count = |test: fn(&ClauseKind) -> bool| clauses.iter().filter(|clause| test(&clause.kind)).count();
    let repeats_end_in_until = count(|kind| matches!(kind, ClauseKind::Repeat))
        <= count(|kind| matches!(kind, ClauseKind::Until(..)));
    // For each open `faire` or `répéter`: its column, and whether a `tant que` may end it.
    let mut open: Vec<(u32, bool)> = Vec::new();
    for at in 0..clauses.len() {
        match &clauses[at].kind {
            ClauseKind::Repeat => open.push((clauses[at].column, !repeats_end_in_until)),
            ClauseKind::Do if ends_header(clauses, at) => clauses[at].kind = ClauseKind::Filler,
            ClauseKind::Do => open.push((clauses[at].column, true)),
            ClauseKind::Until(..) => drop(open.pop()),
            ClauseKind::Routine(_) => open.clear(),
            ClauseKind::While(condition) => {
                let Some(&(column, true)) = open.last() else { continue };
                if opens_loop(clauses, at, column) {
                    continue;
                }
                open.pop();
                clauses[at].kind = ClauseKind::Until(condition.clone(), false);
                let is_indented = clauses[at - 1].indent > clauses[at].indent;
                let indent = clauses[at].indent;
                if let Some(next) =
                    clauses.get_mut(at + 1).filter(|next| is_indented && next.indent == indent)
                    && matches!(next.kind, ClauseKind::End(BlockKind::While | BlockKind::Loop))
                {
                    next.kind = ClauseKind::Filler;
                }
            }
            _ => {}
        }
    }
}

/// Whether this `tant que`, inside a loop that opened at `column`, starts another.
fn opens_loop(clauses: &[Clause], at: usize, column: u32) -> bool {
    let clause = &clauses[at];
    let opens = |next: &Clause| match next.kind {
        ClauseKind::Begin(_) => true,
        ClauseKind::Do if clause.column != column => true,
        _ => next.starts_line && next.indent > clause.indent,
    };
    clause.ending == Ending::Do || clauses.get(at + 1).is_some_and(opens)
}

/// Whether this `faire` belongs to the header on the line before.
fn ends_header(clauses: &[Clause], at: usize) -> bool {
    let Some(header) =
        at.checked_sub(1).map(|before| &clauses[before]).filter(|header| header.ending == Ending::Bare)
    else {
        return false;
    };
    let column = clauses[at].column;
    let has_own_end = || {
        let end =
            (at + 1..clauses.len()).find(|&next| clauses[next].starts_line && clauses[next].indent <= column);
        end.is_some_and(|end| {
            let is_tail = match clauses[end].kind {
                ClauseKind::While(_) => !opens_loop(clauses, end, u32::MAX),
                ref other => matches!(other, ClauseKind::Until(..)),
            };
            is_tail && clauses[end].indent == column
        })
    };
    use ClauseKind::*;
    matches!(header.kind, While(_) | For(_) | Stepping(_) | ForEach(..) | Times(_) | Switch(_))
        && !(column > header.indent && has_own_end())
        || matches!(header.kind, Else)
            && !clauses[at].starts_line
            && clauses.get(at + 1).is_some_and(|next| next.starts_line)
            && !has_own_end()
}

/// Under `Constantes` an assignment defines a constant, and under `Variables` a lone name is declared.
fn settle_sections(clauses: &mut [Clause]) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for at in 0..clauses.len() {
        let ClauseKind::Section(section @ (Section::Constants | Section::Variables)) = clauses[at].kind
        else {
            continue;
        };
        let end = section_end(clauses, at, section);
        let header_line = clauses[at].line;
        for clause in &mut clauses[at + 1..end] {
            let ClauseKind::Simple(statement) = &mut clause.kind else { continue };
            let declared =
                |name, value| StmtKind::Declare(vec![Declaration { name, ty: None, value, constant: false }]);
            match statement {
                StmtKind::Evaluate(Expr { kind: ExprKind::Name(name), .. }) => {
                    *statement = declared(name.clone(), None)
                }
                StmtKind::Assign { target: Expr { kind: ExprKind::Name(name), .. }, value }
                    if section == Section::Constants || clause.line == header_line =>
                {
                    *statement = declared(name.clone(), Some(value.clone()));
                }
                _ => {}
            }
            let StmtKind::Declare(declarations) = statement else { continue };
            for declaration in declarations.iter_mut().filter(|_| section == Section::Constants) {
                declaration.constant = declaration.value.is_some();
                if !declaration.constant {
                    diagnostics
                        .push(messages::constant_without_value(declaration.name.span, &declaration.name));
                }
            }
        }
    }
    diagnostics
}

fn section_end(clauses: &[Clause], at: usize, section: Section) -> usize {
    let header = &clauses[at];
    let belongs = |clause: &&Clause| match &clause.kind {
        ClauseKind::Simple(StmtKind::Declare(declarations)) => {
            section == Section::Variables
                || clause.line == header.line
                || declarations.iter().all(|each| each.value.is_some())
        }
        ClauseKind::Simple(StmtKind::Assign { target, .. }) => target.as_name().is_some(),
        ClauseKind::Simple(StmtKind::Evaluate(value)) => {
            (section == Section::Variables || clause.line == header.line) && value.as_name().is_some()
        }
        other => matches!(other, ClauseKind::Broken),
    };
    let run = &clauses[at + 1..][..clauses[at + 1..].iter().take_while(belongs).count()];
    let is_alone = run.first().is_some_and(|first| first.starts_line);
    let frame_follows = clauses.get(at + 1 + run.len()).is_some_and(|next| {
        matches!(next.kind, ClauseKind::Section(_) | ClauseKind::Begin(_) | ClauseKind::Routine(_))
    });
    // On the header's line, only what a comma joins to the first item: a whole program may stand there.
    let is_listed = |(index, clause): &(usize, &Clause)| match clause.starts_line {
        true => clause.indent > header.indent || is_alone && frame_follows && run[0].indent <= header.indent,
        false => {
            *index == 0
                || frame_follows
                || clause.line != header.line
                || run[index - 1].ending == Ending::Comma
        }
    };
    let listed = run.iter().enumerate().take_while(is_listed).count();
    at + 1 + if listed == 0 && is_alone { 1 } else { listed }
}
