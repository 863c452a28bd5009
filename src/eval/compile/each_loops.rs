//! `pour chaque`.

use super::fast_path::{Store, Variable};
use super::loops::run_round;
use super::tally::{self, Tier};
use super::{Action, Body, Compiler, Flow, Mode};
use crate::eval::data::{Letter, Value};
use crate::eval::machine::Machine;
use crate::eval::messages::{self, wanted};
use crate::eval::stop::{Run, Stop};
use crate::eval::watcher::Event;
use crate::resolve::ir::{EachLoop, Stmt};
use crate::source::Span;

impl Compiler<'_> {
    pub fn each_loop(self, each: &EachLoop, span: Span) -> Action {
        let (items, is_fast) = (self.value(&each.items), self.mode == Mode::Fast);
        // Changing a table while it is held would copy all of it, and not only its keys.
        let may_change_items = |statement: &Stmt| {
            statement.may_write()
                || statement
                    .targets()
                    .iter()
                    .any(|place| place.as_var().is_none())
        };
        let holds_table = is_fast && !each.body.any(&may_change_items);
        let each = Each {
            store: self.without_pauses().store(&each.item, span),
            body: self.round(&each.body, None, span),
            saved_items: self.variable(each.saved_items),
            saved_position: self.variable(each.saved_position),
            span,
            items_span: each.items.span,
        };
        let statement = self.statement;
        Box::new(move |m| {
            if m.resume.is_none_or(|target| target == statement) {
                match &items(m)? {
                    whole @ (Value::Array(array) | Value::Tuple(array)) if is_fast => {
                        return each.on(m, whole, array.used_elements().iter().cloned());
                    }
                    whole @ Value::Text(text) if is_fast => {
                        return each.on(
                            m,
                            whole,
                            text.chars().iter().map(|&c| Value::Char(Letter::new(c))),
                        );
                    }
                    whole @ (Value::Dictionary(table) | Value::Set(table)) if holds_table => {
                        return each.on(
                            m,
                            whole,
                            (0..).map_while(|rank| table.key_at(rank).cloned()),
                        );
                    }
                    whole => each.start(m, whole.clone())?,
                }
            }
            each.in_general(m)?;
            each.save(m, Value::Unset, Value::Unset);
            Ok(())
        })
    }
}

struct Each {
    store: Store,
    body: Body,
    saved_items: Variable,
    saved_position: Variable,
    span: Span,
    items_span: Span,
}

impl Each {
    fn save(&self, m: &mut Machine, items: Value, next_position: Value) {
        self.saved_items.set(m, items);
        self.saved_position.set(m, next_position);
    }

    /// Apart, so that it takes no room in the stack of a recursion through the loop.
    #[inline(never)]
    fn start(&self, m: &mut Machine, items: Value) -> Run<()> {
        let (items, first) = match items {
            Value::Array(array) | Value::Tuple(array) => {
                let first = array.used().start;
                (Value::Array(array), first)
            }
            Value::Dictionary(dictionary) | Value::Set(dictionary) => {
                (dictionary.key_list(self.span)?, 0)
            }
            text if text.is_text() => (text, 0),
            other => return Err(m.mismatch(wanted::A_SEQUENCE, &other, self.items_span)),
        };
        self.save(m, items, first.into());
        Ok(())
    }

    #[inline(never)]
    fn on(&self, m: &mut Machine, whole: &Value, items: impl Iterator<Item = Value>) -> Flow {
        let rounds = |m: &mut Machine| -> Flow {
            for item in items {
                if item.is_unset() {
                    return Err(self.partly_unset(m, whole).into());
                }
                self.store.put(m, item)?;
                run_round!(m, self.body, self.span);
            }
            Ok(())
        };
        // The nodes that its items lead to must not be collected.
        if m.program.makes_nodes {
            self.saved_items.set(m, whole.clone());
        }
        rounds(m)?;
        self.saved_items.set(m, Value::Unset);
        Ok(())
    }

    /// Keeps its progress in the state, so that a saved run can go on from any round.
    #[inline(never)]
    fn in_general(&self, m: &mut Machine) -> Flow {
        loop {
            tally::note(Tier::General);
            if m.resume.is_none() {
                let next = self.next_item(m)?;
                let goes_on = next.is_some();
                m.tell(Event::Testing(self.span))?;
                next.map_or(Ok(()), |item| self.store.put(m, item))?;
                if !m.tested(self.span, goes_on)? {
                    return Ok(());
                }
            }
            run_round!(m, self.body, self.span);
        }
    }

    fn next_item(&self, m: &mut Machine) -> Run<Option<Value>> {
        let Some(Value::Int(offset)) = self.saved_position.own(m) else {
            return Ok(None);
        };
        let at = std::mem::replace(offset, *offset + 1) as usize;
        let items = m
            .state
            .stack
            .value(self.saved_items.position(&m.state))
            .unwrap_or(&Value::Unset);
        let item = match items {
            // Only the last element may be unused, and finding out takes time.
            Value::Array(array) if at + 1 < array.len() || at < array.used().end => {
                array.elements().get(at).cloned()
            }
            Value::Text(text) => text.chars().get(at).map(|&c| Value::Char(Letter::new(c))),
            letter @ Value::Char(_) if at == 0 => Some(letter.clone()),
            _ => None,
        };
        match item {
            Some(Value::Unset) => Err(self.partly_unset(m, items)),
            item => Ok(item),
        }
    }

    #[cold]
    fn partly_unset(&self, m: &Machine, items: &Value) -> Stop {
        messages::partly_unset(self.items_span, m.text_at(self.items_span), m.brief(items)).into()
    }
}
