//! Equality, order and membership.

use std::cmp::Ordering;
use std::rc::Rc;

use super::data::{Key, Value, fuel};
use super::machine::Machine;
use super::messages::{self, wanted};
use super::numerals::parse_number;
use super::rounding::differ_by_rounding;
use super::stop::Run;
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::Compare;

/// A comparison, as the differences for which it holds. Those of `≠` wrap round.
#[derive(Clone, Copy)]
pub struct Accepted {
    first: i64,
    width: u64,
}

impl Accepted {
    pub fn by(op: Compare) -> Accepted {
        let (first, last) = match op {
            Compare::Lt => (i64::MIN, -1),
            Compare::Le => (i64::MIN, 0),
            Compare::Eq => (0, 0),
            Compare::Ne => (1, -1),
            Compare::Ge => (0, i64::MAX),
            Compare::Gt => (1, i64::MAX),
        };
        Accepted {
            first,
            width: last.wrapping_sub(first).cast_unsigned(),
        }
    }

    #[inline(always)]
    pub fn has_difference(self, difference: i64) -> bool {
        difference.wrapping_sub(self.first).cast_unsigned() <= self.width
    }

    #[inline(always)]
    pub fn holds(self, order: Ordering) -> bool {
        self.has_difference(order as i64)
    }

    #[inline(always)]
    pub fn is_equality(self) -> bool {
        self.width == 0 || self.width == u64::MAX - 1
    }
}

