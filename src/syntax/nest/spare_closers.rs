//! Counts ahead how many `fsi` are left over, so that pairing never backtracks.

use crate::syntax::clause::{Clause, ClauseKind};
use crate::syntax::keywords::BlockKind;

/// From one clause to the end of its enclosing block:
/// how many `fsi` are left for the `si` before it.
#[derive(Clone, Copy, Default)]
pub struct SpareClosers {
    /// If every later `sinon si` has its own.
    pub at_least: usize,
    /// If none has.
    pub at_most: isize,
}

impl SpareClosers {
    /// For each clause, the count from the one after it. It takes one backward pass.
    pub fn after_each(clauses: &[Clause]) -> Vec<SpareClosers> {
        let mut counts = vec![SpareClosers::default(); clauses.len()];
        // For each block entered by its closer: that closer, and the count after it.
        let mut entered: Vec<(BlockKind, SpareClosers)> = Vec::new();
        let mut spare = SpareClosers::default();
        for (at, clause) in clauses.iter().enumerate().rev() {
            counts[at] = spare;
            match &clause.kind {
                ClauseKind::End(BlockKind::If) => {
                    spare.at_least += 1;
                    spare.at_most += 1;
                }
                ClauseKind::If(_) => {
                    spare.at_least = spare.at_least.saturating_sub(1);
                    spare.at_most -= 1;
                }
                ClauseKind::ElseIf { .. } => spare.at_least = spare.at_least.saturating_sub(1),
                ClauseKind::Case(_) | ClauseKind::Default => spare = SpareClosers::default(),
                ClauseKind::Routine(_) => (entered, spare) = (vec![], SpareClosers::default()),
                kind if let Some(closer) = kind.closes() => {
                    entered.push((closer, std::mem::take(&mut spare)))
                }
                kind => {
                    if let Some((_, after)) =
                        entered.pop_if(|(closer, _)| pairs_with(kind, *closer))
                    {
                        spare = after;
                    }
                }
            }
        }
        counts
    }
}

fn pairs_with(header: &ClauseKind, closer: BlockKind) -> bool {
    match header {
        ClauseKind::Begin(_) => closer == BlockKind::Unnamed,
        other => other
            .opens()
            .is_some_and(|opened| opened.is_closed_by(closer)),
    }
}
