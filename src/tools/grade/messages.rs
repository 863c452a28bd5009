//! Everything that marking can say.

use indexmap::IndexSet;

use crate::diagnostic::{excerpt, listed};
use crate::syntax::ast::Name;

crate::diagnostic::messages! {
    no_case() => Error
        "cet exercice n'a aucun cas",
        "ajoutez-en un, qui commence par la ligne [[cas]]";
    checks_nothing() => Error
        "ce cas ne vérifie rien",
        "ajoutez « attendu », « dernier », « sortie », ou « appel » avec « resultat »";
    key_of_the_top(key) => Error "« {key} » vaut pour tout l'exercice, pas pour un cas", "remontez cette ligne avant le premier [[cas]]";
    unknown_construct(name, known) => Error
        "« {name} » n'est ni une construction ni une fonction du langage",
        "choisissez une fonction comme « trier », ou parmi : {known}";
    needs_call(key) => Error "ce cas a un « {key} » mais pas d'« appel »",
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

pub const PRINTS_ITS_RESULT: &str = "la fonction écrit son résultat au lieu de le retourner";
pub const NO_NUMBER: &str = "le programme n'écrit aucun nombre pour réponse";
pub const SAME_OUTPUT: &str =
    "le programme écrit la même chose pour des entrées qui ont des réponses différentes";
pub const ONLY_AN_ECHO: &str = "la valeur attendue n'est écrite que dans le rappel des entrées";
pub const NOTHING_TO_RUN: &str = "la copie n'a pas de programme principal";
pub const HIDDEN_WRONG: &str = "cas caché : la réponse n'est pas celle attendue";
pub const HIDDEN_ERROR: &str = "cas caché : le programme s'arrête sur une erreur";

// Why a teacher should look at a case.
pub const TWO_ANSWERS: &str = "le programme écrit aussi la réponse d'un autre cas";
pub const AMONG_THE_INPUTS: &str =
    "rien ne distingue la réponse des autres entrées, qui sont écrites aussi";
pub const FIRST_INDEX_GUESSED: &str =
    "la copie compte peut-être ses indices depuis 1, et non depuis 0";
pub const DENIED_ANSWER: &str = "la réponse attendue est écrite après une négation";

/// Any one of them would do.
pub fn missing_routines(names: &[&Name]) -> String {
    let quoted: IndexSet<String> = names
        .iter()
        .map(|name| format!("« {} »", excerpt(&name.text)))
        .collect();
    missing_routine(&Vec::from_iter(quoted).join(" ou "))
}

pub fn missing_routine(quoted: &str) -> String {
    format!("la copie doit définir elle-même {quoted}")
}

pub fn passed_by_empty_copy(cases: &[&str]) -> String {
    let names = listed(cases.iter().map(|name| format!("« {} »", excerpt(name))));
    format!(
        "un programme qui ne fait rien réussit {names} : ajoutez-y ce qui doit être écrit ou calculé"
    )
}

pub fn forbidden_construct(wording: &str) -> String {
    format!("l'exercice interdit d'utiliser {wording}")
}

pub fn required_construct(wording: &str) -> String {
    format!("l'exercice demande d'utiliser {wording}")
}

pub fn construct_never_called(wording: &str) -> String {
    required_construct(wording) + " : ce qui n'est jamais appelé ne compte pas"
}

pub fn forbidden_word(item: &str) -> String {
    format!("le programme ne doit pas écrire « {} »", excerpt(item))
}

pub fn wrong_last_number(got: &str, wanted: &str) -> String {
    format!(
        "le dernier nombre écrit est {} au lieu de {}",
        excerpt(got),
        excerpt(wanted)
    )
}

pub fn among_numbers(count: usize) -> String {
    format!("la réponse est écrite parmi {count} autres nombres")
}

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
pub const OUTSIDE_ANOTHER_ANSWER: &str =
    "dans la sortie, où ces mots font partie d'une autre réponse";
pub const IN_OUTPUT: &str = "dans la sortie";

/// What the value of a key must be.
pub mod kind {
    pub const CASES: &str = "une suite de cas";
    pub const TEXT: &str = "un texte";
    pub const NUMBER: &str = "un nombre";
    pub const NAMES: &str = "une liste de noms";
    pub const AMOUNT: &str = "un nombre positif ou nul";
    pub const INPUTS: &str = "une liste de textes ou de nombres";
    pub const WORDS: &str = "une liste de mots ou de nombres";
    pub const LINES: &str = "un texte, ou une liste de lignes";
    pub const BOOLEAN: &str = "true ou false";
    pub const WHOLE: &str = "un entier positif ou nul";
    pub const CASES_EXAMPLE: &str = "[[cas]], avec deux paires de crochets";
}
