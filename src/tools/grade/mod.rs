//! `algo test`: runs a copy on the cases of an exercise.

mod exercise;
mod matching;
mod messages;
mod report;
mod sandbox;
mod verdict;

use std::path::Path;
use std::rc::Rc;

use super::expression::Expression;
use crate::diagnostic::Diagnostic;
use crate::eval::data::{Printer, State, Value};
use crate::eval::{Halt, Interpreter, Limits, Mode};
use crate::files::Files;
use crate::limits::{COPY_TOKENS, MEGABYTE, WORKER_STACK_BYTES};
use crate::load::{self, Compiled};
use crate::source::Sources;
use crate::syntax::Entry;
use sandbox::Sandbox;

pub use exercise::{Case, read_exercise};
pub use report::{CaseMark, Mark, table};

pub const LIMITS: Limits = Limits {
    steps: 20_000_000,
    memory: 64 * MEGABYTE,
    stack: WORKER_STACK_BYTES,
};

/// `files` is all that the copy may import or read.
pub fn grade(
    cases: &[Case],
    name: &str,
    path: &Path,
    text: &str,
    files: Rc<dyn Files>,
    settings: &[load::Setting],
    limits: Limits,
) -> Mark {
    let compiled = load::Loader::new(files.clone())
        .limited_to(COPY_TOKENS)
        .setting(settings)
        .compile(name, Some(path), text, Entry::File);
    if let Some(error) = compiled.first_error() {
        return Mark::refused(name, cases, &located(error, &compiled.sources));
    }
    let interpreter = Interpreter::new(&compiled.program, &compiled.sources, Mode::Fast, limits);
    Mark::new(name, cases, |case| {
        let mut sandbox = Sandbox::new(case, &*files);
        let outcome = match &case.call {
            Some(call) => call_alone(&compiled, call, &mut sandbox, limits),
            None => interpreter
                .run(&mut State::default(), &mut sandbox)
                .map(|()| None)
                .map_err(|halt| reason(halt, &compiled.sources)),
        };
        verdict::verdict(case, outcome, &sandbox)
    })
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
        Halt::Ended | Halt::Interrupted => messages::STOPS_WITHOUT_RESULT.to_owned(),
    }
}

/// The call's result as `écrire` would show it. Of the main program, only the declarations run.
fn call_alone(
    compiled: &Compiled,
    call: &str,
    sandbox: &mut Sandbox,
    limits: Limits,
) -> Result<Option<String>, String> {
    let call = Expression {
        name: "appel",
        text: call,
        scope: None,
        needs_value: false,
    };
    let (probe, _) = call
        .read(compiled)
        .map_err(|fault| located(&fault.error, &fault.sources))?;
    let mut state = State::default();
    let value = probe
        .evaluate_alone(&mut state, &mut sandbox.muted(), sandbox, limits)
        .map_err(|halt| reason(halt, &probe.sources))?;
    let mut printer = Printer::new(&probe.program, &state, String::new(), sandbox::OUTPUT_BYTES);
    printer.value(&value);
    Ok((!matches!(value, Value::Unset)).then_some(printer.text))
}
