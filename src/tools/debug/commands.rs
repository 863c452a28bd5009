//! What can be typed at the debugger's prompt.

use super::expressions::Watched;
use super::{Debugger, Desk, Goal, Guard};
use crate::diagnostic::{excerpt, nearest};
use crate::eval::data::State;
use crate::resolve::ir::{RoutineId, StmtKind};
use crate::source::{Span, fold};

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
    (Command::Variables, "vars variables", "", "donne toutes les variables visibles"),
    (Command::Stack, "pile bt stack where", "", "donne les appels en cours"),
    (Command::List, "liste l list", "", "montre le programme autour de cette ligne"),
    (Command::Help, "aide h help ?", "", "donne cette liste"),
    (Command::Quit, "quitter q quit exit", "", "quitte le débogueur"),
];

pub fn command_names() -> impl Iterator<Item = &'static str> + Clone {
    COMMANDS.iter().filter_map(|row| row.1.split(' ').next())
}

fn help() -> String {
    let lines = COMMANDS.iter().map(|(_, names, argument, help)| {
        let names: Vec<&str> = names.split(' ').take(2).collect();
        format!("  {:<33}{help}", format!("{} {argument}", names.join(", ")))
    });
    lines.collect::<Vec<_>>().join("\n")
        + "\nUne ligne vide répète le dernier déplacement, et une expression seule est affichée."
}

