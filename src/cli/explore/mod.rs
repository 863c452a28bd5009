//! `algo explore`.

mod page;

use allumette::tools::files::Disk;
use std::io::{self, IsTerminal};
use std::rc::Rc;
use std::time::{Duration, Instant};

use allumette::tools::Limits;
use allumette::tools::explore::{self, Options};
use allumette::tools::text::composed;

use super::arguments::ExploreArguments;
use super::{Exit, Outcome, Refusal, console, files, interrupt, screen};

pub fn explore(arguments: &ExploreArguments, disk: &Disk) -> Outcome {
    let inputs = arguments.inputs.as_deref().map(explore::parse_inputs).transpose().map_err(|item| {
        Refusal::new(format!("« {item} » ne convient pas pour --inputs")).hint(
            "un intervalle va du plus petit au plus grand, comme 1..8 ou a..z, sur 100000 valeurs au plus",
        )
    })?;
    let Some(compiled) = files::runnable(&arguments.file, disk)? else {
        return Ok(Exit::Refused);
    };
    let options = Options {
        inputs: inputs.unwrap_or_default(),
        first: arguments
            .first
            .iter()
            .map(|input| input.trim().to_owned())
            .collect(),
        goal: arguments.goal.as_deref().map(composed),
        max_states: arguments
            .max_states
            .unwrap_or(explore::DEFAULT_STATES)
            .min(u32::MAX as usize),
        limits: arguments.limits.or(Limits {
            steps: explore::DEFAULT_STEPS,
            ..Limits::default()
        }),
        files: Rc::new(console::folder_of(
            Some(&arguments.file),
            &arguments.allow_dir,
        )),
    };

    let sources = &compiled.sources;
    let mut progress = Progress::new();
    interrupt::ask_first(true);
    let found = explore::explore(&compiled, &options, &mut |states| progress.go_on(states));
    progress.erase();
    let report = match found {
        Ok(report) => report,
        Err(error) => {
            screen::show(&error, sources);
            return Ok(Exit::Refused);
        }
    };
    report
        .warnings
        .iter()
        .for_each(|warning| screen::show(warning, sources));
    screen::print(&if arguments.json {
        screen::json(&report)
    } else {
        page::draw(&report, options.goal.as_deref(), sources)
    })?;
    if let Some(notice) =
        page::missed_goal(&report, options.goal.as_deref()).filter(|_| arguments.json)
    {
        screen::say(&notice);
    }
    let found_nothing = report.errors.is_empty() && report.stuck.is_empty();
    Ok(if report.was_interrupted {
        Exit::Interrupted
    } else if found_nothing {
        Exit::Done
    } else {
        Exit::Failed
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
            next: io::stderr()
                .is_terminal()
                .then(|| Instant::now() + Duration::from_millis(500)),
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
