//! A shared parameter converts a number as the place that it stands for does, whatever its own
//! type.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::resolve::ir::{ExprKind, Program, VariableId};
use crate::resolve::types::Type;
use crate::syntax::ast::Mode;
use crate::worklist::Worklist;

/// For each shared parameter that may hold a number, the declared types of its places.
pub struct SharedTypes(FxHashMap<VariableId, FxHashSet<Type>>);

impl SharedTypes {
    pub fn new(program: &Program) -> SharedTypes {
        let mut types: FxHashMap<VariableId, FxHashSet<Type>> = FxHashMap::default();
        let mut passed_on = Vec::new();
        for (routine, body) in program.bodies() {
            body.walk_expressions(&mut |part| {
                let ExprKind::Call(callee, arguments) = &part.kind else {
                    return;
                };
                for (slot, argument) in program.routines[*callee].parameters.keys().zip(arguments) {
                    let (parameter, own) = (
                        VariableId::local(*callee, slot),
                        argument.as_var().map(|var| var.id(routine)),
                    );
                    let is_shared = |id: &VariableId| program.mode(*id) == Some(Mode::Shared);
                    let ty = program.variable_of(parameter).ty;
                    match own.filter(is_shared) {
                        _ if !is_shared(&parameter) || !(ty == Type::ANY || ty.is_number()) => {}
                        Some(own) => passed_on.push((own, parameter)),
                        // The element of a parameter without a type is whatever the caller's array
                        // holds.
                        None if argument.ty == Type::ANY && argument.as_var().is_none() => types
                            .entry(parameter)
                            .or_default()
                            .extend([Type::ANY, Type::INTEGER, Type::REAL]),
                        // Only these two change a number.
                        None if matches!(argument.ty, Type::INTEGER | Type::REAL) => {
                            _ = types.entry(parameter).or_default().insert(argument.ty)
                        }
                        None => _ = types.entry(parameter).or_default().insert(Type::ANY),
                    }
                }
            });
        }
        let mut work = Worklist::new(passed_on);
        while let Some((from, to)) = work.next_step() {
            work.reads(from);
            for ty in types.get(&from).cloned().unwrap_or_default() {
                if types.entry(to).or_default().insert(ty) {
                    work.changes(to);
                }
            }
        }
        SharedTypes(types)
    }

    /// The type that all its places have, or `ANY` if they differ.
    pub fn kept_by(&self, parameter: VariableId) -> Option<Type> {
        let only = self.0.get(&parameter)?.iter().next().copied();
        if self.is_mixed(parameter) {
            Some(Type::ANY)
        } else {
            only
        }
    }

    pub fn is_mixed(&self, parameter: VariableId) -> bool {
        self.0.get(&parameter).is_some_and(|types| types.len() > 1)
    }
}