impl Machine<'_> {
    pub fn compare(&mut self, op: Compare, left: &Value, right: &Value, span: Span) -> Run<bool> {
        match op {
            Compare::Eq | Compare::Ne => {
                Ok(self.equal(left, right, span, 0)? == (op == Compare::Eq))
            }
            _ => Ok(Accepted::by(op).holds(self.order(left, right, span)?)),
        }
    }

    pub fn order(&mut self, left: &Value, right: &Value, span: Span) -> Run<Ordering> {
        self.order_at(left, right, span, 0)
    }

    /// Two lists or two tuples are ordered by their first difference.
    fn order_at(&mut self, left: &Value, right: &Value, span: Span, depth: usize) -> Run<Ordering> {
        fuel::spend(left.size().min(right.size()), span)?;
        let ((Value::Array(a), Value::Array(b)) | (Value::Tuple(a), Value::Tuple(b))) =
            (left, right)
        else {
            return try_order(left, right).ok_or_else(|| {
                messages::no_order(span, self.describe(left), self.describe(right)).into()
            });
        };
        if depth > limits::VALUE_NESTING {
            return Err(messages::value_too_deep(span, limits::VALUE_NESTING).into());
        }
        self.step(span)?;
        for (left, right) in a.used_elements().iter().zip(b.used_elements()) {
            let order = self.order_at(left, right, span, depth + 1)?;
            if order.is_ne() {
                return Ok(order);
            }
        }
        Ok(a.used().len().cmp(&b.used().len()))
    }

    fn equal(&mut self, left: &Value, right: &Value, span: Span, depth: usize) -> Run<bool> {
        use Value::*;
        if depth > limits::VALUE_NESTING {
            return Err(messages::value_too_deep(span, limits::VALUE_NESTING).into());
        }
        fuel::spend(left.size().min(right.size()), span)?;
        match (left, right) {
            (Text(a), Text(b)) => Ok(a.chars() == b.chars()),
            (Unset, _) | (_, Unset) => Err(messages::unset_compared(span).into()),
            (True, True) | (False, False) | (Nil, Nil) => Ok(true),
            (Pointer(a), Pointer(b)) => Ok(a == b),
            (File(a), File(b)) => Ok(a == b),
            (Array(a), Array(b)) if depth > 0 && Rc::ptr_eq(a, b) => Ok(true),
            (Array(a), Array(b)) | (Tuple(a), Tuple(b)) => {
                fuel::charge(a.len().min(b.len()));
                Ok(a.used().len() == b.used().len()
                    && self.all_equal(
                        a.used_elements().iter().zip(b.used_elements()),
                        span,
                        depth,
                    )?)
            }
            (Record(a), Record(b)) => {
                Ok(a.ty == b.ty
                    && self.all_equal(a.fields.iter().zip(&b.fields[..]), span, depth)?)
            }
            (Dictionary(a), Dictionary(b)) | (Set(a), Set(b)) if a.len() != b.len() => Ok(false),
            (Dictionary(a), Dictionary(b)) | (Set(a), Set(b)) => {
                fuel::spend(8 * a.len(), span)?;
                let pairs = a
                    .iter()
                    .filter_map(|(key, value)| Some((value, b.get(key)?)));
                Ok(a.iter().all(|(key, _)| b.has(key)) && self.all_equal(pairs, span, depth)?)
            }
            _ => {
                let has_real = matches!(left, Real(_)) || matches!(right, Real(_));
                if has_real
                    && let (Some(a), Some(b)) = (left.float(), right.float())
                    && differ_by_rounding(a, b)
                {
                    self.warn(span, "rounding", |_| {
                        messages::rounding(span, format!("{a:?}"), format!("{b:?}"))
                    });
                }
                Ok(try_order(left, right) == Some(Ordering::Equal))
            }
        }
    }

    fn all_equal<'v>(
        &mut self,
        pairs: impl Iterator<Item = (&'v Value, &'v Value)>,
        span: Span,
        depth: usize,
    ) -> Run<bool> {
        if depth > 0 {
            self.step(span)?;
        }
        for (left, right) in pairs {
            if !self.equal(left, right, span, depth + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn contains(&mut self, item: &Value, whole: &Value, span: Span) -> Run<bool> {
        match (whole, whole.chars()) {
            (Value::Dictionary(dictionary) | Value::Set(dictionary), _) => {
                Ok(Key::new(item).is_some_and(|key| dictionary.has(&key)))
            }
            (Value::Array(array) | Value::Tuple(array), _) => {
                fuel::spend(2 * array.len(), span)?;
                for element in array.used_elements() {
                    let is_equal = match (item, element) {
                        (Value::Int(item), Value::Int(element)) => item == element,
                        _ => self.equal(item, element, span, 0)?,
                    };
                    if is_equal {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            (_, Some(text)) => {
                let part = self.shown(item, span)?;
                fuel::spend(text.len(), span)?;
                Ok(find(&text, &part).is_some())
            }
            _ => Err(self.mismatch(wanted::A_SEQUENCE, whole, span)),
        }
    }
}

/// The position of `part`, from 0. Long parts go through `str::find`, which is never quadratic.
pub fn find(text: &[char], part: &[char]) -> Option<usize> {
    match part.len() {
        0 => Some(0),
        1..=16 => text.windows(part.len()).position(|window| window == part),
        _ => {
            let text: String = text.iter().collect();
            text.find(&part.iter().collect::<String>())
                .map(|at| text[..at].chars().count())
        }
    }
}

/// A number, and a text that spells none.
pub fn is_word_beside_number(left: &Value, right: &Value) -> bool {
    let are_mixed = left.is_text() && right.is_number() || left.is_number() && right.is_text();
    are_mixed && try_order(left, right).is_none()
}

fn try_order(left: &Value, right: &Value) -> Option<Ordering> {
    use Value::*;
    match (left, right) {
        (Int(a), Int(b)) => Some(a.cmp(b)),
        (Real(a), Real(b)) => a.get().partial_cmp(&b.get()),
        (Char(a), Char(b)) => a.partial_cmp(b),
        (Int(_) | Big(_), Int(_) | Big(_)) => Some(left.big()?.cmp(&right.big()?)),
        (Int(_) | Big(_), Real(real)) if right.is_infinity() => 0.0.partial_cmp(&real.get()),
        // Exactly: a large integer may have no real equal to it.
        (Int(_) | Big(_), Real(real)) => Some(
            try_order(left, &Value::whole_part(real.get()))?
                .then(0.0.partial_cmp(&real.get().fract())?),
        ),
        (Real(_), Int(_) | Big(_)) => try_order(right, left).map(Ordering::reverse),
        (Char(_) | Text(_), Char(_) | Text(_)) => Some((*left.chars()?).cmp(&right.chars()?)),
        (Char(_) | Text(_), _) if right.is_number() => {
            // Reading even a short number is worth a step.
            fuel::charge(fuel::ELEMENTS_A_STEP);
            try_order(&parse_number(&left.string()?)?, right)
        }
        (_, Char(_) | Text(_)) if left.is_number() => try_order(right, left).map(Ordering::reverse),
        (Enumerated(a), Enumerated(b)) if a.ty() == b.ty() => Some(a.rank().cmp(&b.rank())),
        (True | False, True | False) => Some(matches!(left, True).cmp(&matches!(right, True))),
        _ => None,
    }
}
