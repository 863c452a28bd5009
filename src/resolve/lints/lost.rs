//! Values that are worked out, then lost.

use typed_index_collections::TiVec;

use super::messages;
use crate::diagnostic::{Diagnostic, excerpt};
use crate::resolve::builtins::Outside;
use crate::resolve::ir::{
    Block, Expr, ExprKind, Program, Routine, RoutineId, Stmt, StmtId, StmtKind, Var,
};
use crate::resolve::types::{Kind, Type};
use crate::source::{Sources, Span};
use crate::syntax::ast::Mode;

fn copy(statement: &Stmt) -> Option<(&Expr, &Expr)> {
    match &statement.kind {
        StmtKind::Assign { target, value, .. } if value.is_place() && !value.has_effects() => {
            Some((target, value))
        }
        _ => None,
    }
}

/// `a ← b  b ← a`
pub fn false_swaps(block: &Block, sources: &Sources) -> impl Iterator<Item = Diagnostic> {
    block.statements.windows(2).filter_map(|pair| {
        let ((a, b), (second_target, second_value)) = (copy(&pair[0])?, copy(&pair[1])?);
        // After `p ← p.suivant`, `p.suivant` is another place.
        let moves = b.any(&|part| part.same_as(a));
        let text = |place: &Expr| excerpt(sources.slice(place.span));
        (a.same_as(second_value) && b.same_as(second_target) && !moves).then(|| {
            messages::false_swap(pair[1].span, text(a), text(b))
                .label(pair[0].span, messages::OVERWRITTEN_HERE)
        })
    })
}

/// What a routine does with one of its parameters.
#[derive(Clone, Default)]
struct Fate {
    /// With the first statement that may run after it.
    last_change: Option<(Span, StmtId)>,
    last_use: Option<StmtId>,
    is_indexed: bool,
}

fn follow(block: &Block, outer_loop: Option<StmtId>, fates: &mut [Fate], program: &Program) {
    let parameter = |var: Option<Var>, count: usize| {
        var.filter(|var| !var.global)
            .map(|var| usize::from(var.slot))
            .filter(|&at| at < count)
    };
    let count = fates.len();
    for statement in &block.statements {
        let id = statement.ids.start;
        let changed: Vec<usize> = statement
            .targets()
            .into_iter()
            .filter(|place| !statement.is_loop() && is_held_in_its_variable(place, program))
            .filter_map(|place| parameter(place.root(), count))
            .collect();
        for &at in &changed {
            fates[at].last_change = Some((statement.span, outer_loop.unwrap_or(id.next())));
        }
        for expr in statement.expressions() {
            expr.walk(
                &mut |part| match (&part.kind, parameter(part.root(), count)) {
                    (ExprKind::Index(base, _), Some(at)) => {
                        fates[at].is_indexed |= base.as_var().is_some()
                    }
                    (_, Some(at)) if !changed.contains(&at) => fates[at].last_use = Some(id),
                    _ => {}
                },
            );
        }
        for inner in statement.blocks() {
            follow(
                inner,
                outer_loop.or(statement.is_loop().then_some(id)),
                fates,
                program,
            );
        }
    }
}

/// A variable, or a field of a record that no pointer leads to.
fn is_held_in_its_variable(place: &Expr, program: &Program) -> bool {
    match &place.kind {
        ExprKind::Field(base, _) => {
            matches!(program.types.kind(base.ty), Kind::Record(_))
                && is_held_in_its_variable(base, program)
        }
        _ => place.as_var().is_some(),
    }
}

/// Changes to a copy, which neither the routine nor its caller will see.
pub fn changed_copies(program: &Program, routine: &Routine) -> Vec<Diagnostic> {
    let mut fates = vec![Fate::default(); routine.parameters.len()];
    follow(&routine.body, None, &mut fates, program);
    let parameters = routine.parameters.iter().zip(&routine.scope.variables);
    let lost = parameters
        .zip(fates)
        .filter_map(|((mode, parameter), fate)| {
            let (change, next) = fate.last_change?;
            let is_copy = match mode {
                Mode::Shared => false,
                Mode::Copied => true,
                Mode::Unmarked if routine.source.signature.is_function => true,
                Mode::Unmarked => {
                    program.types.items(parameter.ty).is_none()
                        && !(parameter.ty == Type::ANY && fate.is_indexed)
                }
            };
            let name = &parameter.name;
            (is_copy && fate.last_use.is_none_or(|used| used < next)).then(|| {
                messages::changed_copy(change, name)
                    .label(name.span, messages::PARAMETER_DECLARED_HERE)
            })
        });
    lost.collect()
}

/// For each routine, whether someone may call it for what it does rather than for its result.
pub fn acting_routines(program: &Program) -> TiVec<RoutineId, bool> {
    program.routines_reaching(|routine| {
        let is_outside = |place: &Expr| match place.root() {
            Some(var) if !var.global => routine.parameters.get(var.slot).is_some_and(|&mode| mode == Mode::Shared || place.as_var().is_none()),
            _ => true,
        };
        let acts = |part: &Expr| matches!(part.kind, ExprKind::Builtin(builtin, _)
            if builtin.signature().has_effects() && !matches!(builtin.signature().outside, Outside::Draws | Outside::ReadsInput));
        let changes_something = routine.body.any(&|statement| {
            statement.targets().into_iter().any(is_outside)
                || statement.has_expression(&acts)
                || matches!(statement.kind, StmtKind::Stop)
        });
        // What a function writes before it reads is only its question.
        let shows_something = routine.body.any(&|statement| matches!(statement.kind, StmtKind::Write { .. })) && !routine.body.any(&Stmt::reads);
        changes_something || shows_something
    })
}

/// A function that is called on a line of its own.
pub fn called_alone<'a>(program: &Program, statement: &'a Stmt) -> Option<(RoutineId, &'a Expr)> {
    match &statement.kind {
        StmtKind::Evaluate(
            call @ Expr {
                kind: ExprKind::Call(id, _),
                ..
            },
        ) => program.routines[*id].result.map(|_| (*id, call)),
        _ => None,
    }
}
