//! What can be said of any TOML file.

crate::diagnostic::messages! {
    not_toml(hint) => Error "ce passage n'est pas du TOML valable", "{hint}";
    unknown_key(key, known) => Error "la clé « {key} » n'existe pas", "les clés sont ici : {known}";
    key_twice(key) => Error "la clé « {key} » est donnée deux fois", "les majuscules et les accents ne comptent pas : gardez-en une seule";
    wrong_kind(key, kind, example) => Error "« {key} » doit être {kind}", "par exemple : {example}";
    unknown_version(version, known) => Error
        "la version {version} de ce format n'est pas connue",
        "ce programme lit la version {known} : mettez-le à jour";
}
