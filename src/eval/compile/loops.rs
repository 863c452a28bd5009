//! Loops.

use std::cmp::Ordering;
use std::rc::Rc;

use super::quick::{Slot, Store};
use super::{Action, Body, Compiler, Eval, Flow, Mode};
use crate::eval::data::{Array, Key, Letter, Member, Value};
use crate::eval::machine::Machine;
use crate::eval::messages;
use crate::eval::stop::{Run, Stop};
use crate::resolve::ir::{Arm, Block, CountedLoop, EachLoop, Expr};
use crate::resolve::types::Type;
use crate::resolve::{counter_changed, empty_countdown};
use crate::source::Span;
use crate::syntax::ast::Arith;

/// Runs one round of a body, and leaves the enclosing closure if the loop must end.
macro_rules! round {
    ($m:ident, $body:expr, $span:expr) => {
        match $body.run($m)? {
            Flow::Next | Flow::Continue => $m.step($span)?,
            Flow::Break => return Ok(Flow::Next),
            Flow::Return => return Ok(Flow::Return),
        }
    };
}
pub(super) use round;

impl Compiler<'_> {
    pub fn while_loop(self, arm: &Arm, span: Span) -> Action {
        let body = self.body(&arm.body);
        if self.has_shortcut(&arm.condition) {
            return self.quick_while(&arm.condition, body, span);
        }
        let condition = self.guard(&arm.condition, &arm.body);
        Box::new(move |m| {
            while condition(m)? {
                round!(m, body, span);
            }
            Ok(Flow::Next)
        })
    }

    pub fn repeat_loop(self, body: &Block, condition: &Expr, until: bool, span: Span) -> Action {
        if self.has_shortcut(condition) {
            return self.quick_repeat(condition, until, self.body(body), span);
        }
        let (condition, body) = (self.guard(condition, body), self.body(body));
        Box::new(move |m| {
            loop {
                round!(m, body, span);
                if condition(m)? == until {
                    return Ok(Flow::Next);
                }
            }
        })
    }

    pub fn counted_loop(self, counted: &CountedLoop, span: Span) -> Action {
        // `de n à 1` was surely meant to count down; with two literals, `resolve` has said so.
        let ends_low =
            counted.from.as_small_int().is_none() && counted.to.as_small_int().is_some_and(|last| last <= 2);
        let counting = Counting {
            counter: self.value(&counted.counter),
            store: self.store(&counted.counter, span),
            slot: counted
                .counter
                .as_var()
                .filter(|_| self.mode == Mode::Fast)
                .map(|var| Slot::new(var, Type::ANY)),
            from: self.value(&counted.from),
            to: self.value(&counted.to),
            step: counted.step.as_ref().map(|step| self.value(step)),
            saved_last: self.slot(counted.saved_last),
            saved_step: self.slot(counted.saved_step),
            body: self.body(&counted.body),
            may_count_down: counted.step.is_none() && ends_low,
            may_change_unseen: !counted.counter_changes,
            span,
            counter_span: counted.counter.span,
        };
        Box::new(move |m| counting.run(m))
    }

    pub fn each_loop(self, each: &EachLoop, span: Span) -> Action {
        let (items, is_fast) = (self.value(&each.items), self.mode == Mode::Fast);
        let each = Each {
            store: self.store(&each.item, span),
            body: self.body(&each.body),
            saved_items: self.slot(each.saved_items),
            saved_position: self.slot(each.saved_position),
            span,
            items_span: each.items.span,
        };
        Box::new(move |m| {
            if m.resume.is_none() {
                let (items, first) = match items(m)? {
                    Value::Array(array) if is_fast => return each.on_cells(m, array),
                    Value::Array(array) => (Value::Array(Rc::clone(&array)), array.used().start),
                    Value::Dictionary(dictionary) => (dictionary.key_list(), 0),
                    text if text.is_text() => (text, 0),
                    other => {
                        return Err(m.mismatch(
                            "un tableau, un texte ou un dictionnaire",
                            &other,
                            each.items_span,
                        ));
                    }
                };
                each.save(m, items, first.into());
            }
            let flow = each.in_general(m)?;
            each.save(m, Value::Unset, Value::Unset);
            Ok(flow)
        })
    }
}

