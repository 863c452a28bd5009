//! Places that can be borrowed straight from the machine. They nest as types, so `t[i].x` is one function.

use std::rc::Rc;

use super::operands::{Operand, Plain};
use crate::eval::data::{Letter, Value};
use crate::eval::machine::Machine;
use crate::resolve::ir::Var;
use crate::resolve::types::{Type, Types};
use crate::syntax::ast::Name;

pub trait Place: 'static {
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value>;

    /// With the type that it must keep. `None` too if something round it is shared and needs copying.
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)>;

    #[inline(always)]
    fn plain(&self, m: &Machine) -> Plain {
        self.read(m).map_or(Plain::Miss, Plain::of)
    }
}

/// The value of a place, as an operand.
pub struct Held<P>(pub P);

impl<P: Place> Operand for Held<P> {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Plain {
        self.0.plain(m)
    }
}

impl Place for Box<dyn Place> {
    #[inline(always)]
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        (**self).read(m)
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        (**self).write(m)
    }
}

/// A variable. Masking the base gives a global's position and a local's without a branch.
#[derive(Clone, Copy)]
pub struct Slot {
    mask: u32,
    index: u32,
    pub ty: Type,
}

impl Slot {
    pub fn new(var: Var, ty: Type) -> Slot {
        Slot { mask: if var.global { 0 } else { u32::MAX }, index: var.slot, ty }
    }

    #[inline(always)]
    pub fn position(self, m: &Machine) -> usize {
        (m.state.base as u32 & self.mask).wrapping_add(self.index) as usize
    }

    pub fn text_mut<'m>(self, m: &'m mut Machine) -> Option<&'m mut Value> {
        self.write(m).map(|(value, _)| value).filter(|value| value.is_text())
    }
}

impl Place for Slot {
    #[inline(always)]
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        match m.state.slots.get(self.position(m))? {
            Value::Alias(alias) => m.state.slots.get(alias.slot()),
            Value::Ref(address) => behind(m, address),
            value => Some(value),
        }
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let position = self.position(m);
        match m.state.slots.get(position)? {
            Value::Int(_) | Value::Real(_) => Some((&mut m.state.slots[position], self.ty)),
            &Value::Alias(alias) => Some((m.state.slots.get_mut(alias.slot())?, alias.ty())),
            Value::Ref(_) => None,
            _ => Some((&mut m.state.slots[position], self.ty)),
        }
    }

    #[inline(always)]
    fn plain(&self, m: &Machine) -> Plain {
        match m.state.slots.get(self.position(m)) {
            Some(&Value::Int(value)) => Plain::Int(value),
            Some(&Value::Real(value)) => Plain::Real(value),
            _ => other_than_number(self, m),
        }
    }
}

#[inline(never)]
fn other_than_number(slot: &Slot, m: &Machine) -> Plain {
    slot.read(m).map_or(Plain::Miss, Plain::of)
}

#[cold]
fn behind<'m>(m: &'m Machine, address: &crate::eval::data::Address) -> Option<&'m Value> {
    m.state.peek(address, m.list_low)
}

pub struct Cell<B, I>(pub B, pub I);

impl<B: Place, I: Operand> Place for Cell<B, I> {
    #[inline(always)]
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        match (self.1.get(m), self.0.read(m)?) {
            (Plain::Int(index), Value::Array(array)) => {
                array.cells().get(index.wrapping_sub(array.first_index(m.list_low)) as usize)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let list_low = m.list_low;
        let (Plain::Int(index), (Value::Array(array), _)) = (self.1.get(m), self.0.write(m)?) else {
            return None;
        };
        let array = Rc::get_mut(array)?;
        let (offset, items) = (index.wrapping_sub(array.first_index(list_low)) as usize, array.items);
        Some((array.cells_mut().get_mut(offset)?, items))
    }

    #[inline(always)]
    fn plain(&self, m: &Machine) -> Plain {
        let found = match (self.1.get(m), self.0.read(m)) {
            (Plain::Int(index), Some(Value::Array(array))) => {
                array.cells().get(index.wrapping_sub(array.first_index(m.list_low)) as usize).map(Plain::of)
            }
            (Plain::Int(index), Some(Value::Text(text))) => {
                text.chars.get(index.wrapping_sub(m.list_low) as usize).map(|&c| Plain::Char(Letter::new(c)))
            }
            _ => None,
        };
        found.unwrap_or(Plain::Miss)
    }
}

/// A field of a record of the expected type.
pub struct Field<B> {
    pub base: B,
    pub record: Type,
    pub index: usize,
    pub ty: Type,
}

impl<B: Place> Place for Field<B> {
    #[inline(always)]
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        match self.base.read(m)? {
            Value::Record(record) if record.ty == self.record => record.fields.get(self.index),
            _ => None,
        }
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        match self.base.write(m)?.0 {
            // A record is small, so a shared one is copied here.
            Value::Record(record) if record.ty == self.record => {
                Some((Rc::make_mut(record).fields.get_mut(self.index)?, self.ty))
            }
            _ => None,
        }
    }
}

/// What a pointer leads to, unless `adresse` made it.
pub struct Target<P>(pub P);

impl<P: Place> Place for Target<P> {
    #[inline(always)]
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        let &Value::Pointer(pointer) = self.0.read(m)? else { return None };
        Some(&m.state.heap.get(pointer)?.value).filter(|value| !matches!(value, Value::Ref(_)))
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let &Value::Pointer(pointer) = self.0.read(m)? else { return None };
        let cell = m.state.heap.get_mut(pointer).filter(|cell| !matches!(cell.value, Value::Ref(_)))?;
        Some((&mut cell.value, cell.ty))
    }
}

/// The record type that a field most likely belongs to, and the field's position in it.
pub fn with_position(types: &Types, base: Type, name: &Name) -> Option<(Type, usize)> {
    let record =
        types.record(base).or_else(|| types.records.iter().find(|record| record.position(name).is_some()))?;
    Some((record.ty, record.position(name)?))
}
