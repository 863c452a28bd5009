//! Values, arithmetic, conversions and copies.

use super::code::{Code, Precedence};
use super::order::Early;
use super::storing::converting;
use super::{Translator, messages, names};
use crate::resolve::builtins::Builtin;
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Expr, ExprKind, Stmt, StmtKind, Var};
use crate::resolve::scope::Origin;
use crate::syntax::ast::Arith;

/// Python refuses a longer literal.
const LITERAL_DIGITS: usize = 4000;

impl Translator<'_> {
    pub fn value(&mut self, expr: &Expr) -> Code {
        match self.early.get(&expr.id()).cloned() {
            Some(Early::Named(name)) => name,
            Some(Early::Copied) => {
                let value = self.plain_value(expr);
                self.helper("copie_de", [value])
            }
            None => self.plain_value(expr),
        }
    }

    pub fn is_early(&self, expr: &Expr) -> bool {
        self.early.contains_key(&expr.id())
    }

    pub fn may_be_huge(&self, expr: &Expr) -> bool {
        self.growth.has_huge_integers && self.growth.may_be_huge(self.routine, expr, &self.types)
    }

    fn plain_value(&mut self, expr: &Expr) -> Code {
        match &expr.kind {
            ExprKind::Int(value) => match value.to_string() {
                digits if digits.len() > LITERAL_DIGITS => {
                    Code::call("int", [Code::string(&digits)])
                }
                digits => Code::number(digits),
            },
            ExprKind::Real(value) => Code::number(format!("{value:?}")),
            ExprKind::Text(text) => Code::string(text),
            ExprKind::Bool(value) => Code::atom(if *value { "True" } else { "False" }),
            ExprKind::Nil => Code::atom("None"),
            ExprKind::Enumerated(rank) => {
                let value = self
                    .program
                    .types
                    .enumeration(expr.ty)
                    .map_or("", |each| &each.values[*rank as usize]);
                Code::atom(format!(
                    "{}.{}",
                    self.names.types[&expr.ty],
                    names::member(value)
                ))
            }
            ExprKind::Var(var) => self.variable(*var),
            ExprKind::Index(base, index) => self.element(base, index),
            ExprKind::Field(base, name) => self.field(base, name),
            ExprKind::Deref(pointer) => self.followed(pointer),
            ExprKind::List(items) => self.list(items, &Inferred::Any),
            ExprKind::Tuple(parts) => Code::atom(format!("({})", self.parts(parts))),
            ExprKind::Record(values) => self.new_record(expr.ty, values),
            ExprKind::Negate(operand) => Code::new(
                Precedence::Sign,
                format!("-{}", self.value(operand).at(Precedence::Power)),
            ),
            ExprKind::Not(operand) => Code::new(
                Precedence::Not,
                format!("not {}", self.value(operand).at(Precedence::Xor)),
            ),
            ExprKind::Arith(Arith::Add, ..) if self.ty(expr) == Inferred::Text => {
                self.text_of(&[expr], false)
            }
            ExprKind::Join(..) => self.text_of(&[expr], false),
            ExprKind::Arith(op, left, right) => self.arithmetic(*op, left, right, false),
            ExprKind::Within(chain) if let ExprKind::Compare(first, links) = &chain.kind => {
                self.comparison(first, links, true)
            }
            ExprKind::Within(chain) => self.value(chain),
            ExprKind::Compare(first, links) => self.comparison(first, links, false),
            ExprKind::And(left, right) => {
                self.value(left)
                    .binary(Precedence::And, "and", &self.value(right))
            }
            ExprKind::Or(left, right) => {
                self.value(left)
                    .binary(Precedence::Or, "or", &self.value(right))
            }
            ExprKind::Conditional(parts) => {
                let [test, first, second] = parts.each_ref().map(|part| self.value(part));
                Code::atom(format!("({first} if {test} else {second})"))
            }
            ExprKind::Xor(left, right) if self.ty(left).is_number() => {
                self.whole(left)
                    .binary(Precedence::Xor, "^", &self.whole(right))
            }
            ExprKind::Xor(left, right) => {
                self.value(left)
                    .binary(Precedence::Xor, "^", &self.value(right))
            }
            ExprKind::In(item, whole) => self.membership(item, whole),
            ExprKind::Call(callee, arguments) => self.call(*callee, arguments),
            ExprKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, expr.span),
            ExprKind::DefaultArray { bounds, item } => self.default_array(bounds, item.as_deref()),
            ExprKind::DefaultValue => self.default_value(expr.ty),
            ExprKind::New(default_value) => {
                let default_value = default_value
                    .as_ref()
                    .map_or(Code::atom("None"), |default_value| {
                        self.value(default_value)
                    });
                if self.style.nodes.is_some() {
                    default_value
                } else {
                    let node = self.helper("Ref", [format!("[{default_value}]")]);
                    converting(node, &self.ty(expr).item())
                }
            }
            ExprKind::Fail(error) => self.refuse(expr.span, &error.message),
        }
    }

    pub fn whole(&mut self, expr: &Expr) -> Code {
        self.converted(expr, &Inferred::Int)
    }

    /// A small integer that is written out, or a constant that is defined as one.
    pub fn constant(&self, expr: &Expr) -> Option<i64> {
        let var = expr.as_var().filter(|var| {
            var.global && self.program.variable(None, *var).origin == Origin::Constant
        });
        let defined = |statement: &Stmt| match &statement.kind {
            StmtKind::Assign { target, value, .. } if target.as_var() == var => {
                value.as_small_int()
            }
            _ => None,
        };
        expr.as_small_int()
            .or_else(|| var.and_then(|_| self.program.main.statements.iter().find_map(defined)))
    }

    /// Python then divides by it as we do.
    fn is_never_negative(&self, expr: &Expr) -> bool {
        match &expr.kind {
            _ if let Some(value) = self.constant(expr) => value >= 0,
            ExprKind::Builtin(Builtin::Length | Builtin::Abs, _)
            | ExprKind::Arith(Arith::Mod, ..) => true,
            ExprKind::Arith(Arith::Add | Arith::Mul | Arith::Div, left, right) => {
                self.is_never_negative(left) && self.is_never_negative(right)
            }
            ExprKind::Arith(Arith::Pow, base, _) => self.is_never_negative(base),
            _ => expr
                .as_var()
                .is_some_and(|var| self.counts_up_from_zero(var)),
        }
    }

    /// Whether the current statement is in the body of a `pour` that only raises this counter, from
    /// 0 or more.
    fn counts_up_from_zero(&self, var: Var) -> bool {
        let Some(current) = self.path.last() else {
            return false;
        };
        self.path.iter().any(|around| {
            let StmtKind::For(counted) = &around.statement.kind else {
                return false;
            };
            let is_around = counted.counter.as_var() == Some(var)
                && counted.body.ids.contains(&current.statement.ids.start);
            let rises =
                counted.step.is_none() && counted.from.as_small_int().is_some_and(|from| from >= 0);
            is_around && rises && !counted.counter_changes && !counted.body.any(&Stmt::may_write)
        })
    }

    /// `as_real` says that the result is about to become a real anyway.
    fn arithmetic(&mut self, op: Arith, left: &Expr, right: &Expr, as_real: bool) -> Code {
        let (first, second) = (self.ty(left), self.ty(right));
        if matches!(op, Arith::Div | Arith::Mod) {
            let (a, b) = (self.whole(left), self.whole(right));
            return match (op, self.is_never_negative(right)) {
                (Arith::Div, true) => a.binary(Precedence::Product, "//", &b),
                (Arith::Div, false) => self.helper("division_euclidienne", [a, b]),
                (_, true) => a.binary(Precedence::Product, "%", &b),
                (_, false) => a.binary(Precedence::Product, "%", &Code::call("abs", [b])),
            };
        }
        let has_real = first == Inferred::Real || second == Inferred::Real;
        let (a, b) = if has_real {
            (self.real_operand(left), self.real_operand(right))
        } else {
            (self.value(left), self.value(right))
        };
        // Python turns the integer into a real first, which fails past 1e308.
        let is_huge = self.may_be_huge(left) || self.may_be_huge(right);
        let meets_a_real = is_huge && (first == Inferred::Real || second == Inferred::Real);
        match op {
            Arith::Mul if meets_a_real => self.helper("multiplier", [a, b]),
            Arith::Divide if meets_a_real => self.helper("diviser_en_grand", [a, b]),
            Arith::Pow if is_huge && right.as_small_int().is_none_or(|power| power < 0) => {
                self.helper("élever", [a, b])
            }
            Arith::Add if first.is_number() && second.is_number() || self.is_sketch() => {
                a.binary(Precedence::Sum, "+", &b)
            }
            Arith::Add
                if matches!(
                    (&first, &second),
                    (Inferred::Array(..), Inferred::Array(..))
                ) =>
            {
                let joined = self.as_list(Code::atom(format!(
                    "[*{}, *{}]",
                    a.at(Precedence::Atom),
                    b.at(Precedence::Atom)
                )));
                if first.item().join(&second.item()).may_be_mutable() {
                    self.helper("copie_de", [joined])
                } else {
                    joined
                }
            }
            Arith::Add
                if (first == Inferred::Any || second == Inferred::Any)
                    && self.has_large_values()
                    && !first.is_number()
                    && !second.is_number() =>
            {
                self.refuse(left.span.to(right.span), messages::UNKNOWN_SUM)
            }
            Arith::Add => self.helper("additionner", [a, b]),
            Arith::Sub => a.binary(Precedence::Sum, "-", &b),
            Arith::Mul => a.binary(Precedence::Product, "*", &b),
            Arith::Divide if has_real || as_real => a.binary(Precedence::Product, "/", &b),
            Arith::Divide if is_huge => self.helper("diviser_en_grand", [a, b]),
            Arith::Divide => self.helper("diviser", [a, b]),
            _ => Code::new(
                Precedence::Power,
                format!("{} ** {}", a.at(Precedence::Atom), b.at(Precedence::Sign)),
            ),
        }
    }

    /// Whether a value of unknown type could be an array or a record.
    pub fn has_large_values(&self) -> bool {
        let is_large = |routine, part: &Expr| {
            self.types.of(routine, part).may_be_mutable()
                && !part.is_place()
                && matches!(
                    part.kind,
                    ExprKind::List(_)
                        | ExprKind::DefaultValue
                        | ExprKind::DefaultArray { .. }
                        | ExprKind::Builtin(..)
                )
        };
        *self.has_large_values.get_or_init(|| {
            self.program.bodies().any(|(routine, body)| {
                body.any(&|statement| statement.has_expression(&|part| is_large(routine, part)))
            })
        })
    }

    /// A number whose being an integer or not no longer matters.
    pub fn real_operand(&mut self, expr: &Expr) -> Code {
        match &expr.kind {
            ExprKind::Arith(Arith::Divide, left, right)
                if !self.is_early(expr) && !self.may_be_huge(left) =>
            {
                self.arithmetic(Arith::Divide, left, right, true)
            }
            _ => self.value(expr),
        }
    }

    pub fn converted(&mut self, expr: &Expr, wanted: &Inferred) -> Code {
        match (&expr.kind, wanted) {
            (ExprKind::List(items), _) if !self.is_early(expr) => self.list(items, wanted),
            (ExprKind::Int(_), Inferred::Real)
                if expr
                    .as_small_int()
                    .is_some_and(|value| value.unsigned_abs() < 1 << 53) =>
            {
                Code::number(format!("{}.0", self.value(expr)))
            }
            (ExprKind::Arith(Arith::Divide, left, _), Inferred::Real)
                if !self.is_early(expr) && !self.may_be_huge(left) =>
            {
                self.real_operand(expr)
            }
            _ => {
                let code = self.value(expr);
                self.convert(code, &self.ty(expr), wanted)
            }
        }
    }

    pub fn convert(&mut self, code: Code, given: &Inferred, wanted: &Inferred) -> Code {
        match wanted {
            _ if given == wanted => code,
            Inferred::Int => Code::call("int", [code]),
            Inferred::Real => Code::call("float", [code]),
            Inferred::Set(items)
                if items.is_number()
                    && **items != Inferred::Number
                    && !matches!(given.item(), Inferred::Never) =>
            {
                let conversion = if **items == Inferred::Int {
                    "int"
                } else {
                    "float"
                };
                self.helper("Ensemble", [Code::call("map", [conversion, &code.text])])
            }
            Inferred::Array(..) | Inferred::Dictionary(..)
                if matches!(wanted.innermost(), Inferred::Int | Inferred::Real)
                    && !matches!(given.innermost(), Inferred::Never)
                    && given.innermost() != wanted.innermost() =>
            {
                let conversion = if *wanted.innermost() == Inferred::Int {
                    "int"
                } else {
                    "float"
                };
                self.helper("cases_converties", [code.text.as_str(), conversion])
            }
            _ => code,
        }
    }

    /// A value that nothing else holds, as `←` gives.
    pub fn owned_value(&mut self, expr: &Expr, wanted: &Inferred) -> Code {
        let code = self.converted(expr, wanted);
        let is_held = expr.is_place()
            || matches!(
                expr.kind,
                ExprKind::Index(..)
                    | ExprKind::Field(..)
                    | ExprKind::Conditional(_)
                    | ExprKind::Builtin(Builtin::Bounded, _)
                    | ExprKind::Builtin(
                        Builtin::Top | Builtin::Front | Builtin::Pick | Builtin::Min | Builtin::Max,
                        _
                    )
            );
        let is_plain = self.is_sketch() && self.ty(expr).is_unknown();
        if is_held
            && !is_plain
            && !self.is_early(expr)
            && self.ty(expr).may_be_mutable()
            && !wanted.is_simple()
        {
            self.helper("copie_de", [code])
        } else {
            code
        }
    }
}
