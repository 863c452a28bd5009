//! Fast paths for statements and expressions that have no effects and work on small values.
//!
//! A fast path is built for the kind of value that is most likely, and changes nothing until it has
//! its result. So `s ← s + t[i]` is one closure that expects integers. Whatever is unusual (another
//! kind, no value, an overflow, an index out of bounds, a warning to give) makes it miss, and the
//! general closure runs instead. A miss is a tail call, so a fast path saves no registers.
//!
//! `forms` says which expressions have a fast path, and `guess` what they most likely give. The
//! `shapes` pick a type for each, made of `operands`, `places` and `variables`.

mod arguments;
mod assignments;
mod borrowed;
mod collections;
mod conditions;
mod control;
mod forms;
mod functions;
mod guess;
mod operands;
mod place_shapes;
mod places;
mod shapes;
mod small;
mod store;
mod variables;

use super::{Compiler, Eval, Mode, Test};
use crate::resolve::ir::Expr;
use crate::resolve::types::Type;
use forms::FastPlace;
use guess::Guess;
use operands::Operand;
use place_shapes::PlaceUser;
use shapes::{Shaped, User, by_kind};
use small::{Number, Small};

pub use guess::Guesses;
pub use places::Place;
pub use store::Store;
pub use variables::Variable;

impl Compiler<'_> {
    fn guess(self, expr: &Expr) -> Guess {
        self.analyses.guesses.of(self.routine, expr)
    }

    pub fn without_fast_paths(self) -> Self {
        Compiler {
            mode: Mode::General,
            ..self
        }
    }

    /// Builds what a fast path falls back on: general closures, which still borrow their places.
    pub fn fallback(self) -> Self {
        Compiler {
            trusts_guesses: false,
            ..self
        }
    }

    fn is_dictionary(self, expr: &Expr) -> bool {
        self.analyses.guesses.is_dictionary(self.routine, expr)
    }

    /// A place in a variable, whose value may be worth moving.
    pub fn large_place(self, place: &Expr) -> Option<Box<dyn Place>> {
        let is_large = matches!(self.guess(place), Guess::Text | Guess::Large);
        let place = self.fusable_place(place)?;
        (is_large && !place.follows_pointer()).then(|| self.boxed_place(&place))
    }

    /// The value, converted to a type.
    pub fn fast_value(self, expr: &Expr, ty: Type) -> Option<Eval> {
        struct Valued(Eval);
        impl<T: Small> User<T> for Valued {
            type Output = Eval;
            fn with(self, operand: impl Operand<T>) -> Eval {
                Box::new(move |m| match m.get(&operand).and_then(T::value) {
                    Some(value) => Ok(value),
                    None => (self.0)(m),
                })
            }
        }
        let made = |is_wanted: &dyn Fn(Guess) -> bool| {
            let fast = self.fast(expr).filter(|_| !expr.is_literal())?;
            let general = || Valued(self.fallback().unmoved(expr, ty));
            by_kind!(
                Some(self.guess(expr)).filter(|guess| is_wanted(*guess))?,
                |T| T::fits(ty).then(|| T::leaf(self, &fast, general())),
                None
            )
        };
        let Some(place) = self.fast_place(expr) else {
            return made(&|_| true);
        };
        // No place holds `s[i]`, and a variable's integer is quicker to make than to copy.
        let kind = if expr.as_var().is_some() {
            Guess::Int
        } else {
            Guess::Letter
        };
        made(&|guess| guess == kind).or_else(|| Some(self.copied(&place, ty)))
    }

    /// A value of any kind, from a place.
    fn copied(self, place: &FastPlace, ty: Type) -> Eval {
        struct Copying(Type, Eval);
        impl PlaceUser for Copying {
            type Output = Eval;
            fn with(self, place: impl Place) -> Eval {
                Box::new(move |m| match m.view().and_then(|view| place.read(view)) {
                    Some(value) if !value.is_unset() && value.fits(self.0) => Ok(value.clone()),
                    _ => (self.1)(m),
                })
            }
        }
        let copying = Copying(ty, self.without_fast_paths().unmoved(place.expr(), ty));
        match place.expr().as_var() {
            Some(var) => copying.with(self.variable(var)),
            None => self.shape_place(place, copying),
        }
    }

    pub fn fast_test(self, condition: &Expr) -> Option<Test> {
        let test = self.boxed::<bool>(&self.fast(condition)?);
        let general = self.fallback().test(condition);
        Some(Box::new(move |m| {
            m.get(&test).map_or_else(|| general(m), Ok)
        }))
    }
}
