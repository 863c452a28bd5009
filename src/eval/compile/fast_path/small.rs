//! The kinds of value that fit in a register. `None` always means "ask the general code".

use crate::eval::arithmetic::{on_reals, small};
use crate::eval::compare::Accepted;
use crate::eval::data::{Letter, Member, Pointer, Real, Slot, Value};
use crate::eval::rounding::differ_by_rounding;
use crate::resolve::types::Type;
use crate::syntax::ast::Arith;

pub trait Small: Copy + 'static {
    const MAY_BE_CHARACTER: bool = false;
    const IS_POINTER: bool = false;
    /// Whether a place that holds one value of this kind takes any other.
    const IS_ONE_KIND: bool = true;

    fn of(value: &Value) -> Option<Self>;

    /// Matching both levels at once takes one comparison.
    #[inline(always)]
    fn in_slot(slot: &Slot) -> Option<Self> {
        Self::of(slot.own()?)
    }

    fn value(self) -> Option<Value>;

    /// Whether a place of this type takes any value of this kind unchanged.
    fn fits(ty: Type) -> bool;

    fn compare(self, accepted: Accepted, other: Self) -> Option<bool>;

    /// A character of a text.
    #[inline(always)]
    fn of_character(_: char) -> Option<Self> {
        None
    }

    /// A place that holds a value of the same kind needs no other check.
    #[inline(always)]
    fn put(self, element: &mut Value, ty: Type) -> Option<()> {
        if Self::of(element).is_none() && (element.owns_memory() || !Self::fits(ty)) {
            return None;
        }
        std::mem::forget(std::mem::replace(element, self.value()?));
        Some(())
    }
}

pub trait Calculable: Small {
    fn calculate(self, op: Arith, other: Self) -> Option<Self>;
}

impl Small for i64 {
    #[inline(always)]
    fn in_slot(slot: &Slot) -> Option<i64> {
        slot.integer()
    }

    #[inline(always)]
    fn of(value: &Value) -> Option<i64> {
        if let Value::Int(value) = *value {
            Some(value)
        } else {
            None
        }
    }

    #[inline(always)]
    fn value(self) -> Option<Value> {
        Some(Value::Int(self))
    }

    #[inline(always)]
    fn fits(ty: Type) -> bool {
        matches!(ty, Type::ANY | Type::INTEGER | Type::NUMBER)
    }

    #[inline(always)]
    fn compare(self, accepted: Accepted, other: i64) -> Option<bool> {
        Some(accepted.has_difference(self.checked_sub(other)?))
    }
}

impl Calculable for i64 {
    #[inline(always)]
    fn calculate(self, op: Arith, other: i64) -> Option<i64> {
        match op {
            // Saves the checks and the corrections of the general case.
            Arith::Mod if self >= 0 && other > 0 => Some((self as u64 % other as u64) as i64),
            Arith::Div if self >= 0 && other > 0 => Some((self as u64 / other as u64) as i64),
            _ => small(op, self, other),
        }
    }
}

/// An overflow stays infinite or undefined through every operation but a division by it, so it is
/// looked for only there and at the end.
impl Small for f64 {
    #[inline(always)]
    fn in_slot(slot: &Slot) -> Option<f64> {
        if let Slot::Own(Value::Real(real)) = *slot {
            Some(real.get())
        } else {
            None
        }
    }

    #[inline(always)]
    fn of(value: &Value) -> Option<f64> {
        if let Value::Real(real) = *value {
            Some(real.get())
        } else {
            None
        }
    }

    #[inline(always)]
    fn value(self) -> Option<Value> {
        if is_finite(self) {
            Some(Value::Real(Real::new(self)))
        } else {
            None
        }
    }

    #[inline(always)]
    fn fits(ty: Type) -> bool {
        matches!(ty, Type::ANY | Type::REAL | Type::NUMBER)
    }

    #[inline(always)]
    fn compare(self, accepted: Accepted, other: f64) -> Option<bool> {
        let is_plain =
            is_finite(self - other) && !(accepted.is_equality() && differ_by_rounding(self, other));
        is_plain.then(|| accepted.holds((self > other).cmp(&(self < other))))
    }
}

impl Calculable for f64 {
    #[inline(always)]
    fn calculate(self, op: Arith, other: f64) -> Option<f64> {
        (op != Arith::Divide || other.is_finite()).then(|| on_reals(op, self, other))
    }
}

/// It takes half the instructions of `f64::is_finite`.
#[inline(always)]
fn is_finite(real: f64) -> bool {
    !(real * 0.0).is_nan()
}

/// A number of either kind. It is infinite only if a variable was, since an overflow is a miss.
#[derive(Clone, Copy)]
pub enum Number {
    Int(i64),
    Real(Real),
}

impl Number {
    #[inline(always)]
    pub fn real(value: f64) -> Option<Number> {
        value.is_finite().then(|| Number::Real(Real::new(value)))
    }

    /// Unless it is an integer too large to be a real exactly.
    #[inline(always)]
    pub fn float(self) -> Option<f64> {
        match self {
            Number::Int(value) => (value.unsigned_abs() <= 1 << 53).then_some(value as f64),
            Number::Real(real) => Some(real.get()),
        }
    }
}

