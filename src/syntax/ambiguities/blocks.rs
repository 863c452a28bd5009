//! A `sinon` or a closer that the count of closers gives to one block, and its indentation or its
//! name to another.

use super::Decision::{Plain, Refused};
use super::kinds::because;
use super::{Ambiguity, Finder, kinds};
use crate::diagnostic::Fix;
use crate::source::{SourceFile, Span};
use crate::syntax::clause::{Clause, ClauseKind};
use crate::syntax::keywords::BlockKind;
use crate::syntax::tokens::Token;

/// `headers` gives, for each clause, the header of the block that it belongs to.
pub fn in_blocks(
    file: &SourceFile,
    tokens: &[Token],
    clauses: &[Clause],
    headers: &[Option<usize>],
) -> Vec<Ambiguity> {
    let mut finder = Finder::new(file, tokens);
    let margin = |clause: &Clause| {
        file.slice(Span {
            start: file.line_span(file.line(clause.span.start)).start,
            end: clause.span.start,
        })
    };
    // For each header, its last closer and whether it has a `sinon`.
    let mut ends = vec![(None, false); clauses.len()];
    for (clause, header) in clauses.iter().zip(headers) {
        if let Some(&header) = header.as_ref() {
            ends[header].0 = clause.kind.closes().map(|_| clause).or(ends[header].0);
            ends[header].1 |= matches!(clause.kind, ClauseKind::Else);
        }
    }
    for (at, (clause, header)) in clauses.iter().zip(headers).enumerate() {
        let Some(own) = *header else { continue };
        let mut outer = std::iter::successors(headers[own], |&inner| headers[inner]);
        let header = &clauses[own];
        if clause.kind.is_else()
            && clause.starts_line
            && header.starts_line
            && clause.indent < header.indent
        {
            let is_aligned = |at: &usize| {
                matches!(clauses[*at].kind, ClauseKind::If(_))
                    && clauses[*at].indent == clause.indent
                    && !ends[*at].1
            };
            if let (ClauseKind::If(_), Some(_), Some(closer)) =
                (&header.kind, outer.next().filter(is_aligned), ends[own].0)
            {
                let start = Span {
                    start: clause.span.start - margin(clause).len() as u32,
                    end: clause.span.start,
                };
                let closed = format!(
                    "{}{}\n{}",
                    margin(header),
                    file.slice(closer.span),
                    margin(clause)
                );
                let moved = Fix::of([(start, closed), (closer.span, String::new())]);
                let is_inside = |next: &Clause| next.starts_line && next.indent > header.indent;
                let is_only_slip = closer.starts_line
                    && closer.indent == header.indent
                    && clauses.get(at + 1).is_some_and(is_inside);
                let decision = if is_only_slip {
                    Plain(because::BODY_AND_CLOSER)
                } else {
                    Refused
                };
                finder.add(
                    clause.span,
                    &kinds::ELSE_OF,
                    decision,
                    Fix::replace(start, margin(header)),
                    moved,
                );
            }
        } else if let (
            ClauseKind::End(BlockKind::For | BlockKind::Loop | BlockKind::Unnamed),
            Some(counter),
        ) = (&clause.kind, counter_of(header))
            && let Some(name) = tokens[clause.tokens.clone()]
                .get(1)
                .and_then(|word| word.name.as_ref())
            && name.key != counter.key
            && outer.any(|at| counter_of(&clauses[at]).is_some_and(|other| other.key == name.key))
        {
            let closer = file.slice(Span {
                end: name.span.start,
                ..clause.span
            });
            let both = Fix::insert(clause.span.start, format!("{closer}{} ; ", counter.text));
            finder.add(
                clause.span,
                &kinds::CLOSER_OF,
                Refused,
                Fix::replace(name.span, &*counter.text),
                both,
            );
        }
    }
    finder.found
}

fn counter_of(header: &Clause) -> Option<&crate::syntax::ast::Name> {
    match &header.kind {
        ClauseKind::For(counter) => Some(&counter.name),
        ClauseKind::ForEach(item, _) => item.as_name(),
        _ => None,
    }
}
