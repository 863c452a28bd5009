//! `file:` addresses, as editors write them.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

/// `None` for a buffer that is no file, such as `untitled:1`.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let rest = rest.strip_prefix("//localhost").unwrap_or(rest);
    let decoded = percent_decode_str(rest).decode_utf8().ok()?;
    let local = decoded
        .strip_prefix("//")
        .filter(|path| path.starts_with('/'));
    let path = local.unwrap_or(&decoded);
    // `/c:/jeux`, unlike the share `//serveur/jeux`.
    let has_drive = cfg!(windows) && path.get(2..3) == Some(":");
    Some(PathBuf::from(if has_drive { &path[1..] } else { path }))
}

pub fn from_path(path: &Path) -> Uri {
    let escaped = |bytes| percent_encode(bytes, ESCAPED).to_string();
    if !cfg!(windows) {
        return format!("file://{}", escaped(path.as_os_str().as_encoded_bytes())).into();
    }
    let path = path.to_string_lossy().replace('\\', "/");
    let path = path.strip_prefix("//?/").unwrap_or(&path);
    let share = path.strip_prefix("UNC/").or(path.strip_prefix("//"));
    match share {
        Some(share) => format!("file://{}", escaped(share.as_bytes())),
        None => format!(
            "file:///{}",
            escaped(path.as_bytes()).replacen("%3A", ":", 1)
        ),
    }
    .into()
}
