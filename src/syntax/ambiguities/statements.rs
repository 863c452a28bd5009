//! Statements and labels that other languages read another way.

use super::Decision::{Doubtful, Other, Plain, Refused};
use super::brackets::number;
use super::kinds::{self, because};
use super::{Finder, in_brackets};
use crate::diagnostic::Fix;
use crate::source::Span;
use crate::syntax::ast::{
    Arith, BinaryOp, Compare, Counter, Expr, ExprKind, Label, LabelKind, StmtKind,
};
use crate::syntax::clause::{Clause, ClauseKind};

impl<'a> Finder<'a> {
    pub(super) fn statements(&mut self, clauses: &[Clause]) {
        let arrows: Vec<_> = clauses
            .iter()
            .filter_map(|clause| self.arrow(clause))
            .collect();
        let has_arrow = arrows.iter().any(|(_, arrow, _)| !is_equals(arrow));
        self.long_arrows(&arrows);
        for (at, clause) in clauses.iter().enumerate() {
            match &clause.kind {
                ClauseKind::Case(labels) => labels.iter().for_each(|label| self.dash(label)),
                ClauseKind::For(counter) => self.three_bounds(counter),
                ClauseKind::Simple(StmtKind::Assign { target, value })
                    if is_equals(self.gap(target.span, value.span).1) =>
                {
                    self.two_equals(target, value);
                    if let [.., before, word] = &clauses[..at]
                        && matches!(word.kind, ClauseKind::Else)
                        && !clause.starts_line
                    {
                        self.else_assigns([before, word, clause], clauses.get(at + 1), has_arrow);
                    }
                }
                _ => {}
            }
        }
    }

    /// The sign of an assignment, with its spaces, and the value after it.
    fn arrow(&self, clause: &Clause) -> Option<(Span, &'a str, Span)> {
        let (target, value) = match &clause.kind {
            ClauseKind::Simple(StmtKind::Assign { target, value }) => (target.span, value.span),
            ClauseKind::For(counter)
                if self
                    .gap(counter.name.span, counter.from.span)
                    .1
                    .contains('<') =>
            {
                (counter.name.span, counter.from.span)
            }
            _ => return None,
        };
        let (span, text) = self.gap(target, value);
        (!text.is_empty()).then_some((span, text, value))
    }

    /// `x<--1`: a long arrow, or a short one before a negative value.
    fn long_arrows(&mut self, arrows: &[(Span, &str, Span)]) {
        let is_long = |arrow: &str| {
            arrow
                .trim()
                .strip_prefix('<')
                .is_some_and(|dashes| dashes.starts_with("--"))
        };
        let long = arrows.iter().filter(|(_, arrow, _)| is_long(arrow)).count();
        let short = arrows
            .iter()
            .filter(|(_, arrow, _)| arrow.trim() == "<-")
            .count();
        for &(span, _, value) in arrows
            .iter()
            .filter(|(_, arrow, _)| is_long(arrow) && arrow.ends_with('-'))
        {
            let decision = match self
                .file
                .slice(value)
                .starts_with(|c: char| c.is_ascii_digit())
            {
                _ if short > 0 => Refused,
                false => continue,
                true if long > 1 => Plain(because::LONG_ARROWS),
                true => Refused,
            };
            self.add(
                span.to(value),
                &kinds::LONG_ARROW,
                decision,
                Fix::replace(span, " <-- "),
                Fix::replace(span, " <- -"),
            );
        }
    }

