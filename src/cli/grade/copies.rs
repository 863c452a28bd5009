//! Which files are copies.

use std::path::{Path, PathBuf};

use allumette::tools::check;
use allumette::tools::files::explain;

use crate::cli::{Refusal, files};

#[derive(Default)]
pub struct Gathered {
    pub copies: Vec<PathBuf>,
    /// The other files of the folders.
    pub skipped: Vec<PathBuf>,
}

impl Gathered {
    /// A file, or the programs of a folder and of its subfolders, in the order of their names.
    /// `own` are the real paths of the exercise's files, which a folder may hold too.
    pub fn add(&mut self, path: &Path, own: &[PathBuf]) -> Result<(), Refusal> {
        let refused = |cause: String| {
            Refusal::new(format!(
                "impossible de lire « {} » : {cause}",
                path.display()
            ))
        };
        if !path
            .metadata()
            .map_err(|error| refused(explain(&error)))?
            .is_dir()
        {
            self.copies.push(path.to_owned());
            return Ok(());
        }
        let mut found = files_under(path).map_err(|error| refused(explain(&error)))?;
        found.retain(|file| !file.canonicalize().is_ok_and(|real| own.contains(&real)));
        let (copies, skipped): (Vec<_>, Vec<_>) = found.into_iter().partition(|file| is_copy(file));
        self.skipped.extend(skipped);
        if copies.is_empty() {
            return Err(refused(
                "ce dossier ne contient aucun fichier .algo".to_owned(),
            ));
        }
        self.copies.extend(copies);
        Ok(())
    }

    /// The copies, and those that are not being marked but were handed in with them: the programs
    /// of each subfolder of `root` that holds a copy.
    pub fn with_neighbours(&self, root: &Path) -> Vec<PathBuf> {
        let root = root.canonicalize().unwrap_or_default();
        let subfolder = |copy: &PathBuf| {
            Some(
                root.join(
                    copy.canonicalize()
                        .ok()?
                        .strip_prefix(&root)
                        .ok()?
                        .components()
                        .next()?,
                ),
            )
        };
        let mut subfolders: Vec<PathBuf> = self.copies.iter().filter_map(subfolder).collect();
        subfolders.sort();
        subfolders.dedup();
        let neighbours = subfolders
            .iter()
            .flat_map(|folder| files_under(folder).unwrap_or_default());
        neighbours
            .filter(|file| is_copy(file))
            .chain(self.copies.clone())
            .collect()
    }
}

/// Without those that a system hides.
fn files_under(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let (mut found, mut pending) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = pending.pop() {
        for entry in folder.read_dir()?.flatten() {
            match entry.path() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                inner if entry.file_type().is_ok_and(|kind| kind.is_dir()) => pending.push(inner),
                file => found.push(file),
            }
        }
    }
    found.sort();
    Ok(found)
}

fn is_copy(file: &Path) -> bool {
    let ends_in = |file: &Path, ending: &str| {
        file.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case(ending))
    };
    let is_named_so = |file: &Path| ends_in(file, "algo") || ends_in(file, "alg");
    let holds_program =
        || file.is_file() && files::read(file).is_ok_and(|read| check::is_program(&read.text));
    is_named_so(file)
        || ends_in(file, "txt") && (is_named_so(&file.with_extension("")) || holds_program())
}
