//! A line on the terminal, once some work has lasted a moment.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use super::{interrupt, screen};

pub struct Progress {
    next: Option<Instant>,
    /// In characters.
    shown: usize,
}

impl Progress {
    pub fn new() -> Progress {
        Progress {
            next: io::stderr()
                .is_terminal()
                .then(|| Instant::now() + Duration::from_millis(500)),
            shown: 0,
        }
    }

    pub fn show(&mut self, done: impl FnOnce() -> String) {
        if self.next.is_some_and(|next| Instant::now() >= next) {
            let line = format!("{}… (Ctrl-C arrête)", done());
            screen::write_aside(&format!("\r{line:width$}", width = self.shown));
            self.shown = self.shown.max(line.chars().count());
            self.next = Some(Instant::now() + Duration::from_millis(200));
        }
    }

    /// For a search. Returns whether to go on.
    pub fn go_on(&mut self, title: &str, states: usize) -> bool {
        self.show(|| format!("{title}{states} états"));
        !interrupt::take()
    }

    pub fn erase(&mut self) {
        if self.shown > 0 {
            screen::write_aside(&format!(
                "\r{}\r",
                " ".repeat(std::mem::take(&mut self.shown))
            ));
        }
    }
}
