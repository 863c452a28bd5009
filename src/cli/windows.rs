//! What a Unix shell and its terminal do for a command, and Windows leaves to it.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crossterm_winapi::ConsoleMode;
use win32console::console::WinConsole;

use super::arguments::Command;
use super::{Refusal, screen};

/// A console shows escapes as they are until it is told to obey them, which an old one refuses.
/// A terminal that is no console, such as Git's, sets `TERM`.
pub fn obeys_escapes() -> bool {
    const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 4;
    static OBEYS: LazyLock<bool> = LazyLock::new(|| {
        let enabled = ConsoleMode::new().and_then(|console| {
            console.set_mode(console.mode()? | ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        });
        enabled.is_ok() || std::env::var_os("TERM").is_some()
    });
    *OBEYS
}

/// In lists of files only: `-e 2*3` must stay as it is.
pub fn with_wildcards_expanded(mut command: Command) -> Result<Command, Refusal> {
    match &mut command {
        Command::Check(arguments) => expand(&mut arguments.files)?,
        Command::Fmt(arguments) => expand(&mut arguments.files)?,
        Command::Test(arguments) => expand(&mut arguments.copies)?,
        Command::Run(_)
        | Command::Explore(_)
        | Command::Solve(_)
        | Command::Simulate(_)
        | Command::Trace(_)
        | Command::Debug(_)
        | Command::Export(_) => {}
        Command::Exemples { .. } | Command::Lsp { .. } | Command::Completions { .. } => {}
    }
    Ok(command)
}

/// Replaces each path that has a `*` or a `?` with those that it matches. No name can hold either.
fn expand(paths: &mut Vec<PathBuf>) -> Result<(), Refusal> {
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..glob::MatchOptions::new()
    };
    for path in std::mem::take(paths) {
        let Some(pattern) = path
            .to_str()
            .filter(|text| text.contains(['*', '?']) && !path.exists())
        else {
            paths.push(path);
            continue;
        };
        // A bracket is an ordinary character here.
        let matches = glob::glob_with(&pattern.replace('[', "[[]"), options);
        let before = paths.len();
        paths.extend(matches.into_iter().flatten().flatten());
        if paths.len() == before {
            return Err(Refusal::new(format!(
                "aucun fichier ne correspond à « {pattern} »"
            )));
        }
    }
    Ok(())
}

/// A file that is dropped on `algo.exe`, or opened with it, gets a window that would close with the
/// program. The Explorer passes its whole path and nothing else, and starts no shell.
pub fn keep_window_open() {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let are_whole_paths =
        !arguments.is_empty() && arguments.iter().all(|each| Path::new(each).is_absolute());
    let is_watched = io::stdin().is_terminal() && io::stdout().is_terminal();
    // The list is padded with zeros.
    let is_alone = || {
        WinConsole::get_process_list()
            .is_ok_and(|all| all.iter().filter(|id| **id != 0).count() == 1)
    };
    if are_whole_paths && is_watched && is_alone() {
        screen::write_aside("\nAppuyez sur Entrée pour fermer cette fenêtre.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}
