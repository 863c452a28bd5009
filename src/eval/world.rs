//! All that a run can ask of the outside.

use super::data::{State, Value};
use super::stop::Run;
use crate::diagnostic::Diagnostic;
use crate::resolve::ir::{RoutineId, StmtId};
use crate::source::Span;

const NO_FILES: &str = "aucun fichier n'est accessible ici";

pub trait World {
    fn write(&mut self, text: &str, span: Span) -> Run<()>;

    /// A line without its end. `None` is the end of the input.
    fn read_line(&mut self, span: Span) -> Run<Option<String>>;

    /// Tells a person that what they typed will not do. Without a person, the answer is `false`.
    fn ask_again(&mut self, _reason: &str) -> bool {
        false
    }

    fn is_interactive(&self) -> bool {
        false
    }

    /// So that `fin_entrée()` is not fooled by the blank lines that end a file.
    fn only_blank_lines_left(&mut self) -> bool {
        false
    }

    fn warn(&mut self, _warning: Diagnostic) {}

    /// Both bounds are included.
    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64>;

    fn draw_real(&mut self, span: Span) -> Run<f64>;

    /// At most `limit` bytes. The error is its cause, in French.
    fn read_file(&mut self, _path: &str, _limit: usize, _span: Span) -> Run<Result<String, String>> {
        Ok(Err(NO_FILES.to_owned()))
    }

    fn write_file(
        &mut self,
        _path: &str,
        _text: &str,
        _append: bool,
        _span: Span,
    ) -> Run<Result<(), String>> {
        Ok(Err(NO_FILES.to_owned()))
    }

    /// Called every few thousand steps.
    fn poll(&mut self) -> Run<()> {
        Ok(())
    }

    /// Called only in code that was compiled to be watched.
    fn watch(&mut self, _event: Event, _state: &State) -> Run<()> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A statement is about to run. `simple` ones have no body.
    Before {
        id: StmtId,
        span: Span,
        simple: bool,
    },
    /// A simple statement has run.
    After(Span),
    /// A condition, or the test that a loop's counter passes, is about to be worked out.
    Testing(Span),
    Tested(Span, bool),
    /// The frame of this routine has just been made.
    Entered(RoutineId),
    Leaving(&'a Value),
    /// The outside is about to be asked for a line or a draw.
    Choice(Choice),
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub span: Span,
    /// The slot whose value is about to be replaced, and so no longer matters.
    pub overwritten: Option<usize>,
    /// The program is asking whether the input has ended.
    pub may_end: bool,
}
