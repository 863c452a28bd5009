//! Bytes as people save them, to text and back.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Utf8 {
        bom: bool,
    },
    Utf16 {
        bom: bool,
        big_endian: bool,
    },
    Windows1252,
    /// UTF-8, but for some bytes that are read as Windows-1252.
    Mixed,
}

pub struct Decoded {
    pub text: String,
    pub encoding: Encoding,
    /// The first line that could not be written back as it was.
    pub damaged_line: Option<usize>,
}

/// A kind of file that holds no plain text.
#[derive(Clone, Copy)]
pub enum Unreadable {
    Pdf,
    Zip,
    Word,
    Rtf,
    Image,
    Binary,
}

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

const SIGNATURES: &[(&[u8], Unreadable)] = &[
    (b"%PDF-", Unreadable::Pdf),
    (b"PK\x03\x04", Unreadable::Zip),
    (b"\xD0\xCF\x11\xE0", Unreadable::Word),
    (b"{\\rtf", Unreadable::Rtf),
    (b"\x89PNG", Unreadable::Image),
    (b"\xFF\xD8\xFF", Unreadable::Image),
];

pub fn decode(bytes: &[u8]) -> Result<Decoded, Unreadable> {
    if let Some((_, kind)) = SIGNATURES
        .iter()
        .find(|(signature, _)| bytes.starts_with(signature))
    {
        return Err(*kind);
    }
    let encoding = Encoding::of(bytes);
    let text = encoding.decode(bytes);
    let is_control = |c: &char| c.is_ascii_control() && !c.is_whitespace() && *c != '\u{1A}';
    let controls = text.chars().filter(is_control).count();
    if text.contains('\0') || controls > 4 + text.len() / 20 {
        return Err(Unreadable::Binary);
    }
    let damaged_line = encoding.damaged_line(bytes, &text);
    Ok(Decoded {
        text,
        encoding,
        damaged_line,
    })
}

/// One line of input: UTF-8 as far as it can be, else Windows-1252.
pub fn decode_line(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => decode_mixed(bytes),
    }
}

/// Each character that is in UTF-8, and each other byte.
fn pieces(bytes: &[u8]) -> impl Iterator<Item = Result<char, u8>> {
    let count = |size: fn(&std::str::Utf8Chunk) -> usize| {
        bytes.utf8_chunks().map(|chunk| size(&chunk)).sum::<usize>()
    };
    let accents = count(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count());
    let is_mostly_utf8 =
        bytes.starts_with(UTF8_MARK) || accents > count(|chunk| chunk.invalid().len());
    bytes.utf8_chunks().flat_map(move |chunk| {
        let valid = chunk.valid().chars().flat_map(move |c| {
            let mut own = [0; 4];
            let length = c.encode_utf8(&mut own).len();
            // The book's `ß`, then a no-break space or a sign.
            let is_book_arrow = own[0] == 0xDF;
            let is_meant = is_mostly_utf8 && !is_book_arrow || is_likely_in_french(c);
            own.into_iter()
                .take(if is_meant { 1 } else { length })
                .map(move |byte| if is_meant { Ok(c) } else { Err(byte) })
        });
        valid.chain(chunk.invalid().iter().map(|&byte| Err(byte)))
    })
}

/// Windows-1252 can be valid UTF-8 by accident: `é`, a no-break space and `»` make a Chinese sign.
fn is_likely_in_french(c: char) -> bool {
    matches!(c, '\0'..='\u{17F}' | '\u{300}'..='\u{3FF}' | '\u{2000}'..='\u{2BFF}' | '\u{F000}'..='\u{1FFFF}')
}

fn decode_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for piece in pieces(bytes).skip(usize::from(bytes.starts_with(UTF8_MARK))) {
        match piece {
            Ok(c) => text.push(c),
            Err(byte) => text += &WINDOWS_1252.decode_without_bom_handling(&[byte]).0,
        }
    }
    text
}

impl Encoding {
    pub const PLAIN: Encoding = Encoding::Utf8 { bom: false };

    pub fn of(bytes: &[u8]) -> Encoding {
        match bytes {
            [0xFF, 0xFE, ..] => {
                return Encoding::Utf16 {
                    bom: true,
                    big_endian: false,
                };
            }
            [0xFE, 0xFF, ..] => {
                return Encoding::Utf16 {
                    bom: true,
                    big_endian: true,
                };
            }
            [0xEF, 0xBB, 0xBF, ..] if std::str::from_utf8(bytes).is_ok() => {
                return Encoding::Utf8 { bom: true };
            }
            _ => {}
        }
        // Without a mark, UTF-16 shows by the zero half of most Latin characters.
        let sample = &bytes[..bytes.len().min(4096)];
        let zeros = |half| {
            sample
                .iter()
                .skip(half)
                .step_by(2)
                .filter(|&&byte| byte == 0)
                .count()
        };
        let (even, odd) = (zeros(0), zeros(1));
        if even.max(odd) * 4 > sample.len() && even.min(odd) * 20 < sample.len() {
            Encoding::Utf16 {
                bom: false,
                big_endian: even > odd,
            }
        } else if std::str::from_utf8(bytes).is_ok() {
            Encoding::Utf8 { bom: false }
        } else if pieces(bytes).any(|piece| piece.is_ok_and(|c| !c.is_ascii())) {
            Encoding::Mixed
        } else {
            Encoding::Windows1252
        }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        let codec = match self {
            Encoding::Utf8 { .. } => encoding_rs::UTF_8,
            Encoding::Utf16 {
                big_endian: true, ..
            } => UTF_16BE,
            Encoding::Utf16 { .. } => UTF_16LE,
            Encoding::Windows1252 => WINDOWS_1252,
            Encoding::Mixed => return decode_mixed(bytes),
        };
        codec.decode_with_bom_removal(bytes).0.into_owned()
    }

    /// `None` if the text has a character that this encoding lacks.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let has_mark = matches!(
            self,
            Encoding::Utf8 { bom: true } | Encoding::Utf16 { bom: true, .. }
        );
        let mark = self.encode_without_mark(if has_mark { "\u{FEFF}" } else { "" })?;
        Some([mark, self.encode_without_mark(text)?].concat())
    }

    pub fn encode_without_mark(self, text: &str) -> Option<Cow<'_, [u8]>> {
        match self {
            Encoding::Utf8 { .. } | Encoding::Mixed => Some(text.as_bytes().into()),
            Encoding::Utf16 { big_endian, .. } => {
                let order = if big_endian {
                    u16::to_be_bytes
                } else {
                    u16::to_le_bytes
                };
                Some(text.encode_utf16().flat_map(order).collect())
            }
            Encoding::Windows1252 => {
                let (bytes, _, lossy) = WINDOWS_1252.encode(text);
                (!lossy).then_some(bytes)
            }
        }
    }

    fn damaged_line(self, bytes: &[u8], text: &str) -> Option<usize> {
        let good_start = match self {
            Encoding::Utf8 { .. } | Encoding::Windows1252 => return None,
            Encoding::Mixed => bytes.utf8_chunks().next()?.valid(),
            Encoding::Utf16 { .. } if self.encode(text)? == bytes => return None,
            Encoding::Utf16 { .. } => text.split(char::REPLACEMENT_CHARACTER).next()?,
        };
        Some(super::unify_line_ends(good_start).matches('\n').count() + 1)
    }
}
