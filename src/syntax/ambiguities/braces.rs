//! Braces that were scanned as a comment, and hold a statement: `{ incrémenter x }`.

use std::mem::discriminant;

use super::Decision::{Doubtful, Other, Plain};
use super::kinds::{self, because};
use super::skipped::{Auditor, LOOKED_AT};
use crate::diagnostic::Fix;
use crate::source::Span;
use crate::syntax::ast::StmtKind;
use crate::syntax::clause::{Clause, ClauseKind, Terminator};
use crate::syntax::skipped::{Reason, Skipped};
use crate::syntax::tokens::Token;
use crate::syntax::words::{self, Verdict};

impl Auditor<'_, '_> {
    pub fn braces(&mut self, skipped: &[Skipped]) {
        let all = skipped.iter().filter(|each| each.reason == Reason::Braces);
        let read = |span| {
            let (verdict, kind) = self.statement_in(span)?;
            Some((
                span,
                verdict == Verdict::Possible
                    && kind.is_some_and(|kind| self.describes_neighbour(span, &kind)),
            ))
        };
        let judged: Vec<_> = all.map(|each| read(each.span)).collect();
        let has_true_comments = judged.iter().any(Option::is_none);
        let has_remarks = judged.iter().flatten().any(|(_, is_remark)| *is_remark);
        for (span, is_remark) in judged.into_iter().flatten() {
            let decision = match (has_true_comments, is_remark) {
                _ if self.is_only_body(span) => Other(because::ONLY_BODY),
                (true, true) if self.shares_a_name(span) => Plain(because::OTHER_COMMENTS),
                // Under a line that cannot be read, they would only bring more errors.
                (false, _)
                    if !has_remarks
                        && !self
                            .around(span)
                            .0
                            .is_some_and(|last| matches!(last.kind, ClauseKind::Broken)) =>
                {
                    Other(because::NO_OTHER_COMMENT)
                }
                _ => Doubtful,
            };
            let (opener, closer) = (
                Span {
                    end: span.start + 1,
                    ..span
                },
                Span {
                    start: span.end - 1,
                    ..span
                },
            );
            let with = |first: &str, last: &str| {
                Fix::of([(opener, first.to_owned()), (closer, last.to_owned())])
            };
            self.finder.add(
                span,
                &kinds::BRACES,
                decision,
                with("/*", "*/"),
                with("", ""),
            );
        }
    }

    /// `si c alors { saluer } fsi`, or `si (c) { saluer }` with no line indented under it.
    fn is_only_body(&self, span: Span) -> bool {
        let (Some(header), next) = self.around(span) else {
            return false;
        };
        let is_on_its_line = header.ending == Terminator::Bare
            && header.line as usize == self.finder.file.line(span.start);
        let ends_it = |next: &Clause| {
            next.kind.closes().is_some()
                || next.kind.is_else()
                || is_on_its_line
                    && next.indent <= header.indent
                    && !matches!(next.kind, ClauseKind::Begin(_) | ClauseKind::Section(_))
        };
        let is_header = header.kind.takes_do()
            || header.kind.is_else()
            || matches!(header.kind, ClauseKind::If(_));
        is_header && next.is_none_or(ends_it)
    }

    /// Whether a statement in braces may only say what the one beside it, or the block under it,
    /// does.
    fn describes_neighbour(&self, span: Span, kind: &ClauseKind) -> bool {
        let nature = |statement: &StmtKind| match statement {
            StmtKind::Evaluate(_) => None,
            other => other
                .assigned_place()
                .is_none()
                .then(|| discriminant(other)),
        };
        let is_alike = |clause: &Clause| matches!((&clause.kind, kind), (ClauseKind::Simple(one), ClauseKind::Simple(other)) if nature(one) == nature(other));
        let (before, after) = self.around(span);
        let trails = before.filter(|before| {
            self.finder.file.line(before.span.end) == self.finder.file.line(span.start)
        });
        let heads = |next: &Clause| {
            next.kind.opens().is_some()
                || matches!(next.kind, ClauseKind::Begin(_) | ClauseKind::Section(_))
        };
        trails.is_some_and(is_alike) || after.is_some_and(|next| is_alike(next) || heads(next))
    }

    /// Whether a variable that stands in this span is in the statement that it trails, or else in
    /// the few clauses under it.
    fn shares_a_name(&self, span: Span) -> bool {
        const NEAR: usize = 3;
        let at = self
            .clauses
            .partition_point(|clause| clause.span.start < span.start);
        let trails = !self.finder.file.starts_its_line(span)
            && self
                .around(span)
                .0
                .is_some_and(|last| matches!(last.kind, ClauseKind::Simple(_)));
        let is_near = |clause: &&Clause| (clause.span.start < span.start) == trails;
        let near = self.clauses[at.saturating_sub(1)..]
            .iter()
            .take(1 + NEAR)
            .filter(is_near);
        let mut tokens = near.flat_map(|clause| {
            self.finder.tokens[clause.tokens.clone()]
                .iter()
                .take(LOOKED_AT)
        });
        let own = words::plain(
            self.finder.file,
            self.finder.file.range(Span {
                start: span.start + 1,
                ..span
            }),
        );
        let is_shared =
            |token: &Token| token.is_name() && own.iter().any(|word| word.key() == token.key());
        tokens.any(is_shared)
    }
}
