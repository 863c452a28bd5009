//! Passes a part of a variable by copy-restore. Its value moves to a slot of its own for the call
//! and comes back afterwards, so that a recursion down a tree of lists or records never follows a
//! long path.

use std::rc::Rc;

use super::data::{Address, Alias, Element, Root, Value};
use super::machine::Machine;
use super::stop::Run;
use crate::resolve::ir::Slots;
use crate::resolve::types::Type;
use crate::source::Span;

pub enum CopiedIn {
    Element(Element),
    /// With what the place still holds, if something around it is shared and cannot let go of it.
    Place(Rc<Address>, Option<Value>),
}

impl Machine<'_> {
    /// The last slots, from `base`, hold a call's arguments. What one of them stands for goes in
    /// a new slot before them, unless the call could reach it otherwise: it may name `globals`.
    #[inline]
    pub fn copy_in(&mut self, base: usize, rank: usize, globals: &Slots) -> Option<CopiedIn> {
        let parameter = base + rank;
        let (root, value) = match &self.state.slots[parameter] {
            Value::Element(element) => (element.slot(), self.element(*element)?),
            Value::Ref(address) if let Root::Slot(slot, _) = address.root => {
                (slot, self.state.peek(address)?)
            }
            _ => return None,
        };
        let is_named =
            || root < self.program.globals.variables.len() && globals.may_hold(root.into());
        let is_pointed_to = !self.state.addresses.is_empty();
        if !value.owns_memory()
            || is_named()
            || is_pointed_to
            || self.is_passed_twice(base, parameter)
            || self.stands_for_a_filler(parameter)
        {
            return None;
        }
        let (copied, value, ty) = self.take_out(parameter)?;
        self.state.slots[parameter].set(Value::Alias(Alias::new(base, ty)));
        // `insert` would call `memmove` for two or three values.
        let slots = self.state.slots[base..].iter_mut();
        let last = slots.fold(value, |carried, slot| std::mem::replace(slot, carried));
        self.state.slots.push(last);
        Some(copied)
    }

    /// Taking a filler out and putting it back would pass for a write.
    #[inline]
    fn stands_for_a_filler(&self, parameter: usize) -> bool {
        match &self.state.slots[parameter] {
            Value::Element(element) => {
                matches!(&self.state.slots[element.slot()], Value::Array(array) if array.holds_filler(element.index()))
            }
            Value::Ref(address) => self.state.is_in_a_filler(address),
            _ => false,
        }
    }

    /// In whole or in part.
    #[inline]
    fn is_passed_twice(&self, base: usize, parameter: usize) -> bool {
        let address = |slot| self.address_of_slot(slot, Type::ANY);
        let overlaps = |other: usize| {
            other != parameter
                && self.state.slots[other].is_reference()
                && !address(other).is_apart_from(&address(parameter))
        };
        (base..self.state.slots.len()).any(overlaps)
    }

    /// With the type that the place must keep.
    #[inline]
    fn take_out(&mut self, parameter: usize) -> Option<(CopiedIn, Value, Type)> {
        let types = &self.program.types;
        match &self.state.slots[parameter] {
            &Value::Element(element) => {
                let (value, ty) = self.element_mut(element)?;
                Some((CopiedIn::Element(element), std::mem::take(value), ty))
            }
            Value::Ref(address) => {
                let address = address.clone();
                if let Some((value, ty)) = self.state.peek_mut(&address, types) {
                    return Some((CopiedIn::Place(address, None), std::mem::take(value), ty));
                }
                let (value, ty) = self.state.peek_shared(&address, types)?;
                Some((
                    CopiedIn::Place(address, Some(value.clone())),
                    value.clone(),
                    ty,
                ))
            }
            _ => None,
        }
    }

    /// From its slot, however the call has ended.
    #[inline]
    pub fn restore(&mut self, copied: CopiedIn, slot: usize, span: Span) -> Run<()> {
        let value = std::mem::take(&mut self.state.slots[slot]);
        match copied {
            CopiedIn::Element(element) => match self.element_mut(element) {
                Some((place, _)) => place.set(value),
                None => self
                    .place_mut(&Address::of_element(element, self.lists_start), span)?
                    .set(value),
            },
            CopiedIn::Place(_, Some(original)) if original.location() == value.location() => {}
            CopiedIn::Place(address, _) => self.place_mut(&address, span)?.set(value),
        }
        Ok(())
    }
}
