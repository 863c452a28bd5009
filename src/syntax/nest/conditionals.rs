//! `si`, and the two habits of `sinon si`: one `fsi` for the chain, or one for each `si`.

use super::Nester;
use crate::limits;
use crate::syntax::ast::{Arm, Block, Expr, Stmt, StmtKind};
use crate::syntax::clause::{Clause, ClauseKind};
use crate::syntax::keywords::BlockKind;
use crate::syntax::messages;

/// From one clause to the end of its enclosing block: how many `fsi` are left for the `si` before it.
#[derive(Clone, Copy, Default)]
pub struct Spare {
    /// If every later `sinon si` has its own.
    at_least: usize,
    /// If none has.
    at_most: isize,
}

/// One backward pass, so that pairing never backtracks.
pub fn count_spare_closers(clauses: &[Clause]) -> Vec<Spare> {
    let mut counts = vec![Spare::default(); clauses.len() + 1];
    let mut outer: Vec<(BlockKind, Spare)> = Vec::new();
    let mut spare = Spare::default();
    for (at, clause) in clauses.iter().enumerate().rev() {
        let opened = if let ClauseKind::Begin(_) = clause.kind {
            Some(BlockKind::Unnamed)
        } else {
            clause.kind.opens()
        };
        match (&clause.kind, clause.kind.closes()) {
            (_, Some(BlockKind::If)) => {
                spare = Spare { at_least: spare.at_least + 1, at_most: spare.at_most + 1 }
            }
            (ClauseKind::If(_), _) => {
                spare = Spare { at_least: spare.at_least.saturating_sub(1), at_most: spare.at_most - 1 }
            }
            (ClauseKind::ElseIf { .. }, _) => spare.at_least = spare.at_least.saturating_sub(1),
            (ClauseKind::Case(_) | ClauseKind::Default, _) => spare = Spare::default(),
            (ClauseKind::Routine(_), _) => (outer, spare) = (vec![], Spare::default()),
            (_, Some(closer)) => outer.push((closer, std::mem::take(&mut spare))),
            _ => {
                if let Some((_, after)) =
                    outer.pop_if(|(closer, _)| opened.is_some_and(|kind| kind.is_closed_by(*closer)))
                {
                    spare = after;
                }
            }
        }
        counts[at] = spare;
    }
    counts
}

impl Nester<'_> {
    pub fn conditional(&mut self, header: usize, condition: Expr) -> StmtKind {
        let (body, mut wrapped) = self.body(header);
        let mut arms = vec![Arm { condition, body }];
        let mut links = Vec::new();
        let mut otherwise = None;
        while let Some(clause) = self.peek().filter(|next| self.continues_chain(header, next, wrapped)) {
            let link = self.at;
            self.note_if_suspect(header);
            self.take(self.depth);
            if let ClauseKind::ElseIf { condition, .. } = &clause.kind {
                links.push(link);
                self.open.last_mut().expect("this chain").links += 1;
                let body;
                (body, wrapped) = self.body(link);
                arms.push(Arm { condition: condition.clone(), body });
            } else {
                let body;
                (body, wrapped) = self.body(link);
                otherwise = Some(body);
                break;
            }
        }
        if !wrapped && links.is_empty() {
            self.refuse_second_else();
        }
        let mut added_levels = 0;
        while !wrapped && let Some(link) = links.pop_if(|link| self.closes_link_alone(header, *link)) {
            self.open.last_mut().expect("this chain").links -= 1;
            let closer = self.at;
            self.take(self.depth);
            let mut rest = self.statements(header);
            if links.len() < limits::NESTING {
                self.nested.depths[link + 1..=closer].iter_mut().for_each(|depth| *depth += 1);
            }
            if rest.statements.is_empty() {
                continue;
            }
            let inner = flatten(arms.split_off(links.len() + 1), otherwise.take());
            rest.statements.insert(0, Stmt { kind: inner, span: self.clauses[link].span });
            otherwise = Some(rest);
            added_levels += 1;
            if self.open.len() + added_levels >= limits::NESTING {
                self.report(messages::too_deep(self.clauses[link].span, limits::NESTING));
                (self.nested.too_deep, self.at) = (true, self.clauses.len());
            }
        }
        if !wrapped {
            self.close();
        }
        flatten(arms, otherwise)
    }

    /// With no outer block to take it and no sign of a missing `fsi`, it is simply one too many.
    fn refuse_second_else(&mut self) {
        let has_suspect = self.suspects.last().is_some_and(|suspect| suspect.0 > self.current().header);
        while matches!(self.peek_kind(), Some(ClauseKind::Else | ClauseKind::ElseIf { .. }))
            && !self.has_outer_choice()
            && !has_suspect
        {
            self.report(messages::else_without_if(self.here()));
            self.take(self.depth);
            self.body(self.at - 1);
        }
    }

    fn has_outer_choice(&self) -> bool {
        self.open.iter().rev().skip(1).any(|open| matches!(open.kind, BlockKind::If | BlockKind::Switch))
    }

    fn continues_chain(&self, header: usize, next: &Clause, wrapped: bool) -> bool {
        let is_outdented = next.starts_line && next.indent < self.clauses[header].indent;

        let is_ours = !(is_outdented && self.has_outer_choice() && (wrapped || self.by_indentation));
        matches!(next.kind, ClauseKind::Else | ClauseKind::ElseIf { .. }) && is_ours
    }

    /// Whether the closer ahead is that of the last `sinon si`, rather than that of the whole chain.
    fn closes_link_alone(&mut self, header: usize, link: usize) -> bool {
        let Some(closer) = self.peek().filter(|next| next.kind.closes() == Some(BlockKind::If)) else {
            return false;
        };
        let outer = self.open.iter().rev().skip(1).take_while(|open| open.kind == BlockKind::If);
        let (outer_least, outer_most) =
            outer.fold((0, 0), |(least, most), open| (least + 1, most + 1 + open.links));
        let spare = self.spare[self.at + 1];
        if spare.at_most <= outer_least {
            return false;
        }
        if spare.at_least > outer_most {
            return true;
        }
        let (first, body) = (&self.clauses[header], &self.clauses[header + 1]);
        let is_fused = matches!(self.clauses[link].kind, ClauseKind::ElseIf { fused: true, .. });
        let has_columns = closer.starts_line
            && !(body.starts_line && body.indent <= first.indent && closer.indent == first.indent);
        if !has_columns && !is_fused {
            self.report(messages::ambiguous_closer(closer.span));
        }
        has_columns && closer.column > first.column
    }
}

/// `sinon` holding a lone `si` is one more arm, so that both habits give the same tree.
fn flatten(mut arms: Vec<Arm>, mut otherwise: Option<Block>) -> StmtKind {
    if let Some(Block { statements, .. }) = &mut otherwise
        && let [Stmt { kind: StmtKind::If { arms: inner, otherwise: last }, .. }] = &mut statements[..]
    {
        arms.append(inner);
        otherwise = last.take();
    }
    StmtKind::If { arms, otherwise }
}
