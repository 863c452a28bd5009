//! `algo test`: runs a copy on the cases of an exercise.

mod exercise;
mod matching;
mod sandbox;

use std::path::Path;

use crate::diagnostic::{Diagnostic, excerpt};
use crate::eval::data::{Printer, State, Value};
use crate::eval::{Halt, Interpreter, Limits, Mode, Probe};
use crate::folder::Folder;
use crate::limits::MEGABYTE;
use crate::load::{self, Compiled, Imports};
use crate::resolve::ir::{Block, Stmt, StmtKind};
use crate::source::Sources;
use crate::{resolve, syntax};
use sandbox::Sandbox;

pub use exercise::{Case, read_exercise};

pub const LIMITS: Limits = Limits { steps: 20_000_000, memory: 64 * MEGABYTE };

pub struct Failure {
    /// On one line.
    pub reason: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

/// For each case, why it failed, if it did. `folder` is all that the copy may read.
pub fn grade(
    cases: &[Case],
    name: &str,
    path: &Path,
    text: &str,
    folder: &Folder,
    limits: Limits,
) -> Vec<Option<Failure>> {
    let compiled = load::compile(name, Some(path), text, Imports::Within(folder.clone()));
    if let Some(error) = compiled.first_error() {
        return all_failed(cases, &located(error, &compiled.sources));
    }
    let interpreter = Interpreter::new(&compiled.program, &compiled.sources, Mode::Fast, limits);
    let judge = |case: &Case| {
        let mut sandbox = Sandbox::new(case, folder);
        let outcome = match &case.call {
            Some(call) => call_alone(&compiled, call, &mut sandbox, limits),
            None => interpreter
                .run(&mut State::default(), &mut sandbox)
                .map(|()| None)
                .map_err(|halt| reason(halt, &compiled.sources)),
        };
        verdict(case, outcome, &sandbox)
    };
    cases.iter().map(judge).collect()
}

pub fn all_failed(cases: &[Case], reason: &str) -> Vec<Option<Failure>> {
    cases.iter().map(|_| Some(Failure { reason: reason.to_owned(), expected: None, actual: None })).collect()
}

fn located(error: &Diagnostic, sources: &Sources) -> String {
    match sources.file(error.span).path {
        Some(_) => format!("{} : {}", sources.place(error.span), error.message),
        None => error.message.clone(),
    }
}

fn reason(halt: Halt, sources: &Sources) -> String {
    match halt {
        Halt::Error(error) => located(&error, sources),
        _ => "le programme s'arrête sans donner de résultat".to_owned(),
    }
}

/// The call's result as `écrire` would show it. Of the main program, only the declarations run.
fn call_alone(
    compiled: &Compiled,
    call: &str,
    sandbox: &mut Sandbox,
    limits: Limits,
) -> Result<Option<String>, String> {
    let (mut sources, mut program) = (compiled.sources.clone(), compiled.program.clone());
    let written = syntax::parse_value(&sources.add("appel", None, call), &compiled.roles);
    let expr = written.and_then(|written| resolve::expression(&mut program, &sources, None, &written, false));
    let expr = expr.map_err(|error| located(&error, &sources))?;
    let mut state = State::default();
    for declaration in compiled.program.main.statements.iter().filter(|statement| is_declaration(statement)) {
        program.main = Block { statements: vec![declaration.clone()], ..Block::default() };
        // One that needs what the main program reads is left without a value.
        let _ =
            Interpreter::new(&program, &sources, Mode::General, limits).run(&mut state, &mut sandbox.muted());
        state.unwind(program.globals.variables.len());
    }
    let probe = Probe::new(program, sources, None, &expr);
    let value = probe.evaluate(&mut state, sandbox, limits).map_err(|halt| reason(halt, &probe.sources))?;
    let mut printer = Printer::new(&probe.program, &state, String::new(), sandbox::OUTPUT_BYTES);
    printer.value(&value);
    Ok((!matches!(value, Value::Unset)).then_some(printer.text))
}

/// Enough of an output to see what went wrong.
fn shortened(output: &str) -> String {
    const LINES: usize = 40;
    const BYTES: usize = 4000;
    let end = output
        .split_inclusive('\n')
        .take(LINES)
        .map(str::len)
        .sum::<usize>()
        .min(output.floor_char_boundary(BYTES));
    output[..end].to_owned() + if end < output.len() { "…" } else { "" }
}

fn is_declaration(statement: &Stmt) -> bool {
    matches!(statement.kind, StmtKind::Declare(..) | StmtKind::Assign { initial: true, .. })
}

fn verdict(case: &Case, outcome: Result<Option<String>, String>, sandbox: &Sandbox) -> Option<Failure> {
    let failure = |reason: String, expected: String, actual: &str| {
        Some(Failure { reason, expected: Some(expected), actual: Some(shortened(actual)) })
    };
    let (output, listed) = (sandbox.output.as_str(), case.expected.join(" … "));
    let result = match outcome {
        Ok(result) => result,
        Err(reason) => {
            return failure(reason, case.result.clone().or(case.output.clone()).unwrap_or(listed), output);
        }
    };
    if let Some(wanted) = &case.result {
        match result {
            None => return failure("l'appel ne donne aucun résultat".to_owned(), wanted.clone(), output),
            Some(got) if !matching::is_same_value(wanted, &got, case.tolerance) => {
                return failure(
                    format!("l'appel donne {} au lieu de {}", excerpt(&got), excerpt(wanted)),
                    wanted.clone(),
                    &got,
                );
            }
            _ => {}
        }
    }
    if let Some(wanted) = case.output.as_ref().filter(|wanted| !wanted.lines().eq(output.lines())) {
        return failure("la sortie n'est pas exactement celle attendue".to_owned(), wanted.clone(), output);
    }
    let searched = if case.everywhere { output } else { &output[sandbox.last_read..] };
    let missing = matching::first_missing(&case.expected, searched, case.tolerance)?;
    let is_earlier = matching::first_missing(&case.expected, output, case.tolerance).is_none();
    let place = if is_earlier {
        " après le dernier « lire »"
    } else if missing > 0 {
        " à sa place dans la sortie"
    } else {
        " dans la sortie"
    };
    failure(format!("il manque « {} »{place}", excerpt(&case.expected[missing])), listed, output)
}
