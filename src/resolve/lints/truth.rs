//! What conditions can be worth, found by trying one value from each range that they tell apart.

use std::cmp::Ordering;

use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;
use crate::syntax::ast::Compare;

/// Beyond these, nothing is said: checking must stay quick.
const MOST_SITUATIONS: usize = 512;
const MOST_TESTS: usize = 48;

/// Something that conditions ask about. Each is taken to vary freely, which can only hide a mistake.
#[derive(Clone)]
enum Unknown<'a> {
    /// With the numbers that it is compared to.
    Number(&'a Expr, Vec<f64>),
    /// With the texts and other literals that it is said to equal.
    Choice(&'a Expr, Vec<&'a Expr>),
    /// The order of two values.
    Order(&'a Expr, &'a Expr),
    Fact(&'a Expr),
}

#[derive(Clone)]
enum Formula {
    Constant(bool),
    /// An unknown, by its position, against a number.
    Test(usize, Compare, f64),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

/// Conditions that are tried in order, with nothing changing in between.
#[derive(Clone, Default)]
pub struct Conditions<'a> {
    unknowns: Vec<Unknown<'a>>,
    formulas: Vec<Formula>,
    tests: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Outcomes {
    pub may_hold: bool,
    pub may_fail: bool,
    /// It may hold while none before it does.
    pub may_come_first: bool,
}

impl Unknown<'_> {
    fn samples(&self) -> Vec<f64> {
        match self {
            Unknown::Number(subject, bounds) => {
                let mut samples: Vec<f64> = bounds
                    .iter()
                    .flat_map(|&bound| match subject.ty {
                        Type::INTEGER => [bound.ceil() - 1.0, bound.floor(), bound.floor() + 1.0],
                        _ => [bound.next_down(), bound, bound.next_up()],
                    })
                    .collect();
                samples.sort_by(f64::total_cmp);
                samples.dedup();
                samples
            }
            Unknown::Choice(_, values) => (0..=values.len()).map(|rank| rank as f64).collect(),
            Unknown::Order(..) => vec![-1.0, 0.0, 1.0],
            Unknown::Fact(_) => vec![0.0, 1.0],
        }
    }

    fn is(&self, other: &Unknown) -> bool {
        match (self, other) {
            (Unknown::Number(a, _), Unknown::Number(b, _))
            | (Unknown::Choice(a, _), Unknown::Choice(b, _))
            | (Unknown::Fact(a), Unknown::Fact(b)) => a.same_as(b),
            (Unknown::Order(a, b), Unknown::Order(c, d)) => a.same_as(c) && b.same_as(d),
            _ => false,
        }
    }
}

impl Formula {
    fn holds(&self, values: &[f64]) -> bool {
        match self {
            Formula::Constant(value) => *value,
            Formula::Test(unknown, op, bound) => op.holds(
                values[*unknown]
                    .partial_cmp(bound)
                    .unwrap_or(Ordering::Equal),
            ),
            Formula::Not(inner) => !inner.holds(values),
            Formula::All(parts) => parts.iter().all(|part| part.holds(values)),
            Formula::Any(parts) => parts.iter().any(|part| part.holds(values)),
        }
    }
}

impl<'a> Conditions<'a> {
    /// With one more, unless that is too much to try.
    pub fn with(&self, condition: &'a Expr) -> Option<Conditions<'a>> {
        let mut more = self.clone();
        let formula = more.formula(condition)?;
        more.formulas.push(formula);
        let counts = more.unknowns.iter().map(|each| each.samples().len());
        (counts.fold(1, usize::saturating_mul) <= MOST_SITUATIONS).then_some(more)
    }

    /// For each condition.
    pub fn outcomes(&self) -> Vec<Outcomes> {
        let samples: Vec<Vec<f64>> = self.unknowns.iter().map(Unknown::samples).collect();
        let mut outcomes = vec![Outcomes::default(); self.formulas.len()];
        let mut values = vec![0.0; samples.len()];
        for mut situation in 0..samples.iter().map(Vec::len).product() {
            for (value, choices) in values.iter_mut().zip(&samples) {
                *value = choices[situation % choices.len()];
                situation /= choices.len();
            }
            let mut is_taken = false;
            for (formula, outcome) in self.formulas.iter().zip(&mut outcomes) {
                let holds = formula.holds(&values);
                outcome.may_hold |= holds;
                outcome.may_fail |= !holds;
                outcome.may_come_first |= holds && !is_taken;
                is_taken |= holds;
            }
        }
        outcomes
    }

    fn formula(&mut self, condition: &'a Expr) -> Option<Formula> {
        Some(match &condition.kind {
            ExprKind::Bool(value) => Formula::Constant(*value),
            ExprKind::Not(inner) => Formula::Not(self.formula(inner)?.into()),
            ExprKind::Within(inner) => self.formula(inner)?,
            ExprKind::And(a, b) => Formula::All(vec![self.formula(a)?, self.formula(b)?]),
            ExprKind::Or(a, b) => Formula::Any(vec![self.formula(a)?, self.formula(b)?]),
            ExprKind::Compare(first, links) => {
                let lefts = std::iter::once(&**first).chain(links.iter().map(|link| &link.1));
                let tests = lefts
                    .zip(links)
                    .map(|(left, (op, right))| self.comparison(left, *op, right));
                Formula::All(tests.collect::<Option<_>>()?)
            }
            _ => Formula::Test(self.position(Unknown::Fact(condition))?, Compare::Eq, 1.0),
        })
    }

    fn comparison(&mut self, left: &'a Expr, op: Compare, right: &'a Expr) -> Option<Formula> {
        let is_fixed = |side: &Expr| side.is_literal() || number(side).is_some();
        let reversed = Unknown::Order(right, left);
        if left.same_as(right) {
            return Some(Formula::Constant(op.holds(Ordering::Equal)));
        }
        let is_turned_round = is_fixed(left) && !is_fixed(right)
            || self.unknowns.iter().any(|known| known.is(&reversed));
        let (left, op, right) = if is_turned_round {
            (right, op.mirrored(), left)
        } else {
            (left, op, right)
        };
        let unknown = match number(right) {
            Some(_) => Unknown::Number(left, vec![]),
            None if right.is_literal() && matches!(op, Compare::Eq | Compare::Ne) => {
                Unknown::Choice(left, vec![])
            }
            None => Unknown::Order(left, right),
        };
        let position = self.position(unknown)?;
        let bound = match &mut self.unknowns[position] {
            Unknown::Number(_, bounds) => number(right).inspect(|&bound| bounds.push(bound))?,
            Unknown::Choice(_, values) => {
                position_or_push(values, right, |a, b| a.same_as(b)) as f64
            }
            Unknown::Order(..) | Unknown::Fact(_) => 0.0,
        };
        Some(Formula::Test(position, op, bound))
    }

    fn position(&mut self, unknown: Unknown<'a>) -> Option<usize> {
        self.tests += 1;
        (self.tests <= MOST_TESTS)
            .then(|| position_or_push(&mut self.unknowns, unknown, |a, b| a.is(b)))
    }
}

fn position_or_push<T>(items: &mut Vec<T>, item: T, same: impl Fn(&T, &T) -> bool) -> usize {
    items
        .iter()
        .position(|known| same(known, &item))
        .unwrap_or_else(|| {
            items.push(item);
            items.len() - 1
        })
}

/// A number written in figures, small enough for its neighbours to be exact.
pub fn number(expr: &Expr) -> Option<f64> {
    let value = match &expr.kind {
        ExprKind::Real(value) => *value,
        ExprKind::Negate(inner) => -number(inner)?,
        _ => expr.as_small_int()? as f64,
    };
    (value.abs() < 1e15).then_some(value)
}
