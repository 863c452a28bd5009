//! Loops, `selon`, routines and records.

use super::Nester;
use crate::syntax::ast::*;
use crate::syntax::clause::{ClauseKind, Section};
use crate::syntax::keywords::BlockKind;
use crate::syntax::messages;

impl Nester<'_> {
    /// The statement whose header was just taken.
    pub fn compound(&mut self, header: usize) -> StmtKind {
        match self.clauses[header].kind.clone() {
            ClauseKind::If(condition) => self.conditional(header, condition),
            ClauseKind::Switch(subject) => self.switch(header, subject),
            ClauseKind::While(condition) => {
                StmtKind::While(Arm { condition, body: self.closed_body(header) })
            }
            ClauseKind::Times(count) => StmtKind::Times { count, body: self.closed_body(header) },
            ClauseKind::For(counter) => StmtKind::For { counter, body: self.closed_body(header) },
            ClauseKind::Stepping(stepping) => {
                let mut body = self.closed_body(header);
                advance_before_continuing(&mut body, &stepping.advance);
                body.statements.push(stepping.advance);
                StmtKind::While(Arm { condition: stepping.condition, body })
            }
            ClauseKind::ForEach(name, items) => {
                StmtKind::ForEach { name, items, body: self.closed_body(header) }
            }
            ClauseKind::Routine(signature) => self.routine(header, signature),
            ClauseKind::Record(name) => self.record(header, name),
            _ => self.repeat(header),
        }
    }

    fn closed_body(&mut self, header: usize) -> Block {
        let (body, wrapped) = self.body(header);
        if !wrapped {
            self.close();
        }
        body
    }

    fn repeat(&mut self, header: usize) -> StmtKind {
        // `jusqu'à` ends this body, whatever the indentation.
        let by_indentation = self.by_indentation;
        self.by_indentation &= self.peek().is_some_and(|first| first.indent > self.clauses[header].indent);
        let (body, _) = self.body(header);
        self.by_indentation = by_indentation;
        let Some(ClauseKind::Until(condition, until)) = self.peek_kind() else {
            self.fail_to_close(self.current());
            return StmtKind::Repeat { condition: Expr::new(ExprKind::Invalid, body.end), body, until: true };
        };
        self.note_if_suspect(header);
        self.take(self.depth);
        if matches!(self.peek_kind(), Some(ClauseKind::End(BlockKind::Repeat)))
            && !self.open.iter().any(|open| matches!(self.clauses[open.header].kind, ClauseKind::Times(_)))
        {
            self.take(self.depth);
        }
        StmtKind::Repeat { body, condition: condition.clone(), until: *until }
    }

    fn switch(&mut self, header: usize, subject: Option<Expr>) -> StmtKind {
        while matches!(self.peek_kind(), Some(ClauseKind::Filler | ClauseKind::Begin(_))) {
            self.take(self.depth);
        }
        if let Some(stray) = self.statements(header).statements.first() {
            self.report(messages::before_first_case(stray.span));
        }
        let (mut cases, mut otherwise) = (Vec::new(), None);
        self.depth += 1;
        while let Some(clause) =
            self.peek().filter(|next| !self.by_indentation || next.indent >= self.clauses[header].indent)
        {
            let labels = match &clause.kind {
                ClauseKind::Case(labels) => Some(labels.clone()),
                ClauseKind::Default | ClauseKind::Else => None,
                _ => break,
            };
            if otherwise.is_some() && matches!(clause.kind, ClauseKind::Else) {
                break;
            } else if otherwise.is_some() {
                self.report(messages::case_after_default(clause.span));
            }
            self.take(self.depth);
            let (body, _) = self.body(self.at - 1);
            match labels {
                Some(labels) => cases.push(Case { labels, body }),
                None => otherwise = Some(body),
            }
        }
        self.depth -= 1;
        self.close();
        match subject {
            Some(subject) => StmtKind::Switch { subject, cases, otherwise },
            None => StmtKind::If { arms: cases.into_iter().filter_map(arm_of).collect(), otherwise },
        }
    }

    fn routine(&mut self, header: usize, signature: Signature) -> StmtKind {
        if self.open.len() > 1 {
            self.report(messages::nested_routine(signature.name.span));
        }
        let is_preamble = |kind: &ClauseKind| match kind {
            ClauseKind::Section(section) => *section != Section::Header,
            other => matches!(
                other,
                ClauseKind::Simple(StmtKind::Declare(_) | StmtKind::DefineType(..))
                    | ClauseKind::Filler
                    | ClauseKind::Title
                    | ClauseKind::Broken
            ),
        };
        let preamble = self.clauses[self.at..].iter().take_while(|clause| is_preamble(&clause.kind)).count();
        let begin = self.at + preamble;
        let has_begin = self.clauses.get(begin).is_some_and(|clause| {
            matches!(clause.kind, ClauseKind::Begin(BlockKind::Unnamed | BlockKind::Routine))
        });
        let mut statements = Vec::new();
        while has_begin && self.at <= begin {
            match &self.clauses[self.at] {
                clause if matches!(clause.kind, ClauseKind::Simple(_)) => {
                    self.depth += 1;
                    statements.extend(self.statement());
                    self.depth -= 1;
                }
                _ => self.take(self.depth),
            }
        }
        let mut body = self.statements(if has_begin { begin } else { header });
        body.statements.splice(0..0, statements);
        if self.by_indentation && !has_begin && body.statements.is_empty() {
            self.fail_to_close(self.current());
        }
        let is_plain = self.peek_kind().and_then(ClauseKind::closes) == Some(BlockKind::Unnamed);
        let is_algorithm = !self.first_word(header).to_lowercase().starts_with(['f', 'p']);
        match self.peek_kind() {
            Some(ClauseKind::End(BlockKind::Program)) if is_algorithm => self.take(self.depth),
            _ => self.close(),
        }
        if has_begin && is_plain && matches!(self.peek_kind(), Some(ClauseKind::End(BlockKind::Routine))) {
            self.take(self.depth);
        }
        StmtKind::Routine(Box::new(Routine { signature, body }))
    }

    fn record(&mut self, header: usize, name: Name) -> StmtKind {
        if matches!(self.peek_kind(), Some(ClauseKind::Begin(_))) {
            self.take(self.depth);
        }
        let mut fields = Vec::new();
        while let Some(kind) = self.peek_kind().filter(|_| !self.by_indentation || !self.ends_body(header)) {
            match kind {
                ClauseKind::Simple(StmtKind::Declare(declarations)) => {
                    fields.extend(declarations.iter().cloned())
                }
                ClauseKind::Filler | ClauseKind::Broken | ClauseKind::Section(Section::Variables) => {}
                ClauseKind::Simple(_) if self.clauses[self.at].indent > self.clauses[header].indent => {
                    self.report(messages::not_a_field(self.here()));
                }
                _ => break,
            }
            self.take(self.depth + 1);
        }
        self.close();
        StmtKind::DefineType(name, TypeDefinition::Record(fields))
    }
}

fn advance_before_continuing(body: &mut Block, advance: &Stmt) {
    for mut statement in std::mem::take(&mut body.statements) {
        let inner: Vec<&mut Block> = match &mut statement.kind {
            StmtKind::If { arms, otherwise } => {
                arms.iter_mut().map(|arm| &mut arm.body).chain(otherwise).collect()
            }
            StmtKind::Switch { cases, otherwise, .. } => {
                cases.iter_mut().map(|case| &mut case.body).chain(otherwise).collect()
            }
            _ => vec![],
        };
        inner.into_iter().for_each(|block| advance_before_continuing(block, advance));
        body.statements.extend(matches!(statement.kind, StmtKind::Continue).then(|| advance.clone()));
        body.statements.push(statement);
    }
}

/// A branch of `selon que` is an arm of a `si`.
fn arm_of(case: Case) -> Option<Arm> {
    let condition = case.labels.into_iter().reduce(|left, right| Expr::binary(BinaryOp::Or, left, right))?;
    Some(Arm { condition, body: case.body })
}
