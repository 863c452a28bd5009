//! The shapes of conditions. In `a < b et t[i] = 0`, each comparison is one function, and the first
//! jumps to the second if it holds.

use std::marker::PhantomData;

use super::forms::{BooleanForm, Fast, Form};
use super::guess::Guess;
use super::operands::{Boxed, Comparison, Is, IsNil, Logic, Operand};
use super::shapes::{Boxing, Shaped, User, leaf};
use super::small::Number;
use crate::eval::compare::Accepted;
use crate::eval::compile::Compiler;
use crate::eval::data::{Letter, Member, Pointer, Value};
use crate::syntax::ast::Compare;

/// The boolean on which a condition goes on, and what it then tests.
struct Before(bool, Boxed<bool>);

impl User<bool> for Before {
    type Output = Boxed<bool>;
    fn with(self, first: impl Operand<bool>) -> Boxed<bool> {
        let Before(goes_on, rest) = self;
        Boxing.with(Logic {
            first,
            goes_on,
            rest,
        })
    }
}

impl Shaped for bool {
    fn leaf<U: User<bool>>(compiler: Compiler, fast: &Fast, user: U) -> U::Output {
        leaf!(compiler, bool, fast, [constant], |operand| user
            .with(operand))
    }

    fn as_call(compiler: Compiler, fast: &Fast) -> Boxed<bool> {
        let Form::Boolean(form) = fast.form() else {
            return Boxed::never();
        };
        match form {
            BooleanForm::Compare(..) | BooleanForm::Not(_) => {
                compiler.condition(fast, true, Boxing)
            }
            BooleanForm::Between(first, below, middle, above, last) => {
                let rest = compiler.comparison_shape(middle, *above, last, Boxing);
                compiler.comparison_shape(first, *below, middle, Before(true, rest))
            }
            BooleanForm::And(left, right) => {
                compiler.before(left, Before(true, compiler.boxed(right)))
            }
            BooleanForm::Or(left, right) => {
                compiler.before(left, Before(false, compiler.boxed(right)))
            }
            BooleanForm::HasKey(key, whole) => compiler.has_key(key, whole),
            BooleanForm::IsEmpty(whole) => compiler.length(whole).then(|length| Some(length == 0)),
        }
    }
}

impl Compiler<'_> {
    /// Its shape tells whether the condition has the `wanted` value.
    pub(super) fn condition<U: User<bool>>(self, fast: &Fast, wanted: bool, user: U) -> U::Output {
        match fast.form() {
            Form::Boolean(BooleanForm::Compare(left, op, right)) => {
                self.comparison_shape(left, if wanted { *op } else { opposite(*op) }, right, user)
            }
            Form::Boolean(BooleanForm::Not(only)) => self.condition(only, !wanted, user),
            Form::Boolean(_) if wanted => user.with(self.boxed(fast)),
            _ => leaf!(self, bool, fast, [local item], |operand| user.with(Is(operand, wanted))),
        }
    }

    /// `(a et b) et c` becomes `a et (b et c)`, in which no test has to return to another.
    fn before(self, first: &Fast, then: Before) -> Boxed<bool> {
        match (first.form(), then.0) {
            (Form::Boolean(BooleanForm::And(left, right)), goes_on @ true)
            | (Form::Boolean(BooleanForm::Or(left, right)), goes_on @ false) => {
                self.before(left, Before(goes_on, self.before(right, then)))
            }
            _ => self.condition(first, true, then),
        }
    }

    fn comparison_shape<U: User<bool>>(
        self,
        left: &Fast,
        op: Compare,
        right: &Fast,
        user: U,
    ) -> U::Output {
        if left.as_literal().is_some() && right.as_literal().is_none() {
            return self.comparison_shape(right, op.mirrored(), left, user);
        }
        let accepted = Accepted::by(op);
        macro_rules! compared {
            ($kind:ty, $left:tt $right:tt) => {
                leaf!(self, $kind, left, $left, |left| leaf!(
                    self,
                    $kind,
                    right,
                    $right,
                    |right| {
                        user.with(Comparison::<$kind, _, _>(
                            left,
                            accepted,
                            right,
                            PhantomData,
                        ))
                    }
                ))
            };
        }
        match self.guess(left.expr()).max(self.guess(right.expr())) {
            Guess::Unknown | Guess::Int => compared!(i64, [local item] [constant local item]),
            Guess::Real => compared!(f64, [local] [constant local]),
            Guess::Number => compared!(Number, [local][local]),
            Guess::Bool => compared!(bool, [][constant]),
            Guess::Member => compared!(Member, [][constant]),
            Guess::Pointer
                if accepted.is_equality() && matches!(right.as_literal(), Some(Value::Nil)) =>
            {
                leaf!(self, Option<Pointer>, left, [local], |left| user
                    .with(IsNil(left, op == Compare::Eq)))
            }
            Guess::Pointer => compared!(Option<Pointer>, [] []),
            Guess::Text if let Some(texts) = self.text_comparison(left, accepted, right) => {
                user.with(texts)
            }
            Guess::Letter | Guess::Text => compared!(Letter, [local] [constant local]),
            Guess::Large => user.with(Boxed::never()),
        }
    }
}

fn opposite(op: Compare) -> Compare {
    match op {
        Compare::Eq => Compare::Ne,
        Compare::Ne => Compare::Eq,
        Compare::Lt => Compare::Ge,
        Compare::Le => Compare::Gt,
        Compare::Gt => Compare::Le,
        Compare::Ge => Compare::Lt,
    }
}