impl Debugger<'_> {
    /// Takes commands until one of them sets a new goal.
    pub fn converse(&mut self, state: &State, has_ended: bool, desk: &mut dyn Desk) {
        self.goal = loop {
            let Some(line) = desk.command() else { break Goal::Quit };
            let line = if line.trim().is_empty() { self.last_move.clone() } else { line.trim().to_owned() };
            match self.obey(&line, state, desk) {
                Ok(Some(Goal::Steps(_) | Goal::Depth(_) | Goal::Breakpoint)) if has_ended => {
                    desk.say(
                        "Le programme ne peut plus avancer : « reculer », « recommencer » ou « quitter ».",
                    );
                }
                Ok(Some(goal)) => {
                    self.last_move = line;
                    break goal;
                }
                Ok(None) => {}
                Err(problem) => desk.say(&problem),
            }
        };
    }

    fn obey(&mut self, line: &str, state: &State, desk: &mut dyn Desk) -> Result<Option<Goal>, String> {
        let (word, argument) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let word = fold(word.trim_start_matches(':'));
        let found = COMMANDS.iter().find(|row| row.1.split(' ').any(|name| fold(name) == word));
        let count = if argument.is_empty() {
            Some(1)
        } else {
            argument.parse::<u64>().ok().filter(|count| *count > 0)
        };
        let depth = state.frames.len();
        match (found.map(|row| row.0), count) {
            (Some(Command::Step), Some(count)) => return Ok(Some(Goal::Steps(count))),
            (Some(Command::Back), Some(_)) if self.step <= 1 => {
                return Err("C'est déjà le début du programme.".to_owned());
            }
            (Some(Command::Back), Some(count)) => {
                return Ok(Some(Goal::Replay(self.step.saturating_sub(count).max(1))));
            }
            (Some(Command::Step), None) if word == "p" => self.print(argument, state, desk),
            (Some(Command::Break), _) if argument.is_empty() => desk.say(&self.list_guards()),
            (Some(Command::Break), _) => self.add_breakpoint(argument, desk)?,
            (Some(Command::Watch | Command::Print | Command::Delete), _) if argument.is_empty() => {
                return Err(format!("Il manque quelque chose : {line} {}.", found.map_or("", |row| row.2)));
            }
            (Some(Command::Watch), _) => self.add_watch(argument, state, desk),
            (Some(Command::Print), _) => self.print(argument, state, desk),
            (Some(Command::Delete), number) => {
                let guard = number.and_then(|number| self.guards.get_mut(number as usize - 1)?.take());
                guard.ok_or("Aucun point d'arrêt n'a ce numéro : « arrêt » les liste.")?;
                desk.say("C'est enlevé.");
            }
            (Some(command), _) if argument.is_empty() => match command {
                Command::Over => return Ok(Some(Goal::Depth(depth))),
                Command::Out => {
                    return Ok(Some(Goal::Depth(depth.checked_sub(1).ok_or("Aucun appel n'est en cours.")?)));
                }
                Command::Continue => return Ok(Some(Goal::Breakpoint)),
                Command::Restart => return Ok(Some(Goal::Replay(1))),
                Command::Quit => return Ok(Some(Goal::Quit)),
                Command::Variables => desk.say(&self.variables(state)),
                Command::Stack => desk.say(&self.stack(state)),
                Command::List => desk.say(&self.source(8)),
                _ => desk.say(&help()),
            },
            _ => match nearest(&word, command_names())
                .filter(|_| Watched::new(self.compiled, state.routine(), line).is_err())
            {
                Some(meant) => {
                    return Err(format!(
                        "« {} » n'est pas compris : vouliez-vous « {meant} » ? « aide » donne les commandes.",
                        excerpt(line)
                    ));
                }
                None => self.print(line, state, desk),
            },
        }
        Ok(None)
    }

    fn read_expression(
        &self,
        routine: Option<RoutineId>,
        text: &str,
        desk: &mut dyn Desk,
    ) -> Option<Watched> {
        Watched::new(self.compiled, routine, text)
            .inspect_err(|failure| desk.show(&failure.0, &failure.1))
            .ok()
    }

    fn print(&self, text: &str, state: &State, desk: &mut dyn Desk) {
        let Some(watched) = self.read_expression(state.routine(), text, desk) else { return };
        match watched.value(state, self.limits) {
            Ok(value) => desk.say(&format!("{text} = {value}")),
            Err(error) => desk.show(&error, watched.sources()),
        }
    }

    fn add_watch(&mut self, text: &str, state: &State, desk: &mut dyn Desk) {
        let Some(watched) = self.read_expression(state.routine(), text, desk) else { return };
        let last = watched.value(state, self.limits).ok();
        self.guards.push(Some(Guard::Change { watched, last }));
        desk.say(&format!("Surveillance {} : {text}.", self.guards.len()));
    }

    fn add_breakpoint(&mut self, argument: &str, desk: &mut dyn Desk) -> Result<(), String> {
        let (place, condition) = argument
            .split_once(char::is_whitespace)
            .map_or((argument, ""), |(place, rest)| (place, rest.trim()));
        let (file, line) = place.rsplit_once(':').unwrap_or((&self.compiled.sources.main().name, place));
        let line: usize = line
            .parse()
            .map_err(|_| "Il faut un numéro de ligne, par exemple « arrêt 12 » ou « arrêt 12 si n = 0 ».")?;
        let (routine, span) = self
            .first_step_from(file, line)
            .ok_or_else(|| format!("Il n'y a rien à exécuter à partir de la ligne {line}."))?;
        let condition =
            match ["si ", "if "].iter().find_map(|word| condition.strip_prefix(word)).unwrap_or(condition) {
                "" => None,
                text => match self.read_expression(routine, text, desk) {
                    Some(watched) if watched.may_be_condition => Some(watched),
                    Some(_) => {
                        return Err(format!(
                            "« {text} » n'est pas une condition : écrivez par exemple « {text} = 0 »."
                        ));
                    }
                    None => return Ok(()),
                },
            };
        let (file, line) = (self.compiled.sources.file(span), self.compiled.sources.line(span));
        self.guards.push(Some(Guard::Line { place: file.line_span(line), condition }));
        desk.say(&format!("Point d'arrêt {} à la ligne {line}.", self.guards.len()));
        Ok(())
    }

    /// The first place to stop on this line or after it, with its routine.
    fn first_step_from(&self, file: &str, line: usize) -> Option<(Option<RoutineId>, Span)> {
        let (sources, mut steps) = (&self.compiled.sources, Vec::new());
        for (routine, body) in self.compiled.program.bodies() {
            body.walk(&mut |statement| match statement.kind {
                StmtKind::If { .. } | StmtKind::While(_) | StmtKind::Repeat { .. } => {
                    steps.extend(statement.expressions().iter().map(|condition| (routine, condition.span)))
                }
                _ => steps.push((routine, statement.span)),
            });
        }
        let is_after = |span: Span| {
            std::path::Path::new(&sources.file(span).name).ends_with(file) && sources.line(span) >= line
        };
        steps.into_iter().filter(|step| is_after(step.1)).min_by_key(|step| step.1)
    }

    fn list_guards(&self) -> String {
        let lines = self.guards.iter().enumerate().filter_map(|(index, guard)| {
            let text = match guard.as_ref()? {
                Guard::Line { place, condition } => {
                    let condition = condition.as_ref().map(|condition| format!(" si {}", condition.text));
                    format!("ligne {}{}", self.compiled.sources.line(*place), condition.unwrap_or_default())
                }
                Guard::Change { watched, .. } => format!("quand « {} » change", watched.text),
            };
            Some(format!("  {} : {text}", index + 1))
        });
        lines
            .reduce(|all, line| all + "\n" + &line)
            .unwrap_or_else(|| "Aucun point d'arrêt : « arrêt 12 » en pose un à la ligne 12.".to_owned())
    }
}
