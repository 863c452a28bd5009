//! Standard output and standard error, without the panics of `println!` on a closed pipe.

use std::io::{self, ErrorKind, IsTerminal, Write};

use allumette::tools::files::explain;
use allumette::tools::text::{is_command, visible};
use allumette::tools::{Diagnostic, Sources, check, render, render_without_place};

use super::Refusal;

pub fn has_colour(stream: &impl IsTerminal) -> bool {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    obeys_escapes(stream) && !is_refused
}

pub fn obeys_escapes(stream: &impl IsTerminal) -> bool {
    #[cfg(windows)]
    if stream.is_terminal() && !super::windows::obeys_escapes() {
        return false;
    }
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// A reader that has gone away is no error.
pub fn print(text: &str) -> Result<(), Refusal> {
    print_bytes(text.as_bytes())
}

pub fn print_bytes(bytes: &[u8]) -> Result<(), Refusal> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Refusal::new(format!(
            "impossible d'écrire le résultat : {}",
            explain(&error)
        ))),
        _ => Ok(()),
    }
}

/// serde escapes only those commands to a terminal that JSON forbids.
pub fn json(report: &impl serde::Serialize) -> String {
    let mut text = serde_json::to_string_pretty(report).expect("every key of a report is a text");
    text.push('\n');
    if !text.contains(is_command) {
        return text;
    }
    text.chars()
        .map(|c| {
            if is_command(c) {
                format!("\\u{:04x}", u32::from(c))
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// On standard error.
pub fn write_aside(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// A line on standard error. It may quote a program.
pub fn say(line: &str) {
    write_aside(&(visible(line) + "\n"));
}

pub fn complain(message: &str, hint: Option<&str>) {
    write_aside(&render_without_place(
        message,
        hint,
        has_colour(&io::stderr()),
    ));
}

pub fn show(diagnostic: &Diagnostic, sources: &Sources) {
    write_aside(&render(diagnostic, sources, has_colour(&io::stderr())));
}

/// Returns whether the program may run.
pub fn show_before_running(diagnostics: &[Diagnostic], sources: &Sources) -> bool {
    let (shown, may_run) = check::before_running(diagnostics);
    shown.for_each(|diagnostic| show(diagnostic, sources));
    may_run
}
