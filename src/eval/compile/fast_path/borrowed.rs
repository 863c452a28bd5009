//! Texts and keys of any length, which are looked at where they are.

use super::forms::{Fast, Form};
use super::guess::Guess;
use super::operands::{Boxed, Operand};
use super::places::Place;
use super::shapes::by_kind;
use super::small::{Number, Small};
use crate::eval::compare::Accepted;
use crate::eval::compile::Compiler;
use crate::eval::compile::expressions::literal;
use crate::eval::data::fuel::ELEMENTS_A_STEP;
use crate::eval::data::{Key, Letter, Lookup, Value};
use crate::eval::machine::Machine;
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;

/// A value of any kind, to be looked at without a copy.
enum Borrowed {
    Literal(Value),
    Place(Box<dyn Place>),
}

impl Borrowed {
    #[inline(always)]
    fn read<'a>(&'a self, m: &'a Machine) -> Option<&'a Value> {
        match self {
            Borrowed::Literal(value) => Some(value),
            Borrowed::Place(place) => place.read(m),
        }
    }
}

impl Compiler<'_> {
    fn borrowed(self, expr: &Expr) -> Option<Borrowed> {
        let place = || Some(Borrowed::Place(self.any_place(&self.fast_place(expr)?)));
        literal(expr).map(Borrowed::Literal).or_else(place)
    }

    pub(super) fn key(self, key: &Fast) -> Boxed<Lookup> {
        let expr = key.expr();
        if let Form::Position(parts) = key.form() {
            let parts: Vec<Boxed<i64>> = parts.iter().map(|part| self.boxed(part)).collect();
            return Boxed::computed(move |m| match &parts[..] {
                [x, y] => Some(Lookup::Pair([x.get(m)?, y.get(m)?])),
                [x, y, z] => Some(Lookup::Triple([x.get(m)?, y.get(m)?, z.get(m)?])),
                _ => None,
            });
        }
        // A character of a text cannot be borrowed.
        let may_be_character = matches!(expr.kind, ExprKind::Index(..)) && expr.ty != Type::TEXT;
        if !may_be_character && let Some(held) = self.borrowed(expr) {
            return Boxed::computed(move |m| Key::new(held.read(m)?).map(Lookup::Key));
        }
        by_kind!(
            self.guess(expr),
            |T| self
                .boxed::<T>(key)
                .then(|key| Key::new(&key.value()?).map(Lookup::Key)),
            Boxed::never()
        )
    }

    /// Two texts of any length.
    pub(super) fn text_comparison(self, condition: &Expr) -> Option<Boxed<bool>> {
        let ExprKind::Compare(left, links) = &condition.kind else {
            return None;
        };
        let [(op, right)] = &links[..] else {
            return None;
        };
        let may_be_long =
            |side: &Expr| self.guess(side) == Guess::Text && side.ty != Type::CHARACTER;
        let side = |side: &Expr| may_be_long(side).then(|| self.borrowed(side)).flatten();
        let (accepted, left, right) = (Accepted::by(*op), side(left)?, side(right)?);
        Some(Boxed::computed(move |m| {
            match (left.read(m)?, right.read(m)?) {
                // Long ones count as several steps.
                (Value::Text(a), Value::Text(b)) if a.chars().len() < ELEMENTS_A_STEP => {
                    Some(accepted.holds(a.chars().cmp(b.chars())))
                }
                (a, b) => Letter::of(a)?.compare(accepted, Letter::of(b)?),
            }
        }))
    }
}
