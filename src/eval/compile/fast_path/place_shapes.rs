//! Picks the type that fits a place, and hands it to the code that will use it.

use super::forms::{Fast, FastPlace, LikelyField, Path};
use super::guess::Guess;
use super::operands::Constant;
use super::places::{
    ByRank, Cell, DictionaryPlace, Field, Held, Passed, Place, Pointee, Shifted, Slot,
};
use crate::eval::compile::Compiler;
use crate::resolve::ir::{Expr, ExprKind, Var};
use crate::syntax::ast::{Arith, Mode};

/// Builds something from a place, whose type it cannot know in advance.
pub trait PlaceUser {
    type Output;
    fn with(self, place: impl Place) -> Self::Output;
}

impl Compiler<'_> {
    pub fn slot(self, var: Var) -> Slot {
        Slot::new(var, self.program.variable(self.routine, var).ty)
    }

    /// `None` unless it is a parameter.
    pub(super) fn mode_of(self, var: Var) -> Option<Mode> {
        self.program.mode(var.id(self.routine))
    }

    /// The slot of a variable that holds its small values itself.
    pub(super) fn direct(self, expr: &Expr) -> Option<Slot> {
        expr.as_var()
            .filter(|var| self.mode_of(*var) != Some(Mode::Shared))
            .map(|var| self.slot(var))
    }

    fn passed(self, place: &FastPlace) -> Option<Passed<false>> {
        match *place.path() {
            Path::Variable(var) if !self.is_flexible => Some(Passed(self.slot(var))),
            _ => None,
        }
    }

    fn shifted(self, index: &Expr) -> Option<Shifted> {
        let (variable, shift) = match &index.kind {
            ExprKind::Arith(Arith::Add, left, right) => (&**left, right.as_small_int()?),
            ExprKind::Arith(Arith::Sub, left, right) => {
                (&**left, right.as_small_int()?.checked_neg()?)
            }
            _ => (index, 0),
        };
        Some(Shifted(self.direct(variable)?, shift))
    }

    /// A place that works whatever its variables stand for, to read or write any value.
    pub(super) fn any_place(self, place: &FastPlace) -> Box<dyn Place> {
        if let Path::Variable(var) = *place.path() {
            return Box::new(Passed::<true>(self.slot(var)));
        }
        let is_flexible = self.mode_of(place.start()) == Some(Mode::Shared);
        Compiler {
            is_flexible,
            ..self
        }
        .boxed_place(place)
    }

    fn boxed_place(self, place: &FastPlace) -> Box<dyn Place> {
        struct Boxing;
        impl PlaceUser for Boxing {
            type Output = Box<dyn Place>;
            fn with(self, place: impl Place) -> Box<dyn Place> {
                Box::new(place)
            }
        }
        if let Path::Variable(_) = place.path() {
            self.any_place(place)
        } else {
            self.shape_place(place, Boxing)
        }
    }

    /// `m[i]`, as the start of `m[i][j]` or `m[i].x`.
    fn row(self, place: &FastPlace) -> Option<Cell<Passed<false>, Held<Slot>>> {
        let Path::Index(rows, index) = place.path() else {
            return None;
        };
        let is_by_number =
            self.guess(index.expr()) == Guess::Int && !self.is_dictionary(rows.expr());
        is_by_number.then_some(Cell(
            self.passed(rows)?,
            Held(self.direct(index.expr())?),
            self.lists_start(rows.expr()),
        ))
    }

    pub(super) fn shape_place<U: PlaceUser>(self, place: &FastPlace, user: U) -> U::Output {
        match place.path() {
            Path::Variable(_) if let Some(slot) = self.direct(place.expr()) => user.with(slot),
            Path::Variable(_) if let Some(passed) = self.passed(place) => user.with(passed),
            Path::Variable(_) => user.with(self.any_place(place)),
            Path::Index(base, index) => self.shape_element(base, index, user),
            Path::Field(base, field) => self.shape_field(base, *field, user),
            Path::Deref(pointer) => user.with(Pointee(self.boxed_place(pointer))),
        }
    }

    fn shape_element<U: PlaceUser>(self, base: &FastPlace, index: &Fast, user: U) -> U::Output {
        let guess = self.guess(index.expr());
        if matches!(guess, Guess::Text | Guess::Large) || self.is_dictionary(base.expr()) {
            return user.with(DictionaryPlace(self.boxed_place(base), self.key(index)));
        } else if guess == Guess::Member {
            return user.with(ByRank(self.boxed_place(base), self.boxed(index)));
        }
        let start = self.lists_start(base.expr());
        match (self.passed(base), self.shifted(index.expr())) {
            (Some(array), Some(index)) => user.with(Cell(array, index, start)),
            (Some(array), None) if let Some(index) = index.expr().as_small_int() => {
                user.with(Cell(array, Constant(index), start))
            }
            (Some(array), None) => user.with(Cell(array, self.boxed::<i64>(index), start)),
            (None, Some(index)) if let Some(row) = self.row(base) => {
                user.with(Cell(row, index, start))
            }
            (None, _) => user.with(Cell(
                self.boxed_place(base),
                self.boxed::<i64>(index),
                start,
            )),
        }
    }

    fn shape_field<U: PlaceUser>(self, base: &FastPlace, field: LikelyField, user: U) -> U::Output {
        if let Some(record) = self.passed(base) {
            user.with(Field(record, field))
        } else if let Some(element) = self.row(base) {
            user.with(Field(element, field))
        } else if let Path::Deref(pointer) = base.path()
            && let Some(pointer) = self.direct(pointer.expr()).filter(|_| !self.is_flexible)
        {
            user.with(Field(Pointee(pointer), field))
        } else if let Path::Deref(pointer) = base.path()
            && let Some(pointer) = self.passed(pointer)
        {
            user.with(Field(Pointee(pointer), field))
        } else {
            user.with(Field(self.boxed_place(base), field))
        }
    }
}
