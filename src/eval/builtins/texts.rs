//! Built-ins on texts.

use super::Site;
use crate::eval::compare::find;
use crate::eval::data::{Array, Letter, Value, memory};
use crate::eval::machine::Machine;
use crate::eval::messages;
use crate::eval::stop::Run;
use crate::resolve::builtins::Builtin;

impl Machine<'_> {
    pub(super) fn on_text(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let (first, span) = (&values[0], site.span);
        match (site.builtin, first) {
            (Builtin::Ord, Value::Char(letter)) => return Ok(Value::Int(letter.code())),
            (Builtin::Ord, Value::Enumerated(member)) => return Ok(Value::Int(member.rank().into())),
            (Builtin::Ord, _) => return Err(self.mismatch("un seul caractère", first, site.arguments[0])),
            (Builtin::Chr, _) => {
                let letter = u32::try_from(self.small_integer(first, span)?).ok().and_then(char::from_u32);
                return letter
                    .map(|c| Value::Char(Letter::new(c)))
                    .ok_or_else(|| self.mismatch("le code d'un caractère", first, span));
            }
            _ => {}
        }
        if let (Builtin::Extract | Builtin::Left | Builtin::Right, Value::Array(array)) =
            (site.builtin, first)
        {
            let cells = &array.cells()[array.used()];
            let cells = &cells[self.piece(site, cells.len(), values)?];
            self.charge(cells.len());
            memory::reserve(size_of_val(cells), span)?;
            return Ok(Array::list(cells.to_vec()).into());
        }
        let text = first.chars().ok_or_else(|| self.mismatch("un texte", first, site.arguments[0]))?;
        let piece = match site.builtin {
            Builtin::Upper | Builtin::Lower | Builtin::Find => return self.scan(site, &text, values),
            _ => &text[self.piece(site, text.len(), values)?],
        };
        if site.builtin == Builtin::CodeAt {
            return Ok(Value::Int(u32::from(piece[0]).into()));
        }
        if let [only] = piece {
            return Ok(Value::Char(Letter::new(*only)));
        }
        self.charge(piece.len());
        memory::reserve(size_of_val(piece), span)?;
        Ok(Value::from_chars(piece.to_vec()))
    }

    /// The part of a text or of a list that the arguments ask for.
    fn piece(&mut self, site: &Site, length: usize, values: &[Value]) -> Run<std::ops::Range<usize>> {
        let first = site.arguments[1];
        match site.builtin {
            Builtin::Left => return Ok(0..self.count(&values[1], first)?.min(length)),
            Builtin::Right => return Ok(length.saturating_sub(self.count(&values[1], first)?)..length),
            _ => {}
        }
        let (low, position) =
            (i64::from(site.builtin == Builtin::Extract), self.small_integer(&values[1], first)?);
        let last = low + length as i64 - 1;
        if !(low..=last + i64::from(site.builtin != Builtin::CodeAt)).contains(&position) {
            return Err(messages::outside_text(first, position, low, last).into());
        }
        let start = (position - low) as usize;
        let count = values.get(2).map_or(Ok(1), |count| self.count(count, site.arguments[2]))?;
        Ok(start..start + count.min(length - start))
    }

    /// Those that go through the whole text.
    fn scan(&mut self, site: &Site, text: &[char], values: &[Value]) -> Run<Value> {
        self.charge(text.len());
        memory::reserve(2 * size_of_val(text), site.span)?;
        Ok(match site.builtin {
            Builtin::Upper => Value::from_chars(text.iter().flat_map(|c| c.to_uppercase()).collect()),
            Builtin::Lower => Value::from_chars(text.iter().flat_map(|c| c.to_lowercase()).collect()),
            _ => {
                let part = values[1]
                    .chars()
                    .ok_or_else(|| self.mismatch("un texte", &values[1], site.arguments[1]))?;
                find(text, &part).map_or(0, |at| at + 1).into()
            }
        })
    }

    pub(super) fn make_text(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let span = site.span;
        if matches!(site.builtin, Builtin::Concat | Builtin::ToText) {
            let mut text = Value::from_chars(self.shown(&values[0], site.arguments[0])?);
            return values[1..].iter().try_for_each(|value| self.join(&mut text, value, span)).map(|()| text);
        }
        if site.builtin == Builtin::Split {
            return self.split(site, values);
        }
        let (text, count) =
            (self.shown(&values[0], site.arguments[0])?, self.count(&values[1], site.arguments[1])?);
        let length = if site.builtin == Builtin::Repeat { text.len().saturating_mul(count) } else { count };
        memory::reserve(length.saturating_mul(2 * size_of::<char>()), span)?;
        self.charge(length);
        let padding = || vec![' '; count.saturating_sub(text.len())];
        Ok(Value::from_chars(match site.builtin {
            Builtin::Repeat => text.repeat(count),
            Builtin::PadRight => [&text[..], &padding()].concat(),
            _ => [&padding(), &text[..]].concat(),
        }))
    }

    fn split(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let text = self.string(&values[0], site.arguments[0])?;
        let separator =
            values.get(1).map(|separator| self.string(separator, site.arguments[1])).transpose()?;
        let pieces: Box<dyn Iterator<Item = &str>> = match separator.as_deref() {
            None => Box::new(text.split_whitespace()),
            Some("") => Box::new(text.split_inclusive(|_| true)),
            Some(separator) => Box::new(text.split(separator)),
        };
        self.charge(text.len());
        let mut list = Array::list(vec![]);
        for piece in pieces {
            memory::reserve(piece.len(), site.span)?;
            list.insert(list.len(), Value::text(piece), site.span)?;
        }
        list.grows = false;
        Ok(list.into())
    }
}
