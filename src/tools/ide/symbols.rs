//! What there is to say of each thing that a program names.

use super::Analysis;
use crate::diagnostic::listed;
use crate::resolve::infer::{Inference, Inferred};
use crate::resolve::ir::RoutineId;
use crate::resolve::mentions::Symbol;
use crate::resolve::scope::Origin;
use crate::resolve::types::{Field, Type, Types};
use crate::source::Span;
use crate::syntax::print;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Variable,
    Constant,
    Parameter,
    Routine,
    Type,
    Field,
    /// Of an enumeration.
    Value,
    Builtin,
}

impl Analysis {
    /// As its definition spells it.
    pub(super) fn name(&self, symbol: Symbol) -> &str {
        let program = self.program();
        match symbol {
            Symbol::Variable(id) => &program.variable_of(id).name.text,
            Symbol::Routine(id) => &program.routines[id].name.text,
            Symbol::Type(span) => self.compiled.sources.slice(span),
            Symbol::Field(record, rank) => &self.field(record, rank).name.text,
            Symbol::Value(ty, rank) => {
                let enumeration = program.types.enumeration(ty);
                enumeration.map_or("", |all| &all.values[rank as usize])
            }
        }
    }

    pub(super) fn kind(&self, symbol: Symbol) -> Kind {
        match symbol {
            Symbol::Variable(id) => match self.program().variable_of(id).origin {
                Origin::Constant => Kind::Constant,
                Origin::Parameter => Kind::Parameter,
                Origin::Declared | Origin::Counter | Origin::Assigned | Origin::Hidden => {
                    Kind::Variable
                }
            },
            Symbol::Routine(_) => Kind::Routine,
            Symbol::Type(_) => Kind::Type,
            Symbol::Field(..) => Kind::Field,
            Symbol::Value(..) => Kind::Value,
        }
    }

    pub(super) fn definition_of(&self, symbol: Symbol) -> Option<Span> {
        let mut mentions = self.mentions.iter();
        let found = mentions.find(|each| each.defines && each.symbol == symbol)?;
        Some(found.span)
    }

    /// The routine that alone can name it.
    pub(super) fn owner(&self, symbol: Symbol) -> Option<RoutineId> {
        match symbol {
            Symbol::Variable(id) => id.owner,
            Symbol::Routine(_) | Symbol::Type(_) | Symbol::Field(..) | Symbol::Value(..) => None,
        }
    }

    /// Its declared type, or a routine's header.
    pub(super) fn detail(&self, symbol: Symbol) -> Option<String> {
        let program = self.program();
        let ty = match symbol {
            Symbol::Variable(id) => program.variable_of(id).ty,
            Symbol::Field(record, rank) => self.field(record, rank).ty,
            Symbol::Value(ty, _) => ty,
            Symbol::Routine(id) => {
                return Some(print::signature(&program.routines[id].source.signature));
            }
            Symbol::Type(_) => return None,
        };
        (ty != Type::ANY).then(|| program.types.name(ty))
    }

    /// From the values that it is given, for what has no declared type.
    pub(super) fn inferred_type(&self, symbol: Symbol) -> Option<String> {
        let inference = || Inference::new(self.program());
        let held = match symbol {
            Symbol::Variable(id) => inference().variable(id),
            Symbol::Field(record, rank) => inference().field(record, rank),
            Symbol::Routine(_) | Symbol::Type(_) | Symbol::Value(..) => return None,
        };
        let mut types = self.program().types.clone();
        match &held {
            Inferred::Tuple(parts) => {
                let names = parts.iter().map(|part| type_name(part, &mut types));
                Some(format!("({})", listed(names)))
            }
            _ => (held.as_type(&mut types) != Type::ANY).then(|| type_name(&held, &mut types)),
        }
    }

    fn field(&self, record: Type, rank: usize) -> &Field {
        &self.program().types.fields(record)[rank]
    }
}

fn type_name(held: &Inferred, types: &mut Types) -> String {
    let ty = held.as_type(types);
    types.name(ty)
}
