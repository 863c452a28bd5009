//! A comprehension becomes a function of its own, by lambda lifting. The evaluator, the search and
//! the Python export then need no loop inside an expression.
//!
//! ```text
//! [k * n pour k dans t si k > 0]      →      fonction compréhension(n, t)
//!                                              liste ← []
//!                                              pour chaque k dans t faire
//!                                                si k > 0 alors ajouter(liste, k * n) fsi
//!                                              fpour
//!                                              retourner liste
//! ```

use std::rc::Rc;

use super::Resolver;
use super::builtins::Builtin;
use super::ir::{Expr, ExprKind, Lifted, Routine, RoutineId, Stmt, StmtKind, Var};
use super::scope::Variable;
use super::types::Type;
use crate::source::Span;
use crate::syntax::ast::{self, Comprehension, Mode, Name, Qualifier};

impl Resolver<'_> {
    pub fn comprehension(&mut self, whole: &ast::Expr, all: &Comprehension) -> Expr {
        let (span, captured) = (whole.span, self.captured(whole));
        let id = match self.lifted.get(&span) {
            Some(&known) => known,
            None => self.lift(all, &captured, span),
        };

        self.has_called = true;
        let mut arguments = Vec::new();
        for (var, mode, at) in captured {
            let argument = self.var(var, at);
            self.note_read(&argument);
            if mode == Mode::Shared {
                self.note_write(&argument);
            }
            arguments.push(argument);
        }
        let list = Expr::new(ExprKind::Call(id, arguments), Type::LIST, span);
        match all.is_set {
            true => self.built(Builtin::NewSet, vec![list], span),
            false => list,
        }
    }

    /// The current routine's own variables that it names, and where. One that a call may replace
    /// is shared.
    fn captured(&mut self, whole: &ast::Expr) -> Vec<(Var, Mode, Span)> {
        let statement = ast::Stmt {
            kind: ast::StmtKind::Evaluate(whole.clone()),
            span: whole.span,
        };
        let mut given = Vec::new();
        self.given_values(&statement, &mut given);
        let mut captured: Vec<(Var, Mode, Span)> = Vec::new();
        whole.walk(&mut |part| {
            let name = match &part.kind {
                ast::ExprKind::Name(name) => name,
                ast::ExprKind::Call(name, indices) if self.is_indexed_by_call(name, indices) => {
                    name
                }
                _ => return,
            };
            let is_new = |var: &Var| !var.global && captured.iter().all(|known| known.0 != *var);
            if let Some(var) = self.find(name).filter(is_new) {
                let is_given = given.iter().any(|(own, _)| own.key == name.key);
                let mode = if is_given {
                    Mode::Shared
                } else {
                    Mode::Unmarked
                };
                captured.push((var, mode, name.span));
            }
        });
        captured
    }

    fn lift(
        &mut self,
        all: &Comprehension,
        captured: &[(Var, Mode, Span)],
        span: Span,
    ) -> RoutineId {
        let variables: Vec<Variable> = captured
            .iter()
            .map(|(var, ..)| self.variable(*var).clone())
            .collect();
        let parameters = variables
            .iter()
            .zip(captured)
            .map(|(variable, (_, mode, _))| ast::Parameter {
                name: variable.name.clone(),
                ty: None,
                mode: *mode,
            });
        let source = Rc::new(ast::Routine {
            signature: ast::Signature {
                name: Name::new(
                    "compréhension",
                    Span {
                        end: span.start + 1,
                        ..span
                    },
                ),
                is_function: true,
                parameters: parameters.collect(),
                result: None,
            },
            body: as_loops(all, span),
        });
        let routine = Routine {
            lifted: Some(Lifted {
                owner: self.routine.and_then(|id| self.program.written_routine(id)),
                captured: captured
                    .iter()
                    .map(|(var, ..)| var.id(self.routine))
                    .collect(),
            }),
            ..Routine::new(source.clone())
        };
        let id = self.program.routines.push_and_get_key(routine.into());
        self.lifted.insert(span, id);

        let around = (
            self.routine,
            self.collected,
            self.case.take(),
            std::mem::take(&mut self.loops),
        );
        self.declare_routine(id);
        for (own, outer) in self.scope_mut().variables.iter_mut().zip(variables) {
            (own.ty, own.low_bounds) = (outer.ty, outer.low_bounds);
        }
        let (first, mut statements) = (self.program.next_statement, Vec::new());
        let list = self.hidden("liste", span);
        let (empty, result) = (
            Expr::new(ExprKind::List(vec![]), Type::LIST, span),
            self.var(list, span),
        );
        self.emit(&mut statements, span, |_| {
            StmtKind::assign(result.clone(), empty)
        });
        self.collected = Some(list);
        let mut body = self.block(&source.body);
        statements.append(&mut body.statements);
        self.emit(&mut statements, span, |_| StmtKind::Return(Some(result)));
        (body.statements, body.ids) = (statements, first..self.program.next_statement);
        self.program.set_body(Some(id), body);
        (self.routine, self.collected, self.case, self.loops) = around;
        id
    }

    /// What `retourner` stands for in such a function's source: one more item for the list.
    pub fn collect(&mut self, list: Var, item: &ast::Expr, out: &mut Vec<Stmt>) {
        self.emit(out, item.span, |this| {
            let arguments = vec![this.var(list, item.span), this.value(item)];
            StmtKind::Evaluate(this.built(Builtin::Append, arguments, item.span))
        });
    }
}

fn as_loops(all: &Comprehension, span: Span) -> ast::Block {
    let block = |kind, at: Span| ast::Block {
        statements: vec![ast::Stmt { kind, span: at }],
        end: Span {
            start: span.end,
            ..span
        },
    };
    let innermost = block(ast::StmtKind::Return(Some(all.item.clone())), all.item.span);
    all.qualifiers
        .iter()
        .rfold(innermost, |body, qualifier| match qualifier.clone() {
            Qualifier::Each(item, items) => {
                let at = item.span.to(items.span);
                block(ast::StmtKind::ForEach { item, items, body }, at)
            }
            Qualifier::If(condition) => {
                let at = condition.span;
                let arms = vec![ast::Arm { condition, body }];
                block(
                    ast::StmtKind::If {
                        arms,
                        otherwise: None,
                    },
                    at,
                )
            }
        })
}
