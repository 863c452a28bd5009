//! Right answers that a copy may not have worked out.

use super::echo::{self, Echo};
use super::matching::Output;
use super::{Case, messages, verdict};

/// How many more numbers than the solution a copy may write without being flagged.
const SPARE_NUMBERS: usize = 5;
/// How many of its inputs it may write back for free. Each is a search through the output.
const ECHOED_INPUTS: usize = 20;

/// What is kept of a run's answer.
pub struct Written {
    /// Of all of it, then of what is left without the inputs that are written back.
    digests: [u64; 2],
    /// Those that are neither expected nor among the inputs.
    other_numbers: usize,
    /// The case's rivals that it holds.
    pub rivals: Vec<String>,
    /// Some expected word only stands after a negation.
    is_denial: bool,
    pub echo: Echo,
}

impl Written {
    pub fn new(case: &Case, answer: &str) -> Written {
        let words = case.inputs.iter().flat_map(|line| line.split_whitespace());
        let inputs: Vec<String> = words.take(ECHOED_INPUTS).map(str::to_owned).collect();
        let (answer, expected) = (
            Output::new(answer, case.tolerance),
            Output::new(&verdict::answer(case), case.tolerance),
        );
        let mut echoed = echo::inputs(case);
        let echo = Echo::of(case, &echoed, &expected, &answer);
        echoed.truncate(ECHOED_INPUTS);
        echoed.retain(|input| !expected.has_all(std::slice::from_ref(input), false));
        Written {
            digests: [answer.digest_without(&[]), answer.digest_without(&echoed)],
            other_numbers: answer.other_numbers(case.expected.iter().chain(&inputs)),
            rivals: case
                .rivals
                .iter()
                .filter(|rival| answer.writes_beside(rival, case.expected.iter().chain(&inputs)))
                .cloned()
                .collect(),
            is_denial: case
                .expected
                .iter()
                .any(|item| answer.denies(item, &case.expected)),
            echo,
        }
    }

    fn is_same_answer(&self, other: &Written) -> bool {
        self.digests
            .iter()
            .zip(other.digests)
            .any(|(own, other)| *own == other)
    }

    /// Why a teacher should look at a case that passed.
    pub fn doubt(&self, case: &Case) -> Option<String> {
        let model = case.model.as_ref();
        let looks_for_number = case
            .expected
            .iter()
            .any(|item| item.contains(|c: char| c.is_ascii_digit()));
        let allowed = model.map_or(0, |model| model.other_numbers) + SPARE_NUMBERS;
        if case.output.is_some() {
            None
        } else if !self.rivals.is_empty() {
            Some(messages::TWO_ANSWERS.to_owned())
        } else if self.is_denial && model.is_none_or(|model| !model.is_denial) {
            Some(messages::DENIED_ANSWER.to_owned())
        } else {
            (looks_for_number && case.last_number.is_none() && self.other_numbers > allowed)
                .then(|| messages::among_numbers(self.other_numbers))
        }
    }
}

/// A case whose output counts, and which ran to its end.
pub struct Judged<'a> {
    pub rank: usize,
    pub case: &'a Case,
    pub written: &'a Written,
    pub passed: bool,
}

/// The ranks of the cases that pass with an output that does not depend on their inputs.
/// A copy that errs on one input, and so writes there what is right for another, keeps that other.
pub fn unearned(runs: &[Judged]) -> Vec<usize> {
    let is_constant = runs
        .iter()
        .all(|run| run.written.is_same_answer(runs[0].written));
    let has_twin = |run: &&Judged| {
        let mut twins = runs
            .iter()
            .filter(|other| other.written.is_same_answer(run.written));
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
        .as_ref()
        .zip(second.model.as_ref())
        .is_some_and(|(a, b)| a.is_same_answer(b));
    // `6` and `pgcd … 6` are one answer.
    let accepts = |case: &Case, other: &Case| {
        let answer = verdict::answer(other);
        let has_its_lines = case.output.as_ref().is_none_or(|wanted| *wanted == answer);
        let answer = Output::new(&answer, case.tolerance).without_items(case.longer_rivals());
        has_its_lines && verdict::wrong_words(case, &answer).is_none()
    };
    !(ask_the_same || solution_has_one || accepts(first, second) || accepts(second, first))
}
