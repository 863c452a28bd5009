//! Liveness analysis: which variables may still be read, from each point of a body.
//!
//! ```text
//! t ← avec(t, i)      // `t` and `i` are live before this line, and `k` is not.
//! k ← t[1]            // Only `t` is live before this one.
//! ```
//!
//! A body is gone through backwards, carrying its `Future`. A statement first takes out the
//! variables that it replaces, then adds those that it reads, and branches add up. A `Policy` says
//! what a call does, and is told of the futures on the way. `last_reads` has one to move values,
//! and the search has another to tell when two waiting runs are one state.

use super::{Block, Expr, ExprKind, Program, RoutineId, SlotId, Slots, Stmt, StmtKind, Var};
use crate::source::Span;
use crate::syntax::visit::Children;

/// What may happen from some point until its routine ends. The default is that of a run which ends
/// there. The main program's variables come first in each set, then the routine's own.
#[derive(Clone, Default, PartialEq)]
pub struct Future {
    /// The variables whose present value may be read.
    pub read: Slots,
    /// Those that may still have it when the routine returns, among those that the caller follows.
    pub kept: Slots,
    /// Anything at all is left to do.
    pub acts: bool,
}

impl Future {
    pub fn or(&mut self, other: &Future) {
        self.read = self.read.union(&other.read);
        self.kept = self.kept.union(&other.kept);
        self.acts |= other.acts;
    }

    pub fn replace(&mut self, position: SlotId) {
        self.read.set(position, false);
        self.kept.set(position, false);
    }
}

pub trait Policy {
    fn program(&self) -> &Program;

    /// Whether a statement leaves nothing of the value of this variable, which is a target of it.
    fn replaces(&self, statement: &Stmt, target: &Expr) -> bool;

    /// Adds the main program's variables that a call reads, and returns the arguments that count.
    fn call_reads<'e>(
        &self,
        callee: RoutineId,
        arguments: &'e [Expr],
        read: &mut Slots,
    ) -> Children<&'e Expr>;

    /// Takes out what a call always replaces.
    fn call_replaces(&self, _callee: RoutineId, _arguments: &[Expr], _after: &mut Future) {}

    /// If a statement is to count for no more than some of its operands, returns those.
    fn only_operands<'e>(&self, _statement: &'e Stmt) -> Option<Children<&'e Expr>> {
        None
    }

    /// Is told what follows some operands, once the statement's targets are replaced.
    fn after_operands(&mut self, statement: &Stmt, operands: &[&Expr], after: &Future);

    /// Is told what follows a place of a `lire`, or a call that is all of a statement's value.
    fn after_place(&mut self, _statement: &Stmt, _place: Span, _after: &Future) {}

    /// Where a variable stands in the sets of a `Future`.
    fn position(&self, var: Var) -> SlotId {
        let globals = self.program().globals.variables.len();
        (usize::from(var.slot) + if var.global { 0 } else { globals }).into()
    }

    /// Adds what some operands read, leaving out one of their parts.
    fn reads(&self, operands: &[&Expr], except: Option<&Expr>, read: &mut Slots) {
        for expr in operands {
            match &expr.kind {
                _ if except.is_some_and(|except| except.id() == expr.id()) => {}
                ExprKind::Var(var) => read.set(self.position(*var), true),
                ExprKind::Call(callee, arguments) => {
                    self.reads(&self.call_reads(*callee, arguments, read), except, read)
                }
                _ => self.reads(&expr.children(), except, read),
            }
        }
    }
}

/// Returns the future of a body as it starts. The `followed` variables are kept as it returns.
pub fn analyse(
    policy: &mut dyn Policy,
    routine: Option<RoutineId>,
    body: &Block,
    followed: Slots,
) -> Future {
    let returning = Future {
        kept: followed,
        ..Future::default()
    };
    let mut liveness = Liveness {
        policy,
        routine,
        returning,
        loops: vec![],
        is_telling: true,
    };
    liveness.block(body, liveness.returning.clone())
}

struct Liveness<'a> {
    policy: &'a mut dyn Policy,
    routine: Option<RoutineId>,
    returning: Future,
    /// Each loop around the current statement has its futures after `sortir` and `continuer`.
    loops: Vec<[Future; 2]>,
    /// The futures are complete, so the policy may be told of them.
    is_telling: bool,
}

