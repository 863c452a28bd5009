//! Which variables may still be read after each choice, and after each call that leads to one.
//!
//! Each routine is gone through backwards, once for all its callers: what it does to a variable of
//! theirs is to read it, to replace it, or to leave it for them.

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{
    Block, Expr, ExprKind, Pauses, Program, RoutineId, Stmt, StmtId, StmtKind, Var, VariableId,
};
use crate::resolve::types::Type;
use crate::source::Span;
use crate::syntax::ast::{Arith, Mode};

/// Statements times variables. A larger program is taken to read everything.
const MOST_BITS: usize = 1 << 28;

/// What may happen from some point until its routine ends. The main program's variables come
/// first in each set, then the routine's own.
#[derive(Clone, PartialEq)]
pub struct Future {
    /// Those whose present value may be read.
    pub read: FixedBitSet,
    /// Those that may still have it when the routine returns.
    pub kept: FixedBitSet,
    /// Anything at all is left to do.
    pub acts: bool,
}

/// By statement, and by the place of the choice or of the call.
pub type Futures = FxHashMap<(StmtId, Span), Future>;

/// How much of what a program writes a search looks at.
#[derive(Clone, Copy, PartialEq)]
pub enum Seen {
    /// Its output and every error.
    Everything,
    Output,
    Nothing,
}

pub fn futures(program: &Program, seen: Seen) -> Futures {
    let widest = program
        .routines
        .iter()
        .map(|routine| routine.scope.variables.len())
        .max();
    let bits = program.globals.variables.len() + widest.unwrap_or(0);
    if bits.saturating_mul(program.next_statement.into()) > MOST_BITS {
        return Futures::default();
    }
    let mut analysis = Analysis {
        program,
        pauses: Pauses::at_choices(program),
        seen,
        tallies: tallies(program),
        entries: program
            .routines
            .keys()
            .map(|id| Future::none(program, Some(id)))
            .collect(),
        routine: None,
        loops: vec![],
        is_recording: false,
        futures: Futures::default(),
    };
    analysis.analyse_routines();
    analysis.is_recording = true;
    for (routine, body) in program.bodies() {
        analysis.body(routine, body);
    }
    analysis.futures
}

impl Future {
    /// That of a run which ends here.
    fn none(program: &Program, routine: Option<RoutineId>) -> Future {
        let own = routine.map_or(0, |id| program.routines[id].scope.variables.len());
        let empty = FixedBitSet::with_capacity(program.globals.variables.len() + own);
        Future {
            read: empty.clone(),
            kept: empty,
            acts: false,
        }
    }

    fn or(&mut self, other: &Future) {
        self.read.union_with(&other.read);
        self.kept.union_with(&other.kept);
        self.acts |= other.acts;
    }

    fn replace(&mut self, bit: usize) {
        self.read.remove(bit);
        self.kept.remove(bit);
    }
}

/// The variable of `n ← n + 1` or of `ajouter(historique, coup)`, and what it gains.
/// Such a statement passes its value on, and looks at it no more than that.
fn tally(statement: &Stmt) -> Option<(Var, &Expr)> {
    match &statement.kind {
        StmtKind::Assign {
            pins,
            target,
            value:
                Expr {
                    kind: ExprKind::Arith(Arith::Add | Arith::Sub, own, amount),
                    ..
                },
            ..
        } if pins.is_empty() && own.as_var() == target.as_var() && amount.is_literal() => {
            Some((target.as_var()?, amount))
        }
        StmtKind::Evaluate(Expr {
            kind: ExprKind::Builtin(Builtin::Append, arguments),
            ..
        }) => Some((arguments[0].as_var()?, &arguments[1])),
        _ => None,
    }
}

fn tallies(program: &Program) -> FxHashSet<VariableId> {
    let mut found = FxHashSet::default();
    for (routine, body) in program.bodies() {
        body.walk(&mut |statement| found.extend(tally(statement).map(|(var, _)| var.id(routine))));
    }
    found
}

