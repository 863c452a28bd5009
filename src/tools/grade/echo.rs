//! Inputs that a copy writes back, as in « Le plus grand de 3, 9 et 5 est 3 ». They are no answer.
//!
//! One run cannot tell an echo from an answer that happens to be an input. So a copy is taken to
//! echo only if it does so in every case that could show it.

use super::Case;
use super::matching::Output;
use super::verdict;
use crate::tools::words::{Fragment, sought};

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
    scattered: Option<Scattered>,
}

/// All the inputs are written, in whatever order and however often.
struct Scattered {
    leaves_an_answer: bool,
    /// The last number, if it is none of them. It is likely to be the copy's real answer.
    last_number: Option<String>,
}

/// What a case that looks right owes to an echo.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Debt {
    Nothing,
    /// Only the words tell which input is the answer: « 9 est plus grand que 3 et 5 ».
    Perhaps,
    Everything,
}

pub fn inputs(case: &Case) -> Vec<Fragment> {
    let words = case.inputs.iter().flat_map(|line| line.split_whitespace());
    words.take(MOST_INPUTS).flat_map(sought).collect()
}

impl Echo {
    pub fn of(case: &Case, inputs: &[Fragment], expected: &Output, answer: &Output) -> Echo {
        let count = inputs.len();
        // A count before the values, or a marker after them, is often left out.
        let parts = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .filter(|&(first, last)| first + last == 0 || count >= first + last + 2);
        let mut echoed = parts.map(|(first, last)| &inputs[first..count - last]);
        let answers_without =
            |run: Vec<usize>| verdict::wrong_words(case, &answer.without(&run)).is_none();
        let copies = echoed
            .clone()
            .map(|part| (part, answer.copies_of(part)))
            .find(|(_, copies)| !copies.is_empty());
        let scattered = copies.map(|(part, copies)| Scattered {
            last_number: answer.last_number_beside(&copies),
            leaves_an_answer: expected.has_all(part, false) || answers_without(copies),
        });
        let found = echoed.find_map(|part| Some((part, answer.runs_of(part).next()?)));
        let Some((part, first)) = found else {
            return Echo {
                is_expected: expected.has_all(inputs, case.in_order),
                lead: None,
                leaves_an_answer: true,
                scattered,
            };
        };
        Echo {
            is_expected: expected.has_all(part, case.in_order),
            lead: Some(answer.words_before(first[0])),
            leaves_an_answer: answer.runs_of(part).take(2).any(answers_without),
            scattered,
        }
    }
}

pub fn debts(runs: &[Option<&Echo>]) -> Vec<Debt> {
    let telling = || runs.iter().flatten().filter(|echo| !echo.is_expected);
    let always_echoes = telling().all(|echo| echo.lead.is_some());
    let always_scatters = telling().all(|echo| echo.scattered.is_some());
    let debt = |echo: &Echo| {
        if !echo.leaves_an_answer && always_echoes && telling().any(|other| other.lead == echo.lead)
        {
            return Debt::Everything;
        }
        let Some(own) = echo
            .scattered
            .as_ref()
            .filter(|own| always_scatters && !own.leaves_an_answer)
        else {
            return Debt::Nothing;
        };
        // A last number that never changes may be part of a sentence.
        let mut others = telling().filter_map(|other| other.scattered.as_ref());
        match own.last_number.is_some() && others.any(|other| other.last_number != own.last_number)
        {
            true => Debt::Everything,
            false => Debt::Perhaps,
        }
    };
    runs.iter()
        .map(|run| run.map_or(Debt::Nothing, debt))
        .collect()
}
