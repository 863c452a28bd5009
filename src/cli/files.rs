//! Reading programs.

use std::path::Path;
use std::rc::Rc;

use allumette::tools::files::{Decoded, Disk, decode, not_text, read_all, read_bytes};
use allumette::tools::limits::SOURCE_BYTES;
use allumette::tools::{Compiled, Setting, compile_with};

use super::arguments::SetOptions;
use super::{Refusal, arguments, screen};

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) {
        "entrée".to_owned()
    } else {
        path.display().to_string()
    }
}

pub fn read(path: &Path) -> Result<Decoded, Refusal> {
    let bytes = if is_stdin(path) {
        read_all(std::io::stdin(), SOURCE_BYTES)
    } else {
        read_bytes(path, SOURCE_BYTES)
    };
    bytes
        .and_then(|bytes| decode(&bytes).map_err(not_text))
        .map_err(|cause| {
            let refusal = Refusal::new(format!("impossible de lire « {} » : {cause}", name(path)));
            let with_extension = Some(path.with_extension("algo"))
                .filter(|other| other.is_file())
                .map(|other| name(&other));
            match with_extension
                .or_else(|| arguments::nearest_command(&name(path)))
                .filter(|_| !path.exists())
            {
                Some(meant) => refusal.hint(format!("vouliez-vous écrire « {meant} » ?")),
                None => refusal,
            }
        })
}

/// A program's text, which can be compiled on any thread and with any settings.
pub struct Source<'a> {
    pub name: String,
    pub path: Option<&'a Path>,
    pub text: String,
    pub disk: &'a Disk,
}

impl<'a> Source<'a> {
    pub fn read(path: &'a Path, disk: &'a Disk) -> Result<Self, Refusal> {
        Ok(Source {
            name: name(path),
            path: Some(path).filter(|path| !is_stdin(path)),
            text: read(path)?.text,
            disk,
        })
    }

    pub fn compile(&self, settings: &[Setting]) -> Compiled {
        compile_with(
            settings,
            &self.name,
            self.path,
            &self.text,
            Rc::new(self.disk.clone()),
        )
    }
}

pub fn compile(path: &Path, disk: &Disk) -> Result<Compiled, Refusal> {
    Ok(Source::read(path, disk)?.compile(&[]))
}

/// `None` once its errors have been shown.
pub fn runnable(path: &Path, set: &SetOptions, disk: &Disk) -> Result<Option<Compiled>, Refusal> {
    Ok(Some(Source::read(path, disk)?.compile(&set.settings()?))
        .filter(|compiled| screen::show_before_running(&compiled.diagnostics, &compiled.sources)))
}
