//! The `algo` command: arguments, terminal and files.
//!
//! Each command has a file, which reads its program, calls a tool and prints the data that comes
//! back: `algo trace somme.algo` is `trace.rs` round `tools::trace`.

mod arguments;
mod check;
mod console;
mod debug;
mod editor;
mod examples;
mod explore;
mod export;
mod files;
mod format;
mod game;
mod grade;
mod help;
mod interrupt;
mod keyboard;
mod keys;
mod latex;
mod lsp;
mod messages;
mod outline;
mod progress;
mod repl;
mod replace;
mod rewrite;
mod run;
mod screen;
mod table;
mod trace;
mod unsaved;
#[cfg(windows)]
mod windows;
mod workers;

use allumette::tools::Refusal;
use allumette::tools::files::Disk;
use std::process::ExitCode;

use allumette::tools::limits::{OutOfMemory, on_deep_stack};

use arguments::{Command, Request};

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Exit {
    Done = 0,
    /// An error while running, or a finding.
    Failed = 1,
    Refused = 2,
    Interrupted = 130,
}

type CommandResult = Result<Exit, Refusal>;

fn refuse(refusal: Refusal) -> Exit {
    screen::complain(&refusal.message, refusal.hint.as_deref());
    Exit::Refused
}

pub fn main() -> ExitCode {
    let exit = on_deep_stack(dispatch)
        .unwrap_or_else(|OutOfMemory| {
            Err(Refusal::new(OutOfMemory::MESSAGE).hint(OutOfMemory::HINT))
        })
        .unwrap_or_else(refuse);
    let exit = if interrupt::has_ended_the_command() {
        Exit::Interrupted
    } else {
        exit
    };
    #[cfg(windows)]
    if exit != Exit::Interrupted {
        windows::keep_window_open();
    }
    ExitCode::from(exit as u8)
}

fn dispatch() -> CommandResult {
    if let Some(word) = help::asked() {
        return help::help(&word);
    }
    let line = match arguments::parse()? {
        Request::Do(line) => *line,
        Request::Show(text) => return screen::print(&text).map(|()| Exit::Done),
    };
    interrupt::listen();
    let disk = &Disk {
        notation: line.notation,
    };
    let command = line.command.unwrap_or(Command::Run(line.run));
    #[cfg(windows)]
    let command = windows::with_wildcards_expanded(command)?;
    match command {
        Command::Run(arguments) if arguments.is_interactive() => repl::repl(&arguments, disk),
        Command::Run(arguments) => run::run(&arguments, disk),
        Command::Check(arguments) => check::check(&arguments, disk),
        Command::Explore(arguments) => explore::explore(&arguments, disk),
        Command::Solve(arguments) => game::solve(&arguments, disk),
        Command::Simulate(arguments) => game::simulate(&arguments, disk),
        Command::Trace(arguments) => trace::trace(&arguments, disk),
        Command::Debug(arguments) => debug::debug(&arguments, disk),
        Command::Test(arguments) => grade::test(&arguments, disk),
        Command::Fmt(arguments) => format::format(&arguments, disk),
        Command::Export(arguments) => export::export(&arguments, disk),
        Command::Exemples { folder } => examples::examples(folder.as_deref()),
        Command::Lsp { .. } => lsp::serve(disk),
        Command::Completions { shell } => {
            screen::print(&arguments::completions::script(shell)).map(|()| Exit::Done)
        }
    }
}
