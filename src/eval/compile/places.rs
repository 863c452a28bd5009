//! The general closures that read a variable or a field, and those that work out a place.

use super::{Compiler, Eval, Locate, tally};
use crate::eval::data::{Step, Value};
use crate::eval::machine::Machine;
use crate::eval::messages;
use crate::eval::stop::{Run, Stop};
use crate::resolve::ir::{Expr, ExprKind, RoutineId, Var};
use crate::resolve::types::Type;
use crate::source::Span;
use crate::syntax::ast::Name;

impl Compiler<'_> {
    /// The one notion of a place, for assignment, `lire`, shared parameters and `adresse`.
    pub fn place(self, place: &Expr) -> Locate {
        self.kept(place, |this| this.unkept_place(place))
    }

    fn unkept_place(self, place: &Expr) -> Locate {
        let span = place.span;
        match &place.kind {
            ExprKind::Var(var) => {
                let variable = self.variable(*var);
                tally::general(Box::new(move |m| {
                    Ok(m.state
                        .address_of_slot(variable.position(&m.state), variable.ty))
                }))
            }
            ExprKind::Index(base, index) => {
                let start = self.lists_start(base);
                let (base, index) = (self.place(base), self.value(index));
                Box::new(move |m| {
                    let (mut address, index) = (base(m)?, index(m)?);
                    address.push(Step::Index(m.key(&index, span)?, start));
                    Ok(address)
                })
            }
            ExprKind::Field(base, name) => self.field_place(base, name),
            ExprKind::Deref(pointer) => {
                let (at, pointer) = (pointer.span, self.value(pointer));
                Box::new(move |m| pointer(m).and_then(|pointer| m.follow(&pointer, at)))
            }
            _ => {
                let value = self.value(place);
                Box::new(move |m| {
                    Err(value(m)
                        .err()
                        .unwrap_or_else(|| messages::place_gone(span).into()))
                })
            }
        }
    }

    fn field_place(self, base: &Expr, name: &Name) -> Locate {
        let (at, known) = (base.span, self.program.types.likely_field(base.ty, name));
        let (base, name) = (self.place(base), name.clone());
        Box::new(move |m| {
            let mut address = base(m)?;
            let (mut ty, mut record) = m.inspect(&address, at)?;
            if let Value::Pointer(_) = record {
                address = m.follow(&record, at)?;

                (ty, record) = m.inspect(&address, at)?;
            }
            let index = match m
                .program
                .types
                .record(ty)
                .and_then(|shape| shape.position(&name))
            {
                Some(index) if record.is_unset() => index,
                _ => field_index(m, &m.defined(record, at)?, known, &name, at)?,
            };
            address.push(Step::Field(index));
            Ok(address)
        })
    }

    pub fn field(self, base: &Expr, name: &Name, span: Span) -> Eval {
        let (at, known) = (base.span, self.program.types.likely_field(base.ty, name));
        let (base, name) = (self.value(base), name.clone());
        Box::new(move |m| {
            let mut record = base(m)?;
            if let Value::Pointer(_) = record {
                record = m.load(&m.follow(&record, at)?, at)?;
            }
            let index = field_index(m, &record, known, &name, at)?;
            let Value::Record(record) = record else {
                return Ok(Value::Unset);
            };
            m.defined(record.fields[index].clone(), span)
        })
    }

    pub fn value_of_variable(self, var: Var, span: Span) -> Eval {
        let (variable, routine) = (self.variable(var), self.routine);
        Box::new(move |m| {
            let position = variable.position(&m.state);
            let value = match m.state.stack.value(position) {
                Some(value) => value.clone(),
                None => m.load(&m.state.address_of_slot(position, Type::ANY), span)?,
            };
            if value.is_unset() {
                Err(unset(m, routine, var, span))
            } else {
                Ok(value)
            }
        })
    }
}

fn field_index(
    m: &Machine,
    record: &Value,
    known: Option<(Type, usize)>,
    name: &Name,
    span: Span,
) -> Run<usize> {
    match (record, known) {
        (Value::Record(record), Some((ty, index))) if record.ty == ty => Ok(index),
        _ => m.field_index(record, name, span),
    }
}

#[cold]
fn unset(m: &Machine, routine: Option<RoutineId>, var: Var, span: Span) -> Stop {
    let variable = m.program.variable(routine, var);
    // A function that gives its result by its name reads that variable at its closer.
    let is_result = routine.is_some_and(|index| {
        m.program.routines[index].name.key == variable.name.key
            && m.program.routines[index].body.end == span
    });
    if is_result {
        messages::no_return(span, &variable.name).into()
    } else if variable.shadows {
        messages::unset_own_variable(span, &variable.name).into()
    } else {
        messages::unset_variable(span, &variable.name).into()
    }
}
