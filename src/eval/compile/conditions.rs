//! The general closures of conditions.

use super::expressions::Source;
use super::{Compiler, Eval, Test, tally};
use crate::eval::compare::{Accepted, is_word_beside_number};
use crate::eval::data::Value;
use crate::eval::machine::Machine;
use crate::eval::messages;
use crate::eval::stop::{Run, Stop};
use crate::resolve::ir::{Expr, ExprKind};
use crate::source::Span;
use crate::syntax::ast::Compare;

impl Compiler<'_> {
    pub fn test(self, condition: &Expr) -> Test {
        self.kept(condition, |this| match this.fast_test(condition) {
            Some(fast) => fast,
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
        let span = condition.span;
        let truth = move |m: &mut Machine, value: Value| {
            let truth = match value {
                Value::True => true,
                Value::False => false,
                _ => return Err(not_a_condition(m, &value, span)),
            };
            value.discard();
            Ok(truth)
        };
        let value = match condition.kind {
            ExprKind::Call(..) if self.keeps_nothing(condition) => self.operand(condition),
            _ => Source::Other(self.general_value(condition)),
        };
        Box::new(move |m| value.get(m).and_then(|value| truth(m, value)))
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
        let first = self.operand(first);
        if let [(op, second)] = links {
            let (op, accepted, second) = (*op, Accepted::by(*op), self.operand(second));
            return Box::new(move |m| {
                let sides = (first.get(m)?, second.get(m)?);
                if let (Value::Int(a), Value::Int(b)) = sides {
                    std::mem::forget(sides);
                    return Ok(accepted.holds(a.cmp(&b)));
                }
                holds(m, op, &sides.0, &sides.1)
            });
        }
        let links: Vec<(Compare, Eval)> = links
            .iter()
            .map(|(op, operand)| (*op, self.value(operand)))
            .collect();
        Box::new(move |m| {
            let mut left = first.get(m)?;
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

/// Apart, since a diagnostic is large and would take room in the stack of each call.
#[cold]
#[inline(never)]
fn not_a_condition(m: &Machine, value: &Value, span: Span) -> Stop {
    messages::not_a_condition(span, m.describe(value)).into()
}
