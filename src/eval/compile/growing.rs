//! A place that is given a longer version of itself, as by `s ← s & a` or `t[i] ← [x] + t[i]`.
//! Its text or list grows where it is, so that building one takes linear time.

use super::expressions::Source;
use super::fast_path::Store;
use super::{Action, Compiler};
use crate::eval::data::memory::unshare;
use crate::eval::data::{Array, Shape, Value};
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::text_added;
use crate::resolve::types::{Kind, Type};
use crate::source::Span;
use crate::syntax::ast::{Arith, Collection};

/// The sign between two operands.
#[derive(Clone, Copy)]
pub struct Sign {
    /// It is `&`, which never adds numbers.
    joins: bool,
    pub span: Span,
}

/// `before & own & a + b`, from the left.
pub struct Sum<T> {
    pub before: Option<(T, Sign)>,
    own: T,
    pub after: Vec<(Sign, T)>,
}

struct Growth {
    sum: Sum<Source>,
    store: Store,
    /// Its operands stay on the trail.
    is_kept: bool,
    /// Where the place is, if it is a total that must stay a number.
    total: Option<Span>,
}

impl Compiler<'_> {
    pub(super) fn growth(self, target: &Expr, value: &Expr) -> Option<Action> {
        if target.ty.is_number() || target.has_effects() {
            return None;
        }
        let Sum { before, own, after } = split(target, value)?;
        // A search merges the runs that have reached the same partial sum.
        if self.keeps_operands && usize::from(before.is_some()) + after.len() > 1 {
            return None;
        }
        let is_total =
            value.terms_added_to(target).is_some() && !self.analyses.inputs.may_spell_number(own);
        let total = is_total.then_some(target.span);
        let waiting = |operand| Source::Other(self.waiting_in(value, operand));
        let operand = |operand| match self.keeps_nothing(value) {
            true => self.operand(operand),
            false => waiting(self.value(operand)),
        };
        let growth = Growth {
            sum: Sum {
                before: before.map(|(first, sign)| (operand(first), sign)),
                own: waiting(self.kept(own, |this| this.unmoved(own, Type::ANY))),
                after: after
                    .into_iter()
                    .map(|(sign, next)| (sign, operand(next)))
                    .collect(),
            },
            store: self.store(target, value.span),
            is_kept: self.keeps_operands,
            total,
        };
        Some(Box::new(move |m| Ok(growth.run(m)?)))
    }
}

/// `None` unless the target is an operand, among others.
pub fn split<'e>(target: &Expr, value: &'e Expr) -> Option<Sum<&'e Expr>> {
    let (mut own, mut before, mut after) = (value, None, Vec::new());
    while !own.same_as(target) {
        let (joins, left, right) = match &own.kind {
            ExprKind::Join(left, right) => (true, &**left, &**right),
            ExprKind::Arith(Arith::Add, left, right) => (false, &**left, &**right),
            ExprKind::Builtin(Builtin::Concat, operands) if let [left, right] = &operands[..] => {
                (true, left, right)
            }
            _ => return None,
        };
        let sign = Sign {
            joins,
            span: own.span,
        };
        if right.same_as(target) && !left.same_as(target) {
            (own, before) = (right, Some((left, sign)));
        } else {
            own = left;
            after.push((sign, right));
        }
    }
    after.reverse();
    (before.is_some() || !after.is_empty()).then_some(Sum { before, own, after })
}

impl Sign {
    #[inline(always)]
    fn apply(self, m: &mut Machine, left: Value, right: Value) -> Run<Value> {
        match self.joins {
            true => m.joined(left, right, self.span),
            false => m.calculate(Arith::Add, left, right, self.span),
        }
    }

    /// Whether an operand can be added to those on its side first, and then with them to `own`.
    fn extends(self, own: &Value, operand: &Value) -> bool {
        match own {
            Value::Text(_) => true,
            Value::Array(_) => !self.joins && matches!(operand, Value::Array(_)),
            _ => false,
        }
    }
}

impl Growth {
    fn run(&self, m: &mut Machine) -> Run<()> {
        let trail = m.state.trail.len();
        let before = match &self.sum.before {
            Some((operand, sign)) => Some((operand.get(m)?, *sign)),
            None => None,
        };
        let mut own = self.sum.own.get(m)?;
        // Most often a sum of numbers.
        if before.is_none() && !own.owns_memory() {
            for &(sign, ref operand) in &self.sum.after {
                let operand = operand.get(m)?;
                self.check_term(m, &own, &operand, sign)?;
                own = sign.apply(m, own, operand)?;
            }
            return self.store.put(m, own);
        }
        let mut parts = Parts {
            before: None,
            own,
            after: None,
        };
        if let Some((operand, sign)) = before {
            self.check_term(m, &parts.own, &operand, sign)?;
            parts.add_before(m, operand, sign)?;
        }
        for &(sign, ref operand) in &self.sum.after {
            let operand = operand.get(m)?;
            self.check_term(m, &parts.own, &operand, sign)?;
            parts.add(m, sign, operand)?;
        }
        // Their copies of the value would make it look shared.
        match self.is_kept {
            true => m.forget_trail(),
            false => m.state.trail.truncate(trail),
        }
        if self.grow_in_place(m, &mut parts)? {
            return Ok(());
        }
        parts.gather(m)?;
        self.store.put(m, parts.own)
    }

