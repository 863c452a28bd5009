//! `algo run`, and `algo` without a command.

use super::arguments::RunArguments;
use super::console::Console;
use super::keyboard::StandardInput;
use super::{Exit, Outcome, files, interrupt, screen};
use crate::eval::data::State;
use crate::eval::{Interpreter, Limits, Mode};
use crate::load::{self, Imports};

pub fn run(arguments: &RunArguments) -> Outcome {
    let compiled = match &arguments.file {
        Some(path) => files::compile(path)?,
        None => load::compile("-e", None, arguments.code.as_deref().unwrap_or_default(), Imports::Anywhere),
    };
    let mut console = Console::new(StandardInput::new(), arguments.file.as_deref(), &arguments.options)?;
    if !screen::show_before_running(&compiled.diagnostics, &compiled.sources) {
        return Ok(Exit::Refused);
    }
    console.sources = compiled.sources.clone();
    let limits = arguments.options.limits.or(Limits::default());
    let interpreter = Interpreter::new(&compiled.program, &compiled.sources, Mode::Fast, limits);
    let mut state = State::default();
    interrupt::ask_first(true);
    let outcome = interpreter.run(&mut state, &mut console);
    // The process is about to end, which frees a large state at once.
    std::mem::forget(state);
    Ok(console.conclude(outcome))
}
