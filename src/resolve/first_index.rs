//! Whether strings and lists count from 0 or from 1, as the program's own indexing shows.

use crate::syntax::notation::{self, Notation};
use rustc_hash::{FxHashMap, FxHashSet};

use super::builtins::Builtin;
use super::ir::{
    Block, Bounds, Evidence, Expr, ExprKind, FirstIndex, Import, Program, RoutineId, StmtKind, Var,
    VariableId,
};
use super::types::Kind;
use super::{Resolver, messages};
use crate::source::Span;
use crate::syntax::ast::Compare;

impl Resolver<'_> {
    pub fn state_first_index(&mut self, value: i64, span: Span) {
        let known = self.program.first_index_at(span);
        let import = self.program.import_at(span);
        if let Evidence::Stated(earlier) = known.evidence
            && known.value != value
            && !self.interactive
            && self.program.import_at(earlier) == import
        {
            self.report(
                messages::two_first_indices(span).label(earlier, messages::ALREADY_CHOSEN_HERE),
            );
        }
        let stated = FirstIndex {
            value,
            evidence: Evidence::Stated(span),
        };
        match import {
            Some(at) => self.program.imports[at].first_index = Some(stated),
            None => self.program.first_index = stated,
        }
    }
}

/// For each file, by its position among the imports: the first clue for 0, and for 1.
type Found = FxHashMap<Option<usize>, [Option<Span>; 2]>;

/// Each file has its own. One that shows none follows the others. `routines` are those that have
/// changed.
pub fn settle(program: &mut Program, routines: &[RoutineId]) {
    let mut listed = FxHashSet::default();
    let mut clues_of = |program: &Program, routine, body: &Block| {
        let mut found = Found::default();
        let mut clues = Clues {
            program,
            routine,
            found: &mut found,
            listed: &mut listed,
            lengths: FxHashSet::default(),
            starts: FxHashMap::default(),
            counters: vec![],
        };
        clues.block(body);
        found
    };
    let mut found = clues_of(program, None, &program.main);
    for &id in routines {
        let in_its_file = clues_of(program, Some(id), &program.routines[id].body)
            .into_values()
            .next();
        program.routine_mut(id).clues = in_its_file.unwrap_or_default();
    }
    for routine in program
        .routines
        .iter()
        .filter(|routine| routine.clues != [None; 2])
    {
        let first = found
            .entry(program.import_at(routine.name.span))
            .or_default();
        *first = [0, 1].map(|value| first[value].or(routine.clues[value]));
    }
    let shown = |file| {
        let (value, clue) = match *found.get(&file)? {
            [Some(clue), None] => (0, clue),
            [None, Some(clue)] => (1, clue),
            _ => return None,
        };
        Some(FirstIndex {
            value,
            evidence: Evidence::Shown(clue),
        })
    };
    for (at, import) in program.imports.iter_mut().enumerate() {
        import.first_index = import
            .first_index
            .or_else(|| of_notation(&import.notation))
            .or_else(|| shown(Some(at)));
    }
    // In the REPL, lists already made keep their meaning.
    if program.first_index.is_guess() {
        program.first_index = program
            .notations
            .last()
            .and_then(|(_, notation)| of_notation(notation))
            .or_else(|| shown(None))
            .or_else(|| borrowed(&program.imports))
            .unwrap_or_default();
    }
}

fn of_notation(notation: &Notation) -> Option<FirstIndex> {
    let (value, evidence) = notation.first_index()?;
    let span = evidence.span()?;
    let is_stated = evidence == notation::Evidence::Stated(span);
    Some(FirstIndex {
        value,
        evidence: if is_stated {
            Evidence::Stated(span)
        } else {
            Evidence::Shown(span)
        },
    })
}

/// That of the imports, if they agree.
fn borrowed(imports: &[Import]) -> Option<FirstIndex> {
    let mut known = imports.iter().filter_map(|import| import.first_index);
    let FirstIndex { value, evidence } = known.next()?;
    let (Evidence::Shown(span) | Evidence::Stated(span)) = evidence else {
        return None;
    };
    known
        .all(|other| other.value == value)
        .then_some(FirstIndex {
            value,
            evidence: Evidence::Borrowed(span),
        })
}

