//! `pour`, from one bound to another.

use std::cmp::Ordering;

use super::fast_path::{Store, Variable};
use super::loops::run_round;
use super::tally::{self, Tier};
use super::{Action, Body, Compiler, Eval, Flow, Mode};
use crate::eval::data::{Key, Letter, Member, Value};
use crate::eval::machine::Machine;
use crate::eval::messages::{self, wanted};
use crate::eval::rounding::has_reached;
use crate::eval::stop::Run;
use crate::eval::watcher::Event;
use crate::resolve::ir::{CountedLoop, StmtId};
use crate::resolve::{counter_changed, empty_countdown};
use crate::source::Span;

impl Compiler<'_> {
    pub fn counted_loop(self, counted: &CountedLoop, span: Span) -> Action {
        // `de n à 1` was surely meant to count down; with two literals, `resolve` has said so.
        let ends_low = counted.to.as_small_int().is_some_and(|last| last <= 2);
        let is_suspect = ends_low && counted.from.as_small_int().is_none();
        let fast_counter = counted.counter.as_var().filter(|_| self.mode == Mode::Fast);
        let counting = Counting {
            statement: self.statement,
            counter: self.without_pauses().value(&counted.counter),
            store: self.without_pauses().store(&counted.counter, span),
            variable: fast_counter.map(|var| self.variable(var)),
            from: self.value(&counted.from),
            to: self.value(&counted.to),
            step: counted.step.as_ref().map(|step| self.value(step)),
            saved_last: self.variable(counted.saved_last),
            saved_step: self.variable(counted.saved_step),
            body: self.round(&counted.body, None, span),
            may_count_down: counted.step.is_none() && is_suspect,
            may_change_unseen: !counted.counter_changes,
            span,
            counter_span: counted.counter.span,
        };
        let Some(bounds) = self.fast_bounds(counted) else {
            return Box::new(move |m| counting.run(m));
        };
        // Captured as they are, all their fields would be copied to the stack as the loop starts.
        let parts = Box::new((counting, bounds));
        Box::new(move |m| {
            let (counting, bounds) = &*parts;
            match bounds.start(m, counting.may_count_down) {
                Some((position, range)) => counting.on_small_integers(m, position, range),
                None => counting.run(m),
            }
        })
    }
}

struct Counting {
    statement: StmtId,
    counter: Eval,
    store: Store,
    /// The counter, where fast paths are allowed.
    variable: Option<Variable>,
    from: Eval,
    to: Eval,
    step: Option<Eval>,
    saved_last: Variable,
    saved_step: Variable,
    body: Body,
    /// It has no step, and may have been meant to count down.
    may_count_down: bool,
    /// Checking saw nothing change the counter, so it is for the run to warn.
    may_change_unseen: bool,
    span: Span,
    counter_span: Span,
}

impl Counting {
    #[inline(never)]
    fn run(&self, m: &mut Machine) -> Flow {
        if m.resume.is_some_and(|target| target != self.statement) {
            return self.in_general(m);
        }
        let (from, to) = ((self.from)(m)?, (self.to)(m)?);
        let step = self
            .step
            .as_ref()
            .map_or(Ok(Value::Int(1)), |step| step(m))?;
        if self.may_count_down && starts_past_its_end(&from, &to) {
            m.warn(self.span, "countdown", |_| empty_countdown(self.span));
        }
        self.store.put(m, from)?;
        if let (Some(counter), &Value::Int(last), &Value::Int(step @ (..=-1 | 1..))) =
            (self.variable, &to, &step)
            && let Some(&mut Value::Int(first)) = counter.own(m)
            && last.checked_add(step).is_some()
        {
            return self.on_small_integers(m, counter.position(&m.state), [first, last, step]);
        }
        self.save(m, to, step);
        self.in_general(m)
    }

    /// The counter has its first value, and one step past the last does not overflow.
    #[inline(always)]
    fn on_small_integers(
        &self,
        m: &mut Machine,
        position: usize,
        [mut count, last, step]: [i64; 3],
    ) -> Flow {
        let is_empty = if step > 0 { count > last } else { count < last };
        if is_empty {
            return Ok(());
        }
        // The first value that is past the last, so that one test serves both directions.
        let end = match step {
            1 | -1 => last + step,
            _ => {
                last + step
                    - step.signum() * (last.abs_diff(count) % step.unsigned_abs()).cast_signed()
            }
        };
        loop {
            run_round!(m, self.body, self.span);
            match m.state.stack.get_mut(position) {
                Some(slot) if slot.integer() == Some(count) => {
                    count += step;
                    std::mem::forget(std::mem::replace(slot, Value::Int(count).into()));
                }
                _ => return self.after_change(m, count, last, step),
            }
            if count == end {
                return Ok(());
            }
        }
    }

