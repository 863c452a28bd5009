//! All that a run can ask of the outside, with a small trait for each capability.
//!
//! A `World` is an `Output`, an `Input`, a `Typist` and `DataFiles`, and it lends its `Draws` and
//! its `Screen`. Each default describes a run that nobody attends, so a world states what differs.
//!
//! For example, `écrire aléa(1, 6)` calls `world.draws().draw(…)`, then `world.write(…)`. For the
//! draw, the marker lends its `Dice`, and the debugger lends a recording that it can play again.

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

pub trait Output {
    fn write(&mut self, text: &str, span: Span) -> Run<()>;
    fn warn(&mut self, warning: Diagnostic);
}

/// The machine reaches it through `Surroundings::input`, since a watcher may answer instead.
pub trait Input {
    /// Gives a line without its end, or `None` at the end of the input.
    fn read_line(&mut self, span: Span) -> Run<Option<String>>;

    /// Gives the rank of the move, or `None` if the move is to be read as a line.
    fn choose(&mut self, _: &Offer, _: Span) -> Run<Option<usize>> {
        Ok(None)
    }
}

/// Who or what supplies the lines. An empty `impl` stands for an input that no person types.
pub trait Typist {
    /// Whether a person types the input.
    fn is_interactive(&mut self) -> bool {
        false
    }

    /// Says why a line will not do, and returns whether another may be read in its place.
    fn ask_again(&mut self, _reason: &str) -> bool {
        false
    }

    /// `fin_entrée()` asks this, so that it is not fooled by the blank lines that end a file.
    fn only_blank_lines_left(&mut self) -> bool {
        false
    }
}

pub trait Draws {
    /// Both bounds are included.
    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64>;
    fn draw_real(&mut self, span: Span) -> Run<f64>;
}

/// The files that `ouvrir` reaches. An inner error is a cause, in French.
pub trait DataFiles {
    /// Reads a whole file, if it has at most `limit` bytes.
    fn read_file(&mut self, path: &str, limit: usize, span: Span) -> Run<Result<String, String>>;
    fn write_file(&mut self, path: &str, writing: Writing, span: Span) -> Run<Result<(), String>>;
}

pub trait World: Output + Input + Typist + DataFiles {
    fn draws(&mut self) -> &mut dyn Draws;

    /// Without one, time is counted rather than waited for, and no key is ever pressed.
    fn screen(&mut self) -> Option<&mut dyn Screen> {
        None
    }

    /// The machine calls this every few thousand steps, so that the world can interrupt the run.
    fn poll(&mut self) -> Run<()> {
        Ok(())
    }
}
