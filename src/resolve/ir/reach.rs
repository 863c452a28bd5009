//! The routines that a run may enter, and the main program's variables that each may touch.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Expr, ExprKind, Program, RoutineId, Slots};
use crate::components::each_component;
use crate::resolve::builtins::Builtin;

#[derive(Default)]
pub struct Reach {
    /// Each routine has the globals that it names, or that one which it may call names.
    routines: IndexMap<RoutineId, Slots, FxBuildHasher>,
    /// What the first values of fields touch, which any code may work out.
    in_defaults: Slots,
    /// The globals that some routine names.
    pub in_routines: Slots,
    /// Each routine comes after those that it calls, unless they may call it back.
    pub callees_first: Vec<RoutineId>,
    pub is_recursive: bool,
    /// A pointer may then lead to any variable.
    pub takes_addresses: bool,
    pub reads_clock: bool,
}

impl Reach {
    /// From the main program, and from these routines.
    pub fn new(program: &Program, others: impl IntoIterator<Item = RoutineId>) -> Reach {
        let mut reach = Reach::default();
        let others = others.into_iter().map(|id| (id, Slots::default()));
        reach.routines.extend(others);
        program
            .main
            .walk_expressions(&mut |part| _ = reach.note(part));
        for default_value in program.types.field_defaults() {
            default_value.walk(&mut |part| _ = reach.note(part));
        }
        let mut callees = Vec::new();
        while let Some((&id, _)) = reach.routines.get_index(callees.len()) {
            let mut called = Vec::new();
            program.routines[id].body.walk_expressions(&mut |part| {
                called.extend(reach.note(part));
                if let Some(var) = part.as_var().filter(|var| var.global) {
                    reach.routines[&id].set(var.slot, true);
                    reach.in_routines.set(var.slot, true);
                }
            });
            callees.push(called);
        }
        reach.pass_on_to_callers(&callees);
        for default_value in program.types.field_defaults() {
            default_value.walk(&mut |part| match part.kind {
                ExprKind::Var(var) => reach.in_defaults.set(var.slot, true),
                ExprKind::Call(callee, _) => reach.in_defaults = reach.globals(callee),
                _ => {}
            });
        }
        reach
    }

    /// For a call, returns the rank of its routine among those that are reached.
    fn note(&mut self, part: &Expr) -> Option<usize> {
        match part.kind {
            ExprKind::Call(callee, _) => {
                self.routines.entry(callee).or_default();
                return self.routines.get_index_of(&callee);
            }
            ExprKind::Builtin(Builtin::Address, _) => self.takes_addresses = true,
            ExprKind::Builtin(Builtin::Clock, _) => self.reads_clock = true,
            _ => {}
        }
        None
    }

    /// Routines that call each other get one set.
    fn pass_on_to_callers(&mut self, callees: &[Vec<usize>]) {
        let called_by = |rank: usize| callees[rank].iter().copied();
        each_component(callees.len(), called_by, |members| {
            self.is_recursive |= members.len() > 1 || callees[members[0]].contains(&members[0]);
            let ranks = members
                .iter()
                .flat_map(|&rank| called_by(rank).chain([rank]));
            let named = ranks.fold(Slots::default(), |all, rank| {
                all.union(&self.routines[rank])
            });
            for &rank in members {
                self.routines[rank] = named.clone();
                self.callees_first.push(self.routines.keys()[rank]);
            }
        });
    }

    pub fn has(&self, routine: RoutineId) -> bool {
        self.routines.contains_key(&routine)
    }

    /// The globals that stand in the text of a routine, or of one that it may call.
    pub fn named_by(&self, routine: RoutineId) -> &Slots {
        &self.routines[&routine]
    }

    /// The globals that a call may touch by their names, even in making a record.
    pub fn globals(&self, routine: RoutineId) -> Slots {
        self.named_by(routine).union(&self.in_defaults)
    }

    /// The same for the calls in an expression, and for the records that it makes.
    pub fn globals_behind(&self, expr: &Expr) -> Slots {
        let mut globals = self.in_defaults.clone();
        expr.walk(&mut |part| {
            if let ExprKind::Call(callee, _) = part.kind {
                globals = globals.union(self.named_by(callee));
            }
        });
        globals
    }

    /// In the order of their numbers.
    pub fn routines(&self) -> Vec<RoutineId> {
        let mut routines = self.callees_first.clone();
        routines.sort();
        routines
    }
}
