//! Small values, and the operations on them that cannot fail or warn.

use super::places::Place;
use crate::eval::arithmetic::{on_reals, small};
use crate::eval::compare::{Accepted, differ_by_rounding};
use crate::eval::data::{Letter, Member, Pointer, Real, Value};
use crate::eval::machine::Machine;
use crate::resolve::builtins::Builtin;
use crate::resolve::types::Type;
use crate::syntax::ast::Arith;

/// The values that own nothing. The variants are in `Value`'s order, which makes converting free.
#[derive(Clone, Copy)]
pub enum Plain {
    Miss,
    False,
    True,
    Nil,
    Int(i64),
    Real(Real),
    Char(Letter),
    Enumerated(Member),
    Pointer(Pointer),
}

pub trait Operand: 'static {
    fn get(&self, m: &Machine) -> Plain;
}

/// An operand of any shape, at the cost of a call.
pub struct Boxed(pub Box<dyn Operand>);

/// An integer literal.
pub struct Constant(pub i64);

impl Operand for Boxed {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Plain {
        self.0.get(m)
    }
}

impl Operand for Constant {
    #[inline(always)]
    fn get(&self, _: &Machine) -> Plain {
        Plain::Int(self.0)
    }
}

impl Operand for Plain {
    #[inline(always)]
    fn get(&self, _: &Machine) -> Plain {
        *self
    }
}

/// `OP` is an `Arith`, fixed so that each operation has its own code.
pub struct Calculation<const OP: u8, L, R>(pub L, pub R);

impl<const OP: u8, L: Operand, R: Operand> Operand for Calculation<OP, L, R> {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Plain {
        use Arith::*;
        calculate([Add, Sub, Mul, Divide, Div, Mod, Pow][OP as usize], self.0.get(m), self.1.get(m))
    }
}

/// `mod` and `div` by a power of two, as a mask then a shift.
pub struct Bits<L> {
    pub operand: L,
    pub mask: i64,
    pub shift: u32,
}

impl<L: Operand> Operand for Bits<L> {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Plain {
        match self.operand.get(m) {
            Plain::Int(value) => Plain::Int((value & self.mask).wrapping_shr(self.shift)),
            _ => Plain::Miss,
        }
    }
}

pub struct Comparison<L, R>(pub L, pub Accepted, pub R);

impl<L: Operand, R: Operand> Operand for Comparison<L, R> {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Plain {
        compare(self.0.get(m), self.1, self.2.get(m))
    }
}

/// `et` when `GOES_ON` is true, `ou` when it is false.
pub struct Logic<const GOES_ON: bool, L>(pub L, pub Boxed);

impl<const GOES_ON: bool, L: Operand> Operand for Logic<GOES_ON, L> {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Plain {
        match (self.0.get(m), GOES_ON) {
            (Plain::True, true) | (Plain::False, false) => self.1.get(m).truth(),
            (first, _) => first.truth(),
        }
    }
}

/// A rarer shape.
pub struct Computed<F>(pub F);

impl<F: Fn(&Machine) -> Plain + 'static> Operand for Computed<F> {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Plain {
        self.0(m)
    }
}

impl Plain {
    #[inline(always)]
    pub fn of(value: &Value) -> Plain {
        match *value {
            Value::Int(value) => Plain::Int(value),
            Value::Real(value) => Plain::Real(value),
            _ => Plain::of_other(value),
        }
    }

    #[inline]
    fn of_other(value: &Value) -> Plain {
        match *value {
            Value::False => Plain::False,
            Value::True => Plain::True,
            Value::Nil => Plain::Nil,
            Value::Char(value) => Plain::Char(value),
            Value::Enumerated(value) => Plain::Enumerated(value),
            Value::Pointer(value) => Plain::Pointer(value),
            _ => Plain::Miss,
        }
    }

    #[inline(always)]
    pub fn value(self) -> Option<Value> {
        if let Plain::Int(value) = self {
            return Some(Value::Int(value));
        }
        Some(match self {
            Plain::Miss => return None,
            Plain::False => Value::False,
            Plain::True => Value::True,
            Plain::Nil => Value::Nil,
            Plain::Int(value) => Value::Int(value),
            Plain::Real(value) => Value::Real(value),
            Plain::Char(value) => Value::Char(value),
            Plain::Enumerated(value) => Value::Enumerated(value),
            Plain::Pointer(value) => Value::Pointer(value),
        })
    }

    #[inline(always)]
    pub fn from_bool(truth: bool) -> Plain {
        if truth { Plain::True } else { Plain::False }
    }

    #[inline(always)]
    fn truth(self) -> Plain {
        if matches!(self, Plain::True | Plain::False) { self } else { Plain::Miss }
    }

