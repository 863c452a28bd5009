//! The files that a program may reach: those of its folder, and of any other that its user allows.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use crate::limits::MEGABYTE;
use crate::source::{Unreadable, decode};

/// Errors are causes in French, to follow `impossible d'ouvrir … :`.
#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
    allowed: Vec<PathBuf>,
    hidden: Option<PathBuf>,
    /// What to say of a path that leads outside.
    outside: &'static str,
}

impl Folder {
    pub fn new(root: &Path, others: &[PathBuf], outside: &'static str) -> Folder {
        let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
        let allowed =
            others.iter().map(PathBuf::as_path).chain([root]).filter_map(|folder| folder.canonicalize().ok());
        Folder {
            allowed: allowed.collect(),
            root: root.canonicalize().unwrap_or_default(),
            hidden: None,
            outside,
        }
    }

    /// Treats one of its files as if it were outside.
    pub fn hiding(self, file: &Path) -> Folder {
        Folder { hidden: file.canonicalize().ok(), ..self }
    }

    /// The real path, once links are followed. The file itself need not exist.
    pub fn locate(&self, path: &Path) -> Result<PathBuf, String> {
        let path = self.root.join(path);
        let exists = |candidate: &&Path| candidate.symlink_metadata().is_ok();
        let known = path.ancestors().find(exists).unwrap_or(&path);
        let missing = path.strip_prefix(known).unwrap_or(Path::new(""));
        let real = known.canonicalize().map_err(|_| self.outside)?;
        let climbs = missing.components().any(|part| !matches!(part, Component::Normal(_)));
        if climbs
            || self.hidden.as_ref() == Some(&real)
            || !self.allowed.iter().any(|folder| real.starts_with(folder))
        {
            return Err(self.outside.to_owned());
        }
        // A pipe or a device could block for ever.
        if missing.as_os_str().is_empty() {
            return if real.is_file() {
                Ok(real)
            } else {
                Err("ce n'est pas un fichier ordinaire".to_owned())
            };
        }
        Ok(real.join(missing))
    }

    pub fn read(&self, path: &str, limit: usize) -> Result<String, String> {
        read_text(&self.locate(path.as_ref())?, limit)
    }

    pub fn write(&self, path: &str, text: &str, append: bool) -> Result<(), String> {
        let file = OpenOptions::new()
            .create(true)
            .write(true)
            .append(append)
            .truncate(!append)
            .open(self.locate(path.as_ref())?);
        file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| explain(&error))
    }
}

pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    if fs::metadata(path).is_ok_and(|found| found.is_dir()) {
        return Err("c'est un dossier".to_owned());
    }
    read_all(File::open(path).map_err(|error| explain(&error))?, limit)
}

pub fn read_all(reader: impl Read, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| explain(&error))?;
    if bytes.len() > limit {
        return Err(format!("il dépasse la limite de {} Mo", limit / MEGABYTE));
    }
    Ok(bytes)
}

pub fn read_text(path: &Path, limit: usize) -> Result<String, String> {
    decode(&read_bytes(path, limit)?).map(|decoded| decoded.text).map_err(not_text)
}

pub fn not_text(Unreadable(kind): Unreadable) -> String {
    format!("c'est {kind}, pas un fichier texte ; enregistrez-le au format « texte brut »")
}

/// The system's own messages are English.
pub fn explain(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => "ce fichier ou son dossier n'existe pas".to_owned(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "l'accès est refusé".to_owned(),
        ErrorKind::IsADirectory => "c'est un dossier".to_owned(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "il n'y a plus de place".to_owned()
        }
        ErrorKind::InvalidInput | ErrorKind::InvalidFilename => "ce nom n'est pas valable".to_owned(),
        _ => format!("le système répond par l'erreur {}", error.raw_os_error().unwrap_or_default()),
    }
}