struct Analysis<'a> {
    program: &'a Program,
    pauses: Pauses,
    seen: Seen,
    tallies: FxHashSet<VariableId>,
    /// The future of each routine as it starts.
    entries: TiVec<RoutineId, Future>,
    routine: Option<RoutineId>,
    /// For each loop around the current statement: after `sortir`, and after `continuer`.
    loops: Vec<[Future; 2]>,
    is_recording: bool,
    futures: Futures,
}

impl Analysis<'_> {
    fn analyse_routines(&mut self) {
        let mut order: Vec<RoutineId> = self.program.routines.keys().collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &id in &order {
                let entry = self.body(Some(id), &self.program.routines[id].body);
                has_changed |= entry != self.entries[id];
                self.entries[id] = entry;
            }
            // Authors put their callees all first, or all last.
            order.reverse();
        }
    }

    fn body(&mut self, routine: Option<RoutineId>, body: &Block) -> Future {
        self.routine = routine;
        self.block(body, self.returning())
    }

    fn returning(&self) -> Future {
        let mut future = Future::none(self.program, self.routine);
        future.kept.insert_range(..);
        future
    }

    fn bit(&self, var: Var) -> usize {
        usize::from(var.slot)
            + if var.global {
                0
            } else {
                self.program.globals.variables.len()
            }
    }

    fn block(&mut self, block: &Block, after: Future) -> Future {
        block
            .statements
            .iter()
            .rfold(after, |after, statement| Future {
                acts: true,
                ..self.statement(statement, after)
            })
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn statement(&mut self, statement: &Stmt, mut after: Future) -> Future {
        let id = statement.ids.start;
        if let Some((_, gained)) = tally(statement)
            .filter(|(_, gained)| self.seen != Seen::Everything && !gained.has_effects())
        {
            return self.through(id, &[gained], after);
        }
        match &statement.kind {
            StmtKind::Declare(var, default_value) => {
                // It replaces what the slot itself holds, which is never a shared parameter.
                after.replace(self.bit(*var));
                self.through(id, &Vec::from_iter(default_value), after)
            }
            StmtKind::Assign {
                pins,
                target,
                value,
                ..
            } => {
                let mut operands = self.storing(std::slice::from_ref(target), &mut after);
                if operands.is_empty() && pins.is_empty() {
                    return self.evaluating(id, value, after);
                }
                operands.extend(pins.iter().map(|pin| &pin.value).chain([value]));
                self.through(id, &operands, after)
            }
            StmtKind::Unpack { targets, value } => {
                let mut operands = self.storing(targets, &mut after);
                operands.push(value);
                self.through(id, &operands, after)
            }
            StmtKind::Read(targets) => targets
                .iter()
                .rfold(after, |after, target| self.reading(id, target, after)),
            StmtKind::Write { items, .. } => {
                let mut operands = Vec::new();
                items
                    .iter()
                    .for_each(|item| self.shown(item, &mut operands));
                self.through(id, &operands, after)
            }
            StmtKind::Evaluate(call) if call.ends_game() => {
                self.through(id, &[call], Future::none(self.program, self.routine))
            }
            StmtKind::Evaluate(call) => self.evaluating(id, call, after),
            StmtKind::Resize { .. } | StmtKind::Show(_) => {
                self.through(id, &statement.expressions(), after)
            }
            StmtKind::If { arms, otherwise } => {
                let last = otherwise
                    .as_ref()
                    .map_or_else(|| after.clone(), |block| self.block(block, after.clone()));
                arms.iter().rfold(last, |mut rest, arm| {
                    rest.or(&self.block(&arm.body, after.clone()));
                    self.through(id, &[&arm.condition], Future { acts: true, ..rest })
                })
            }
            StmtKind::While(arm) => {
                self.rounds(&arm.body, after, None, |this, next| {
                    this.through(id, &[&arm.condition], next)
                })
                .0
            }
            StmtKind::Repeat {
                body, condition, ..
            } => {
                self.rounds(body, after, None, |this, next| {
                    this.through(id, &[condition], next)
                })
                .1
            }
            StmtKind::For(counted) => {
                let own: Vec<Var> = counted
                    .counter
                    .as_var()
                    .into_iter()
                    .chain([counted.saved_last, counted.saved_step])
                    .collect();
                let operands = [&counted.from, &counted.to]
                    .into_iter()
                    .chain(&counted.step);
                self.counting(
                    id,
                    &own,
                    None,
                    &Vec::from_iter(operands),
                    &counted.body,
                    after,
                )
            }
            StmtKind::ForEach(each) => self.counting(
                id,
                &[each.saved_items, each.saved_position],
                each.item.as_var(),
                &[&each.items],
                &each.body,
                after,
            ),
            StmtKind::Return(Some(value)) => self.evaluating_result(id, value),
            StmtKind::Return(None) => self.returning(),
            StmtKind::Break => self.loops.last().map_or(after, |[left, _]| left.clone()),
            StmtKind::Continue => self.loops.last().map_or(after, |[_, next]| next.clone()),
            StmtKind::Stop => Future::none(self.program, self.routine),
        }
    }

    /// The future at a loop's test, and at the start of its body. `test` goes from after the test
    /// to before it, and `item` gets a value as each round starts.
    fn rounds(
        &mut self,
        body: &Block,
        after: Future,
        item: Option<Var>,
        test: impl Fn(&mut Self, Future) -> Future,
    ) -> (Future, Future) {
        let after = Future {
            acts: true,
            ..after
        };
        let round = |this: &mut Self, at_test: Future| {
            this.loops.push([after.clone(), at_test.clone()]);
            let start = this.block(body, at_test);
            this.loops.pop();
            let mut next = start.clone();
            item.into_iter()
                .for_each(|item| next.replace(this.bit(item)));
            next.or(&after);
            (test(this, next), start)
        };
        // One round finds all that any number of them may read. A second notes it inside the body.
        let is_recording = std::mem::replace(&mut self.is_recording, false);
        let last_test = test(self, after.clone());
        let first = round(self, last_test);
        self.is_recording = is_recording;
        if is_recording {
            round(self, first.0)
        } else {
            first
        }
    }

    /// A `pour`, which sets its `own` variables as it starts and reads them at each round.
    fn counting(
        &mut self,
        id: StmtId,
        own: &[Var],
        item: Option<Var>,
        operands: &[&Expr],
        body: &Block,
        after: Future,
    ) -> Future {
        let (mut start, _) = self.rounds(body, after, item, |this, mut next| {
            next.read.extend(own.iter().map(|&var| this.bit(var)));
            next
        });
        own.iter().for_each(|&var| start.replace(self.bit(var)));
        self.through(id, operands, start)
    }

    /// Replaces the targets that are variables, and returns the others.
    fn storing<'e>(&self, targets: &'e [Expr], after: &mut Future) -> Vec<&'e Expr> {
        targets
            .iter()
            .filter_map(Expr::as_var)
            .for_each(|var| after.replace(self.bit(var)));
        after.acts = true;
        targets
            .iter()
            .filter(|target| target.as_var().is_none())
            .collect()
    }

    fn reading(&mut self, id: StmtId, target: &Expr, mut after: Future) -> Future {
        after.acts = true;
        self.record(id, target.span, &after);
        match target.as_var() {
            Some(var) if target.ty != Type::FILE => {
                after.replace(self.bit(var));
                after
            }
            _ => self.through(id, &[target], after),
        }
    }

    /// Adds the operands of an item that matter. Showing a tally that nobody looks at does not.
    fn shown<'e>(&self, item: &'e Expr, operands: &mut Vec<&'e Expr>) {
        match &item.kind {
            _ if self.seen != Seen::Nothing => operands.push(item),
            ExprKind::Var(var) if self.tallies.contains(&var.id(self.routine)) => {}
            ExprKind::Join(left, right) => [left, right]
                .into_iter()
                .for_each(|side| self.shown(side, operands)),
            _ => operands.push(item),
        }
    }

    fn evaluating_result(&mut self, id: StmtId, value: &Expr) -> Future {
        let result = |routine: RoutineId| self.program.routines[routine].result;
        let is_passed_on = matches!(value.kind, ExprKind::Call(callee, _) if self.routine.map(result) == Some(result(callee)));
        self.evaluating(
            id,
            value,
            Future {
                acts: !is_passed_on,
                ..self.returning()
            },
        )
    }

    /// A call that is surely made replaces what its routine always does.
    fn evaluating(&mut self, id: StmtId, value: &Expr, mut after: Future) -> Future {
        let ExprKind::Call(callee, arguments) = &value.kind else {
            return self.through(id, &[value], after);
        };
        self.record(id, value.span, &after);
        let (entry, globals) = (&self.entries[*callee], self.program.globals.variables.len());
        (0..globals)
            .filter(|&bit| !entry.kept[bit])
            .for_each(|bit| after.replace(bit));
        for (rank, argument) in arguments.iter().enumerate() {
            if let Some(var) = self
                .copied_in(*callee, rank, argument)
                .filter(|_| !entry.kept[globals + rank])
            {
                after.replace(self.bit(var));
            }
        }
        let operands = self.call_reads(*callee, arguments, &mut after.read);
        self.through(id, &operands, after)
    }

    /// A variable that is passed to a shared parameter.
    fn copied_in(&self, callee: RoutineId, rank: usize, argument: &Expr) -> Option<Var> {
        let mode = self.program.mode(VariableId::local(callee, rank.into()));
        argument.as_var().filter(|_| mode == Some(Mode::Shared))
    }

    /// Notes the main program's variables that a routine reads. Returns the arguments that count.
    fn call_reads<'e>(
        &self,
        callee: RoutineId,
        arguments: &'e [Expr],
        read: &mut FixedBitSet,
    ) -> Vec<&'e Expr> {
        let (entry, globals) = (&self.entries[callee], self.program.globals.variables.len());
        read.extend(entry.read.ones().take_while(|&bit| bit < globals));
        let is_read = |&(rank, argument): &(usize, &Expr)| {
            self.copied_in(callee, rank, argument).is_none() || entry.read[globals + rank]
        };
        arguments
            .iter()
            .enumerate()
            .filter(is_read)
            .map(|(_, argument)| argument)
            .collect()
    }

    /// The future before some operands. At a pause in one, all the rest may be still to come.
    fn through(&mut self, id: StmtId, operands: &[&Expr], mut after: Future) -> Future {
        after.acts = true;
        let mut pauses = Vec::new();
        for operand in operands.iter().filter(|_| self.is_recording) {
            operand.walk(&mut |part| pauses.extend(self.pauses.is_at(part).then_some(part)));
        }
        for pause in pauses {
            let mut future = after.clone();
            operands
                .iter()
                .for_each(|operand| self.reads(operand, Some(pause), &mut future.read));
            self.record(id, pause.span, &future);
        }
        operands
            .iter()
            .for_each(|operand| self.reads(operand, None, &mut after.read));
        after
    }

    fn reads(&self, expr: &Expr, except: Option<&Expr>, read: &mut FixedBitSet) {
        if except.is_some_and(|except| except.id() == expr.id()) {
            return;
        }
        let operands = match &expr.kind {
            ExprKind::Var(var) => return read.insert(self.bit(*var)),
            ExprKind::Call(callee, arguments) => self.call_reads(*callee, arguments, read).into(),
            _ => expr.children(),
        };
        operands
            .into_iter()
            .for_each(|operand| self.reads(operand, except, read));
    }

    fn record(&mut self, id: StmtId, span: Span, future: &Future) {
        if self.is_recording {
            self.futures
                .entry((id, span))
                .and_modify(|known| known.or(future))
                .or_insert_with(|| future.clone());
        }
    }
}
