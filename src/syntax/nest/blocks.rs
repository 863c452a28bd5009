//! `répéter` and `selon`.

use super::Nester;
use crate::source::Span;
use crate::syntax::ast::*;
use crate::syntax::clause::{Clause, ClauseKind};
use crate::syntax::keywords::BlockKind;
use crate::syntax::messages;
use crate::syntax::words::margins;

impl Nester<'_> {
    pub fn repeat(&mut self, header: usize) -> StmtKind {
        // `jusqu'à` ends this body, which need not be indented.
        let by_indentation = self.by_indentation;
        self.by_indentation &= self
            .peek()
            .is_some_and(|first| first.indent > self.clauses[header].indent);
        let body = self.body(header).block;
        self.by_indentation = by_indentation;
        let Some(ClauseKind::Until(condition, until)) = self.peek_kind() else {
            self.report_unclosed();
            return StmtKind::Repeat {
                condition: Expr::new(ExprKind::Invalid, body.end),
                body,
                until: true,
            };
        };
        self.note_if_suspect(header);
        self.take();
        // `jusqu'à n = 0`, then a `fin répéter` that no `répéter 3 fois` is waiting for.
        let is_awaited = || {
            self.outer()
                .any(|open| matches!(self.clauses[open.header].kind, ClauseKind::Times(_)))
        };
        if self.next_is(|kind| matches!(kind, ClauseKind::End(BlockKind::Repeat))) && !is_awaited()
        {
            self.take();
        }
        StmtKind::Repeat {
            body,
            condition: condition.clone(),
            until: *until,
        }
    }

    pub fn switch(&mut self, header: usize, subject: Option<Expr>) -> StmtKind {
        while self.next_is(|kind| matches!(kind, ClauseKind::Filler | ClauseKind::Begin(_))) {
            self.take();
        }
        if let Some(stray) = self.statements(header).statements.first() {
            self.report(messages::before_first_case(stray.span));
        }
        self.depth += 1;
        let (cases, otherwise) = self.branches(header, subject.is_some());
        self.depth -= 1;
        self.close();
        match subject {
            Some(subject) => StmtKind::Switch {
                subject,
                cases,
                otherwise,
            },
            None => StmtKind::If {
                arms: cases.into_iter().filter_map(as_arm).collect(),
                otherwise,
            },
        }
    }

    fn branches(&mut self, header: usize, has_subject: bool) -> (Vec<Case>, Option<Block>) {
        let (mut cases, mut otherwise, mut stacked) = (Vec::new(), None, Vec::new());
        while let Some(clause) = self.peek() {
            let labels = match &clause.kind {
                _ if self.by_indentation && clause.indent < self.clauses[header].indent => break,
                // A second `sinon` is that of an outer `si`.
                ClauseKind::Else if otherwise.is_some() => break,
                ClauseKind::Case(labels) => Some(labels.clone()),
                ClauseKind::Default | ClauseKind::Else => None,
                _ => break,
            };
            if otherwise.is_some() {
                self.report(messages::case_after_default(clause.span));
            }
            let may_stack = has_subject || self.first_word(self.at).eq_ignore_ascii_case("cas");
            self.take();
            if may_stack
                && let Some(labels) = labels.as_ref().filter(|_| self.is_stacked_on_next(clause))
            {
                stacked.extend_from_slice(labels);
                continue;
            }
            let body = self.body(self.at - 1).block;
            match labels {
                Some(labels) => cases.push(Case {
                    labels: stacked.drain(..).chain(labels).collect(),
                    body,
                }),
                None => {
                    if let Some(last) = stacked.drain(..).next_back() {
                        self.report(messages::stacked_on_default(last.span));
                    }
                    otherwise = Some(body)
                }
            }
        }
        (cases, otherwise)
    }

    /// Whether nothing at all, not even a comment or a `;`, comes between a branch and the next.
    fn is_stacked_on_next(&self, branch: &Clause) -> bool {
        self.peek().is_some_and(|next| {
            // A `sinon` that stands further left than the branches may be that of an outer `si`.
            let is_own_else = matches!(next.kind, ClauseKind::Else)
                && !(self.by_indentation && next.indent < branch.indent);
            let gap = self.file.slice(Span {
                start: branch.span.end,
                end: next.span.start,
            });
            (is_own_else || matches!(next.kind, ClauseKind::Case(_) | ClauseKind::Default))
                && !gap.contains(|c: char| !c.is_whitespace() && !margins::is_bar(c))
        })
    }
}

/// A branch of `selon que` is an arm of a `si`.
fn as_arm(case: Case) -> Option<Arm> {
    let conditions = case.labels.into_iter().map(as_condition);
    let condition = conditions.reduce(|left, right| Expr::binary(BinaryOp::Or, left, right))?;
    Some(Arm {
        condition,
        body: case.body,
    })
}

/// Without a subject, `3..9` and `< 0` are no conditions: what they become is refused later.
fn as_condition(Label { kind, span }: Label) -> Expr {
    match kind {
        LabelKind::Value(condition) => condition,
        LabelKind::Range(low, high) => Expr::new(ExprKind::Range(low.into(), high.into()), span),
        LabelKind::Compared(op, bound) => {
            let missing = Expr::new(
                ExprKind::Invalid,
                Span {
                    end: span.start,
                    ..span
                },
            );
            Expr::binary(BinaryOp::Compare(op), missing, bound)
        }
    }
}
