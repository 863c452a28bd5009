//! Stores a value of any kind, without working out an address where that can be avoided.

use std::rc::Rc;

use super::places::Place;
use super::variables::Variable;
use crate::eval::compile::{Compiler, Eval, Locate};
use crate::eval::data::{Address, Array, Key, Value};
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::resolve::ir::{Expr, ExprKind, ListsStart};
use crate::resolve::types::Type;
use crate::source::Span;

pub struct Store {
    variable: Option<Variable>,
    place: Option<Box<dyn Place>>,
    /// For `base[index]`, which may be a new element or an entry of a dictionary.
    container: Option<(Box<dyn Place>, Eval, ListsStart)>,
    /// Looking for an entry before making it would hash its key twice.
    is_entry: bool,
    general: Locate,
    /// The variable stops standing for the caller's array once it is assigned.
    is_rebound_alone: bool,
    span: Span,
    value_span: Span,
}

impl Compiler<'_> {
    pub fn store(self, target: &Expr, value_span: Span) -> Store {
        let var = target.as_var();
        let is_rebound_alone =
            var.is_some_and(|var| self.program.is_rebound_alone(var.id(self.routine)));
        let place = self.fast_place(target).filter(|_| !is_rebound_alone);
        let (container, is_entry) = match &target.kind {
            ExprKind::Index(base, index)
                if !index.has_effects()
                    && let Some(whole) = self.fusable_place(base) =>
            {
                let container = (
                    self.boxed_place(&whole),
                    self.value(index),
                    self.lists_start(base),
                );
                (Some(container), self.is_dictionary(base))
            }
            _ => (None, false),
        };
        let general = if place.is_some() {
            self.without_fast_paths()
        } else {
            self
        };
        Store {
            variable: var.map(|var| self.variable(var)),
            place: place.as_ref().map(|place| self.boxed_place(place)),
            container,
            is_entry,
            is_rebound_alone,
            general: general.place(target),
            span: target.span,
            value_span,
        }
    }
}

impl Store {
    #[inline(always)]
    pub fn put(&self, m: &mut Machine, value: Value) -> Run<()> {
        if let Some(variable) = self.variable
            && let Some(own) = variable.own(m).filter(|_| value.fits(variable.ty))
        {
            own.set(value);
            return Ok(());
        }
        self.put_elsewhere(m, value)
    }

    /// With its type, if it exists and nothing around it is shared. The place has no effects.
    pub fn element<'m>(&self, m: &'m mut Machine) -> Run<Option<(&'m mut Value, Type)>> {
        if let Some(place) = &self.place
            && m.view().and_then(|view| place.read(view)).is_some()
        {
            return Ok(place.write(m));
        }
        let address = self.address(m)?;
        Ok(m.state.peek_mut(&address, &m.program.types))
    }

    fn address(&self, m: &mut Machine) -> Run<Address> {
        if let Some(variable) = self.variable.filter(|_| self.is_rebound_alone)
            && let Some(address) = m.state.stack[variable.position(&m.state)].address()
        {
            let copy = m.load(&address, self.span)?;
            variable.set(m, copy);
        }
        (self.general)(m)
    }

    #[inline(never)]
    fn put_elsewhere(&self, m: &mut Machine, value: Value) -> Run<()> {
        if let Some(place) = self.place.as_ref().filter(|_| !self.is_entry)
            && let Some((element, _)) = place.write(m).filter(|(_, ty)| value.fits(*ty))
        {
            element.set(value);
            return Ok(());
        }
        self.put_inside(m, value)
    }

    /// Makes a new entry or a new last element, or else takes the general way.
    #[inline(never)]
    fn put_inside(&self, m: &mut Machine, value: Value) -> Run<()> {
        if let Some((container, index, start)) = &self.container
            && m.view()
                .and_then(|view| container.read(view))
                .is_some_and(Value::is_container)
        {
            let (key, lists_start) = (Key::new(&index(m)?), m.state.known_start(*start));
            match (container.write(m).map(|(whole, _)| whole), key) {
                (Some(Value::Dictionary(dictionary)), Some(key)) => {
                    if let Some(own) = Rc::get_mut(dictionary).filter(|own| value.fits(own.items)) {
                        own.entry(&key, self.span)?.set(value);
                        return Ok(());
                    }
                }
                (Some(whole), Some(Key(Value::Int(index)))) => {
                    let takes = |array: &&mut Array| {
                        array.is_next(index, lists_start) && value.fits(array.items)
                    };
                    if let Some(array) = whole.own_array().filter(takes) {
                        return Ok(array.push(value, self.span)?);
                    }
                }
                _ => {}
            }
        }
        let address = self.address(m)?;
        m.store(&address, value, self.span, self.value_span)
    }
}
