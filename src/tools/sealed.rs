//! A world that nobody sees or answers, for a run that must change nothing.

use super::ReadsOnly;
use super::tape::Tape;
use crate::diagnostic::Diagnostic;
use crate::eval::{Dice, Draws, Halt, Input, Offer, Output, Run, Typist, World};
use crate::files::{Files, NoFiles};
use crate::source::Span;

#[derive(Default)]
pub struct Sealed<'a> {
    /// After it, the input has ended.
    pub tape: Tape,
    /// Without any, the run ends at the first draw that is not on the tape.
    pub dice: Option<Dice>,
    pub files: Option<&'a dyn Files>,
}

impl World for Sealed<'_> {
    fn draws(&mut self) -> &mut dyn Draws {
        self
    }
}

impl Output for Sealed<'_> {
    fn write(&mut self, _: &str, _: Span) -> Run<()> {
        Ok(())
    }

    fn warn(&mut self, _: Diagnostic) {}
}

impl Input for Sealed<'_> {
    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        self.tape.line(span, || Ok(None))
    }

    fn choose(&mut self, _: &Offer, _: Span) -> Run<Option<usize>> {
        Ok(self.tape.chosen_move())
    }
}

impl Typist for Sealed<'_> {}

impl Draws for Sealed<'_> {
    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64> {
        self.tape.draw(span, || {
            Ok(self.dice.as_mut().ok_or(Halt::Ended)?.between(low, high))
        })
    }

    fn draw_real(&mut self, span: Span) -> Run<f64> {
        self.tape
            .real(span, || Ok(self.dice.as_mut().ok_or(Halt::Ended)?.real()))
    }
}

impl ReadsOnly for Sealed<'_> {
    fn readable(&self) -> &dyn Files {
        self.files.unwrap_or(&NoFiles)
    }
}
