//! The reads after which nothing looks at a place before it gets another value, or ends. Its value
//! can then be moved rather than shared, so that whoever changes it next need not copy it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::liveness::{self, Future, Policy};
use super::{
    Block, Expr, ExprId, ExprKind, ExprSet, Program, Reach, RoutineId, Slots, Stmt, StmtKind, Var,
};
use crate::resolve::types::Kind;
use crate::syntax::ast::{Arith, Mode};
use crate::syntax::visit::Children;

#[derive(Default)]
pub struct LastReads {
    /// Each holds only while its variable is no shared parameter.
    pub all: ExprSet,
    /// Those of a parameter whose statement then assigns the same place, as in `t ← avec(t, i)`.
    /// They hold even if it is shared, provided that no other name leads to its place.
    pub reassigned: FxHashMap<ExprId, Names>,
}

/// What a statement can get at, the place's own variable included.
#[derive(Clone)]
pub struct Names {
    pub variables: Rc<[Var]>,
    /// Through its calls.
    pub globals: Slots,
}

/// The result holds if no address is taken, and if nobody looks at the state on the way.
pub fn find<'b>(
    program: &Program,
    reach: &Reach,
    bodies: impl IntoIterator<Item = (Option<RoutineId>, &'b Block)>,
) -> LastReads {
    let mut finder = Finder {
        program,
        reach,
        routine: None,
        found: LastReads::default(),
    };
    for (routine, body) in bodies {
        finder.routine = routine;
        liveness::analyse(&mut finder, routine, body, Slots::default());
    }
    finder.found
}

struct Finder<'a> {
    program: &'a Program,
    reach: &'a Reach,
    routine: Option<RoutineId>,
    found: LastReads,
}

impl Policy for Finder<'_> {
    fn program(&self) -> &Program {
        self.program
    }

    /// A declared array passes its bounds on to the next one that it is given, and `lire` may look
    /// at what its place holds.
    fn replaces(&self, statement: &Stmt, target: &Expr) -> bool {
        let kind = self.program.types.kind(target.ty);
        !matches!(kind, Kind::Array(_) | Kind::Collection(..)) && moved_from(statement).is_some()
    }

    fn call_reads<'e>(
        &self,
        callee: RoutineId,
        arguments: &'e [Expr],
        read: &mut Slots,
    ) -> Children<&'e Expr> {
        if self.routine.is_none() {
            *read = read.union(self.reach.named_by(callee));
        }
        arguments.iter().collect()
    }

    fn after_operands(&mut self, statement: &Stmt, operands: &[&Expr], after: &Future) {
        let Some(value) = moved_from(statement) else {
            return;
        };
        let (mut places, mut mentions) = (Vec::new(), FxHashMap::default());
        movable(value, &mut places);
        for operand in operands {
            operand.walk(&mut |part| *mentions.entry(part.as_var()).or_insert(0) += 1);
        }
        let behind = |all: Slots, expr| all.union(&self.reach.globals_behind(expr));
        let expressions = statement.expressions().into_iter();
        let named = expressions.fold(Slots::default(), behind);
        let assigned = statement.targets().into_iter().filter_map(Expr::as_var);
        let assigned: Slots = assigned.map(|var| self.position(var)).collect();
        let others = Names {
            variables: mentions.keys().flatten().copied().collect(),
            globals: named.clone(),
        };
        for (place, var) in places {
            let (position, mentions) = (self.position(var), mentions[&Some(var)]);
            let is_whole = place.as_var().is_some();
            let is_last = match &statement.kind {
                _ if !self.is_own(var) || var.global && named.may_hold(var.slot) => false,
                _ if is_whole => mentions == 1 && !after.read.may_hold(position),
                // The target is the other mention.
                StmtKind::Assign { target, .. } => {
                    mentions == 2 && place.same_as(target) && self.stays_put(target, value)
                }
                _ => false,
            };
            if is_last {
                self.found.all.insert(place);
                // Assigning a function's unmarked parameter gives nothing back to the caller.
                let is_rebound = self.program.is_rebound_alone(var.id(self.routine));
                let is_parameter = self.program.mode(var.id(self.routine)).is_some();
                if is_parameter && (!is_whole || assigned.may_hold(position) && !is_rebound) {
                    self.found.reassigned.insert(place.id(), others.clone());
                }
            }
        }
    }
}

impl Finder<'_> {
    fn is_own(&self, var: Var) -> bool {
        var.global == self.routine.is_none()
    }

    /// Whether `t[i].x` is the same place once the value is worked out, if `i` holds no container.
    fn stays_put(&self, place: &Expr, value: &Expr) -> bool {
        match &place.kind {
            ExprKind::Field(base, _) => self.stays_put(base, value),
            ExprKind::Index(base, index) => {
                let is_fixed = |var| !self.may_change(var, value);
                (index.is_literal() || index.as_var().is_some_and(is_fixed))
                    && self.stays_put(base, value)
            }
            _ => place.as_var().is_some(),
        }
    }

    fn may_change(&self, var: Var, value: &Expr) -> bool {
        let is_copied_in_by = |part: &Expr| {
            let mut arguments = part.children().into_iter().enumerate();
            arguments.any(|(rank, argument)| {
                argument.root() == Some(var)
                    && match part.kind {
                        ExprKind::Call(callee, _) => {
                            self.program.routines[callee].parameters.raw[rank] == Mode::Shared
                        }
                        ExprKind::Builtin(builtin, _) => builtin.changes(rank),
                        _ => false,
                    }
            })
        };
        !self.is_own(var)
            || self.reach.globals_behind(value).may_hold(var.slot) && var.global
            || value.any(&is_copied_in_by)
    }
}

/// The expression of a statement into which values may move.
#[deny(clippy::wildcard_enum_match_arm)]
fn moved_from(statement: &Stmt) -> Option<&Expr> {
    use StmtKind::*;
    match &statement.kind {
        Assign { pins, value, .. } => pins.is_empty().then_some(value),
        Unpack { value, .. } | Evaluate(value) | Return(Some(value)) => Some(value),
        Declare(..) | Write { .. } | Read(_) | Resize { .. } | Show(_) | Return(None) => None,
        If { .. } | While(_) | Repeat { .. } | For(_) | ForEach(_) => None,
        Break | Continue | Stop => None,
    }
}

/// The places whose value becomes a part of the result, or an argument, each with its variable.
fn movable<'e>(expr: &'e Expr, places: &mut Vec<(&'e Expr, Var)>) {
    match &expr.kind {
        ExprKind::Call(..)
        | ExprKind::List(_)
        | ExprKind::Tuple(_)
        | ExprKind::Record(_)
        | ExprKind::Join(..)
        | ExprKind::Arith(Arith::Add, ..) => {
            expr.children()
                .into_iter()
                .for_each(|part| movable(part, places));
        }
        _ => places.extend(expr.root().map(|var| (expr, var))),
    }
}
