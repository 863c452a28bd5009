//! `lire`: from lines of text to values.

use super::data::{Address, Key, Line, Member, Root, Step, Value, fuel, memory, show_real};
use super::machine::Machine;
use super::messages;
use super::numerals::{first_word, parse_number};
use super::stop::Run;
use super::typed_files::escaped_text;
use super::watcher::{Asked, Choice, Event};
use crate::resolve::infer::Wanted;
use crate::resolve::types::{Type, Types};
use crate::source::{Span, composed, fold, is_invisible};

/// What is known of one place of a `lire` before the run.
#[derive(Clone, Copy)]
pub struct Target {
    pub span: Span,
    /// What to make of the input, if the place turns out to have no type.
    pub wanted: Wanted,
    /// No place comes after it in the same `lire`.
    pub is_last: bool,
    /// No other `lire` can run after it.
    pub is_final: bool,
    /// It is an element of AlgoBox's, so `4:5:6` fills it and the next two.
    pub spreads: bool,
}

#[derive(Clone, Copy)]
struct Request {
    target: Target,
    ty: Type,
    /// The file to read, rather than the input.
    file: Option<i64>,
    slot: Option<usize>,
}

impl Machine<'_> {
    /// Returns `false` once a person has been told that their line will not do.
    pub fn read_into(&mut self, address: &Address, file: Option<i64>, target: Target) -> Run<bool> {
        let span = target.span;
        let (ty, _) = self.inspect(address, span)?;
        let slot = match address.root {
            Root::Slot(slot, _) if address.path().is_empty() => Some(slot),
            _ => None,
        };
        let request = Request {
            target,
            ty,
            file,
            slot,
        };
        let line = self.line_for(request)?;
        if target.spreads && self.spread(&line, address, span)? {
            return Ok(true);
        }
        match self.take(&line, request)? {
            Some(value) => self.store(address, value, span, span).map(|()| true),
            None => Ok(false),
        }
    }

    /// `lire("invite")`, as a value.
    pub fn read_value(&mut self, target: Target) -> Run<Value> {
        let request = Request {
            target,
            ty: Type::ANY,
            file: None,
            slot: None,
        };
        loop {
            let line = self.line_for(request)?;
            if let Some(value) = self.take(&line, request)? {
                return Ok(value);
            }
        }
    }

    /// Returns whether the line is several numbers with colons between them.
    fn spread(&mut self, line: &str, first: &Address, span: Span) -> Run<bool> {
        let Some((list, &Step::Index(Key(Value::Int(index)), start))) = first.split_last() else {
            return Ok(false);
        };
        let parts = || {
            line.split(':')
                .filter(|part| !part.is_empty())
                .map(parse_number)
        };
        if !line.contains(':') || parts().next().is_none() || parts().any(|part| part.is_none()) {
            return Ok(false);
        }
        for (index, number) in (index..=i64::MAX).zip(parts().flatten()) {
            let mut element = list.clone();
            element.push(Step::Index(Key(Value::Int(index)), start));
            self.step(span)?;
            self.store(&element, number, span, span)?;
        }
        Ok(true)
    }

    /// The value that starts a line. The rest is kept for the next place.
    fn take(&mut self, line: &Line, request: Request) -> Run<Option<Value>> {
        let Request { target, file, .. } = request;
        if file.is_some_and(|file| self.is_typed(file))
            && let Some(text) = escaped_text(line)
        {
            let text = Line::new(&text);
            return match request.kind() {
                kind if kind == Type::ANY || kind.is_text() => Ok(Some(Value::text(&text))),
                _ => self.take_plain(&text, request),
            };
        }
        let value = self.take_plain(line, request)?;
        if let Some(file) = file {
            let takes_a_line = match request.kind() {
                Type::TEXT => true,
                Type::ANY if target.wanted == Wanted::AsTyped => target.is_last,
                _ => target.is_last && value.as_ref().is_some_and(Value::is_text),
            };
            self.note_read_from(file, takes_a_line);
        }
        Ok(value)
    }

    fn take_plain(&mut self, line: &Line, request: Request) -> Run<Option<Value>> {
        let (span, file) = (request.target.span, request.file);
        let problem = match self.first_value(line, request) {
            Some((value, rest)) if self.may_leave(rest, request) => {
                self.keep_unread(file, line.from(rest));
                return Ok(Some(value));
            }
            Some(_) if are_numbers(line) => messages::too_many_values(line),
            _ => messages::not_of_type(line, &self.program.types.describe(request.kind())),
        };
        if file.is_some() || !self.world().ask_again(&problem) {
            return Err(messages::wrong_input(span, problem, self.text_at(span)).into());
        }
        Ok(None)
    }

    /// Blank lines are passed over, unless a text will do. The end of the lines is an error.
    fn line_for(&mut self, request: Request) -> Run<Line> {
        let span = request.target.span;
        loop {
            let line = match request.file {
                Some(file) => self
                    .file_line(file, span)?
                    .ok_or_else(|| messages::end_of_file(span))?,
                None => {
                    let choice = Choice {
                        span,
                        overwritten: request.slot,
                        asked: Asked::Line,
                    };
                    let line = self.input_line(choice)?;
                    line.ok_or_else(|| messages::end_of_input(span, self.text_at(span)))?
                }
            };
            if !line.trimmed().is_empty() || request.kind().is_text() || request.kind() == Type::ANY
            {
                return Ok(line);
            }
            self.step(span)?;
        }
    }

    /// Whether the rest of a line can wait for another variable. A person is told of it instead.
    fn may_leave(&mut self, rest: &str, request: Request) -> bool {
        let is_awaited = !request.target.is_last || request.file.is_some();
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
        let line = self.around.input().read_line(choice.span)?;
        if let Some(line) = &line {
            self.emit(Event::Read(line))?;
        }
        self.state.input_ended = line.is_none();
        memory::reserve(
            line.as_ref().map_or(0, String::len) * size_of::<char>(),
            choice.span,
        )?;
        Ok(line.map(|line| as_typed(&line)))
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

    /// The value at the start of a line, and the rest of the line.
    fn first_value<'l>(&mut self, line: &'l Line, request: Request) -> Option<(Value, &'l str)> {
        let (target, trimmed) = (request.target, line.trimmed());
        let (word, rest) = first_word(trimmed);
        let keeps_spaces = trimmed.is_empty() || request.file.is_some();
        let (word, whole_line) = (
            (word, rest.trim_start()),
            (if keeps_spaces { &**line } else { trimmed }, ""),
        );
        let as_text = |(text, rest)| (Value::text(text), rest);
        Some(match (request.kind(), target.wanted) {
            (Type::TEXT, _) => as_text(whole_line),
            (Type::CHARACTER, _) if target.is_last || word.0.chars().count() != 1 => {
                as_text(whole_line)
            }
            (Type::CHARACTER, _) => as_text(word),
            (Type::ANY, Wanted::Text | Wanted::AsTyped) => {
                let is_piped = request.file.is_none() && !self.world().is_interactive();
                let is_for_several = is_piped
                    && !target.is_final
                    && starts_with_words(trimmed, |word| plain_number(word).is_some());
                let (text, rest) = if target.is_last && !is_for_several {
                    whole_line
                } else {
                    word
                };
                let number = plain_number(text).filter(|_| target.wanted == Wanted::AsTyped);
                (number.unwrap_or_else(|| Value::text(text)), rest)
            }
            (Type::ANY, _) if target.is_last && (trimmed.is_empty() || !are_numbers(trimmed)) => {
                as_text(whole_line)
            }
            (Type::ANY, Wanted::Code) if matches!(word.0.as_bytes(), [b'0', b'0'..=b'9', ..]) => {
                as_text(if target.is_last { whole_line } else { word })
            }
            (Type::ANY, _) => {
                parse_number(word.0).map_or_else(|| as_text(word), |number| (number, word.1))
            }
            (ty, _) => (value_of(word.0, ty, &self.program.types)?, word.1),
        })
    }
}

