//! The general closures of expressions.

use smallvec::SmallVec;

use super::moving::ReadMode;
use super::{Action, Body, Closure, Compiler, Eval, Exit, Flow, Sequence, Test, tally};
use crate::eval::data::{Array, Fields, Member, Value, memory};
use crate::eval::defaults::Layout;
use crate::eval::machine::Machine;
use crate::eval::messages;
use crate::eval::stop::{Run, Stop};
use crate::resolve::ir::{Bounds, Expr, ExprKind};
use crate::resolve::types::{Field, Type};
use crate::source::Span;
use crate::syntax::ast::Arith;

/// An operand. A call needs no closure to fetch its result from the machine.
pub enum Source {
    Call(Action),
    Other(Eval),
}

impl Source {
    #[inline(always)]
    pub fn get(&self, m: &mut Machine) -> Run<Value> {
        match self {
            Source::Call(call) => {
                if let Err(exit) = call(m) {
                    std::hint::cold_path();
                    Exit::into_stop(exit)?;
                }
                Ok(std::mem::take(&mut m.result))
            }
            Source::Other(value) => value(m),
        }
    }
}

impl Compiler<'_> {
    pub fn value(self, expr: &Expr) -> Eval {
        self.converted(expr, Type::ANY)
    }

    pub fn converted(self, expr: &Expr, ty: Type) -> Eval {
        self.kept(expr, |this| this.unkept(expr, ty))
    }

    /// Puts before `rest` the steps that hand the converted value to `finish`.
    pub(super) fn then(
        self,
        expr: &Expr,
        ty: Type,
        rest: &mut Sequence,
        finish: impl Fn(&mut Machine, Value) -> Flow + 'static,
    ) {
        let is_plain = self.keeps_nothing(expr) && (ty == Type::ANY || is_surely(expr, ty));
        match &expr.kind {
            ExprKind::Call(routine, arguments) if is_plain => {
                rest.link(|next| {
                    tally::unfused(Box::new(move |m| {
                        let result = std::mem::take(&mut m.result);
                        finish(m, result)?;
                        next.run(m)
                    }))
                });
                self.call(*routine, arguments, expr.span, rest)
            }
            &ExprKind::Arith(op, ref left, ref right) if is_plain && expr.has_effects() => rest
                .prepend(tally::unfused(
                    self.arithmetic(op, left, right, expr.span, finish),
                )),
            _ => {
                let value = self.converted(expr, ty);
                rest.prepend(tally::unfused(Box::new(move |m| {
                    let value = value(m)?;
                    finish(m, value)
                })))
            }
        }
    }

    pub(super) fn operand(self, expr: &Expr) -> Source {
        match &expr.kind {
            ExprKind::Call(routine, arguments) if self.keeps_nothing(expr) => Source::Call(
                Body::built(|steps| self.call(*routine, arguments, expr.span, steps)).into_action(),
            ),
            _ => Source::Other(self.value(expr)),
        }
    }

    pub(super) fn unkept(self, expr: &Expr, ty: Type) -> Eval {
        self.moved(expr, ty, ReadMode::Value, self.unmoved(expr, ty))
    }

    pub(super) fn unmoved(self, expr: &Expr, ty: Type) -> Eval {
        if let Some(fast) = self.fast_value(expr, ty) {
            return fast;
        }
        let (value, span) = (self.general_value(expr), expr.span);
        let could_have_fast_path =
            !expr.is_literal() && !matches!(expr.kind, ExprKind::Call(..) | ExprKind::Builtin(..));
        let value = if could_have_fast_path {
            tally::general(value)
        } else {
            value
        };
        if ty == Type::ANY || is_surely(expr, ty) {
            return value;
        }
        Box::new(move |m| value(m).and_then(|value| m.conform(value, ty, span)))
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn general_value(self, expr: &Expr) -> Eval {
        let (span, ty) = (expr.span, expr.ty);
        match &expr.kind {
            ExprKind::Int(_)
            | ExprKind::Real(_)
            | ExprKind::Text(_)
            | ExprKind::Bool(_)
            | ExprKind::Nil
            | ExprKind::Enumerated(_) => constant(literal(expr).unwrap_or_default()),
            ExprKind::Var(var) => self.value_of_variable(*var, span),
            ExprKind::Index(base, index) => {
                let start = self.lists_start(base);
                self.binary(base, index, move |m, base, index| {
                    let element = m.indexed(&base, &index, start, span, false)?;
                    m.defined(element, span)
                })
            }
            ExprKind::Field(base, name) => self.field(base, name, span),
            ExprKind::Deref(pointer) => {
                let (at, pointer) = (pointer.span, self.value(pointer));
                Box::new(move |m| {
                    let pointer = pointer(m)?;
                    let value = m.load(&m.follow(&pointer, at)?, span)?;
                    m.defined(value, span)
                })
            }
            ExprKind::List(items) => {
                let items: Vec<Eval> = items.iter().map(|item| self.value(item)).collect();
                Box::new(move |m| Ok(Array::list(all(&items, m, span)?).into()))
            }
            ExprKind::Tuple(parts) => {
                let parts: Vec<Eval> = parts.iter().map(|part| self.value(part)).collect();
                Box::new(move |m| all(&parts, m, span).map(Value::tuple))
            }
            ExprKind::Record(values) => self.record(values, ty, span),
            ExprKind::Negate(operand) => self.opposite(operand, span),
            ExprKind::Arith(op, left, right) => {
                self.arithmetic(*op, left, right, span, |_, result| Ok(result))
            }
            ExprKind::Join(left, right) => self.binary(left, right, move |m, left, right| {
                m.joined(left, right, span)
            }),
            ExprKind::Conditional(parts) => {
                let (test, first, second) = (
                    self.test(&parts[0]),
                    self.value(&parts[1]),
                    self.value(&parts[2]),
                );
                Box::new(move |m| if test(m)? { first(m) } else { second(m) })
            }
            ExprKind::Xor(left, right) => self.binary(left, right, move |m, left, right| {
                m.exclusive_or(&left, &right, span)
            }),
            ExprKind::In(item, whole) => self.binary(item, whole, move |m, item, whole| {
                m.contains(&item, &whole, span).map(Value::from)
            }),
            ExprKind::Call(routine, arguments) => {
                let call = Source::Call(
                    Body::built(|steps| self.call(*routine, arguments, span, steps)).into_action(),
                );
                Box::new(move |m| call.get(m))
            }
            ExprKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, span),
            ExprKind::DefaultArray { .. } => {
                let layout = self.layout(expr);
                Box::new(move |m| layout(m)?.default_array(span))
            }
            ExprKind::DefaultValue => Box::new(move |m| m.default_value(ty, span)),
            ExprKind::New(default_value) => {
                let (default_value, target) = (
                    self.optional(default_value.as_deref()),
                    self.program.types.inner(ty).unwrap_or(Type::ANY),
                );
                Box::new(move |m| {
                    let value = default_value(m)?;
                    memory::reserve(0, span)?;
                    Ok(Value::Pointer(m.state.heap.allocate(
                        value.into(),
                        target,
                        span,
                    )?))
                })
            }
            ExprKind::Fail(error) => {
                let error = error.clone();
                Box::new(move |_| Err((*error).clone().into()))
            }
            ExprKind::Compare(first, links) => as_value(self.comparison(first, links, span)),
            ExprKind::Within(chain) => as_value(self.interval(chain)),
            ExprKind::Not(operand) => as_value(self.negation(operand)),
            ExprKind::And(left, right) => as_value(self.both(left, right)),
            ExprKind::Or(left, right) => as_value(self.either(left, right)),
        }
    }

    fn record(self, values: &[Expr], ty: Type, span: Span) -> Eval {
        let fields = self.program.types.fields(ty);
        let field = |(value, field): (&Expr, &Field)| {
            let given = self.converted(value, field.ty);
            match field.default_value.as_ref().filter(|_| field.has_bounds()) {
                // A declared array keeps its bounds.
                Some(default_value) => {
                    let (default_value, at) = (self.value(default_value), value.span);
                    Box::new(move |m: &mut Machine| {
                        match (given(m)?, m.part_of(Type::ANY, &default_value)?) {
                            (Value::Array(new), Value::Array(old)) => m.keep_shape(&old, new, at),
                            (given, _) => Ok(given),
                        }
                    })
                }
                None => given,
            }
        };
        let values: Vec<Eval> = values.iter().zip(fields).map(field).collect();
        Box::new(move |m| {
            let _weight = weight_of_values(values.len(), span)?;
            let mut fields = Fields::new(values.len());
            for (field, value) in fields.iter_mut().zip(&values) {
                field.set(value(m)?);
            }
            Ok(Value::record(ty, fields))
        })
    }

    fn opposite(self, operand: &Expr, span: Span) -> Eval {
        let operand = self.operand(operand);
        Box::new(move |m| match operand.get(m)? {
            Value::Real(real) => Ok(Value::real(-real.get())),
            other => m.calculate(Arith::Sub, Value::Int(0), other, span),
        })
    }

    pub fn optional(self, expr: Option<&Expr>) -> Eval {
        expr.map_or_else(
            || Box::new(|_: &mut Machine| Ok(Value::Unset)) as Eval,
            |expr| self.value(expr),
        )
    }

    fn binary(
        self,
        left: &Expr,
        right: &Expr,
        apply: impl Fn(&mut Machine, Value, Value) -> Run<Value> + 'static,
    ) -> Eval {
        let (left, right) = (self.value(left), self.value(right));
        Box::new(move |m| {
            let (left, right) = (left(m)?, right(m)?);
            apply(m, left, right)
        })
    }

    fn arithmetic<T, E: From<Stop>>(
        self,
        op: Arith,
        left: &Expr,
        right: &Expr,
        span: Span,
        finish: impl Fn(&mut Machine, Value) -> Result<T, E> + 'static,
    ) -> Closure<T, E> {
        let (left, right) = (self.operand(left), self.operand(right));
        Box::new(move |m| {
            let (left, right) = (left.get(m)?, right.get(m)?);
            let result = match op {
                Arith::Add => m.calculate(Arith::Add, left, right, span)?,
                _ => m.calculate(op, left, right, span)?,
            };
            finish(m, result)
        })
    }

    /// Of a `DefaultArray`.
    pub fn layout(self, array: &Expr) -> Closure<Layout> {
        let (ExprKind::DefaultArray { bounds, item }, ty, span) =
            (&array.kind, array.ty, array.span)
        else {
            unreachable!("only a default array has a layout");
        };
        let item = self.waiting_in(array, self.optional(item.as_deref()));
        let (low, high) = match bounds {
            Bounds::Size(size) => (None, self.bound(size)),
            Bounds::Range(low, high) => (Some(self.bound(low)), self.bound(high)),
            Bounds::Open => {
                let items = self.program.types.items(ty).unwrap_or(Type::ANY);
                return Box::new(move |m| Ok(Layout::open(items, item(m)?)));
            }
        };
        Box::new(move |m| {
            let (low, high, item) = (
                low.as_ref().map(|low| low(m)).transpose()?,
                high(m)?,
                item(m)?,
            );
            m.layout(ty, low, &high, item, span)
        })
    }

    /// A size that is read after the declaration is common enough to have its own message.
    fn bound(self, bound: &Expr) -> Eval {
        let (value, span, variable) = (
            self.value(bound),
            bound.span,
            bound.as_var().map(|var| self.variable(var)),
        );
        Box::new(
            move |m| match variable.and_then(|variable| variable.own(m)) {
                Some(Value::Unset) => Err(messages::unset_bound(span, m.text_at(span)).into()),
                _ => value(m),
            },
        )
    }
}

