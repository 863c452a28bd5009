//! Finds variables and routines in a resolved program.

use std::rc::Rc;

use crate::resolve::builtins::Builtin;
use crate::syntax::notation::Notation;
use typed_index_collections::TiVec;

use super::{
    Block, Expr, ExprKind, FirstIndex, ListsStart, Program, Routine, RoutineId, Stmt, Var,
    VariableId,
};
use crate::resolve::scope::{Scope, Variable};
use crate::source::Span;
use crate::syntax::ast::{Mode, Name};

impl Program {
    /// The variables of a routine, or with `None` those of the main program.
    pub fn scope(&self, routine: Option<RoutineId>) -> &Scope {
        routine.map_or(&self.globals, |index| &self.routines[index].scope)
    }

    pub fn has_routine(&self, name: &Name) -> bool {
        self.routine_names.contains_key(&name.key)
    }

    pub fn has_type(&self, name: &Name) -> bool {
        self.named_types.contains_key(&name.key)
    }

    pub fn routine_mut(&mut self, id: RoutineId) -> &mut Routine {
        Rc::make_mut(&mut self.routines[id])
    }

    /// Gives a new number to each part of an expression that is complete.
    pub(in crate::resolve) fn number(&mut self, expr: &Expr) {
        expr.walk(&mut |part| {
            part.id.set(Some(self.next_expression));
            self.next_expression.0 += 1;
        });
    }

    /// Does the same for all the expressions of a body.
    pub(in crate::resolve) fn number_body(&mut self, body: &Block) {
        body.walk(&mut |each| each.expressions().iter().for_each(|expr| self.number(expr)));
    }

    /// Gives its complete body to a routine, or with `None` to the main program.
    pub(in crate::resolve) fn set_body(&mut self, routine: Option<RoutineId>, body: Block) {
        self.number_body(&body);
        match routine {
            Some(id) => self.routine_mut(id).body = body,
            None => self.main = body,
        }
    }

    pub fn variable(&self, routine: Option<RoutineId>, var: Var) -> &Variable {
        self.variable_of(var.id(routine))
    }

    pub fn variable_of(&self, id: VariableId) -> &Variable {
        &self.scope(id.owner).variables[id.slot]
    }

    /// The position among the imports of the file that holds a place.
    pub fn import_at(&self, span: Span) -> Option<usize> {
        let at = self
            .imports
            .partition_point(|file| file.text.end < span.start);
        self.imports
            .get(at)
            .filter(|file| file.text.start <= span.start)
            .map(|_| at)
    }

    pub fn is_in_library(&self, span: Span) -> bool {
        self.import_at(span)
            .is_some_and(|at| self.imports[at].is_library)
    }

    pub fn notation_at(&self, span: Span) -> &Notation {
        let entry = self
            .notations
            .partition_point(|(start, _)| *start <= span.start);
        match self.import_at(span) {
            Some(at) => &self.imports[at].notation,
            None => self
                .notations
                .get(entry.saturating_sub(1))
                .map_or(&self.no_notation, |(_, notation)| notation),
        }
    }

    pub fn first_index_at(&self, span: Span) -> FirstIndex {
        self.import_at(span)
            .and_then(|at| self.imports[at].first_index)
            .unwrap_or(self.first_index)
    }

    pub fn lists_start_at(&self, span: Span) -> ListsStart {
        let first = self.first_index_at(span);
        ListsStart {
            first: first.value,
            is_guess: first.is_guess(),
        }
    }

    /// For an index in `base`. A parameter's own bounds come before its file's habit.
    pub fn lists_start(&self, routine: Option<RoutineId>, base: &Expr) -> ListsStart {
        let (mut root, mut dimension) = (base, 0);
        while let ExprKind::Index(inner, _) = &root.kind {
            (root, dimension) = (inner, dimension + 1);
        }
        let declared = root
            .as_var()
            .and_then(|var| *self.variable(routine, var).low_bounds.get(dimension)?);
        declared.map_or_else(
            || self.lists_start_at(base.span),
            |first| ListsStart {
                first,
                is_guess: false,
            },
        )
    }

    /// The routines that someone wrote, rather than those of comprehensions.
    pub fn written_routines(&self) -> impl Iterator<Item = (RoutineId, &super::Routine)> + Clone {
        let all = self
            .routines
            .iter_enumerated()
            .map(|(id, routine)| (id, &**routine));
        all.filter(|(_, routine)| routine.lifted.is_none())
    }

