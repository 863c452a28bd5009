//! What can be wrong with a game.

crate::diagnostic::messages! {
    no_input_accepted() => Error "ici, le programme n'accepte plus aucune des entrées : la partie ne peut pas finir",
        "ajoutez à --inputs les coups qui manquent, ou dites dans le programme ce qui arrive à un joueur bloqué";
}

pub const UNSETTLED_CHANCES: &str = "les chances n'ont pas pu être calculées : les parties sont trop longues, ou un joueur peut les faire durer sans fin entre deux tirages";
/// For a simulated game that two computers would never end.
pub const ENDLESS: &str = "(partie sans fin)";
pub const WRITES_NO_FILE: &str = "une simulation n'écrit dans aucun fichier";

pub fn goes_round(place: &str) -> String {
    format!(
        "{place} : un joueur peut garder la main sans fin, et on ne sait pas lesquelles de ses entrées sont des coups"
    )
}
