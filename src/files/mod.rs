//! The files that a program imports or reads.
//!
//! The core never touches a disk. It asks a `Files`, behind which stands a folder, a map in memory
//! or nothing at all. So `importer "outils.algo"` reads a file beside the program in the command,
//! and another tab in the page.

pub mod disk;
mod memory;
pub mod messages;
mod snapshot;
mod writer;

use std::path::{Path, PathBuf};

pub use disk::{Disk, Folder};
pub use memory::Memory;
pub use snapshot::{Overlay, Snapshot};
pub use writer::Writer;

const NOTATION_FILE: &str = "notation.toml";

/// A course's notation file, as it was read.
#[derive(Clone)]
pub struct NotationFile {
    pub name: String,
    pub path: PathBuf,
    pub text: String,
    /// It is an exercise's, so a copy cannot choose another.
    pub is_imposed: bool,
}

/// The error is the file's name, and a cause.
pub type FoundNotation = Result<Option<NotationFile>, (String, String)>;

/// Each error is a cause, in French.
pub trait Files {
    /// The one path of a file that has several, so that it is known when it is met again.
    fn identify(&self, path: &Path) -> Option<PathBuf>;

    /// That path, for the file that a program names. `importer` is the file that imports it.
    fn locate(&self, written: &str, importer: Option<&Path>) -> Result<PathBuf, String>;

    /// A file that has been located, if it has at most `limit` bytes.
    fn read(&self, file: &Path, limit: usize) -> Result<String, String>;

    /// The notation file of a program: the one that it names, or else the nearest `notation.toml`.
    fn notation(&self, program: Option<&Path>, written: Option<&str>) -> FoundNotation {
        own_notation(self, program, written)
    }

    /// What `ouvrir` reads.
    fn read_data(&self, written: &str, limit: usize) -> Result<String, String> {
        self.read(&self.locate(written, None)?, limit)
    }
}

pub struct NoFiles;

impl Files for NoFiles {
    fn identify(&self, _: &Path) -> Option<PathBuf> {
        None
    }

    fn locate(&self, _: &str, _: Option<&Path>) -> Result<PathBuf, String> {
        Err(messages::NO_FILES.to_owned())
    }

    fn read(&self, _: &Path, _: usize) -> Result<String, String> {
        Err(messages::NO_FILES.to_owned())
    }
}

/// A path that starts from the folder of `file`.
pub fn beside(file: Option<&Path>, written: &str) -> PathBuf {
    file.and_then(Path::parent)
        .unwrap_or(Path::new(""))
        .join(written)
}

fn own_notation(
    files: &(impl Files + ?Sized),
    program: Option<&Path>,
    written: Option<&str>,
) -> FoundNotation {
    let path = match written {
        Some(written) => Some(
            files
                .locate(written, program)
                .map_err(|cause| (written.to_owned(), cause))?,
        ),
        // Each ancestor stands for a file of the folder above it.
        None => {
            let typed_here = || {
                files
                    .identify(Path::new("."))
                    .map(|folder| folder.join("-"))
            };
            let start = program
                .map(Path::to_owned)
                .or_else(typed_here)
                .unwrap_or_default();
            let mut neighbours = start
                .ancestors()
                .filter(|each| each.parent().is_some() || *each == start);
            neighbours.find_map(|neighbour| files.locate(NOTATION_FILE, Some(neighbour)).ok())
        }
    };
    let read = |path: PathBuf| {
        let name = written.map_or_else(
            || dunce::simplified(&path).display().to_string(),
            str::to_owned,
        );
        read_notation(files, name, path)
    };
    path.map(read).transpose()
}

fn read_notation(
    files: &(impl Files + ?Sized),
    name: String,
    path: PathBuf,
) -> Result<NotationFile, (String, String)> {
    match files.read(&path, crate::limits::NOTATION_BYTES) {
        Ok(text) => Ok(NotationFile {
            name,
            path,
            text,
            is_imposed: false,
        }),
        Err(cause) => Err((name, cause)),
    }
}
