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
    /// Ends the file's last line, if it has one that is not ended.
    EndLine,
    /// The world may keep it in a buffer.
    Text(&'a str),
    Save,
}

/// The moves among which a player must choose.
pub struct Offer<'a> {
    pub player: u32,
    /// At least one.
    pub count: usize,
    /// The move of this rank, as `écrire` shows it.
    pub name: &'a dyn Fn(usize) -> String,
}

/// The screen, the keys and the clock of a run that a person watches.
pub trait Screen {
    /// Whether it obeys the escapes that colour a text.
    fn has_colours(&mut self) -> bool;
    fn clear(&mut self, span: Span) -> Run<()>;
    fn wait(&mut self, seconds: f64) -> Run<()>;
    /// Since the run began.
    fn seconds(&mut self) -> f64;
    /// The next key that was pressed, or an empty text.
    fn key(&mut self) -> Run<String>;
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

    /// The rank of the move, or `None` if it is to be read as a line.
    fn choose(&mut self, offer: &Offer, span: Span) -> Run<Option<usize>>;
    /// Without one, time is counted rather than waited for, and no key is ever pressed.
    fn screen(&mut self) -> Option<&mut dyn Screen>;
    /// Both bounds are included.
    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64>;

    fn draw_real(&mut self, span: Span) -> Run<f64>;

    /// At most `limit` bytes. The error is its cause, in French.
    fn read_file(&mut self, path: &str, limit: usize, span: Span) -> Run<Result<String, String>>;

    fn write_file(&mut self, path: &str, writing: Writing, span: Span) -> Run<Result<(), String>>;

    /// Called every few thousand steps.
    fn poll(&mut self) -> Run<()>;
}
