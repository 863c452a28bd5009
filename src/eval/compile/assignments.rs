//! The general closures of assignments.

use super::quick::{Slot, Store};
use super::{Action, Compiler, Eval, Flow, tally};
use crate::diagnostic::counted;
use crate::eval::data::Value;
use crate::eval::messages::{self, wanted};
use crate::resolve::ir::{Expr, ExprKind, Pin};
use crate::source::Span;
use crate::syntax::ast::Arith;

/// The `& a` or the `+ b` of `s ← s & a + b`.
struct Piece {
    /// Its sign is `&`, which never adds numbers.
    joins: bool,
    value: Eval,
    span: Span,
}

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
        match self.quick_assignment(target, value) {
            Some(quick) => tally::shortcut(self, quick),
            None => tally::unfused(self.general_assignment(target, value)),
        }
    }

    /// The value is worked out before the place.
    pub fn general_assignment(self, target: &Expr, value: &Expr) -> Action {
        if let Some(action) = self.append(target, value) {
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
            for (store, part) in stores.iter().zip(parts.used_cells()) {
                store.put(m, m.defined(part.clone(), span)?)?;
            }
            Ok(Flow::Next)
        })
    }

    /// `s ← s & a & b` adds to the text in place, so that growing one is linear.
    fn append(self, target: &Expr, value: &Expr) -> Option<Action> {
        let var = target.as_var()?;
        if target.ty.is_number() || self.is_stepwise() {
            return None;
        }
        let (first, sums) = split_sum(value);
        if first.as_var() != Some(var) || sums.is_empty() {
            return None;
        }
        let (store, start) = (self.store(target, value.span), self.value(first));
        let piece = |(sum, added): (&Expr, &Expr)| Piece {
            joins: matches!(sum.kind, ExprKind::Join(..)),
            value: self.value(added),
            span: sum.span,
        };
        let pieces: Vec<Piece> = sums.into_iter().map(piece).collect();
        Some(Box::new(move |m| {
            let mut sum = start(m)?;
            if !matches!(sum, Value::Text(_)) {
                for piece in &pieces {
                    let added = (piece.value)(m)?;
                    match piece.joins {
                        true => m.join(&mut sum, &added, piece.span)?,
                        false => sum = m.calculate(Arith::Add, sum, added, piece.span)?,
                    }
                }
                return store.put(m, sum).map(|()| Flow::Next);
            }
            let mut more = (pieces[0].value)(m)?;
            for piece in &pieces[1..] {
                let added = (piece.value)(m)?;
                m.join(&mut more, &added, piece.span)?;
            }
            // The variable lets go of its text, and has it back even if there is no room for more.
            if let Some(held) = store.text_mut(m) {
                *held = Value::Unset;
            }
            let joined = m.join(&mut sum, &more, pieces[0].span);
            store.put(m, sum).and(joined).map(|()| Flow::Next)
        }))
    }
}

/// The `s` of `s & a + b`, then each partial sum from the left, with what it adds.
fn split_sum(whole: &Expr) -> (&Expr, Vec<(&Expr, &Expr)>) {
    let (mut first, mut sums) = (whole, Vec::new());
    while let ExprKind::Join(left, right) | ExprKind::Arith(Arith::Add, left, right) = &first.kind {
        sums.push((first, &**right));
        first = left;
    }
    sums.reverse();
    (first, sums)
}