    #[inline(always)]
    fn check_term(&self, m: &Machine, own: &Value, term: &Value, sign: Sign) -> Run<()> {
        match self.total {
            Some(total) if term.is_text() && own.is_number() => {
                Err(text_added(sign.span, m.brief(term), m.text_at(total)).into())
            }
            _ => Ok(()),
        }
    }

    /// Returns whether it could. After an error the place is unchanged.
    fn grow_in_place(&self, m: &mut Machine, parts: &mut Parts) -> Run<bool> {
        let (Some((location, 2)), Some(span)) = (parts.own.holders(), parts.span()) else {
            return Ok(false);
        };
        let types = &m.program.types;
        let Some((element, ty)) = self
            .store
            .element(m)?
            .filter(|(element, _)| element.location() == Some(location))
        else {
            return Ok(false);
        };
        let ends =
            [&parts.before, &parts.after].map(|end| end.as_ref().map(|(operand, _)| operand));
        match element {
            // A text of one character has a form of its own.
            Value::Text(text) if !text.chars().is_empty() => {
                let [before, after] =
                    ends.map(|end| end.and_then(Value::chars).unwrap_or_default());
                parts.own.set(Value::Unset);
                unshare(text, span)?.surround(&before, &after, span)?;
            }
            Value::Array(list) if is_like_a_sum(list, ty, types.kind(ty)) => {
                let [before, after] = ends.map(|end| match end {
                    Some(Value::Array(more)) => more.used_elements(),
                    _ => &[],
                });
                if !before.iter().chain(after).all(|item| item.fits(list.items)) {
                    return Ok(false);
                }
                parts.own.set(Value::Unset);
                unshare(list, span)?.surround(before, after, span)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// Whether it is as the result of `+` would be, once stored over it in a place of this type.
fn is_like_a_sum(list: &Array, ty: Type, kind: Kind) -> bool {
    let is_list = list.shape == Shape::List && list.len() > 0 && list.indexed_by == Type::ANY;
    let is_queue = matches!(kind, Kind::Collection(Collection::Queue, _));
    let has_its_type = match kind {
        Kind::Array(items) | Kind::Collection(_, items) => list.items == items,
        _ => {
            ty == Type::ANY
                && list.items == Type::ANY
                && !list.grows
                && list.default_value.is_unset()
        }
    };
    is_list && list.is_queue == is_queue && has_its_type
}

/// The place's value, and what is to go at its ends.
struct Parts {
    before: Option<(Value, Sign)>,
    own: Value,
    after: Option<(Value, Sign)>,
}

impl Parts {
    fn span(&self) -> Option<Span> {
        self.after
            .as_ref()
            .or(self.before.as_ref())
            .map(|(_, sign)| sign.span)
    }

    fn add_before(&mut self, m: &mut Machine, operand: Value, sign: Sign) -> Run<()> {
        match self.own {
            Value::Text(_) => self.before = Some((m.as_text(operand, sign.span)?, sign)),
            _ if sign.extends(&self.own, &operand) => self.before = Some((operand, sign)),
            _ => self.own = sign.apply(m, operand, std::mem::take(&mut self.own))?,
        }
        Ok(())
    }

    fn add(&mut self, m: &mut Machine, sign: Sign, operand: Value) -> Run<()> {
        if !sign.extends(&self.own, &operand) {
            self.gather(m)?;
            self.own = sign.apply(m, std::mem::take(&mut self.own), operand)?;
            return Ok(());
        }
        let joins = matches!(self.own, Value::Text(_));
        self.after = Some(match self.after.take() {
            Some((earlier, first)) => (Sign { joins, ..sign }.apply(m, earlier, operand)?, first),
            None if joins => (m.as_text(operand, sign.span)?, sign),
            None => (operand, sign),
        });
        Ok(())
    }

    /// Makes them one value.
    fn gather(&mut self, m: &mut Machine) -> Run<()> {
        if let Some((before, sign)) = self.before.take() {
            self.own = sign.apply(m, before, std::mem::take(&mut self.own))?;
        }
        if let Some((after, sign)) = self.after.take() {
            self.own = sign.apply(m, std::mem::take(&mut self.own), after)?;
        }
        Ok(())
    }
}
