//! Loops that cannot end, cannot start, or forget their work at each round.

use rustc_hash::FxHashSet;

use super::messages;
use super::truth::number;
use crate::diagnostic::Diagnostic;
use crate::resolve::builtins::Outside;
use crate::resolve::ir::{Block, Expr, ExprKind, Stmt, StmtKind, Var};
use crate::syntax::ast::{Arith, Compare};

/// The loop's test, its body, and whether the test says when to stop.
fn tested(statement: &Stmt) -> Option<(&Expr, &Block, bool)> {
    match &statement.kind {
        StmtKind::While(arm) => Some((&arm.condition, &arm.body, false)),
        StmtKind::Repeat {
            body,
            condition,
            until,
        } => Some((condition, body, *until)),
        _ => None,
    }
}

fn may_be_left(body: &Block) -> bool {
    let leaves = |inner: &Stmt| match &inner.kind {
        StmtKind::Evaluate(call) => call.ends_game(),
        other => matches!(other, StmtKind::Return(_) | StmtKind::Stop),
    };
    body.has_own(|kind| matches!(kind, StmtKind::Break)) || body.any(&leaves)
}

fn mentions(expr: &Expr, var: Var) -> bool {
    expr.any(&|part| part.as_var() == Some(var))
}

/// What `i ← i + 2` adds to `i`.
fn stride(statement: &Stmt, counter: Var) -> Option<f64> {
    let StmtKind::Assign { value, .. } = &statement.kind else {
        return None;
    };
    let is_counter = |side: &Expr| side.as_var() == Some(counter);
    match &value.kind {
        ExprKind::Arith(Arith::Add, left, right) if is_counter(left) => number(right),
        ExprKind::Arith(Arith::Add, left, right) if is_counter(right) => number(left),
        ExprKind::Arith(Arith::Sub, left, right) if is_counter(left) => {
            number(right).map(|step| -step)
        }
        _ => None,
    }
}

/// `tant que i ≤ 10`, where `i` only goes down.
pub fn wrong_way(statement: &Stmt) -> Option<Diagnostic> {
    let (condition, body, until) = tested(statement)?;
    let ExprKind::Compare(left, links) = &condition.kind else {
        return None;
    };
    let [(op, right)] = &links[..] else {
        return None;
    };
    let is_indirect =
        condition.has_effects() || condition.any(&|part| matches!(part.kind, ExprKind::Deref(_)));
    if is_indirect || may_be_left(body) || body.any(&Stmt::may_write) {
        return None;
    }
    let mut changes = Vec::new();
    body.walk(&mut |inner| {
        let watched = inner
            .targets()
            .into_iter()
            .filter_map(Expr::root)
            .filter(|&var| mentions(condition, var));
        changes.extend(watched.map(|var| (inner, var)));
    });
    let &(first, counter) = changes.first()?;
    let (op, bound) = match (left.as_var(), right.as_var()) {
        (Some(var), _) if var == counter => (*op, right),
        (_, Some(var)) if var == counter => (op.mirrored(), &**left),
        _ => return None,
    };
    let must_rise = match op {
        Compare::Lt | Compare::Le => !until,
        Compare::Gt | Compare::Ge => until,
        Compare::Eq | Compare::Ne => return None,
    };
    let moves_away = |&(change, var): &(&Stmt, Var)| {
        var == counter && stride(change, var).is_some_and(|step| (step < 0.0) == must_rise)
    };
    (!mentions(bound, counter) && changes.iter().all(moves_away))
        .then(|| messages::wrong_way(condition.span).label(first.span, messages::MOVES_AWAY_HERE))
}

/// `pour i de 1 à 10 pas -1`
pub fn wrong_step(statement: &Stmt) -> Option<Diagnostic> {
    let StmtKind::For(counted) = &statement.kind else {
        return None;
    };
    let step = counted.step.as_ref()?;
    let distance = number(&counted.to)? - number(&counted.from)?;
    (distance * number(step)? < 0.0).then(|| messages::wrong_step(statement.span))
}

/// A total that starts again at each round, while nothing in the loop looks at it.
pub fn reset_total(statement: &Stmt, name: impl Fn(Var) -> String) -> Option<Diagnostic> {
    /// A total is started near the top of its loop, and each try reads the whole loop.
    const MOST_TRIED: usize = 16;
    let body = *statement.blocks().first().filter(|_| statement.is_loop())?;
    let starts = body
        .statements
        .iter()
        .filter_map(|start| match &start.kind {
            StmtKind::Assign { target, value, .. } if value.is_literal() => {
                Some((start, target.as_var()?))
            }
            _ => None,
        });
    let (start, total) = starts.take(MOST_TRIED).find(|&(start, total)| {
        let uses = |inner: &Stmt| inner.has_expression(&|part| part.as_var() == Some(total));
        let adds = |inner: &Stmt| {
            inner.ids.start > start.ids.start
                && matches!(&inner.kind, StmtKind::Assign { target, value, .. } if target.as_var() == Some(total) && mentions(value, total))
        };
        let is_looked_at = uses(statement) || body.any(&|inner| inner.ids != start.ids && uses(inner) && !adds(inner));
        let may_be_seen_by_a_call = || total.global && body.any(&Stmt::may_write);
body.any(&adds) && !is_looked_at && !may_be_left(body) && !may_be_seen_by_a_call()
    })?;
    Some(messages::reset_total(start.span, name(total)))
}

/// A loop whose condition nothing in it can change.
pub fn endless_loop(statement: &Stmt) -> Option<Diagnostic> {
    let (condition, body, _) = tested(statement)?;
    let mut watched: FxHashSet<Var> = FxHashSet::default();
    condition.walk(&mut |part| watched.extend(part.as_var()));
    let is_indirect = condition.has_effects()
        || condition.any(&|part| matches!(part.kind, ExprKind::Deref(_) | ExprKind::Fail(_)));
    if watched.is_empty() || is_indirect || body.has_own(|kind| matches!(kind, StmtKind::Break)) {
        return None;
    }
    let changes = |place: &Expr| place.root().is_none_or(|var| watched.contains(&var));
    let has_effects = |part: &Expr| match &part.kind {
        ExprKind::Builtin(builtin, _) => {
            let signature = builtin.signature();
            signature.has_effects() && signature.outside != Outside::Draws
        }
        other => matches!(other, ExprKind::Call(..) | ExprKind::Fail(_)),
    };
    let may_end = body.any(&|inner| {
        matches!(inner.kind, StmtKind::Return(_) | StmtKind::Stop)
            || inner.targets().into_iter().any(changes)
            || inner.has_expression(&has_effects)
    });
    (!may_end).then(|| messages::endless_loop(condition.span))
}

pub fn empty_countdown(statement: &Stmt) -> Option<Diagnostic> {
    let StmtKind::For(counted) = &statement.kind else {
        return None;
    };
    let (from, to) = (counted.from.as_small_int()?, counted.to.as_small_int()?);
    let is_written = counted.from.span != statement.span;
    (counted.step.is_none() && from > to && (from, to) != (1, 0) && is_written)
        .then(|| messages::empty_countdown(statement.span))
}
