//! Whether what a copy did is what a case expects.

use super::matching::{self, Output};
use super::report::Failure;
use super::sandbox::Sandbox;
use super::{Case, messages};

/// `outcome` is the call's result if it has one, or why the run failed.
pub fn verdict(
    case: &Case,
    outcome: Result<Option<String>, String>,
    sandbox: &Sandbox,
) -> Option<Failure> {
    match outcome {
        Ok(result) => wrong_result(case, result, sandbox).or_else(|| wrong_output(case, sandbox)),
        Err(reason) if case.is_hidden && reason.ends_with(messages::PRINTS_ITS_RESULT) => {
            Some(Failure::bare(messages::PRINTS_ITS_RESULT))
        }
        Err(_) if case.is_hidden => Some(Failure::bare(messages::HIDDEN_ERROR)),
        Err(reason) => Some(failure(case, reason, answer(case), &sandbox.output)),
    }
}

fn wrong_result(case: &Case, result: Option<String>, sandbox: &Sandbox) -> Option<Failure> {
    let wanted = case.result.as_ref()?;
    match result {
        Some(got) if matching::is_same_value(wanted, &got, case.tolerance) => None,
        Some(got) => Some(failure(
            case,
            messages::wrong_result(&got, wanted),
            wanted,
            &got,
        )),
        None if sandbox.output.is_empty() => Some(failure(case, messages::NO_RESULT, wanted, "")),
        None if case.is_hidden => Some(Failure::bare(messages::PRINTS_ITS_RESULT)),
        None => Some(failure(
            case,
            messages::PRINTS_ITS_RESULT,
            wanted,
            &sandbox.output,
        )),
    }
}

fn wrong_output(case: &Case, sandbox: &Sandbox) -> Option<Failure> {
    let output = &sandbox.output;
    if let Some(wanted) = case
        .output
        .as_ref()
        .filter(|wanted| !wanted.lines().eq(output.lines()))
    {
        return Some(failure(case, messages::OTHER_OUTPUT, wanted, output));
    }
    let answer = Output::new(sandbox.answer(), case.tolerance);
    let reason = match wrong_words(case, &answer) {
        Some(_)
            if let Some(missing) = first_missing(case, &answer)
                && first_missing(case, &Output::new(output, case.tolerance)).is_none() =>
        {
            messages::missing(&case.expected[missing], messages::AFTER_LAST_READ)
        }
        Some(reason) => reason,
        None => {
            let missing = first_missing(case, &answer.without_items(case.longer_rivals()))?;
            messages::missing(&case.expected[missing], messages::OUTSIDE_ANOTHER_ANSWER)
        }
    };
    Some(failure(case, reason, expected_items(case), output))
}

fn first_missing(case: &Case, output: &Output) -> Option<usize> {
    match case.in_order {
        true => output.first_missing(&case.expected),
        false => output.missing_anywhere(&case.expected),
    }
}

/// Why an answer does not have the case's words and numbers.
pub fn wrong_words(case: &Case, answer: &Output) -> Option<String> {
    if let Some(missing) = first_missing(case, answer) {
        let place = if missing > 0 && case.in_order {
            messages::IN_ITS_PLACE
        } else {
            messages::IN_OUTPUT
        };
        return Some(messages::missing(&case.expected[missing], place));
    }
    if let Some(item) = answer.first_forbidden(&case.forbidden, &case.expected) {
        return Some(messages::forbidden_word(item));
    }
    let wanted = case.last_number.as_ref()?;
    match answer.last_number(wanted) {
        Some((_, true)) => None,
        Some((got, false)) => Some(messages::wrong_last_number(&got, wanted)),
        None => Some(messages::NO_NUMBER.to_owned()),
    }
}

/// What a report shows as expected.
pub fn answer(case: &Case) -> String {
    case.result
        .clone()
        .or(case.output.clone())
        .unwrap_or_else(|| expected_items(case))
}

fn expected_items(case: &Case) -> String {
    let items: Vec<&str> = case
        .expected
        .iter()
        .chain(&case.last_number)
        .map(String::as_str)
        .collect();
    items.join(" … ")
}

pub fn failure(
    case: &Case,
    reason: impl Into<String>,
    expected: impl Into<String>,
    actual: &str,
) -> Failure {
    if case.is_hidden {
        return Failure::bare(messages::HIDDEN_WRONG);
    }
    Failure {
        reason: reason.into(),
        expected: Some(expected.into()).filter(|text| !text.is_empty() || case.output.is_some()),
        actual: Some(shortened(actual)),
    }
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
