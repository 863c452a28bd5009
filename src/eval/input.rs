//! `lire`: from lines of text to values.

use super::data::{Address, Line, Member, Root, Value, memory, work};
use super::machine::Machine;
use super::messages;
use super::numerals::{first_word, parse_number};
use super::stop::Run;
use super::watcher::{Asked, Choice, Event};
use crate::resolve::types::{Type, Types};
use crate::source::{Span, composed, fold, is_invisible};

/// What one variable of a `lire` asks for.
#[derive(Clone, Copy)]
pub struct Request {
    pub ty: Type,
    pub span: Span,
    /// No variable comes after it in the same `lire`.
    pub is_last: bool,
    /// The file to read, rather than the input.
    pub file: Option<i64>,
    pub slot: Option<usize>,
}

impl Machine<'_> {
    pub fn read_into(
        &mut self,
        address: &Address,
        file: Option<i64>,
        is_last: bool,
        span: Span,
    ) -> Run<()> {
        let (ty, _) = self.inspect(address, span)?;
        let slot = match address.root {
            Root::Slot(slot, _) if address.path().is_empty() => Some(slot),
            _ => None,
        };
        let value = self.read(Request {
            ty,
            span,
            is_last,
            file,
            slot,
        })?;
        self.store(address, value, span, span)
    }

    pub fn read(&mut self, request: Request) -> Run<Value> {
        let Request { ty, span, file, .. } = request;
        loop {
            let line = self.line_for(request)?;
            let takes_text = ty.is_text() || ty == Type::ANY;
            if line.trimmed().is_empty() && !takes_text {
                self.step(span)?;
                continue;
            }
            let problem = match split(&line, request, &self.program.types) {
                Some((value, rest)) if self.may_leave(rest, request) => {
                    self.keep_unread(file, line.from(rest));
                    return Ok(value);
                }
                Some(_) if are_numbers(&line) => messages::too_many_values(&line),
                _ => messages::not_of_type(&line, &self.program.types.describe(ty)),
            };
            if file.is_some() || !self.world().ask_again(&problem) {
                return Err(messages::wrong_input(span, problem, self.text_at(span)).into());
            }
        }
    }

    /// The end of the file or of the input is an error.
    fn line_for(&mut self, request: Request) -> Run<Line> {
        let span = request.span;
        if let Some(file) = request.file {
            let line = self.file_line(file, span)?;
            return line.ok_or_else(|| messages::end_of_file(span).into());
        }
        let line = self.input_line(Choice {
            span,
            overwritten: request.slot,
            asked: Asked::Line,
        })?;
        line.ok_or_else(|| messages::end_of_input(span, self.text_at(span)).into())
    }

    /// Whether the rest of a line can wait for another variable. A person is told of it instead.
    fn may_leave(&mut self, rest: &str, request: Request) -> bool {
        let is_awaited = !request.is_last || request.file.is_some();
        // `echo 3 5 | algo …`, for `lire a` then `lire b`.
        let mut is_piped_numbers = || !self.world().is_interactive() && are_numbers(rest);
        rest.is_empty() || is_awaited || is_piped_numbers()
    }

    pub(super) fn input_line(&mut self, choice: Choice) -> Run<Option<Line>> {
        if self.state.unread.is_some() || self.state.input_ended {
            return Ok(self.state.unread.take());
        }
        // The wait may be long, and end with the machine turned off.
        self.save_files()?;
        self.emit(Event::Choice(choice))?;
        let line = self.world().read_line(choice.span)?;
        if let Some(line) = &line {
            self.emit(Event::Read(line))?;
        }
        self.state.input_ended = line.is_none();
        memory::reserve(
            line.as_ref().map_or(0, String::len) * size_of::<char>(),
            choice.span,
        )?;
        Ok(line.map(|line| clean(&line)))
    }

    pub fn input_has_ended(&mut self, span: Span) -> Run<bool> {
        self.state.unread = self.input_line(Choice::new(Asked::LineOrEnd, span))?;
        let Some(line) = &self.state.unread else {
            return Ok(true);
        };
        Ok(line.trimmed().is_empty() && self.world().only_blank_lines_left())
    }

    fn keep_unread(&mut self, file: Option<i64>, rest: Option<Line>) {
        match file {
            Some(file) => self.keep_file_line(file, rest),
            None => self.state.unread = rest,
        }
    }
}

pub fn clean(line: &str) -> Line {
    work::charge(line.len());
    Line::new(&composed(&line.replace(is_invisible, "")))
}

/// Looks no further than a few words, so that reading a long line of numbers stays linear.
pub fn are_numbers<'t>(text: &'t str) -> bool {
    let next = |&(_, rest): &(&str, &'t str)| Some(first_word(rest.trim_start()));
    let words =
        std::iter::successors(Some(first_word(text.trim_start())), next).map(|(word, _)| word);
    words
        .take_while(|word| !word.is_empty())
        .take(8)
        .all(|word| parse_number(word).is_some())
}

/// The value at the start of a line, and the rest of the line.
fn split<'l>(line: &'l Line, request: Request, types: &Types) -> Option<(Value, &'l str)> {
    let trimmed = line.trimmed();
    let (word, rest) = first_word(trimmed);
    let keeps_spaces = trimmed.is_empty() || request.file.is_some();
    let whole_line = || Some((Value::text(if keeps_spaces { line } else { trimmed }), ""));
    let value = match request.ty {
        Type::TEXT => return whole_line(),
        Type::CHARACTER if request.is_last || word.chars().count() != 1 => return whole_line(),
        Type::ANY if request.is_last && (trimmed.is_empty() || !are_numbers(trimmed)) => {
            return whole_line();
        }
        Type::CHARACTER => Value::text(word),
        Type::ANY => parse_number(word).unwrap_or_else(|| Value::text(word)),
        Type::INTEGER => parse_number(word).filter(|number| !matches!(number, Value::Real(_)))?,
        Type::REAL | Type::NUMBER => parse_number(word)?,
        Type::BOOLEAN => match fold(word).as_str() {
            "vrai" | "oui" | "v" | "o" | "true" | "1" => Value::True,
            "faux" | "non" | "f" | "n" | "false" | "0" => Value::False,
            _ => return None,
        },
        ty => {
            let (values, word) = (&types.enumeration(ty)?.values, fold(word));
            work::charge(values.iter().map(|name| name.len()).sum());
            let rank = values.iter().position(|name| fold(name) == word)?;
            Value::Enumerated(Member::new(ty, rank as u32))
        }
    };
    Some((value, rest.trim_start()))
}
