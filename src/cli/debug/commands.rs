//! What can be typed at the debugger's prompt.

use std::num::NonZeroU64;

use allumette::tools::debug::{BreakpointError, Move, Pause, Status};
use allumette::tools::text::{excerpt, fold, nearest};

use super::{Prompt, views};

const LISTED_MARGIN: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Step,
    Over,
    Out,
    Continue,
    Back,
    Restart,
    Break,
    Watch,
    Delete,
    Print,
    Set,
    Variables,
    Stack,
    List,
    Help,
    Quit,
}

/// Names, then the argument and the help.
#[rustfmt::skip]
const COMMANDS: &[(Command, &str, &str, &str)] = &[
    (Command::Step, "pas p step s", "[N]", "avance d'un pas, en entrant dans les appels"),
    (Command::Over, "suivant n next", "", "avance d'un pas, sans entrer dans les appels"),
    (Command::Out, "sortir finish out", "", "termine l'appel en cours"),
    (Command::Continue, "continuer c continue", "", "va jusqu'au prochain point d'arrêt"),
    (Command::Back, "reculer r back arrière retour", "[N]", "revient d'un pas, sans rien redemander"),
    (Command::Restart, "recommencer restart", "", "revient au début, avec les mêmes entrées"),
    (Command::Break, "arrêt b break", "LIGNE [si CONDITION]", "pose un point d'arrêt ; seul, les liste"),
    (Command::Watch, "surveiller w watch", "EXPRESSION", "s'arrête quand cette valeur change"),
    (Command::Delete, "enlever delete supprimer", "NUMÉRO", "enlève un point d'arrêt, une surveillance"),
    (Command::Print, "afficher print écrire", "EXPRESSION", "donne sa valeur, sans rien changer"),
    (Command::Set, "changer set", "VARIABLE ← VALEUR", "donne une autre valeur à une variable"),
    (Command::Variables, "vars variables", "", "donne toutes les variables visibles"),
    (Command::Stack, "pile bt stack where", "", "donne les appels en cours"),
    (Command::List, "liste l list", "", "montre le programme autour de cette ligne"),
    (Command::Help, "aide h help ?", "", "donne cette liste"),
    (Command::Quit, "quitter q quit exit", "", "quitte le débogueur"),
];

pub fn names() -> impl Iterator<Item = &'static str> + Clone {
    COMMANDS.iter().filter_map(|row| row.1.split(' ').next())
}

fn help() -> String {
    let lines = COMMANDS.iter().map(|(_, names, argument, help)| {
        let names: Vec<&str> = names.split(' ').take(2).collect();
        format!("  {:<33}{help}", format!("{} {argument}", names.join(", ")))
    });
    lines.collect::<Vec<_>>().join("\n")
        + "\nUne ligne vide répète le dernier déplacement, une expression seule est affichée,\net une affectation seule change sa variable."
}

impl Prompt {
    /// The move that the line asks for, if any. The error is a sentence for its author.
    pub fn obey(&mut self, line: &str, pause: &mut Pause) -> Result<Option<Move>, String> {
        // Alone, `n = 3` asks a question.
        if starts_as_assignment(line) && self.set(line, pause)? {
            return Ok(None);
        }
        let (word, argument) = first_word(line);
        let word = fold(word.trim_start_matches(':'));
        let found = COMMANDS
            .iter()
            .find(|row| row.1.split(' ').any(|name| fold(name) == word));
        let Some(&(command, _, operand, _)) = found else {
            return self.guess(line, &word, pause).map(|()| None);
        };
        let count = if argument.is_empty() {
            Some(NonZeroU64::MIN)
        } else {
            argument.parse().ok()
        };
        match (command, count) {
            (Command::Step, Some(count)) => return Ok(Some(Move::Steps(count))),
            // `p n`, as in other debuggers.
            (Command::Step, None) if word == "p" => self.print(argument, pause),
            (Command::Back, Some(_)) if pause.is_at_start => {
                return Err("C'est déjà le début du programme.".to_owned());
            }
            (Command::Back, Some(count)) => return Ok(Some(Move::Back(count))),
            (Command::Step | Command::Back, None) => self.guess(line, &word, pause)?,
            (Command::Break, _) if argument.is_empty() => self.say(&views::guards(pause)),
            (Command::Break, _) => self.add_breakpoint(argument, pause)?,
            (Command::Watch | Command::Print | Command::Set | Command::Delete, _)
                if argument.is_empty() =>
            {
                return Err(format!("Il manque quelque chose : {line} {operand}."));
            }
            (Command::Watch, _) => self.add_watch(argument, pause),
            (Command::Print, _) => self.print(argument, pause),
            (Command::Set, _) => {
                if !self.set(argument, pause)? {
                    return Err(
                        "Il faut une affectation, par exemple « changer n ← 3 ».".to_owned()
                    );
                }
            }
            (Command::Delete, _) => self.remove(argument, pause)?,
            // `n + 1` is no `next`.
            _ if !argument.is_empty() => self.guess(line, &word, pause)?,
            (Command::Out, _) if pause.depth() == 0 => {
                return Err("Aucun appel n'est en cours.".to_owned());
            }
            (Command::Out, _) => return Ok(Some(Move::Out)),
            (Command::Over, _) => return Ok(Some(Move::Over)),
            (Command::Continue, _) => return Ok(Some(Move::Continue)),
            (Command::Restart, _) => return Ok(Some(Move::Restart)),
            (Command::Quit, _) => return Ok(Some(Move::Quit)),
            (Command::Variables, _) => self.say(&views::variables(pause)),
            (Command::Stack, _) => self.say(&views::stack(pause)),
            (Command::List, _) => self.say(&views::source(pause, LISTED_MARGIN)),
            (Command::Help, _) => self.say(&help()),
        }
        Ok(None)
    }

