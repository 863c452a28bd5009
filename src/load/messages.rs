//! Everything that loading a program can say.

use crate::limits::{MEGABYTE, NESTING, SOURCE_BYTES};

crate::diagnostic::messages! {
    cannot_import(path, cause) => Error
        "impossible d'importer « {path} » : {cause}",
        "le chemin part du dossier du fichier qui importe";
    import_cycle(chain) => Error
        "ces fichiers s'importent en rond : {chain}",
        "placez ce qu'ils ont en commun dans un troisième fichier";
    no_room() => Error "le système ne laisse pas assez de mémoire pour lire un programme aussi long",
        "raccourcissez-le, ou relevez la limite (ulimit -v)";
    too_many_problems() => Error
        "il y a encore d'autres problèmes à partir d'ici",
        "corrigez d'abord les premiers";
}

pub fn imports_too_deep() -> String {
    format!("plus de {NESTING} imports sont imbriqués")
}

pub fn imports_too_large() -> String {
    format!(
        "les fichiers importés dépassent ensemble {} Mo",
        SOURCE_BYTES / MEGABYTE
    )
}
