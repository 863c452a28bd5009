//! `algo check`.

use serde_json::{Value, json};

use super::arguments::CheckArguments;
use super::{Exit, Outcome, files, screen};
use crate::diagnostic::{Diagnostic, counted};
use crate::source::Sources;

pub fn check(arguments: &CheckArguments) -> Outcome {
    let (mut problems, mut errors, mut warnings) = (Vec::new(), 0, 0);
    for path in &arguments.files {
        match files::compile(path) {
            Ok(compiled) => {
                for diagnostic in &compiled.diagnostics {
                    *if diagnostic.is_error() { &mut errors } else { &mut warnings } += 1;
                    match arguments.json {
                        true => problems.push(as_json(diagnostic, &compiled.sources)),
                        false => screen::show(diagnostic, &compiled.sources),
                    }
                }
            }
            Err(refusal) if arguments.json => {
                errors += 1;
                problems.push(json!({"file": files::name(path), "line": 1, "column": 1, "severity": "error", "message": refusal.message, "hint": refusal.hint}));
            }
            Err(refusal) => {
                errors += 1;
                refusal.report();
            }
        }
    }
    if arguments.json {
        screen::print(&format!("{:#}\n", Value::Array(problems)))?;
    } else if errors + warnings > 0 {
        screen::say(&format!("{}, {}", counted(errors, "erreur"), counted(warnings, "avertissement")));
    } else if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
        screen::say("aucun problème trouvé");
    }
    Ok(if errors > 0 { Exit::Refused } else { Exit::Done })
}

pub fn as_json(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let (file, at) = (sources.file(diagnostic.span), diagnostic.span.start);
    json!({
        "file": file.name,
        "line": file.line(at),
        "column": file.column(at),
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "message": diagnostic.message,
        "hint": diagnostic.hint,
    })
}