struct Each {
    store: Store,
    body: Body,
    saved_items: Slot,
    saved_position: Slot,
    span: Span,
    items_span: Span,
}

impl Each {
    fn save(&self, m: &mut Machine, items: Value, next_position: Value) {
        self.saved_items.set(m, items);
        self.saved_position.set(m, next_position);
    }

    fn on_cells(&self, m: &mut Machine, array: Rc<Array>) -> Run<Flow> {
        for item in array.used_cells() {
            if item.is_unset() {
                return Err(self.partly_unset(m, &Value::Array(Rc::clone(&array))));
            }
            self.store.put(m, item.clone())?;
            round!(m, self.body, self.span);
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn in_general(&self, m: &mut Machine) -> Run<Flow> {
        loop {
            if m.resume.is_none() {
                let next = self.next_item(m)?;
                let goes_on = next.is_some();
                m.testing(self.span)?;
                next.map_or(Ok(()), |item| self.store.put(m, item))?;
                if !m.tested(self.span, goes_on)? {
                    return Ok(Flow::Next);
                }
            }
            round!(m, self.body, self.span);
        }
    }

    fn next_item(&self, m: &mut Machine) -> Run<Option<Value>> {
        let (items, position) = (self.saved_items.position(m), self.saved_position.position(m));
        let Value::Int(offset) = &mut m.state.slots[position] else { return Ok(None) };
        let at = std::mem::replace(offset, *offset + 1) as usize;
        let item = match &m.state.slots[items] {
            Value::Array(array) if at + 1 < array.len() || at < array.used().end => {
                array.cells().get(at).cloned()
            }
            Value::Text(text) => text.chars.get(at).map(|&c| Value::Char(Letter::new(c))),
            letter @ Value::Char(_) if at == 0 => Some(letter.clone()),
            _ => None,
        };
        match item {
            Some(Value::Unset) => Err(self.partly_unset(m, &m.state.slots[items])),
            item => Ok(item),
        }
    }

    #[cold]
    fn partly_unset(&self, m: &Machine, items: &Value) -> Stop {
        messages::partly_unset(self.items_span, m.text_at(self.items_span), m.brief(items)).into()
    }
}

struct Counting {
    counter: Eval,
    store: Store,
    /// The counter's slot, where shortcuts are allowed.
    slot: Option<Slot>,
    from: Eval,
    to: Eval,
    step: Option<Eval>,
    saved_last: Slot,
    saved_step: Slot,
    body: Body,
    may_count_down: bool,
    may_change_unseen: bool,
    span: Span,
    counter_span: Span,
}

impl Counting {
    #[inline(always)]
    fn run(&self, m: &mut Machine) -> Run<Flow> {
        if m.resume.is_some() {
            return self.in_general(m);
        }
        let (from, to) = ((self.from)(m)?, (self.to)(m)?);
        let step = self.step.as_ref().map_or(Ok(Value::Int(1)), |step| step(m))?;
        if self.may_count_down && from.float().zip(to.float()).is_some_and(|(from, to)| from > to + 1.0) {
            m.warn(self.span, "countdown", |_| empty_countdown(self.span));
        }
        self.store.put(m, from)?;
        if let (Some(slot), &Value::Int(last), &Value::Int(step @ (..=-1 | 1..))) = (self.slot, &to, &step)
            && let Value::Int(first) = m.state.slots[slot.position(m)]
            && last.checked_add(step).is_some()
        {
            return self.on_small_integers(m, slot.position(m), first, last, step);
        }
        self.save(m, to, step);
        self.in_general(m)
    }

    #[inline(always)]
    fn on_small_integers(
        &self,
        m: &mut Machine,
        position: usize,
        mut count: i64,
        last: i64,
        step: i64,
    ) -> Run<Flow> {
        // Flipping every bit reverses the order, so one test serves both directions.
        let flip = step >> 63;
        while count ^ flip <= last ^ flip {
            round!(m, self.body, self.span);
            match &mut m.state.slots[position] {
                Value::Int(counter) if *counter == count => {
                    count += step;
                    *counter = count;
                }
                _ => return self.after_change(m, count, last, step),
            }
        }
        Ok(Flow::Next)
    }

    #[cold]
    fn after_change(&self, m: &mut Machine, count: i64, last: i64, step: i64) -> Run<Flow> {
        self.save(m, Value::Int(last), Value::Int(step));
        self.advance(m, Some(&Value::Int(count)))?;
        self.in_general(m)
    }

    #[inline(never)]
    fn in_general(&self, m: &mut Machine) -> Run<Flow> {
        let rounds = |m: &mut Machine| -> Run<Flow> {
            loop {
                let before = if m.resume.is_some() { None } else { Some((self.counter)(m)?) };
                if let Some(counter) = &before {
                    m.testing(self.span)?;
                    let holds = self.is_within(m, counter)?;
                    if !m.tested(self.span, holds)? {
                        return Ok(Flow::Next);
                    }
                }
                round!(m, self.body, self.span);
                if !self.advance(m, before.as_ref())? {
                    return Ok(Flow::Next);
                }
            }
        };
        let flow = rounds(m)?;
        self.save(m, Value::Unset, Value::Unset);
        Ok(flow)
    }

    fn save(&self, m: &mut Machine, last: Value, step: Value) {
        self.saved_last.set(m, last);
        self.saved_step.set(m, step);
    }

    fn last_and_step(&self, m: &Machine) -> [Value; 2] {
        [self.saved_last, self.saved_step].map(|slot| m.state.slots[slot.position(m)].clone())
    }

    fn is_within(&self, m: &mut Machine, counter: &Value) -> Run<bool> {
        let [last, step] = self.last_and_step(m);
        match m.order(&step, &Value::Int(0), self.span)? {
            Ordering::Equal => Err(messages::zero_step(self.span).into()),
            direction => Ok(m.order(counter, &last, self.span)? != direction),
        }
    }

    /// `false` when there is no next value, as at the end of an enumeration.
    fn advance(&self, m: &mut Machine, before: Option<&Value>) -> Run<bool> {
        let ([last, step], counter) = (self.last_and_step(m), (self.counter)(m)?);
        if self.may_change_unseen && before.is_some_and(|before| Key(before.clone()) != Key(counter.clone()))
        {
            m.warn(self.span, "counter", |m| counter_changed(self.span, m.text_at(self.counter_span)));
        }
        let next = match (&counter, &last) {
            (Value::Enumerated(member), Value::Enumerated(last)) => {
                let step = m.small_integer(&step, self.span)?;
                let rank = i64::from(member.rank()).saturating_add(step);
                let is_past = (rank.saturating_sub(last.rank().into())).signum() == step.signum();
                (!is_past).then(|| Value::Enumerated(Member::new(member.ty(), rank as u32)))
            }
            (Value::Char(letter), Value::Char(_)) => {
                let code =
                    u32::try_from(letter.code().saturating_add(m.small_integer(&step, self.span)?)).ok();
                code.and_then(char::from_u32).map(|c| Value::Char(Letter::new(c)))
            }
            _ if counter.is_number() => Some(m.calculate(Arith::Add, counter, step, self.span)?),
            _ => return Err(m.mismatch("un nombre", &counter, self.counter_span)),
        };
        next.map_or(Ok(false), |next| self.store.put(m, next).map(|()| true))
    }
}
