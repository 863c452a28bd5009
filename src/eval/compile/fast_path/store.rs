//! Stores a value of any kind, without working out an address where that can be avoided.

use std::rc::Rc;

use super::forms::{Fast, FastPlace, Path};
use super::guess::Guess;
use super::operands::Operand;
use super::places::{Passed, Place, Slot, own_array};
use super::shapes::by_kind;
use super::small::{Number, Small};
use crate::eval::compile::{Action, Compiler, Eval, Flow, Locate};
use crate::eval::data::{Address, Key, Value};
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::resolve::ir::{Expr, ExprKind, ListsStart};
use crate::resolve::types::Type;
use crate::source::Span;

pub struct Store {
    slot: Option<Slot>,
    place: Option<Box<dyn Place>>,
    /// For `base[index]`, which may be a new element or an entry of a dictionary.
    container: Option<(Box<dyn Place>, Eval, ListsStart)>,
    general: Locate,
    /// The variable stops standing for the caller's array once it is assigned.
    is_rebound_alone: bool,
    span: Span,
    value_span: Span,
}

impl Compiler<'_> {
    /// `t[i] ← x` just past the end of an array that grows. The value has no effects.
    pub(super) fn appending(self, target: &FastPlace, value: &Fast, next: Action) -> Action {
        let Path::Index(base, index) = target.path() else {
            return next;
        };
        let Some(var) = base
            .expr()
            .as_var()
            .filter(|_| !self.is_dictionary(base.expr()))
        else {
            return next;
        };
        let (array, index, span) = (
            Passed::<false>(self.slot(var)),
            self.boxed::<i64>(index),
            target.expr().span,
        );
        let start = self.lists_start(base.expr());
        let value = by_kind!(
            self.guess(value.expr()),
            |T| self.boxed::<T>(value).then(T::value),
            return next
        );
        Box::new(move |m| {
            let (index, value, lists_start) = (index.get(m), value.get(m), m.known_start(start));
            match (
                array.write(m).and_then(|(array, _)| own_array(array)),
                index,
                value,
            ) {
                (Some(array), Some(index), Some(value))
                    if array.is_next(index, lists_start) && value.fits(array.items) =>
                {
                    array.push(value, span)?;
                    Ok(Flow::Next)
                }
                _ => next(m),
            }
        })
    }

    pub fn store(self, target: &Expr, value_span: Span) -> Store {
        let is_rebound_alone = target
            .as_var()
            .is_some_and(|var| self.program.is_rebound_alone(var.id(self.routine)));
        let place = self.fast_place(target).filter(|_| !is_rebound_alone);
        let container = match &target.kind {
            ExprKind::Index(base, index) if !index.has_effects() => {
                self.fusable_place(base).map(|base| {
                    (
                        self.any_place(&base),
                        self.value(index),
                        self.lists_start(base.expr()),
                    )
                })
            }
            _ => None,
        };
        Store {
            slot: target.as_var().map(|var| self.slot(var)),
            place: place.as_ref().map(|place| self.any_place(place)),
            container,
            is_rebound_alone,
            general: if place.is_some() {
                self.without_fast_paths()
            } else {
                self
            }
            .place(target),
            span: target.span,
            value_span,
        }
    }
}

impl Store {
    #[inline(always)]
    pub fn put(&self, m: &mut Machine, value: Value) -> Run<()> {
        let element = match self.slot.and_then(|slot| slot.write(m)) {
            Some((element, ty)) if !element.is_reference() => Some((element, ty)),
            _ => self.place.as_ref().and_then(|place| place.write(m)),
        };
        match element {
            Some((element, ty)) if value.fits(ty) => element.set(value),
            _ => return self.put_elsewhere(m, value),
        }
        Ok(())
    }

    /// With its type, if it exists and nothing around it is shared. The place has no effects.
    pub fn element<'m>(&self, m: &'m mut Machine) -> Run<Option<(&'m mut Value, Type)>> {
        if let Some(place) = &self.place
            && place.read(m).is_some()
        {
            return Ok(place.write(m));
        }
        let address = self.address(m)?;
        Ok(m.state.peek_mut(&address, &m.program.types))
    }

    fn address(&self, m: &mut Machine) -> Run<Address> {
        if let Some(slot) = self.slot.filter(|_| self.is_rebound_alone)
            && slot.read(m).is_some_and(Value::is_reference)
        {
            let copy = m.load(&m.address_of_slot(slot.position(m), slot.ty), self.span)?;
            slot.set(m, copy);
        }
        (self.general)(m)
    }

    #[inline(never)]
    fn put_elsewhere(&self, m: &mut Machine, value: Value) -> Run<()> {
        let Some(value) = self.put_inside(m, value)? else {
            return Ok(());
        };
        let address = self.address(m)?;
        m.store(&address, value, self.span, self.value_span)
    }

    /// Gives the value back if it could not.
    fn put_inside(&self, m: &mut Machine, value: Value) -> Run<Option<Value>> {
        let Some((container, index, start)) = self
            .container
            .as_ref()
            .filter(|(base, ..)| base.read(m).is_some_and(Value::is_container))
        else {
            return Ok(Some(value));
        };
        let (index, lists_start) = (index(m)?, m.known_start(*start));
        match (container.write(m).map(|(whole, _)| whole), Key::new(&index)) {
            (Some(Value::Dictionary(dictionary)), Some(key)) => {
                let Some(own) = Rc::get_mut(dictionary).filter(|own| value.fits(own.items)) else {
                    return Ok(Some(value));
                };
                own.entry(&key, self.span)?.set(value);
            }
            (Some(whole), Some(Key(Value::Int(index)))) => {
                let Some(array) = own_array(whole) else {
                    return Ok(Some(value));
                };
                if !array.is_next(index, lists_start) || !value.fits(array.items) {
                    return Ok(Some(value));
                }
                array.push(value, self.span)?;
            }
            _ => return Ok(Some(value)),
        }
        Ok(None)
    }
}
