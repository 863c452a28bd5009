//! Finds the value at a place, if that takes no copy and no error. `places.rs` does the rest.

use std::rc::Rc;

use super::{Address, Element, Key, Lookup, Root, Slot, State, Step, Value, fuel};
use crate::resolve::types::{Type, Types};

impl State {
    /// The place that a variable of this type is, or refers to.
    pub fn address_of_slot(&self, position: usize, ty: Type) -> Address {
        let referred = self.stack[position].address();
        referred.unwrap_or_else(|| Root::Slot(position, ty).into())
    }

    /// The slot's own value, or that of the place which it refers to.
    #[inline(always)]
    pub fn follow<'s>(&'s self, slot: &'s Slot) -> Option<&'s Value> {
        let mut slot = slot;
        if let Slot::Alias(alias) = slot {
            slot = self.stack.get(alias.slot())?;
        }
        if let Slot::Own(value) = slot {
            Some(value)
        } else if let Slot::Element(element) = slot {
            at(self.stack.value(element.slot())?, element.index())
        } else {
            self.follow_far(slot)
        }
    }

    /// The same where a link is most likely, as for a `var` pointer.
    #[inline(always)]
    pub fn follow_link<'s>(&'s self, slot: &'s Slot) -> Option<&'s Value> {
        match slot {
            Slot::Link(link) => {
                let Some(Slot::Own(Value::Record(record))) =
                    self.heap.get(link.pointer()).map(|node| &node.content)
                else {
                    return None;
                };
                let field = record.fields.at(link.field())?;
                link.index().map_or(Some(field), |index| at(field, index))
            }
            _ => self.follow_far(slot),
        }
    }

    /// Inlined, all the cases would make a jump table.
    #[cold]
    #[inline(never)]
    fn follow_far<'s>(&'s self, slot: &'s Slot) -> Option<&'s Value> {
        match slot {
            Slot::Link(_) => self.follow_link(slot),
            Slot::Path(address) => self.peek(address),
            Slot::Own(_) | Slot::Alias(_) | Slot::Element(_) => self.follow(slot),
        }
    }

    /// The same to be changed, with the type that it must keep. `ty` is that of the slot itself.
    /// It is `None` too if something around the place is shared.
    #[inline(always)]
    pub fn follow_mut(
        &mut self,
        position: usize,
        ty: Type,
        types: &Types,
    ) -> Option<(&mut Value, Type)> {
        let (mut position, mut ty) = (position, ty);
        if let Slot::Alias(alias) = *self.stack.get(position)? {
            (position, ty) = (alias.slot(), alias.ty());
        }
        let slot = self.stack.get(position)?;
        if let Slot::Own(_) = slot {
            Some((self.stack.value_mut(position)?, ty))
        } else if let Slot::Element(element) = *slot {
            self.element_mut(element)
        } else {
            self.follow_far_mut(position, types)
        }
    }

    #[inline(always)]
    pub fn element_mut(&mut self, element: Element) -> Option<(&mut Value, Type)> {
        at_mut(self.stack.value_mut(element.slot())?, element.index())
    }

    #[inline(never)]
    fn follow_far_mut(&mut self, position: usize, types: &Types) -> Option<(&mut Value, Type)> {
        match self.stack[position] {
            Slot::Link(link) => {
                let field = field_mut(
                    self.heap.value_mut(link.pointer())?.0,
                    link.field().rank(),
                    types,
                )?;
                match link.index() {
                    Some(index) => at_mut(field.0, index),
                    None => Some(field),
                }
            }
            Slot::Path(ref address) => self.peek_mut(&address.clone(), types),
            Slot::Own(_) | Slot::Alias(_) | Slot::Element(_) => None,
        }
    }

    /// A character inside a text has no value of its own.
    #[inline(never)]
    pub fn peek(&self, address: &Address) -> Option<&Value> {
        fuel::charge(address.path().len());
        address.path().iter().try_fold(self.root(address)?, part)
    }

