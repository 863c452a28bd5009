//! Calls to routines and built-ins.

use super::builtins::{self, Builtin};
use super::ir::{Expr, ExprKind};
use super::scope::Origin;
use super::types::{Kind, Type};
use super::{Resolver, messages};
use crate::diagnostic::{counted, nearest};
use crate::source::Span;
use crate::syntax::ast::{self, Arith, Collection, ExprKind as Ast, Mode, Name, UnaryOp};
use crate::syntax::{foreign_word, nearest_keyword};

impl Resolver<'_> {
    /// `t(i)` on an array.
    pub fn is_indexed_by_call(&self, name: &Name, arguments: &[ast::Expr]) -> bool {
        let Some(var) = self.find(name).filter(|_| !arguments.is_empty()) else { return false };
        let is_routine = self.program.routine_names.contains_key(&name.key);
        let is_array = self.program.types.items(self.variable(var).ty).is_some();
        !is_routine && (is_array || builtins::lookup(&name.key).is_none())
    }

    pub fn call(&mut self, name: &Name, arguments: &[ast::Expr], span: Span, needs_value: bool) -> Expr {
        if self.is_indexed_by_call(name, arguments) {
            let base = self.name(name);
            return self.index(base, arguments, span);
        }
        self.call_with(name, &arguments.iter().collect::<Vec<_>>(), span, needs_value)
    }

    /// `x.f(y)` is `f(x, y)`; `Math.PI` and `String.fromCharCode(n)` have no `x`.
    pub fn method(
        &mut self,
        base: &ast::Expr,
        name: &Name,
        arguments: &[ast::Expr],
        span: Span,
        needs_value: bool,
    ) -> Expr {
        let is_library = base
            .as_name()
            .is_some_and(|base| ["math", "string"].contains(&&*base.key) && self.find(base).is_none());
        let arguments: Vec<_> = (!is_library).then_some(base).into_iter().chain(arguments).collect();
        self.call_with(name, &arguments, span, needs_value)
    }

    fn call_with(&mut self, name: &Name, arguments: &[&ast::Expr], span: Span, needs_value: bool) -> Expr {
        if let Some(&index) = self.program.routine_names.get(&name.key) {
            return self.call_routine(index, name, arguments, span, needs_value);
        }
        let error = match builtins::lookup(&name.key) {
            Some(builtin) if !builtin.accepts(arguments.len()) => messages::builtin_arguments(
                span,
                name,
                counted(arguments.len(), "argument"),
                builtin.signature().usage,
                builtin.signature().help,
            ),
            Some(builtin) if needs_value && builtin.signature().result.is_none() => {
                messages::no_result(span, name)
            }
            Some(builtin) => {
                if &*name.key == "log" {
                    self.report(messages::which_logarithm(name.span));
                }
                return self.builtin(builtin, arguments, span);
            }
            None => {
                self.touch(arguments);
                return self.unknown(name, |this| {
                    let routines = this.program.routines.iter().map(|routine| &*routine.name.text);
                    let keyword =
                        || nearest_keyword(&name.text).map(|(_, spelling)| spelling).filter(|_| !needs_value);
                    let near = nearest(&name.text, routines)
                        .or_else(keyword)
                        .or_else(|| nearest(&name.text, builtins::names()));
                    let unknown = if span == name.span {
                        messages::unknown_statement(span, name)
                    } else {
                        messages::unknown_routine(name.span, name)
                    };
                    foreign_word(&name.key, name.span)
                        .map_or_else(|| unknown.suggest(near), |(error, _)| error)
                });
            }
        };
        self.touch(arguments);
        self.fail(error)
    }

    /// The arguments of a call that failed may have been read or given a value: neither is an error.
    fn touch(&mut self, arguments: &[&ast::Expr]) {
        for argument in arguments {
            argument.walk(&mut |part| {
                if let Some(var) = part.as_name().and_then(|name| self.find(name)) {
                    let place = self.var(var, part.span);
                    self.note_possible_write(&place);
                    self.note_read(&place);
                }
            });
        }
    }

    fn call_routine(
        &mut self,
        index: usize,
        name: &Name,
        arguments: &[&ast::Expr],
        span: Span,
        needs_value: bool,
    ) -> Expr {
        let routine = &self.program.routines[index];
        let (defined, result, count) = (routine.name.span, routine.result, routine.parameters.len());
        let error = if arguments.len() != count {
            let names: Vec<_> = routine
                .scope
                .variables
                .iter()
                .take(count)
                .map(|parameter| parameter.name.to_string())
                .collect();
            Some(messages::argument_count(
                span,
                name,
                counted(count, "argument"),
                arguments.len(),
                names.join(", "),
            ))
        } else {
            (needs_value && result.is_none()).then(|| messages::no_result(span, name))
        };
        if let Some(error) = error {
            self.touch(arguments);
            return self.unknown(name, |_| error.label(defined, "définition"));
        }
        let arguments = arguments
            .iter()
            .enumerate()
            .map(|(position, argument)| self.argument(index, position, argument))
            .collect();
        Expr::new(ExprKind::Call(index, arguments), result.unwrap_or(Type::ANY), span)
    }

    fn argument(&mut self, routine: usize, position: usize, written: &ast::Expr) -> Expr {
        let routine = &self.program.routines[routine];
        let (mode, Some(parameter)) =
            (routine.parameters[position], routine.scope.variables.get(position).cloned())
        else {
            return self.value(written);
        };
        let is_shared = mode == Mode::Shared;
        let argument = match &written.kind {
            Ast::Unary(UnaryOp::At, inner) if is_shared => self.place(inner),
            _ => self.place(written),
        };
        let is_constant = argument.root().is_some_and(|var| self.variable(var).origin == Origin::Constant);
        if is_shared && !argument.is_place() {
            self.report(messages::shared_needs_place(written.span, &parameter.name));
        } else if is_shared {
            self.note_write(&argument);
        } else if mode == Mode::Unmarked && !is_constant && self.program.types.items(argument.ty).is_some() {
            self.note_possible_write(&argument);
        }
        self.note_read(&argument);
        if !self.program.types.may_accept(parameter.ty, argument.ty) {
            let (wanted, given) = (self.describe(parameter.ty), self.describe(argument.ty));
            let error = messages::argument_type(
                argument.span,
                &parameter.name,
                wanted,
                self.text(argument.span),
                given,
            );
            self.report(error.label(parameter.name.span, "le paramètre est déclaré ici"));
        }
        argument
    }

    pub fn builtin(&mut self, builtin: Builtin, arguments: &[&ast::Expr], span: Span) -> Expr {
        let resolved = arguments.iter().enumerate().map(|(index, argument)| {
            let is_channel = builtin == Builtin::Open && index == 0 && matches!(argument.kind, Ast::Int(_));
            if !builtin.changes(index) || is_channel {
                return self.value(argument);
            }
            let place = self.place(argument);
            if builtin == Builtin::Open && place.ty.is_number() {
                self.note_read(&place);
                return place;
            }
            if !place.is_place() {
                return self.fail(messages::not_a_place(argument.span, self.text(argument.span)));
            }
            self.note_write(&place);
            self.note_read(&place);
            place
        });
        let resolved = resolved.collect();
        self.builtin_of(builtin, resolved, span)
    }

    pub fn builtin_of(&mut self, builtin: Builtin, arguments: Vec<Expr>, span: Span) -> Expr {
        for (index, argument) in arguments.iter().enumerate() {
            let is_collection = argument.ty == Type::ANY || self.program.types.items(argument.ty).is_some();
            match builtin.parameter(index) {
                'n' => self.expect(argument, Type::NUMBER),
                't' => self.expect(argument, Type::TEXT),
                'c' | 'P' if !is_collection && builtin != Builtin::Swap && !argument.ty.is_text() => {
                    self.report(messages::not_indexable(
                        argument.span,
                        self.text(argument.span),
                        self.describe(argument.ty),
                    ));
                }
                _ => {}
            }
        }
        let first = arguments.first().map_or(Type::ANY, |first| first.ty);
        let items = self.program.types.items(first).unwrap_or(Type::ANY);
        let blank = |this: &mut Self, kind| Expr::new(ExprKind::Blank, this.program.types.intern(kind), span);
        let ty = match builtin {
            Builtin::Power | Builtin::Mod | Builtin::Div | Builtin::Square => {
                return self.operator_call(builtin, arguments, span);
            }
            Builtin::Allocate => return self.allocate(arguments, span),
            Builtin::NewStack => return blank(self, Kind::Collection(Collection::Stack, Type::ANY)),
            Builtin::NewQueue => return blank(self, Kind::Collection(Collection::Queue, Type::ANY)),
            Builtin::NewDictionary => return blank(self, Kind::Dictionary(Type::ANY)),
            Builtin::Filled if arguments.is_empty() => {
                return Expr::new(ExprKind::List(vec![]), Type::LIST, span);
            }
            Builtin::Address => self.program.types.intern(Kind::Pointer(first)),
            Builtin::Pop | Builtin::Top | Builtin::Dequeue | Builtin::Front => items,
            Builtin::Extract | Builtin::Left | Builtin::Right if first == Type::ANY => Type::ANY,
            Builtin::Extract | Builtin::Left | Builtin::Right if !first.is_text() => {
                self.program.types.intern(Kind::Collection(Collection::List, items))
            }
            Builtin::Random if arguments.is_empty() => Type::REAL,
            Builtin::Random => Type::INTEGER,
            Builtin::Append => {
                self.expect(&arguments[1], items);
                Type::ANY
            }
            _ => builtin.signature().result.unwrap_or(Type::ANY),
        };
        Expr::new(ExprKind::Builtin(builtin, arguments), ty, span)
    }

    fn operator_call(&mut self, builtin: Builtin, arguments: Vec<Expr>, span: Span) -> Expr {
        let op = match builtin {
            Builtin::Mod => Arith::Mod,
            Builtin::Div => Arith::Div,
            _ => Arith::Pow,
        };
        let mut arguments = arguments.into_iter();
        let mut next = || arguments.next().unwrap_or(Expr::new(ExprKind::Int(2.into()), Type::INTEGER, span));
        let (left, right) = (next(), next());
        self.arithmetic(op, left, right, span)
    }

    /// `nouveau(p)` gets the new cell as a second argument.
    fn allocate(&mut self, mut arguments: Vec<Expr>, span: Span) -> Expr {
        let pointer = &arguments[0];
        let Kind::Pointer(target) = self.program.types.kind(pointer.ty) else {
            return self.fail(messages::untyped_pointer(pointer.span, self.text(pointer.span)));
        };
        arguments.push(Expr::new(ExprKind::New(self.blank_of(target, span).map(Box::new)), pointer.ty, span));
        Expr::new(ExprKind::Builtin(Builtin::Allocate, arguments), Type::ANY, span)
    }
}
