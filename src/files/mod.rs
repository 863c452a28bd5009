//! The files that a program imports or reads: on a disk, in memory, or none.

pub mod disk;
mod memory;
pub mod messages;
mod writer;

use std::path::{Path, PathBuf};

pub use disk::{Disk, Folder};
pub use memory::Memory;
pub use writer::Writer;

/// Each error is a cause, in French.
pub trait Files {
    /// The one path of a file that has several, so that it is known when it is met again.
    fn identify(&self, path: &Path) -> Option<PathBuf>;

    /// That path, for the file that a program names. `importer` is the file that imports it.
    fn locate(&self, written: &str, importer: Option<&Path>) -> Result<PathBuf, String>;

    /// A file that has been located, if it has at most `limit` bytes.
    fn read(&self, file: &Path, limit: usize) -> Result<String, String>;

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
