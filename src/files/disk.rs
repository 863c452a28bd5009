//! Real files. With `writer`, all that touches the disk in the library.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::messages::{self, explain};
use super::{Files, FoundNotation, NotationFile, Writer};
use crate::limits;
use crate::source::decode;

/// Every file that the user may read.
#[derive(Clone, Default)]
pub struct Disk {
    /// Stands in for any `notation.toml`.
    pub notation: Option<PathBuf>,
}

/// The files of one folder, and of any other that the user allows.
/// Every path starts from the first.
#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
    allowed: Vec<PathBuf>,
    hidden: Arc<FxHashSet<PathBuf>>,
    /// The only one that its programs follow.
    notation: Option<NotationFile>,
    /// What to say of a path that leads outside.
    outside: &'static str,
}

impl Folder {
    pub fn new(root: &Path, others: &[PathBuf], outside: &'static str) -> Folder {
        let root = if root.as_os_str().is_empty() {
            Path::new(".")
        } else {
            root
        };
        let allowed = others
            .iter()
            .map(PathBuf::as_path)
            .chain([root])
            .filter_map(|folder| folder.canonicalize().ok());
        Folder {
            allowed: allowed.collect(),
            root: root.canonicalize().unwrap_or_default(),
            hidden: Arc::default(),
            notation: None,
            outside,
        }
    }

    /// Treats these files as if they were outside.
    pub fn hiding(self, files: &[PathBuf]) -> Folder {
        let real = files.iter().filter_map(|file| file.canonicalize().ok());
        Folder {
            hidden: Arc::new(real.collect()),
            ..self
        }
    }

    pub fn imposing(self, notation: Option<NotationFile>) -> Folder {
        Folder {
            notation: notation.map(|file| NotationFile {
                is_imposed: true,
                ..file
            }),
            ..self
        }
    }

    /// The real path, once links are followed. The file itself need not exist.
    fn within(&self, path: &str) -> Result<PathBuf, String> {
        let path = self.root.join(path);
        let exists = |candidate: &&Path| candidate.symlink_metadata().is_ok();
        let known = path.ancestors().find(exists).unwrap_or(&path);
        let missing = path.strip_prefix(known).unwrap_or(Path::new(""));
        let real = known.canonicalize().map_err(|_| self.outside)?;
        let climbs = missing
            .components()
            .any(|part| !matches!(part, Component::Normal(_)));
        let is_allowed = self.allowed.iter().any(|folder| real.starts_with(folder));
        if climbs || !is_allowed || self.hidden.contains(&real) {
            return Err(self.outside.to_owned());
        }
        if missing.as_os_str().is_empty() {
            ordinary(real)
        } else {
            Ok(real.join(missing))
        }
    }

    /// Makes the file if need be, and empties it unless `append`.
    pub fn writer(&self, path: &str, append: bool) -> Result<Writer, String> {
        Writer::open(self.within(path)?, append)
    }
}

impl Files for Disk {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn locate(&self, written: &str, importer: Option<&Path>) -> Result<PathBuf, String> {
        ordinary(
            super::beside(importer, written)
                .canonicalize()
                .map_err(|error| explain(&error))?,
        )
    }

    fn read(&self, file: &Path, limit: usize) -> Result<String, String> {
        decode(&read_bytes(file, limit)?)
            .map(|decoded| decoded.text)
            .map_err(messages::not_text)
    }

    fn notation(&self, program: Option<&Path>, written: Option<&str>) -> FoundNotation {
        let Some(chosen) = self.notation.as_ref().filter(|_| written.is_none()) else {
            return super::own_notation(self, program, written);
        };
        let name = chosen.display().to_string();
        let path = chosen
            .canonicalize()
            .map_err(|error| explain(&error))
            .and_then(ordinary)
            .map_err(|cause| (name.clone(), cause))?;
        super::read_notation(self, name, path).map(Some)
    }
}

impl Files for Folder {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        Disk::default().identify(path)
    }

    fn locate(&self, written: &str, _: Option<&Path>) -> Result<PathBuf, String> {
        self.within(written)
    }

    fn read(&self, file: &Path, limit: usize) -> Result<String, String> {
        Disk::default().read(file, limit)
    }

    fn notation(&self, _: Option<&Path>, _: Option<&str>) -> FoundNotation {
        Ok(self.notation.clone())
    }
}

/// A pipe or a device could block for ever.
fn ordinary(real: PathBuf) -> Result<PathBuf, String> {
    if real.is_file() {
        Ok(real)
    } else {
        Err(messages::NOT_ORDINARY.to_owned())
    }
}

/// The `.algo` files under some folders, the nearest first, and whether that is all of them.
/// It follows no link to a folder, and enters none that a system hides.
pub fn programs_near<'a>(folders: impl Iterator<Item = &'a Path>) -> (Vec<PathBuf>, bool) {
    let mut pending: VecDeque<PathBuf> = folders
        .filter_map(|each| each.canonicalize().ok())
        .collect();
    let (mut found, mut seen, mut count) = (Vec::new(), FxHashSet::default(), 0);
    while let Some(folder) = pending.pop_front() {
        let entries = seen
            .insert(folder.clone())
            .then(|| folder.read_dir().ok())
            .flatten();
        for entry in entries.into_iter().flatten().flatten() {
            count += 1;
            if count > limits::SEARCHED_FILES {
                return (found, false);
            }
            let path = entry.path();
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.extend((!is_hidden).then_some(path));
            } else if path
                .extension()
                .is_some_and(|end| end.eq_ignore_ascii_case("algo"))
            {
                found.extend(path.canonicalize().ok().filter(|real| real.is_file()));
            }
        }
    }
    (found, true)
}

pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    if fs::metadata(path).is_ok_and(|found| found.is_dir()) {
        return Err(messages::IS_A_FOLDER.to_owned());
    }
    read_all(File::open(path).map_err(|error| explain(&error))?, limit)
}

pub fn read_all(reader: impl Read, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    reader
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| explain(&error))?;
    if bytes.len() > limit {
        return Err(messages::too_large(limit));
    }
    Ok(bytes)
}
