//! The fast paths change nothing: not the output, not a warning, not an error.

mod coverage;
mod edges;
mod grammar;
mod large;
mod taken;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use proptest::prelude::*;

use super::generator::programs;
use super::{Script, compiled, for_all};
use crate::eval::{Mode, is_step_limit};
use crate::files::NoFiles;
use crate::load::{Compiled, Loader};
use crate::syntax::Entry;
use coverage::Coverage;
use grammar::GRAMMAR;

/// Inputs and draws.
const CHOICES: [i64; 12] = [2, 1, 3, 1, 2, 2, 3, 1, 1, 2, 3, 2];

#[derive(Debug, PartialEq)]
struct Observed {
    output: String,
    warnings: Vec<String>,
    /// With its offset.
    error: Option<(u32, String)>,
}

/// `None` if the run was cut short, which each mode does at its own step.
fn outcome(compiled: &Compiled, mode: Mode) -> Option<Observed> {
    let (script, error) = Script::run(compiled, mode, &CHOICES);
    if error.as_deref().is_some_and(is_step_limit) {
        return None;
    }
    let error = error.map(|error| (error.span.start, error.message));
    Some(Observed {
        output: script.output,
        warnings: script.warnings,
        error,
    })
}

fn same_in_other_modes(compiled: &Compiled, general: &Observed) -> Result<(), TestCaseError> {
    for mode in [Mode::Fast, Mode::Watched, Mode::Explored, Mode::Searched] {
        if let Some(other) = outcome(compiled, mode) {
            prop_assert_eq!(&other, general, "{:?}", mode);
        }
    }
    Ok(())
}

/// As the REPL takes it, with its last `écrire` left out, so that the value is shown.
fn as_an_entry(text: &str) -> Compiled {
    let (start, last_value) = text.rsplit_once("écrire").unwrap();
    let entry = format!("{start}{last_value}");
    Loader::new(Rc::new(NoFiles)).compile("essai", None, &entry, Entry::Typed)
}

#[test]
fn every_mode_gives_the_same_result() {
    let (ended, coverage) = (Cell::new(0), RefCell::new(Coverage::new()));
    for_all(
        4000,
        (programs(GRAMMAR, 7), prop::bool::weighted(0.1)),
        |(text, is_entry)| {
            let compiled = if is_entry {
                as_an_entry(&text)
            } else {
                compiled(&text)
            };
            prop_assert!(
                compiled.first_error().is_none(),
                "{:?}",
                compiled.first_error()
            );
            let Some(general) = outcome(&compiled, Mode::General) else {
                return Ok(());
            };
            same_in_other_modes(&compiled, &general)?;
            if general.error.is_none() {
                ended.set(ended.get() + 1);
                let (watched, _) = Script::run(&compiled, Mode::Watched, &CHOICES);
                coverage
                    .borrow_mut()
                    .add(&compiled.program, &watched.reached);
            }
            Ok(())
        },
    );

    assert!(
        ended.get() > 1500,
        "only {} programs ran to their end",
        ended.get()
    );
    let missing = coverage.into_inner().missing;
    assert!(missing.is_empty(), "no program that ended ran {missing:?}");
}

#[test]
fn large_values_behave_as_copies_and_no_node_is_freed_too_soon() {
    let ended = Cell::new(0);
    for_all(1500, programs(large::GRAMMAR, 6), |text| {
        let compiled = compiled(&text);
        prop_assert!(
            compiled.first_error().is_none(),
            "{:?}",
            compiled.first_error()
        );
        let Some(general) = outcome(&compiled, Mode::General) else {
            return Ok(());
        };
        prop_assert!(!format!("{general:?}").contains("libéré"), "{general:?}");
        ended.set(ended.get() + usize::from(general.error.is_none()));
        same_in_other_modes(&compiled, &general)
    });
    assert!(
        ended.get() > 1200,
        "only {} programs ran to their end",
        ended.get()
    );
}
