//! The tabs that a request came with. The page is told of each one that is looked for, whether it
//! is there or not, and so knows which changes put a result out of date.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use allumette::tools::files::{Files, Memory};

use crate::protocol::Event;
use crate::tabs::name_of;

pub struct Noting {
    files: Memory,
    told: RefCell<BTreeSet<String>>,
}

impl From<Memory> for Noting {
    fn from(files: Memory) -> Noting {
        Noting {
            files,
            told: RefCell::default(),
        }
    }
}

impl Files for Noting {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        self.files.identify(path)
    }

    fn locate(&self, written: &str, importer: Option<&Path>) -> Result<PathBuf, String> {
        let name = name_of(&importer.map_or(written.into(), |file| file.with_file_name(written)));
        if self.told.borrow_mut().insert(name.clone()) {
            Event::Uses { name: &name }.send();
        }
        self.files.locate(written, importer)
    }

    fn read(&self, file: &Path, limit: usize) -> Result<String, String> {
        self.files.read(file, limit)
    }
}
