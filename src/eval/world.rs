//! All that a run can ask of the outside.

use super::stop::Run;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// What is done to a file.
#[derive(Clone, Copy)]
pub enum Writing<'a> {
    Open {
        append: bool,
    },
    /// The world may keep it in a buffer.
    Text(&'a str),
    Save,
}

/// No method has a default, so a world that wraps another cannot forget one.
pub trait World {
    fn write(&mut self, text: &str, span: Span) -> Run<()>;

    fn warn(&mut self, warning: Diagnostic);

    /// A line without its end. `None` is the end of the input.
    fn read_line(&mut self, span: Span) -> Run<Option<String>>;

    /// Whether a person types the input.
    fn is_interactive(&mut self) -> bool;

    /// Tells that person that what they typed will not do. Without one, the answer is `false`.
    fn ask_again(&mut self, reason: &str) -> bool;

    /// So that `fin_entrée()` is not fooled by the blank lines that end a file.
    fn only_blank_lines_left(&mut self) -> bool;

    /// Both bounds are included.
    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64>;

    fn draw_real(&mut self, span: Span) -> Run<f64>;

    /// At most `limit` bytes. The error is its cause, in French.
    fn read_file(&mut self, path: &str, limit: usize, span: Span) -> Run<Result<String, String>>;

    fn write_file(&mut self, path: &str, writing: Writing, span: Span) -> Run<Result<(), String>>;

    /// Called every few thousand steps.
    fn poll(&mut self) -> Run<()>;
}
