//! Remembers what the outside answered and what it was sent, so that a second run
//! neither asks nor writes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::FrontEnd;
use crate::diagnostic::Diagnostic;
use crate::eval::{
    DataFiles, Draws, Halt, Input, Limits, Offer, Output, Run, Typist, World, Writing,
};
use crate::limits::MEGABYTE;
use crate::source::Span;
use crate::tools::messages;
use crate::tools::tape::Tape;

pub struct Recording<'a> {
    pub front_end: &'a mut dyn FrontEnd,
    /// Ctrl-C was pressed, so the next step must pause.
    pub was_interrupted: bool,
    choices: Tape,
    moves: Tape<Option<usize>>,
    /// The answers to `ask_again` and `only_blank_lines_left`.
    flags: Tape<bool>,
    files_read: Tape<Result<String, String>>,
    files_opened: Tape<Result<(), String>>,
    output: Progress,
    files_written: FxHashMap<String, Progress>,
    warned: FxHashSet<Span>,
    /// The lines, files and names that it keeps.
    text_bytes: usize,
    /// It is apart from the program's own memory, or a second run would have less than the first.
    room: usize,
}

#[derive(Default)]
struct Progress {
    in_this_run: usize,
    furthest: usize,
}

/// How far a run has come in what is remembered.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    choices: usize,
    moves: usize,
    flags: usize,
    output: usize,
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
    pub fn new(front_end: &'a mut dyn FrontEnd, limits: Limits) -> Self {
        Recording {
            front_end,
            was_interrupted: false,
            choices: Tape::default(),
            moves: Tape::default(),
            flags: Tape::default(),
            files_read: Tape::default(),
            files_opened: Tape::default(),
            output: Progress::default(),
            files_written: FxHashMap::default(),
            warned: FxHashSet::default(),
            text_bytes: 0,
            room: limits.memory / 4,
        }
    }

    pub fn rewind(&mut self) {
        self.choices.rewind();
        self.moves.rewind();
        self.flags.rewind();
        self.files_read.rewind();
        self.files_opened.rewind();
        for progress in self.files_written.values_mut().chain([&mut self.output]) {
            progress.in_this_run = 0;
        }
    }

    pub fn mark(&self) -> Checkpoint {
        Checkpoint {
            choices: self.choices.played(),
            moves: self.moves.played(),
            flags: self.flags.played(),
            output: self.output.in_this_run,
        }
    }

    /// From there the run goes another way, so it must ask and write again.
    pub fn forget_after(&mut self, mark: Checkpoint) {
        self.choices.forget_after(mark.choices);
        self.moves.forget_after(mark.moves);
        self.flags.forget_after(mark.flags);
        self.output = Progress {
            in_this_run: mark.output,
            furthest: mark.output,
        };
    }

    /// Before a tape is asked for one more answer. Returns whether that will be a new one.
    fn probe_memory(&self, is_playing: bool, span: Span) -> Run<bool> {
        let tapes = self.choices.bytes()
            + self.moves.bytes()
            + self.flags.bytes()
            + self.files_read.bytes()
            + self.files_opened.bytes();
        if !is_playing && tapes + self.text_bytes > self.room {
            return Err(messages::recording_full(span, self.room.div_ceil(MEGABYTE)).into());
        }
        Ok(!is_playing)
    }

    fn keep_text(&mut self, is_new: bool, length: usize) {
        const ALLOCATION_BYTES: usize = 48;
        self.text_bytes += if is_new { ALLOCATION_BYTES + length } else { 0 };
    }

    /// Ctrl-C does not end the run.
    fn noting_interrupt(&mut self, outcome: Run<()>) -> Run<()> {
        match outcome.map_err(|stop| stop.reason()) {
            Ok(()) => {}
            Err(Halt::Interrupted) => self.was_interrupted = true,
            Err(other) => return Err(other.into()),
        }
        Ok(())
    }
}

impl World for Recording<'_> {
    fn draws(&mut self) -> &mut dyn Draws {
        self
    }

    fn poll(&mut self) -> Run<()> {
        let polled = self.front_end.world().poll();
        self.noting_interrupt(polled)
    }
}

impl Output for Recording<'_> {
    fn write(&mut self, text: &str, span: Span) -> Run<()> {
        let written = match self.output.new_part(text) {
            "" => Ok(()),
            new => self.front_end.world().write(new, span),
        };
        self.noting_interrupt(written)
    }

    fn warn(&mut self, warning: Diagnostic) {
        if self.warned.insert(warning.span) {
            self.front_end.world().warn(warning);
        }
    }
}

impl Input for Recording<'_> {
    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        let is_new = self.probe_memory(self.choices.is_playing(), span)?;
        let line = self
            .choices
            .line(span, || self.front_end.world().read_line(span))?;
        self.keep_text(is_new, line.as_ref().map_or(0, String::len));
        Ok(line)
    }

    fn choose(&mut self, offer: &Offer, span: Span) -> Run<Option<usize>> {
        self.probe_memory(self.moves.is_playing(), span)?;
        self.moves
            .next(|| self.front_end.world().choose(offer, span))
    }
}

impl Typist for Recording<'_> {
    fn is_interactive(&mut self) -> bool {
        self.front_end.world().is_interactive()
    }

    fn ask_again(&mut self, reason: &str) -> bool {
        self.flags
            .next(|| Ok(self.front_end.world().ask_again(reason)))
            .unwrap_or(false)
    }

    fn only_blank_lines_left(&mut self) -> bool {
        self.flags
            .next(|| Ok(self.front_end.world().only_blank_lines_left()))
            .unwrap_or(false)
    }
}

impl Draws for Recording<'_> {
    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64> {
        self.probe_memory(self.choices.is_playing(), span)?;
        let draws = self.front_end.world().draws();
        self.choices.draw(span, || draws.draw(low, high, span))
    }

    fn draw_real(&mut self, span: Span) -> Run<f64> {
        self.probe_memory(self.choices.is_playing(), span)?;
        let draws = self.front_end.world().draws();
        self.choices.real(span, || draws.draw_real(span))
    }
}

impl DataFiles for Recording<'_> {
    fn read_file(&mut self, path: &str, limit: usize, span: Span) -> Run<Result<String, String>> {
        let is_new = self.probe_memory(self.files_read.is_playing(), span)?;
        let read = self
            .files_read
            .next(|| self.front_end.world().read_file(path, limit, span))?;
        let (Ok(text) | Err(text)) = &read;
        self.keep_text(is_new, text.len());
        Ok(read)
    }

    fn write_file(&mut self, path: &str, writing: Writing, span: Span) -> Run<Result<(), String>> {
        match writing {
            Writing::Open { .. } | Writing::EndLine => {
                let is_new = self.probe_memory(self.files_opened.is_playing(), span)?;
                self.keep_text(is_new, path.len());
                self.files_opened
                    .next(|| self.front_end.world().write_file(path, writing, span))
            }
            Writing::Text(text) => match self
                .files_written
                .entry(path.to_owned())
                .or_default()
                .new_part(text)
            {
                "" => Ok(Ok(())),
                new => self
                    .front_end
                    .world()
                    .write_file(path, Writing::Text(new), span),
            },
            Writing::Save => self.front_end.world().write_file(path, writing, span),
        }
    }
}
