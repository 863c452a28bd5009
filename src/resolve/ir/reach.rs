//! The routines that a run may enter, and the main program's variables that each may touch.

use std::ops::BitOr;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Expr, ExprKind, Program, RoutineId, SlotId};
use crate::resolve::builtins::Builtin;

/// A set of variables, which may say that it holds one that was not put in: slots share its bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Slots(u128);

impl Slots {
    pub fn of(slot: SlotId) -> Slots {
        Slots(1 << (usize::from(slot) % u128::BITS as usize))
    }

    /// Only such a slot may be taken out of a set, or be trusted to be still in it afterwards.
    pub fn owns_its_bit(slot: SlotId) -> bool {
        usize::from(slot) < u128::BITS as usize
    }

    pub fn may_hold(self, slot: SlotId) -> bool {
        self.0 & Slots::of(slot).0 != 0
    }

    pub fn without(self, slot: SlotId) -> Slots {
        match Slots::owns_its_bit(slot) {
            true => Slots(self.0 & !Slots::of(slot).0),
            false => self,
        }
    }
}

impl BitOr for Slots {
    type Output = Slots;

    fn bitor(self, other: Slots) -> Slots {
        Slots(self.0 | other.0)
    }
}

#[derive(Default)]
pub struct Reach {
    routines: IndexMap<RoutineId, Reached, FxBuildHasher>,
    /// What the first values of fields touch, which any code may work out.
    in_defaults: Slots,
    /// A pointer may then lead to any variable.
    pub takes_addresses: bool,
    pub reads_clock: bool,
}

#[derive(Default)]
struct Reached {
    globals: Slots,
    callers: Vec<RoutineId>,
}

impl Reach {
    /// From the main program, and from these routines.
    pub fn new(program: &Program, others: impl IntoIterator<Item = RoutineId>) -> Reach {
        let mut reach = Reach::default();
        let others = others.into_iter().map(|id| (id, Reached::default()));
        reach.routines.extend(others);
        program
            .main
            .walk_expressions(&mut |part| reach.note(None, part));
        for default_value in program.types.field_defaults() {
            default_value.walk(&mut |part| reach.note(None, part));
        }
        let mut next = 0;
        while let Some((&id, _)) = reach.routines.get_index(next) {
            let body = &program.routines[id].body;
            body.walk_expressions(&mut |part| reach.note(Some(id), part));
            next += 1;
        }
        reach.pass_on_to_callers();
        for default_value in program.types.field_defaults() {
            default_value.walk(&mut |part| match part.kind {
                ExprKind::Var(var) => reach.in_defaults = reach.in_defaults | Slots::of(var.slot),
                ExprKind::Call(callee, _) => reach.in_defaults = reach.globals(callee),
                _ => {}
            });
        }
        reach
    }

    fn note(&mut self, routine: Option<RoutineId>, part: &Expr) {
        match part.kind {
            ExprKind::Var(var)
                if var.global
                    && let Some(id) = routine =>
            {
                let globals = &mut self.routines[&id].globals;
                *globals = *globals | Slots::of(var.slot);
            }
            ExprKind::Call(callee, _) => {
                let callers = &mut self.routines.entry(callee).or_default().callers;
                callers.extend(routine);
            }
            ExprKind::Builtin(Builtin::Address, _) => self.takes_addresses = true,
            ExprKind::Builtin(Builtin::Clock, _) => self.reads_clock = true,
            _ => {}
        }
    }

    fn pass_on_to_callers(&mut self) {
        let mut pending: Vec<RoutineId> = self.routines.keys().copied().collect();
        while let Some(id) = pending.pop() {
            let touched = self.routines[&id].globals;
            for caller in self.routines[&id].callers.clone() {
                let globals = &mut self.routines[&caller].globals;
                if *globals | touched != *globals {
                    *globals = *globals | touched;
                    pending.push(caller);
                }
            }
        }
    }

    pub fn has(&self, routine: RoutineId) -> bool {
        self.routines.contains_key(&routine)
    }

    /// Those that a call may touch by their names.
    pub fn globals(&self, routine: RoutineId) -> Slots {
        self.routines[&routine].globals | self.in_defaults
    }

    /// The same for the calls in an expression, and for the records that it makes.
    pub fn globals_behind(&self, expr: &Expr) -> Slots {
        let mut globals = self.in_defaults;
        expr.walk(&mut |part| {
            if let ExprKind::Call(callee, _) = part.kind {
                globals = globals | self.globals(callee);
            }
        });
        globals
    }

    /// In the order of their numbers.
    pub fn routines(&self) -> Vec<RoutineId> {
        let mut routines: Vec<RoutineId> = self.routines.keys().copied().collect();
        routines.sort();
        routines
    }
}
