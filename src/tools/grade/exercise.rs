//! The TOML file of an exercise.

use indexmap::IndexSet;

use super::constructs::{self, Rule};
use super::echo::Debt;
use super::matching::Output;
use super::messages::{self, kind};
use super::routines::Names;
use super::suspicion::Written;
use crate::diagnostic::{Diagnostic, excerpt, listed, nearest};
use crate::eval::parse_number;
use crate::resolve::builtins;
use crate::settings::{self, Item, TomlTable, scalar};
use crate::source::{SourceFile, Span};

const VERSION: &str = "1";
const TOP_KEYS: &[&str] = &["version", "enonce", "exige", "sans", "solution", "cas"];
#[rustfmt::skip]
const CASE_KEYS: &[&str] = &[
    "nom", "entrees", "attendu", "interdit", "ordre", "dernier", "sortie", "partout", "graine",
    "points", "avant", "appel", "resultat", "tolerance", "cache",
];

pub struct Exercise {
    pub statement: Option<String>,
    /// A path, from the exercise's folder.
    pub solution: Option<String>,
    pub cases: Vec<Case>,
    pub(super) rules: Vec<Rule>,
    /// The routines that the solution defines, once it has been run.
    pub(super) model_routines: Names,
}

pub struct Case {
    pub name: String,
    pub inputs: Vec<String>,
    pub points: f64,
    /// Statements that run before the call.
    pub setup: Option<String>,
    pub call: Option<String>,
    pub is_hidden: bool,
    pub(super) expected: Vec<String>,
    pub(super) forbidden: Vec<String>,
    pub(super) in_order: bool,
    pub(super) last_number: Option<String>,
    pub(super) output: Option<String>,
    pub(super) everywhere: bool,
    pub(super) seed: u64,
    pub(super) result: Option<String>,
    /// Absolute.
    pub(super) tolerance: Option<f64>,
    /// The words that other cases expect and this one does not, but for those that the solution
    /// writes here too.
    pub(super) rivals: Vec<String>,
    /// The solution's own, which a copy may have too.
    pub(super) model_debt: Debt,
    /// What the solution writes, once it has been run.
    pub(super) model: Option<Written>,
}

impl Case {
    /// The rivals that hold one of its own words, as `pas premier` holds `premier`.
    pub(super) fn longer_rivals(&self) -> impl Iterator<Item = &String> {
        let is_worded = |item: &&String| Output::new(item, None).has_word();
        let all = Output::new(&self.expected.join(" "), self.tolerance);
        self.rivals
            .iter()
            .filter(move |rival| !all.has(rival))
            .filter(move |rival| {
                let rival = Output::new(rival, self.tolerance);
                self.expected
                    .iter()
                    .filter(is_worded)
                    .any(|own| rival.has(own))
            })
    }

    pub(super) fn judges_output(&self) -> bool {
        let has_words = !self.expected.is_empty() || !self.forbidden.is_empty();
        has_words || self.last_number.is_some() || self.output.is_some()
    }
}

pub fn read_exercise(file: &SourceFile) -> Result<Exercise, Diagnostic> {
    let entries = &settings::parse(file, VERSION, messages::SHAPE)?;
    let top = TomlTable { file, entries };
    top.refuse_other_keys(TOP_KEYS)?;
    let mut rules = read_rules(&top, "exige", true)?;
    rules.extend(read_rules(&top, "sans", false)?);
    Ok(Exercise {
        statement: top.read(
            "enonce",
            kind::TEXT,
            "enonce = \"Écrire le double de n.\"",
            scalar,
        )?,
        solution: top.read(
            "solution",
            kind::TEXT,
            "solution = \"corrige.algo\"",
            scalar,
        )?,
        cases: with_rivals(read_cases(&top)?),
        rules,
        model_routines: Names::default(),
    })
}

fn with_rivals(mut cases: Vec<Case>) -> Vec<Case> {
    /// Each is looked for in each output.
    const MOST: usize = 50;
    // What may stand anywhere is often a prompt, which is no rival of an answer.
    let worded = [false, true].map(|everywhere| {
        let alike = cases.iter().filter(|case| case.everywhere == everywhere);
        let items = alike.flat_map(|case| &case.expected);
        items
            .filter(|item| Output::new(item, None).has_word())
            .cloned()
            .collect::<IndexSet<String>>()
    });
    for case in &mut cases {
        let others = worded[usize::from(case.everywhere)].iter().take(MOST);
        case.rivals = others
            .filter(|item| !case.expected.contains(item))
            .cloned()
            .collect();
    }
    cases
}

