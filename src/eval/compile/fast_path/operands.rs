//! Expressions that give a small value.
//! They nest as types, so `i + 1` is one function with no call.

use super::small::{Calculable, Small};
use crate::eval::compare::Accepted;
use crate::eval::machine::Machine;
use crate::syntax::ast::Arith;

pub trait Operand<T>: 'static {
    fn get(&self, m: &Machine) -> Option<T>;
}

/// An operand of any shape, at the cost of a call.
pub struct Boxed<T>(pub Box<dyn Operand<T>>);

impl<T: 'static> Boxed<T> {
    pub fn computed(get: impl Fn(&Machine) -> Option<T> + 'static) -> Boxed<T> {
        struct Computed<F>(F);
        impl<T, F: Fn(&Machine) -> Option<T> + 'static> Operand<T> for Computed<F> {
            fn get(&self, m: &Machine) -> Option<T> {
                self.0(m)
            }
        }
        Boxed(Box::new(Computed(get)))
    }

    /// For an expression that cannot give this kind of value: it always misses.
    pub fn never() -> Boxed<T> {
        Boxed::computed(|_| None)
    }

    pub fn then<U: 'static>(self, change: impl Fn(T) -> Option<U> + 'static) -> Boxed<U> {
        Boxed::computed(move |m| change(self.get(m)?))
    }

    pub fn with<U: 'static>(
        self,
        other: Boxed<T>,
        combine: impl Fn(T, T) -> Option<U> + 'static,
    ) -> Boxed<U> {
        Boxed::computed(move |m| combine(self.get(m)?, other.get(m)?))
    }
}

impl<T: 'static> Operand<T> for Boxed<T> {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Option<T> {
        self.0.get(m)
    }
}

pub struct Constant<T>(pub T);

impl<T: Small> Operand<T> for Constant<T> {
    #[inline(always)]
    fn get(&self, _: &Machine) -> Option<T> {
        Some(self.0)
    }
}

/// `OP` is an `Arith` other than `Pow`, fixed so that each operation has its own code.
pub struct Calculation<const OP: u8, L, R>(pub L, pub R);

impl<const OP: u8, T: Calculable, L: Operand<T>, R: Operand<T>> Operand<T>
    for Calculation<OP, L, R>
{
    #[inline(always)]
    fn get(&self, m: &Machine) -> Option<T> {
        use Arith::*;
        self.0.get(m)?.calculate(
            [Add, Sub, Mul, Divide, Div, Mod][OP as usize],
            self.1.get(m)?,
        )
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
    fn get(&self, m: &Machine) -> Option<i64> {
        Some((self.operand.get(m)? & self.mask).wrapping_shr(self.shift))
    }
}

/// The last field only names the kind that is compared.
pub struct Comparison<T, L, R>(pub L, pub Accepted, pub R, pub std::marker::PhantomData<T>);

impl<T: Small, L: Operand<T>, R: Operand<T>> Operand<bool> for Comparison<T, L, R> {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Option<bool> {
        self.0.get(m)?.compare(self.1, self.2.get(m)?)
    }
}

/// `et` when `GOES_ON` is true, `ou` when it is false.
pub struct Logic<const GOES_ON: bool>(pub Boxed<bool>, pub Boxed<bool>);

impl<const GOES_ON: bool> Operand<bool> for Logic<GOES_ON> {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Option<bool> {
        if self.0.get(m)? == GOES_ON {
            self.1.get(m)
        } else {
            Some(!GOES_ON)
        }
    }
}
