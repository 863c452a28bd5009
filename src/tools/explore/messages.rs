//! What an exploration says of a run that cannot end.

use super::Stuck;
use crate::diagnostic::excerpt;
use crate::source::Sources;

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
