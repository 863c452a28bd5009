//! Picks the type that fits an expression, and hands it to the code that will use it. Each pair of
//! a shape and a user becomes its own machine code, with no call between the two.

use super::operands::{
    Bits, Boxed, Calculation, Comparison, Computed, Constant, Logic, Operand, Plain, calculate, compare,
    unary_builtin,
};
use super::places::{Cell, Field, Held, Place, Slot, Target, with_position};
use crate::eval::compare::Accepted;
use crate::eval::compile::Compiler;
use crate::eval::compile::expressions::literal;
use crate::eval::data::Value;
use crate::eval::machine::Machine;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Expr, ExprKind, Var};
use crate::syntax::ast::{Arith, Compare, Name};

/// Deeper expressions get shortcuts for their parts only, which keeps compiling linear.
const DEEPEST: usize = 12;

pub trait User {
    type Output;
    fn with(self, operand: impl Operand) -> Self::Output;
}

pub trait PlaceUser {
    type Output;
    fn with(self, place: impl Place) -> Self::Output;
}

/// Binds `$name` to a variable or to anything else; with `or constant`, to an integer literal too.
macro_rules! operand {
    ($compiler:ident, $expr:expr, |$name:ident| $then:expr) => {
        match $expr.as_var() {
            Some(var) => {
                let $name = Held($compiler.slot(var));
                $then
            }
            None => {
                let $name = $compiler.boxed($expr);
                $then
            }
        }
    };
    ($compiler:ident, $expr:expr, or constant |$name:ident| $then:expr) => {
        match $expr.as_small_int().map(Constant) {
            Some($name) => $then,
            None => operand!($compiler, $expr, |$name| $then),
        }
    };
}

