//! The `lire` that only keeps a window open at the end of a program.

use rustc_hash::FxHashSet;

use crate::resolve::ir::{Block, Expr, ExprKind, Program, StmtKind};
use crate::source::{Span, fold};

/// The statements that read, and after which only fixed texts are written.
pub fn closing_reads(program: &Program) -> Vec<Span> {
    let (mut reads, mut pending) = (Vec::new(), vec![&program.main]);
    let mut entered = FxHashSet::default();
    while let Some(Block { statements, .. }) = pending.pop() {
        let last = statements
            .iter()
            .rev()
            .find(|statement| match &statement.kind {
                StmtKind::Write { items, .. } => !items.iter().all(Expr::is_literal),
                other => !matches!(other, StmtKind::Stop),
            });
        let Some(last) = last.filter(|last| !last.is_loop()) else {
            continue;
        };
        if let StmtKind::Evaluate(Expr {
            kind: ExprKind::Call(callee, _),
            ..
        }) = last.kind
        {
            pending.extend(
                entered
                    .insert(callee)
                    .then(|| &program.routines[callee].body),
            );
        } else if matches!(last.kind, StmtKind::Read(_) | StmtKind::Evaluate(_)) && last.reads() {
            reads.push(last.span);
        } else {
            pending.extend(last.blocks());
        }
    }
    reads
}

/// How long an output is without its last line, if that asks for a key.
pub fn length_without_prompt(output: &str) -> usize {
    let start = output.trim_end().rfind('\n').map_or(0, |at| at + 1);
    let line = fold(&output[start..]);
    let has_any = |words: &[&str]| words.iter().any(|word| line.contains(word));
    let is_prompt = has_any(&["appuy", "appui", "press", "tape", "pour "])
        && has_any(&["entree", "enter", "touche"]);
    // An answer may share the line.
    if is_prompt && !line.contains(|c: char| c.is_ascii_digit()) {
        start
    } else {
        output.len()
    }
}
