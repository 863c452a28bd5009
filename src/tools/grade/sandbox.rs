//! The world of a copy: the case's inputs, a bounded output, and files that can only be read.

use super::{Case, messages};
use crate::diagnostic::Diagnostic;
use crate::eval::{Dice, Offer, Run, Screen, World, Writing};
use crate::files::Files;
use crate::limits::MEGABYTE;
use crate::source::Span;

pub const OUTPUT_BYTES: usize = MEGABYTE;

pub struct Sandbox<'a> {
    pub output: String,
    /// How much had been written when the last line was read.
    pub last_read: usize,
    inputs: &'a [String],
    dice: Dice,
    files: &'a dyn Files,
}

impl<'a> Sandbox<'a> {
    pub fn new(case: &'a Case, files: &'a dyn Files) -> Self {
        Sandbox {
            output: String::new(),
            last_read: 0,
            inputs: &case.inputs,
            dice: Dice::new(case.seed),
            files,
        }
    }

    /// One without inputs, whose output does not count.
    pub fn muted(&self) -> Self {
        Sandbox {
            output: String::new(),
            inputs: &[],
            dice: self.dice.clone(),
            ..*self
        }
    }
}

impl World for Sandbox<'_> {
    fn write(&mut self, text: &str, span: Span) -> Run<()> {
        if self.output.len() + text.len() > OUTPUT_BYTES {
            return Err(messages::flood(span, OUTPUT_BYTES / MEGABYTE).into());
        }
        self.output += text;
        Ok(())
    }

    fn warn(&mut self, _: Diagnostic) {}

    fn read_line(&mut self, _: Span) -> Run<Option<String>> {
        let line = self.inputs.split_off_first().cloned();
        if line.is_some() {
            self.last_read = self.output.len();
        }
        Ok(line)
    }

    fn is_interactive(&mut self) -> bool {
        false
    }

    fn ask_again(&mut self, _: &str) -> bool {
        false
    }

    fn only_blank_lines_left(&mut self) -> bool {
        false
    }

    fn choose(&mut self, _: &Offer, _: Span) -> Run<Option<usize>> {
        Ok(None)
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        None
    }

    fn draw(&mut self, low: i64, high: i64, _: Span) -> Run<i64> {
        Ok(self.dice.between(low, high))
    }

    fn draw_real(&mut self, _: Span) -> Run<f64> {
        Ok(self.dice.real())
    }

    fn read_file(&mut self, path: &str, limit: usize, _: Span) -> Run<Result<String, String>> {
        Ok(self.files.read_data(path, limit))
    }

    fn write_file(&mut self, _: &str, _: Writing, _: Span) -> Run<Result<(), String>> {
        Ok(Err(messages::WRITES_NO_FILE.to_owned()))
    }

    fn poll(&mut self) -> Run<()> {
        Ok(())
    }
}
