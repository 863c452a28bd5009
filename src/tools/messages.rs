//! What the tools that have no `messages.rs` of their own can say.

crate::diagnostic::messages! {
    no_value() => Error
        "cette expression arrête le programme au lieu de donner une valeur",
        "affichez plutôt une variable";
    compares_here(name) => Warning
        "« {name} » existe déjà : ici, « = » compare",
        "pour changer sa valeur, écrivez « {name} ← … » ou « {name} <- … »";
    meaning_would_change() => Error
        "ce programme ne peut pas être réécrit sans changer de sens",
        "vérifiez que ses variables ne portent pas le nom d'un mot du langage";
    replay_differs() => Error
        "le programme ne refait pas ici ce qu'il avait fait avec les mêmes entrées",
        "relancez-le depuis le début";
}
