//! Inputs that a copy writes back, as in « Le plus grand de 3, 9 et 5 est 3 ». They are no answer.
//!
//! One run cannot tell an echo from an answer that happens to be an input. So a copy is taken to
//! echo only if it does so in every case that could show it.

use super::Case;
use super::matching::Output;
use super::verdict;
use crate::tools::words::{Piece, plain, wanted_pieces};

/// The echo of more inputs than this is not looked for. Each is a search through the output.
const MOST_INPUTS: usize = 200;

/// What one run shows of an echo.
pub struct Echo {
    /// The case expects its own inputs, as a sort of sorted numbers does.
    is_expected: bool,
    /// The words before it, if there is one.
    lead: Option<Vec<String>>,
    /// The rest of the output still answers the case.
    leaves_an_answer: bool,
}

pub fn inputs(case: &Case) -> Vec<Piece> {
    let words = case.inputs.iter().flat_map(|line| line.split_whitespace());
    words
        .take(MOST_INPUTS)
        .flat_map(|word| wanted_pieces(&plain(word)))
        .collect()
}

impl Echo {
    pub fn of(case: &Case, answer: &Output) -> Echo {
        let inputs = inputs(case);
        let expected = Output::new(&verdict::answer(case), case.tolerance);
        let count = inputs.len();
        // A count before the values, or a marker after them, is often left out.
        let parts = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .filter(|&(first, last)| first + last == 0 || count >= first + last + 2);
        let mut echoed = parts.map(|(first, last)| &inputs[first..count - last]);
        let found = echoed.find_map(|part| Some((part, answer.runs_of(part).next()?)));
        let Some((part, first)) = found else {
            return Echo {
                is_expected: expected.has_all(&inputs, case.in_order),
                lead: None,
                leaves_an_answer: true,
            };
        };
        let answers_without =
            |run: Vec<usize>| verdict::wrong_words(case, &answer.without(&run)).is_none();
        Echo {
            is_expected: expected.has_all(part, case.in_order),
            lead: Some(answer.words_before(first[0])),
            leaves_an_answer: answer.runs_of(part).take(2).any(answers_without),
        }
    }
}

/// For each run, whether only its echo made it look right.
pub fn are_only_echoes(runs: &[Option<&Echo>]) -> Vec<bool> {
    let telling = || runs.iter().flatten().filter(|echo| !echo.is_expected);
    let always_echoes = telling().all(|echo| echo.lead.is_some());
    let is_echo = |echo: &Echo| always_echoes && telling().any(|other| other.lead == echo.lead);
    runs.iter()
        .map(|run| run.is_some_and(|echo| !echo.leaves_an_answer && is_echo(echo)))
        .collect()
}
