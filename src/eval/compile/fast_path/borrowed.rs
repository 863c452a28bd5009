//! Texts and keys of any length, which are looked at or lengthened where they are.

use std::rc::Rc;

use smallvec::SmallVec;

use super::forms::{Fast, Form, Path};
use super::guess::Guess;
use super::operands::{Boxed, Operand};
use super::place_shapes::Boxing;
use super::places::Place;
use super::shapes::by_kind;
use super::small::{Number, Small};
use super::variables::View;
use crate::eval::compare::Accepted;
use crate::eval::compile::growing::split;
use crate::eval::compile::{Compiler, Sequence};
use crate::eval::data::fuel::ELEMENTS_A_STEP;
use crate::eval::data::{Key, Letter, Lookup, Packed, Value};
use crate::eval::machine::Machine;
use crate::resolve::ir::Expr;

/// A value of any kind, to be looked at without a copy.
enum Borrowed {
    Literal(Value),
    Place(Box<dyn Place>),
}

impl Borrowed {
    #[inline(always)]
    fn read<'a>(&'a self, view: View<'a>) -> Option<&'a Value> {
        match self {
            Borrowed::Literal(value) => Some(value),
            Borrowed::Place(place) => place.read(view),
        }
    }
}

enum Piece {
    Held(Borrowed),
    Letter(Boxed<Letter>),
    /// An integer, if it has one digit.
    Digit(Boxed<i64>),
}

impl Piece {
    #[inline(always)]
    fn add_to(&self, text: &mut SmallVec<[char; 16]>, view: View) -> Option<()> {
        match self {
            Piece::Held(held) => text.extend_from_slice(
                &held
                    .read(view)?
                    .chars()
                    .filter(|chars| chars.len() < ELEMENTS_A_STEP)?,
            ),
            Piece::Letter(letter) => text.push(letter.get(view)?.get()),
            Piece::Digit(digit) => {
                text.push(char::from_digit(digit.get(view)?.try_into().ok()?, 10)?)
            }
        }
        Some(())
    }
}

impl Compiler<'_> {
    fn borrowed(self, fast: &Fast) -> Option<Borrowed> {
        let Some(place) = fast.as_place() else {
            return fast.as_literal().cloned().map(Borrowed::Literal);
        };
        let is_in_a_text =
            matches!(place.path(), Path::Index(base, _) if self.guess(base.expr()) != Guess::Large);
        (!is_in_a_text).then(|| Borrowed::Place(self.boxed_place(place)))
    }

    pub(super) fn key(self, key: &Fast) -> Boxed<Lookup> {
        if let Form::Position(parts) = key.form() {
            let parts: Vec<Boxed<i64>> = parts.iter().map(|part| self.boxed(part)).collect();
            return Boxed::computed(move |view| match &parts[..] {
                [x, y] => Packed::new([x.get(view)?, y.get(view)?]).map(Lookup::Position),
                [x, y, z] => {
                    Packed::new([x.get(view)?, y.get(view)?, z.get(view)?]).map(Lookup::Position)
                }
                _ => None,
            });
        }
        if let Some(held) = self.borrowed(key) {
            return Boxed::computed(move |view| Key::new(held.read(view)?).map(Lookup::Key));
        }
        by_kind!(
            self.guess(key.expr()),
            |T| self
                .boxed::<T>(key)
                .then(|key| Key::new(&key.value()?).map(Lookup::Key)),
            Boxed::never()
        )
    }

    /// Puts `s ← s & a & b` before `rest`, if what it adds has a fast path.
    pub(super) fn fast_append(
        self,
        target: &Expr,
        value: &Expr,
        rest: &mut Sequence,
    ) -> Option<()> {
        let sum = split(target, value)
            .filter(|sum| sum.before.is_none() && self.guess(target) == Guess::Text)?;
        let (place, span) = (
            self.shape_place(&self.fusable_place(target)?, Boxing),
            sum.after.first()?.0.span,
        );
        let piece = |(_, piece): &(_, &Expr)| {
            let fast = self.fusable(piece)?;
            Some(match self.guess(piece) {
                Guess::Text => Piece::Held(self.borrowed(&fast)?),
                Guess::Letter => Piece::Letter(self.boxed(&fast)),
                Guess::Int => Piece::Digit(self.boxed(&fast)),
                _ => return None,
            })
        };
        let pieces: Vec<Piece> = sum.after.iter().map(piece).collect::<Option<_>>()?;
        let append = move |m: &mut Machine| {
            let (view, mut more) = (m.view()?, SmallVec::new());
            pieces
                .iter()
                .try_for_each(|piece| piece.add_to(&mut more, view))?;
            match place.write(m)?.0 {
                // A text of one character has a form of its own. The general closure meets any error again.
                Value::Text(text) if !text.chars().is_empty() => {
                    Rc::get_mut(text)?.surround(&[], &more, span).ok()
                }
                _ => None,
            }
        };
        self.link(
            rest,
            |this, steps| this.assign(target, value, steps),
            |sequel| sequel.after(append),
        );
        Some(())
    }

    /// Two texts of any length.
    pub(super) fn text_comparison(
        self,
        left: &Fast,
        accepted: Accepted,
        right: &Fast,
    ) -> Option<Boxed<bool>> {
        let (left, right) = (self.borrowed(left)?, self.borrowed(right)?);
        Some(Boxed::computed(move |view| {
            let (left, right) = (left.read(view)?.chars()?, right.read(view)?.chars()?);
            // Long ones count as several steps.
            (left.len().min(right.len()) < ELEMENTS_A_STEP)
                .then(|| accepted.holds((*left).cmp(&right)))
        }))
    }
}
