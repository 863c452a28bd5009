//! Texts that stand for files, such as an editor's buffers or a page's tabs.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::{Files, beside, messages};

#[derive(Clone, Default)]
pub struct Memory {
    texts: BTreeMap<PathBuf, String>,
}

impl Memory {
    pub fn insert(&mut self, path: impl AsRef<Path>, text: impl Into<String>) {
        self.texts.insert(simplified(path.as_ref()), text.into());
    }

    pub fn remove(&mut self, path: &Path) {
        self.texts.remove(&simplified(path));
    }

    pub fn has(&self, path: &Path) -> bool {
        self.text(path).is_some()
    }

    pub fn text(&self, path: &Path) -> Option<&str> {
        self.texts.get(&simplified(path)).map(String::as_str)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.texts.keys().map(PathBuf::as_path)
    }

    /// A file that does not exist starts empty.
    pub fn text_mut(&mut self, path: impl AsRef<Path>) -> &mut String {
        self.texts.entry(simplified(path.as_ref())).or_default()
    }
}

impl Files for Memory {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        Some(simplified(path))
    }

    fn locate(&self, written: &str, importer: Option<&Path>) -> Result<PathBuf, String> {
        let path = simplified(&beside(importer, written));
        if self.texts.contains_key(&path) {
            Ok(path)
        } else {
            Err(messages::NOT_FOUND.to_owned())
        }
    }

    fn read(&self, file: &Path, limit: usize) -> Result<String, String> {
        let text = self.texts.get(file).ok_or(messages::NOT_FOUND)?;
        if text.len() > limit {
            Err(messages::too_large(limit))
        } else {
            Ok(text.clone())
        }
    }
}

/// `lib/../a.algo` is `a.algo`: there are no links here.
fn simplified(path: &Path) -> PathBuf {
    let mut simple = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if simple.file_name().is_some() => _ = simple.pop(),
            other => simple.push(other),
        }
    }
    simple
}
