//! Comparisons. A number equals the text that spells it, which it does not in Python.

use super::code::{Code, Precedence};
use super::inputs::{is_as_read, is_word};
use super::{Translator, messages};
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Expr, ExprKind};
use crate::syntax::ast::Compare;

fn sign(op: Compare) -> &'static str {
    ["==", "!=", "<", "<=", ">", ">="][op as usize]
}

fn are_alike(left: &Inferred, right: &Inferred) -> bool {
    let is_open = |ty: &Inferred| matches!(ty, Inferred::Simple | Inferred::Any);
    match (left, right) {
        (Inferred::Array(left, _), Inferred::Array(right, _)) => are_alike(left, right),
        (Inferred::Pointer(_) | Inferred::Never, _)
        | (_, Inferred::Pointer(_) | Inferred::Never) => true,
        _ => {
            left.is_number() && right.is_number()
                || std::mem::discriminant(left) == std::mem::discriminant(right) && !is_open(left)
        }
    }
}

impl Translator<'_> {
    /// `is_interval` says that ranking a text against a number is false, and no error.
    pub fn comparison(
        &mut self,
        first: &Expr,
        links: &[(Compare, Expr)],
        is_interval: bool,
    ) -> Code {
        let lefts = std::iter::once(first).chain(links.iter().map(|link| &link.1));
        let pairs: Vec<_> = lefts
            .zip(links)
            .map(|(left, (op, right))| (left, *op, right))
            .collect();
        let is_native = |&(left, op, right): &(&Expr, Compare, &Expr)| {
            let is_equality = matches!(op, Compare::Eq | Compare::Ne);
            let is_plain = |side: &Expr| {
                self.style.mixed_values_are_as_read
                    && self.ty(side).is_simple()
                    && is_as_read(&self.types, self.routine, side)
            };
            self.is_sketch()
                || !is_interval && is_plain(left) && is_plain(right)
                || are_alike(&self.ty(left), &self.ty(right))
                || is_equality && (is_word(left) || is_word(right))
        };
        let orders = links
            .iter()
            .any(|(op, _)| !matches!(op, Compare::Eq | Compare::Ne));
        if orders && self.ty(first).is_container() && !self.style.has_only_lists() {
            return self.refuse(first.span, messages::ARRAYS_ORDERED);
        }
        if pairs.iter().all(is_native) {
            let mut text = self.real_operand(first).at(Precedence::Xor);
            for (op, right) in links {
                let sign = match (op, &right.kind) {
                    (Compare::Eq, ExprKind::Nil) => "is",
                    (Compare::Ne, ExprKind::Nil) => "is not",
                    _ => sign(*op),
                };
                text += &format!(" {sign} {}", self.real_operand(right).at(Precedence::Xor));
            }
            return Code::new(Precedence::Comparison, text);
        }
        if pairs[1..].iter().any(|pair| pair.0.has_effects()) || self.ty(first).is_container() {
            return self.refuse(first.span, messages::NUMBERS_OR_TEXTS);
        }
        let tests = pairs.into_iter().map(|(left, op, right)| {
            let arguments = [self.value(left), self.value(right)];
            Code::new(
                Precedence::Comparison,
                format!("{} {} 0", self.helper("comparer", arguments), sign(op)),
            )
        });
        tests
            .reduce(|all, next| all.binary(Precedence::And, "and", &next))
            .expect("at least one link")
    }

    pub fn membership(&mut self, item: &Expr, whole: &Expr) -> Code {
        self.check_key(whole, item);
        let (wanted, ty) = (self.ty(item), self.ty(whole));
        let is_native = match (&ty, &whole.kind) {
            (_, ExprKind::List(items)) if items.iter().all(is_word) => true,
            (Inferred::Dictionary(..) | Inferred::Set(_), _) => true,
            (Inferred::Text | Inferred::Array(..), _) => are_alike(&wanted, &ty.item()),
            _ => false,
        };
        let (item, whole) = (self.value(item), self.value(whole));
        match is_native {
            true => Code::new(
                Precedence::Comparison,
                format!(
                    "{} in {}",
                    item.at(Precedence::Xor),
                    whole.at(Precedence::Xor)
                ),
            ),
            false => self.helper("appartient", [item, whole]),
        }
    }
}
