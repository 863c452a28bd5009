//! The TOML file of an exercise.

use super::messages::{self, kind};
use crate::diagnostic::Diagnostic;
use crate::settings::{self, Item, Table, scalar};
use crate::source::{SourceFile, Span};

const VERSION: &str = "1";
const TOP_KEYS: &[&str] = &["version", "cas"];
const CASE_KEYS: &[&str] = &[
    "nom",
    "entrees",
    "attendu",
    "sortie",
    "partout",
    "graine",
    "points",
    "appel",
    "resultat",
    "tolerance",
];

pub struct Case {
    pub name: String,
    pub inputs: Vec<String>,
    pub points: f64,
    pub call: Option<String>,
    pub(super) expected: Vec<String>,
    pub(super) output: Option<String>,
    pub(super) everywhere: bool,
    pub(super) seed: u64,
    pub(super) result: Option<String>,
    /// Absolute.
    pub(super) tolerance: Option<f64>,
}

pub fn read_exercise(file: &SourceFile) -> Result<Vec<Case>, Diagnostic> {
    let entries = &settings::parse(file, VERSION, messages::SHAPE)?;
    let top = Table { file, entries };
    top.refuse_other_keys(TOP_KEYS)?;
    let cases = top.read("cas", kind::CASES, kind::CASES_EXAMPLE, |cases| {
        cases
            .get_ref()
            .as_array()?
            .iter()
            .map(|case| Some((top.span(case), case.get_ref().as_table()?)))
            .collect::<Option<Vec<_>>>()
    })?;
    let cases = cases
        .filter(|cases| !cases.is_empty())
        .ok_or_else(|| messages::no_case(file.span(0, 0)))?;
    cases
        .into_iter()
        .enumerate()
        .map(|(index, (span, entries))| read_case(&Table { file, entries }, index, span))
        .collect()
}

fn read_case(table: &Table, index: usize, span: Span) -> Result<Case, Diagnostic> {
    table.refuse_other_keys(CASE_KEYS)?;
    let text = |key, example| table.read(key, kind::TEXT, example, scalar);
    let amount = |key, example| {
        table.read(key, kind::AMOUNT, example, |item| {
            scalar(item)?
                .parse()
                .ok()
                .filter(|x: &f64| x.is_finite() && *x >= 0.0)
        })
    };
    let filled =
        |item: &Item| scalars(item).filter(|all| all.iter().all(|each| !each.trim().is_empty()));
    let inputs = table
        .read(
            "entrees",
            kind::INPUTS,
            "entrees = [\"12\", \"18\"]",
            scalars,
        )?
        .unwrap_or_default();
    let call = text("appel", "appel = \"pgcd(12, 18)\"")?;
    let case = Case {
        name: text("nom", "nom = \"deux entiers\"")?
            .or(call.clone())
            .unwrap_or_else(|| format!("cas {}", index + 1)),
        inputs: inputs
            .iter()
            .flat_map(|input| input.strip_suffix('\n').unwrap_or(input).split('\n'))
            .map(str::to_owned)
            .collect(),
        points: amount("points", "points = 2")?.unwrap_or(1.0),
        call,
        expected: table
            .read("attendu", kind::WORDS, "attendu = [\"6\"]", filled)?
            .unwrap_or_default(),
        output: table.read("sortie", kind::LINES, "sortie = \"6\"", |item| {
            Some(scalars(item)?.join("\n"))
        })?,
        everywhere: table
            .read("partout", kind::BOOLEAN, "partout = true", |item| {
                item.get_ref().as_bool()
            })?
            .unwrap_or(false),
        seed: table
            .read("graine", kind::WHOLE, "graine = 7", |item| {
                scalar(item)?.parse().ok()
            })?
            .unwrap_or(1),
        result: text("resultat", "resultat = \"6\"")?,
        tolerance: amount("tolerance", "tolerance = 0.01")?,
    };
    match (&case.result, &case.call, &case.output) {
        (Some(_), None, _) => Err(messages::result_without_call(span)),
        (None, _, None) if case.expected.is_empty() => Err(messages::checks_nothing(span)),
        _ => Ok(case),
    }
}

/// One value stands for a list of one.
fn scalars(item: &Item) -> Option<Vec<String>> {
    match item.get_ref().as_array() {
        Some(items) => items.iter().map(scalar).collect(),
        None => Some(vec![scalar(item)?]),
    }
}
