//! `algo run`, and `algo` without a command.

use std::rc::Rc;

use allumette::tools::files::Disk;
use allumette::tools::run::{self, Finished};
use allumette::tools::{Limits, compile};

use super::arguments::RunArguments;
use super::console::Console;
use super::keyboard::StandardInput;
use super::{Exit, Outcome, files, interrupt, screen};

pub fn run(arguments: &RunArguments, disk: &Disk) -> Outcome {
    let compiled = match &arguments.file {
        Some(path) => files::compile(path, disk)?,
        None => compile(
            "-e",
            None,
            arguments.code.as_deref().unwrap_or_default(),
            Rc::new(disk.clone()),
        ),
    };
    let mut console = Console::new(
        StandardInput::new(),
        arguments.file.as_deref(),
        &arguments.options,
    )?;
    if !screen::show_before_running(&compiled.diagnostics, &compiled.sources) {
        return Ok(Exit::Refused);
    }
    console.sources = compiled.sources.clone();
    let limits = arguments.options.limits.or(Limits::default());
    interrupt::ask_first(true);
    let Finished { outcome, memory } = run::run(&compiled, &mut console, limits);
    // The process is about to end, which frees a large state at once.
    std::mem::forget(memory);
    Ok(console.conclude(outcome))
}
