//! `algo check`.

use std::path::Path;
use std::rc::Rc;

use allumette::tools::check::{self, Gravity, Problem};
use allumette::tools::explain::{Explanation, explain};
use allumette::tools::files::Disk;
use allumette::tools::fix::{Change, Fixed, fix};
use allumette::tools::text::{counted, visible};

use super::arguments::CheckArguments;
use super::rewrite::rewrite;
use super::{CommandResult, Exit, Refusal, files, screen};

pub fn check(arguments: &CheckArguments, disk: &Disk) -> CommandResult {
    let mut problems = Vec::new();
    for path in &arguments.files {
        let fixed = if arguments.fix {
            fix_file(path, disk)
        } else {
            Ok(())
        };
        match fixed.and_then(|()| files::compile(path, disk)) {
            Ok(compiled) => {
                if !arguments.json {
                    check::in_reading_order(&compiled)
                        .into_iter()
                        .for_each(|found| screen::show(found, &compiled.sources));
                }
                if arguments.explain {
                    screen::print(&visible(
                        &explain(&compiled)
                            .iter()
                            .map(explanation)
                            .collect::<String>(),
                    ))?;
                }
                problems.extend(check::problems(&compiled));
            }
            Err(refusal) => {
                if !arguments.json {
                    screen::complain(&refusal.message, refusal.hint.as_deref());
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

fn fix_file(path: &Path, disk: &Disk) -> Result<(), Refusal> {
    if files::is_stdin(path) {
        return Err(
            Refusal::new("--fix corrige un fichier, pas l'entrée standard")
                .hint("enregistrez d'abord le programme dans un fichier"),
        );
    }
    let (name, original) = (files::name(path), files::read(path)?);
    let Fixed { text, changes } = fix(&name, Some(path), &original.text, Rc::new(disk.clone()));
    if !changes.is_empty() {
        rewrite(path, &original, text)?;
    }
    for Change { line, old, new } in changes {
        screen::say(&match (old.is_empty(), new.is_empty()) {
            (true, _) => format!("{name}:{line} : « {new} » est ajouté"),
            (_, true) => format!("{name}:{line} : « {old} » est retiré"),
            _ => format!("{name}:{line} : « {old} » devient « {new} »"),
        });
    }
    Ok(())
}

fn explanation(Explanation { file, decisions }: &Explanation) -> String {
    let lines = decisions.iter().map(|decision| {
        let place = decision
            .place
            .as_ref()
            .map(|place| match place.file == *file {
                true => format!(", ligne {}", place.line),
                false => format!(", {}:{}", place.file, place.line),
            });
        format!(
            "  {} : {} ({}{})\n",
            decision.subject,
            decision.choice,
            decision.reason,
            place.unwrap_or_default()
        )
    });
    format!("{file}\n{}", lines.collect::<String>())
}
