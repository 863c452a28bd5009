//! The REPL's commands.

use std::path::PathBuf;
use std::rc::Rc;

use allumette::tools::session::{Saved, Session};
use allumette::tools::text::{counted, excerpt, fold, nearest, visible};
use allumette::tools::{Dice, Variable};

use super::Repl;
use crate::cli::help;
use crate::cli::replace::replace;
use crate::cli::{Refusal, screen};

#[derive(Clone, Copy)]
enum Command {
    Help,
    Variables,
    Load,
    Save,
    Seed,
    Trace,
    Clear,
    Quit,
}

const PATH: &str = "FICHIER";

/// Names, then the argument and the help.
#[rustfmt::skip]
const COMMANDS: &[(Command, &str, &str, &str)] = &[
    (Command::Help, "aide help h ?", "[MOT]", "cette aide, ou celle d'un mot : :aide pour, :aide longueur"),
    (Command::Variables, "vars variables", "", "les variables et les fonctions"),
    (Command::Load, "charger load", PATH, "exécute un programme et garde ses variables"),
    (Command::Save, "sauver save", PATH, "enregistre ce qui a marché, sous forme de programme"),
    (Command::Seed, "seed graine", "N", "fixe les prochains tirages"),
    (Command::Trace, "trace", "", "montre ou cache le tableau de trace de chaque saisie"),
    (Command::Clear, "effacer clear reset", "", "oublie les variables et les fonctions"),
    (Command::Quit, "quitter quit q exit", "", "quitte, comme Ctrl-D"),
];

/// For completion: each long name, and whether a path follows it.
pub fn names() -> Vec<(String, bool)> {
    let long = |row: &'static (Command, &str, &str, &str)| {
        row.1
            .split(' ')
            .take(2)
            .map(|name| (format!(":{name}"), row.2 == PATH))
    };
    COMMANDS
        .iter()
        .flat_map(long)
        .filter(|(name, _)| name != ":variables")
        .collect()
}

fn overview() -> String {
    let lines = COMMANDS.iter().map(|(_, names, argument, help)| {
        format!(
            "  {:<18}{help}\n",
            format!(
                ":{} {argument}",
                names.split(' ').next().unwrap_or_default()
            )
        )
    });
    format!(
        "Tapez une instruction (n <- 3), une expression (n + 1) ou un bloc entier.\n\
         Tab complète, ↑ rappelle, Alt-Entrée ajoute une ligne, Ctrl-C interrompt.\n\n{}\n{}",
        lines.collect::<String>(),
        help::topics()
    )
}

impl Repl<'_> {
    /// What follows the `:`. A beginner's `aide pour` or `quitter()` needs none, unless the session has that name.
    pub fn as_command<'t>(&self, line: &'t str) -> Option<&'t str> {
        if let Some(command) = line.trim().strip_prefix(':') {
            return Some(command);
        }
        let line = line.trim().trim_end_matches("()");
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let word = fold(word);
        let is_bare = match word.as_str() {
            "aide" | "help" => {
                rest.chars().all(|c| c.is_alphabetic() || " _'".contains(c))
                    && rest.split(' ').count() <= 2
                    && !fold(rest).starts_with("recoit")
            }
            "quitter" | "quit" | "exit" => rest.is_empty(),
            _ => false,
        };
        (is_bare && !self.session.names().iter().any(|name| fold(name) == word)).then_some(line)
    }

    pub fn obey(&mut self, line: &str) -> Result<(), Refusal> {
        let (word, argument) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let Some(&(command, _, wanted, _)) = COMMANDS
            .iter()
            .find(|row| row.1.split(' ').any(|name| name == fold(word)))
        else {
            let meant = nearest(word, COMMANDS.iter().flat_map(|row| row.1.split(' ')));
            let hint = meant.map_or(
                "« :aide » donne la liste des commandes".to_owned(),
                |meant| format!("vouliez-vous écrire « :{meant} » ?"),
            );
            return Err(
                Refusal::new(format!("la commande « :{} » n'existe pas", excerpt(word))).hint(hint),
            );
        };
        let misused = || {
            Refusal::new(format!("« :{word} » ne s'emploie pas ainsi"))
                .hint(format!("écrivez : :{word} {wanted}").trim_end())
        };
        if wanted.is_empty() != argument.is_empty() && !matches!(command, Command::Help) {
            return Err(misused());
        }
        match command {
            Command::Help if argument.is_empty() => screen::print(&overview())?,
            Command::Help => screen::print(&help::about(":aide", argument)?)?,
            Command::Variables => screen::print(&visible(&self.summary()))?,
            Command::Load => self.load(&path(argument))?,
            Command::Save => self.save(path(argument))?,
            Command::Seed => {
                self.console.dice = Dice::new(argument.parse().map_err(|_| misused())?)
            }
            Command::Trace => {
                self.is_tracing = !self.is_tracing;
                screen::say(if self.is_tracing {
                    "trace activée"
                } else {
                    "trace désactivée"
                });
            }
            Command::Clear => {
                self.session =
                    Session::new(Rc::new(self.disk.clone())).setting(&self.options.set.settings()?);
                screen::say("variables et fonctions effacées");
            }
            Command::Quit => self.is_over = true,
        }
        Ok(())
    }

    /// A line for each variable and each routine.
    fn summary(&self) -> String {
        let variables = self.session.variables().into_iter().map(
            |Variable {
                 name,
                 declared_type,
                 value,
             }| {
                let ty = declared_type
                    .map(|ty| format!(" : {ty}"))
                    .unwrap_or_default();
                let value = value.map_or("(sans valeur)".to_owned(), |value| format!("= {value}"));
                format!("{name}{ty} {value}")
            },
        );
        let lines: Vec<String> = variables.chain(self.session.routines()).collect();
        if lines.is_empty() {
            "aucune variable\n".to_owned()
        } else {
            lines.join("\n") + "\n"
        }
    }

    fn save(&mut self, path: PathBuf) -> Result<(), Refusal> {
        if path.exists()
            && !self.confirms(&format!(
                "« {} » existe déjà. Le remplacer ?",
                path.display()
            ))
        {
            screen::say("rien n'est enregistré");
            return Ok(());
        }
        let Saved { text, disabled } = self.session.as_program(&path);
        replace(&path, text.as_bytes())?;
        screen::say(&format!("enregistré dans « {} »", path.display()));
        if disabled > 0 {
            screen::say(&format!(
                "en commentaire, car un fichier ne l'accepterait pas : {}",
                counted(disabled, "instruction")
            ));
        }
        Ok(())
    }
}

/// With or without quotes, and with the backslashes that completion puts before spaces.
fn path(argument: &str) -> PathBuf {
    let text = argument.trim_matches(['"', '\'']);
    let text = if cfg!(unix) {
        rustyline::completion::unescape(text, Some('\\'))
    } else {
        text.into()
    };
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(&*text),
    }
}
