//! A place passed to a parameter that shares it, or that shares it if it holds an array.

use super::forms::{Fast, FastPlace, LikelyField, Path};
use super::guess::Guess;
use super::operands::{Boxed, Operand};
use super::places::{Passed, Place, Slot};
use super::small::Small;
use crate::eval::compile::{Compiler, Eval};
use crate::eval::data::{
    Address, Alias, Element, Letter, Link, Pointer, Root, Step, Value, offset,
};
use crate::eval::machine::Machine;
use crate::resolve::ir::{Expr, ListsStart};
use crate::resolve::types::Type;

/// What a parameter takes without any conversion or error.
#[derive(Clone, Copy)]
struct Wanted {
    ty: Type,
    /// The type of its elements, if it is an array.
    items: Option<Type>,
    is_shared: bool,
}

impl Wanted {
    /// `Some(true)` to share the place, `Some(false)` to copy the value.
    #[inline(always)]
    fn shares(self, value: &Value) -> Option<bool> {
        match value {
            Value::Array(array) => {
                let are_alike =
                    |items| items == array.items || items == Type::ANY || array.items == Type::ANY;
                (self.ty == Type::ANY || self.items.is_some_and(are_alike)).then_some(true)
            }
            _ => (!value.is_unset() && value.fits(self.ty))
                .then(|| self.is_shared || value.is_container()),
        }
    }
}

impl Slot {
    /// The variable that this one is or stands for.
    #[inline(always)]
    fn alias(self, m: &Machine) -> Option<Alias> {
        match *self.read(m)? {
            Value::Alias(alias) => Some(alias),
            Value::Element(_) | Value::Link(_) | Value::Ref(_) => None,
            _ => Some(Alias::new(self.position(m), self.ty)),
        }
    }
}

impl Compiler<'_> {
    pub fn fast_argument(self, argument: &Expr, is_shared: bool, ty: Type, general: Eval) -> Eval {
        let Some(place) = self.fast_place(argument) else {
            return general;
        };
        let types = &self.program.types;
        let wanted = Wanted {
            ty,
            items: types.items(ty).filter(|_| types.may_accept(ty, Type::LIST)),
            is_shared,
        };
        match place.path() {
            Path::Variable(var) => {
                self.variable_argument(self.slot(*var), self.guess(argument), wanted, general)
            }
            Path::Index(base, index)
                if let Path::Variable(array) = *base.path()
                    && !self.is_watched()
                    && !self.is_dictionary(base.expr()) =>
            {
                let next = self.other_argument(&place, wanted, general);
                self.element_argument(
                    self.slot(array),
                    index,
                    self.lists_start(base.expr()),
                    wanted,
                    next,
                )
            }
            Path::Field(record, field)
                if is_shared
                    && let Path::Deref(pointer) = record.path()
                    && let Path::Variable(var) = *pointer.path() =>
            {
                let next = self.other_argument(&place, wanted, general);
                link_argument(Passed::<false>(self.slot(var)), *field, wanted, next)
            }
            Path::Index(..) | Path::Field(..) | Path::Deref(_) => {
                self.other_argument(&place, wanted, general)
            }
        }
    }

    fn other_argument(self, place: &FastPlace, wanted: Wanted, general: Eval) -> Eval {
        let (place, address) = (self.any_place(place), self.address(place));
        Box::new(move |m| {
            let passed = place.read(m).and_then(|value| {
                if wanted.shares(value)? {
                    address.get(m).map(Value::from)
                } else {
                    Some(value.clone())
                }
            });
            passed.map_or_else(|| general(m), Ok)
        })
    }

    fn variable_argument(self, slot: Slot, guess: Guess, wanted: Wanted, general: Eval) -> Eval {
        let any: Eval = Box::new(move |m| {
            let passed =
                Passed::<true>(slot)
                    .read(m)
                    .and_then(|value| match wanted.shares(value)? {
                        true => slot
                            .alias(m)
                            .map(Value::Alias)
                            .or_else(|| slot.read(m).cloned()),
                        false => Some(value.clone()),
                    });
            passed.map_or_else(|| general(m), Ok)
        });
        if guess != Guess::Int || wanted.is_shared || !i64::fits(wanted.ty) {
            return any;
        }
        Box::new(move |m| {
            slot.small(m)
                .map_or_else(|| any(m), |value| Ok(Value::Int(value)))
        })
    }

    /// `t[i]`, which is shared as an `Element`. Tools know only the general form.
    fn element_argument(
        self,
        array: Slot,
        index: &Fast,
        start: ListsStart,
        wanted: Wanted,
        general: Eval,
    ) -> Eval {
        let index = self.boxed::<i64>(index);
        let passed = move |m: &Machine| {
            let (index, slot) = (index.get(m)?, array.alias(m)?.slot());
            match m.state.slots.get(slot)? {
                Value::Array(array) => match array.at(index, || m.known_start(start))? {
                    element if wanted.shares(element)? => {
                        let counts_as_main_file =
                            array.first_index(start.first) == array.first_index(m.lists_start);
                        let index = counts_as_main_file.then_some(index)?;
                        Some(Value::Element(Element::new(slot, index.try_into().ok()?)))
                    }
                    element => Some(element.clone()),
                },
                Value::Text(text) if !wanted.is_shared && Letter::fits(wanted.ty) => {
                    Letter::new(*text.chars().get(offset(index, m.known_start(start)?)?)?).value()
                }
                _ => None,
            }
        };
        Box::new(move |m| passed(m).map_or_else(|| general(m), Ok))
    }

    /// Of a place that is known to exist.
    fn address(self, place: &FastPlace) -> Boxed<Address> {
        let with = |mut address: Address, step| {
            address.push(step);
            Some(address)
        };
        match place.path() {
            Path::Variable(var) => {
                let slot = self.slot(*var);
                Boxed::computed(move |m| Some(m.address_of_slot(slot.position(m), slot.ty)))
            }
            Path::Index(base, index) => {
                let start = self.lists_start(base.expr());
                let (base, index) = (self.address(base), self.key(index));
                Boxed::computed(move |m| {
                    with(base.get(m)?, Step::Index(index.get(m)?.into(), start))
                })
            }
            &Path::Field(ref base, field) => self
                .address(base)
                .then(move |base| with(base, Step::Field(field.index))),
            Path::Deref(pointer) => {
                let pointer = self.any_place(pointer);
                Boxed::computed(move |m| {
                    Some(Root::Node(Option::<Pointer>::of(pointer.read(m)?)??).into())
                })
            }
        }
    }
}

/// `p^.x`, for a shared parameter.
fn link_argument(pointer: impl Place, field: LikelyField, wanted: Wanted, next: Eval) -> Eval {
    let link = move |m: &Machine| {
        let pointer = pointer.small::<Option<Pointer>>(m)??;
        let Value::Record(record) = &m.state.heap.get(pointer)?.value else {
            return None;
        };
        // What a field holds is of its type.
        let is_right = field.ty == wanted.ty || wanted.shares(record.fields.get(field.index)?)?;
        Link::new(pointer, field.index).filter(|_| record.ty == field.record && is_right)
    };
    Box::new(move |m| link(m).map_or_else(|| next(m), |link| Ok(Value::Link(link))))
}
