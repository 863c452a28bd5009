//! `s ← 0`, then `s ← s + mot[i]`: a digit that is a text would be joined, and not added.

use rustc_hash::FxHashMap;

use super::{Inferences, messages};
use crate::diagnostic::{Diagnostic, excerpt};
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Block, Expr, Program, RoutineId, StmtKind, Var};
use crate::resolve::types::Type;
use crate::source::Sources;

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
        let is_text = |term: &&Expr| {
            term.ty.is_text()
                || types
                    .as_ref()
                    .is_some_and(|types| types.of(routine, term) == Inferred::Text)
        };
        let term = total.terms.into_iter().find(is_text)?;
        let error =
            messages::text_added(term.span, excerpt(sources.slice(term.span)), &variable.name);
        Some(error.label(start.span, messages::STARTS_AS_A_NUMBER_HERE))
    };
    totals.into_iter().filter_map(text_added).collect()
}