fn constant(value: Value) -> Eval {
    match value {
        Value::Int(small) => Box::new(move |_| Ok(Value::Int(small))),
        _ => Box::new(move |_| Ok(value.clone())),
    }
}

fn as_value(test: Test) -> Eval {
    Box::new(move |m| test(m).map(Value::from))
}

/// A routine converts its result, so a sum of calls that give integers needs no check.
fn is_surely(expr: &Expr, ty: Type) -> bool {
    match &expr.kind {
        ExprKind::Arith(Arith::Add | Arith::Sub | Arith::Mul, left, right) => {
            ty == Type::INTEGER && is_surely(left, ty) && is_surely(right, ty)
        }
        ExprKind::Int(_) | ExprKind::Bool(_) | ExprKind::Call(..) => expr.ty == ty,
        _ => false,
    }
}

pub fn literal(expr: &Expr) -> Option<Value> {
    Some(match &expr.kind {
        ExprKind::Int(value) => value.clone().into(),
        ExprKind::Real(value) => Value::real(*value),
        ExprKind::Text(text) => Value::text(text),
        ExprKind::Bool(value) => (*value).into(),
        ExprKind::Nil => Value::Nil,
        ExprKind::Enumerated(rank) => Value::Enumerated(Member::new(expr.ty, *rank)),
        _ => return None,
    })
}

