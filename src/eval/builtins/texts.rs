//! Built-ins on texts.

use std::ops::{Range, RangeInclusive};

use super::Site;
use crate::eval::compare::find;
use crate::eval::data::{Array, Chars, Letter, Value, fuel, memory};
use crate::eval::machine::Machine;
use crate::eval::messages::{self, wanted};
use crate::eval::stop::Run;

/// What the arguments after a text or a list ask for.
#[derive(Clone, Copy)]
pub enum Substring {
    /// So many items from its start.
    First,
    Last,
    /// So many items from a position. The first item has this one.
    CountingFrom(i64),
    /// From one offset up to another, which is left out.
    UpTo,
}

impl Machine<'_> {
    /// The characters of the argument of this rank.
    fn characters<'v>(&self, site: &Site, rank: usize, value: &'v Value) -> Run<Chars<'v>> {
        value
            .chars()
            .ok_or_else(|| self.mismatch(wanted::A_TEXT, value, site.arguments[rank]))
    }

    pub(super) fn code_of(&self, site: &Site, value: &Value) -> Run<Value> {
        match value {
            Value::Char(letter) => Ok(Value::Int(letter.code())),
            Value::Enumerated(member) => Ok(Value::Int(member.rank().into())),
            _ => Err(self.mismatch(wanted::ONE_CHARACTER, value, site.arguments[0])),
        }
    }

    pub(super) fn letter_of(&mut self, site: &Site, code: &Value) -> Run<Value> {
        match u32::try_from(self.small_integer(code, site.span)?)
            .ok()
            .and_then(char::from_u32)
        {
            Some(c) => Ok(Value::Char(Letter::new(c))),
            None => Err(self.mismatch(wanted::A_CHARACTER_CODE, code, site.span)),
        }
    }

    pub(super) fn code_at(&mut self, site: &Site, text: &Value, position: &Value) -> Run<Value> {
        let text = self.characters(site, 0, text)?;
        let offset = self.offset_within(site, position, 0..=text.len() as i64 - 1, text.len())?;
        Ok(Value::Int(u32::from(text[offset]).into()))
    }

    /// Of a text or of a list.
    pub(super) fn piece(&mut self, site: &Site, values: &[Value], piece: Substring) -> Run<Value> {
        let Value::Array(array) = &values[0] else {
            return self.piece_of_text(site, values, piece);
        };
        let elements = &array.elements()[array.used()];
        let elements = &elements[self.range_of(site, values, piece, elements.len())?];

        memory::reserve(size_of_val(elements), site.span)?;
        Ok(Array::list(elements.to_vec()).into())
    }

    pub(super) fn piece_of_text(
        &mut self,
        site: &Site,
        values: &[Value],
        piece: Substring,
    ) -> Run<Value> {
        let text = self.characters(site, 0, &values[0])?;
        let piece = &text[self.range_of(site, values, piece, text.len())?];
        if let [only] = piece {
            return Ok(Value::Char(Letter::new(*only)));
        }

        memory::reserve(size_of_val(piece), site.span)?;
        Ok(Value::from_chars(piece.to_vec()))
    }

    pub(super) fn without_piece(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let text = self.whole_text(site, &values[0])?;
        let piece = self.range_of(site, values, Substring::UpTo, text.len())?;
        Ok(Value::from_chars(
            [&text[..piece.start], &text[piece.end..]].concat(),
        ))
    }

    /// The position, from 1, at which a text stops being digits with a sign and a point; 0 for a
    /// number.
    pub(super) fn number_fault(&mut self, site: &Site, text: &Value) -> Run<Value> {
        let text = self.whole_text(site, text)?;
        let digits_from = |start: usize| {
            start
                + text[start..]
                    .iter()
                    .take_while(|c| c.is_ascii_digit())
                    .count()
        };
        let start = usize::from(matches!(text.first(), Some('-' | '+')));
        let whole = digits_from(start);
        let has_decimals = whole > start && matches!(text[whole..], ['.' | ',', '0'..='9', ..]);
        let end = if has_decimals {
            digits_from(whole + 1)
        } else {
            whole
        };
        Ok(if whole > start && end == text.len() {
            0
        } else {
            end + 1
        }
        .into())
    }

    fn range_of(
        &mut self,
        site: &Site,
        values: &[Value],
        piece: Substring,
        length: usize,
    ) -> Run<Range<usize>> {
        Ok(match piece {
            Substring::First => 0..self.count(&values[1], site.arguments[1])?.min(length),
            Substring::Last => {
                length.saturating_sub(self.count(&values[1], site.arguments[1])?)..length
            }
            Substring::UpTo => {
                let start = self.offset_within(site, &values[1], 0..=length as i64, length)?;
                start
                    ..self
                        .count(&values[2], site.arguments[2])?
                        .clamp(start, length)
            }
            Substring::CountingFrom(first) => {
                // Just past the end, there is an empty piece.
                let start =
                    self.offset_within(site, &values[1], first..=first + length as i64, length)?;
                start
                    ..start
                        + self
                            .count(&values[2], site.arguments[2])?
                            .min(length - start)
            }
        })
    }

    /// The second argument, from the start of the positions that it may take.
    fn offset_within(
        &mut self,
        site: &Site,
        position: &Value,
        allowed: RangeInclusive<i64>,
        length: usize,
    ) -> Run<usize> {
        let (span, first) = (site.arguments[1], *allowed.start());
        let position = self.small_integer(position, span)?;
        if !allowed.contains(&position) {
            return Err(
                messages::outside_text(span, position, first, first + length as i64 - 1).into(),
            );
        }
        Ok((position - first) as usize)
    }

    /// The first argument, for work that goes through all of it.
    fn whole_text<'v>(&mut self, site: &Site, value: &'v Value) -> Run<Chars<'v>> {
        let text = self.characters(site, 0, value)?;
        fuel::charge(text.len());
        memory::reserve(2 * size_of_val(&*text), site.span)?;
        Ok(text)
    }

    pub(super) fn recased<Letters: Iterator<Item = char>>(
        &mut self,
        site: &Site,
        text: &Value,
        recase: impl Fn(char) -> Letters,
    ) -> Run<Value> {
        Ok(Value::from_chars(
            self.whole_text(site, text)?
                .iter()
                .copied()
                .flat_map(recase)
                .collect(),
        ))
    }

    pub(super) fn position_in(&mut self, site: &Site, text: &Value, part: &Value) -> Run<Value> {
        let (text, part) = (
            self.whole_text(site, text)?,
            self.characters(site, 1, part)?,
        );
        fuel::spend(part.len(), site.span)?;
        Ok(find(&text, &part).map_or(0, |at| at + 1).into())
    }

    pub(super) fn concatenated(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let mut text = Value::from_chars(self.shown(&values[0], site.arguments[0])?);
        for value in &values[1..] {
            self.join(&mut text, value, site.span)?;
        }
        Ok(text)
    }

    pub(super) fn repeated(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let text = self.shown(&values[0], site.arguments[0])?;
        let times = self.count(&values[1], site.arguments[1])?;
        self.make_room_for_text(site, text.len().saturating_mul(times))?;
        Ok(Value::from_chars(text.repeat(times)))
    }

    /// `arrange` puts together the text and its spaces.
    pub(super) fn padded(
        &mut self,
        site: &Site,
        values: &[Value],
        arrange: fn(&[char], &[char]) -> Vec<char>,
    ) -> Run<Value> {
        let text = self.shown(&values[0], site.arguments[0])?;
        let width = self.count(&values[1], site.arguments[1])?;
        self.make_room_for_text(site, width)?;
        Ok(Value::from_chars(arrange(
            &text,
            &vec![' '; width.saturating_sub(text.len())],
        )))
    }

    fn make_room_for_text(&mut self, site: &Site, length: usize) -> Run<()> {
        memory::reserve(length.saturating_mul(2 * size_of::<char>()), site.span)?;

        Ok(())
    }

    pub(super) fn split(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let text = self.string(&values[0], site.arguments[0])?;
        let separator = values
            .get(1)
            .map(|separator| self.string(separator, site.arguments[1]))
            .transpose()?;
        let pieces: Box<dyn Iterator<Item = &str>> = match separator.as_deref() {
            None => Box::new(text.split_whitespace()),
            Some("") => Box::new(text.split_inclusive(|_| true)),
            Some(separator) => Box::new(text.split(separator)),
        };

        let mut list = Array::list(vec![]);
        for piece in pieces {
            memory::reserve(piece.len(), site.span)?;
            list.insert(list.len(), Value::text(piece), site.span)?;
        }
        // Each piece is allocated by itself.
        fuel::spend(16 * list.len(), site.span)?;
        list.grows = false;
        Ok(list.into())
    }
}
