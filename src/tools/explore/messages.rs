//! Everything that a search can say.

use super::{Limit, Options, Stuck};
use crate::diagnostic::{counted, excerpt};
use crate::limits::MEGABYTE;
use crate::source::Sources;

crate::diagnostic::messages! {
    no_inputs() => Error
        "ce programme lit une valeur, mais on ne sait pas lesquelles essayer",
        "ajoutez par exemple --inputs 0..4 ou --inputs oui,non";
}

impl Stuck {
    pub fn describe(self, sources: &Sources) -> String {
        let (place, text) = (
            sources.place(self.span()),
            excerpt(sources.slice(self.span())),
        );
        match self {
            Stuck::Loop(_) => {
                format!(
                    "{place} : le programme repasse sans fin par « {text} », sans que rien ne change"
                )
            }
            Stuck::Trap(_) => {
                format!("{place} : à partir d'ici, aucune entrée ni aucun tirage ne mène à une fin")
            }
        }
    }
}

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
            Limit::Interrupted => "la recherche a été interrompue".to_owned(),
        }
    }
}
