//! Everything that the Python export can say.

crate::diagnostic::messages! {
    untranslatable(what) => Error
        "ce passage ne peut pas être traduit en Python : {what}",
        "déclarez le type des variables en jeu, ou écrivez ce passage plus simplement";
}

// Why a passage is refused.
pub const TEXT_OR_ARRAY: &str = "on ne sait pas si c'est un texte ou un tableau";
pub const ARRAYS_ORDERED: &str = "Python n'ordonne que de simples listes";
pub const MAYBE_ARRAY: &str = "on ne sait pas si c'est un tableau";
pub const NUMBERS_OR_TEXTS: &str = "on ne sait pas si ce sont des nombres ou des textes";
pub const UNKNOWN_SUM: &str = "on ne sait pas ce que ce « + » additionne";
pub const ELEMENTS_CHANGE_TYPE: &str = "les cases de ce tableau changent de type";
pub const POINTER_SHOWN: &str = "un pointeur ou un fichier ne s'y affiche pas de la même façon";
pub const PROMPT_WITH_LOOKAHEAD: &str = "une invite ne va pas avec fin_entrée()";
pub const UNKNOWN_COUNTER: &str = "le compteur de cette boucle est modifié ou d'un type inconnu";
pub const PLACE_MAY_MOVE: &str =
    "le tableau ou l'enregistrement qui contient cet endroit peut être remplacé entre-temps";
pub const KEYS_CONFUSED: &str =
    "Python confondrait les clés de ce dictionnaire, qui sont de plusieurs types";
pub const UNKNOWN_START: &str = "on ne sait pas à quel indice commence ce tableau";
pub const UNSEEN_WRITES: &str =
    "on ne saurait pas quel bout de ce tableau a servi ; donnez-lui ses deux bornes, comme [1..n]";
pub const SHARED_THEN_OWN: &str =
    "ce paramètre remplace tantôt le tableau de l'appel, tantôt le sien seulement";
pub const TOO_DEEP: &str = "il est trop long ou trop imbriqué pour Python";
pub const UNKNOWN_SEQUENCE: &str = "on ne sait pas si c'est une liste, un texte ou un dictionnaire";
pub const UNKNOWN_RECORD: &str = "on ne sait pas de quel enregistrement il s'agit";
pub const MAYBE_POINTER: &str = "on ne sait pas si c'est un pointeur";
pub const CHARACTER_SHARED: &str = "un caractère d'un texte ne se passe pas par référence";
pub const CHARACTER_CHANGED: &str = "un caractère d'un texte ne se change pas ainsi";

pub fn no_equivalent(builtin: &str) -> String {
    format!("« {builtin} » n'a pas d'équivalent ici")
}
