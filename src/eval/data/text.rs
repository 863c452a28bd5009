//! Texts of any length but one. They grow at either end in constant time on average.

use super::memory::{self, Weight};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Text {
    buffer: Vec<char>,
    /// What comes before is room to grow into.
    start: usize,
    weight: Weight,
}

/// The characters of a text, or of a value that is one.
pub enum Chars<'a> {
    One([char; 1]),
    Many(&'a [char]),
}

impl Default for Chars<'_> {
    fn default() -> Self {
        Chars::Many(&[])
    }
}

impl std::ops::Deref for Chars<'_> {
    type Target = [char];

    fn deref(&self) -> &[char] {
        match self {
            Chars::One(only) => only,
            Chars::Many(chars) => chars,
        }
    }
}

impl Text {
    pub(super) fn new(chars: Vec<char>) -> Text {
        Text {
            weight: Weight::new(chars.capacity() * size_of::<char>()),
            buffer: chars,
            start: 0,
        }
    }

    #[inline(always)]
    pub fn chars(&self) -> &[char] {
        self.buffer.get(self.start..).unwrap_or_default()
    }

    pub fn chars_mut(&mut self) -> &mut [char] {
        &mut self.buffer[self.start..]
    }

    /// After an error it is unchanged.
    #[inline]
    pub fn surround(
        &mut self,
        before: &[char],
        after: &[char],
        span: Span,
    ) -> Result<(), Diagnostic> {
        let (buffer, weight) = (&mut self.buffer, &mut self.weight);
        if before.len() > self.start {
            self.start += memory::make_room_before(buffer, weight, before.len(), ' ', span)?;
        }
        memory::make_room(buffer, weight, buffer.len() + after.len(), span)?;
        if !before.is_empty() {
            self.start -= before.len();
            buffer[self.start..][..before.len()].copy_from_slice(before);
        }
        match after {
            [only] => buffer.push(*only),
            _ => buffer.extend_from_slice(after),
        }
        Ok(())
    }
}

impl memory::Weighed for Text {
    fn bytes(&self) -> usize {
        self.weight.bytes()
    }
}
