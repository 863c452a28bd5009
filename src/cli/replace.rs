//! Writes a whole file, without ever leaving it half written.

use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use allumette::tools::files::explain;
use tempfile::NamedTempFile;

use super::{Refusal, unsaved};

/// Through a link if it is one, and with the permissions, the owner and the other names it had.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Refusal> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let refusal = |error: io::Error| {
        Refusal::new(format!(
            "impossible d'écrire « {} » : {}",
            path.display(),
            explain(&error)
        ))
    };
    match real.metadata() {
        Ok(existing) if existing.permissions().readonly() => {
            Err(refusal(io::ErrorKind::PermissionDenied.into()))
        }
        Ok(existing) if existing.is_file() => {
            let _undisturbed = unsaved::files();
            let draft = draft(&real, bytes).map_err(refusal)?;
            if can_stand_for(draft.as_file(), &existing) {
                draft
                    .as_file()
                    .set_permissions(existing.permissions())
                    .map_err(refusal)?;
                return draft
                    .persist(&real)
                    .map(drop)
                    .map_err(|failure| refusal(failure.error));
            }
            // The draft outlives a failure or a crash in the middle of this.
            let file = OpenOptions::new()
                .write(true)
                .open(&real)
                .map_err(refusal)?;
            overwrite(file, bytes).map_err(|error| match draft.keep() {
                Ok((_, kept)) => refusal(error)
                    .hint(format!("son nouveau texte est dans « {} »", kept.display())),
                Err(_) => refusal(error),
            })
        }
        _ => std::fs::write(&real, bytes).map_err(refusal),
    }
}

fn draft(real: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft = NamedTempFile::new_in(real.parent().unwrap_or(Path::new(".")))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Whether the old file has no other name, and the draft could be given its owner.
#[cfg(unix)]
fn can_stand_for(draft: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(draft, Some(old.uid()), Some(old.gid())).is_ok()
}

/// Elsewhere, the standard library does not tell.
#[cfg(not(unix))]
fn can_stand_for(_: &File, _: &Metadata) -> bool {
    false
}