    #[inline(always)]
    fn real(value: f64) -> Plain {
        if value.is_finite() { Plain::Real(Real::new(value)) } else { Plain::Miss }
    }

    /// A real, or an integer small enough to be one exactly.
    #[inline(always)]
    fn float(self) -> Option<f64> {
        match self {
            Plain::Real(real) => Some(real.get()),
            Plain::Int(value) if value.unsigned_abs() <= 1 << 53 => Some(value as f64),
            _ => None,
        }
    }

    /// Whether it could be stored. A place that holds a number of the same kind needs no other check.
    #[inline(always)]
    pub fn put(self, place: &impl Place, m: &mut Machine) -> bool {
        match (self, place.write(m)) {
            (Plain::Int(new), Some((Value::Int(old), _))) => *old = new,
            (Plain::Real(new), Some((Value::Real(old), _))) => *old = new,
            (_, Some((cell, ty))) => return self.put_checked(cell, ty),
            (_, None) => return false,
        }
        true
    }

    #[inline(never)]
    fn put_checked(self, cell: &mut Value, ty: Type) -> bool {
        match self.value() {
            Some(value) if value.fits(ty) => cell.set(value),
            Some(Value::Int(value)) if ty == Type::REAL => cell.set(Value::real(value as f64)),
            _ => return false,
        }
        true
    }
}

#[inline(always)]
pub fn calculate(op: Arith, left: Plain, right: Plain) -> Plain {
    match (left, right) {
        (Plain::Int(a), Plain::Int(b)) => match small(op, a, b) {
            Some(result) => Plain::Int(result),
            None if op == Arith::Divide => mixed(op, left, right),
            None => Plain::Miss,
        },
        (Plain::Real(a), Plain::Real(b)) => Plain::real(on_reals(op, a.get(), b.get())),
        _ => mixed(op, left, right),
    }
}

#[inline(always)]
fn mixed(op: Arith, left: Plain, right: Plain) -> Plain {
    left.float().zip(right.float()).map_or(Plain::Miss, |(a, b)| Plain::real(on_reals(op, a, b)))
}

#[inline(always)]
pub fn compare(left: Plain, accepted: Accepted, right: Plain) -> Plain {
    match (left, right) {
        (Plain::Int(a), Plain::Int(b)) => Plain::from_bool(accepted.holds(a.cmp(&b))),
        _ => compare_others(left, accepted, right),
    }
}

#[inline(never)]
fn compare_others(left: Plain, accepted: Accepted, right: Plain) -> Plain {
    use Plain::*;
    let same = |same: bool| accepted.is_equality().then_some(same.cmp(&true));
    let order = match (left, right) {
        (Char(a), Char(b)) => a.partial_cmp(&b),
        (True | False, True | False) => Some(matches!(left, True).cmp(&matches!(right, True))),
        (Pointer(a), Pointer(b)) => same(a == b),
        (Nil | Pointer(_), Nil | Pointer(_)) => same(matches!((left, right), (Nil, Nil))),
        (Enumerated(a), Enumerated(b)) if a.ty() == b.ty() => Some(a.rank().cmp(&b.rank())),
        _ => left
            .float()
            .zip(right.float())
            .filter(|&(a, b)| !(accepted.is_equality() && differ_by_rounding(a, b)))
            .and_then(|(a, b)| a.partial_cmp(&b)),
    };
    order.map_or(Miss, |order| Plain::from_bool(accepted.holds(order)))
}

/// The built-ins of one small argument that have a shortcut.
pub fn unary_builtin(builtin: Builtin) -> Option<fn(Plain) -> Plain> {
    Some(match builtin {
        Builtin::Abs => |x| match x {
            Plain::Int(value) => value.checked_abs().map_or(Plain::Miss, Plain::Int),
            Plain::Real(real) => Plain::real(real.get().abs()),
            _ => Plain::Miss,
        },
        Builtin::Sqrt => |x| x.float().map_or(Plain::Miss, |x| Plain::real(x.sqrt())),
        Builtin::Floor => {
            |x| x.float().filter(|x| x.abs() < 9e18).map_or(Plain::Miss, |x| Plain::Int(x.floor() as i64))
        }
        Builtin::Ord => |x| if let Plain::Char(letter) = x { Plain::Int(letter.code()) } else { Plain::Miss },
        Builtin::Chr => |x| match x {
            Plain::Int(code) => u32::try_from(code)
                .ok()
                .and_then(char::from_u32)
                .map_or(Plain::Miss, |c| Plain::Char(Letter::new(c))),
            _ => Plain::Miss,
        },
        _ => return None,
    })
}
