//! The reads after which nothing looks at a place before it gets another value, or ends. Its value
//! can then be moved rather than shared, so that whoever changes it next need not copy it.

use super::{
    Block, Expr, ExprKind, ExprSet, Program, Reach, RoutineId, Slots, Stmt, StmtKind, Var,
};
use crate::resolve::types::Kind;
use crate::syntax::ast::{Arith, Mode};

/// Adds those of one body. They hold only while their variable is no shared parameter, and if
/// nobody looks at the state on the way.
pub fn find(
    program: &Program,
    reach: &Reach,
    routine: Option<RoutineId>,
    body: &Block,
    found: &mut ExprSet,
) {
    let mut liveness = Liveness {
        program,
        reach,
        routine,
        loops: vec![],
        is_recording: true,
        found,
    };
    liveness.block(body, Slots::default());
}

/// Goes backwards, with the body's own variables whose value may still be read.
struct Liveness<'a> {
    program: &'a Program,
    reach: &'a Reach,
    routine: Option<RoutineId>,
    /// For each loop around the current statement: after a round, or after the loop.
    loops: Vec<Slots>,
    is_recording: bool,
    found: &'a mut ExprSet,
}

impl Liveness<'_> {
    fn is_own(&self, var: Var) -> bool {
        var.global == self.routine.is_none()
    }

    fn reads<'e>(&self, expressions: impl IntoIterator<Item = &'e Expr>) -> Slots {
        let mut read = Slots::default();
        for expr in expressions {
            expr.walk(&mut |part| {
                if let Some(var) = part.as_var().filter(|var| self.is_own(*var)) {
                    read.set(var.slot, true);
                }
            });
            if self.routine.is_none() {
                read = read.union(&self.reach.globals_behind(expr));
            }
        }
        read
    }

    fn block(&mut self, block: &Block, after: Slots) -> Slots {
        let statements = block.statements.iter();
        statements.rfold(after, |after, statement| self.statement(statement, after))
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn statement(&mut self, statement: &Stmt, mut after: Slots) -> Slots {
        let own = self.reads(statement.expressions());
        match &statement.kind {
            StmtKind::Assign {
                pins,
                target,
                value,
                ..
            } if pins.is_empty() => self.assignment(target, value, after),
            StmtKind::Declare(var, _) => {
                after.set(var.slot, false);
                own.union(&after)
            }
            StmtKind::Evaluate(value) => self.evaluating(value, after),
            StmtKind::Return(Some(value)) => self.evaluating(value, Slots::default()),
            StmtKind::Return(None) | StmtKind::Stop => Slots::default(),
            StmtKind::Break | StmtKind::Continue => self.loops.last().cloned().unwrap_or(after),
            StmtKind::If { otherwise, .. } => {
                let skipping = if otherwise.is_none() {
                    own.union(&after)
                } else {
                    own
                };
                let branches = statement.blocks().into_iter();
                branches.fold(skipping, |live, body| {
                    live.union(&self.block(body, after.clone()))
                })
            }
            StmtKind::While(_)
            | StmtKind::Repeat { .. }
            | StmtKind::For(_)
            | StmtKind::ForEach(_) => self.rounds(statement.blocks()[0], own.union(&after)),
            StmtKind::Assign { .. }
            | StmtKind::Unpack { .. }
            | StmtKind::Write { .. }
            | StmtKind::Read(_)
            | StmtKind::Resize { .. }
            | StmtKind::Show(_) => own.union(&after),
        }
    }

    /// One round finds all that any number of them may read. A second looks inside the body.
    fn rounds(&mut self, body: &Block, between: Slots) -> Slots {
        let round = |this: &mut Self, after: Slots| {
            this.loops.push(after.clone());
            let before = this.block(body, after.clone());
            this.loops.pop();
            before.union(&after)
        };
        let is_recording = std::mem::replace(&mut self.is_recording, false);
        let live = round(self, between);
        self.is_recording = is_recording;
        if is_recording {
            round(self, live)
        } else {
            live
        }
    }

    fn assignment(&mut self, target: &Expr, value: &Expr, mut after: Slots) -> Slots {
        // A declared array passes its bounds on to the next one that it is given.
        let keeps_shape = matches!(
            self.program.types.kind(target.ty),
            Kind::Array(_) | Kind::Collection(..)
        );
        match target.as_var() {
            Some(var) if self.is_own(var) && !keeps_shape => {
                after.set(var.slot, false);
                self.evaluating(value, after)
            }
            Some(_) => self.evaluating(value, after.union(&self.reads([target]))),
            None => {
                if self.stays_put(target, value) {
                    self.record(value, |_, place| place.same_as(target));
                }
                self.evaluating(value, after.union(&self.reads([target])))
            }
        }
    }

    fn evaluating(&mut self, value: &Expr, after: Slots) -> Slots {
        self.record(value, |var, place| {
            place.as_var().is_some() && !after.may_hold(var.slot)
        });
        after.union(&self.reads([value]))
    }

    fn record(&mut self, value: &Expr, is_over: impl Fn(Var, &Expr) -> bool) {
        if !self.is_recording {
            return;
        }
        let mut places = Vec::new();
        movable(value, &mut places);
        let (mut once, mut again) = (Slots::default(), Slots::default());
        if self.routine.is_none() {
            again = self.reach.globals_behind(value);
        }
        value.walk(
            &mut |part| match part.as_var().filter(|var| self.is_own(*var)) {
                Some(var) if once.may_hold(var.slot) => again.set(var.slot, true),
                Some(var) => once.set(var.slot, true),
                None => {}
            },
        );
        for place in places {
            if let Some(var) = place.root()
                && self.is_own(var)
                && !again.may_hold(var.slot)
                && is_over(var, place)
            {
                self.found.insert(place);
            }
        }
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

/// The places whose value becomes a part of the result, or an argument. Each is read once.
fn movable<'e>(expr: &'e Expr, places: &mut Vec<&'e Expr>) {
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
        _ => places.extend(expr.root().map(|_| expr)),
    }
}
