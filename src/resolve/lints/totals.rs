//! `s ← 0`, then `s ← s + mot[i]`: a digit that is a text would be joined, and not added.

use rustc_hash::FxHashMap;

use super::{Inferences, messages};
use crate::diagnostic::{Diagnostic, excerpt};
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Block, Expr, ExprKind, Program, RoutineId, StmtKind, Var};
use crate::resolve::types::Type;
use crate::source::{Sources, Span};
use crate::syntax::ast::Arith;

/// What the statements of a body give one variable.
#[derive(Default)]
struct Total<'a> {
    starts: Vec<&'a Expr>,
    terms: Vec<&'a Expr>,
    writes: u32,
}

/// Where it shows before the run. The run refuses the others.
pub fn texts_added(
    program: &Program,
    types: &Inferences,
    routine: Option<RoutineId>,
    body: &Block,
    sources: &Sources,
) -> Vec<Diagnostic> {
    let mut totals: FxHashMap<Var, Total> = FxHashMap::default();
    body.walk(&mut |statement| {
        if let StmtKind::Assign { target, value, .. } = &statement.kind
            && let Some(var) = target.as_var().filter(|_| target.ty == Type::ANY)
        {
            let total = totals.entry(var).or_default();
            total.writes += 1;
            match value.terms_added_to(target) {
                Some(terms) => total
                    .terms
                    .extend(terms.into_iter().filter(|term| !term.ty.is_number())),
                None => total.starts.push(value),
            }
        }
    });
    let is_text =
        |term: &&Expr| term.ty.is_text() || types.of(routine, term) == Some(Inferred::Text);
    let text_added = |(var, total): (Var, Total)| {
        let variable = program.variable(routine, var);
        let is_all_here =
            variable.usage.writes == total.writes && program.mode(var.id(routine)).is_none();
        let start = total
            .starts
            .first()
            .filter(|_| is_all_here && !total.terms.is_empty())?;
        total
            .starts
            .iter()
            .all(|start| start.ty.is_number())
            .then_some(())?;
        let term = total.terms.into_iter().find(is_text)?;
        let error =
            messages::text_added(term.span, excerpt(sources.slice(term.span)), &variable.name);
        Some(error.label(start.span, messages::STARTS_AS_A_NUMBER_HERE))
    };
    let in_result = routine.and_then(|id| text_added_to_result(program, id, is_text, sources));
    totals
        .into_iter()
        .filter_map(text_added)
        .chain(in_result)
        .collect()
}

/// The same total in a recursive function: `retourner 0`, and `retourner mot[i] + f(…)`.
fn text_added_to_result(
    program: &Program,
    id: RoutineId,
    is_text: impl Fn(&&Expr) -> bool,
    sources: &Sources,
) -> Option<Diagnostic> {
    let routine = &program.routines[id];
    let is_own_call = |expr: &Expr| matches!(expr.kind, ExprKind::Call(callee, _) if callee == id);
    // `&`, and a `+` beside a text, are the same operation by now.
    let has_plus = |left: &Expr, right: &Expr| {
        let between = Span {
            start: left.span.end,
            end: right.span.start.max(left.span.end),
        };
        sources.slice(between).contains('+')
    };
    let (mut starts, mut terms) = (Vec::new(), Vec::new());
    routine.body.walk(&mut |statement| {
        let StmtKind::Return(Some(value)) = &statement.kind else {
            return;
        };
        match &value.kind {
            ExprKind::Arith(Arith::Add, left, right) | ExprKind::Join(left, right)
                if (is_own_call(left) || is_own_call(right)) && has_plus(left, right) =>
            {
                terms.extend([&**left, right])
            }
            _ => starts.push(value),
        }
    });
    let start = starts
        .first()
        .filter(|_| starts.iter().all(|start| start.as_small_int() == Some(0)))?;
    let term = terms
        .into_iter()
        .filter(|term| !is_own_call(term) && !term.is_literal())
        .find(is_text)?;
    let error = messages::text_added(term.span, excerpt(sources.slice(term.span)), &routine.name);
    Some(error.label(start.span, messages::STARTS_AS_A_NUMBER_HERE))
}
