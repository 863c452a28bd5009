//! The choices that lead somewhere, and a command that replays them.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, listed};
use crate::load::{Compiled, Setting};
use crate::source::Sources;
use crate::tools::check::Place;
use crate::tools::shell::Shell;
use crate::tools::tape::Answer;

#[derive(Serialize)]
pub struct Route {
    pub inputs: Vec<String>,
    pub draws: Vec<i64>,
    /// Replays them, in the system's shell.
    pub command: String,
}

/// An error, and a way to it.
#[derive(Serialize)]
pub struct Failure {
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub route: Route,
    #[serde(skip)]
    pub error: Diagnostic,
}

impl Failure {
    pub(crate) fn new(error: &Diagnostic, route: Route, sources: &Sources) -> Failure {
        Failure {
            message: error.message.clone(),
            place: Place::of(error.span, sources),
            route,
            error: error.clone(),
        }
    }
}

impl Route {
    pub(crate) fn new(choices: &[Answer], compiled: &Compiled) -> Route {
        let (mut inputs, mut draws) = (Vec::new(), Vec::new());
        for choice in choices {
            match choice {
                Answer::Line(line) | Answer::Move(_, Some(line)) => inputs.push(line.to_string()),
                Answer::Move(rank, None) => inputs.push(format!("#{}", rank + 1)),
                Answer::Draw(value) => draws.push(*value),
                // The input ends after its last line, and a search never draws a real.
                Answer::EndOfInput | Answer::Real(_) => {}
            }
        }
        Route {
            command: command(&inputs, &draws, compiled),
            inputs,
            draws,
        }
    }

    /// In French. `None` if it makes no choice.
    pub fn choices(&self) -> Option<String> {
        let inputs =
            (!self.inputs.is_empty()).then(|| format!("entrées : {}", listed(&self.inputs)));
        let draws = (!self.draws.is_empty()).then(|| format!("tirages : {}", listed(&self.draws)));
        inputs
            .into_iter()
            .chain(draws)
            .reduce(|inputs, draws| format!("{inputs} ; {draws}"))
    }
}

fn command(inputs: &[String], draws: &[i64], compiled: &Compiled) -> String {
    let shell = Shell::USUAL;
    let mut words = ["algo", "run", &compiled.sources.main().name]
        .map(str::to_owned)
        .to_vec();
    for Setting { name, value } in &compiled.settings {
        words.extend(["--set".to_owned(), format!("{name}={value}")]);
    }
    if !draws.is_empty() {
        words.extend(["--draws".to_owned(), listed(draws).replace(' ', "")]);
    }
    match shell {
        Shell::Posix if !inputs.is_empty() => {
            let printing = [&["printf", r"%s\n"].map(str::to_owned), inputs].concat();
            format!("{} | {}", shell.command(&printing), shell.command(&words))
        }
        // Windows has no pipe that both of its shells write alike.
        Shell::Posix | Shell::Windows => {
            // PowerShell would drop an empty word.
            words.extend(inputs.iter().flat_map(|input| match input.is_empty() {
                true => vec!["--typed=".to_owned()],
                false => vec!["--typed".to_owned(), input.clone()],
            }));
            shell.command(&words)
        }
    }
}
