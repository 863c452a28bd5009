//! Editors count in UTF-16 units, and the tools in bytes.

/// Where the two counts part.
pub struct Utf16 {
    /// After each character that is not ASCII: its end in bytes, and in units.
    ends: Vec<(usize, usize)>,
}

impl Utf16 {
    pub fn of(text: &str) -> Utf16 {
        let mut units = 0;
        let ends = text.char_indices().filter_map(|(at, c)| {
            units += c.len_utf16();
            (!c.is_ascii()).then_some((at + c.len_utf8(), units))
        });
        Utf16 {
            ends: ends.collect(),
        }
    }

    /// `bytes` is between two characters.
    pub fn units(&self, bytes: usize) -> usize {
        let passed = &self.ends[..self.ends.partition_point(|end| end.0 <= bytes)];
        passed.last().map_or(bytes, |end| end.1 + bytes - end.0)
    }
}
