//! Expressions that give a small value.
//! They nest as types, so `i + 1` is one function with no call.

use std::marker::PhantomData;

use super::small::{Calculable, Small};
use super::variables::View;
use crate::eval::compare::Accepted;
use crate::eval::data::Pointer;
use crate::syntax::ast::Arith;

pub trait Operand<T>: 'static {
    fn get(&self, view: View) -> Option<T>;
}

/// An operand of any shape, at the cost of a call.
pub struct Boxed<T>(pub Box<dyn Operand<T>>);

impl<T: 'static> Boxed<T> {
    pub fn computed(get: impl Fn(View) -> Option<T> + 'static) -> Boxed<T> {
        struct Computed<F>(F);
        impl<T, F: Fn(View) -> Option<T> + 'static> Operand<T> for Computed<F> {
            fn get(&self, view: View) -> Option<T> {
                self.0(view)
            }
        }
        Boxed(Box::new(Computed(get)))
    }

    /// For an expression that cannot give this kind of value: it always misses.
    pub fn never() -> Boxed<T> {
        Boxed::computed(|_| None)
    }

    pub fn then<U: 'static>(self, change: impl Fn(T) -> Option<U> + 'static) -> Boxed<U> {
        Boxed::computed(move |view| change(self.get(view)?))
    }

    pub fn with<U: 'static>(
        self,
        other: Boxed<T>,
        combine: impl Fn(T, T) -> Option<U> + 'static,
    ) -> Boxed<U> {
        Boxed::computed(move |view| combine(self.get(view)?, other.get(view)?))
    }
}

impl<T: 'static> Operand<T> for Boxed<T> {
    #[inline(always)]
    fn get(&self, view: View) -> Option<T> {
        self.0.get(view)
    }
}

pub struct Constant<T>(pub T);

impl<T: Small> Operand<T> for Constant<T> {
    #[inline(always)]
    fn get(&self, _: View) -> Option<T> {
        Some(self.0)
    }
}

/// `OP` is an `Arith` other than `Pow`, fixed so that each operation has its own code.
pub struct Calculation<const OP: u8, L, R>(pub L, pub R);

impl<const OP: u8, T: Calculable, L: Operand<T>, R: Operand<T>> Operand<T>
    for Calculation<OP, L, R>
{
    #[inline(always)]
    fn get(&self, view: View) -> Option<T> {
        use Arith::*;
        let op = [Add, Sub, Mul, Divide, Div, Mod][OP as usize];
        self.0.get(view)?.calculate(op, self.1.get(view)?)
    }
}

/// `mod` and `div` by a power of two, as a mask then a shift.
pub struct Bits<L> {
    pub operand: L,
    pub mask: i64,
    pub shift: u32,
}

impl<L: Operand<i64>> Operand<i64> for Bits<L> {
    #[inline(always)]
    fn get(&self, view: View) -> Option<i64> {
        Some((self.operand.get(view)? & self.mask).wrapping_shr(self.shift))
    }
}

/// The last field only names the kind that is compared.
pub struct Comparison<T, L, R>(pub L, pub Accepted, pub R, pub PhantomData<T>);

impl<T: Small, L: Operand<T>, R: Operand<T>> Operand<bool> for Comparison<T, L, R> {
    #[inline(always)]
    fn get(&self, view: View) -> Option<bool> {
        self.0.get(view)?.compare(self.1, self.2.get(view)?)
    }
}

/// A boolean, or with `false` its opposite.
pub struct Is<O>(pub O, pub bool);

impl<O: Operand<bool>> Operand<bool> for Is<O> {
    #[inline(always)]
    fn get(&self, view: View) -> Option<bool> {
        Some(self.0.get(view)? == self.1)
    }
}

/// `p = NIL`, or with `false` its opposite.
pub struct IsNil<O>(pub O, pub bool);

impl<O: Operand<Option<Pointer>>> Operand<bool> for IsNil<O> {
    #[inline(always)]
    fn get(&self, view: View) -> Option<bool> {
        Some(self.0.get(view)?.is_none() == self.1)
    }
}

/// `et` if it goes on when the first is true, and `ou` otherwise.
pub struct Logic<O> {
    pub first: O,
    pub goes_on: bool,
    pub rest: Boxed<bool>,
}

impl<O: Operand<bool>> Operand<bool> for Logic<O> {
    #[inline(always)]
    fn get(&self, view: View) -> Option<bool> {
        match self.first.get(view)? {
            truth if truth == self.goes_on => self.rest.get(view),
            truth => Some(truth),
        }
    }
}