fn read_rules(top: &TomlTable, key: &str, is_required: bool) -> Result<Vec<Rule>, Diagnostic> {
    let names = top.read(
        key,
        kind::NAMES,
        &format!("{key} = [\"fonction\"]"),
        |item| Some((top.span(item), scalars(item)?)),
    )?;
    let (span, names) = names.unwrap_or_default();
    let unknown = |name: &str| {
        let known = constructs::names().chain(builtins::names());
        messages::unknown_construct(span, excerpt(name), listed(constructs::names()))
            .suggest(nearest(name, known))
    };
    names
        .iter()
        .map(|name| Rule::named(name, is_required).ok_or_else(|| unknown(name)))
        .collect()
}

fn read_cases(top: &TomlTable) -> Result<Vec<Case>, Diagnostic> {
    let groups = top.read_all("cas", kind::CASES, kind::CASES_EXAMPLE, |cases| {
        cases
            .get_ref()
            .as_array()?
            .iter()
            .map(|case| Some((top.span(case), case.get_ref().as_table()?)))
            .collect::<Option<Vec<_>>>()
    })?;
    let mut cases = groups.concat();
    if cases.is_empty() {
        return Err(messages::no_case(top.file.span(0, 0)));
    }
    cases.sort_by_key(|(span, _)| *span);
    let cases = cases.into_iter().enumerate();
    cases
        .map(|(index, (span, entries))| {
            read_case(
                &TomlTable {
                    file: top.file,
                    entries,
                },
                index,
                span,
            )
        })
        .collect()
}

fn read_case(table: &TomlTable, index: usize, span: Span) -> Result<Case, Diagnostic> {
    if let Some(key) = TOP_KEYS.iter().find(|key| table.get(key).is_some()) {
        return Err(messages::key_of_the_top(
            table.get(key).map_or(span, |item| table.span(item)),
            key,
        ));
    }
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
    let flag =
        |key, example| table.read(key, kind::BOOLEAN, example, |item| item.get_ref().as_bool());
    let filled =
        |item: &Item| scalars(item).filter(|all| all.iter().all(|each| !each.trim().is_empty()));
    let words = |key, example| {
        table
            .read(key, kind::WORDS, example, filled)
            .map(Option::unwrap_or_default)
    };
    let inputs = table
        .read(
            "entrees",
            kind::INPUTS,
            "entrees = [\"12\", \"18\"]",
            scalars,
        )?
        .unwrap_or_default();
    let call = text("appel", "appel = \"pgcd(12, 18)\"")?;
    let setup = table.read("avant", kind::LINES, "avant = \"t ← [3, 1, 2]\"", lines)?;
    let is_hidden = flag("cache", "cache = true")?.unwrap_or(false);
    let telling_call = call.clone().filter(|_| !is_hidden && setup.is_none());
    let case = Case {
        name: text("nom", "nom = \"deux entiers\"")?
            .or(telling_call)
            .unwrap_or_else(|| format!("cas {}", index + 1)),
        inputs: inputs
            .iter()
            .flat_map(|input| input.strip_suffix('\n').unwrap_or(input).split('\n'))
            .map(str::to_owned)
            .collect(),
        points: amount("points", "points = 2")?.unwrap_or(1.0),
        setup,
        call,
        is_hidden,
        expected: words("attendu", "attendu = [\"6\"]")?,
        forbidden: words("interdit", "interdit = [\"impair\"]")?,
        in_order: flag("ordre", "ordre = false")?.unwrap_or(true),
        last_number: table.read("dernier", kind::NUMBER, "dernier = 17", |item| {
            scalar(item).filter(|text| parse_number(text).is_some())
        })?,
        output: table.read("sortie", kind::LINES, "sortie = \"6\"", lines)?,
        everywhere: flag("partout", "partout = true")?.unwrap_or(false),
        seed: table
            .read("graine", kind::WHOLE, "graine = 7", |item| {
                scalar(item)?.parse().ok()
            })?
            .unwrap_or(1),
        result: text("resultat", "resultat = \"6\"")?,
        tolerance: amount("tolerance", "tolerance = 0.01")?,
        rivals: vec![],
        model_debt: Debt::Nothing,
        model: None,
    };
    match (&case.call, &case.result, &case.setup) {
        (None, Some(_), _) => Err(messages::needs_call(span, "resultat")),
        (None, _, Some(_)) => Err(messages::needs_call(span, "avant")),
        (_, None, _) if !case.judges_output() => Err(messages::checks_nothing(span)),
        _ => Ok(case),
    }
}

fn lines(item: &Item) -> Option<String> {
    Some(scalars(item)?.join("\n"))
}

/// One value stands for a list of one.
fn scalars(item: &Item) -> Option<Vec<String>> {
    match item.get_ref().as_array() {
        Some(items) => items.iter().map(scalar).collect(),
        None => Some(vec![scalar(item)?]),
    }
}
