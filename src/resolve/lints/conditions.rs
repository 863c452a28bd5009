//! Conditions whose answer is known before the run.

use super::messages;
use super::truth::Conditions;
use crate::diagnostic::Diagnostic;
use crate::resolve::ir::{Expr, ExprKind, Stmt, StmtKind};

pub fn check(statement: &Stmt, found: &mut Vec<Diagnostic>) {
    let mut run = Vec::new();
    let mut together = Conditions::default();
    for condition in tried_in_order(statement) {
        // `tant que 1 = 1` is meant, and a call may change what the next condition reads.
        let is_judged = !condition.has_effects()
            && condition.any(&|part| part.as_var().is_some())
            && !condition.any(&|part| matches!(part.kind, ExprKind::Fail(_)));
        let longer = is_judged.then(|| together.with(condition)).flatten();
        if longer.is_none() {
            judge(
                &std::mem::take(&mut run),
                &std::mem::take(&mut together),
                found,
            );
        }
        if is_judged && let Some(longer) = longer.or_else(|| together.with(condition)) {
            together = longer;
            run.push(condition);
        }
    }
    judge(&run, &together, found);
    for expr in statement.expressions() {
        expr.walk(&mut |part| found.extend(literal_texts(part)));
    }
}

/// With those of a `si` that is all its `sinon` holds.
fn tried_in_order(statement: &Stmt) -> Vec<&Expr> {
    match &statement.kind {
        StmtKind::If { arms, otherwise } => {
            let nested = match otherwise.as_ref().map(|block| &block.statements[..]) {
                Some([only]) if !only.is_loop() => tried_in_order(only),
                _ => vec![],
            };
            arms.iter()
                .map(|arm| &arm.condition)
                .chain(nested)
                .collect()
        }
        StmtKind::While(arm) => vec![&arm.condition],
        StmtKind::Repeat { condition, .. } => vec![condition],
        _ => vec![],
    }
}

fn judge(run: &[&Expr], together: &Conditions, found: &mut Vec<Diagnostic>) {
    for (condition, outcomes) in run.iter().zip(together.outcomes()) {
        let span = condition.span;
        match (outcomes.may_hold, outcomes.may_fail, &condition.kind) {
            (false, _, ExprKind::And(..)) => {
                found.push(messages::never_true(span).hint(messages::OR_FOR_AND))
            }
            (false, ..) => found.push(messages::never_true(span)),
            (_, false, ExprKind::Or(..)) => {
                found.push(messages::always_true(span).hint(messages::AND_FOR_OR))
            }
            (_, false, _) => found.push(messages::always_true(span)),
            _ if !outcomes.may_come_first => found.push(messages::hidden_branch(span)),
            _ => {}
        }
    }
}

fn literal_texts(expr: &Expr) -> Option<Diagnostic> {
    let is_text = |side: &&Expr| matches!(side.kind, ExprKind::Text(_));
    let compares_texts =
        matches!(expr.kind, ExprKind::Compare(..)) && expr.children().iter().all(is_text);
    compares_texts.then(|| messages::texts_compared(expr.span))
}
