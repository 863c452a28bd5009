//! Bytes as people save them, to text and back. `chardetng` guesses the encoding of a file that
//! has no byte order mark and is not UTF-8, and `encoding_rs` decodes it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encoding {
    codec: &'static encoding_rs::Encoding,
    has_mark: bool,
}

pub struct Decoded {
    pub text: String,
    pub encoding: Encoding,
}

/// Why a file gives no text.
#[derive(Clone, Copy)]
pub enum Unreadable {
    Pdf,
    Zip,
    Word,
    Rtf,
    Image,
    Binary,
    /// It mixes encodings, or has an unknown one. This is the first line that shows it.
    Garbled(usize),
}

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
    let (text, has_errors) = encoding.codec.decode_with_bom_removal(bytes);
    let is_control = |c: &char| c.is_ascii_control() && !c.is_whitespace() && *c != '\u{1A}';
    if text.contains('\0') || text.chars().filter(is_control).count() > 4 + text.len() / 20 {
        return Err(Unreadable::Binary);
    }
    if has_errors {
        let good_start = text.split(char::REPLACEMENT_CHARACTER).next();
        let lines = super::unify_line_ends(good_start.unwrap_or_default());
        return Err(Unreadable::Garbled(lines.matches('\n').count() + 1));
    }
    let text = text.into_owned();
    Ok(Decoded { text, encoding })
}

/// One line of input. Each may have an encoding of its own.
pub fn decode_line(bytes: &[u8]) -> Option<String> {
    let (text, has_errors) = Encoding::of(bytes).codec.decode_with_bom_removal(bytes);
    (!has_errors).then(|| text.into_owned())
}

fn is_windows_1252(bytes: &[u8]) -> bool {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A file that has one accent or one arrow in UTF-8 is damaged UTF-8, whatever else it holds.
    let is_accent_or_sign = |c| matches!(c, '\u{A0}'..='\u{17F}' | '\u{2000}'..='\u{2BFF}');
    detector.guess(Some(b"fr"), Utf8Detection::Allow) == WINDOWS_1252
        && !bytes
            .utf8_chunks()
            .any(|chunk| chunk.valid().contains(is_accent_or_sign))
}

impl Encoding {
    pub const PLAIN: Encoding = Encoding {
        codec: UTF_8,
        has_mark: false,
    };

    pub fn of(bytes: &[u8]) -> Encoding {
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(codec, _)| codec);
        let unmarked = || match str::from_utf8(bytes).is_err() && is_windows_1252(bytes) {
            true => WINDOWS_1252,
            false => UTF_8,
        };
        Encoding {
            codec: marked.unwrap_or_else(unmarked),
            has_mark: marked.is_some(),
        }
    }

    pub fn is_utf16(self) -> bool {
        !self.codec.is_ascii_compatible()
    }

    /// `None` if the text has a character that this encoding lacks.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let mark = self.encode_without_mark(if self.has_mark { "\u{FEFF}" } else { "" })?;
        Some([mark, self.encode_without_mark(text)?].concat())
    }

    pub fn encode_without_mark(self, text: &str) -> Option<Cow<'_, [u8]>> {
        // `encoding_rs` has no encoder for UTF-16.
        let units = text.encode_utf16();
        if self.codec == UTF_16LE {
            return Some(units.flat_map(u16::to_le_bytes).collect());
        } else if self.codec == UTF_16BE {
            return Some(units.flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, is_lossy) = self.codec.encode(text);
        (!is_lossy).then_some(bytes)
    }
}
