//! Whether what a copy did is what a case expects.

use super::report::Failure;
use super::sandbox::Sandbox;
use super::{Case, matching, messages};

/// `outcome` is the call's result if it has one, or why the run failed.
pub fn verdict(
    case: &Case,
    outcome: Result<Option<String>, String>,
    sandbox: &Sandbox,
) -> Option<Failure> {
    match outcome {
        Ok(result) => wrong_result(case, result, sandbox)
            .or_else(|| wrong_output(case, sandbox))
            .or_else(|| missing_item(case, sandbox)),
        Err(reason) => {
            let expected = case
                .result
                .clone()
                .or(case.output.clone())
                .unwrap_or_else(|| expected_items(case));
            Some(failure(reason, expected, &sandbox.output))
        }
    }
}

fn wrong_result(case: &Case, result: Option<String>, sandbox: &Sandbox) -> Option<Failure> {
    let wanted = case.result.as_ref()?;
    let Some(got) = result else {
        return Some(failure(messages::NO_RESULT, wanted, &sandbox.output));
    };
    let is_right = matching::is_same_value(wanted, &got, case.tolerance);
    (!is_right).then(|| failure(messages::wrong_result(&got, wanted), wanted, &got))
}

fn wrong_output(case: &Case, sandbox: &Sandbox) -> Option<Failure> {
    let wanted = case
        .output
        .as_ref()
        .filter(|wanted| !wanted.lines().eq(sandbox.output.lines()))?;
    Some(failure(messages::OTHER_OUTPUT, wanted, &sandbox.output))
}

fn missing_item(case: &Case, sandbox: &Sandbox) -> Option<Failure> {
    let output = sandbox.output.as_str();
    let first_missing = |text| matching::first_missing(&case.expected, text, case.tolerance);
    let missing = first_missing(if case.everywhere {
        output
    } else {
        &output[sandbox.last_read..]
    })?;
    let place = match first_missing(output) {
        None => messages::AFTER_LAST_READ,
        Some(_) if missing > 0 => messages::IN_ITS_PLACE,
        Some(_) => messages::IN_OUTPUT,
    };
    Some(failure(
        messages::missing(&case.expected[missing], place),
        expected_items(case),
        output,
    ))
}

fn expected_items(case: &Case) -> String {
    case.expected.join(" … ")
}

fn failure(reason: impl Into<String>, expected: impl Into<String>, actual: &str) -> Failure {
    Failure {
        reason: reason.into(),
        expected: Some(expected.into()),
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