    /// The written routine that holds this one's text. `None` is the main program.
    pub fn written_routine(&self, id: RoutineId) -> Option<RoutineId> {
        self.routines[id]
            .lifted
            .as_ref()
            .map_or(Some(id), |lifted| lifted.owner)
    }

    /// `None` unless it is a parameter.
    pub fn mode(&self, variable: VariableId) -> Option<Mode> {
        self.routines[variable.owner?]
            .parameters
            .get(variable.slot)
            .copied()
    }

    /// Whether assigning the whole of this variable leaves alone the caller's array, which it may
    /// stand for until then. That is so of a function's unmarked parameters.
    pub fn is_rebound_alone(&self, variable: VariableId) -> bool {
        let is_function = |id: RoutineId| self.routines[id].source.signature.is_function;
        self.mode(variable) == Some(Mode::Unmarked) && variable.owner.is_some_and(is_function)
    }

    /// The variables that the author of a routine, or of the main program, gave it.
    pub fn own_variables(
        &self,
        routine: Option<RoutineId>,
    ) -> impl Iterator<Item = (Var, &Variable)> {
        let global = routine.is_none();
        self.scope(routine)
            .visible()
            .map(move |(slot, variable)| (Var { global, slot }, variable))
    }

    /// `n` in the main program, and `pgcd.n` in a routine.
    pub fn full_name(&self, routine: Option<RoutineId>, variable: &Variable) -> String {
        routine
            .map(|index| format!("{}.", self.routines[index].name.text))
            .unwrap_or_default()
            + &variable.name.text
    }

    /// For each routine, whether `test` holds for it or for one that it may call,
    /// however indirectly.
    pub fn routines_reaching(&self, test: impl Fn(&Routine) -> bool) -> TiVec<RoutineId, bool> {
        let mut callers: TiVec<RoutineId, Vec<RoutineId>> =
            self.routines.iter().map(|_| vec![]).collect();
        for (id, routine) in self.routines.iter_enumerated() {
            routine.body.walk_expressions(&mut |part| {
                if let ExprKind::Call(callee, _) = part.kind {
                    callers[callee].push(id);
                }
            });
        }
        let mut reaches: TiVec<RoutineId, bool> =
            self.routines.iter().map(|routine| test(routine)).collect();
        let mut pending: Vec<RoutineId> = reaches.keys().filter(|&id| reaches[id]).collect();
        while let Some(id) = pending.pop() {
            pending.extend(
                callers[id]
                    .iter()
                    .filter(|&&caller| !std::mem::replace(&mut reaches[caller], true)),
            );
        }
        reaches
    }

    /// For each routine, whether it is one of these or one that they may call, however indirectly.
    pub fn reached_from(
        &self,
        starts: impl IntoIterator<Item = RoutineId>,
    ) -> TiVec<RoutineId, bool> {
        let mut reached: TiVec<RoutineId, bool> = self.routines.keys().map(|_| false).collect();
        let mut pending: Vec<RoutineId> = starts.into_iter().collect();
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut reached[id], true) {
                pending.extend(self.routines[id].body.callees());
            }
        }
        reached
    }

    pub fn uses(&self, builtin: Builtin) -> bool {
        self.uses_any(|called| called == builtin)
    }

    pub fn uses_any(&self, is_wanted: impl Fn(Builtin) -> bool) -> bool {
        let is_call =
            |part: &Expr| matches!(part.kind, ExprKind::Builtin(called, _) if is_wanted(called));
        self.bodies()
            .any(|(_, body)| body.any(&|statement| statement.has_expression(&is_call)))
    }

    /// The statements of the main program, then of these routines, at any depth.
    pub fn statements_of(
        &self,
        routines: impl IntoIterator<Item = RoutineId>,
    ) -> Vec<(Option<RoutineId>, &Stmt)> {
        let mut all = Vec::new();
        for (routine, body) in self.bodies_of(routines) {
            body.walk(&mut |statement| all.push((routine, statement)));
        }
        all
    }

    /// The main program's block, then each routine's.
    pub fn bodies(&self) -> impl Iterator<Item = (Option<RoutineId>, &Block)> {
        self.bodies_of(self.routines.keys())
    }

    /// The same for some of the routines.
    pub fn bodies_of(
        &self,
        routines: impl IntoIterator<Item = RoutineId>,
    ) -> impl Iterator<Item = (Option<RoutineId>, &Block)> {
        let routines = routines
            .into_iter()
            .map(|id| (Some(id), &self.routines[id].body));
        std::iter::once((None, &self.main)).chain(routines)
    }
}
