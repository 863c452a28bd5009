//! `algo run`, and `algo` without a command.

use allumette::tools::Limits;
use allumette::tools::files::Disk;
use allumette::tools::run::{self, Finished};

use super::arguments::RunArguments;
use super::console::Console;
use super::files::Source;
use super::keyboard::StandardInput;
use super::{CommandResult, Exit, game, interrupt, screen};

pub fn run(arguments: &RunArguments, disk: &Disk) -> CommandResult {
    let source = match &arguments.file {
        Some(path) => Source::read(path, disk)?,
        None => Source {
            name: "-e".to_owned(),
            path: None,
            text: arguments.code.clone().unwrap_or_default(),
            disk,
        },
    };
    let compiled = source.compile(&arguments.options.set.settings()?);
    let mut console = Console::new(
        StandardInput::or_typed(&arguments.typed),
        arguments.file.as_deref(),
        &arguments.options,
    )?;
    if !screen::show_before_running(&compiled.diagnostics, &compiled.sources) {
        return Ok(Exit::Refused);
    }
    console.sources = compiled.sources.clone();
    let limits = arguments.options.limits.or(Limits::default());
    interrupt::ask_first(true);
    if game::is_played(arguments, &compiled) {
        return game::play(arguments, &compiled, console, limits);
    }
    let Finished { outcome, memory } = run::run(&compiled, &mut console, limits);
    // The process is about to end, which frees a large state at once.
    std::mem::forget(memory);
    Ok(console.conclude(outcome))
}
