//! Places that can be borrowed straight from the machine.
//! They nest as types, so `t[i].x` is one function.

use std::rc::Rc;

use super::forms::LikelyField;
use super::operands::{Boxed, Operand};
use super::small::Small;
use super::variables::{ArrayVariable, View};
use crate::eval::data::{Array, Key, Lookup, Pointer, Value, offset};
use crate::eval::machine::Machine;
use crate::resolve::ir::ListsStart;
use crate::resolve::types::Type;

pub trait Place: 'static {
    fn read<'m>(&self, view: View<'m>) -> Option<&'m Value>;

    /// With the type that it must keep.
    /// It is `None` too if something around the place is shared and needs copying.
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)>;

    #[inline(always)]
    fn small<T: Small>(&self, view: View) -> Option<T>
    where
        Self: Sized,
    {
        T::of(self.read(view)?)
    }

    #[inline(always)]
    fn put<T: Small>(&self, m: &mut Machine, value: T) -> Option<()>
    where
        Self: Sized,
    {
        let (element, ty) = self.write(m)?;
        value.put(element, ty)
    }
}

/// The value of a place, as an operand.
pub struct Held<P>(pub P);

impl<T: Small, P: Place> Operand<T> for Held<P> {
    #[inline(always)]
    fn get(&self, view: View) -> Option<T> {
        self.0.small(view)
    }
}

impl Place for Box<dyn Place> {
    #[inline(always)]
    fn read<'m>(&self, view: View<'m>) -> Option<&'m Value> {
        (**self).read(view)
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        (**self).write(m)
    }
}

/// What comes before an index.
pub trait Indexed: 'static {
    fn whole<'m>(&self, view: View<'m>) -> Option<&'m Value>;
    fn array<'m>(&self, view: View<'m>) -> Option<&'m Array>;
    fn array_mut<'m>(&self, m: &'m mut Machine) -> Option<&'m mut Array>;
}

impl<P: Place> Indexed for P {
    #[inline(always)]
    fn whole<'m>(&self, view: View<'m>) -> Option<&'m Value> {
        self.read(view)
    }

    #[inline(always)]
    fn array<'m>(&self, view: View<'m>) -> Option<&'m Array> {
        let whole = self.read(view)?;
        if let Value::Array(array) = whole {
            return Some(array);
        }
        std::hint::cold_path();
        if let Value::Tuple(parts) = whole {
            Some(parts)
        } else {
            None
        }
    }

    #[inline(always)]
    fn array_mut<'m>(&self, m: &'m mut Machine) -> Option<&'m mut Array> {
        self.write(m)?.0.own_array()
    }
}

impl Indexed for ArrayVariable {
    #[inline(always)]
    fn whole<'m>(&self, view: View<'m>) -> Option<&'m Value> {
        self.variable.read(view)
    }

    #[inline(always)]
    fn array<'m>(&self, view: View<'m>) -> Option<&'m Array> {
        self.array(view)
    }

    #[inline(always)]
    fn array_mut<'m>(&self, m: &'m mut Machine) -> Option<&'m mut Array> {
        self.array_mut(m)
    }
}

/// An element of an array, or a character of a text.
pub struct Item<B, I>(pub B, pub I, pub ListsStart);

impl<B: Indexed, I: Operand<i64>> Place for Item<B, I> {
    #[inline(always)]
    fn read<'m>(&self, view: View<'m>) -> Option<&'m Value> {
        let index = self.1.get(view)?;
        self.0
            .array(view)?
            .at(index, || view.state.known_start(self.2))
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let (index, has_warned) = (m.get(&self.1)?, m.state.has_warned_of_guess);
        self.0
            .array_mut(m)?
            .at_mut(index, || self.2.known(has_warned))
    }

    #[inline(always)]
    fn small<T: Small>(&self, view: View) -> Option<T> {
        if !T::MAY_BE_CHARACTER {
            return T::of(self.read(view)?);
        }
        let start = || view.state.known_start(self.2);
        match (self.1.get(view)?, self.0.whole(view)?) {
            (index, Value::Text(text)) => {
                T::of_character(*text.chars().get(offset(index, start()?)?)?)
            }
            (index, base) => T::of(base.as_array()?.at(index, start)?),
        }
    }

    /// Writing just past the end of an array that grows adds an element.
    #[inline(always)]
    fn put<T: Small>(&self, m: &mut Machine, value: T) -> Option<()> {
        let (index, has_warned) = (m.get(&self.1)?, m.state.has_warned_of_guess);
        let array = self.0.array_mut(m)?;
        if let Some((element, ty)) = array.at_mut(index, || self.2.known(has_warned)) {
            return value.put(element, ty);
        }
        std::hint::cold_path();
        let is_new = array.is_next(index, self.2.known(has_warned)) && T::fits(array.items);
        is_new.then(|| array.push_within_capacity(|| value.value()))?
    }
}

/// An entry that a dictionary already has, or an element whose index is no number.
pub struct Keyed(pub Box<dyn Place>, pub Boxed<Lookup>);

/// The index that a letter or a value of an enumeration stands for in an array.
#[inline(always)]
fn rank(array: &Array, key: &Lookup) -> Option<i64> {
    match *key {
        Lookup::Key(Key(Value::Enumerated(member))) if member.ty() == array.indexed_by => {
            Some(member.rank().into())
        }
        Lookup::Key(Key(Value::Char(letter))) if array.indexed_by == Type::CHARACTER => {
            Some(letter.code())
        }
        Lookup::Key(_) | Lookup::Position(_) => None,
    }
}

impl Place for Keyed {
    fn read<'m>(&self, view: View<'m>) -> Option<&'m Value> {
        match (self.0.read(view)?, &self.1.get(view)?) {
            (Value::Dictionary(dictionary), key) => dictionary.look_up(key),
            (Value::Array(array), key) => array.at(rank(array, key)?, || None),
            _ => None,
        }
    }

    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        match (&m.get(&self.1)?, self.0.write(m)?.0) {
            (key, Value::Dictionary(dictionary)) => {
                let own = Rc::get_mut(dictionary)?;
                let items = own.items;
                Some((own.look_up_mut(key)?, items))
            }
            (key, whole) => {
                let array = whole.own_array()?;
                array.at_mut(rank(array, key)?, || None)
            }
        }
    }
}

/// A field of a record of the expected type.
pub struct Field<B>(pub B, pub LikelyField);

impl<B: Place> Place for Field<B> {
    #[inline(always)]
    fn read<'m>(&self, view: View<'m>) -> Option<&'m Value> {
        let Field(base, field) = self;
        match base.read(view)? {
            Value::Record(record) if record.ty == field.record => record.fields.at(field.position),
            _ => None,
        }
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let Field(base, field) = self;
        match base.write(m)?.0 {
            Value::Record(record) if record.ty == field.record => Some((
                Rc::get_mut(record)?.fields.at_mut(field.position)?,
                field.ty,
            )),
            _ => None,
        }
    }
}

/// What a pointer leads to, unless `adresse` made it.
pub struct Pointee<P>(pub P);

impl<P: Place> Place for Pointee<P> {
    #[inline(always)]
    fn read<'m>(&self, view: View<'m>) -> Option<&'m Value> {
        view.state
            .heap
            .value(self.0.small::<Option<Pointer>>(view)??)
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let pointer = self.0.small::<Option<Pointer>>(m.view()?)??;
        m.state.heap.value_mut(pointer)
    }
}
