//! Loops. `répéter n fois` becomes a `pour`, and `pour (… ; … ; …)` a `tant que`.

use super::builtins::{Builtin, Signature};
use super::ir::{Arm, Block, CountedLoop, EachLoop, Expr, Stmt, StmtKind, Var};
use super::types::Type;
use super::{Resolver, messages};
use crate::source::Span;
use crate::syntax::ast::{self, Arith, Compare};
use crate::syntax::visit::walk;
use std::cmp::Ordering;

/// A loop around the current statement.
#[derive(Default)]
pub struct OpenLoop {
    pub counter: Option<Var>,
    pub counter_changes: bool,
    /// What must end each round, even one that `continuer` cuts short.
    advance: Option<Advance>,
}

#[derive(Clone)]
enum Advance {
    Written(ast::Stmt),
    /// A counter, its next value, and the place of its loop.
    Counted(Expr, Expr, Span),
}

impl Resolver<'_> {
    fn loop_body(&mut self, body: &ast::Block, open: OpenLoop) -> (Block, OpenLoop) {
        self.loops.push(open);
        let case = self.case.take();
        let mut body = self.block(body);
        self.case = case;
        self.advance(&mut body.statements);
        body.ids.end = self.program.next_statement;
        (body, self.loops.pop().expect("pushed above"))
    }

    fn plain_body(&mut self, body: &ast::Block) -> Block {
        self.loop_body(body, OpenLoop::default()).0
    }

    fn advance(&mut self, out: &mut Vec<Stmt>) {
        match self.loops.last().and_then(|open| open.advance.clone()) {
            Some(Advance::Written(statement)) => self.statement(&statement, out),
            Some(Advance::Counted(counter, next, span)) => self.store(counter, next, span, out),
            None => {}
        }
    }

    pub fn next_round(&mut self, span: Span, out: &mut Vec<Stmt>) {
        self.advance(out);
        self.jump(StmtKind::Continue, span, out);
    }

    /// `sortir` or `continuer`.
    pub fn jump(&mut self, kind: StmtKind, span: Span, out: &mut Vec<Stmt>) {
        self.emit(out, span, |this| {
            if this.loops.is_empty() {
                return StmtKind::Evaluate(
                    this.fail(messages::outside_loop(span, this.text(span))),
                );
            }
            kind
        });
    }

    pub fn while_loop(&mut self, arm: &ast::Arm) -> StmtKind {
        StmtKind::While(Arm {
            condition: self.condition(&arm.condition),
            body: self.plain_body(&arm.body),
        })
    }

    pub fn repeat_loop(
        &mut self,
        body: &ast::Block,
        condition: &ast::Expr,
        until: bool,
    ) -> StmtKind {
        StmtKind::Repeat {
            body: self.plain_body(body),
            condition: self.condition(condition),
            until,
        }
    }

    pub fn stepping_loop(
        &mut self,
        header: &ast::Stepping,
        body: &ast::Block,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        self.statement(&header.start, out);
        self.emit(out, span, |this| {
            let condition = this.condition(&header.condition);
            let open = OpenLoop {
                advance: Some(Advance::Written(header.advance.clone())),
                ..OpenLoop::default()
            };
            StmtKind::While(Arm {
                condition,
                body: this.loop_body(body, open).0,
            })
        });
    }

    pub fn times_loop(&mut self, count: &ast::Expr, body: &ast::Block, span: Span) -> StmtKind {
        let (to, counter) = (self.typed(count, Type::INTEGER), self.hidden("_", span));
        let from = Expr::int(1, span);
        self.counted(self.var(counter, span), from, to, None, body)
    }

    pub fn for_loop(&mut self, counter: &ast::Counter, body: &ast::Block) -> StmtKind {
        let (from, to) = (self.value(&counter.from), self.value(&counter.to));
        let step = counter
            .step
            .as_ref()
            .map(|step| self.typed(step, Type::NUMBER));
        let target = self.counter(&counter.name);
        self.check_assignment(&target, &from);
        self.counted(target, from, to, step, body)
    }

    /// Whether the notation reads the last bound again at each round, and it may then differ.
    pub fn has_moving_bound(&mut self, counter: &ast::Counter, body: &ast::Block) -> bool {
        self.notation(counter.name.span).rereads_bounds()
            && counter.direction().is_some()
            && self.bound_may_change(counter, body)
    }

    fn bound_may_change(&mut self, counter: &ast::Counter, body: &ast::Block) -> bool {
        let (mut given, mut changes_places) = (Vec::new(), false);
        walk(&body.statements, &mut |statement| {
            self.given_values(statement, &mut given);
            for expression in statement.expressions() {
                expression.walk(&mut |part| {
                    changes_places |= match &part.kind {
                        ast::ExprKind::Call(name, arguments) => {
                            self.may_have_effects(name, arguments.len())
                        }
                        ast::ExprKind::Name(name) => self.routine_named(name).is_some(),
                        other => matches!(
                            other,
                            ast::ExprKind::Method(..)
                                | ast::ExprKind::Deref(_)
                                | ast::ExprKind::Field(..)
                        ),
                    }
                });
            }
        });
        let mut may_move = false;
        counter.to.walk(&mut |part| {
            may_move |= match &part.kind {
                ast::ExprKind::Name(name) => {
                    changes_places
                        || self.find(name).is_none()
                        || name.key == counter.name.key
                        || given.iter().any(|(own, _)| own.key == name.key)
                }
                ast::ExprKind::Call(name, arguments) => {
                    self.may_have_effects(name, arguments.len())
                }
                _ => false,
            }
        });
        may_move
    }

    /// By its name alone, so it says so of `t(i)` too.
    fn may_have_effects(&self, callee: &ast::Name, arguments: usize) -> bool {
        self.routine_named(callee).is_some()
            || self
                .built_in(callee, arguments)
                .is_none_or(Signature::has_effects)
    }

    /// A `pour` that tests its counter before each round, as `de 0 à n exclu` does.
    pub fn tested_loop(
        &mut self,
        counter: &ast::Counter,
        body: &ast::Block,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        let one = ast::Expr::int(1, span);
        let step = counter.step.clone().unwrap_or(one);
        let op = match (counter.direction(), counter.excludes_last) {
            (Some(Ordering::Greater), true) => Compare::Lt,
            (Some(Ordering::Greater), false) => Compare::Le,
            (Some(Ordering::Less), true) => Compare::Gt,
            (Some(Ordering::Less), false) => Compare::Ge,
            (Some(Ordering::Equal) | None, _) => {
                self.report(messages::unknown_direction(step.span));
                Compare::Lt
            }
        };
        let (from, mut to) = (
            self.typed(&counter.from, Type::NUMBER),
            self.typed(&counter.to, Type::NUMBER),
        );
        if counter.excludes_last && self.bound_may_change(counter, body) {
            to = self.kept("borne", to, span, out);
        }
        let target = self.counter(&counter.name);
        self.check_assignment(&target, &from);
        let step = self.value(&step);
        let next = match step.ty == Type::INTEGER || to.has_effects() {
            true => self.arithmetic(Arith::Add, target.clone(), step, span),
            false => self.built(
                Builtin::NextCount,
                vec![target.clone(), step, to.clone()],
                span,
            ),
        };
        let condition = Expr {
            span,
            ..self.comparison(target.clone(), op, to, false)
        };
        self.emit(out, span, |_| StmtKind::assign(target.clone(), from));
        let open = OpenLoop {
            advance: Some(Advance::Counted(target, next, span)),
            ..OpenLoop::default()
        };
        self.emit(out, span, |this| {
            StmtKind::While(Arm {
                condition,
                body: this.loop_body(body, open).0,
            })
        });
    }

    pub fn each_loop(
        &mut self,
        item: &ast::Expr,
        items: &ast::Expr,
        body: &ast::Block,
        span: Span,
    ) -> StmtKind {
        if let Some(((first, last), name)) = self.whole_enumeration(items).zip(item.as_name()) {
            let counter = self.counter(name);
            return self.counted(counter, first, last, None, body);
        }
        let items = self.value(items);
        self.expect_sequence(&items);

        let (first, mut start) = (self.program.next_statement, Vec::new());
        let names = item.unpacked().into_iter().filter_map(ast::Expr::as_name);
        let mut counters: Vec<Expr> = names.map(|name| self.counter(name)).collect();
        let item = match &item.kind {
            ast::ExprKind::Tuple(places) => {
                let whole = self.hidden_part(item.span);
                self.unpack(places, whole.clone(), item.span, &mut start);
                whole
            }
            _ => counters.remove(0),
        };
        let (saved_items, saved_position) =
            (self.hidden("éléments", span), self.hidden("position", span));
        let mut body = self.plain_body(body);
        body.statements.splice(0..0, start);
        body.ids.start = first;
        StmtKind::ForEach(Box::new(EachLoop {
            item,
            items,
            saved_items,
            saved_position,
            body,
        }))
    }

    fn counter(&mut self, name: &ast::Name) -> Expr {
        let counter = self.target(&ast::Expr::name(name.clone()));
        self.note_read(&counter);
        counter
    }

    fn counted(
        &mut self,
        counter: Expr,
        from: Expr,
        to: Expr,
        step: Option<Expr>,
        body: &ast::Block,
    ) -> StmtKind {
        let (saved_last, saved_step) =
            (self.hidden("dernier", to.span), self.hidden("pas", to.span));
        let open = OpenLoop {
            counter: counter.as_var(),
            ..OpenLoop::default()
        };
        let (body, open) = self.loop_body(body, open);
        StmtKind::For(Box::new(CountedLoop {
            counter,
            from,
            to,
            step,
            saved_last,
            saved_step,
            counter_changes: open.counter_changes,
            body,
        }))
    }
}
