//! The TOML file of an exercise.
//! It is read by hand, so that each mistake has a French message and a place.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::messages::{self, kind};
use crate::diagnostic::{Diagnostic, excerpt, listed, nearest};
use crate::source::{SourceFile, Span, composed, fold};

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

type Item<'a> = Spanned<DeValue<'a>>;

pub fn read_exercise(file: &SourceFile) -> Result<Vec<Case>, Diagnostic> {
    let table = DeTable::parse(&file.text).map_err(|error| {
        let range = error.span().unwrap_or_default();
        messages::not_toml(file.span(
            file.text.floor_char_boundary(range.start),
            file.text.ceil_char_boundary(range.end),
        ))
    })?;
    let top = Table {
        file,
        entries: table.get_ref(),
    };
    if let Some(version) = top
        .get("version")
        .filter(|version| scalar(version).as_deref() != Some(VERSION))
    {
        return Err(messages::unknown_version(
            top.span(version),
            excerpt(file.slice(top.span(version))),
        ));
    }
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

fn scalar(item: &Item) -> Option<String> {
    match item.get_ref() {
        DeValue::String(text) => Some(composed(text)),
        DeValue::Integer(number) if number.radix() == 10 => Some(number.as_str().to_owned()),
        DeValue::Float(number) => Some(number.as_str().to_owned()),
        DeValue::Boolean(truth) => Some(if *truth { "vrai" } else { "faux" }.to_owned()),
        _ => None,
    }
}

/// One value stands for a list of one.
fn scalars(item: &Item) -> Option<Vec<String>> {
    match item.get_ref().as_array() {
        Some(items) => items.iter().map(scalar).collect(),
        None => Some(vec![scalar(item)?]),
    }
}

struct Table<'a> {
    file: &'a SourceFile,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    fn span<T>(&self, item: &Spanned<T>) -> Span {
        self.file.span(item.span().start, item.span().end)
    }

    /// A key in quotes may have its accents.
    fn get(&self, key: &str) -> Option<&'a Item<'a>> {
        self.entries
            .iter()
            .find(|(name, _)| fold(name.get_ref()) == key)
            .map(|(_, item)| item)
    }

    fn read<T>(
        &self,
        key: &str,
        kind: &str,
        example: &str,
        convert: impl Fn(&'a Item<'a>) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key)
            .map(|item| {
                convert(item)
                    .ok_or_else(|| messages::wrong_kind(self.span(item), key, kind, example))
            })
            .transpose()
    }

    fn refuse_other_keys(&self, known: &[&str]) -> Result<(), Diagnostic> {
        let other = self
            .entries
            .keys()
            .find(|name| !known.contains(&fold(name.get_ref()).as_str()));
        other.map_or(Ok(()), |name| {
            let error =
                messages::unknown_key(self.span(name), excerpt(name.get_ref()), listed(known));
            Err(error.suggest(nearest(name.get_ref(), known.iter().copied())))
        })
    }
}
