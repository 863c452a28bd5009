//! Expressions and places, with the type errors that can be seen before running.

use super::builtins::Builtin;
use super::ir::{Expr, ExprKind};
use super::types::{Kind, Type};
use super::{Resolver, builtins, failed, messages};
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind as Ast, Name};

impl Resolver<'_> {
    pub fn value(&mut self, expr: &ast::Expr) -> Expr {
        let (kind, ty) = match &expr.kind {
            Ast::Int(value) => (ExprKind::Int(value.clone()), Type::INTEGER),
            Ast::Real(value) => (ExprKind::Real(*value), Type::REAL),
            Ast::Text(text) => (ExprKind::Text(text.clone()), Type::TEXT),
            Ast::Bool(value) => (ExprKind::Bool(*value), Type::BOOLEAN),
            Ast::Nil => (ExprKind::Nil, Type::POINTER),
            Ast::Name(name) => return self.name(name),
            Ast::Paren(inner) => {
                return Expr {
                    span: expr.span,
                    ..self.value(inner)
                };
            }
            Ast::List(items) => return self.list(items, expr.span),
            Ast::Set(items) => return self.set(items, expr.span),
            Ast::Dictionary(entries) => return self.dictionary(entries, expr.span),
            Ast::Comprehension(all) => return self.comprehension(expr, all),
            Ast::Conditional(parts) => {
                let parts = [
                    self.condition(&parts[0]),
                    self.value(&parts[1]),
                    self.value(&parts[2]),
                ];
                let ty = if parts[1].ty == parts[2].ty {
                    parts[1].ty
                } else {
                    Type::ANY
                };
                (ExprKind::Conditional(parts.into()), ty)
            }
            Ast::Labelled(label, _) => {
                return self.fail(messages::label_without_record(label.span, label));
            }
            Ast::Tuple(parts) => (ExprKind::Tuple(self.values(parts)), Type::ANY),
            Ast::Range(low, high) => return self.range(low, high, expr.span),
            Ast::Unary(op, operand) => return self.unary(*op, operand, expr.span),
            Ast::Binary(op, left, right) => return self.binary(*op, left, right, expr.span),
            Ast::Index(base, indices) if let Some(name) = self.as_length(base) => {
                return self.call(name, indices, expr.span, true);
            }
            Ast::Index(base, indices) => {
                let base = self.value(base);
                return self.index(base, indices, expr.span);
            }
            Ast::Field(base, name) => return self.member(base, name, expr.span),
            Ast::Deref(pointer) => return self.deref(pointer, expr.span),
            Ast::Call(name, arguments) => return self.call(name, arguments, expr.span, true),
            Ast::Method(base, name, arguments) => {
                return self.method(base, name, arguments, expr.span, true);
            }
            Ast::New(written) => {
                let (target, default_value) = self.declared_type(Some(written), expr.span);
                (
                    self.new_node(default_value),
                    self.program.types.intern(Kind::Pointer(target)),
                )
            }
            Ast::Fenced(fence, inner) => return self.fenced(*fence, inner, expr.span),
            Ast::Infinity => return self.built(Builtin::Infinity, vec![], expr.span),
            Ast::Fields(_) | Ast::Elements(_) | Ast::Chain(_) => {
                return self.fail(messages::several_values(expr.span));
            }
            Ast::Invalid => return failed(messages::unreadable_value(expr.span)),
        };
        Expr::new(kind, ty, expr.span)
    }

    pub fn values(&mut self, items: &[ast::Expr]) -> Vec<Expr> {
        items.iter().map(|item| self.value(item)).collect()
    }

    pub fn typed(&mut self, expr: &ast::Expr, wanted: Type) -> Expr {
        let value = self.value(expr);
        self.expect(&value, wanted);
        value
    }

    pub fn expect(&mut self, value: &Expr, wanted: Type) {
        if !self.program.types.may_accept(wanted, value.ty) {
            let (text, given) = (self.text(value.span), self.describe(value.ty));
            self.report(match wanted {
                Type::BOOLEAN => messages::not_a_condition(value.span, text, given),
                _ if wanted.is_number() && value.ty.is_text() => {
                    messages::text_for_number(value.span, text)
                }
                _ if wanted.is_number()
                    && matches!(&value.kind, ExprKind::List(items) if items.len() == 1) =>
                {
                    messages::brackets_for_parentheses(value.span, text)
                }
                _ => messages::wrong_type(value.span, self.describe(wanted), text, given),
            });
        }
    }

    /// A text, an array or a dictionary.
    pub fn expect_sequence(&mut self, value: &Expr) {
        let has_items = value.ty.is_text() || self.program.types.items(value.ty).is_some();
        if !has_items && value.ty != Type::ANY {
            self.report(messages::not_indexable(
                value.span,
                self.text(value.span),
                self.describe(value.ty),
            ));
        }
    }

    /// Somewhere that gets a value: it is not read, but its indices are.
    pub fn target(&mut self, expr: &ast::Expr) -> Expr {
        let place = self.place(expr);
        if !place.is_place() {
            return self.fail(messages::not_a_place(expr.span, self.text(expr.span)));
        }
        self.note_write(&place);
        place
    }

    /// Like `value`, but the variable that holds it is not counted as read.
    pub fn place(&mut self, expr: &ast::Expr) -> Expr {
        match &expr.kind {
            Ast::Name(name) => self.lookup(name).unwrap_or_else(|| self.name(name)),
            Ast::Paren(inner) => self.place(inner),
            Ast::Index(base, indices)
                if indices.iter().all(|index| index.as_bare_range().is_none()) =>
            {
                let base = self.place(base);
                self.index(base, indices, expr.span)
            }
            Ast::Call(name, indices) if self.is_indexed_by_call(name, indices) => {
                let base = self.lookup(name).expect("a variable");
                self.index(base, indices, expr.span)
            }
            Ast::Field(base, name)
                if !self.is_property(name)
                    || self.is_excerpt && self.name_usage().is_set_as_field(name) =>
            {
                let base = self.place(base);
                self.field(base, name, expr.span)
            }
            _ => self.value(expr),
        }
    }

    pub fn index(&mut self, mut base: Expr, indices: &[ast::Expr], span: Span) -> Expr {
        for (rank, index) in indices.iter().enumerate() {
            if let Some((low, high)) = index.as_bare_range() {
                if let Some(next) = indices.get(rank + 1) {
                    return self.fail(messages::index_after_section(next.span));
                }
                return self.section(base, low, high, span);
            }
            let index = self.value(index);
            let types = &self.program.types;
            let ty = match types.items(base.ty) {
                Some(_) if matches!(types.kind(base.ty), Kind::Set(_)) => {
                    return self.fail(messages::set_indexed(base.span, self.text(base.span)));
                }
                Some(items) => items,
                None if base.ty.is_text() => Type::CHARACTER,
                None if base.ty == Type::ANY => Type::ANY,
                None => {
                    return self.fail(messages::not_indexable(
                        base.span,
                        self.text(base.span),
                        self.describe(base.ty),
                    ));
                }
            };
            let takes_any_key = matches!(types.kind(base.ty), Kind::Any | Kind::Dictionary(_));
            if !takes_any_key && types.enumeration(index.ty).is_none() && !index.ty.is_text() {
                self.expect(&index, Type::INTEGER);
            }
            base = Expr::new(ExprKind::Index(base.into(), index.into()), ty, span);
        }
        base
    }

    /// Some textbooks write `longueur[t]`.
    fn as_length<'e>(&self, base: &'e ast::Expr) -> Option<&'e Name> {
        base.as_name()
            .filter(|name| &*name.key == "longueur" && self.find(name).is_none())
    }

    /// `t.longueur` is a call, unless a record has a field of that name.
    fn is_property(&self, name: &Name) -> bool {
        let is_field = self
            .program
            .types
            .records
            .iter()
            .any(|record| record.position(name).is_some());
        !is_field && builtins::lookup(&name.key).is_some()
    }

    fn member(&mut self, base: &ast::Expr, name: &Name, span: Span) -> Expr {
        let may_be_field = self.is_excerpt
            && (self.name_usage().is_set_as_field(name)
                || builtins::lookup(&name.key)
                    .is_some_and(|builtin| !builtin.parameters.accept(1)));
        if self.is_property(name) && self.program.types.records.is_empty() && !may_be_field {
            return self.method(base, name, &[], span, true);
        }
        let value = self.value(base);
        let is_sequence = value.ty.is_text() || self.program.types.items(value.ty).is_some();
        let builtin = builtins::lookup(&name.key).filter(|builtin| {
            builtin.parameters.accept(1) && !builtin.has_effects() && !may_be_field
        });
        match builtin.filter(|_| is_sequence || value.ty == Type::ANY && self.is_property(name)) {
            Some(builtin) => self.builtin_of(builtin, vec![value], span),
            None => self.field(value, name, span),
        }
    }

    fn field(&mut self, mut base: Expr, name: &Name, span: Span) -> Expr {
        // `p.suivant` on a pointer can only mean `p^.suivant`.
        if let Kind::Pointer(target) = self.program.types.kind(base.ty) {
            self.note_read(&base);
            let (ty, span) = (target, base.span);
            base = Expr::new(ExprKind::Deref(base.into()), ty, span);
        }
        self.mention_field(base.ty, name);
        let types = &self.program.types;
        let ty = match types.record(base.ty) {
            Some(record) => record.position(name).map(|index| record.fields[index].ty),
            None if base.ty == Type::ANY => types
                .records
                .iter()
                .any(|record| record.position(name).is_some())
                .then_some(Type::ANY),
            None => {
                return self.fail(messages::not_a_record(
                    base.span,
                    self.text(base.span),
                    self.describe(base.ty),
                ));
            }
        };
        match ty {
            Some(ty) => Expr::new(ExprKind::Field(base.into(), name.clone()), ty, span),
            None if matches!(base.kind, ExprKind::Fail(_)) => base,
            None if self.is_excerpt && types.records.is_empty() => {
                let error = messages::no_record_type(name.span, name);
                if self.silenced.insert(name.key.clone()) {
                    self.report(Diagnostic {
                        severity: Severity::Warning,
                        ..error.clone()
                    });
                }
                failed(error)
            }
            // Its record is probably the type that was reported as unknown.
            None if base.ty == Type::ANY && self.has_unknown_type => {
                failed(messages::no_record_type(name.span, name))
            }
            None => self.unknown(name, |this| {
                let types = &this.program.types;
                let records = types
                    .record(base.ty)
                    .map_or(&types.records.raw[..], std::slice::from_ref);
                let fields: Vec<&str> = records
                    .iter()
                    .flat_map(|record| &record.fields)
                    .map(|field| &*field.name.text)
                    .collect();
                match fields.is_empty() {
                    true => messages::no_record_type(name.span, name),
                    false => messages::unknown_field(name.span, name, fields.join(", "))
                        .suggest_name(&name.text, fields),
                }
            }),
        }
    }

    fn deref(&mut self, pointer: &ast::Expr, span: Span) -> Expr {
        let pointer = self.value(pointer);
        let ty = match self.program.types.kind(pointer.ty) {
            Kind::Pointer(target) => target,
            Kind::Any => Type::ANY,
            _ => {
                return self.fail(messages::not_a_pointer(
                    span,
                    self.text(pointer.span),
                    self.describe(pointer.ty),
                ));
            }
        };
        Expr::new(ExprKind::Deref(pointer.into()), ty, span)
    }
}
