//! Values as text: for `&` and `écrire`, and for messages.

use std::rc::Rc;

use super::data::{Letter, Printer, Value, fuel, memory};
use super::machine::Machine;
use super::messages;
use super::stop::{Run, Stop};
use crate::diagnostic::excerpt;
use crate::source::Span;

impl Machine<'_> {
    /// Adds to `text`, in place if nothing else holds it. After an error it is unchanged.
    pub fn join(&mut self, text: &mut Value, more: &Value, span: Span) -> Run<()> {
        let more = self.as_text(more.clone(), span)?;
        let more = more.chars().unwrap_or_default();
        if let Value::Text(own) = text
            && let Some(own) = Rc::get_mut(own).filter(|own| !own.chars().is_empty())
        {
            return Ok(own.surround(&[], &more, span)?);
        }
        let start = self.as_text(text.clone(), span)?;
        let start = start.chars().unwrap_or_default();
        memory::reserve((start.len() + more.len()) * size_of::<char>(), span)?;
        *text = Value::from_chars([&*start, &*more].concat());
        Ok(())
    }

    /// `left & right`. It grows whichever is longer, if nothing else holds it.
    pub fn joined(&mut self, mut left: Value, mut right: Value, span: Span) -> Run<Value> {
        if let Value::Text(own) = &mut right
            && own.chars().len() > left.size()
            && let Some(own) = Rc::get_mut(own)
        {
            let before = self.as_text(left, span)?;
            own.surround(&before.chars().unwrap_or_default(), &[], span)?;
            return Ok(right);
        }
        self.join(&mut left, &right, span).map(|()| left)
    }

    #[inline]
    pub fn as_text(&mut self, value: Value, span: Span) -> Run<Value> {
        match value {
            Value::Char(_) | Value::Text(_) => Ok(value),
            Value::Int(digit @ 0..=9) => Ok(Value::Char(Letter::new((b'0' + digit as u8).into()))),
            _ => self.shown(&value, span).map(Value::from_chars),
        }
    }

    pub fn shown(&mut self, value: &Value, span: Span) -> Run<Vec<char>> {
        let mut text = std::mem::take(&mut self.line);
        text.clear();
        self.print(value, &mut text, span)?;
        let chars = text.chars().collect();
        self.keep_line(text);
        Ok(chars)
    }

    /// A long buffer is let go, since its memory is not counted.
    pub fn keep_line(&mut self, line: String) {
        if line.capacity() <= 1 << 16 {
            self.line = line;
        }
    }

    /// Adds a value to `text` as `écrire` shows it.
    pub fn print(&mut self, value: &Value, text: &mut String, span: Span) -> Run<()> {
        let before = text.len();
        // A joined text takes four bytes a character, beside this copy.
        let mut printer = Printer::new(
            self.program,
            &self.state,
            std::mem::take(text),
            memory::available() / 5,
        );
        printer.value(value);
        let (is_full, met_unset, cost) = (printer.is_full(), printer.met_unset, printer.cost);
        *text = printer.text;
        fuel::charge(cost + text.len() - before);
        memory::reserve(if is_full { usize::MAX } else { 0 }, span)?;
        if met_unset {
            return Err(messages::partly_unset(span, self.text_at(span), self.brief(value)).into());
        }
        Ok(())
    }

    pub fn text_at(&self, span: Span) -> String {
        excerpt(self.sources.slice(span))
    }

    pub fn brief(&self, value: &Value) -> String {
        const LONGEST: usize = 40;
        Printer::brief(self.program, &self.state, value, LONGEST)
    }

    /// `le texte "abc"`, `un tableau`.
    pub fn describe(&self, value: &Value) -> String {
        format!("{} {}", messages::noun(value), self.brief(value))
    }

    #[cold]
    pub fn mismatch(&self, wanted: &str, value: &Value, span: Span) -> Stop {
        messages::wrong_value(span, wanted, self.describe(value)).into()
    }
}
