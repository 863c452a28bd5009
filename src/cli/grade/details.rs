//! The report on one copy.

use allumette::tools::grade::{Case, CaseMark, Mark};
use allumette::tools::text::listed;

pub fn details(copy: &Mark, cases: &[Case]) -> String {
    let (mut text, mut said) = (String::new(), Vec::new());
    for (case, mark) in cases.iter().zip(&copy.cases) {
        text += &match (&mark.reason, &mark.review) {
            (Some(reason), _) => format!(
                "{} {} : {reason}\n{}",
                mark.tick(),
                mark.name,
                comparison(case, mark)
            ),
            (None, Some(doubt)) => format!("{} {} : à revoir, {doubt}\n", mark.tick(), mark.name),
            (None, None) => format!("{} {}\n", mark.tick(), mark.name),
        };
        for warning in &mark.warnings {
            if !said.contains(&warning) {
                text += &format!("    attention, {warning}\n");
                said.push(warning);
            }
        }
    }
    text + &format!("\n{} : {}\n", copy.file, copy.score())
}

fn comparison(case: &Case, mark: &CaseMark) -> String {
    if case.is_hidden {
        return String::new();
    }
    let inputs =
        Some(listed(&case.inputs)).filter(|_| !case.inputs.is_empty() && mark.actual.is_some());
    let call = case.call.clone().filter(|call| *call != case.name);
    let lines = [
        ("entrées", &inputs),
        ("avant", &case.setup),
        ("appel", &call),
        ("attendu", &mark.expected),
        ("obtenu", &mark.actual),
    ];
    let line = |(title, value): (&str, &Option<String>)| {
        Some(format!("    {title:<7} : {}\n", indented(value.as_ref()?)))
    };
    lines.into_iter().filter_map(line).collect()
}

fn indented(text: &str) -> String {
    let lines = text.lines().map(str::to_owned);
    lines
        .reduce(|all, line| format!("{all}\n{:14}{line}", ""))
        .unwrap_or_else(|| "(rien)".to_owned())
}
