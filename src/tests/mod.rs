//! Property tests that need the crate's insides. Each has a fixed seed.

mod exploration;
mod front_end;
mod generator;
mod integers;
mod reference;
mod shortcuts;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::diagnostic::Diagnostic;
use crate::eval::data::State;
use crate::eval::{Halt, Interpreter, Limits, Mode, Run, World};
use crate::files::NoFiles;
use crate::files::messages::NO_FILES;
use crate::limits::with_deep_stack;
use crate::load::{Compiled, compile};
use crate::source::Span;

fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    // `PROPTEST_CASES` asks for a longer search.
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    if let Err(failure) =
        with_deep_stack(|| TestRunner::new(Config { cases, ..config }).run(&strategy, check))
    {
        panic!("{}", failure.to_string().replace("\\n", "\n"));
    }
}

fn compiled(text: &str) -> Compiled {
    compile("essai", None, text, std::rc::Rc::new(NoFiles))
}

/// Takes its inputs and its draws from one list of choices, and stops when that runs out.
#[derive(Default)]
struct Script {
    choices: Vec<i64>,
    used: usize,
    /// The choice that was missing: a draw's bounds, or `None` for an input.
    wanted: Option<Option<(i64, i64)>>,
    output: String,
    warnings: Vec<String>,
}

impl Script {
    fn run(compiled: &Compiled, mode: Mode, choices: &[i64]) -> (Script, Option<Box<Diagnostic>>) {
        let mut script = Script { choices: choices.to_vec(), ..Script::default() };
        let limits = Limits { steps: 20_000, ..Limits::default() };
        match Interpreter::new(&compiled.program, &compiled.sources, mode, limits)
            .run(&mut State::default(), &mut script)
        {
            Err(Halt::Error(error)) => (script, Some(error)),
            _ => (script, None),
        }
    }

    fn choose(&mut self, wanted: Option<(i64, i64)>) -> Run<i64> {
        self.used += 1;
        self.choices.get(self.used - 1).copied().ok_or_else(|| {
            self.wanted = Some(wanted);
            Halt::Interrupted.into()
        })
    }
}

impl World for Script {
    fn write(&mut self, text: &str, _: Span) -> Run<()> {
        self.output += text;
        Ok(())
    }

    fn read_line(&mut self, _: Span) -> Run<Option<String>> {
        Ok(Some(self.choose(None)?.to_string()))
    }

    fn is_interactive(&mut self) -> bool {
        false
    }

    fn ask_again(&mut self, _: &str) -> bool {
        false
    }

    fn only_blank_lines_left(&mut self) -> bool {
        false
    }

    fn read_file(&mut self, _: &str, _: usize, _: Span) -> Run<Result<String, String>> {
        Ok(Err(NO_FILES.to_owned()))
    }

    fn write_file(&mut self, _: &str, _: &str, _: bool, _: Span) -> Run<Result<(), String>> {
        Ok(Err(NO_FILES.to_owned()))
    }

    fn poll(&mut self) -> Run<()> {
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(format!("{} {}", warning.span.start, warning.message));
    }

    fn draw(&mut self, low: i64, high: i64, _: Span) -> Run<i64> {
        self.choose(Some((low, high)))
    }

    fn draw_real(&mut self, _: Span) -> Run<f64> {
        Ok(0.5)
    }
}
