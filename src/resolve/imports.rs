//! Keeps the names of an imported routine apart from those of the file that imports it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ir::{Program, RoutineId, SlotId, Var};
use super::{Resolver, builtins};
use crate::syntax::ast::{Declaration, ExprKind, Name, Stmt, StmtKind};
use crate::syntax::visit::walk;

/// What a body does first with a name.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    Uses,
    OnlySets,
    SetsThenUses,
}

impl Program {
    /// Whether the name is written in an import that does not declare it.
    pub fn is_undeclared_in_import(&self, name: &Name) -> bool {
        self.import_at(name.span)
            .is_some_and(|at| !self.imports[at].declared.contains(&name.key))
    }
}

impl Resolver<'_> {
    pub fn note_declared(&mut self, declaration: &Declaration) {
        if let Some(at) = self
            .program
            .import_at(declaration.name.span)
            .filter(|_| self.routine.is_none())
        {
            self.program.imports[at]
                .declared
                .insert(declaration.name.key.clone());
        }
    }

    /// Whether it is written in an import, and would mean a built-in but for the main file.
    fn keeps_built_in(&self, name: &Name, definition: &Name) -> bool {
        let is_imported = |name: &Name| self.program.import_at(name.span).is_some();
        is_imported(name) && !is_imported(definition) && builtins::is_reserved(&name.key)
    }

    pub fn routine_named(&self, name: &Name) -> Option<RoutineId> {
        let id = *self.program.routine_names.get(&name.key)?;
        (!self.keeps_built_in(name, &self.program.routines[id].name)).then_some(id)
    }

    pub fn hides_built_in(&self, name: &Name, var: Var) -> bool {
        !self.keeps_built_in(name, &self.variable(var).name)
    }

    /// The names that the current routine, if it is imported, sets and then uses.
    pub fn working_names(&mut self, body: &[Stmt]) -> FxHashSet<Rc<str>> {
        let header = self.routine.map(|id| self.program.routines[id].name.span);
        if header
            .and_then(|header| self.program.import_at(header))
            .is_none()
        {
            return FxHashSet::default();
        }
        let starts = self.starts(body, true).into_iter();
        starts
            .filter(|(_, start)| *start == Start::SetsThenUses)
            .map(|(key, _)| key)
            .collect()
    }

    /// With `follows_calls`, a name that is passed to a shared parameter is set if that is.
    fn starts(&mut self, body: &[Stmt], follows_calls: bool) -> FxHashMap<Rc<str>, Start> {
        let mut starts = FxHashMap::default();
        walk(body, &mut |statement| {
            let mut given = Vec::new();
            if !matches!(
                statement.kind,
                StmtKind::Update { .. } | StmtKind::Increment { .. }
            ) {
                self.given_values(statement, &mut given);
            }
            let mut set: FxHashSet<_> = given.iter().map(|(name, _)| name.span).collect();
            for expression in statement.expressions() {
                expression.walk(&mut |part| match &part.kind {
                    ExprKind::Call(callee, arguments)
                        if let Some(callee) = self.routine_named(callee) =>
                    {
                        for (rank, argument) in arguments.iter().enumerate() {
                            if let Some(name) =
                                argument.as_name().filter(|name| set.contains(&name.span))
                                && !(follows_calls && self.sets_first(callee, rank.into()))
                            {
                                set.remove(&name.span);
                            }
                        }
                    }
                    ExprKind::Name(name) if !set.contains(&name.span) => {
                        let start = starts.entry(name.key.clone()).or_insert(Start::Uses);
                        *start = if *start == Start::Uses {
                            Start::Uses
                        } else {
                            Start::SetsThenUses
                        };
                    }
                    _ => {}
                });
            }
            for (name, _) in given {
                starts.entry(name.key.clone()).or_insert(Start::OnlySets);
            }
        });
        starts
    }

    fn sets_first(&mut self, callee: RoutineId, parameter: SlotId) -> bool {
        let source = self.program.routines[callee].source.clone();
        let name = source
            .signature
            .parameters
            .get(usize::from(parameter))
            .map(|each| &each.name.key);
        let starts = self.starts(&source.body.statements, false);
        name.and_then(|key| starts.get(key))
            .is_some_and(|start| *start != Start::Uses)
    }
}
