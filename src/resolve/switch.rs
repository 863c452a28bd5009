//! `selon` becomes a `si`, and each label a condition.

use super::ir::{Arm, Block, Expr, ExprKind, Stmt, StmtKind};
use super::types::Type;
use super::{Resolver, messages};
use crate::diagnostic::{Diagnostic, Fix};
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, Compare, ExprKind as AstExpr, Label, LabelKind};

#[derive(Clone, Copy)]
pub struct OpenCase {
    last_statement: Option<Span>,
    has_several: bool,
    /// The author ends each case with a `break`, as in C.
    is_habit: bool,
}

impl Resolver<'_> {
    pub fn switch(
        &mut self,
        subject: &ast::Expr,
        cases: &[ast::Case],
        otherwise: Option<&ast::Block>,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        let subject = self.subject(subject, span, out);
        let is_habit = self.all_end_in_break(cases.iter().map(|case| &case.body).chain(otherwise));
        self.emit(out, span, |this| {
            let arms = cases.iter().map(|case| Arm {
                condition: this.any_label(&subject, &case.labels),
                body: this.case_body(&case.body, is_habit),
            });
            StmtKind::If {
                arms: arms.collect(),
                otherwise: otherwise.map(|block| this.case_body(block, is_habit)),
            }
        });
    }

    /// Whether several do, and all but the last.
    pub fn all_end_in_break<'b>(&self, bodies: impl Iterator<Item = &'b ast::Block>) -> bool {
        let is_break =
            |last: &ast::Stmt| self.sources.slice(last.span).eq_ignore_ascii_case("break");
        let ends: Vec<bool> = bodies
            .filter_map(|body| body.statements.last())
            .map(is_break)
            .collect();
        ends.len() > 1
            && ends[..(ends.len() - 1).max(2)]
                .iter()
                .all(|is_break| *is_break)
    }

    pub fn case_body(&mut self, body: &ast::Block, is_habit: bool) -> Block {
        let outer = self.case.replace(OpenCase {
            is_habit,
            last_statement: body.statements.last().map(|last| last.span),
            has_several: body.statements.len() > 1,
        });
        let body = self.block(body);
        self.case = outer;
        body
    }

    /// In a `cas`, C's `break` leaves only the `selon`, and `sortir` would leave the loop. A lone
    /// `break` may mean either.
    pub fn foreign_break(&self, mut error: Diagnostic) -> Diagnostic {
        let span = error.span;
        if let Some(case) = self.case {
            // An empty `cas` would share the body of the next.
            let removal = Fix::replace(span, if case.has_several { "" } else { ";" });
            error = messages::break_in_case(span);
            if case.last_statement == Some(span) {
                error = error.with_fix(removal.sure_if(case.is_habit || self.loops.is_empty()));
            }
        }
        for proposal in &mut error.fixes.untried {
            proposal.fix.is_sure &= !self.has_broken_lines;
        }
        error
    }

    /// `c dans ["a".."z", "_"]`, as if each item were a label.
    pub fn in_ranges(&mut self, subject: Expr, items: &[ast::Expr], span: Span) -> Expr {
        if subject.has_effects() {
            return self.fail(messages::tested_twice(
                subject.span,
                self.text(subject.span),
            ));
        }
        let labels: Vec<Label> = items.iter().cloned().map(Label::of_value).collect();
        Expr {
            span,
            ..self.any_label(&subject, &labels)
        }
    }

    /// A variable that holds the subject, so that it is worked out once.
    fn subject(&mut self, written: &ast::Expr, span: Span, out: &mut Vec<Stmt>) -> Expr {
        let value = self.value(written);
        if value.as_var().is_some() {
            return value;
        }
        self.kept("choix", value, span, out)
    }

    /// Splits in halves, so that a long list of labels makes a shallow tree.
    fn any_label(&mut self, subject: &Expr, labels: &[Label]) -> Expr {
        let [label] = labels else {
            let (first, second) = labels.split_at(labels.len() / 2);
            return either(
                self.any_label(subject, first),
                self.any_label(subject, second),
            );
        };
        let test = match &label.kind {
            LabelKind::Value(value) => self.matches_value(subject, value),
            LabelKind::Range(low, high) => self.in_range(subject.clone(), low, high, label.span),
            LabelKind::Compared(op, bound) => {
                let bound = self.value(bound);
                self.comparison(subject.clone(), *op, bound, false)
            }
        };
        Expr {
            span: label.span,
            ..test
        }
    }

    fn matches_value(&mut self, subject: &Expr, written: &ast::Expr) -> Expr {
        let test = match &written.kind {
            // `cas 0 ou [5..9]`
            AstExpr::Binary(BinaryOp::Or, left, right) if subject.ty != Type::BOOLEAN => either(
                self.matches_value(subject, left),
                self.matches_value(subject, right),
            ),
            AstExpr::Range(low, high) => self.in_range(subject.clone(), low, high, written.span),
            _ => {
                let value = self.value(written);
                // `cas n > 9`
                let is_condition = matches!(
                    value.kind,
                    ExprKind::Compare(..)
                        | ExprKind::And(..)
                        | ExprKind::In(..)
                        | ExprKind::Within(_)
                );
                if is_condition {
                    value
                } else {
                    self.comparison(subject.clone(), Compare::Eq, value, false)
                }
            }
        };
        Expr {
            span: written.span,
            ..test
        }
    }
}

fn either(first: Expr, second: Expr) -> Expr {
    let span = first.span.to(second.span);
    Expr::new(
        ExprKind::Or(first.into(), second.into()),
        Type::BOOLEAN,
        span,
    )
}
