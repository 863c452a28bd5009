//! What a program wrote since the page last heard of it.

use allumette::tools::text::visible;
use serde::Serialize;

/// Of a flood, only the end is sent.
const KEPT_BYTES: usize = 1 << 18;

#[derive(Default)]
pub struct Output {
    text: String,
    is_cleared: bool,
    is_cut: bool,
    /// It may last from one batch to the next.
    colour: Option<u8>,
}

#[derive(Serialize)]
pub struct Batch {
    /// The screen was cleared first.
    is_cleared: bool,
    /// Something was left out first.
    is_cut: bool,
    pieces: Vec<OutputChunk>,
}

#[derive(Serialize)]
struct OutputChunk {
    text: String,
    /// By its code for a terminal.
    colour: Option<u8>,
}

impl Output {
    pub fn write(&mut self, text: &str) {
        self.text += end_of(text);
        self.is_cut |= text.len() > KEPT_BYTES;
        if self.text.len() > 2 * KEPT_BYTES {
            self.text = end_of(&self.text).to_owned();
            self.is_cut = true;
        }
    }

    pub fn clear(&mut self) {
        self.text.clear();
        (self.is_cleared, self.is_cut) = (true, false);
    }

    pub fn take(&mut self) -> Option<Batch> {
        if self.text.is_empty() && !self.is_cleared {
            return None;
        }
        let (text, mut pieces) = (std::mem::take(&mut self.text), Vec::new());
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let escape = rest
                .match_indices('\x1b')
                .find_map(|(at, _)| Some((at, colour_at(&rest[at..])?)));
            let (end, (colour, after)) = escape.unwrap_or((rest.len(), (self.colour, "")));
            if end > 0 {
                pieces.push(OutputChunk {
                    text: visible(&rest[..end]),
                    colour: self.colour,
                });
            }
            (self.colour, rest) = (colour, after);
        }
        Some(Batch {
            is_cleared: std::mem::take(&mut self.is_cleared),
            is_cut: std::mem::take(&mut self.is_cut),
            pieces,
        })
    }
}

fn end_of(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(KEPT_BYTES))..]
}

/// The colour that an escape sets, and what follows it. Any other escape stays text.
fn colour_at(text: &str) -> Option<(Option<u8>, &str)> {
    let text = text.strip_prefix("\x1b[")?;
    let end = text.bytes().take(3).position(|byte| byte == b'm')?;
    let colour = match text[..end].parse().ok()? {
        0 => None,
        code @ (30..=37 | 90 | 97) => Some(code),
        _ => return None,
    };
    Some((colour, &text[end + 1..]))
}
