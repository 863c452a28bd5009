//! Which expressions have a fast path.
//!
//! This is the only list. The builders take a `Fast`, which nothing else can make, and match on
//! all of its forms: one without a builder does not compile.

use super::guess::Guess;
use super::small::Small;
use crate::eval::compile::expressions::literal;
use crate::eval::compile::{Compiler, Mode};
use crate::eval::data::{FieldPosition, Value};
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Expr, ExprKind, Var};
use crate::resolve::types::Type;
use crate::syntax::ast::{Arith, Compare};

/// Deeper expressions get fast paths for their parts only, which keeps compiling linear.
const DEEPEST: usize = 12;

/// An expression that has a fast path, as all its parts do.
pub struct Fast<'e> {
    expr: &'e Expr,
    form: Box<Form<'e>>,
}

/// The same, for a place.
pub struct FastPlace<'e> {
    expr: &'e Expr,
    path: Box<Path<'e>>,
}

/// By the kind of value that it gives.
pub enum Form<'e> {
    Literal(Value),
    Place(FastPlace<'e>),
    Number(NumberForm<'e>),
    Boolean(BooleanForm<'e>),
    Letter(LetterForm<'e>),
    /// `(x, y)`, as a key.
    Position(Vec<Fast<'e>>),
}

pub enum Path<'e> {
    Variable(Var),
    Index(FastPlace<'e>, Fast<'e>),
    Field(FastPlace<'e>, LikelyField),
    Deref(FastPlace<'e>),
}

/// A field, in the record type that its name most likely belongs to.
#[derive(Clone, Copy)]
pub struct LikelyField {
    pub record: Type,
    pub position: FieldPosition,
    pub ty: Type,
}

pub enum NumberForm<'e> {
    Arith(Arith, Fast<'e>, Fast<'e>),
    Negate(Fast<'e>),
    Abs(Fast<'e>),
    /// `min` or `max`: the second, if it compares so with the first.
    Extreme(Compare, Fast<'e>, Fast<'e>),
    /// Gives an integer whatever it is given.
    Integer(IntegerForm<'e>),
    /// Gives a real whatever it is given.
    Real(fn(f64) -> f64, Fast<'e>),
}

pub enum IntegerForm<'e> {
    Xor(Fast<'e>, Fast<'e>),
    Length(FastPlace<'e>),
    Code(Fast<'e>),
    Floor(Fast<'e>),
}

pub enum BooleanForm<'e> {
    Compare(Fast<'e>, Compare, Fast<'e>),
    /// `a < x ≤ b`
    Between(Fast<'e>, Compare, Fast<'e>, Compare, Fast<'e>),
    And(Fast<'e>, Fast<'e>),
    Or(Fast<'e>, Fast<'e>),
    Not(Fast<'e>),
    /// `clé dans d`
    HasKey(Fast<'e>, FastPlace<'e>),
    IsEmpty(FastPlace<'e>),
}

pub enum LetterForm<'e> {
    FromCode(Fast<'e>),
    /// `extraire(s, i, 1)`
    At(FastPlace<'e>, Fast<'e>),
}

impl<'e> Fast<'e> {
    pub fn expr(&self) -> &'e Expr {
        self.expr
    }

    pub fn form(&self) -> &Form<'e> {
        &self.form
    }

    pub fn as_literal(&self) -> Option<&Value> {
        if let Form::Literal(value) = self.form() {
            Some(value)
        } else {
            None
        }
    }

    pub fn as_small_int(&self) -> Option<i64> {
        i64::of(self.as_literal()?)
    }

    pub fn as_place(&self) -> Option<&FastPlace<'e>> {
        if let Form::Place(place) = self.form() {
            Some(place)
        } else {
            None
        }
    }

    pub fn as_arithmetic(&self) -> Option<(Arith, &Fast<'e>, &Fast<'e>)> {
        let Form::Number(NumberForm::Arith(op, left, right)) = self.form() else {
            return None;
        };
        Some((*op, left, right))
    }
}

impl<'e> FastPlace<'e> {
    pub fn expr(&self) -> &'e Expr {
        self.expr
    }

    pub fn path(&self) -> &Path<'e> {
        &self.path
    }

    pub fn follows_pointer(&self) -> bool {
        match self.path() {
            Path::Variable(_) => false,
            Path::Index(base, _) | Path::Field(base, _) => base.follows_pointer(),
            Path::Deref(_) => true,
        }
    }
}

impl Compiler<'_> {
    pub(super) fn fast(self, expr: &Expr) -> Option<Fast<'_>> {
        self.reading().filter(|_| self.trusts_guesses)?.value(expr)
    }

    pub(super) fn fast_place(self, place: &Expr) -> Option<FastPlace<'_>> {
        self.reading()?.place(place)
    }

    /// A fast path that its statement may be fused with, which a watched run could not follow.
    pub fn fusable(self, expr: &Expr) -> Option<Fast<'_>> {
        self.fast(expr).filter(|_| self.mode == Mode::Fast)
    }

    pub(super) fn fusable_place(self, place: &Expr) -> Option<FastPlace<'_>> {
        self.fast_place(place).filter(|_| self.mode == Mode::Fast)
    }
}

impl<'a> Compiler<'a> {
    fn reading(self) -> Option<FormFinder<'a>> {
        (self.mode != Mode::General).then_some(FormFinder {
            compiler: self,
            levels_left: DEEPEST,
        })
    }
}

#[derive(Clone, Copy)]
struct FormFinder<'a> {
    compiler: Compiler<'a>,
    levels_left: usize,
}

