//! The files of a run. What it writes to one goes back to the page, as a tab.

use std::collections::BTreeSet;

use allumette::tools::Writing;
use allumette::tools::files::{Files, Memory, NO_ROOM};
use allumette::tools::limits::MEGABYTE;
use allumette::tools::text::is_command;

use crate::protocol::Event;

/// A browser stores about five times as much, for all tabs together.
const MOST_BYTES: usize = MEGABYTE;
const MOST_FILES: usize = 30;
const LONGEST_NAME: usize = 100;
const BAD_NAME: &str = "dans cette page, un fichier a un nom simple, comme « notes.txt », et reste dans le dossier du programme";

pub struct Tabs {
    files: Memory,
    written: BTreeSet<String>,
    unsent: BTreeSet<String>,
    /// In those that were written.
    bytes: usize,
}

impl Tabs {
    pub fn new(files: Memory) -> Tabs {
        Tabs {
            files,
            written: BTreeSet::new(),
            unsent: BTreeSet::new(),
            bytes: 0,
        }
    }

    pub fn read(&self, path: &str, limit: usize) -> Result<String, String> {
        self.files.read_data(path, limit)
    }

    pub fn write(&mut self, path: &str, writing: Writing) -> Result<(), String> {
        let name = path.trim_start_matches("./");
        if !self.written.contains(name) {
            self.start_writing(name)?;
        }
        let text = self.files.text_mut(name);
        match writing {
            Writing::Open { append: false } => self.bytes -= std::mem::take(text).len(),
            Writing::Text(more) if self.bytes + more.len() > MOST_BYTES => {
                return Err(format!(
                    "{NO_ROOM} : dans cette page, un programme écrit {} Mo au plus",
                    MOST_BYTES / MEGABYTE
                ));
            }
            Writing::Text(more) => {
                self.bytes += more.len();
                *text += more;
            }
            Writing::EndLine if !text.is_empty() && !text.ends_with('\n') => text.push('\n'),
            Writing::Open { append: true } | Writing::EndLine | Writing::Save => {}
        }
        self.unsent.insert(name.to_owned());
        Ok(())
    }

    fn start_writing(&mut self, name: &str) -> Result<(), String> {
        let is_plain = |part: &str| !matches!(part, "" | "." | "..") && part.trim() == part;
        let has_odd_sign = name.contains(|c: char| is_command(c) || c.is_control() || c == '\\');
        if !name.split('/').all(is_plain) || has_odd_sign || name.len() > LONGEST_NAME {
            return Err(BAD_NAME.to_owned());
        } else if self.written.len() == MOST_FILES {
            return Err(format!(
                "{NO_ROOM} : dans cette page, un programme écrit {MOST_FILES} fichiers au plus"
            ));
        }
        self.written.insert(name.to_owned());
        self.bytes += self.files.text_mut(name).len();
        Ok(())
    }

    pub fn send(&mut self) {
        for name in std::mem::take(&mut self.unsent) {
            let text = self.files.text_mut(&name);
            Event::File { name: &name, text }.send();
        }
    }
}
