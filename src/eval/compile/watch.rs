//! The wrappers that let a tool follow a run, and let a saved run find its place again.
//! A plain run is compiled without them.

use super::{Action, Body, Compiler, Exit, Mode, Test};
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::eval::watcher::Event;
use crate::resolve::ir::{Block, Expr, Stmt};
use crate::source::Span;

impl Compiler<'_> {
    pub(super) fn statements(self, statements: &[Stmt]) -> Body {
        if self.mode == Mode::Fast {
            return Body::built(|body| {
                statements
                    .iter()
                    .rev()
                    .for_each(|each| self.prepend(each, body))
            });
        } else if self.mode != Mode::Searched {
            return statements
                .iter()
                .map(|each| self.watched_statement(each))
                .collect();
        }
        let pauses = |statement: &Stmt| self.analyses.pauses.in_statement(statement);
        let action = |run: &[Stmt]| -> Action {
            if pauses(&run[0]) {
                return self.watched_statement(&run[0]);
            }
            let plain = self.without_pauses().statements(run);
            Box::new(move |m| {
                if m.resume.is_some() {
                    Ok(())
                } else {
                    plain.run(m)
                }
            })
        };
        statements
            .chunk_by(|a, b| !pauses(a) && !pauses(b))
            .map(action)
            .collect()
    }

    fn watched_statement(self, statement: &Stmt) -> Action {
        if !self.is_stepwise() {
            return self.statement(statement);
        }
        let (ids, span, simple) = (
            statement.ids.clone(),
            statement.span,
            statement.blocks().is_empty(),
        );
        let keeps_operands = self.analyses.pauses.in_statement(statement)
            && self.analyses.pauses.in_own_expressions(statement);
        let action = Compiler {
            keeps_operands,
            statement: ids.start,
            ..self
        }
        .statement(statement);
        Box::new(move |m| {
            match m.resume {
                Some(target) if !ids.contains(&target) => return Ok(()),
                Some(_) => {}
                None => {
                    if keeps_operands {
                        m.begin(ids.start);
                    }
                    m.tell(Event::Before {
                        id: ids.start,
                        span,
                        simple,
                    })?;
                }
            }
            let flow = action(m);
            if let Err(Exit::Stop(_)) = flow {
                return flow;
            }
            if keeps_operands {
                // Its copies would make the next write copy a whole array.
                m.forget_trail();
            }
            if simple {
                m.tell(Event::After(span))?;
            }
            flow
        })
    }

    /// The condition of a body. On the way to a saved statement, it holds if that is inside.
    pub fn guard(self, condition: &Expr, body: &Block, is_of_loop: bool) -> Test {
        let (test, span, ids) = (self.test(condition), condition.span, body.ids.clone());
        if !self.is_stepwise() {
            return test;
        }
        let (statement, begins_again) = (self.statement, is_of_loop && self.keeps_operands);
        Box::new(move |m| {
            match m.resume {
                Some(target) if target != statement => return Ok(ids.contains(&target)),
                Some(_) => {}
                None => {
                    if begins_again {
                        m.begin(statement);
                    }
                    m.tell(Event::Testing(span))?;
                }
            }
            let holds = test(m)?;
            m.tested(span, holds)
        })
    }

    /// For code in which no run is saved.
    pub(super) fn without_pauses(self) -> Self {
        let mode = if self.mode == Mode::Searched {
            Mode::Fast
        } else {
            self.mode
        };
        Compiler {
            mode,
            keeps_operands: false,
            ..self
        }
    }
}

impl Machine<'_> {
    /// An event of each step, which a search for a game's moves does without.
    #[inline(always)]
    pub(super) fn tell(&mut self, event: Event) -> Run<()> {
        if self.code.is_watched {
            self.emit(event)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(super) fn tested(&mut self, span: Span, holds: bool) -> Run<bool> {
        self.tell(Event::Tested(span, holds)).map(|()| holds)
    }
}
