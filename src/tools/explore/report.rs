//! A report in French.

use std::fmt::Write;

use super::{Chance, Limit, Options, Report, Stuck, Way};
use crate::diagnostic::{counted, excerpt, listed, render};
use crate::eval::data::show_real;
use crate::limits::MEGABYTE;
use crate::source::{Sources, Span};

/// JSON has them all.
const SHOWN_ENDINGS: usize = 30;

pub fn describe(report: &Report, options: &Options, sources: &Sources, colour: bool) -> String {
    let mut page = Page { text: String::new(), sources };
    page.completeness(report, options);
    let nothing = |what: &str| {
        if report.limits.is_empty() {
            format!("{what}.")
        } else {
            format!("{what} dans la partie explorée.")
        }
    };
    page.heading(report.endings.len(), "Fins", &nothing("Aucune fin"));
    for (line, way) in report.endings.iter().take(SHOWN_ENDINGS) {
        page.line(&if line.is_empty() {
            "  (sans rien écrire)".to_owned()
        } else {
            format!("  « {line} »")
        });
        page.way(way);
    }
    if report.endings.len() > SHOWN_ENDINGS {
        page.line(&format!(
            "  … et {}, que --json donne",
            counted(report.endings.len() - SHOWN_ENDINGS, "autre")
        ));
    }
    page.heading(report.errors.len(), "Erreurs", &nothing("Aucune erreur"));
    for (error, way) in &report.errors {
        render(error, sources, colour).lines().for_each(|line| page.line(&format!("  {line}")));
        page.way(way);
    }
    page.heading(report.stuck.len(), "Blocages", &nothing("Aucun blocage"));
    for (stuck, way) in &report.stuck {
        page.line(&format!("  {}", stuck.describe(sources)));
        page.way(way);
    }
    if report.limits.is_empty() {
        page.coverage(report);
    }
    if let (Some(goal), Some(chance)) = (&options.goal, &report.chance) {
        page.chance(goal, chance);
    }
    page.text
}

impl Stuck {
    pub fn span(self) -> Span {
        let (Stuck::Loop(span) | Stuck::Trap(span)) = self;
        span
    }

    pub fn describe(self, sources: &Sources) -> String {
        let (place, text) = (sources.place(self.span()), excerpt(sources.slice(self.span())));
        match self {
            Stuck::Loop(_) => {
                format!("{place} : le programme repasse sans fin par « {text} », sans que rien ne change")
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
                format!("la limite de {} est atteinte (--max-states)", counted(options.max_states, "état"))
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
                format!("{} : on ne peut pas essayer tous les tirages d'un réel", sources.place(span))
            }
            Limit::FileWritten(span) => {
                format!("{} : une exploration n'écrit dans aucun fichier", sources.place(span))
            }
            Limit::Interrupted => "la recherche a été interrompue".to_owned(),
        }
    }
}

impl Way {
    /// For a POSIX shell.
    pub fn command(&self, file: &str) -> String {
        let inputs: Vec<String> = self.inputs.iter().map(|input| quoted(input)).collect();
        let inputs =
            if inputs.is_empty() { String::new() } else { format!("printf '%s\\n' {} | ", inputs.join(" ")) };
        let draws = if self.draws.is_empty() {
            String::new()
        } else {
            format!(" --draws {}", listed(&self.draws).replace(' ', ""))
        };
        format!("{inputs}algo run {}{draws}", quoted(file))
    }
}

fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./+,".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}

struct Page<'a> {
    text: String,
    sources: &'a Sources,
}

impl Page<'_> {
    fn line(&mut self, line: &str) {
        let _ = writeln!(self.text, "{line}");
    }

    fn heading(&mut self, count: usize, title: &str, if_none: &str) {
        self.line(&if count == 0 { format!("\n{if_none}") } else { format!("\n{title} ({count}) :") });
    }

    fn way(&mut self, way: &Way) {
        let inputs = (!way.inputs.is_empty()).then(|| format!("entrées : {}", listed(&way.inputs)));
        let draws = (!way.draws.is_empty()).then(|| format!("tirages : {}", listed(&way.draws)));
        let choices: Vec<String> = inputs.into_iter().chain(draws).collect();
        if !choices.is_empty() {
            self.line(&format!("    {}", choices.join(" ; ")));
        }
        self.line(&format!("    pour rejouer : {}", way.command(&self.sources.main().name)));
    }

    fn completeness(&mut self, report: &Report, options: &Options) {
        let states = counted(report.states, "état");
        if report.limits.is_empty() {
            self.line(&format!("Recherche complète : {states}."));
        } else {
            self.line(&format!("Recherche incomplète, après {states} : on ne sait rien du reste."));
        }
        for limit in &report.limits {
            self.line(&format!("  {}", limit.describe(options, self.sources)));
        }
        if let Some((way, growing)) = &report.long_way {
            self.line("  Un long chemin commence ainsi :");
            self.way(way);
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
            ("Lignes dont une partie n'est jamais exécutée", &report.partly_reached),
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
        let shown = |value: f64, scale: f64| show_real((value * scale).round() / scale);
        let (fraction, percent) = (shown(value, 1e9), shown(100.0 * value, 1e4));
        self.line(&format!("\nChance de finir sur « {goal} » : {bound}{fraction} ({percent} %),"));
        self.line("si les entrées sont choisies au mieux par quelqu'un qui voit toutes les variables.");
    }
}
