//! The general closures of assignments.

use super::expressions::few;
use super::fast_path::{Slot, Store};
use super::{Action, Compiler, Eval, Flow, tally};
use crate::diagnostic::counted;
use crate::eval::data::Value;
use crate::eval::messages::{self, wanted};
use crate::resolve::ir::{Expr, ExprKind, Pin};

impl Compiler<'_> {
    /// The pins are emptied afterwards, so that they never tell two states apart.
    pub(super) fn with_pins(self, pins: &[Pin], assignment: Action) -> Action {
        if pins.is_empty() {
            return assignment;
        }
        let pins: Vec<(Slot, Eval)> = pins
            .iter()
            .map(|pin| {
                (
                    self.slot(pin.var),
                    self.kept(&pin.value, |this| this.pinned(pin)),
                )
            })
            .collect();
        Box::new(move |m| {
            for (slot, value) in &pins {
                let value = value(m)?;
                slot.set(m, value);
            }
            let flow = assignment(m)?;
            pins.iter().for_each(|(slot, _)| slot.set(m, Value::Unset));
            Ok(flow)
        })
    }

    fn pinned(self, pin: &Pin) -> Eval {
        if !pin.may_be_record {
            return self.value(&pin.value);
        }
        let (span, place) = (pin.value.span, self.place(&pin.value));
        Box::new(move |m| {
            let address = place(m)?;
            let (_, held) = m.inspect(&address, span)?;
            Ok(if let Value::Pointer(_) = m.defined(held.clone(), span)? {
                held
            } else {
                address.into()
            })
        })
    }

    pub(super) fn assign(self, target: &Expr, value: &Expr) -> Action {
        match self.fast_assignment(target, value) {
            Some(fast) => tally::fast_path(self, fast),
            None => tally::unfused(self.general_assignment(target, value)),
        }
    }

    /// The value is worked out before the place.
    pub fn general_assignment(self, target: &Expr, value: &Expr) -> Action {
        if let Some(action) = self.growth(target, value) {
            return action;
        }
        let (store, value) = (self.store(target, value.span), self.value(value));
        Box::new(move |m| {
            let value = value(m)?;
            store.put(m, value).map(|()| Flow::Next)
        })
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
                for (store, part) in stores.iter().zip(few(&parts, m, span)?) {
                    store.put(m, part)?;
                }
                Ok(Flow::Next)
            });
        }
        let value = self.value(value);
        Box::new(move |m| {
            let whole = value(m)?;
            let (Value::Tuple(parts) | Value::Array(parts)) = &whole else {
                return Err(m.mismatch(wanted::A_TUPLE, &whole, span));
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
            Ok(Flow::Next)
        })
    }
}
