//! The report on one copy.

use allumette::tools::grade::{Case, Mark};

pub fn details(copy: &Mark, cases: &[Case]) -> String {
    let (mut text, mut said) = (String::new(), Vec::new());
    for (case, mark) in cases.iter().zip(&copy.cases) {
        let remark = mark.remark().map(|remark| format!(" : {remark}"));
        text += &format!(
            "{} {}{}\n",
            mark.tick(),
            mark.name,
            remark.unwrap_or_default()
        );
        for (title, value) in mark.details(case) {
            text += &format!("    {title:<7} : {}\n", indented(&value));
        }
        for warning in &mark.warnings {
            if !said.contains(&warning) {
                text += &format!("    attention, {warning}\n");
                said.push(warning);
            }
        }
    }
    text + &format!("\n{} : {}\n", copy.file, copy.score())
}

fn indented(text: &str) -> String {
    let lines = text.lines().map(str::to_owned);
    lines
        .reduce(|all, line| format!("{all}\n{:14}{line}", ""))
        .unwrap_or_else(|| "(rien)".to_owned())
}
