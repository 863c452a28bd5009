//! A place passed to a parameter that shares it, or that shares it if it holds an array.

use std::rc::Rc;

use super::guess::Guess;
use super::operands::Operand;
use super::places::{Passed, Place, Slot, with_position};
use super::small::Small;
use crate::eval::compile::{Compiler, Eval, Mode};
use crate::eval::data::{Address, Alias, Element, Letter, Root, Step, Value};
use crate::eval::machine::Machine;
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;

type Reference = Box<dyn Fn(&Machine) -> Option<Value>>;

/// What a parameter takes without any conversion or error.
#[derive(Clone, Copy)]
struct Wanted {
    ty: Type,
    /// The type of its cells, if it is an array.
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
            _ => (!value.is_unset() && value.fits(self.ty)).then(|| self.is_shared || value.is_container()),
        }
    }
}

impl Slot {
    /// The variable that this one is or stands for.
    #[inline(always)]
    fn alias(self, m: &Machine) -> Option<Alias> {
        match *self.read(m)? {
            Value::Alias(alias) => Some(alias),
            Value::Element(_) | Value::Ref(_) => None,
            _ => Some(Alias::new(self.position(m), self.ty)),
        }
    }
}

impl Compiler<'_> {
    pub fn quick_argument(self, argument: &Expr, is_shared: bool, ty: Type, general: Eval) -> Eval {
        if self.mode == Mode::General || !self.is_quick_place(argument) {
            return general;
        }
        let types = &self.program.types;
        let wanted =
            Wanted { ty, items: types.items(ty).filter(|_| types.may_accept(ty, Type::LIST)), is_shared };
        if let ExprKind::Index(base, index) = &argument.kind
            && let Some(var) = base.as_var().filter(|_| !self.is_watched() && !self.is_dictionary(base))
        {
            return self.cell_argument(self.slot(var), index, wanted, general);
        }
        let Some(slot) = argument.as_var().map(|var| self.slot(var)) else {
            let (place, reference) = (self.any_place(argument), self.reference(argument));
            return Box::new(move |m| {
                let passed = place
                    .read(m)
                    .and_then(|value| if wanted.shares(value)? { reference(m) } else { Some(value.clone()) });
                passed.map_or_else(|| general(m), Ok)
            });
        };
        let any: Eval = Box::new(move |m| {
            let passed = Passed::<true>(slot).read(m).and_then(|value| match wanted.shares(value)? {
                true => slot.alias(m).map(Value::Alias).or_else(|| slot.read(m).cloned()),
                false => Some(value.clone()),
            });
            passed.map_or_else(|| general(m), Ok)
        });
        match self.guess(argument) {
            Guess::Int if !is_shared && i64::fits(ty) => {
                Box::new(move |m| slot.small(m).map_or_else(|| any(m), |value| Ok(Value::Int(value))))
            }
            _ => Box::new(move |m| {
                match slot.alias(m).filter(|alias| {
                    m.state.slots.get(alias.slot()).is_some_and(|held| wanted.shares(held) == Some(true))
                }) {
                    Some(alias) => Ok(Value::Alias(alias)),
                    None => any(m),
                }
            }),
        }
    }

    /// `t[i]`, which is shared as an `Element`. Tools know only the general form.
    fn cell_argument(self, array: Slot, index: &Expr, wanted: Wanted, general: Eval) -> Eval {
        let index = self.boxed::<i64>(index);
        let passed = move |m: &Machine| {
            let (index, slot) = (index.get(m)?, array.alias(m)?.slot());
            match m.state.slots.get(slot)? {
                Value::Array(array) => match array.at(index, m.list_low)? {
                    cell if wanted.shares(cell)? => {
                        Some(Value::Element(Element::new(slot, index.try_into().ok()?)))
                    }
                    cell => Some(cell.clone()),
                },
                Value::Text(text) if !wanted.is_shared && Letter::fits(wanted.ty) => {
                    Letter::new(*text.chars.get(index.wrapping_sub(m.list_low) as usize)?).value()
                }
                _ => None,
            }
        };
        Box::new(move |m| passed(m).map_or_else(|| general(m), Ok))
    }

    /// For `p^.x`, once it is known to exist.
    fn reference(self, place: &Expr) -> Reference {
        match &place.kind {
            ExprKind::Field(base, name)
                if let (ExprKind::Deref(pointer), Some((_, field))) =
                    (&base.kind, with_position(&self.program.types, base.ty, name)) =>
            {
                let pointer = self.any_place(pointer);
                Box::new(move |m| {
                    let &Value::Pointer(pointer) = pointer.read(m)? else { return None };
                    Some(Value::Ref(Rc::new(Address {
                        root: Root::Cell(pointer),
                        path: vec![Step::Field(field)],
                    })))
                })
            }
            _ => Box::new(|_| None),
        }
    }
}