struct Clues<'a> {
    program: &'a Program,
    routine: Option<RoutineId>,
    found: &'a mut Found,
    /// Arrays declared without bounds, which may come to hold a list.
    listed: &'a mut FxHashSet<VariableId>,
    /// Variables that were last given a `longueur(…)`.
    lengths: FxHashSet<Var>,
    /// Variables that were last given a literal.
    starts: FxHashMap<Var, i64>,
    /// The counters of the enclosing loops that show a first index.
    counters: Vec<(Var, i64)>,
}

impl Clues<'_> {
    fn block(&mut self, block: &Block) {
        for statement in &block.statements {
            let counter = match &statement.kind {
                StmtKind::For(counted) => counted
                    .counter
                    .as_var()
                    .zip(self.range_start(&counted.from, &counted.to)),
                StmtKind::While(arm) => self.while_counter(&arm.condition),
                _ => None,
            };
            if let StmtKind::Declare(
                var,
                Some(Expr {
                    kind:
                        ExprKind::BlankArray {
                            bounds: Bounds::Open,
                            ..
                        },
                    ..
                }),
            ) = statement.kind
            {
                self.listed.insert(var.id(self.routine));
            }
            let outer = self.counters.len();
            self.counters.extend(counter);
            statement
                .expressions()
                .into_iter()
                .for_each(|each| each.walk(&mut |part| self.indexing(part)));
            statement
                .blocks()
                .into_iter()
                .for_each(|body| self.block(body));
            self.counters.truncate(outer);
            if let StmtKind::Assign {
                target:
                    Expr {
                        kind: ExprKind::Var(var),
                        ..
                    },
                value,
                ..
            } = &statement.kind
            {
                if self.is_length(value) {
                    self.lengths.insert(*var)
                } else {
                    self.lengths.remove(var)
                };
                match value.as_small_int() {
                    Some(start) => self.starts.insert(*var, start),
                    None => self.starts.remove(var),
                };
            }
        }
    }

    fn is_length(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Builtin(Builtin::Length, _))
            || expr.as_var().is_some_and(|var| self.lengths.contains(&var))
    }

    fn range_start(&self, from: &Expr, to: &Expr) -> Option<i64> {
        match (from.as_small_int(), to.as_small_int()) {
            (Some(0), _) | (_, Some(0)) => Some(0),
            (Some(1), _) if self.is_length(to) => Some(1),
            (_, Some(1)) if self.is_length(from) => Some(1),
            _ => None,
        }
    }

    /// `i ← 0` then `tant que i < longueur(…)`, or `i ← 1` then `≤`.
    fn while_counter(&self, condition: &Expr) -> Option<(Var, i64)> {
        match &condition.kind {
            ExprKind::And(left, right) => self
                .while_counter(left)
                .or_else(|| self.while_counter(right)),
            ExprKind::Compare(counter, links) if self.is_length(&links[0].1) => {
                let (var, start) = self.starts.get_key_value(&counter.as_var()?)?;
                matches!((start, links[0].0), (0, Compare::Lt) | (1, Compare::Le))
                    .then_some((*var, *start))
            }
            _ => None,
        }
    }

    fn indexing(&mut self, expr: &Expr) {
        let ExprKind::Index(base, index) = &expr.kind else {
            return;
        };
        let has_own_bounds = matches!(self.program.types.kind(base.ty), Kind::Dictionary(_));
        if let Some(first @ 0..=1) = self
            .first_shown(index)
            .filter(|_| !has_own_bounds && !self.is_declared_array(base))
        {
            self.found
                .entry(self.program.import_at(expr.span))
                .or_default()[first as usize]
                .get_or_insert(expr.span);
        }
    }

    fn is_declared_array(&self, base: &Expr) -> bool {
        matches!(self.program.types.kind(base.ty), Kind::Array(_))
            && !base
                .root()
                .is_some_and(|var| self.listed.contains(&var.id(self.routine)))
    }

    fn first_shown(&self, index: &Expr) -> Option<i64> {
        match &index.kind {
            ExprKind::Int(_) => index.as_small_int().filter(|index| *index == 0),
            _ if self.is_length(index) => Some(1),
            ExprKind::Var(var) => self
                .counters
                .iter()
                .rev()
                .find(|counter| counter.0 == *var)
                .map(|counter| counter.1),
            _ => None,
        }
    }
}