    /// The body has changed the counter.
    #[cold]
    fn after_change(&self, m: &mut Machine, count: i64, last: i64, step: i64) -> Flow {
        self.save(m, Value::Int(last), Value::Int(step));
        self.advance(m, Some(&Value::Int(count)))?;
        self.in_general(m)
    }

    /// Keeps its progress in the state, so that a saved run can go on from any round.
    #[inline(never)]
    fn in_general(&self, m: &mut Machine) -> Flow {
        let rounds = |m: &mut Machine| -> Flow {
            loop {
                tally::note(Tier::General);
                let before = if m.resume.is_some() {
                    None
                } else {
                    Some((self.counter)(m)?)
                };
                if let Some(counter) = &before {
                    m.tell(Event::Testing(self.span))?;
                    let holds = self.is_within(m, counter)?;
                    if !m.tested(self.span, holds)? {
                        return Ok(());
                    }
                }
                run_round!(m, self.body, self.span);
                if !self.advance(m, before.as_ref())? {
                    return Ok(());
                }
            }
        };
        rounds(m)?;
        self.save(m, Value::Unset, Value::Unset);
        Ok(())
    }

    fn save(&self, m: &mut Machine, last: Value, step: Value) {
        self.saved_last.set(m, last);
        self.saved_step.set(m, step);
    }

    fn last_and_step(&self, m: &mut Machine) -> [Value; 2] {
        [self.saved_last, self.saved_step].map(|saved| saved.own(m).cloned().unwrap_or_default())
    }

    fn is_within(&self, m: &mut Machine, counter: &Value) -> Run<bool> {
        let [last, step] = self.last_and_step(m);
        match m.order(&step, &Value::Int(0), self.span)? {
            Ordering::Equal => Err(messages::zero_step(self.span).into()),
            direction => Ok(m.order(counter, &last, self.span)? != direction
                || misses_by_rounding(counter, &last, &step)),
        }
    }

    /// `false` when there is no next value, as at the end of an enumeration.
    fn advance(&self, m: &mut Machine, before: Option<&Value>) -> Run<bool> {
        let ([last, step], counter) = (self.last_and_step(m), (self.counter)(m)?);
        let has_changed =
            || before.is_some_and(|before| Key(before.clone()) != Key(counter.clone()));
        if self.may_change_unseen && has_changed() {
            m.warn(self.span, "counter", |m| {
                counter_changed(self.span, m.text_at(self.counter_span))
            });
        }
        let next = match (&counter, &last) {
            (Value::Enumerated(member), Value::Enumerated(last)) => {
                next_member(*member, m.small_integer(&step, self.span)?, *last)
            }
            (Value::Char(letter), Value::Char(_)) => {
                next_letter(*letter, m.small_integer(&step, self.span)?)
            }
            _ if counter.is_number() => Some(m.next_count(&counter, &step, &last, self.span)?),
            _ => return Err(m.mismatch(wanted::A_NUMBER, &counter, self.counter_span)),
        };
        next.map_or(Ok(false), |next| self.store.put(m, next).map(|()| true))
    }
}

/// The 3 of `de 1 à 0.3 / 0.1`.
fn misses_by_rounding(counter: &Value, last: &Value, step: &Value) -> bool {
    let has_real = matches!(counter, Value::Real(_)) || matches!(last, Value::Real(_));
    let numbers = (counter.float(), last.float(), step.float());
    has_real
        && matches!(numbers, (Some(counter), Some(last), Some(step)) if has_reached(counter, last, step, 1.0))
}

/// `de 5 à 1`. `de 1 à 0` is only the usual loop over nothing.
fn starts_past_its_end(from: &Value, to: &Value) -> bool {
    matches!((from.float(), to.float()), (Some(from), Some(to)) if from > to + 1.0)
}

fn next_member(member: Member, step: i64, last: Member) -> Option<Value> {
    let rank = i64::from(member.rank()).saturating_add(step);
    let is_past = rank.saturating_sub(last.rank().into()).signum() == step.signum();
    (!is_past).then(|| Value::Enumerated(Member::new(member.ty(), rank as u32)))
}

fn next_letter(letter: Letter, step: i64) -> Option<Value> {
    let code = u32::try_from(letter.code().saturating_add(step)).ok()?;
    Some(Value::Char(Letter::new(char::from_u32(code)?)))
}
