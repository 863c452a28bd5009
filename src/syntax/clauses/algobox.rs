//! The lines that only AlgoBox has: drawings, and the functions `F1` and `F2` under the program.

use super::Reader;
use crate::source::{Span, fold};
use crate::syntax::ast::{
    Arm, Block, Expr, ExprKind, Mode, Parameter, Routine, Signature, Stmt, StmtKind,
};
use crate::syntax::clause::{Clause, ClauseKind};
use crate::syntax::keywords::{BlockKind, Keyword};
use crate::syntax::messages;
use crate::syntax::skipped::Reason;

impl Reader<'_> {
    /// Returns where to go on, if such a line starts here.
    pub fn read_algobox(&mut self, at: usize) -> Option<usize> {
        let key = self.tokens[at]
            .key()
            .filter(|_| self.is_algobox && self.tokens[at].starts_line)?;
        let end = self.line_end(at);
        if ["tracer_point", "tracer_segment", "effacer_graphique"]
            .iter()
            .any(|start| key.starts_with(start))
            && !self.tokens[at].role.is_routine()
        {
            let span = self.tokens[at].span;
            self.read.diagnostics.extend(
                (!std::mem::replace(&mut self.has_drawn, true))
                    .then(|| messages::drawing_skipped(span)),
            );

            return Some(self.skip(Reason::Graphics, at, end));
        }
        if !self.tokens[at].is(Keyword::Function) {
            return None;
        }
        let (routine, end) = self
            .first_function(at)
            .or_else(|| self.second_function(at))?;
        Some(self.push(
            ClauseKind::Simple(StmtKind::Routine(routine.into())),
            at,
            end,
        ))
    }

    fn starts_with_words(&self, at: usize, words: &str) -> bool {
        let line = self.tokens[at]
            .span
            .to(self.tokens[self.line_end(at) - 1].span);
        fold(self.file.slice(line)).starts_with(words)
    }

    /// `Fonction numérique utilisée :`, then `F1(x)=x*x`.
    fn first_function(&self, at: usize) -> Option<(Routine, usize)> {
        let formula = self
            .next_line(at)
            .filter(|_| self.starts_with_words(at, "fonction numerique utilisee"))?;
        let (ClauseKind::Simple(StmtKind::Assign { target, value }), length) =
            self.clause_at(formula)?
        else {
            return None;
        };
        let ExprKind::Call(name, parameters) = target.kind else {
            return None;
        };
        let parameter = |each: &Expr| {
            Some(Parameter {
                name: each.as_name()?.clone(),
                ty: None,
                mode: Mode::Unmarked,
            })
        };
        let signature = Signature {
            name,
            is_function: true,
            parameters: parameters.iter().map(parameter).collect::<Option<_>>()?,
            result: None,
        };
        let span = target.span.to(value.span);
        Some((
            Routine {
                signature,
                body: block(
                    vec![Stmt {
                        kind: StmtKind::Return(Some(value)),
                        span,
                    }],
                    span,
                ),
            },
            formula + length,
        ))
    }

    /// `fonction F2(n):`, lines `SI (n==0) RENVOYER 1`, then `Dans les autres cas, RENVOYER n`.
    fn second_function(&self, at: usize) -> Option<(Routine, usize)> {
        let (ClauseKind::Routine(signature), length) = self
            .clause_at(at)
            .filter(|_| self.starts_with_words(at, "fonction f2("))?
        else {
            return None;
        };
        let has_ended =
            |clause: &Clause| matches!(clause.kind, ClauseKind::End(BlockKind::Program));
        self.read
            .clauses
            .iter()
            .rev()
            .take(2)
            .find(|clause| has_ended(clause))?;
        let (mut at, mut statements) = (at + length, Vec::new());
        while at < self.tokens.len() {
            let end = self.line_end(at);
            let word = (at..end).find(|&word| self.tokens[word].is(Keyword::Return))?;
            let (ClauseKind::Simple(kind), _) = self
                .clause_at(word)
                .filter(|(_, length)| word + length == end)?
            else {
                return None;
            };
            let span = self.tokens[at].span.to(self.tokens[end - 1].span);
            let returns = Stmt { kind, span };
            statements.push(match self.clause_at(at) {
                Some((ClauseKind::If(condition), length)) if at + length == word => Stmt {
                    kind: StmtKind::If {
                        arms: vec![Arm {
                            condition,
                            body: block(vec![returns], span),
                        }],
                        otherwise: None,
                    },
                    span,
                },
                _ => self
                    .starts_with_words(at, "dans les autres cas")
                    .then_some(returns)?,
            });
            at = end;
        }
        let last = statements.last()?.span;
        Some((
            Routine {
                signature,
                body: block(statements, last),
            },
            at,
        ))
    }
}

fn block(statements: Vec<Stmt>, end: Span) -> Block {
    Block { statements, end }
}
