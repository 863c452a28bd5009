//! Which variables a trace shows.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::load::Compiled;
use crate::resolve::ir::{Program, VariableId};
use crate::resolve::scope::Origin;
use crate::source::fold;

/// With each one's name: `n`, or `pgcd.n` for a routine's.
pub struct Columns(pub(super) IndexMap<VariableId, Rc<str>>);

pub struct UnknownVariable {
    pub name: String,
    pub known: Vec<String>,
}

struct Candidate<'a> {
    id: VariableId,
    name: &'a str,
    full_name: String,
    is_constant: bool,
}

impl Columns {
    pub fn every(compiled: &Compiled) -> Columns {
        Columns::all(&compiled.program)
    }

    /// Without any name, every variable that is no constant.
    pub fn named(compiled: &Compiled, wanted: &[String]) -> Result<Columns, UnknownVariable> {
        if wanted.is_empty() {
            return Ok(Columns::all(&compiled.program));
        }
        let all = candidates(&compiled.program);
        let mut chosen = Vec::new();
        for name in wanted.iter().map(|name| name.trim()) {
            let matching = |is_same: &dyn Fn(&str) -> bool| -> Vec<&Candidate> {
                all.iter()
                    .filter(|each| is_same(each.name) || is_same(&each.full_name))
                    .collect()
            };
            let exact = matching(&|other| other == name);
            let found = if exact.is_empty() {
                matching(&|other| fold(other) == fold(name))
            } else {
                exact
            };
            if found.is_empty() {
                let known = all.iter().map(|each| each.full_name.clone()).collect();
                return Err(UnknownVariable {
                    name: name.to_owned(),
                    known,
                });
            }
            chosen.extend(found);
        }
        Ok(Columns::of(chosen))
    }

    pub(crate) fn all(program: &Program) -> Columns {
        Columns::of(candidates(program).iter().filter(|each| !each.is_constant))
    }

    fn of<'a>(chosen: impl IntoIterator<Item = &'a Candidate<'a>>) -> Columns {
        Columns(
            chosen
                .into_iter()
                .map(|each| (each.id, each.full_name.as_str().into()))
                .collect(),
        )
    }
}

fn candidates(program: &Program) -> Vec<Candidate<'_>> {
    let of_scope = |routine| {
        program
            .own_variables(routine)
            .map(move |(var, variable)| Candidate {
                id: var.id(routine),
                name: &variable.name.text,
                full_name: program.full_name(routine, variable),
                is_constant: variable.origin == Origin::Constant,
            })
    };
    program
        .bodies()
        .flat_map(|(routine, _)| of_scope(routine))
        .collect()
}