impl Liveness<'_> {
    fn block(&mut self, block: &Block, after: Future) -> Future {
        let statements = block.statements.iter();
        statements.rfold(after, |after, statement| Future {
            acts: true,
            ..self.statement(statement, after)
        })
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn statement(&mut self, statement: &Stmt, mut after: Future) -> Future {
        if let Some(operands) = self.policy.only_operands(statement) {
            return self.through(statement, &operands, after);
        }
        match &statement.kind {
            StmtKind::Declare(var, _) => {
                // It replaces what the slot itself holds, which is never a shared parameter.
                after.replace(self.policy.position(*var));
                self.through(statement, &statement.expressions(), after)
            }
            StmtKind::Assign { pins, value, .. } => {
                let mut operands = self.storing(statement, statement.targets(), &mut after);
                if operands.is_empty() && pins.is_empty() {
                    return self.evaluating(statement, value, after);
                }
                operands.extend(pins.iter().map(|pin| &pin.value).chain([value]));
                self.through(statement, &operands, after)
            }
            StmtKind::Unpack { targets, value } => {
                let mut operands = self.storing(statement, targets, &mut after);
                operands.push(value);
                self.through(statement, &operands, after)
            }
            StmtKind::Read(targets) => targets.iter().rfold(after, |mut after, target| {
                after.acts = true;
                self.tell(statement, target.span, &after);
                let operands = self.storing(statement, [target], &mut after);
                self.through(statement, &operands, after)
            }),
            StmtKind::Evaluate(call) if call.ends_game() => {
                self.through(statement, &[call], Future::default())
            }
            StmtKind::Evaluate(call) => self.evaluating(statement, call, after),
            StmtKind::Write { .. } | StmtKind::Resize { .. } | StmtKind::Show(_) => {
                self.through(statement, &statement.expressions(), after)
            }
            StmtKind::If { arms, otherwise } => {
                let last = otherwise
                    .iter()
                    .fold(after.clone(), |after, body| self.block(body, after));
                arms.iter().rfold(last, |mut rest, arm| {
                    rest.or(&self.block(&arm.body, after.clone()));
                    self.through(statement, &[&arm.condition], rest)
                })
            }
            StmtKind::While(arm) => self.rounds(statement, &[&arm.condition], &[], after).0,
            StmtKind::Repeat { condition, .. } => {
                self.rounds(statement, &[condition], &[], after).1
            }
            StmtKind::For(counted) => {
                let saved = [counted.saved_last, counted.saved_step];
                let mut start = self.rounds(statement, &[&counted.counter], &saved, after).0;
                self.storing(statement, [&counted.counter], &mut start);
                let operands = [&counted.from, &counted.to]
                    .into_iter()
                    .chain(&counted.step);
                self.through(statement, &Children::from_iter(operands), start)
            }
            StmtKind::ForEach(each) => {
                let saved = [each.saved_items, each.saved_position];
                let start = self.rounds(statement, &[], &saved, after).0;
                self.through(statement, &[&each.items], start)
            }
            StmtKind::Return(Some(value)) => {
                let result = |id: RoutineId| self.policy.program().routines[id].result;
                let is_passed_on = matches!(value.kind, ExprKind::Call(callee, _) if self.routine.map(result) == Some(result(callee)));
                let after = Future {
                    acts: !is_passed_on,
                    ..self.returning.clone()
                };
                self.evaluating(statement, value, after)
            }
            StmtKind::Return(None) => self.returning.clone(),
            StmtKind::Break => self.loops.last().map_or(after, |[left, _]| left.clone()),
            StmtKind::Continue => self.loops.last().map_or(after, |[_, next]| next.clone()),
            StmtKind::Stop => Future::default(),
        }
    }

    /// Returns the future at a loop's first test, and at the start of its body. Each test reads the
    /// `tested` operands, and the hidden variables that the loop has `saved` as it started.
    fn rounds(
        &mut self,
        statement: &Stmt,
        tested: &[&Expr],
        saved: &[Var],
        mut after: Future,
    ) -> (Future, Future) {
        after.acts = true;
        let saved = Children::from_iter(saved.iter().map(|&var| self.policy.position(var)));
        let test = |this: &mut Self, mut next: Future| {
            next.or(&after);
            saved.iter().for_each(|&var| next.read.set(var, true));
            this.through(statement, tested, next)
        };
        let round = |this: &mut Self, at_test: Future| {
            this.loops.push([after.clone(), at_test.clone()]);
            let start = this.block(statement.blocks()[0], at_test);
            this.loops.pop();
            let mut next = start.clone();
            if let StmtKind::ForEach(each) = &statement.kind {
                let operands = this.storing(statement, [&each.item], &mut next);
                this.policy.reads(&operands, None, &mut next.read);
            }
            (test(this, next), start)
        };
        // One round finds all that any number of them may read. A second tells of it in the body.
        let is_telling = std::mem::replace(&mut self.is_telling, false);
        let last_test = test(self, Future::default());
        let mut futures = round(self, last_test);
        self.is_telling = is_telling;
        if is_telling {
            futures = round(self, futures.0);
        }
        saved.iter().for_each(|&var| futures.0.replace(var));
        futures
    }

    /// Takes out the targets that are replaced, and returns the others, which count as read.
    fn storing<'e>(
        &self,
        statement: &Stmt,
        targets: impl IntoIterator<Item = &'e Expr>,
        after: &mut Future,
    ) -> Children<&'e Expr> {
        after.acts = true;
        let mut others = Children::new();
        for target in targets {
            match target
                .as_var()
                .filter(|_| self.policy.replaces(statement, target))
            {
                Some(var) => after.replace(self.policy.position(var)),
                None => others.push(target),
            }
        }
        others
    }

    /// A call that is surely made replaces what its routine always does.
    fn evaluating(&mut self, statement: &Stmt, value: &Expr, mut after: Future) -> Future {
        let ExprKind::Call(callee, arguments) = &value.kind else {
            return self.through(statement, &[value], after);
        };
        self.tell(statement, value.span, &after);
        self.policy.call_replaces(*callee, arguments, &mut after);
        let operands = self.policy.call_reads(*callee, arguments, &mut after.read);
        self.through(statement, &operands, after)
    }

    /// Returns the future before some operands.
    fn through(&mut self, statement: &Stmt, operands: &[&Expr], mut after: Future) -> Future {
        after.acts = true;
        if self.is_telling {
            self.policy.after_operands(statement, operands, &after);
        }
        self.policy.reads(operands, None, &mut after.read);
        after
    }

    fn tell(&mut self, statement: &Stmt, place: Span, after: &Future) {
        if self.is_telling {
            self.policy.after_place(statement, place, after);
        }
    }
}