impl Small for Number {
    const IS_ONE_KIND: bool = false;

    #[inline(always)]
    fn of(value: &Value) -> Option<Number> {
        match *value {
            Value::Int(value) => Some(Number::Int(value)),
            Value::Real(real) => Some(Number::Real(real)),
            _ => None,
        }
    }

    #[inline(always)]
    fn value(self) -> Option<Value> {
        Some(match self {
            Number::Int(value) => Value::Int(value),
            Number::Real(real) => Value::Real(real),
        })
    }

    fn fits(ty: Type) -> bool {
        matches!(ty, Type::ANY | Type::NUMBER)
    }

    #[inline(always)]
    fn compare(self, accepted: Accepted, other: Number) -> Option<bool> {
        match (self, other) {
            (Number::Int(a), Number::Int(b)) => a.compare(accepted, b),
            _ => {
                let (a, b) = (self.float()?, other.float()?);
                let is_infinite = a.is_infinite() || b.is_infinite();
                a.compare(accepted, b)
                    .or_else(|| is_infinite.then(|| accepted.holds((a > b).cmp(&(a < b)))))
            }
        }
    }

    #[inline(always)]
    fn put(self, element: &mut Value, ty: Type) -> Option<()> {
        match self {
            Number::Int(value) if ty != Type::REAL => value.put(element, ty),
            Number::Real(real) if !element.owns_memory() && f64::fits(ty) => {
                element.set(Value::Real(real));
                Some(())
            }
            Number::Int(_) | Number::Real(_) => self.float()?.put(element, ty),
        }
    }
}

impl Calculable for Number {
    #[inline(always)]
    fn calculate(self, op: Arith, other: Number) -> Option<Number> {
        if let (Number::Int(a), Number::Int(b)) = (self, other) {
            match a.calculate(op, b) {
                None if op == Arith::Divide => {}
                result => return result.map(Number::Int),
            }
        }
        Number::real(on_reals(op, self.float()?, other.float()?))
    }
}

impl Small for bool {
    #[inline(always)]
    fn of(value: &Value) -> Option<bool> {
        matches!(value, Value::True | Value::False).then_some(matches!(value, Value::True))
    }

    #[inline(always)]
    fn value(self) -> Option<Value> {
        Some(self.into())
    }

    #[inline(always)]
    fn fits(ty: Type) -> bool {
        matches!(ty, Type::ANY | Type::BOOLEAN)
    }

    #[inline(always)]
    fn compare(self, accepted: Accepted, other: bool) -> Option<bool> {
        Some(accepted.has_difference(i64::from(self) - i64::from(other)))
    }
}

impl Small for Letter {
    const MAY_BE_CHARACTER: bool = true;

    #[inline(always)]
    fn of(value: &Value) -> Option<Letter> {
        if let Value::Char(letter) = *value {
            Some(letter)
        } else {
            None
        }
    }

    #[inline(always)]
    fn of_character(c: char) -> Option<Letter> {
        Some(Letter::new(c))
    }

    #[inline(always)]
    fn value(self) -> Option<Value> {
        Some(Value::Char(self))
    }

    #[inline(always)]
    fn fits(ty: Type) -> bool {
        ty == Type::ANY || ty.is_text()
    }

    #[inline(always)]
    fn compare(self, accepted: Accepted, other: Letter) -> Option<bool> {
        self.code().compare(accepted, other.code())
    }
}

impl Small for Member {
    const IS_ONE_KIND: bool = false;

    #[inline(always)]
    fn of(value: &Value) -> Option<Member> {
        if let Value::Enumerated(member) = *value {
            Some(member)
        } else {
            None
        }
    }

    #[inline(always)]
    fn value(self) -> Option<Value> {
        Some(Value::Enumerated(self))
    }

    fn fits(ty: Type) -> bool {
        ty == Type::ANY
    }

    #[inline(always)]
    fn compare(self, accepted: Accepted, other: Member) -> Option<bool> {
        (self.ty() == other.ty()).then(|| accepted.holds(self.rank().cmp(&other.rank())))
    }

    #[inline(always)]
    fn put(self, element: &mut Value, ty: Type) -> Option<()> {
        (!element.owns_memory() && (ty == Type::ANY || ty == self.ty()))
            .then(|| element.set(Value::Enumerated(self)))
    }
}

/// A pointer, or `NIL`.
impl Small for Option<Pointer> {
    const IS_POINTER: bool = true;

    #[inline(always)]
    fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Pointer(pointer) => Some(Some(pointer)),
            Value::Nil => Some(None),
            _ => None,
        }
    }

    #[inline(always)]
    fn value(self) -> Option<Value> {
        Some(self.map_or_else(|| Value::Nil, Value::Pointer))
    }

    #[inline(always)]
    fn fits(ty: Type) -> bool {
        ty == Type::ANY || ty.is_pointer()
    }

    #[inline(always)]
    fn compare(self, accepted: Accepted, other: Self) -> Option<bool> {
        accepted
            .is_equality()
            .then(|| accepted.has_difference((self != other).into()))
    }
}
