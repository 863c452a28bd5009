//! `algo explore`.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::arguments::ExploreArguments;
use super::{Exit, Outcome, Refusal, console, files, interrupt, screen};
use crate::eval::Limits;
use crate::source::{Sources, Span, composed};
use crate::tools::explore::{self, Chance, Limit, Options, Report, Way};

pub fn explore(arguments: &ExploreArguments) -> Outcome {
    let inputs = arguments.inputs.as_deref().map(explore::parse_inputs).transpose().map_err(|item| {
        Refusal::new(format!("« {item} » ne convient pas pour --inputs")).hint(
            "un intervalle va du plus petit au plus grand, comme 1..8 ou a..z, sur 100000 valeurs au plus",
        )
    })?;
    let options = Options {
        inputs: inputs.unwrap_or_default(),
        first: arguments.first.iter().map(|input| input.trim().to_owned()).collect(),
        goal: arguments.goal.as_deref().map(composed),
        max_states: arguments.max_states.unwrap_or(explore::DEFAULT_STATES).min(u32::MAX as usize),
        limits: arguments.limits.or(Limits { steps: explore::DEFAULT_STEPS, ..Limits::default() }),
        folder: console::folder_of(Some(&arguments.file), &arguments.allow_dir),
    };
    let Some(compiled) = files::runnable(&arguments.file)? else { return Ok(Exit::Refused) };
    let sources = &compiled.sources;
    let mut progress = Progress::new();
    interrupt::ask_first(true);
    let found = explore::explore(&compiled.program, sources, &options, &mut |states| progress.go_on(states));
    progress.erase();
    let report = match found {
        Ok(report) => report,
        Err(error) => {
            screen::show(&error, sources);
            return Ok(Exit::Refused);
        }
    };
    report.warnings.iter().for_each(|warning| screen::show(warning, sources));
    screen::print(&match arguments.json {
        true => format!("{:#}\n", as_json(&report, &options, sources)),
        false => explore::describe(&report, &options, sources, screen::has_colour(&io::stdout())),
    })?;
    Ok(match report.errors.is_empty() && report.stuck.is_empty() {
        _ if report.limits.contains(&Limit::Interrupted) => Exit::Interrupted,
        true => Exit::Done,
        false => Exit::Failed,
    })
}

/// A line on the terminal, once the search has lasted a moment.
struct Progress {
    next: Option<Instant>,
    is_shown: bool,
}

impl Progress {
    fn new() -> Progress {
        Progress {
            next: io::stderr().is_terminal().then(|| Instant::now() + Duration::from_millis(500)),
            is_shown: false,
        }
    }

    fn go_on(&mut self, states: usize) -> bool {
        if self.next.is_some_and(|next| Instant::now() >= next) {
            screen::write_aside(&format!("\r{states} états… (Ctrl-C arrête la recherche)"));
            (self.next, self.is_shown) = (Some(Instant::now() + Duration::from_millis(200)), true);
        }
        !interrupt::take()
    }

    fn erase(&self) {
        if self.is_shown {
            screen::write_aside(&format!("\r{:60}\r", ""));
        }
    }
}

fn as_json(report: &Report, options: &Options, sources: &Sources) -> Value {
    let finding = |mut fields: Value, way: &Way| {
        fields["inputs"] = json!(way.inputs);
        fields["draws"] = json!(way.draws);
        fields["command"] = json!(way.command(&sources.main().name));
        fields
    };
    let placed = |message: &str, span: Span| {
        let file = sources.file(span);
        json!({"message": message, "file": file.name, "line": file.line(span.start), "column": file.column(span.start)})
    };
    let endings = report.endings.iter().map(|(line, way)| finding(json!({"line": line}), way));
    let errors = report.errors.iter().map(|(error, way)| finding(placed(&error.message, error.span), way));
    let stuck =
        report.stuck.iter().map(|(stuck, way)| finding(placed(&stuck.describe(sources), stuck.span()), way));
    json!({
        "complete": report.limits.is_empty(),
        "states": report.states,
        "endings": Value::from_iter(endings),
        "errors": Value::from_iter(errors),
        "stuck": Value::from_iter(stuck),
        "unreached": report.unreached,
        "chance": match report.chance {
            Some(Chance::Exact(chance)) => crate::eval::data::show_real(chance).parse::<f64>().ok(),
            _ => None,
        },
        "limits": Value::from_iter(report.limits.iter().map(|limit| limit.describe(options, sources))),
        "long_path": report.long_way.as_ref().map(|(way, growing)| finding(json!({"growing": growing}), way)),
    })
}
