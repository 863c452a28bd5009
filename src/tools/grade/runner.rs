//! Runs a copy on one case.

use super::sandbox::{self, Sandbox};
use super::suspicion::Written;
use super::{Case, CaseMark, messages, pause, verdict};
use crate::diagnostic::Diagnostic;
use crate::eval::data::{Printer, State, Value};
use crate::eval::{Halt, Interpreter, Limits, Mode};
use crate::files::Files;
use crate::load::Compiled;
use crate::resolve::ir::{Program, StmtKind};
use crate::source::{Sources, Span};
use crate::tools::expression::Expression;

/// More would bury the failure itself.
const SHOWN_WARNINGS: usize = 5;

pub struct Runner<'a> {
    compiled: &'a Compiled,
    interpreter: Interpreter<'a>,
    closing_reads: Vec<Span>,
    files: &'a dyn Files,
    limits: Limits,
}

impl<'a> Runner<'a> {
    pub fn new(compiled: &'a Compiled, files: &'a dyn Files, limits: Limits) -> Self {
        let interpreter =
            Interpreter::new(&compiled.program, &compiled.sources, Mode::Fast, limits);
        Runner {
            compiled,
            interpreter,
            closing_reads: pause::closing_reads(&compiled.program),
            files,
            limits,
        }
    }

    pub fn mark(&self, case: &Case) -> CaseMark {
        let closing_reads = if case.call.is_some() {
            &[]
        } else {
            &self.closing_reads[..]
        };
        let mut sandbox = Sandbox::new(case, closing_reads, self.files);
        let outcome = match &case.call {
            Some(call) => self.call_alone(case.setup.as_deref(), call, &mut sandbox),
            None => self
                .interpreter
                .run_once(&mut State::default(), &mut sandbox)
                .map(|()| None)
                .map_err(|halt| reason(halt, &self.compiled.sources)),
        };
        let is_judged = outcome.is_ok() && case.judges_output() && case.result.is_none();
        let mut mark = CaseMark::new(case, verdict::verdict(case, outcome, &sandbox));
        mark.written = is_judged.then(|| Written::new(case, sandbox.answer()));
        if mark.passed {
            mark.review = mark
                .written
                .as_ref()
                .and_then(|written| written.doubt(case));
            mark.if_echoed = Some(verdict::failure(
                case,
                messages::ONLY_AN_ECHO,
                verdict::answer(case),
                &sandbox.output,
            ));
        } else {
            let has_guessed = sandbox
                .warnings
                .iter()
                .any(|warning| warning.code == "first_index_guessed");
            mark.review = has_guessed.then(|| messages::FIRST_INDEX_GUESSED.to_owned());
            // Those of a run may quote its values.
            mark.warnings = self.warnings(if case.is_hidden {
                &[]
            } else {
                &sandbox.warnings
            });
        }
        mark
    }

    fn warnings(&self, of_the_run: &[Diagnostic]) -> Vec<String> {
        let sources = &self.compiled.sources;
        let mut own: Vec<&Diagnostic> = self
            .compiled
            .diagnostics
            .iter()
            .chain(of_the_run)
            .filter(|warning| sources.main().holds(warning.span))
            .collect();
        own.sort_by_key(|warning| warning.severity);
        let shown = |warning: &&Diagnostic| {
            format!("ligne {} : {}", sources.line(warning.span), warning.message)
        };
        own.iter().take(SHOWN_WARNINGS).map(shown).collect()
    }

    /// The call's result as `écrire` would show it. Of the main program, only the declarations run.
    fn call_alone(
        &self,
        setup: Option<&str>,
        call: &str,
        sandbox: &mut Sandbox,
    ) -> Result<Option<String>, String> {
        let call = Expression {
            name: "appel",
            text: call,
            scope: None,
            needs_value: false,
        };
        let read = match setup {
            Some(setup) => call.read_after(setup, self.compiled),
            None => call.read(self.compiled).map(|(probe, _)| probe),
        };
        let probe =
            read.map_err(|fault| explained(&fault.error, &self.compiled.program, &fault.sources))?;
        let mut state = State::default();
        let value = probe
            .evaluate_alone(&mut state, &mut sandbox.muted(), sandbox, self.limits)
            .map_err(|halt| reason(halt, &probe.sources))?;
        let mut printer =
            Printer::new(&probe.program, &state, String::new(), sandbox::OUTPUT_BYTES);
        printer.value(&value);
        Ok((!matches!(value, Value::Unset)).then_some(printer.text))
    }
}

/// An error that is found before running, with the usual cause of a missing result.
pub fn explained(error: &Diagnostic, program: &Program, sources: &Sources) -> String {
    let is_marked =
        |name: Span| name == error.span || error.labels.iter().any(|label| label.0 == name);
    let mut named = program
        .routines
        .iter()
        .filter(|routine| is_marked(routine.name.span));
    let prints = named.any(|routine| {
        routine
            .body
            .any(&|statement| matches!(statement.kind, StmtKind::Write { .. }))
    });
    match error.code {
        "never_returns" | "no_result" if prints => format!(
            "{} : {}",
            located(error, sources),
            messages::PRINTS_ITS_RESULT
        ),
        _ => located(error, sources),
    }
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
