//! Blocks and statements.

use super::ir::{Arm, Block, Expr, ExprKind, RoutineId, Stmt, StmtKind};
use super::scope::Origin;
use super::types::Type;
use super::{Resolver, messages};
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, ExprKind as AstExpr, StmtKind as Ast};

impl Resolver<'_> {
    pub fn routine_body(&mut self, index: RoutineId) {
        (self.routine, self.has_called) = (Some(index), false);
        let source = self.program.routines[index].source.clone();
        let mut body = self.block(&source.body);
        if let Some(result) = self.result_by_name(body.end) {
            self.emit(&mut body.statements, body.end, |_| {
                StmtKind::Return(Some(result))
            });
            body.ids.end = self.program.next_statement;
        }
        self.program.set_body(Some(index), body);
        if self.interactive {
            self.note_words(index);
        }
        self.routine = None;
    }

    /// The variable that has the function's name, if the function assigns to it.
    fn result_by_name(&mut self, span: Span) -> Option<Expr> {
        let routine = &self.program.routines[self.routine?];
        let slot = routine
            .scope
            .find(&routine.name)
            .filter(|_| routine.result.is_some())?;
        let variable = &routine.scope.variables[slot];
        let result =
            (variable.origin == Origin::Assigned).then(|| self.var(self.own(slot), span))?;
        self.note_read(&result);
        Some(result)
    }

    pub fn block(&mut self, block: &ast::Block) -> Block {
        let first = self.program.next_statement;
        let mut statements = Vec::with_capacity(block.statements.len());
        for statement in &block.statements {
            self.statement(statement, &mut statements);
        }
        Block {
            statements,
            ids: first..self.program.next_statement,
            end: block.end,
        }
    }

    /// Numbers a statement before those inside it.
    pub fn emit(
        &mut self,
        out: &mut Vec<Stmt>,
        span: Span,
        make: impl FnOnce(&mut Self) -> StmtKind,
    ) {
        let id = self.program.next_statement;
        self.program.next_statement = id.next();
        let kind = make(self);
        out.push(Stmt {
            kind,
            span,
            ids: id..self.program.next_statement,
        });
    }

    /// Adds to `out` what a statement becomes: none, one or several.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn statement(&mut self, statement: &ast::Stmt, out: &mut Vec<Stmt>) {
        let span = statement.span;
        if self.inputs.contains(&span) {
            self.ask_by_name(statement, out);
        }
        match &statement.kind {
            Ast::Routine(_) | Ast::DefineType(..) | Ast::Import(_) | Ast::Notation(_) => {}
            Ast::FirstIndex(value) => self.state_first_index(*value, span),
            Ast::Declare(declarations) => declarations
                .iter()
                .for_each(|each| self.declaration(each, span, out)),
            Ast::Assign { target, value } => self.assignment(target, value, span, out),
            Ast::Update { target, op, value } => {
                self.emit(out, span, |this| this.update(target, *op, value))
            }
            Ast::Increment { target, op, sign } => self.emit(out, span, |this| {
                this.update(
                    target,
                    BinaryOp::Arith(*op),
                    &ast::Expr::new(AstExpr::Int(1.into()), *sign),
                )
            }),
            Ast::Write { items, ends_line } => match &items[..] {
                [only] if let Some(listed) = self.listed_with_and(only) => {
                    self.write(&listed, *ends_line, span, out)
                }
                _ => self.write(items, *ends_line, span, out),
            },
            Ast::Read(items, None) => self.read(items, span, out),
            Ast::Read(items, Some(ty)) => self.read_as(Type::scalar(*ty), items, span, out),
            Ast::Resize(target, sizes) => {
                self.emit(out, span, |this| this.resize(target, sizes, span))
            }
            Ast::Evaluate(call) if let Some((procedure, arguments)) = self.procedure_of(call) => {
                self.procedure(procedure, arguments, span, out)
            }
            Ast::Evaluate(call) if let Some((target, amount)) = self.subtraction_in(call) => self
                .emit(out, span, |this| {
                    this.update(target, BinaryOp::Arith(ast::Arith::Sub), amount)
                }),
            Ast::Evaluate(expr) => self.evaluate(expr, span, out),
            Ast::If { arms, otherwise } => self.emit(out, span, |this| {
                this.conditional(arms, otherwise.as_ref(), span)
            }),
            Ast::Switch {
                subject,
                cases,
                otherwise,
            } => self.switch(subject, cases, otherwise.as_ref(), span, out),
            Ast::While(arm) => self.emit(out, span, |this| this.while_loop(arm)),
            Ast::Repeat {
                body,
                condition,
                until,
            } => self.emit(out, span, |this| this.repeat_loop(body, condition, *until)),
            Ast::Times { count, body } => {
                self.emit(out, span, |this| this.times_loop(count, body, span))
            }
            Ast::For { counter, body }
                if counter.excludes_last || self.has_moving_bound(counter, body) =>
            {
                self.tested_loop(counter, body, span, out)
            }
            Ast::For { counter, body } => self.emit(out, span, |this| this.for_loop(counter, body)),
            Ast::Stepping { header, body } => self.stepping_loop(header, body, span, out),
            Ast::ForEach { item, items, body } => {
                self.emit(out, span, |this| this.each_loop(item, items, body, span))
            }
            Ast::Return(Some(item)) if let Some(list) = self.collected => {
                self.collect(list, item, out)
            }
            Ast::Return(Some(result)) if self.routine.is_none() && !self.interactive => {
                self.report(messages::result_shown(span));
                self.write(std::slice::from_ref(result), true, span, out);
                self.emit(out, span, |_| StmtKind::Stop);
            }
            Ast::Return(value) => self.emit(out, span, |this| this.leave(value.as_ref(), span)),
            Ast::Break => self.jump(StmtKind::Break, span, out),
            Ast::Continue => self.next_round(span, out),
            Ast::Stop => self.emit(out, span, |_| StmtKind::Stop),
        }
    }

    fn conditional(
        &mut self,
        arms: &[ast::Arm],
        otherwise: Option<&ast::Block>,
        span: Span,
    ) -> StmtKind {
        // The tree has no form of its own for `selon que`.
        let first_word = self.sources.slice(span).get(.."selon".len());
        let is_switch = first_word.is_some_and(|word| word.eq_ignore_ascii_case("selon"));
        let is_habit =
            is_switch && self.all_end_in_break(arms.iter().map(|arm| &arm.body).chain(otherwise));
        let body = |this: &mut Self, block| match is_switch {
            true => this.case_body(block, is_habit),
            false => this.block(block),
        };
        let arms = arms.iter().map(|arm| Arm {
            condition: self.condition(&arm.condition),
            body: body(self, &arm.body),
        });
        StmtKind::If {
            arms: arms.collect(),
            otherwise: otherwise.map(|block| body(self, block)),
        }
    }

    pub fn condition(&mut self, condition: &ast::Expr) -> Expr {
        let value = self.value(condition);
        let value = self.as_condition(value);
        self.expect(&value, Type::BOOLEAN);
        value
    }

    fn evaluate(&mut self, expr: &ast::Expr, span: Span, out: &mut Vec<Stmt>) {
        let is_variable = expr.as_name().is_some_and(|name| self.find(name).is_some());
        let shows = self.is_at_the_prompt();
        let is_routine = |name: &ast::Name| self.program.routine_names.contains_key(&name.key);
        let call = match &expr.kind {
            AstExpr::Name(name) if is_routine(name) || !is_variable && !shows => {
                self.call(name, &[], expr.span, false)
            }
            AstExpr::Call(name, arguments) => self.call(name, arguments, expr.span, false),
            AstExpr::Method(base, name, arguments) => {
                self.method(base, name, arguments, expr.span, false)
            }
            _ => self.value(expr),
        };
        let gives_value = self.gives_value(&call);
        if gives_value && shows {
            return self.emit(out, span, |_| StmtKind::Show(call));
        }
        if gives_value && !call.has_effects() {
            let text = self.text(call.span);
            self.report(if call.is_place() {
                messages::value_alone(call.span, text)
            } else {
                messages::result_ignored(call.span, text)
            });
        }
        self.call_with_widths(call, span, out);
    }

    pub fn gives_value(&self, call: &Expr) -> bool {
        match call.kind {
            ExprKind::Call(index, _) => self.program.routines[index].result.is_some(),
            ExprKind::Builtin(builtin, _) => builtin.signature().gives_value(),
            ExprKind::Fail(_) => false,
            _ => true,
        }
    }

    fn leave(&mut self, value: Option<&ast::Expr>, span: Span) -> StmtKind {
        let wanted = self.routine.and_then(|id| self.program.routines[id].result);
        let value = value
            .map(|value| self.value_for(value, wanted.unwrap_or(Type::ANY)))
            .or_else(|| self.result_by_name(span));
        let Some(routine) = self.routine.map(|index| &self.program.routines[index]) else {
            if value.is_some() {
                self.report(messages::return_in_main(span));
            }
            return StmtKind::Stop;
        };
        match (routine.result, &value) {
            (Some(wanted), Some(value)) if !self.program.types.may_accept(wanted, value.ty) => {
                self.report(messages::result_type(
                    value.span,
                    &routine.name,
                    self.describe(wanted),
                    self.describe(value.ty),
                ));
            }
            (Some(_), None) => self.report(messages::return_without_value(span, &routine.name)),
            _ => {}
        }
        StmtKind::Return(value)
    }
}
