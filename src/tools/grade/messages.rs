//! Everything that marking can say.

use crate::diagnostic::excerpt;

crate::diagnostic::messages! {
    no_case() => Error
        "cet exercice n'a aucun cas",
        "ajoutez-en un, qui commence par la ligne [[cas]]";
    checks_nothing() => Error
        "ce cas ne vérifie rien",
        "ajoutez « attendu », « sortie », ou « appel » avec « resultat »";
    result_without_call() => Error
        "ce cas a un « resultat » mais pas d'« appel »",
        "ajoutez par exemple : appel = \"pgcd(12, 18)\"";
    flood(limit) => Error
        "le programme écrit plus de {limit} Mo",
        "une boucle ne s'arrête peut-être jamais";
}

pub const SHAPE: &str = "chaque cas commence par [[cas]], puis vient une ligne par clé, sans accent ni doublon : attendu = [\"6\"]";

// Why a case fails.
pub const STOPS_WITHOUT_RESULT: &str = "le programme s'arrête sans donner de résultat";
pub const NO_RESULT: &str = "l'appel ne donne aucun résultat";
pub const OTHER_OUTPUT: &str = "la sortie n'est pas exactement celle attendue";
pub const WRITES_NO_FILE: &str = "une copie ne peut écrire dans aucun fichier";

pub fn wrong_result(got: &str, wanted: &str) -> String {
    format!(
        "l'appel donne {} au lieu de {}",
        excerpt(got),
        excerpt(wanted)
    )
}

pub fn missing(item: &str, place: &str) -> String {
    format!("il manque « {} » {place}", excerpt(item))
}

// Where it is missing.
pub const AFTER_LAST_READ: &str = "après le dernier « lire »";
pub const IN_ITS_PLACE: &str = "à sa place dans la sortie";
pub const IN_OUTPUT: &str = "dans la sortie";

/// What the value of a key must be.
pub mod kind {
    pub const CASES: &str = "une suite de cas";
    pub const TEXT: &str = "un texte";
    pub const AMOUNT: &str = "un nombre positif ou nul";
    pub const INPUTS: &str = "une liste de textes ou de nombres";
    pub const WORDS: &str = "une liste de mots ou de nombres";
    pub const LINES: &str = "un texte, ou une liste de lignes";
    pub const BOOLEAN: &str = "true ou false";
    pub const WHOLE: &str = "un entier positif ou nul";
    pub const CASES_EXAMPLE: &str = "[[cas]], avec deux paires de crochets";
}
