//! The statements that give a place a value. `x += 2` and `x++` become `x ← x + …`.

use super::builtins::{self, Outside};
use super::ir::{Expr, ExprKind, Pin, Stmt, StmtKind};
use super::scope::Origin;
use super::types::{Kind, Type};
use super::{Resolver, messages};
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, ExprKind as AstExpr};

impl Resolver<'_> {
    pub fn declaration(&mut self, declaration: &ast::Declaration, span: Span, out: &mut Vec<Stmt>) {
        let name = &declaration.name;
        let Some(var) = self.scope().exact(name).map(|slot| self.own(slot)) else {
            return;
        };
        let (_, blank) = self.declared_type(declaration.ty.as_ref(), name.span);
        let value = declaration.value.as_ref().map(|value| self.value(value));
        // Outside a loop a plain variable has no value anyway, or one that its
        // author gave it above.
        let comes_again = !self.loops.is_empty() || self.is_at_the_prompt();
        let resets = blank.is_some() || value.is_none() && comes_again;
        if resets && self.variable(var).origin != Origin::Parameter {
            self.emit(out, span, |_| StmtKind::Declare(var, blank));
        }
        if let Some(value) = value {
            let target = self.var(var, name.span);
            self.note_possible_write(&target);
            self.check_assignment(&target, &value);
            self.emit(out, span, |_| StmtKind::Assign {
                pins: vec![],
                target,
                value,
                initial: true,
            });
        }
    }

    pub fn assignment(
        &mut self,
        target: &ast::Expr,
        value: &ast::Expr,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        // `x ← lire("invite")` reads a value of the type of `x`.
        if let AstExpr::Call(name, prompt) = &value.kind
            && builtins::lookup(&name.key)
                .is_some_and(|signature| signature.outside == Outside::ReadsInput)
            && self.routine_named(name).is_none()
        {
            if !prompt.is_empty() {
                self.write(prompt, false, span, out);
            }
            return self.read(std::slice::from_ref(target), span, out);
        }
        let (value, target) = (self.value(value), self.target(target));
        self.note_update(&target, &value);
        self.check_assignment(&target, &value);
        self.emit(out, span, |_| StmtKind::assign(target, value));
    }

    /// The place is both read and written, but is worked out once.
    pub fn update(&mut self, target: &ast::Expr, op: BinaryOp, amount: &ast::Expr) -> StmtKind {
        let (current, amount) = (self.value(target), self.value(amount));
        let may_move = current.has_effects() || amount.may_write();
        let span = current.span.to(amount.span);
        let mut value = self.operation(op, current, amount, span);
        let mut target = self.target(target);
        self.note_update(&target, &value);
        self.check_assignment(&target, &value);
        let mut pins = Vec::new();
        if may_move
            && let ExprKind::Arith(_, current, _) | ExprKind::Join(current, _) = &mut value.kind
        {
            self.pin_path(&mut target, &mut pins);
            **current = target.clone();
        }
        StmtKind::Assign {
            pins,
            target,
            value,
            initial: false,
        }
    }

    /// Puts a hidden variable in place of each index and pointer that leads to a place.
    fn pin_path(&mut self, place: &mut Expr, pins: &mut Vec<Pin>) {
        match &mut place.kind {
            ExprKind::Index(base, index) => {
                self.pin_path(base, pins);
                pins.extend(self.pin(index, "indice"));
            }
            ExprKind::Field(base, _) => {
                self.pin_path(base, pins);
                if base.ty == Type::ANY && base.is_place() {
                    pins.extend(self.pin(base, "pointeur").map(|pin| Pin {
                        may_be_record: true,
                        ..pin
                    }));
                }
            }
            ExprKind::Deref(pointer) => pins.extend(self.pin(pointer, "pointeur")),
            _ => {}
        }
    }

    fn pin(&mut self, part: &mut Expr, purpose: &str) -> Option<Pin> {
        if part.is_literal() {
            return None;
        }
        let var = self.hidden(purpose, part.span);
        let value = std::mem::replace(part, Expr::new(ExprKind::Var(var), part.ty, part.span));
        Some(Pin {
            var,
            value,
            may_be_record: false,
        })
    }

    pub fn check_assignment(&mut self, target: &Expr, value: &Expr) {
        if !self.program.types.may_accept(target.ty, value.ty) {
            let (wanted, given) = (self.describe(target.ty), self.describe(value.ty));
            self.report(messages::assignment_type(
                value.span,
                self.text(target.span),
                wanted,
                given,
            ));
        } else if target.ty == Type::CHARACTER
            && matches!(&value.kind, ExprKind::Text(text) if text.chars().count() > 1)
        {
            self.report(messages::long_character(value.span, self.text(target.span)));
        }
    }

    pub fn read(&mut self, items: &[ast::Expr], span: Span, out: &mut Vec<Stmt>) {
        let prompts = items
            .iter()
            .take_while(|item| matches!(item.kind, AstExpr::Text(_)))
            .count();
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
            self.write(&items[..prompts], false, span, out);
        }
        let targets: Vec<Expr> = items[prompts..]
            .iter()
            .map(|item| self.target(item))
            .collect();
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

    /// `lire un entier k` asks for an integer, unless `k` has a type of its own.
    pub fn read_as(&mut self, ty: Type, items: &[ast::Expr], span: Span, out: &mut Vec<Stmt>) {
        let (mut typed, mut copies) = (Vec::new(), Vec::new());
        for item in items {
            let target = self.target(item);
            if target.ty != Type::ANY {
                typed.push(target);
                continue;
            }
            let var = self.hidden("saisie", item.span);
            self.scope_mut().variables[var.slot].ty = ty;
            let value = self.var(var, item.span);
            typed.push(value.clone());
            copies.push(StmtKind::assign(target, value));
        }
        for kind in std::iter::once(StmtKind::Read(typed)).chain(copies) {
            self.emit(out, span, |_| kind);
        }
    }

    pub fn resize(&mut self, target: &ast::Expr, sizes: &[ast::Bounds], span: Span) -> StmtKind {
        let target = self.target(target);
        self.expect(&target, Type::LIST);
        let mut levels = vec![target.ty];
        for _ in sizes {
            levels.push(
                self.program
                    .types
                    .items(levels[levels.len() - 1])
                    .unwrap_or(Type::ANY),
            );
        }
        let item = self.blank_of(levels[sizes.len()], span);
        let blank = sizes
            .iter()
            .zip(&levels)
            .rev()
            .fold(item, |item, (size, ty)| {
                Some(self.blank_array(size, item, *ty, span))
            });
        StmtKind::Resize {
            target,
            blank: blank.expect("at least one size"),
        }
    }
}
