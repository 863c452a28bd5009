//! A world that nobody sees or answers, for a run that must change nothing.

use super::tape::Tape;
use crate::diagnostic::Diagnostic;
use crate::eval::{Dice, Halt, Offer, Run, Screen, World, Writing};
use crate::files::Files;
use crate::files::messages::NO_FILES;
use crate::source::Span;

pub struct Sealed<'a> {
    /// After it, the input has ended.
    pub tape: Tape,
    /// Without any, the run ends at the first draw that is not on the tape.
    pub dice: Option<Dice>,
    /// They can only be read.
    pub files: &'a dyn Files,
}

impl World for Sealed<'_> {
    fn write(&mut self, _: &str, _: Span) -> Run<()> {
        Ok(())
    }

    fn warn(&mut self, _: Diagnostic) {}

    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        self.tape.line(span, || Ok(None))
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
        Ok(self.tape.chosen_move())
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        None
    }

    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64> {
        self.tape.draw(span, || {
            Ok(self.dice.as_mut().ok_or(Halt::Ended)?.between(low, high))
        })
    }

    fn draw_real(&mut self, span: Span) -> Run<f64> {
        self.tape
            .real(span, || Ok(self.dice.as_mut().ok_or(Halt::Ended)?.real()))
    }

    fn read_file(&mut self, path: &str, limit: usize, _: Span) -> Run<Result<String, String>> {
        Ok(self.files.read_data(path, limit))
    }

    fn write_file(&mut self, _: &str, _: Writing, _: Span) -> Run<Result<(), String>> {
        Ok(Err(NO_FILES.to_owned()))
    }

    fn poll(&mut self) -> Run<()> {
        Ok(())
    }
}
