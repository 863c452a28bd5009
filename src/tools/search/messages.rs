//! Everything that a search can say.

use super::{Limit, Options};
use crate::diagnostic::{Diagnostic, counted};
use crate::limits::MEGABYTE;
use crate::source::Sources;

crate::diagnostic::messages! {
    no_inputs() => Error
        "ce programme lit une valeur, mais on ne sait pas lesquelles essayer",
        "ajoutez par exemple --inputs 0..4 ou --inputs oui,non";
    no_player() => Error "ce programme lit un coup, mais on ne sait pas qui le joue",
        "ajoutez --player et l'expression qui vaut 1 ou 2 à ce moment, par exemple --player joueur";
    player_unknown(text, cause) => Error "--player « {text} » ne dit pas ici qui doit jouer : {cause}",
        "si cette question précède la partie, donnez sa réponse avec --first";
    first_move_impossible(line, moves) => Error "--first impose « {line} », qui n'est pas un coup possible ici",
        "les coups possibles sont : {moves}";
    both_announced(first, second) => Error "cette partie se termine en écrivant à la fois « {first} » et « {second} »",
        "donnez à chaque --wins des mots qui n'annoncent que la victoire de son joueur";
}

/// Whether it is about the command's options, and not about the program.
pub fn is_about_options(error: &Diagnostic) -> bool {
    matches!(
        error.code,
        "no_inputs" | "no_player" | "player_unknown" | "both_announced" | "first_move_impossible"
    )
}

pub fn not_a_player(value: &str) -> String {
    format!("elle vaut {value}, et les joueurs sont numérotés à partir de 1")
}

pub const OUT_OF_SIGHT: &str = "ses variables n'existent pas à cet endroit";
pub const NO_VALUE: &str = "elle arrête le programme";

impl Limit {
    pub fn describe(self, options: &Options, sources: &Sources) -> String {
        match self {
            Limit::States => {
                format!(
                    "la limite de {} est atteinte (--max-states)",
                    counted(options.max_states, "état")
                )
            }
            Limit::Steps(span) => {
                format!(
                    "{} : plus de {} pas sans entrée ni tirage (--max-steps)",
                    sources.place(span),
                    options.limits.steps
                )
            }
            Limit::Memory => format!(
                "la limite de mémoire de {} Mo est atteinte (--max-memory)",
                options.limits.memory / MEGABYTE
            ),
            Limit::Effort => {
                "il y a trop de choix à essayer (--max-states relève aussi cette limite)".to_owned()
            }
            Limit::RealDraw(span) => {
                format!(
                    "{} : on ne peut pas essayer tous les tirages d'un réel",
                    sources.place(span)
                )
            }
            Limit::FileWritten(span) => {
                format!(
                    "{} : une exploration n'écrit dans aucun fichier",
                    sources.place(span)
                )
            }
            Limit::ThirdPlayer(span) => format!(
                "{} : on ne sait résoudre que les jeux à un ou deux joueurs, numérotés 1 et 2",
                sources.place(span)
            ),
            Limit::Interrupted => "la recherche a été interrompue".to_owned(),
        }
    }
}
