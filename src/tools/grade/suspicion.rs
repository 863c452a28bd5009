//! Right answers that a copy may not have worked out.

use xxhash_rust::xxh3::xxh3_64;

use super::matching::Output;
use super::{Case, messages, verdict};

/// How many more numbers than the solution a copy may write without being flagged.
const SPARE_NUMBERS: usize = 5;

/// How many of its inputs it may write back for free. Each is a search through the output.
const ECHOED_INPUTS: usize = 20;

/// What is kept of a run's answer.
#[derive(Clone, Copy)]
pub struct Written {
    digest: u64,
    /// Those that are neither expected nor among the inputs.
    other_numbers: usize,
}

impl Written {
    pub fn new(case: &Case, answer: &str) -> Written {
        let inputs: Vec<String> = case
            .inputs
            .iter()
            .flat_map(|line| line.split_whitespace())
            .take(ECHOED_INPUTS)
            .map(str::to_owned)
            .collect();
        Written {
            digest: xxh3_64(answer.as_bytes()),
            other_numbers: Output::new(answer, case.tolerance)
                .other_numbers(case.expected.iter().chain(&inputs)),
        }
    }

    /// Why a teacher should look at a case that passed.
    pub fn doubt(&self, case: &Case) -> Option<String> {
        let looks_for_number = case
            .expected
            .iter()
            .any(|item| item.contains(|c: char| c.is_ascii_digit()));
        let is_pinned_down = case.output.is_some() || case.last_number.is_some();
        let allowed = case.model.map_or(0, |model| model.other_numbers) + SPARE_NUMBERS;
        (looks_for_number && !is_pinned_down && self.other_numbers > allowed)
            .then(|| messages::among_numbers(self.other_numbers))
    }
}

/// A case whose output counts, and which ran to its end.
pub struct Judged<'a> {
    pub rank: usize,
    pub case: &'a Case,
    pub written: Written,
    pub passed: bool,
}

/// The ranks of the cases that pass with an output that does not depend on their inputs.
/// A copy that errs on one input, and so writes there what is right for another, keeps that other.
pub fn unearned(runs: &[Judged]) -> Vec<usize> {
    let is_constant = runs
        .iter()
        .all(|run| run.written.digest == runs[0].written.digest);
    let has_twin = |run: &&Judged| {
        let mut twins = runs
            .iter()
            .filter(|other| other.written.digest == run.written.digest);
        twins.any(|other| (other.passed || is_constant) && need_two_answers(run.case, other.case))
    };
    runs.iter()
        .filter(|run| run.passed)
        .filter(has_twin)
        .map(|run| run.rank)
        .collect()
}

fn need_two_answers(first: &Case, second: &Case) -> bool {
    let ask_the_same = (&first.inputs, &first.setup, &first.call, first.seed)
        == (&second.inputs, &second.setup, &second.call, second.seed);
    let solution_has_one = first
        .model
        .zip(second.model)
        .is_some_and(|(a, b)| a.digest == b.digest);
    // `6` and `pgcd … 6` are one answer.
    let accepts = |case: &Case, other: &Case| {
        let answer = verdict::answer(other);
        let has_its_lines = case.output.as_ref().is_none_or(|wanted| *wanted == answer);
        has_its_lines && verdict::wrong_words(case, &answer, &answer).is_none()
    };
    !(ask_the_same || solution_has_one || accepts(first, second) || accepts(second, first))
}