impl FormFinder<'_> {
    fn deeper(self) -> Option<Self> {
        Some(FormFinder {
            levels_left: self.levels_left.checked_sub(1)?,
            ..self
        })
    }

    fn value(self, expr: &Expr) -> Option<Fast<'_>> {
        use ExprKind::*;
        let inner = self.deeper()?;
        let part = |part| inner.value(part);
        let form = match &expr.kind {
            Int(_) | Real(_) | Text(_) | Bool(_) | Nil | Enumerated(_) => {
                Form::Literal(literal(expr)?)
            }
            Var(_) if let Some(value) = self.compiler.analyses.constants.of(expr) => {
                Form::Literal(literal(value)?)
            }
            Negate(only) if let Some(value) = only.as_small_int().and_then(i64::checked_neg) => {
                Form::Literal(Value::Int(value))
            }
            Var(_) | Index(..) | Field(..) | Deref(_) => Form::Place(self.place(expr)?),
            Negate(only) => Form::Number(NumberForm::Negate(part(only)?)),
            Arith(op, left, right) => {
                Form::Number(NumberForm::Arith(*op, part(left)?, part(right)?))
            }
            Xor(left, right) => integer(IntegerForm::Xor(part(left)?, part(right)?)),
            Within(chain) => *part(chain)?.form,
            Not(only) => Form::Boolean(BooleanForm::Not(part(only)?)),
            And(left, right) => Form::Boolean(BooleanForm::And(part(left)?, part(right)?)),
            Or(left, right) => Form::Boolean(BooleanForm::Or(part(left)?, part(right)?)),
            Compare(first, links) => Form::Boolean(inner.comparison(first, links)?),
            In(key, whole) if self.compiler.is_dictionary(whole) => {
                Form::Boolean(BooleanForm::HasKey(inner.key(key)?, inner.place(whole)?))
            }
            Builtin(builtin, arguments) => inner.builtin(*builtin, arguments)?,
            In(..)
            | Conditional(_)
            | Join(..)
            | List(_)
            | Tuple(_)
            | Record(_)
            | Call(..)
            | DefaultArray { .. }
            | DefaultValue
            | New(_)
            | Fail(_) => {
                return None;
            }
        };
        Some(Fast {
            expr,
            form: form.into(),
        })
    }

    /// A key may also be a tuple.
    fn key(self, expr: &Expr) -> Option<Fast<'_>> {
        let form = match &expr.kind {
            ExprKind::Tuple(parts) => Form::Position(
                parts
                    .iter()
                    .map(|part| self.value(part))
                    .collect::<Option<_>>()?,
            ),
            _ => return self.value(expr),
        };
        Some(Fast {
            expr,
            form: form.into(),
        })
    }

    fn place(self, expr: &Expr) -> Option<FastPlace<'_>> {
        let inner = self.deeper()?;
        let path = match &expr.kind {
            ExprKind::Var(var) => Path::Variable(*var),
            ExprKind::Index(base, index) => Path::Index(inner.place(base)?, inner.key(index)?),
            ExprKind::Field(base, name) => {
                let types = &self.compiler.program.types;
                let (record, index) = types.likely_field(base.ty, name)?;
                let fields = types.fields(record);
                let (ty, position) = (fields[index].ty, FieldPosition::new(index, fields.len()));
                let mut whole = inner.place(base)?;
                // `p.x`, where `p` has no declared type.
                if base.ty == Type::ANY && self.compiler.guess(base) == Guess::Pointer {
                    whole = FastPlace {
                        expr: base,
                        path: Path::Deref(whole).into(),
                    };
                }
                Path::Field(
                    whole,
                    LikelyField {
                        record,
                        position,
                        ty,
                    },
                )
            }
            ExprKind::Deref(pointer) => Path::Deref(inner.place(pointer)?),
            _ => return None,
        };
        Some(FastPlace {
            expr,
            path: path.into(),
        })
    }

    fn comparison<'e>(
        self,
        first: &'e Expr,
        links: &'e [(Compare, Expr)],
    ) -> Option<BooleanForm<'e>> {
        let part = |part| self.value(part);
        Some(match links {
            [(op, last)] => BooleanForm::Compare(part(first)?, *op, part(last)?),
            // The middle of a chain is compiled twice, so it must not hold another.
            [(below, middle), (above, last)] if middle.ty != Type::BOOLEAN => {
                BooleanForm::Between(part(first)?, *below, part(middle)?, *above, part(last)?)
            }
            _ => return None,
        })
    }

    fn builtin(self, builtin: Builtin, arguments: &[Expr]) -> Option<Form<'_>> {
        let part = |part| self.value(part);
        let real = |apply, only| Some(Form::Number(NumberForm::Real(apply, part(only)?)));
        Some(match (builtin, arguments) {
            (Builtin::Abs, [only]) => Form::Number(NumberForm::Abs(part(only)?)),
            (Builtin::Min, [a, b]) => {
                Form::Number(NumberForm::Extreme(Compare::Lt, part(a)?, part(b)?))
            }
            (Builtin::Max, [a, b]) => {
                Form::Number(NumberForm::Extreme(Compare::Gt, part(a)?, part(b)?))
            }
            (Builtin::Floor, [only]) => integer(IntegerForm::Floor(part(only)?)),
            (Builtin::Ord, [only]) => integer(IntegerForm::Code(part(only)?)),
            (Builtin::Length, [whole]) => integer(IntegerForm::Length(self.place(whole)?)),
            (Builtin::Sqrt, [only]) => real(f64::sqrt, only)?,
            (Builtin::Sin, [only]) => real(f64::sin, only)?,
            (Builtin::Cos, [only]) => real(f64::cos, only)?,
            (Builtin::Ln, [only]) => real(f64::ln, only)?,
            (Builtin::Exp, [only]) => real(f64::exp, only)?,
            (Builtin::ToReal, [only]) => real(|x| x, only)?,
            (Builtin::IsEmpty, [whole]) => Form::Boolean(BooleanForm::IsEmpty(self.place(whole)?)),
            (Builtin::Chr, [code]) => Form::Letter(LetterForm::FromCode(part(code)?)),
            (Builtin::Extract, [text, start, count]) if count.as_small_int() == Some(1) => {
                Form::Letter(LetterForm::At(self.place(text)?, part(start)?))
            }
            // A built-in needs no fast path to be right.
            _ => return None,
        })
    }
}

fn integer(form: IntegerForm) -> Form {
    Form::Number(NumberForm::Integer(form))
}