impl Compiler<'_> {
    pub(super) fn is_quick(self, expr: &Expr) -> bool {
        self.is_quick_within(expr, DEEPEST)
    }

    pub(super) fn is_quick_place(self, place: &Expr) -> bool {
        place.is_place() && self.is_quick(place)
    }

    fn is_quick_within(self, expr: &Expr, depth: usize) -> bool {
        let Some(depth) = depth.checked_sub(1) else { return false };
        let quick = |part: &Expr| self.is_quick_within(part, depth);
        let place = |part: &Expr| part.is_place() && quick(part);
        match &expr.kind {
            ExprKind::Var(_)
            | ExprKind::Real(_)
            | ExprKind::Bool(_)
            | ExprKind::Nil
            | ExprKind::Enumerated(_) => true,
            ExprKind::Int(_) => expr.as_small_int().is_some(),
            ExprKind::Text(text) => text.len() <= 4 && text.chars().count() == 1,
            ExprKind::Index(base, index) => place(base) && quick(index),
            ExprKind::Field(base, name) => {
                place(base) && with_position(&self.program.types, base.ty, name).is_some()
            }
            ExprKind::Deref(pointer) => place(pointer),
            ExprKind::Negate(only) | ExprKind::Not(only) => quick(only),
            ExprKind::Arith(_, left, right)
            | ExprKind::And(left, right)
            | ExprKind::Or(left, right)
            | ExprKind::Xor(left, right) => quick(left) && quick(right),
            ExprKind::Compare(first, links) => {
                links.len() <= 2 && quick(first) && links.iter().all(|link| quick(&link.1))
            }
            ExprKind::Builtin(builtin, arguments) => match (builtin, &arguments[..]) {
                (Builtin::Length | Builtin::IsEmpty, [only]) => place(only),
                (Builtin::Min | Builtin::Max, [left, right]) => quick(left) && quick(right),
                (_, [only]) => unary_builtin(*builtin).is_some() && quick(only),
                _ => false,
            },
            _ => false,
        }
    }

    pub(super) fn slot(self, var: Var) -> Slot {
        Slot::new(var, self.program.variable(self.routine, var).ty)
    }

    /// Three shapes only, for a user that already comes in many.
    pub(super) fn operand<U: User>(self, expr: &Expr, user: U) -> U::Output {
        match literal(expr) {
            Some(value) => user.with(Plain::of(&value)),
            None => operand!(self, expr, |operand| user.with(operand)),
        }
    }

    pub(super) fn boxed(self, expr: &Expr) -> Boxed {
        struct Boxing;
        impl User for Boxing {
            type Output = Boxed;
            fn with(self, operand: impl Operand) -> Boxed {
                Boxed(Box::new(operand))
            }
        }
        match &expr.kind {
            ExprKind::Compare(..) | ExprKind::And(..) | ExprKind::Or(..) if is_common_test(expr) => {
                self.specialise_test(expr, Boxing)
            }
            ExprKind::Arith(op, ..) if *op != Arith::Pow => self.specialise(expr, Boxing),
            _ if expr.is_place() => self.specialise(expr, Boxing),
            _ => self.rare(expr),
        }
    }

    pub(super) fn specialise<U: User>(self, expr: &Expr, user: U) -> U::Output {
        struct Holding<U>(U);
        impl<U: User> PlaceUser for Holding<U> {
            type Output = U::Output;
            fn with(self, place: impl Place) -> U::Output {
                self.0.with(Held(place))
            }
        }
        match &expr.kind {
            ExprKind::Arith(op, left, right) if *op != Arith::Pow => self.calculation(*op, left, right, user),
            _ if expr.is_place() => self.specialise_place(expr, Holding(user)),
            _ => self.operand(expr, user),
        }
    }

    fn calculation<U: User>(self, op: Arith, left: &Expr, right: &Expr, user: U) -> U::Output {
        macro_rules! both {
            ($op:ident) => {
                operand!(self, left, |left| operand!(self, right, or constant |right| user.with(Calculation::<{ Arith::$op as u8 }, _, _>(left, right))))
            };
        }
        let power_of_two = right.as_small_int().filter(|divisor| *divisor > 0 && divisor.count_ones() == 1);
        match (op, power_of_two) {
            (Arith::Add | Arith::Mul, _)
                if left.as_small_int().is_some() && right.as_small_int().is_none() =>
            {
                self.calculation(op, right, left, user)
            }
            (Arith::Mod | Arith::Div, Some(divisor)) => {
                let (mask, shift) =
                    if op == Arith::Mod { (divisor - 1, 0) } else { (-1, divisor.trailing_zeros()) };
                operand!(self, left, |operand| user.with(Bits { operand, mask, shift }))
            }
            (Arith::Add, _) => both!(Add),
            (Arith::Sub, _) => both!(Sub),
            (Arith::Mul, _) => both!(Mul),
            (Arith::Div, _) => both!(Div),
            (Arith::Mod, _) => both!(Mod),
            _ => both!(Divide),
        }
    }

    pub(super) fn specialise_test<U: User>(self, condition: &Expr, user: U) -> U::Output {
        match &condition.kind {
            ExprKind::Compare(left, links) if links.len() == 1 => {
                let (accepted, right) = (Accepted::by(links[0].0), &links[0].1);
                operand!(
                    self,
                    &**left,
                    |left| operand!(self, right, or constant |right| user.with(Comparison(left, accepted, right)))
                )
            }
            ExprKind::And(left, right) => user.with(Logic::<true, _>(self.boxed(left), self.boxed(right))),
            ExprKind::Or(left, right) => user.with(Logic::<false, _>(self.boxed(left), self.boxed(right))),
            _ => user.with(self.boxed(condition)),
        }
    }

    pub(super) fn boxed_place(self, place: &Expr) -> Box<dyn Place> {
        struct Boxing;
        impl PlaceUser for Boxing {
            type Output = Box<dyn Place>;
            fn with(self, place: impl Place) -> Box<dyn Place> {
                Box::new(place)
            }
        }
        self.specialise_place(place, Boxing)
    }

    pub(super) fn specialise_place<U: PlaceUser>(self, place: &Expr, user: U) -> U::Output {
        let variable = |base: &Expr| base.as_var().map(|var| self.slot(var));
        match &place.kind {
            ExprKind::Var(var) => user.with(self.slot(*var)),
            ExprKind::Index(base, index) => match (variable(base), &base.kind) {
                (Some(array), _) => operand!(self, &**index, |index| user.with(Cell(array, index))),
                (_, ExprKind::Index(rows, row))
                    if let (Some(rows), Some(row)) = (variable(rows), variable(row)) =>
                {
                    operand!(self, &**index, |index| user.with(Cell(Cell(rows, Held(row)), index)))
                }
                _ => user.with(Cell(self.boxed_place(base), self.boxed(index))),
            },
            ExprKind::Field(base, name) => match (variable(base), &base.kind) {
                (Some(record), _) => user.with(self.field_of(record, base, name)),
                (_, ExprKind::Index(array, index))
                    if let (Some(array), Some(index)) = (variable(array), variable(index)) =>
                {
                    user.with(self.field_of(Cell(array, Held(index)), base, name))
                }
                (_, ExprKind::Deref(pointer)) if let Some(pointer) = variable(pointer) => {
                    user.with(self.field_of(Target(pointer), base, name))
                }
                _ => user.with(self.field_of(self.boxed_place(base), base, name)),
            },
            _ => user.with(Target(self.boxed_place(place.children()[0]))),
        }
    }

    fn field_of<B>(self, base: B, written: &Expr, name: &Name) -> Field<B> {
        let types = &self.program.types;
        let (record, index) = with_position(types, written.ty, name).expect("checked by is_quick");
        Field { base, record, index, ty: types.record(record).expect("a record").fields[index].ty }
    }

    /// Shapes that always cost a call.
    fn rare(self, expr: &Expr) -> Boxed {
        fn computed(get: impl Fn(&Machine) -> Plain + 'static) -> Boxed {
            Boxed(Box::new(Computed(get)))
        }
        if let Some(value) = literal(expr) {
            return Boxed(Box::new(Plain::of(&value)));
        }
        if let ExprKind::Builtin(builtin @ (Builtin::Length | Builtin::IsEmpty), arguments) = &expr.kind {
            let (whole, counts) = (self.boxed_place(&arguments[0]), *builtin == Builtin::Length);
            return computed(move |m| {
                let length = match whole.read(m) {
                    Some(Value::Array(array)) => array.length(),
                    Some(Value::Text(text)) => text.chars.len(),
                    _ => return Plain::Miss,
                };
                if counts { Plain::Int(length as i64) } else { Plain::from_bool(length == 0) }
            });
        }
        let mut parts = expr.children().into_iter().map(|part| self.boxed(part));
        let first = parts.next().expect("checked by is_quick");
        match (&expr.kind, parts.next(), parts.next()) {
            (ExprKind::Compare(_, links), Some(middle), Some(last)) => {
                let (below, above) = (Accepted::by(links[0].0), Accepted::by(links[1].0));
                computed(move |m| {
                    let (first, middle) = (first.get(m), middle.get(m));
                    match compare(first, below, middle) {
                        Plain::True => compare(middle, above, last.get(m)),
                        other => other,
                    }
                })
            }
            (ExprKind::Arith(..), Some(exponent), _) => {
                computed(move |m| calculate(Arith::Pow, first.get(m), exponent.get(m)))
            }
            (ExprKind::Xor(..), Some(second), _) => computed(move |m| match (first.get(m), second.get(m)) {
                (Plain::Int(a), Plain::Int(b)) => Plain::Int(a ^ b),
                _ => Plain::Miss,
            }),
            (ExprKind::Builtin(builtin, _), Some(second), _) => {
                let replaces = Accepted::by(if *builtin == Builtin::Min { Compare::Lt } else { Compare::Gt });
                computed(move |m| {
                    let (first, second) = (first.get(m), second.get(m));
                    match compare(second, replaces, first) {
                        Plain::True => second,
                        Plain::False => first,
                        _ => Plain::Miss,
                    }
                })
            }
            (ExprKind::Builtin(builtin, _), ..) => {
                let apply = unary_builtin(*builtin).expect("checked by is_quick");
                computed(move |m| apply(first.get(m)))
            }
            (ExprKind::Negate(_), ..) => {
                computed(move |m| calculate(Arith::Mul, first.get(m), Plain::Int(-1)))
            }
            _ => computed(move |m| match first.get(m) {
                Plain::True => Plain::False,
                Plain::False => Plain::True,
                _ => Plain::Miss,
            }),
        }
    }
}

fn is_common_test(expr: &Expr) -> bool {
    !matches!(&expr.kind, ExprKind::Compare(_, links) if links.len() > 1)
}
