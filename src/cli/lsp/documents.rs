//! The editor's open documents, and the path that each has in the workspace.

use std::path::{Path, PathBuf};

use allumette::tools::ide::{Place, Workspace};
use gen_lsp_types::{Diagnostic, Location, Uri};

use super::{places, uri};

pub struct Document {
    pub uri: Uri,
    pub path: PathBuf,
    pub version: i32,
    /// `None` until this version is checked.
    pub published: Option<Vec<Diagnostic>>,
}

#[derive(Default)]
pub struct Documents {
    /// The last to change comes last.
    pub all: Vec<Document>,
}

impl Document {
    /// A notation file may be open too, for the programs that follow it.
    pub fn is_program(&self) -> bool {
        self.path.extension().is_none_or(|end| end != "toml")
    }
}

impl Documents {
    pub fn get(&self, uri: &Uri) -> Option<&Document> {
        self.all.iter().find(|each| each.uri == *uri)
    }

    pub fn take(&mut self, uri: &Uri) -> Option<Document> {
        let at = self.all.iter().position(|each| each.uri == *uri)?;
        Some(self.all.remove(at))
    }

    pub fn is_any_unchecked(&self) -> bool {
        self.all.iter().any(|each| each.published.is_none())
    }

    /// A buffer that is no file stands in the first folder. One that is open under two addresses
    /// has two texts, and so two paths.
    pub fn free_path(&self, uri: &Uri, workspace: &Workspace) -> PathBuf {
        let folder = workspace
            .folders
            .first()
            .map_or(Path::new("."), PathBuf::as_path);
        let path = uri::to_path(uri.as_ref()).unwrap_or_else(|| folder.join("sans titre"));
        let mut path = workspace.path_of(&path);
        while self.with_path(&path).is_some() {
            path.as_mut_os_string().push("~");
        }
        path
    }

    /// The editor's own address for a file, if it has given one.
    pub fn location(&self, place: Place) -> Location {
        let known = self.with_path(&place.path).map(|open| open.uri.clone());
        Location {
            uri: known.unwrap_or_else(|| uri::from_path(&place.path)),
            range: places::range(place.range),
        }
    }

    fn with_path(&self, path: &Path) -> Option<&Document> {
        self.all.iter().find(|each| each.path == path)
    }
}
