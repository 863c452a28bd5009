//! Remembers what the outside answered and what it was sent, so that a second run neither asks nor writes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Debugger, Desk};
use crate::diagnostic::Diagnostic;
use crate::eval::data::State;
use crate::eval::{Event, Run, World};
use crate::source::Span;

pub struct Recording<'a> {
    pub desk: &'a mut dyn Desk,
    pub debugger: Debugger<'a>,
    lines: Tape<Option<String>>,
    /// The answers to `ask_again` and `only_blank_lines_left`.
    flags: Tape<bool>,
    draws: Tape<i64>,
    reals: Tape<f64>,
    files_read: Tape<Result<String, String>>,
    files_opened: Tape<Result<(), String>>,
    output: Progress,
    /// In bytes, since a run that is cut short saves its files at another point.
    files_written: FxHashMap<String, Progress>,
    warned: FxHashSet<Span>,
}

struct Tape<T> {
    answers: Vec<T>,
    at: usize,
}

#[derive(Default)]
struct Progress {
    in_this_run: usize,
    furthest: usize,
}

impl<T: Clone> Tape<T> {
    fn new() -> Self {
        Tape { answers: vec![], at: 0 }
    }

    fn next(&mut self, ask: impl FnOnce() -> Run<T>) -> Run<T> {
        if self.at == self.answers.len() {
            self.answers.push(ask()?);
        }
        self.at += 1;
        Ok(self.answers[self.at - 1].clone())
    }
}

impl Progress {
    /// The part of `text` that no run has sent yet.
    fn new_part<'t>(&mut self, text: &'t str) -> &'t str {
        let sent = self.furthest - self.in_this_run;
        self.in_this_run += text.len();
        self.furthest = self.furthest.max(self.in_this_run);
        text.get(sent..).unwrap_or_default()
    }
}

impl<'a> Recording<'a> {
    pub fn new(desk: &'a mut dyn Desk, debugger: Debugger<'a>) -> Self {
        Recording {
            desk,
            debugger,
            lines: Tape::new(),
            flags: Tape::new(),
            draws: Tape::new(),
            reals: Tape::new(),
            files_read: Tape::new(),
            files_opened: Tape::new(),
            output: Progress::default(),
            files_written: FxHashMap::default(),
            warned: FxHashSet::default(),
        }
    }

    pub fn rewind(&mut self) {
        (self.lines.at, self.flags.at, self.draws.at, self.reals.at) = (0, 0, 0, 0);
        (self.files_read.at, self.files_opened.at, self.debugger.step) = (0, 0, 0);
        self.files_written
            .values_mut()
            .chain([&mut self.output])
            .for_each(|progress| progress.in_this_run = 0);
    }
}

impl World for Recording<'_> {
    fn watch(&mut self, event: Event, state: &State) -> Run<()> {
        self.debugger.watch(event, state, self.desk)
    }

    fn write(&mut self, text: &str, span: Span) -> Run<()> {
        match self.output.new_part(text) {
            "" => Ok(()),
            new => self.desk.write(new, span).or_else(|stop| self.debugger.pause_on_interrupt(stop)),
        }
    }

    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        self.lines.next(|| self.desk.read_line(span))
    }

    fn ask_again(&mut self, reason: &str) -> bool {
        self.flags.next(|| Ok(self.desk.ask_again(reason))).unwrap_or(false)
    }

    fn is_interactive(&self) -> bool {
        self.desk.is_interactive()
    }

    fn only_blank_lines_left(&mut self) -> bool {
        self.flags.next(|| Ok(self.desk.only_blank_lines_left())).unwrap_or(false)
    }

    fn warn(&mut self, warning: Diagnostic) {
        if self.warned.insert(warning.span) {
            self.desk.warn(warning);
        }
    }

    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64> {
        self.draws.next(|| self.desk.draw(low, high, span))
    }

    fn draw_real(&mut self, span: Span) -> Run<f64> {
        self.reals.next(|| self.desk.draw_real(span))
    }

    fn read_file(&mut self, path: &str, limit: usize, span: Span) -> Run<Result<String, String>> {
        self.files_read.next(|| self.desk.read_file(path, limit, span))
    }

    fn write_file(&mut self, path: &str, text: &str, append: bool, span: Span) -> Run<Result<(), String>> {
        if text.is_empty() {
            return self.files_opened.next(|| self.desk.write_file(path, text, append, span));
        }
        match self.files_written.entry(path.to_owned()).or_default().new_part(text) {
            "" => Ok(Ok(())),
            new => self.desk.write_file(path, new, append, span),
        }
    }

    fn poll(&mut self) -> Run<()> {
        self.desk.poll().or_else(|stop| self.debugger.pause_on_interrupt(stop))
    }
}
