//! Picks the type that fits a place, and hands it to the code that will use it.

use super::forms::{Fast, FastPlace, LikelyField, Path};
use super::guess::Guess;
use super::operands::Constant;
use super::places::{Field, Item, Keyed, Place, Pointee};
use super::variables::{ArrayVariable, Shifted, Variable};
use crate::eval::compile::Compiler;
use crate::syntax::ast::Arith;

/// `t[i]` or `t[i + 1]`, which is common enough to be fused with what uses it.
pub type PlainItem = Item<ArrayVariable, Shifted>;

pub struct Boxing;

impl PlaceUser for Boxing {
    type Output = Box<dyn Place>;
    fn with(self, place: impl Place) -> Box<dyn Place> {
        Box::new(place)
    }
}

/// Builds something from a place, whose type it cannot know in advance.
pub trait PlaceUser {
    type Output;
    fn with(self, place: impl Place) -> Self::Output;
}

impl Compiler<'_> {
    fn as_variable(self, place: &FastPlace) -> Option<Variable> {
        let Path::Variable(var) = *place.path() else {
            return None;
        };
        Some(self.variable(var))
    }

    pub(super) fn as_shifted(self, index: &Fast) -> Option<Shifted> {
        let (variable, shift) = match index.as_arithmetic() {
            Some((Arith::Add, left, right)) => (left, right.as_small_int()?),
            Some((Arith::Sub, left, right)) => (left, right.as_small_int()?.checked_neg()?),
            _ => (index, 0),
        };
        let is_integer = self.guess(variable.expr()) == Guess::Int;
        Some(Shifted(
            self.as_local(variable.expr()).filter(|_| is_integer)?,
            shift,
        ))
    }

    pub(super) fn as_plain_item(self, place: &FastPlace) -> Option<PlainItem> {
        let Path::Index(base, index) = place.path() else {
            return None;
        };
        let (array, index) = (self.as_array_variable(base)?, self.as_shifted(index)?);
        Some(Item(array, index, self.lists_start(base.expr())))
    }

    pub(super) fn boxed_place(self, place: &FastPlace) -> Box<dyn Place> {
        match self.as_variable(place) {
            // Any parameter may refer to an array.
            Some(variable) => Box::new(variable),
            None => self.shape_place(place, Boxing),
        }
    }

    /// For a place that holds a small value, or is a part of another.
    pub(super) fn shape_place<U: PlaceUser>(self, place: &FastPlace, user: U) -> U::Output {
        match place.path() {
            Path::Variable(_) if let Some(local) = self.as_local(place.expr()) => user.with(local),
            Path::Variable(var) => user.with(self.variable(*var)),
            Path::Index(..) if let Some(item) = self.as_plain_item(place) => user.with(item),
            Path::Index(base, index) => self.shape_item(base, index, user),
            Path::Field(base, field) => self.shape_field(base, *field, user),
            Path::Deref(pointer) => user.with(Pointee(self.boxed_place(pointer))),
        }
    }

    fn shape_item<U: PlaceUser>(self, base: &FastPlace, index: &Fast, user: U) -> U::Output {
        let is_number = matches!(
            self.guess(index.expr()),
            Guess::Int | Guess::Real | Guess::Number
        );
        if !is_number || self.is_dictionary(base.expr()) {
            return user.with(Keyed(self.boxed_place(base), self.key(index)));
        }
        let start = self.lists_start(base.expr());
        if let (Some(index), Some(variable)) = (index.as_small_int(), self.as_variable(base)) {
            return user.with(Item(variable, Constant(index), start));
        }
        match (self.as_shifted(index), self.as_array_variable(base)) {
            (Some(index), _) if let Some(row) = self.as_plain_item(base) => {
                user.with(Item(row, index, start))
            }
            (_, Some(array)) => user.with(Item(array, self.boxed::<i64>(index), start)),
            (shifted, _)
                if let Path::Field(record, field) = base.path()
                    && let Some(record) = self.as_variable(record) =>
            {
                match shifted {
                    Some(index) => user.with(Item(Field(record, *field), index, start)),
                    None => user.with(Item(Field(record, *field), self.boxed::<i64>(index), start)),
                }
            }
            _ if let Path::Index(rows, row) = base.path()
                && let Some(array) = self.as_array_variable(rows)
                && self.guess(row.expr()) == Guess::Int =>
            {
                let row = Item(array, self.boxed::<i64>(row), self.lists_start(rows.expr()));
                user.with(Item(row, self.boxed::<i64>(index), start))
            }
            _ => user.with(Item(
                self.boxed_place(base),
                self.boxed::<i64>(index),
                start,
            )),
        }
    }

    fn shape_field<U: PlaceUser>(self, base: &FastPlace, field: LikelyField, user: U) -> U::Output {
        match base.path() {
            Path::Variable(var) => user.with(Field(self.variable(*var), field)),
            Path::Index(..) if let Some(item) = self.as_plain_item(base) => {
                user.with(Field(item, field))
            }
            Path::Deref(pointer) if let Some(local) = self.as_local(pointer.expr()) => {
                user.with(Field(Pointee(local), field))
            }
            Path::Deref(pointer) if let Some(variable) = self.as_variable(pointer) => {
                user.with(Field(Pointee(variable), field))
            }
            Path::Index(..) | Path::Field(..) | Path::Deref(_) => {
                user.with(Field(self.boxed_place(base), field))
            }
        }
    }
}
