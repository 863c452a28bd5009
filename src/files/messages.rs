//! Why a file cannot be used. Each cause follows « impossible d'ouvrir … : ».

use std::io::{self, ErrorKind};

use crate::limits::MEGABYTE;
use crate::source::Unreadable;

pub const NO_FILES: &str = "aucun fichier n'est accessible ici";
pub const NO_ROOM: &str = "il n'y a plus de place";
pub const NOT_FOUND: &str = "ce fichier ou son dossier n'existe pas";
pub const NOT_ORDINARY: &str = "ce n'est pas un fichier ordinaire";
pub const OUTSIDE_WINDOWS_1252: &str =
    "il est en Windows-1252, qui n'a pas tous les caractères de ce texte (enregistrez-le en UTF-8)";
pub const IS_A_FOLDER: &str = "c'est un dossier";

pub fn too_large(limit: usize) -> String {
    format!("il dépasse la limite de {} Mo", limit / MEGABYTE)
}

pub fn not_text(unreadable: Unreadable) -> String {
    let kind = match unreadable {
        Unreadable::Pdf => "un document PDF",
        Unreadable::Zip => "un document Word ou LibreOffice, ou une archive",
        Unreadable::Word => "un document Word",
        Unreadable::Rtf => "un document RTF",
        Unreadable::Image => "une image",
        Unreadable::Binary => "un fichier binaire, ou de l'UTF-16 sans marque d'ordre",
        Unreadable::Garbled(line) => {
            return format!(
                "sa ligne {line} contient un caractère mal encodé ; retapez-le, puis enregistrez le fichier en UTF-8"
            );
        }
    };
    format!("c'est {kind}, pas un fichier texte ; enregistrez-le au format « texte brut »")
}

/// The system's own messages are English.
pub fn explain(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => NOT_FOUND.to_owned(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "l'accès est refusé".to_owned()
        }
        ErrorKind::IsADirectory => IS_A_FOLDER.to_owned(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            NO_ROOM.to_owned()
        }
        ErrorKind::InvalidInput | ErrorKind::InvalidFilename => {
            "ce nom n'est pas valable".to_owned()
        }
        _ => format!(
            "le système répond par l'erreur {}",
            error.raw_os_error().unwrap_or_default()
        ),
    }
}
