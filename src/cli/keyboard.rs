//! Lines from standard input, however they were saved.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal};

use allumette::tools::files::{
    Encoding, decode, decode_line, explain, not_text, read_all, unify_line_ends,
};
use allumette::tools::limits::{INPUT_LINE_BYTES, MEGABYTE};

pub enum Typed {
    Line(String),
    End,
    Interrupted,
    /// With its cause.
    Unreadable(String),
}

pub trait Keyboard {
    /// `shown` is what the program has written on the current line.
    fn line(&mut self, shown: &str) -> Typed;

    fn is_terminal(&self) -> bool;

    fn only_blank_lines_left(&mut self) -> bool {
        false
    }

    /// Whether `line` may block, so that a prompt must be shown first.
    fn may_wait(&self) -> bool {
        true
    }
}

/// A pipe, a file, or a terminal with the system's own line editing.
pub struct StandardInput {
    ready: VecDeque<String>,
    is_terminal: bool,
    is_started: bool,
    /// The last line ended in a carriage return, so a line feed may follow.
    after_return: bool,
    /// A whole line is known to be buffered.
    has_more: bool,
    /// The command line gave every line.
    is_given: bool,
}

impl StandardInput {
    pub fn new() -> Self {
        StandardInput {
            ready: VecDeque::new(),
            is_terminal: io::stdin().is_terminal(),
            is_started: false,
            after_return: false,
            has_more: false,
            is_given: false,
        }
    }

    /// These lines stand in for it, unless there are none.
    pub fn or_typed(lines: &[String]) -> Self {
        if lines.is_empty() {
            return Self::new();
        }
        StandardInput {
            ready: lines.iter().cloned().collect(),
            is_terminal: false,
            is_given: true,
            ..Self::new()
        }
    }

    fn next(&mut self) -> Result<Option<String>, String> {
        if self.is_given {
            return Ok(None);
        }
        let mut input = io::stdin().lock();
        let mut bytes = Vec::new();
        loop {
            let buffer = match input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other.map_err(|error| explain(&error))?,
            };
            if !std::mem::replace(&mut self.is_started, true)
                && Encoding::of(&buffer[..buffer.len().min(2)]).is_utf16()
            {
                let whole = decode(&read_all(input, INPUT_LINE_BYTES)?).map_err(not_text)?;
                let text = unify_line_ends(&whole.text);
                self.ready.extend(text.lines().map(str::to_owned));
                return Ok(self.ready.pop_front());
            }
            if buffer.is_empty() {
                return (!bytes.is_empty()).then(|| as_text(&bytes)).transpose();
            }
            let skipped = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
            let (rest, end) = (
                &buffer[skipped..],
                buffer[skipped..].iter().position(is_line_end),
            );
            bytes.extend(&rest[..end.unwrap_or(rest.len())]);
            self.after_return = end.is_some_and(|end| rest[end] == b'\r');
            self.has_more = end.is_some_and(|end| rest.iter().skip(end + 2).any(is_line_end));
            let taken = skipped + end.map_or(rest.len(), |end| end + 1);
            input.consume(taken);
            if bytes.len() > INPUT_LINE_BYTES {
                return Err(format!(
                    "une ligne dépasse la limite de {} Mo",
                    INPUT_LINE_BYTES / MEGABYTE
                ));
            } else if end.is_some() {
                return as_text(&bytes).map(Some);
            }
        }
    }
}

fn as_text(line: &[u8]) -> Result<String, String> {
    decode_line(line).ok_or_else(|| "une ligne contient un caractère mal encodé".to_owned())
}

impl Keyboard for StandardInput {
    fn line(&mut self, _: &str) -> Typed {
        match self
            .ready
            .pop_front()
            .map_or_else(|| self.next(), |line| Ok(Some(line)))
        {
            Ok(line) => line.map_or(Typed::End, Typed::Line),
            Err(cause) => Typed::Unreadable(cause),
        }
    }

    fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    fn only_blank_lines_left(&mut self) -> bool {
        const LOOKED_AT: usize = 100;
        while !self.is_terminal
            && self.ready.len() < LOOKED_AT
            && self.ready.iter().all(|line| line.trim().is_empty())
        {
            match self.next() {
                Ok(Some(line)) => self.ready.push_back(line),
                _ => return true,
            }
        }
        false
    }

    fn may_wait(&self) -> bool {
        self.ready.is_empty() && !self.has_more
    }
}
