//! The choices that lead somewhere, and a command that replays them.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, listed};
use crate::load::{Compiled, Setting};
use crate::source::Sources;
use crate::tools::check::Place;
use crate::tools::tape::Answer;

#[derive(Serialize)]
pub struct Route {
    pub inputs: Vec<String>,
    pub draws: Vec<i64>,
    /// Replays them, in a POSIX shell.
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
    let mut command = format!("algo run {}", quoted(&compiled.sources.main().name));
    for Setting { name, value } in &compiled.settings {
        command += &format!(" --set {}={}", quoted(name), quoted(value));
    }
    if !inputs.is_empty() {
        let inputs: Vec<String> = inputs.iter().map(|input| quoted(input)).collect();
        command = format!("printf '%s\\n' {} | {command}", inputs.join(" "));
    }
    if !draws.is_empty() {
        command += &format!(" --draws {}", listed(draws).replace(' ', ""));
    }
    command
}

fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_alphanumeric() || "-_./+,".contains(c));
    if is_plain {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}
