//! The report of a search, in French.

use super::{Chance, Ending, LongRoute, Report, Trap};
use crate::diagnostic::{counted, listed};
use crate::tools::outline::Line::{self, Detail, Gap, Sentence};
use crate::tools::search::Failure;
use crate::tools::shares::{percent, share};

const SHOWN_ENDINGS: usize = 30;

impl Report {
    pub fn outline(&self, goal: Option<&str>) -> Vec<Line<'_>> {
        let mut lines = self.completeness();
        lines.extend(self.heading(self.endings.len(), "Fins", "Aucune fin"));
        for Ending { line, route } in self.endings.iter().take(SHOWN_ENDINGS) {
            let ending = if line.is_empty() {
                "(sans rien écrire)".to_owned()
            } else {
                format!("« {line} »")
            };
            lines.extend([Detail(ending), Line::Route(route)]);
        }
        if self.endings.len() > SHOWN_ENDINGS {
            lines.push(Line::Omitted(self.endings.len() - SHOWN_ENDINGS));
        }
        lines.extend(self.heading(self.errors.len(), "Erreurs", "Aucune erreur"));
        for Failure { error, route, .. } in &self.errors {
            lines.extend([Line::Error(error), Line::Route(route)]);
        }
        lines.extend(self.heading(self.stuck.len(), "Blocages", "Aucun blocage"));
        for Trap { message, route, .. } in &self.stuck {
            lines.extend([Detail(message.clone()), Line::Route(route)]);
        }
        if self.complete {
            lines.extend(self.coverage());
        }
        if let (Some(goal), Some(chance)) = (goal, self.chance) {
            lines.extend(chance_of(goal, chance));
        }
        lines.extend(self.missed_goal(goal).map(Sentence));
        lines
    }

    /// A chance of 0 may only mean that the goal is misspelt.
    pub fn missed_goal(&self, goal: Option<&str>) -> Option<String> {
        let goal = goal.filter(|_| self.misses_goal)?;
        let searched = if self.complete {
            ""
        } else {
            " de la partie explorée"
        };
        Some(format!(
            "Aucune fin{searched} n'écrit « {goal} » après son dernier choix : vérifiez le texte donné à --goal."
        ))
    }

    fn heading(&self, count: usize, title: &str, if_none: &str) -> [Line<'_>; 2] {
        let heading = match (count, self.complete) {
            (0, true) => Sentence(format!("{if_none}.")),
            (0, false) => Sentence(format!("{if_none} dans la partie explorée.")),
            _ => Line::Title(format!("{title} ({count}) :")),
        };
        [Gap, heading]
    }

    fn completeness(&self) -> Vec<Line<'_>> {
        let states = counted(self.states, "état");
        let mut lines = vec![Line::Title(if self.complete {
            format!("Recherche complète : {states}.")
        } else {
            format!("Recherche incomplète, après {states} : on ne sait rien du reste.")
        })];
        lines.extend(self.limits.iter().cloned().map(Detail));
        if let Some(LongRoute { route, growing }) = &self.long_path {
            lines.push(Detail("Un long chemin commence ainsi :".to_owned()));
            lines.push(Line::Route(route));
            if !growing.is_empty() {
                lines.push(Detail(format!(
                    "Variables qui ne cessent de grandir sur ce chemin : {}",
                    listed(growing)
                )));
            }
        }
        if self.skipped_inputs {
            lines.push(Sentence("Une entrée du mauvais type pour un « lire » n'y est pas essayée : au clavier, elle serait redemandée.".to_owned()));
        }
        lines
    }

    fn coverage(&self) -> Vec<Line<'_>> {
        let mut lines = vec![Gap];
        if self.unreached.is_empty() && self.partly_reached.is_empty() {
            lines.push(Sentence("Toutes les lignes ont été exécutées.".to_owned()));
        }
        let groups = [
            ("Lignes jamais exécutées", &self.unreached),
            (
                "Lignes dont une partie n'est jamais exécutée",
                &self.partly_reached,
            ),
        ];
        for (title, numbers) in groups.into_iter().filter(|group| !group.1.is_empty()) {
            lines.push(Sentence(format!("{title} : {}", listed(numbers))));
        }
        lines
    }
}

fn chance_of(goal: &str, chance: Chance) -> [Line<'static>; 3] {
    let (bound, value) = match chance {
        Chance::Exact(value) => ("", value),
        Chance::AtLeast(value) => ("au moins ", value),
    };
    let (fraction, percent) = (share(value, 1.0, 9), percent(value, 4));
    [
        Gap,
        Sentence(format!(
            "Chance de finir sur « {goal} » : {bound}{fraction} ({percent}),"
        )),
        Sentence(
            "si les entrées sont choisies au mieux par quelqu'un qui voit toutes les variables."
                .to_owned(),
        ),
    ]
}
