//! Which variables may still be read after each choice, and after each call that leads to one.
//!
//! Each routine is gone through backwards, once for all its callers: what it does to a variable of
//! theirs is to read it, to replace it, or to leave it for them.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;
use typed_index_collections::TiVec;

use crate::resolve::builtins::Builtin;
use crate::resolve::ir::liveness::{self, Future, Policy};
use crate::resolve::ir::{
    Expr, ExprKind, Pauses, Program, Reach, RoutineId, SlotId, Slots, Stmt, StmtId, StmtKind, Var,
    VariableId,
};
use crate::resolve::types::Type;
use crate::source::Span;
use crate::syntax::ast::{Arith, Mode};
use crate::syntax::visit::Children;
use crate::worklist::Worklist;

/// Statements times variables. A larger program is taken to read everything.
const MOST_BITS: usize = 1 << 28;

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
    let globals = program.globals.variables.len();
    let own = |id: RoutineId| program.routines[id].scope.variables.len();
    let widest = program.routines.keys().map(own).max().unwrap_or(0);
    if (globals + widest).saturating_mul(program.next_statement.into()) > MOST_BITS {
        return Futures::default();
    }
    let routines = Reach::new(program, program.routines.keys()).callees_first;
    let statements = program.statements_of(program.routines.keys()).into_iter();
    let mut analysis = Analysis {
        program,
        pauses: Pauses::at_choices(program),
        seen,
        tallies: statements
            .filter_map(|(routine, each)| Some(tally(each)?.0.id(routine)))
            .collect(),
        entries: vec![Future::default(); program.routines.len()].into(),
        work: Worklist::new(routines.into_iter().map(Some).chain([None]).collect()),
        routine: None,
        globals: program.globals.variables.keys().collect(),
        locals: Slots::default(),
        futures: Futures::default(),
    };
    // Futures only grow, so what is noted before a recursion settles is part of the result.
    while let Some(routine) = analysis.work.next_step() {
        let locals = (globals..globals + routine.map_or(0, own)).map(SlotId::from);
        (analysis.routine, analysis.locals) = (routine, locals.collect());
        let body = routine.map_or(&program.main, |id| &program.routines[id].body);
        let all = analysis.globals.union(&analysis.locals);
        let entry = liveness::analyse(&mut analysis, routine, body, all);
        if let Some(id) = routine.filter(|&id| entry != analysis.entries[id]) {
            analysis.entries[id] = entry;
            analysis.work.changes(id);
        }
    }
    analysis.futures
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

struct Analysis<'a> {
    program: &'a Program,
    pauses: Pauses,
    seen: Seen,
    tallies: FxHashSet<VariableId>,
    /// The future of each routine as it starts.
    entries: TiVec<RoutineId, Future>,
    work: Worklist<Option<RoutineId>, RoutineId>,
    routine: Option<RoutineId>,
    /// The positions of the main program's variables, and of the current routine's.
    globals: Slots,
    locals: Slots,
    futures: Futures,
}

impl Policy for Analysis<'_> {
    fn program(&self) -> &Program {
        self.program
    }

    fn replaces(&self, statement: &Stmt, target: &Expr) -> bool {
        target.ty != Type::FILE || !matches!(statement.kind, StmtKind::Read(_))
    }

    fn call_reads<'e>(
        &self,
        callee: RoutineId,
        arguments: &'e [Expr],
        read: &mut Slots,
    ) -> Children<&'e Expr> {
        let entry = self.entry(callee);
        *read = read.union(&entry.read.intersection(&self.globals));
        let is_read = |&(rank, argument): &(usize, &Expr)| {
            let shared = self.shared(callee, rank, argument);
            shared.is_none_or(|(_, parameter)| entry.read.may_hold(parameter))
        };
        let counted = arguments.iter().enumerate().filter(is_read);
        counted.map(|(_, argument)| argument).collect()
    }

    fn call_replaces(&self, callee: RoutineId, arguments: &[Expr], after: &mut Future) {
        let entry = self.entry(callee);
        let left = entry.kept.union(&self.locals);
        after.read = after.read.intersection(&left);
        after.kept = after.kept.intersection(&left);
        for (rank, argument) in arguments.iter().enumerate() {
            if let Some((variable, parameter)) = self.shared(callee, rank, argument)
                && !entry.kept.may_hold(parameter)
            {
                after.replace(variable);
            }
        }
    }

    fn only_operands<'e>(&self, statement: &'e Stmt) -> Option<Children<&'e Expr>> {
        if let StmtKind::Write { items, .. } = &statement.kind {
            return Some(items.iter().flat_map(|item| self.shown(item)).collect());
        }
        let (_, gained) = tally(statement)?;
        (self.seen != Seen::Everything && !gained.has_effects()).then(|| smallvec![gained])
    }

    /// At a pause in one operand, all the rest may be still to come.
    fn after_operands(&mut self, statement: &Stmt, operands: &[&Expr], after: &Future) {
        for operand in operands {
            operand.walk(&mut |part| {
                if self.pauses.is_at(part) {
                    let mut future = after.clone();
                    self.reads(operands, Some(part), &mut future.read);
                    self.after_place(statement, part.span, &future);
                }
            });
        }
    }

    fn after_place(&mut self, statement: &Stmt, place: Span, after: &Future) {
        let known = self.futures.entry((statement.ids.start, place));
        known.or_default().or(after);
    }
}

impl Analysis<'_> {
    fn entry(&self, callee: RoutineId) -> &Future {
        self.work.reads(callee);
        &self.entries[callee]
    }

    /// If a variable is passed to a shared parameter, returns the positions of both.
    fn shared(&self, callee: RoutineId, rank: usize, argument: &Expr) -> Option<(SlotId, SlotId)> {
        let parameter = VariableId::local(callee, rank.into());
        let var = argument
            .as_var()
            .filter(|_| self.program.mode(parameter) == Some(Mode::Shared))?;
        Some((self.position(var), self.position(parameter.as_var())))
    }

    /// The operands of an item that matter. Showing a tally that nobody looks at does not.
    fn shown<'e>(&self, item: &'e Expr) -> Vec<&'e Expr> {
        match &item.kind {
            _ if self.seen != Seen::Nothing => vec![item],
            ExprKind::Var(var) if self.tallies.contains(&var.id(self.routine)) => vec![],
            ExprKind::Join(left, right) => [self.shown(left), self.shown(right)].concat(),
            _ => vec![item],
        }
    }
}