/// `all`, without an allocation if they are few.
#[inline(always)]
pub fn few(items: &[Eval], m: &mut Machine, span: Span) -> Run<SmallVec<[Value; 4]>> {
    let mut values = SmallVec::new();
    if items.len() > values.inline_size() {
        return all(items, m, span).map(SmallVec::from_vec);
    }
    for item in items {
        values.push(item(m)?);
    }
    Ok(values)
}

pub fn all(items: &[Eval], m: &mut Machine, span: Span) -> Run<Vec<Value>> {
    let _weight = weight_of_values(items.len(), span)?;
    let mut values = Vec::with_capacity(items.len());
    for item in items {
        values.push(item(m)?);
    }
    Ok(values)
}

/// An item may be a recursive call, and each call in progress then holds a list of so many.
#[inline(always)]
fn weight_of_values(count: usize, span: Span) -> Run<Option<memory::Weight>> {
    /// Apart, since a diagnostic is large and would take room in the stack of each such call.
    #[inline(never)]
    fn weigh(bytes: usize, span: Span) -> Run<memory::Weight> {
        memory::reserve(bytes, span)?;
        Ok(memory::Weight::new(bytes))
    }
    (count > 8)
        .then(|| weigh(count * size_of::<Value>(), span))
        .transpose()
}
