//! The author's names, changed only where Python needs it.

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;
use unicode_normalization::UnicodeNormalization;

use super::helpers;
use crate::resolve::ir::{Program, Reach, RoutineId, SlotId, VariableId};
use crate::resolve::types::Type;

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except finally for \
    from global if import in is lambda nonlocal not or pass raise return try while with yield field mro";
const BUILT_IN: &str = "abs all any bool chr dict enumerate float format getattr hasattr id input int isinstance iter len list map max \
    min object open ord print property range repr reversed sorted next frozenset ValueError str sum super type vars zip EOFError IndexError OverflowError UnicodeDecodeError tuple annotations";

pub struct Names {
    pub routines: TiVec<RoutineId, String>,
    pub types: FxHashMap<Type, String>,
    variables: FxHashMap<VariableId, String>,
    /// Everything that stands at the top of the module.
    outer: FxHashSet<String>,
    locals: TiVec<RoutineId, FxHashSet<String>>,
}

/// A field or a value of an enumeration.
/// One final `_` is always ours, so that printing can remove it.
pub fn member(name: &str) -> String {
    let name = identifier(name);
    if name.ends_with('_') || KEYWORDS.split(' ').any(|word| word == name) {
        name + "_"
    } else {
        name
    }
}

fn identifier(name: &str) -> String {
    let name: String = name
        .nfkc()
        .map(|c| if c.is_alphanumeric() { c } else { '_' })
        .collect();
    if name.starts_with("__") {
        format!("v{name}")
    } else {
        name
    }
}

fn unused(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let name = identifier(wanted);
    let numbered = |number: usize| match number {
        0 => name.clone(),
        1 => format!("{name}_"),
        _ => format!("{name}_{number}"),
    };
    // By doubling then halving, since a long program may want one name thousands of times.
    let (mut low, mut free) = (0, 0);
    while is_taken(&numbered(free)) {
        (low, free) = (free + 1, 2 * free + 1);
    }
    while low < free {
        let middle = low.midpoint(free);
        if is_taken(&numbered(middle)) {
            low = middle + 1
        } else {
            free = middle
        }
    }
    numbered(free)
}

impl Names {
    pub fn new(program: &Program, reach: &Reach) -> Names {
        let mut outer: FxHashSet<String> = KEYWORDS
            .split(' ')
            .chain(BUILT_IN.split(' '))
            .chain(helpers::names())
            .map(str::to_owned)
            .collect();
        let mut claim = |wanted: &str| {
            let name = unused(wanted, |name| outer.contains(name));
            outer.insert(name.clone());
            name
        };
        let records = program
            .types
            .records
            .iter()
            .map(|record| (record.ty, &record.name));
        let types = records
            .chain(
                program
                    .types
                    .enumerations
                    .iter()
                    .map(|each| (each.ty, &each.name)),
            )
            .map(|(ty, name)| (ty, claim(&name.text)))
            .collect();
        let routines = program
            .routines
            .iter()
            .map(|routine| claim(&routine.name.text))
            .collect();
        let mut names = Names {
            routines,
            types,
            variables: FxHashMap::default(),
            outer,
            locals: TiVec::new(),
        };

        let mut globals = FxHashMap::default();
        for (var, variable) in program.own_variables(None) {
            let name = unused(&variable.name.text, |name| {
                names.outer.contains(name) || globals.contains_key(name)
            });
            globals.insert(name.clone(), var.slot);
            names.variables.insert(var.id(None), name);
        }
        for (index, routine) in program.routines.iter_enumerated() {
            let mut taken = FxHashSet::default();
            let is_named = |&slot: &SlotId| reach.named_by(index).may_hold(slot);
            for (var, variable) in program.own_variables(Some(index)) {
                let wanted = if variable.name.key == routine.name.key {
                    "résultat"
                } else {
                    &variable.name.text
                };
                let name = unused(wanted, |name| {
                    names.outer.contains(name)
                        || taken.contains(name)
                        || globals.get(name).is_some_and(is_named)
                });
                taken.insert(name.clone());
                names.variables.insert(var.id(Some(index)), name);
            }
            names.locals.push(taken);
        }
        names.outer.extend(globals.into_keys());
        names
    }

    /// A hidden variable gets its name when it is first used.
    pub fn variable(&mut self, variable: VariableId, program: &Program) -> String {
        if let Some(name) = self.variables.get(&variable) {
            return name.clone();
        }
        let name = self.fresh(variable.owner, &program.variable_of(variable).name.text);
        self.variables.insert(variable, name.clone());
        name
    }

    /// A hidden variable that Python does without.
    pub fn stand_for(&mut self, variable: VariableId, place: String) {
        self.variables.insert(variable, place);
    }

    pub fn fresh(&mut self, routine: Option<RoutineId>, wanted: &str) -> String {
        let name = unused(wanted, |name| {
            self.outer.contains(name)
                || routine.is_some_and(|index| self.locals[index].contains(name))
        });
        routine
            .map_or(&mut self.outer, |index| &mut self.locals[index])
            .insert(name.clone());
        name
    }
}
