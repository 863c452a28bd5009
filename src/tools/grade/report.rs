//! The mark of each copy, and the table of a class.

use serde::Serialize;

use super::Case;
use super::suspicion::Written;
use crate::diagnostic::listed;
use crate::eval::data::show_real;
use crate::tools::table::{Audience, Cell, Table};

#[derive(Serialize)]
pub struct Mark {
    pub file: String,
    pub points: f64,
    pub total: f64,
    /// In the order of the exercise.
    pub cases: Vec<CaseMark>,
}

#[derive(Serialize)]
pub struct CaseMark {
    pub name: String,
    pub passed: bool,
    pub points: f64,
    /// Why it failed, on one line.
    pub reason: Option<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// Those of the copy, if it failed.
    pub warnings: Vec<String>,
    /// Why a teacher should look at it, although it passed.
    pub review: Option<String>,
    #[serde(skip)]
    pub(super) written: Option<Written>,
    /// What to say if the other cases show that it passed only by writing its inputs back.
    #[serde(skip)]
    pub(super) if_echoed: Option<Failure>,
}

pub struct Failure {
    pub reason: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

impl Failure {
    /// One that shows nothing of the case.
    pub fn bare(reason: &str) -> Failure {
        Failure {
            reason: reason.to_owned(),
            expected: None,
            actual: None,
        }
    }
}

impl Mark {
    pub(super) fn new(file: &str, cases: &[Case], marks: Vec<CaseMark>) -> Mark {
        Mark {
            file: file.to_owned(),
            points: marks.iter().map(|mark| mark.points).sum(),
            total: cases.iter().map(|case| case.points).sum(),
            cases: marks,
        }
    }

    /// For a copy that cannot be run at all.
    pub fn refused(file: &str, cases: &[Case], reason: &str) -> Mark {
        let refused = |case| CaseMark::new(case, Some(Failure::bare(reason)));
        Mark::new(file, cases, cases.iter().map(refused).collect())
    }

    fn review(&self) -> Option<&str> {
        self.cases.iter().find_map(|case| case.review.as_deref())
    }

    pub fn has_passed(&self) -> bool {
        self.cases.iter().all(|case| case.passed)
    }

    /// `2.5 / 3`.
    pub fn score(&self) -> String {
        format!("{} / {}", show_real(self.points), show_real(self.total))
    }

    fn row(&self, audience: Audience) -> Vec<Cell> {
        let results = match audience {
            Audience::Person => {
                let ticks: String = self.cases.iter().map(CaseMark::tick).collect();
                vec![Cell::text(self.score()), Cell::text(ticks)]
            }
            Audience::Spreadsheet => {
                let points = [self.points, self.total]
                    .into_iter()
                    .chain(self.cases.iter().map(|case| case.points));
                points
                    .map(|points| Cell::number(show_real(points)))
                    .collect()
            }
        };
        let first_failure = self
            .cases
            .iter()
            .find_map(|case| case.reason.as_deref())
            .unwrap_or_default();
        // The row already names the file.
        let first_failure = first_failure.replace(&format!("{}:", self.file), "ligne ");
        [
            vec![Cell::text(&self.file)],
            results,
            vec![Cell::text(first_failure)],
        ]
        .concat()
    }
}

impl CaseMark {
    pub(super) fn new(case: &Case, failure: Option<Failure>) -> CaseMark {
        let passed = CaseMark {
            name: case.name.clone(),
            passed: true,
            points: case.points,
            reason: None,
            expected: None,
            actual: None,
            warnings: vec![],
            review: None,
            written: None,
            if_echoed: None,
        };
        match failure {
            None => passed,
            Some(Failure {
                reason,
                expected,
                actual,
            }) => CaseMark {
                passed: false,
                points: 0.0,
                reason: Some(reason),
                expected,
                actual,
                ..passed
            },
        }
    }

    /// Why it failed, or why it should be looked at.
    pub fn remark(&self) -> Option<String> {
        let doubt = self
            .review
            .as_ref()
            .map(|doubt| format!("à revoir, {doubt}"));
        self.reason.clone().or(doubt)
    }

    /// What may be shown of a case that failed, each with its title.
    pub fn details(&self, case: &Case) -> Vec<(&'static str, String)> {
        if self.passed || case.is_hidden {
            return vec![];
        }
        let has_read = !case.inputs.is_empty() && self.actual.is_some();
        let details = [
            ("entrées", has_read.then(|| listed(&case.inputs))),
            ("avant", case.setup.clone()),
            ("appel", case.call.clone().filter(|call| *call != case.name)),
            ("attendu", self.expected.clone()),
            ("obtenu", self.actual.clone()),
        ];
        details
            .into_iter()
            .filter_map(|(title, text)| Some((title, text?)))
            .collect()
    }

    pub fn tick(&self) -> char {
        if self.passed { '✓' } else { '✗' }
    }
}

/// A row for each copy. The last column is there only if a copy is flagged.
pub fn table(marks: &[Mark], cases: &[Case], audience: Audience) -> Table {
    let results: Vec<&str> = match audience {
        Audience::Person => vec!["cas"],
        Audience::Spreadsheet => ["sur"]
            .into_iter()
            .chain(cases.iter().map(|case| case.name.as_str()))
            .collect(),
    };
    let heading = ["copie", "note"]
        .into_iter()
        .chain(results)
        .chain(["premier échec"]);
    let mut table = Table {
        heading: heading.map(Cell::text).collect(),
        rows: marks.iter().map(|mark| mark.row(audience)).collect(),
    };
    if marks.iter().any(|mark| mark.review().is_some()) {
        table.heading.push(Cell::text("à revoir"));
        for (row, mark) in table.rows.iter_mut().zip(marks) {
            row.push(Cell::text(mark.review().unwrap_or_default()));
        }
    }
    table
}
