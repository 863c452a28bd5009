//! Places that can be borrowed straight from the machine.
//! They nest as types, so `t[i].x` is one function.

use std::hint::cold_path;
use std::rc::Rc;

use super::forms::LikelyField;
use super::operands::{Boxed, Operand};
use super::small::Small;
use crate::eval::data::{Array, Lookup, Member, Value, offset};
use crate::eval::machine::Machine;
use crate::resolve::ir::{ListsStart, Var};
use crate::resolve::types::Type;

pub trait Place: 'static {
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value>;

    /// With the type that it must keep.
    /// `None` too if something around it is shared and needs copying.
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)>;

    #[inline(always)]
    fn array<'m>(&self, m: &'m Machine) -> Option<&'m Array>
    where
        Self: Sized,
    {
        as_array(self.read(m)?)
    }

    #[inline(always)]
    fn array_mut<'m>(&self, m: &'m mut Machine) -> Option<&'m mut Array>
    where
        Self: Sized,
    {
        own_array(self.write(m)?.0)
    }

    #[inline(always)]
    fn small<T: Small>(&self, m: &Machine) -> Option<T>
    where
        Self: Sized,
    {
        T::of(self.read(m)?)
    }
}

/// The value of a place, as an operand.
pub struct Held<P>(pub P);

impl<T: Small, P: Place> Operand<T> for Held<P> {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Option<T> {
        self.0.small(m)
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

/// A variable's own slot. Masking the base gives a global's position and a local's
/// without a branch.
/// As a place it does not look behind a shared parameter, which is no small value.
#[derive(Clone, Copy)]
pub struct Slot {
    mask: u32,
    index: u32,
    pub ty: Type,
}

impl Slot {
    pub fn new(var: Var, ty: Type) -> Slot {
        Slot {
            mask: if var.global { 0 } else { u32::MAX },
            index: usize::from(var.slot) as u32,
            ty,
        }
    }

    #[inline(always)]
    pub fn position(self, m: &Machine) -> usize {
        (m.state.base as u32 & self.mask).wrapping_add(self.index) as usize
    }

    #[inline(always)]
    pub fn set(self, m: &mut Machine, value: Value) {
        let position = self.position(m);
        m.state.slots[position].set(value);
    }
}

impl Place for Slot {
    #[inline(always)]
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        m.state.slots.get(self.position(m))
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let position = self.position(m);
        Some((m.state.slots.get_mut(position)?, self.ty))
    }
}

/// A variable, or the caller's variable or element that it stands for.
/// With `ANY`, any other place too, at the cost of a call that would slow down all the rest.
#[derive(Clone, Copy)]
pub struct Passed<const ANY: bool>(pub Slot);

impl<const ANY: bool> Place for Passed<ANY> {
    #[inline(always)]
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        match self.0.read(m)? {
            Value::Alias(alias) => m.state.slots.get(alias.slot()),
            Value::Element(element) => m.element(*element),
            Value::Link(link) => m.state.heap.field(*link),
            Value::Ref(address) if ANY => m.state.peek(address),
            // With a `Ref` among them, as from a `Slot`: a fourth case would make a jump table.
            own => Some(own),
        }
    }

    #[inline(always)]
    fn array<'m>(&self, m: &'m Machine) -> Option<&'m Array> {
        match self.0.read(m)? {
            Value::Array(array) => Some(array),
            Value::Alias(alias) => as_array(m.state.slots.get(alias.slot())?),
            _ if ANY => as_array(self.read(m)?),
            Value::Element(element) => {
                cold_path();
                as_array(m.element(*element)?)
            }
            // A fourth case would turn them into a jump table.
            _ => None,
        }
    }

    #[inline(always)]
    fn array_mut<'m>(&self, m: &'m mut Machine) -> Option<&'m mut Array> {
        match *self.0.read(m)? {
            Value::Array(_) => own_array(self.0.write(m)?.0),
            Value::Alias(alias) => own_array(m.state.slots.get_mut(alias.slot())?),
            _ => self.row_mut(m),
        }
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        match self.0.read(m)? {
            own if !own.is_reference() => self.0.write(m),
            &Value::Alias(alias) => Some((m.state.slots.get_mut(alias.slot())?, alias.ty())),
            &Value::Element(element) => m.element_mut(element),
            &Value::Link(link) if ANY => m.state.peek_mut(&link.into(), &m.program.types),
            Value::Ref(address) if ANY => m.state.peek_mut(&address.clone(), &m.program.types),
            _ => None,
        }
    }
}

