//! Picks the type that fits a place, and hands it to the code that will use it.

use super::guess::Guess;
use super::operands::Constant;
use super::places::{
    ByRank, Cell, Entry, Field, Held, Passed, Place, Shifted, Slot, Target, Unshared, with_position,
};
use crate::eval::compile::Compiler;
use crate::resolve::ir::{Expr, ExprKind, Var};
use crate::syntax::ast::{Arith, Mode, Name};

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
        expr.as_var().filter(|var| self.mode_of(*var) != Some(Mode::Shared)).map(|var| self.slot(var))
    }

    fn passed(self, expr: &Expr) -> Option<Passed<false>> {
        expr.as_var().filter(|_| !self.is_flexible).map(|var| Passed(self.slot(var)))
    }

    fn shifted(self, index: &Expr) -> Option<Shifted> {
        let (variable, shift) = match &index.kind {
            ExprKind::Arith(Arith::Add, left, right) => (&**left, right.as_small_int()?),
            ExprKind::Arith(Arith::Sub, left, right) => (&**left, right.as_small_int()?.checked_neg()?),
            _ => (index, 0),
        };
        Some(Shifted(self.direct(variable)?, shift))
    }

    /// A place that works whatever its variables stand for, to read or write any value.
    pub(super) fn any_place(self, place: &Expr) -> Box<dyn Place> {
        let mut base = place;
        while let ExprKind::Index(inner, _) | ExprKind::Field(inner, _) | ExprKind::Deref(inner) = &base.kind
        {
            base = inner;
        }
        match place.as_var() {
            Some(var) => Box::new(Passed::<true>(self.slot(var))),
            None => Compiler {
                is_flexible: base.as_var().and_then(|var| self.mode_of(var)) == Some(Mode::Shared),
                ..self
            }
            .boxed_place(place),
        }
    }

    fn boxed_place(self, place: &Expr) -> Box<dyn Place> {
        struct Boxing;
        impl PlaceUser for Boxing {
            type Output = Box<dyn Place>;
            fn with(self, place: impl Place) -> Box<dyn Place> {
                Box::new(place)
            }
        }
        if place.as_var().is_some() { self.any_place(place) } else { self.shape_place(place, Boxing) }
    }

    pub(super) fn shape_place<U: PlaceUser>(self, place: &Expr, user: U) -> U::Output {
        let row = |base: &Expr| match &base.kind {
            ExprKind::Index(rows, row) if self.guess(row) == Guess::Int && !self.is_dictionary(rows) => {
                Some(Cell(self.passed(rows)?, Held(self.direct(row)?)))
            }
            _ => None,
        };
        match &place.kind {
            ExprKind::Var(_) if let Some(slot) = self.direct(place) => user.with(slot),
            ExprKind::Var(_) if let Some(passed) = self.passed(place) => user.with(passed),
            ExprKind::Var(_) => user.with(self.any_place(place)),
            ExprKind::Index(base, index) if self.is_dictionary(base) || self.guess(index) == Guess::Text => {
                user.with(Entry(self.boxed_place(base), self.key(index)))
            }
            ExprKind::Index(base, index) if self.guess(index) == Guess::Member => {
                user.with(ByRank(self.boxed_place(base), self.boxed(index)))
            }
            ExprKind::Index(base, index) => {
                match (self.passed(base), row(base), self.shifted(index), index.as_small_int()) {
                    (Some(array), _, Some(index), _) => user.with(Cell(array, index)),
                    (Some(array), _, _, Some(index)) => user.with(Cell(array, Constant(index))),
                    (Some(array), ..) => user.with(Cell(array, self.boxed::<i64>(index))),
                    (_, Some(row), Some(index), _) => user.with(Cell(row, index)),
                    _ => user.with(Cell(self.boxed_place(base), self.boxed::<i64>(index))),
                }
            }
            ExprKind::Field(base, name) => match (self.passed(base), row(base), &base.kind) {
                (Some(record), ..) => user.with(self.field_of(record, base, name)),
                (_, Some(cell), _) => user.with(self.field_of(cell, base, name)),
                (.., ExprKind::Deref(pointer))
                    if let Some(pointer) = self.direct(pointer).filter(|_| !self.is_flexible) =>
                {
                    user.with(self.field_of(Target(pointer), base, name))
                }
                _ => user.with(self.field_of(Unshared(self.boxed_place(base)), base, name)),
            },
            _ => user.with(Target(self.boxed_place(place.children()[0]))),
        }
    }

    fn field_of<B>(self, base: B, written: &Expr, name: &Name) -> Field<B> {
        let types = &self.program.types;
        let (record, index) = with_position(types, written.ty, name).expect("checked by is_quick");
        Field { base, record, index, ty: types.record(record).expect("a record").fields[index].ty }
    }
}
