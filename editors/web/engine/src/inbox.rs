//! Orders that come while the engine works. It hears them only when it gives the worker a turn.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use allumette::tools::{Halt, Run};

use crate::glue;
use crate::protocol::{self, Event, Message, Order};

/// Between two turns of the worker.
const TURN_MILLISECONDS: f64 = 30.0;
/// A key that is held down must not go on acting long after.
const KEPT_KEYS: usize = 8;

#[derive(Default)]
pub struct Inbox {
    next_turn: Cell<f64>,
    is_stopped: Cell<bool>,
    wants_pause: Cell<bool>,
    keys: RefCell<VecDeque<String>>,
}

impl Inbox {
    pub fn is_turn_due(&self) -> bool {
        glue::now() >= self.next_turn.get()
    }

    pub fn give_turn(&self) {
        while self.listen(0.0).is_some() {}
    }

    /// The next order, which is also noted if it is a stop, a pause or a key.
    pub fn listen(&self, milliseconds: f64) -> Option<Order> {
        let message = protocol::receive(milliseconds);
        self.next_turn.set(glue::now() + TURN_MILLISECONDS);
        let Some(Message::Order(order)) = message else {
            return None;
        };
        match &order {
            Order::Stop => self.is_stopped.set(true),
            Order::Pause => self.wants_pause.set(true),
            Order::Key(key) => {
                let mut keys = self.keys.borrow_mut();
                keys.truncate(KEPT_KEYS - 1);
                keys.push_back(key.clone());
            }
            Order::Line(_) | Order::File(_) | Order::Debug(_) | Order::Evaluate(_) => {}
        }
        Some(order)
    }

    /// The text of a tab, which the page gives at once.
    pub fn file(&self, name: &str, is_read: bool) -> Option<String> {
        // A loop that reads files must still come to its turns, at which its output is sent.
        let next_turn = self.next_turn.get();
        Event::WantsFile { name, is_read }.send();
        loop {
            if let Some(Order::File(text)) = self.listen(f64::INFINITY) {
                self.next_turn.set(next_turn);
                return text;
            }
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }

    /// A pause interrupts once, and a stop for good.
    pub fn check(&self) -> Run<()> {
        if self.wants_pause.take() || self.is_stopped() {
            Err(Halt::Interrupted.into())
        } else {
            Ok(())
        }
    }

    /// For a search, which `report` tells the page of.
    pub fn keep_going(&self, report: impl FnOnce()) -> bool {
        if self.is_turn_due() {
            report();
            self.give_turn();
        }
        !self.is_stopped()
    }

    pub fn key(&self) -> Option<String> {
        self.keys.borrow_mut().pop_front()
    }
}
