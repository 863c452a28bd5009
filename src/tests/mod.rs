//! Tests that need the crate's insides. Each property test has a fixed seed.

mod accounting;
mod analyses;
mod chances;
mod exploration;
mod fast_paths;
mod fixes;
mod front_end;
mod fuel;
mod generator;
mod integers;
mod python;
mod reading;
mod reals;
mod reference;
mod script;
mod solving;
mod spellings;
mod textmate;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::files::NoFiles;
use crate::load::{Compiled, compile};
use script::Script;

fn for_all<S: Strategy>(
    cases: u32,
    strategy: S,
    check: impl Fn(S::Value) -> Result<(), TestCaseError>,
) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    // `PROPTEST_CASES` asks for a longer search.
    let cases = std::env::var("PROPTEST_CASES")
        .ok()
        .and_then(|cases| cases.parse().ok())
        .unwrap_or(cases);
    if let Err(failure) =
        with_deep_stack(|| TestRunner::new(Config { cases, ..config }).run(&strategy, check))
    {
        panic!("{}", failure.to_string().replace("\\n", "\n"));
    }
}

fn compiled(text: &str) -> Compiled {
    compile("essai", None, text, std::rc::Rc::new(NoFiles))
}

fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    crate::memory_probe::with_deep_stack(work).unwrap()
}
