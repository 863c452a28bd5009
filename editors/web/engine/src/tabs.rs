//! The files of a run are the page's tabs, in which someone may type meanwhile. So it keeps no
//! copy: it asks for a file each time, and tells only what it adds to one.

use std::collections::BTreeMap;
use std::path::Path;

use allumette::tools::Writing;
use allumette::tools::files::{Files, Memory, NO_ROOM};
use allumette::tools::limits::MEGABYTE;
use allumette::tools::text::is_command;
use serde::Serialize;

use crate::inbox::Inbox;
use crate::protocol::Event;

/// A browser stores about five times as much, for all tabs together.
const MOST_BYTES: usize = MEGABYTE;
const MOST_FILES: usize = 30;
const LONGEST_NAME: usize = 100;
const BAD_NAME: &str = "dans cette page, un fichier a un nom simple, comme « notes.txt », et reste dans le dossier du programme";

pub struct Tabs<'a> {
    inbox: &'a Inbox,
    written: BTreeMap<String, Written>,
}

#[derive(Default)]
struct Written {
    /// Those that this run has put there.
    bytes: usize,
    unsent: Option<Change>,
}

/// It makes the file if there is none.
#[derive(Default, Serialize)]
pub struct Change {
    is_emptied: bool,
    added: String,
}

impl<'a> Tabs<'a> {
    pub fn new(inbox: &'a Inbox) -> Self {
        Tabs {
            inbox,
            written: BTreeMap::new(),
        }
    }

    pub fn read(&self, path: &str, limit: usize) -> Result<String, String> {
        let (mut file, name) = (Memory::default(), name_of(Path::new(path)));
        if let Some(text) = self.text(&name) {
            file.insert(name, text);
        }
        file.read_data(path, limit)
    }

    pub fn write(&mut self, path: &str, writing: Writing) -> Result<(), String> {
        let name = path.trim_start_matches("./");
        match writing {
            Writing::Open { append } => self.open(name, append),
            Writing::EndLine if self.is_inside_a_line(name) => self.add(name, "\n"),
            Writing::EndLine | Writing::Text("") | Writing::Save => Ok(()),
            Writing::Text(text) => self.add(name, text),
        }
    }

    pub fn send(&mut self) {
        for (name, file) in &mut self.written {
            if let Some(change) = file.unsent.take() {
                Event::File { name, change }.send();
            }
        }
    }

    fn unsent(&self, name: &str) -> Option<&Change> {
        self.written.get(name)?.unsent.as_ref()
    }

    fn text(&self, name: &str) -> Option<String> {
        match self.unsent(name) {
            Some(change) if change.is_emptied => Some(change.added.clone()),
            Some(change) => Some(self.inbox.file(name, true).unwrap_or_default() + &change.added),
            None => self.inbox.file(name, true),
        }
    }

    /// The page is asked only if the end is not known here, so that a loop of appends stays quick.
    fn is_inside_a_line(&self, name: &str) -> bool {
        let last = match self.unsent(name) {
            Some(Change { is_emptied, added }) if *is_emptied || !added.is_empty() => {
                added.chars().next_back()
            }
            _ => self.inbox.file(name, false).and_then(|mut text| text.pop()),
        };
        !matches!(last, None | Some('\n' | '\r'))
    }

    fn open(&mut self, name: &str, append: bool) -> Result<(), String> {
        let file = self.admit(name)?;
        let change = file.unsent.get_or_insert_default();
        if !append {
            change.added.clear();
            (change.is_emptied, file.bytes) = (true, 0);
        }
        Ok(())
    }

    fn add(&mut self, name: &str, text: &str) -> Result<(), String> {
        if self.written.values().map(|file| file.bytes).sum::<usize>() + text.len() > MOST_BYTES {
            return Err(format!(
                "{NO_ROOM} : dans cette page, un programme écrit {} Mo au plus",
                MOST_BYTES / MEGABYTE
            ));
        }
        let file = self.admit(name)?;
        file.bytes += text.len();
        file.unsent.get_or_insert_default().added.push_str(text);
        Ok(())
    }

    fn admit(&mut self, name: &str) -> Result<&mut Written, String> {
        let is_plain = |part: &str| !matches!(part, "" | "." | "..") && part.trim() == part;
        let has_odd_sign = name.contains(|c: char| is_command(c) || c.is_control() || c == '\\');
        if !name.split('/').all(is_plain) || has_odd_sign || name.len() > LONGEST_NAME {
            return Err(BAD_NAME.to_owned());
        } else if self.written.len() == MOST_FILES && !self.written.contains_key(name) {
            return Err(format!(
                "{NO_ROOM} : dans cette page, un programme écrit {MOST_FILES} fichiers au plus"
            ));
        }
        Ok(self.written.entry(name.to_owned()).or_default())
    }
}

/// As the page names it, from the program's folder.
pub fn name_of(path: &Path) -> String {
    let simple = Memory::default().identify(path).unwrap_or_default();
    simple.to_string_lossy().into_owned()
}