    /// A line that is no command is an expression, or a misspelt command.
    fn guess(&mut self, line: &str, word: &str, pause: &Pause) -> Result<(), String> {
        if let Some(meant) = nearest(word, names()).filter(|_| !pause.is_expression(line)) {
            let line = excerpt(line);
            return Err(format!(
                "« {line} » n'est pas compris : vouliez-vous « {meant} » ? « aide » donne les commandes."
            ));
        }
        self.print(line, pause);
        Ok(())
    }

    /// Returns whether the text is an assignment.
    fn set(&mut self, text: &str, pause: &mut Pause) -> Result<bool, String> {
        if !matches!(pause.status, Status::Running) {
            return Err("Le programme ne peut plus avancer : « reculer » d'abord, pour changer une variable.".to_owned());
        }
        match pause.set(text) {
            Some(Ok(target)) => self.print(&target, pause),
            Some(Err(fault)) => self.show(&fault),
            None => return Ok(false),
        }
        Ok(true)
    }

    fn print(&mut self, expression: &str, pause: &Pause) {
        match pause.evaluate(expression) {
            Ok(value) => self.say(&format!("{expression} = {value}")),
            Err(fault) => self.show(&fault),
        }
    }

    fn add_watch(&mut self, expression: &str, pause: &mut Pause) {
        match pause.add_watch(expression) {
            Ok(number) => self.say(&format!("Surveillance {number} : {expression}.")),
            Err(fault) => self.show(&fault),
        }
    }

    /// `12`, `outils.algo:12` or `12 si n = 0`.
    fn add_breakpoint(&mut self, argument: &str, pause: &mut Pause) -> Result<(), String> {
        let (place, rest) = first_word(argument);
        let (file, line) = place
            .rsplit_once(':')
            .map_or((None, place), |(file, line)| (Some(file), line));
        let line: usize = line.parse().map_err(
            |_| "Il faut un numéro de ligne, par exemple « arrêt 12 » ou « arrêt 12 si n = 0 ».",
        )?;
        let condition = ["si ", "if "]
            .iter()
            .find_map(|word| rest.strip_prefix(word))
            .unwrap_or(rest);
        match pause.add_breakpoint(file, line, Some(condition).filter(|text| !text.is_empty())) {
            Ok((number, line)) => self.say(&format!("Point d'arrêt {number} à la ligne {line}.")),
            Err(BreakpointError::Unreadable(fault)) => self.show(&fault),
            Err(BreakpointError::NothingToRun) => {
                return Err(format!(
                    "Il n'y a rien à exécuter à partir de la ligne {line}."
                ));
            }
            Err(BreakpointError::NotACondition) => {
                return Err(format!(
                    "« {condition} » n'est pas une condition : écrivez par exemple « {condition} = 0 »."
                ));
            }
        }
        Ok(())
    }

    fn remove(&mut self, number: &str, pause: &mut Pause) -> Result<(), String> {
        if !number
            .parse()
            .is_ok_and(|number| pause.remove_guard(number))
        {
            return Err("Aucun point d'arrêt n'a ce numéro : « arrêt » les liste.".to_owned());
        }
        self.say("C'est enlevé.");
        Ok(())
    }
}

/// And the rest.
fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace)
        .map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// An arrow comes after one word, such as `n` or `t[2]`.
fn starts_as_assignment(line: &str) -> bool {
    let target = ["←", "<-", ":=", "ß"]
        .iter()
        .filter_map(|arrow| line.find(arrow))
        .min()
        .map(|end| &line[..end]);
    target
        .and_then(|target| target.split('[').next())
        .is_some_and(|name| name.split_whitespace().count() == 1)
}
