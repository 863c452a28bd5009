//! The files as an editor sees them: its buffers, then the disk.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Disk, Files, FoundNotation, Memory, beside, own_notation};

type Answers<Question, Answer> = RefCell<FxHashMap<Question, Result<Answer, String>>>;

/// It keeps each answer, so it can tell when what was made from them is out of date.
pub struct Snapshot {
    files: Overlay,
    located: Answers<(String, Option<PathBuf>), PathBuf>,
    texts: Answers<(PathBuf, usize), String>,
}

#[derive(Clone, Default)]
pub struct Overlay {
    /// By the path that `path_of` gives.
    pub buffers: Rc<Memory>,
    pub disk: Disk,
}

impl Overlay {
    /// The one path of a file, even of one that has never been saved.
    pub fn path_of(&self, path: &Path) -> PathBuf {
        let real = path.ancestors().find_map(|known| {
            let missing = path.strip_prefix(known).ok()?.components();
            let mut real = self.disk.identify(known)?;
            real.extend(missing);
            Some(real)
        });
        real.unwrap_or_else(|| path.to_owned())
    }

    pub fn snapshot(&self) -> Rc<Snapshot> {
        Rc::new(Snapshot {
            files: self.clone(),
            located: RefCell::default(),
            texts: RefCell::default(),
        })
    }

    pub fn locate(&self, written: &str, importer: Option<&Path>) -> Result<PathBuf, String> {
        self.disk.locate(written, importer).or_else(|cause| {
            let path = self.path_of(&beside(importer, written));
            self.buffers
                .identify(&path)
                .filter(|path| self.buffers.has(path))
                .ok_or(cause)
        })
    }

    /// Its lines are those of an editor, for which `\r\r\n` ends two.
    pub fn read(&self, file: &Path, limit: usize) -> Result<String, String> {
        let text = match self.buffers.has(file) {
            true => self.buffers.read(file, limit),
            false => self.disk.read(file, limit),
        };
        Ok(text?.replace("\r\n", "\n").replace('\r', "\n"))
    }
}

impl Snapshot {
    pub fn still_holds(&self, now: &Overlay) -> bool {
        let (located, texts) = (self.located.borrow(), self.texts.borrow());
        let mut located = located.iter();
        let mut texts = texts.iter();
        located.all(|((written, importer), path)| now.locate(written, importer.as_deref()) == *path)
            && texts.all(|((file, limit), text)| now.read(file, *limit) == *text)
    }
}

impl Files for Snapshot {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        let is_open = self.files.buffers.has(path);
        Some(if is_open {
            path.to_owned()
        } else {
            self.files.path_of(path)
        })
    }

    fn locate(&self, written: &str, importer: Option<&Path>) -> Result<PathBuf, String> {
        let mut located = self.located.borrow_mut();
        let entry = located.entry((written.to_owned(), importer.map(Path::to_owned)));
        entry
            .or_insert_with(|| self.files.locate(written, importer))
            .clone()
    }

    fn read(&self, file: &Path, limit: usize) -> Result<String, String> {
        let mut texts = self.texts.borrow_mut();
        let entry = texts.entry((file.to_owned(), limit));
        entry
            .or_insert_with(|| self.files.read(file, limit))
            .clone()
    }

    fn notation(&self, program: Option<&Path>, written: Option<&str>) -> FoundNotation {
        match self
            .files
            .disk
            .notation
            .as_ref()
            .filter(|_| written.is_none())
        {
            Some(chosen) => own_notation(self, None, Some(&chosen.to_string_lossy())),
            None => own_notation(self, program, written),
        }
    }
}