    /// `cas 10-14`
    fn dash(&mut self, label: &Label) {
        let LabelKind::Value(Expr {
            kind: ExprKind::Binary(BinaryOp::Arith(Arith::Sub), low, high),
            span,
        }) = &label.kind
        else {
            return;
        };
        let (gap, _) = self.gap(low.span, high.span);
        let (first, last) = (self.file.slice(low.span), self.file.slice(high.span));
        let (decision, interval) = match (number(low).zip(number(high)), &low.kind, &high.kind) {
            (Some((low, high)), ..) if low > high => {
                (Refused, Fix::replace(*span, format!("{last}..{first}")))
            }
            (Some(_), ..) | (_, ExprKind::Text(_), ExprKind::Text(_)) => {
                (Other(because::POINTLESS), Fix::replace(gap, ".."))
            }
            _ => return,
        };
        self.add(*span, &kinds::DASH, decision, in_brackets(*span), interval);
    }

    /// `pour i ← 1,10,2`
    fn three_bounds(&mut self, Counter { from, to, .. }: &Counter) {
        let (gap, sign) = self.gap(from.span, to.span);
        let is_real =
            |last: &Expr| matches!(last.kind, ExprKind::Real(_)) && last.span.end == from.span.end;
        let mut ends_in_real = false;
        from.walk(&mut |part| ends_in_real |= is_real(part));
        if let Some((first, second)) = self
            .file
            .slice(from.span)
            .rsplit_once(',')
            .filter(|_| ends_in_real && sign.trim() == ",")
        {
            let rewrite = |text| Fix::replace(from.span.to(gap), text);
            let (decimal, stepped) = (
                rewrite(format!("{first}.{second} à ")),
                rewrite(format!("{first} à {second} pas ")),
            );
            self.add(
                from.span.to(to.span),
                &kinds::THREE_BOUNDS,
                Refused,
                decimal,
                stepped,
            );
        }
    }

    /// `a = b = 0`
    fn two_equals(&mut self, target: &Expr, value: &Expr) {
        let (mut parts, mut rest) = (Vec::new(), value);
        while let ExprKind::Binary(BinaryOp::Compare(Compare::Eq), left, right) = &rest.kind
            && self.gap(left.span, right.span).1.trim() == "="
        {
            parts.push(&**right);
            rest = left;
        }
        parts.extend([rest, target]);
        let is_place = |part: &&Expr| {
            part.root().is_some() && !matches!(part.kind, ExprKind::Call(..) | ExprKind::Paren(_))
        };
        if parts.len() > 2 && parts[1..].iter().all(is_place) {
            let (text, span) = (
                |part: &Expr| self.file.slice(part.span),
                target.span.to(value.span),
            );
            let each: Vec<_> = parts
                .windows(2)
                .map(|pair| format!("{} ← {}", text(pair[1]), text(pair[0])))
                .collect();
            let compared = Fix::replace(span, format!("{} ← ({})", text(target), text(value)));
            self.add(
                span,
                &kinds::TWO_EQUALS,
                Refused,
                compared,
                Fix::replace(span, each.join(" ; ")),
            );
        }
    }

    /// `sinon a = 0`
    fn else_assigns(
        &mut self,
        [before, word, statement]: [&Clause; 3],
        next: Option<&Clause>,
        has_arrow: bool,
    ) {
        let Some((sign, ..)) = self.arrow(statement) else {
            return;
        };
        let has_a_body = next.is_some_and(|next| {
            next.starts_line
                && next.indent > word.indent
                && next.column != statement.column
                && next.kind.closes().is_none()
        });
        // `si c alors a = 1 sinon a = 0`
        let mirrors = self
            .arrow(before)
            .is_some_and(|(_, arrow, _)| is_equals(arrow));
        let decision = match (has_arrow, has_a_body) {
            (true, _) if has_a_body || !mirrors => Refused,
            (_, true) => Doubtful,
            _ => Plain(because::ASSIGNS_WITH_EQUALS),
        };
        let condition = Fix::replace(
            statement.span,
            format!("si {} alors", self.file.slice(statement.span)),
        );
        self.add(
            word.span.to(statement.span),
            &kinds::ELSE_ASSIGNS,
            decision,
            Fix::replace(sign, " ← "),
            condition,
        );
    }
}

fn is_equals(sign: &str) -> bool {
    matches!(sign.trim(), "=" | "==")
}
