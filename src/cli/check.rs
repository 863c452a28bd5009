//! `algo check`.

use allumette::tools::check::{self, Gravity, Problem};
use allumette::tools::text::counted;

use super::arguments::CheckArguments;
use super::{Exit, Outcome, files, screen};

pub fn check(arguments: &CheckArguments) -> Outcome {
    let mut problems = Vec::new();
    for path in &arguments.files {
        match files::compile(path) {
            Ok(compiled) => {
                if !arguments.json {
                    compiled
                        .diagnostics
                        .iter()
                        .for_each(|found| screen::show(found, &compiled.sources));
                }
                problems.extend(check::problems(&compiled));
            }
            Err(refusal) => {
                if !arguments.json {
                    refusal.report();
                }
                problems.push(Problem::of_whole_file(
                    files::name(path),
                    refusal.message,
                    refusal.hint,
                ));
            }
        }
    }
    let errors = problems
        .iter()
        .filter(|problem| problem.severity == Gravity::Error)
        .count();
    if arguments.json {
        screen::print(&screen::json(&problems))?;
    } else if !problems.is_empty() {
        let warnings = problems.len() - errors;
        screen::say(&format!(
            "{}, {}",
            counted(errors, "erreur"),
            counted(warnings, "avertissement")
        ));
    } else if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
        screen::say("aucun problème trouvé");
    }
    Ok(if errors > 0 {
        Exit::Refused
    } else {
        Exit::Done
    })
}
