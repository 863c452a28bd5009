//! `algo completions`.

use clap::{Arg, Command};
use clap_complete::Shell;

pub fn script(shell: Shell) -> String {
    // `algo aide` is read before the rest of the command line.
    let help = Command::new("aide")
        .about("Explique un mot du langage")
        .arg(Arg::new("MOT"));
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut super::command().subcommand(help),
        "algo",
        &mut script,
    );
    let script = String::from_utf8_lossy(&script).into_owned();
    if shell == Shell::Zsh {
        with_file_or_command_first(&script)
    } else {
        script
    }
}

/// The script for zsh takes the first word for the file, and looks for a command in the second.
fn with_file_or_command_first(script: &str) -> String {
    let mut lines: Vec<&str> = script.lines().collect();
    let commands = lines
        .iter()
        .position(|line| line.starts_with("\":: :_algo_commands\""));
    if let Some(at) = commands {
        lines.splice(at - 1..=at, ["\":: :{_algo_commands; _files}\" \\"]);
    }
    lines.join("\n").replace("$line[2]", "$line[1]") + "\n"
}