    /// Whether writing there would make an end of an array count, as `Array::fillers` tells.
    pub fn is_in_a_filler(&self, address: &Address) -> bool {
        let mut whole = self.root(address);
        address.path().iter().any(|step| {
            let holds_filler = matches!((whole, step), (Some(Value::Array(array)), Step::Index(key, _))
                if key.position().is_some_and(|index| array.holds_filler(index)));
            whole = whole.and_then(|whole| part(whole, step));
            holds_filler
        })
    }

    pub fn root(&self, address: &Address) -> Option<&Value> {
        match address.root {
            Root::Slot(slot, _) => self.stack.value(slot),
            Root::Node(pointer) => self.heap.value(pointer),
        }
    }

    /// The same to be changed, with the type that it must keep.
    pub fn root_mut(&mut self, address: &Address) -> Option<(&mut Value, Type)> {
        match address.root {
            Root::Slot(slot, ty) => Some((self.stack.value_mut(slot)?, ty)),
            Root::Node(pointer) => self.heap.value_mut(pointer),
        }
    }

    /// A part that could be changed once unshared, with the type that it must keep.
    pub fn peek_shared(&self, address: &Address, types: &Types) -> Option<(&Value, Type)> {
        let mut steps = address.path().iter();
        steps.try_fold((self.root(address)?, Type::ANY), |(whole, _), step| {
            let ty = match (whole, step) {
                (Value::Record(record), Step::Field(index)) => {
                    types.fields(record.ty).get(*index)?.ty
                }
                (Value::Array(array), _) => array.items,
                (Value::Dictionary(dictionary), _) => dictionary.items,
                _ => return None,
            };
            Some((part(whole, step)?, ty))
        })
    }

    /// A place that can be changed as it is, with the type that it must keep.
    #[inline(never)]
    pub fn peek_mut(&mut self, address: &Address, types: &Types) -> Option<(&mut Value, Type)> {
        fuel::charge(address.path().len());
        let mut steps = address.path().iter();
        steps.try_fold(self.root_mut(address)?, |(whole, _), step| {
            match (whole, step) {
                (Value::Dictionary(dictionary), Step::Index(key, _)) => {
                    let own = Rc::get_mut(dictionary)?;
                    let items = own.items;
                    Some((own.look_up_mut(&Lookup::Key(key.clone()))?, items))
                }
                (whole, Step::Field(index)) => field_mut(whole, *index, types),
                (whole, Step::Index(Key(Value::Int(index)), start)) => {
                    at_mut(whole, (*index, start.first))
                }
                (_, Step::Index(..)) => None,
            }
        })
    }
}

#[inline(always)]
fn part<'v>(whole: &'v Value, step: &Step) -> Option<&'v Value> {
    match (whole, step) {
        (Value::Record(record), Step::Field(index)) => record.fields.get(*index),
        (Value::Dictionary(dictionary), Step::Index(key, _)) => dictionary.get(key),
        (Value::Array(array) | Value::Tuple(array), Step::Index(key, start)) => {
            array.at(key.position()?, || Some(start.first))
        }
        _ => None,
    }
}

#[inline(always)]
fn at(whole: &Value, (index, first): (i64, i64)) -> Option<&Value> {
    whole.as_array()?.at(index, || Some(first))
}

#[inline(always)]
fn at_mut(whole: &mut Value, (index, first): (i64, i64)) -> Option<(&mut Value, Type)> {
    whole.own_array()?.at_mut(index, || Some(first))
}

#[inline(always)]
fn field_mut<'v>(
    whole: &'v mut Value,
    index: usize,
    types: &Types,
) -> Option<(&'v mut Value, Type)> {
    let Value::Record(record) = whole else {
        return None;
    };
    let ty = types.fields(record.ty).get(index)?.ty;
    Some((Rc::get_mut(record)?.fields.get_mut(index)?, ty))
}
