//! The report of a search, in French.

use std::fmt::Write;

use allumette::tools::explore::{Chance, Ending, LongRoute, Report, Trap};
use allumette::tools::search::{Failure, Route};
use allumette::tools::text::{counted, listed, visible};
use allumette::tools::{Sources, render};

use crate::cli::screen;
use crate::cli::shares::{percent, share};

/// JSON has them all.
const SHOWN_ENDINGS: usize = 30;

pub fn draw(report: &Report, goal: Option<&str>, sources: &Sources) -> String {
    let colour = screen::has_colour(&std::io::stdout());
    let mut page = Page {
        text: String::new(),
    };
    page.completeness(report);
    let nothing = |what: &str| {
        if report.complete {
            format!("{what}.")
        } else {
            format!("{what} dans la partie explorée.")
        }
    };
    page.heading(report.endings.len(), "Fins", &nothing("Aucune fin"));
    for Ending { line, route } in report.endings.iter().take(SHOWN_ENDINGS) {
        page.line(&if line.is_empty() {
            "  (sans rien écrire)".to_owned()
        } else {
            format!("  « {line} »")
        });
        page.route(route);
    }
    if report.endings.len() > SHOWN_ENDINGS {
        page.line(&format!(
            "  … et {}, que --json donne",
            counted(report.endings.len() - SHOWN_ENDINGS, "autre")
        ));
    }
    page.heading(report.errors.len(), "Erreurs", &nothing("Aucune erreur"));
    for Failure { error, route, .. } in &report.errors {
        render(error, sources, colour)
            .lines()
            .for_each(|line| page.text += &format!("  {line}\n"));
        page.route(route);
    }
    page.heading(report.stuck.len(), "Blocages", &nothing("Aucun blocage"));
    for Trap { message, route, .. } in &report.stuck {
        page.line(&format!("  {message}"));
        page.route(route);
    }
    if report.complete {
        page.coverage(report);
    }
    if let (Some(goal), Some(chance)) = (goal, &report.chance) {
        page.chance(goal, chance);
    }
    if let Some(notice) = missed_goal(report, goal) {
        page.line(&notice);
    }
    page.text
}

/// A chance of 0 may only mean that the goal is misspelt.
pub fn missed_goal(report: &Report, goal: Option<&str>) -> Option<String> {
    let goal = goal.filter(|_| report.misses_goal)?;
    let searched = if report.complete {
        ""
    } else {
        " de la partie explorée"
    };
    Some(format!(
        "Aucune fin{searched} n'écrit « {goal} » après son dernier choix : vérifiez le texte donné à --goal."
    ))
}

struct Page {
    text: String,
}

impl Page {
    fn line(&mut self, line: &str) {
        let _ = writeln!(self.text, "{}", visible(line));
    }

    fn heading(&mut self, count: usize, title: &str, if_none: &str) {
        self.line(&if count == 0 {
            format!("\n{if_none}")
        } else {
            format!("\n{title} ({count}) :")
        });
    }

    fn route(&mut self, route: &Route) {
        let inputs =
            (!route.inputs.is_empty()).then(|| format!("entrées : {}", listed(&route.inputs)));
        let draws =
            (!route.draws.is_empty()).then(|| format!("tirages : {}", listed(&route.draws)));
        let choices: Vec<String> = inputs.into_iter().chain(draws).collect();
        if !choices.is_empty() {
            self.line(&format!("    {}", choices.join(" ; ")));
        }
        self.line(&format!("    pour rejouer : {}", route.command));
    }

    fn completeness(&mut self, report: &Report) {
        let states = counted(report.states, "état");
        if report.complete {
            self.line(&format!("Recherche complète : {states}."));
        } else {
            self.line(&format!(
                "Recherche incomplète, après {states} : on ne sait rien du reste."
            ));
        }
        for limit in &report.limits {
            self.line(&format!("  {limit}"));
        }
        if let Some(LongRoute { route, growing }) = &report.long_path {
            self.line("  Un long chemin commence ainsi :");
            self.route(route);
            if !growing.is_empty() {
                self.line(&format!(
                    "  Variables qui ne cessent de grandir sur ce chemin : {}",
                    listed(growing)
                ));
            }
        }
        if report.skipped_inputs {
            self.line("Une entrée du mauvais type pour un « lire » n'y est pas essayée : au clavier, elle serait redemandée.");
        }
    }

    fn coverage(&mut self, report: &Report) {
        self.line("");
        if report.unreached.is_empty() && report.partly_reached.is_empty() {
            self.line("Toutes les lignes ont été exécutées.");
        }
        let groups = [
            ("Lignes jamais exécutées", &report.unreached),
            (
                "Lignes dont une partie n'est jamais exécutée",
                &report.partly_reached,
            ),
        ];
        for (title, lines) in groups.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            self.line(&format!("{title} : {}", listed(lines)));
        }
    }

    fn chance(&mut self, goal: &str, chance: &Chance) {
        let (bound, value) = match *chance {
            Chance::Exact(value) => ("", value),
            Chance::AtLeast(value) => ("au moins ", value),
        };
        let (fraction, percent) = (share(value, 1.0, 9), percent(value, 4));
        self.line(&format!(
            "\nChance de finir sur « {goal} » : {bound}{fraction} ({percent}),"
        ));
        self.line(
            "si les entrées sont choisies au mieux par quelqu'un qui voit toutes les variables.",
        );
    }
}
