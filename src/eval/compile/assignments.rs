//! The general closures of assignments.

use super::expressions::few;
use super::fast_path::{Store, Variable};
use super::{Action, Body, Closure, Compiler, Eval, Sequence, tally};
use crate::diagnostic::counted;
use crate::eval::data::{Slot, Value};
use crate::eval::messages::{self, wanted};
use crate::resolve::ir::{Expr, ExprKind, Pin};
use crate::resolve::types::Type;

impl Compiler<'_> {
    /// The pins are emptied afterwards, so that they never tell two states apart.
    pub(super) fn with_pins(self, pins: &[Pin], assignment: Body) -> Action {
        let pins: Vec<(Variable, Closure<Slot>)> = pins
            .iter()
            .map(|pin| {
                (
                    self.variable(pin.var),
                    self.kept(&pin.value, |this| this.pinned(pin)),
                )
            })
            .collect();
        Box::new(move |m| {
            for (variable, value) in &pins {
                let value = value(m)?;
                variable.set(m, value);
            }
            assignment.run(m)?;
            pins.iter()
                .for_each(|(variable, _)| variable.set(m, Value::Unset));
            Ok(())
        })
    }

    fn pinned(self, pin: &Pin) -> Closure<Slot> {
        if !pin.may_be_record {
            let value = self.value(&pin.value);
            return Box::new(move |m| value(m).map(Slot::Own));
        }
        let (span, place) = (pin.value.span, self.place(&pin.value));
        Box::new(move |m| {
            let address = place(m)?;
            let (_, held) = m.inspect(&address, span)?;
            Ok(if let Value::Pointer(_) = m.defined(held.clone(), span)? {
                held.into()
            } else {
                address.into()
            })
        })
    }

    /// The value is worked out before the place.
    pub fn assign(self, target: &Expr, value: &Expr, rest: &mut Sequence) {
        if self.fast_assignment(target, value, rest).is_some() {
        } else if let Some(growth) = self.growth(target, value) {
            rest.prepend(tally::unfused(growth));
        } else {
            let store = self.store(target, value.span);
            self.then(value, Type::ANY, rest, move |m, value| {
                Ok(store.put(m, value)?)
            });
        }
    }

    pub(super) fn unpack(self, targets: &[Expr], value: &Expr) -> Action {
        let span = value.span;
        let stores: Vec<Store> = targets
            .iter()
            .map(|target| self.without_pauses().store(target, span))
            .collect();
        // `a, b ← b, a` needs no tuple.
        if let ExprKind::Tuple(parts) = &value.kind
            && parts.len() == stores.len()
        {
            let parts: Vec<Eval> = parts.iter().map(|part| self.value(part)).collect();
            return Box::new(move |m| {
                if let ([first, second], [to_first, to_second]) = (&parts[..], &stores[..]) {
                    let (first, second) = (first(m)?, second(m)?);
                    to_first.put(m, first)?;
                    return Ok(to_second.put(m, second)?);
                }
                for (store, part) in stores.iter().zip(few(&parts, m, span)?) {
                    store.put(m, part)?;
                }
                Ok(())
            });
        }
        let value = self.value(value);
        Box::new(move |m| {
            let whole = value(m)?;
            let (Value::Tuple(parts) | Value::Array(parts)) = &whole else {
                return Err(m.mismatch(wanted::A_TUPLE, &whole, span).into());
            };
            if parts.used().len() != stores.len() {
                let (places, values) = (
                    counted(stores.len(), "place"),
                    counted(parts.used().len(), "valeur"),
                );
                return Err(messages::part_count(span, places, m.brief(&whole), values).into());
            }
            for (store, part) in stores.iter().zip(parts.used_elements()) {
                store.put(m, m.defined(part.clone(), span)?)?;
            }
            Ok(())
        })
    }
}