impl Request {
    /// The place's own type, or else the one that its uses ask for.
    fn kind(self) -> Type {
        match self.target.wanted {
            Wanted::Kind(ty) if self.ty == Type::ANY => ty,
            Wanted::Kind(_) | Wanted::Either | Wanted::Text | Wanted::AsTyped | Wanted::Code => {
                self.ty
            }
        }
    }
}

/// A line of input, without what a copy and paste leaves in it. Joiners are part of some emoji.
fn as_typed(line: &str) -> Line {
    fuel::charge(line.len());
    let is_stray = |c| is_invisible(c) && !matches!(c, '\u{200C}' | '\u{200D}');
    Line::new(&composed(&line.replace(is_stray, "")))
}

/// Looks no further than a few words, so that reading a long line of numbers stays linear.
fn starts_with_words<'t>(text: &'t str, test: impl Fn(&str) -> bool) -> bool {
    let next = |&(_, rest): &(&str, &'t str)| Some(first_word(rest.trim_start()));
    let words =
        std::iter::successors(Some(first_word(text.trim_start())), next).map(|(word, _)| word);
    words.take_while(|word| !word.is_empty()).take(8).all(test)
}

pub fn are_numbers(text: &str) -> bool {
    starts_with_words(text, |word| parse_number(word).is_some())
}

/// The number that `écrire` shows as this very text, which `007` and `2,50` are not.
fn plain_number(text: &str) -> Option<Value> {
    parse_number(text).filter(|number| match number {
        Value::Int(integer) => integer.to_string() == text,
        Value::Real(real) => show_real(real.get()) == text,
        _ => false,
    })
}

fn value_of(word: &str, ty: Type, types: &Types) -> Option<Value> {
    let plain = || fold(&word.replace(is_invisible, ""));
    match ty {
        Type::INTEGER => parse_number(word).filter(|number| !matches!(number, Value::Real(_))),
        Type::REAL | Type::NUMBER => parse_number(word),
        Type::BOOLEAN => match plain().as_str() {
            "vrai" | "oui" | "v" | "o" | "true" | "1" => Some(Value::True),
            "faux" | "non" | "f" | "n" | "false" | "0" => Some(Value::False),
            _ => None,
        },
        _ => {
            let (values, word) = (&types.enumeration(ty)?.values, plain());
            fuel::charge(values.iter().map(|name| name.len()).sum());
            let rank = values.iter().position(|name| fold(name) == word)?;
            Some(Value::Enumerated(Member::new(ty, rank as u32)))
        }
    }
}
