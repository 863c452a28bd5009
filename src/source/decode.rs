//! Bytes as people save them, to text and back.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Utf8 { bom: bool },
    Utf16 { bom: bool, big_endian: bool },
    Windows1252,
}

pub struct Decoded {
    pub text: String,
    pub encoding: Encoding,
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
    Ok(Decoded { text, encoding })
}

/// One line of input: UTF-8 if it can be, else Windows-1252.
pub fn decode_line(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => Encoding::Windows1252.decode(bytes),
    }
}

impl Encoding {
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
            [0xEF, 0xBB, 0xBF, ..] => return Encoding::Utf8 { bom: true },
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
        };
        codec.decode_with_bom_removal(bytes).0.into_owned()
    }

    /// `None` if the text has a character that this encoding lacks.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let marked = |bom| {
            if bom {
                format!("\u{FEFF}{text}")
            } else {
                text.to_owned()
            }
        };
        match self {
            Encoding::Utf8 { bom } => Some(marked(bom).into_bytes()),
            Encoding::Utf16 { bom, big_endian } => {
                let order = if big_endian {
                    u16::to_be_bytes
                } else {
                    u16::to_le_bytes
                };
                Some(marked(bom).encode_utf16().flat_map(order).collect())
            }
            Encoding::Windows1252 => {
                let (bytes, _, lossy) = WINDOWS_1252.encode(text);
                (!lossy).then(|| bytes.into_owned())
            }
        }
    }
}
