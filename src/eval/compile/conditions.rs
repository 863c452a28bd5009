//! The general closures of conditions.

use super::{Compiler, Eval, Test, tally};
use crate::eval::compare::is_word_beside_number;
use crate::eval::data::Value;
use crate::eval::machine::Machine;
use crate::eval::messages;
use crate::eval::stop::Run;
use crate::resolve::ir::{Expr, ExprKind};
use crate::source::Span;
use crate::syntax::ast::Compare;

impl Compiler<'_> {
    pub fn test(self, condition: &Expr) -> Test {
        self.kept(condition, |this| match this.fast_test(condition) {
            Some(fast) => tally::fast_path(this, fast),
            None => tally::general(this.general_test(condition)),
        })
    }

    fn general_test(self, condition: &Expr) -> Test {
        let span = condition.span;
        match &condition.kind {
            ExprKind::Compare(first, links) => self.comparison(first, links, span),
            ExprKind::Within(chain) => self.interval(chain),
            ExprKind::Not(operand) => self.negation(operand),
            ExprKind::And(left, right) => self.both(left, right),
            ExprKind::Or(left, right) => self.either(left, right),
            _ => self.truth(condition),
        }
    }

    /// Any value, which must turn out to be a boolean.
    fn truth(self, condition: &Expr) -> Test {
        let (span, value) = (condition.span, self.general_value(condition));
        Box::new(move |m| {
            let value = value(m)?;
            let truth = match value {
                Value::True => true,
                Value::False => false,
                _ => return Err(messages::not_a_condition(span, m.describe(&value)).into()),
            };
            value.discard();
            Ok(truth)
        })
    }

    pub fn negation(self, operand: &Expr) -> Test {
        let operand = self.test(operand);
        Box::new(move |m| Ok(!operand(m)?))
    }

    pub fn both(self, left: &Expr, right: &Expr) -> Test {
        let (left, right) = (self.test(left), self.test(right));
        Box::new(move |m| Ok(left(m)? && right(m)?))
    }

    pub fn either(self, left: &Expr, right: &Expr) -> Test {
        let (left, right) = (self.test(left), self.test(right));
        Box::new(move |m| Ok(left(m)? || right(m)?))
    }

    pub fn comparison(self, first: &Expr, links: &[(Compare, Expr)], span: Span) -> Test {
        self.chain(first, links, move |m, op, left, right| {
            m.compare(op, left, right, span)
        })
    }

    pub fn interval(self, chain: &Expr) -> Test {
        let (ExprKind::Compare(first, links), span) = (&chain.kind, chain.span) else {
            return self.test(chain);
        };
        self.chain(first, links, move |m, op, left, right| {
            Ok(!is_word_beside_number(left, right) && m.compare(op, left, right, span)?)
        })
    }

    fn chain(
        self,
        first: &Expr,
        links: &[(Compare, Expr)],
        holds: impl Fn(&mut Machine, Compare, &Value, &Value) -> Run<bool> + 'static,
    ) -> Test {
        let first = self.value(first);
        let links: Vec<(Compare, Eval)> = links
            .iter()
            .map(|(op, operand)| (*op, self.value(operand)))
            .collect();
        Box::new(move |m| {
            let mut left = first(m)?;
            for (op, operand) in &links {
                let right = operand(m)?;
                if !holds(m, *op, &left, &right)? {
                    return Ok(false);
                }
                left.set(right);
            }
            left.discard();
            Ok(true)
        })
    }
}
