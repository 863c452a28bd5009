//! Writes a program back over its file, in the file's own encoding.

use std::path::Path;

use allumette::tools::files::Decoded;
use allumette::tools::limits::{MEGABYTE, SOURCE_BYTES};

use super::replace::replace;
use super::{Refusal, files, screen};

/// What came from the standard input goes to the standard output, changed or not.
pub fn rewrite(path: &Path, original: &Decoded, new: String) -> Result<(), Refusal> {
    let (name, has_changed) = (files::name(path), new != original.text);
    let own_bytes = original.encoding.encode(&new);
    let changes_encoding = own_bytes.is_none();
    let bytes = own_bytes.unwrap_or_else(|| new.into_bytes());
    if bytes.len() > SOURCE_BYTES {
        return Err(Refusal::new(format!(
            "« {name} » n'est pas réécrit : il dépasserait {} Mo",
            SOURCE_BYTES / MEGABYTE
        )));
    }
    if changes_encoding {
        screen::say(&format!(
            "{name} passe en UTF-8 : son encodage n'a pas les nouveaux signes"
        ));
    }
    if files::is_stdin(path) {
        screen::print_bytes(&bytes)?;
    } else if has_changed {
        replace(path, &bytes)?;
    }
    Ok(())
}
