//! Statements. `selon` becomes a `si`, and `répéter n fois` a `pour`.

use super::builtins::{self, Builtin};
use super::ir::{Arm, Block, CountedLoop, Expr, ExprKind, FirstIndex, Stmt, StmtKind};
use super::scope::Origin;
use super::types::{Kind, Type};
use super::{OpenLoop, Resolver, messages};
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, Compare, ExprKind as AstExpr, StmtKind as Ast};

impl Resolver<'_> {
    pub fn routine_body(&mut self, index: usize) {
        self.routine = Some(index);
        let source = self.program.routines[index].source.clone();
        let mut body = self.block(&source.body);
        if let Some(result) = self.result_by_name(body.end) {
            self.emit(&mut body.statements, body.end, |_| StmtKind::Return(Some(result)));
            body.ids.end = self.program.statement_count;
        }
        self.program.routines[index].body = body;
        self.routine = None;
    }

    /// The variable that has the function's name, if the function assigns to it.
    fn result_by_name(&mut self, span: Span) -> Option<Expr> {
        let routine = &self.program.routines[self.routine?];
        let slot = routine.scope.find(&routine.name).filter(|_| routine.result.is_some())?;
        let variable = &routine.scope.variables[slot as usize];
        let result = (variable.origin == Origin::Assigned).then(|| self.var(self.own(slot), span))?;
        self.note_read(&result);
        Some(result)
    }

    pub fn block(&mut self, block: &ast::Block) -> Block {
        let first = self.program.statement_count;
        let mut statements = Vec::with_capacity(block.statements.len());
        for statement in &block.statements {
            self.statement(statement, &mut statements);
        }
        Block { statements, ids: first..self.program.statement_count, end: block.end }
    }

    fn emit(&mut self, out: &mut Vec<Stmt>, span: Span, make: impl FnOnce(&mut Self) -> StmtKind) {
        let id = self.program.statement_count;
        self.program.statement_count += 1;
        let kind = make(self);
        out.push(Stmt { kind, span, ids: id..self.program.statement_count });
    }

    fn statement(&mut self, statement: &ast::Stmt, out: &mut Vec<Stmt>) {
        let span = statement.span;
        match &statement.kind {
            Ast::Routine(_) | Ast::DefineType(..) | Ast::Import(_) => {}
            Ast::FirstIndex(value) => self.state_first_index(*value, span),
            Ast::Declare(declarations) => {
                declarations.iter().for_each(|each| self.declaration(each, span, out))
            }
            Ast::Assign { target, value } => self.assignment(target, value, span, out),
            Ast::Read(items) => self.read(items, span, out),
            Ast::Switch { subject, cases, otherwise } => {
                self.switch(subject, cases, otherwise.as_ref(), span, out)
            }
            kind => self.emit(out, span, |this| this.single(kind, span)),
        }
    }

    /// The statements that give exactly one.
    fn single(&mut self, kind: &Ast, span: Span) -> StmtKind {
        match kind {
            Ast::Write { items, ends_line } => {
                StmtKind::Write { items: self.values(items), ends_line: *ends_line }
            }
            Ast::Resize(target, sizes) => self.resize(target, sizes, span),
            Ast::Evaluate(expr) => self.evaluate(expr),
            Ast::If { arms, otherwise } => {
                let arms = arms
                    .iter()
                    .map(|arm| Arm { condition: self.condition(&arm.condition), body: self.block(&arm.body) })
                    .collect();
                StmtKind::If { arms, otherwise: otherwise.as_ref().map(|block| self.block(block)) }
            }
            Ast::While(arm) => StmtKind::While(Arm {
                condition: self.condition(&arm.condition),
                body: self.loop_body(&arm.body, None).0,
            }),
            Ast::Repeat { body, condition, until } => StmtKind::Repeat {
                body: self.loop_body(body, None).0,
                condition: self.condition(condition),
                until: *until,
            },
            Ast::Times { count, body } => {
                let (to, counter) = (self.typed(count, Type::INTEGER), self.hidden("_", span));
                let from = Expr::new(ExprKind::Int(1.into()), Type::INTEGER, span);
                self.counted(self.var(counter, span), from, to, None, body)
            }
            Ast::For { counter, body } => {
                let (from, to) = (self.value(&counter.from), self.value(&counter.to));
                let step = counter.step.as_ref().map(|step| self.typed(step, Type::NUMBER));
                let target = self.counter(&counter.name);
                self.check_assignment(&target, &from);
                self.counted(target, from, to, step, body)
            }
            Ast::ForEach { name, items, body } => self.each(name, items, body, span),
            Ast::Return(value) => self.leave(value.as_ref(), span),
            Ast::Break | Ast::Continue if self.loops.is_empty() => {
                StmtKind::Evaluate(self.fail(messages::outside_loop(span, self.text(span))))
            }
            Ast::Break => StmtKind::Break,
            Ast::Continue => StmtKind::Continue,
            _ => StmtKind::Stop,
        }
    }

    fn state_first_index(&mut self, value: i64, span: Span) {
        let known = self.program.first_index;
        if let Some(earlier) =
            known.reason.filter(|_| known.is_stated && known.value != value && !self.interactive)
        {
            self.report(messages::two_first_indices(span).label(earlier, "le choix est déjà fait ici"));
        }
        self.program.first_index = FirstIndex { value, reason: Some(span), is_stated: true };
    }

    fn condition(&mut self, condition: &ast::Expr) -> Expr {
        self.typed(condition, Type::BOOLEAN)
    }

    fn declaration(&mut self, declaration: &ast::Declaration, span: Span, out: &mut Vec<Stmt>) {
        let name = &declaration.name;
        let Some(var) = self.scope().exact(name).map(|slot| self.own(slot)) else { return };
        let (_, blank) = self.declared_type(declaration.ty.as_ref(), name.span);
        let value = declaration.value.as_ref().map(|value| self.value(value));
        // Outside a loop a plain variable has no value anyway, or one that its author gave it above.
        let resets = blank.is_some()
            || value.is_none() && (!self.loops.is_empty() || self.interactive && self.routine.is_none());
        if resets && self.variable(var).origin != Origin::Parameter {
            self.emit(out, span, |_| StmtKind::Declare(var, blank));
        }
        if let Some(value) = value {
            let target = self.var(var, name.span);
            self.note_possible_write(&target);
            self.check_assignment(&target, &value);
            self.emit(out, span, |_| StmtKind::Assign { target, value, initial: true });
        }
    }

    fn assignment(&mut self, target: &ast::Expr, value: &ast::Expr, span: Span, out: &mut Vec<Stmt>) {
        // `x ← lire("invite")` reads a value of the type of `x`.
        if let AstExpr::Call(name, prompt) = &value.kind
            && builtins::lookup(&name.key) == Some(Builtin::Input)
            && !self.program.routine_names.contains_key(&name.key)
        {
            if !prompt.is_empty() {
                self.emit(out, span, |this| StmtKind::Write { items: this.values(prompt), ends_line: false });
            }
            return self.read(std::slice::from_ref(target), span, out);
        }
        let (value, target) = (self.value(value), self.target(target));
        self.note_update(&target, &value);
        self.check_assignment(&target, &value);
        self.emit(out, span, |_| StmtKind::Assign { target, value, initial: false });
    }

    fn check_assignment(&mut self, target: &Expr, value: &Expr) {
        if !self.program.types.may_accept(target.ty, value.ty) {
            let (wanted, given) = (self.describe(target.ty), self.describe(value.ty));
            self.report(messages::assignment_type(value.span, self.text(target.span), wanted, given));
        } else if target.ty == Type::CHARACTER
            && matches!(&value.kind, ExprKind::Text(text) if text.chars().count() > 1)
        {
            self.report(messages::long_character(value.span, self.text(target.span)));
        }
    }

    fn read(&mut self, items: &[ast::Expr], span: Span, out: &mut Vec<Stmt>) {
        let prompts = items.iter().take_while(|item| matches!(item.kind, AstExpr::Text(_))).count();
        if let (Some(AstExpr::Text(text)), true) =
            (items.first().map(|item| &item.kind), prompts == items.len())
        {
            // The quotes are the mistake: the variable inside them needs no error of its own.
            let meant = ast::Name::new(text, span);
            if let Some(var) = self.find(&meant) {
                self.note_possible_write(&self.var(var, span));
            }
            self.silenced.insert(meant.key);
            return self.report(messages::read_of_text(items[0].span));
        }
        if prompts > 0 {
            self.emit(out, span, |this| StmtKind::Write {
                items: this.values(&items[..prompts]),
                ends_line: false,
            });
        }
        let targets: Vec<Expr> = items[prompts..].iter().map(|item| self.target(item)).collect();
        for target in &targets {
            match self.program.types.kind(target.ty) {
                Kind::File => self.note_read(target),
                Kind::Any | Kind::Scalar(_) | Kind::Enumeration(_) => {}
                _ => self.report(messages::unreadable(
                    target.span,
                    self.text(target.span),
                    self.describe(target.ty),
                )),
            }
        }
        self.emit(out, span, |_| StmtKind::Read(targets));
    }

    fn resize(&mut self, target: &ast::Expr, sizes: &[ast::Bounds], span: Span) -> StmtKind {
        let target = self.target(target);
        self.expect(&target, Type::LIST);
        let mut levels = vec![target.ty];
        for _ in sizes {
            levels.push(self.program.types.items(levels[levels.len() - 1]).unwrap_or(Type::ANY));
        }
        let item = self.blank_of(levels[sizes.len()], span);
        let blank = sizes
            .iter()
            .zip(&levels)
            .rev()
            .fold(item, |item, (size, ty)| Some(self.blank_array(size, item, *ty, span)));
        StmtKind::Resize { target, blank: blank.expect("at least one size") }
    }

    fn evaluate(&mut self, expr: &ast::Expr) -> StmtKind {
        let is_variable = expr.as_name().is_some_and(|name| self.find(name).is_some());
        let shows = self.interactive && self.routine.is_none();
        let is_routine = |name: &ast::Name| self.program.routine_names.contains_key(&name.key);
        let call = match &expr.kind {
            AstExpr::Name(name) if is_routine(name) || !is_variable && !shows => {
                self.call(name, &[], expr.span, false)
            }
            AstExpr::Call(name, arguments) => self.call(name, arguments, expr.span, false),
            AstExpr::Method(base, name, arguments) => self.method(base, name, arguments, expr.span, false),
            _ => self.value(expr),
        };
        let gives_value = match call.kind {
            ExprKind::Call(index, _) => self.program.routines[index].result.is_some(),
            ExprKind::Builtin(builtin, _) => builtin.signature().result.is_some(),
            ExprKind::Fail(_) => false,
            _ => true,
        };
        if gives_value && shows {
            return StmtKind::Show(call);
        }
        if gives_value && !call.has_effects() {
            let text = self.text(call.span);
            self.report(if call.is_place() {
                messages::value_alone(call.span, text)
            } else {
                messages::result_ignored(call.span, text)
            });
        }
        StmtKind::Evaluate(call)
    }

    fn switch(
        &mut self,
        subject: &ast::Expr,
        cases: &[ast::Case],
        otherwise: Option<&ast::Block>,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        let mut subject = self.value(subject);
        if subject.as_var().is_none() {
            let kept = self.hidden("choix", subject.span);
            let target = Expr { ty: subject.ty, ..self.var(kept, subject.span) };
            let value = std::mem::replace(&mut subject, target.clone());
            self.emit(out, span, |_| StmtKind::Assign {
                target: Expr { ty: Type::ANY, ..target },
                value,
                initial: false,
            });
        }
        self.emit(out, span, |this| {
            let arms = cases.iter().map(|case| Arm {
                condition: this.any_label(&subject, &case.labels),
                body: this.block(&case.body),
            });
            StmtKind::If { arms: arms.collect(), otherwise: otherwise.map(|block| this.block(block)) }
        });
    }

    /// Splits in halves, so that a long list of labels makes a shallow tree.
    fn any_label(&mut self, subject: &Expr, labels: &[ast::Expr]) -> Expr {
        let [label] = labels else {
            let (first, second) = labels.split_at(labels.len() / 2);
            let (first, second) = (self.any_label(subject, first), self.any_label(subject, second));
            return Expr {
                span: first.span.to(second.span),
                ty: Type::BOOLEAN,
                kind: ExprKind::Or(first.into(), second.into()),
            };
        };
        let test = match &label.kind {
            AstExpr::Range(low, high) => {
                let (low, high) = (self.value(low), self.value(high));
                self.between(subject.clone(), low, high, label.span)
            }
            AstExpr::Binary(BinaryOp::Compare(op), left, bound) if matches!(left.kind, AstExpr::Invalid) => {
                let bound = self.value(bound);
                self.comparison(subject.clone(), *op, bound, false)
            }
            // `cas 1 ou 2`
            AstExpr::Binary(BinaryOp::Or, left, right) if subject.ty != Type::BOOLEAN => {
                self.any_label(subject, &[(**left).clone(), (**right).clone()])
            }
            _ => match self.value(label) {
                condition
                    if matches!(
                        condition.kind,
                        ExprKind::Compare(..) | ExprKind::And(..) | ExprKind::In(..)
                    ) =>
                {
                    condition
                }
                value => self.comparison(subject.clone(), Compare::Eq, value, false),
            },
        };
        Expr { span: label.span, ..test }
    }

    fn counter(&mut self, name: &ast::Name) -> Expr {
        let counter = self.target(&ast::Expr::name(name.clone()));
        self.note_read(&counter);
        counter
    }

    fn loop_body(&mut self, body: &ast::Block, counter: Option<&Expr>) -> (Block, bool) {
        self.loops.push(OpenLoop { counter: counter.and_then(Expr::as_var), counter_changes: false });
        let body = self.block(body);
        (body, self.loops.pop().is_some_and(|open| open.counter_changes))
    }

    fn counted(
        &mut self,
        counter: Expr,
        from: Expr,
        to: Expr,
        step: Option<Expr>,
        body: &ast::Block,
    ) -> StmtKind {
        let kept = [self.hidden("dernier", to.span), self.hidden("pas", to.span)];
        let (body, counter_changes) = self.loop_body(body, Some(&counter));
        StmtKind::For(Box::new(CountedLoop { counter, from, to, step, kept, counter_changes, body }))
    }

    fn each(&mut self, name: &ast::Name, items: &ast::Expr, body: &ast::Block, span: Span) -> StmtKind {
        if let Some((first, last)) = self.whole_enumeration(items) {
            let counter = self.counter(name);
            return self.counted(counter, first, last, None, body);
        }
        let items = self.value(items);
        if items.ty != Type::ANY && !items.ty.is_text() && self.program.types.items(items.ty).is_none() {
            self.report(messages::not_indexable(items.span, self.text(items.span), self.describe(items.ty)));
        }
        let (item, kept) =
            (self.counter(name), [self.hidden("éléments", span), self.hidden("position", span)]);
        StmtKind::ForEach { item, items, kept, body: self.loop_body(body, None).0 }
    }

    fn leave(&mut self, value: Option<&ast::Expr>, span: Span) -> StmtKind {
        let value = value.map(|value| self.value(value)).or_else(|| self.result_by_name(span));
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