impl<const ANY: bool> Passed<ANY> {
    /// Inlined, its cases would turn the two usual ones into a jump table.
    #[cold]
    #[inline(never)]
    fn row_mut<'m>(&self, m: &'m mut Machine) -> Option<&'m mut Array> {
        own_array(self.write(m)?.0)
    }
}

#[inline(always)]
fn as_array(value: &Value) -> Option<&Array> {
    if let Value::Array(array) = value {
        Some(array)
    } else {
        None
    }
}

#[inline(always)]
pub fn own_array(value: &mut Value) -> Option<&mut Array> {
    if let Value::Array(array) = value {
        Rc::get_mut(array)
    } else {
        None
    }
}

pub struct Cell<B, I>(pub B, pub I, pub ListsStart);

impl<B: Place, I: Operand<i64>> Place for Cell<B, I> {
    #[inline(always)]
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        let index = self.1.get(m)?;
        self.0.array(m)?.at(index, || m.known_start(self.2))
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let (index, has_warned) = (self.1.get(m)?, m.has_warned_of_guess);
        self.0
            .array_mut(m)?
            .at_mut(index, || self.2.known(has_warned))
    }

    #[inline(always)]
    fn small<T: Small>(&self, m: &Machine) -> Option<T> {
        if !T::MAY_BE_CHARACTER {
            return T::of(self.read(m)?);
        }
        match (self.1.get(m)?, self.0.read(m)?) {
            (index, Value::Text(text)) => {
                T::of_character(*text.chars().get(offset(index, m.known_start(self.2)?)?)?)
            }
            (index, base) => T::of(as_array(base)?.at(index, || m.known_start(self.2))?),
        }
    }
}

/// An entry that a dictionary already has.
pub struct DictionaryPlace(pub Box<dyn Place>, pub Boxed<Lookup>);

impl Place for DictionaryPlace {
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        let Value::Dictionary(dictionary) = self.0.read(m)? else {
            return None;
        };
        dictionary.get(&self.1.get(m)?)
    }

    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let (key, (Value::Dictionary(dictionary), _)) = (self.1.get(m)?, self.0.write(m)?) else {
            return None;
        };
        let own = Rc::get_mut(dictionary)?;
        let items = own.items;
        Some((own.get_mut(&key)?, items))
    }
}

/// An element of an array whose indices are the values of an enumeration.
pub struct ByRank(pub Box<dyn Place>, pub Boxed<Member>);

impl Place for ByRank {
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        let (member, Value::Array(array)) = (self.1.get(m)?, self.0.read(m)?) else {
            return None;
        };
        array
            .at(member.rank().into(), || None)
            .filter(|_| array.indexed_by == member.ty())
    }

    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let member = self.1.get(m)?;
        own_array(self.0.write(m)?.0)
            .filter(|array| array.indexed_by == member.ty())?
            .at_mut(member.rank().into(), || None)
    }
}

/// `i`, `i + 1` or `i - 1` as an index.
pub struct Shifted(pub Slot, pub i64);

impl Operand<i64> for Shifted {
    #[inline(always)]
    fn get(&self, m: &Machine) -> Option<i64> {
        self.0.small::<i64>(m)?.checked_add(self.1)
    }
}

/// A field of a record of the expected type.
pub struct Field<B>(pub B, pub LikelyField);

impl<B: Place> Place for Field<B> {
    #[inline(always)]
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        let Field(base, field) = self;
        match base.read(m)? {
            Value::Record(record) if record.ty == field.record => record.fields.get(field.index),
            _ => None,
        }
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let Field(base, field) = self;
        match base.write(m)?.0 {
            Value::Record(record) if record.ty == field.record => {
                Some((Rc::get_mut(record)?.fields.get_mut(field.index)?, field.ty))
            }
            _ => None,
        }
    }
}

/// What a pointer leads to, unless `adresse` made it.
pub struct Pointee<P>(pub P);

impl<P: Place> Place for Pointee<P> {
    #[inline(always)]
    fn read<'m>(&self, m: &'m Machine) -> Option<&'m Value> {
        let &Value::Pointer(pointer) = self.0.read(m)? else {
            return None;
        };
        Some(&m.state.heap.get(pointer)?.value).filter(|value| !value.is_reference())
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let &Value::Pointer(pointer) = self.0.read(m)? else {
            return None;
        };
        let node = m
            .state
            .heap
            .get_mut(pointer)
            .filter(|node| !node.value.is_reference())?;
        Some((&mut node.value, node.ty))
    }
}
