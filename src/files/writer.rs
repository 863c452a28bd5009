//! Adds text to a file on disk, in the encoding that the file already has.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::messages::{self, explain};
use crate::source::Encoding;

/// Small, since a thousand files may be open.
const BUFFER_BYTES: usize = 1 << 14;
const SAMPLE_BYTES: u64 = 1 << 12;

/// It keeps no handle, of which a system may allow fewer than a program may open files.
pub struct Writer {
    path: PathBuf,
    /// `None` while nothing that was written depends on it.
    encoding: Option<Encoding>,
    unsaved: Vec<u8>,
}

impl Writer {
    pub(super) fn open(path: PathBuf, append: bool) -> Result<Writer, String> {
        let mut options = OpenOptions::new();
        options
            .create(true)
            .write(true)
            .append(append)
            .truncate(!append);
        options.open(&path).map_err(|error| explain(&error))?;
        // A file may be writable and not readable.
        let start = File::open(&path)
            .and_then(|mut file| sample(&mut file))
            .unwrap_or_default();
        let encoding = Some(Encoding::of(&start)).filter(|found| found.is_utf16());
        Ok(Writer {
            path,
            encoding,
            unsaved: vec![],
        })
    }

    pub fn write(&mut self, text: &str) -> Result<(), String> {
        if self.encoding.is_none() && !text.is_ascii() {
            self.encoding = Some(self.shown_encoding().unwrap_or(Encoding::PLAIN));
        }
        let encoding = self.encoding.unwrap_or(Encoding::PLAIN);
        let bytes = encoding
            .encode_without_mark(text)
            .ok_or(messages::OUTSIDE_WINDOWS_1252)?;
        self.unsaved.extend_from_slice(&bytes);
        if self.unsaved.len() > BUFFER_BYTES {
            self.save()
        } else {
            Ok(())
        }
    }

    /// Ends the file's last line, unless it is ended or there is none.
    pub fn end_line(&mut self) -> Result<(), String> {
        self.save()?;
        if self.has_open_line() {
            self.write("\n")?;
            self.save()?;
        }
        Ok(())
    }

    fn has_open_line(&self) -> bool {
        /// Enough for a byte order mark.
        const LAST_BYTES: u64 = 4;
        let last_bytes = || -> io::Result<Vec<u8>> {
            let (mut file, mut last) = (File::open(&self.path)?, Vec::new());
            file.seek(SeekFrom::Start(
                file.metadata()?.len().saturating_sub(LAST_BYTES),
            ))?;
            file.read_to_end(&mut last)?;
            Ok(last)
        };
        let (last, encoding) = (
            last_bytes().unwrap_or_default(),
            self.encoding.unwrap_or(Encoding::PLAIN),
        );
        let mut line_starts = ["\n", "\r", "\u{FEFF}"]
            .into_iter()
            .filter_map(|sign| encoding.encode_without_mark(sign));
        !last.is_empty() && !line_starts.any(|sign| last.ends_with(&sign))
    }

    pub fn save(&mut self) -> Result<(), String> {
        let bytes = std::mem::take(&mut self.unsaved);
        let file = OpenOptions::new()
            .create(true)
            .append(true)
            .open(&self.path);
        file.and_then(|mut file| file.write_all(&bytes))
            .map_err(|error| explain(&error))
    }

    /// By the text around its first accent, so that a growing file is not read whole each time.
    fn shown_encoding(&self) -> io::Result<Encoding> {
        let mut file = File::open(&self.path)?;
        loop {
            let mut bytes = sample(&mut file)?;
            if bytes.is_empty() || !bytes.is_ascii() {
                let more = sample(&mut file)?;
                // A sample may stop in the middle of a character, but never at an ASCII byte.
                let end = match more.len() as u64 {
                    SAMPLE_BYTES => more.iter().rposition(u8::is_ascii).unwrap_or(0),
                    _ => more.len(),
                };
                bytes.extend(&more[..end]);
                return Ok(Encoding::of(&bytes));
            }
        }
    }
}

fn sample(file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(SAMPLE_BYTES as usize);
    file.take(SAMPLE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
