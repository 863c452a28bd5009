//! A variable, as the debugger and a session show it.

use serde::Serialize;

use crate::eval::data::{Printer, State};
use crate::resolve::ir::{Program, VariableId};
use crate::resolve::types::Type;

/// A longer value is cut.
const LONGEST: usize = 200;

#[derive(Debug, PartialEq, Serialize)]
pub struct Variable {
    pub name: String,
    /// In French.
    pub declared_type: Option<String>,
    pub value: Option<String>,
}

impl Variable {
    /// A routine's is taken from the call at `base`.
    pub(crate) fn of(program: &Program, state: &State, base: usize, id: VariableId) -> Variable {
        let variable = program.variable_of(id);
        Variable {
            name: variable.name.text.to_string(),
            declared_type: (variable.ty != Type::ANY).then(|| program.types.name(variable.ty)),
            value: Printer::variable(program, state, base, id.as_var(), LONGEST),
        }
    }
}
