//! One game under other constants: `N=21`, or each value of `N=1..40`.

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use serde::Serialize;

use super::{Referee, Report, verdict, winners};
use crate::diagnostic::visible;
use crate::load::Setting;
use crate::source::{Sources, composed};
use crate::tools::Refusal;
use crate::tools::outline::Line;

const MOST_AXES: usize = 2;
const MOST_CELLS: u128 = 10_000;

/// A name that takes each value of a range in turn.
pub struct Axis {
    pub name: String,
    pub values: RangeInclusive<i64>,
}

/// The game under one value of each range.
#[derive(Serialize)]
pub struct Row {
    pub set: IndexMap<String, i64>,
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip)]
    pub sources: Sources,
}

/// For a tool that runs one program.
pub fn settings(written: &[String]) -> Result<Vec<Setting>, Refusal> {
    let (settings, axes) = with_axes(written)?;
    let Some(Axis { name, values }) = axes.first() else {
        return Ok(settings);
    };
    let (low, high) = (values.start(), values.end());
    Err(Refusal::new(format!(
        "seul « algo solve » essaie toutes les valeurs de {name}={low}..{high}"
    ))
    .hint(format!(
        "donnez une seule valeur, ou écrivez {name}=[{low}..{high}] pour une liste"
    )))
}

pub fn with_axes(all: &[String]) -> Result<(Vec<Setting>, Vec<Axis>), Refusal> {
    let (mut settings, mut axes, mut names) = (Vec::new(), Vec::new(), Vec::new());
    for written in all {
        let Setting { name, value } = split(written)?;
        if names.contains(&name) {
            return Err(Refusal::new(format!(
                "--set donne deux valeurs à « {name} »"
            )));
        }
        names.push(name.clone());
        match range(&value) {
            Some(values) if values.is_empty() => {
                return Err(
                    Refusal::new(format!("l'intervalle de --set {written} est vide"))
                        .hint("il va du plus petit au plus grand, comme 1..40"),
                );
            }
            Some(values) => axes.push(Axis { name, values }),
            None => settings.push(Setting { name, value }),
        }
    }
    let length = |axis: &Axis| u128::from(axis.values.end().abs_diff(*axis.values.start())) + 1;
    if axes.len() > MOST_AXES || axes.iter().map(length).fold(1, u128::saturating_mul) > MOST_CELLS
    {
        return Err(Refusal::new("ce tableau serait trop grand").hint(format!(
            "donnez au plus deux intervalles, pour {MOST_CELLS} cases en tout"
        )));
    }
    Ok((settings, axes))
}

fn split(written: &str) -> Result<Setting, Refusal> {
    let parts = written
        .split_once('=')
        .map(|(name, value)| [name, value].map(|part| composed(part.trim())));
    match parts {
        Some([name, value]) if !name.is_empty() && !value.is_empty() => Ok(Setting { name, value }),
        _ => Err(
            Refusal::new(format!("« {written} » ne convient pas pour --set"))
                .hint("écrivez un nom, « = » et une valeur, comme --set N=21"),
        ),
    }
}

fn range(value: &str) -> Option<RangeInclusive<i64>> {
    let (low, high) = value.split_once("..")?;
    Some(low.trim().parse().ok()?..=high.trim().parse().ok()?)
}

/// The last name changes fastest. Without any range, there is one, which is empty.
pub fn combinations(axes: &[Axis]) -> Vec<IndexMap<String, i64>> {
    axes.iter()
        .fold(vec![IndexMap::new()], |sets, Axis { name, values }| {
            let extended = |set: &IndexMap<String, i64>, value| {
                set.clone()
                    .into_iter()
                    .chain([(name.clone(), value)])
                    .collect()
            };
            sets.iter()
                .flat_map(|set| values.clone().map(move |value| extended(set, value)))
                .collect()
        })
}

/// A player who never wins may only be a text that is misspelt.
pub fn unused_texts(referee: &Referee, rows: &[Row]) -> impl Iterator<Item = String> {
    let is_unused = |rank: usize| {
        rows.iter()
            .all(|row| row.report.complete && !row.report.can_win[rank])
    };
    let unused = referee
        .wins
        .iter()
        .enumerate()
        .filter(move |(rank, _)| is_unused(*rank));
    unused.map(|(_, text)| {
        format!(
            "Aucune partie ne se termine en écrivant « {text} » : vérifiez le texte donné à --wins."
        )
    })
}

pub fn title(set: &IndexMap<String, i64>) -> String {
    let each: Vec<String> = set
        .iter()
        .map(|(name, value)| format!("{name} = {value}"))
        .collect();
    visible(&each.join(", "))
}

/// The settings of one row.
pub fn with_set(settings: &[Setting], set: &IndexMap<String, i64>) -> Vec<Setting> {
    let ranged = set.iter().map(|(name, value)| Setting {
        name: name.clone(),
        value: value.to_string(),
    });
    settings.iter().cloned().chain(ranged).collect()
}

/// What some rows show, and the one whose errors are worth showing under it.
pub fn outline<'r>(axes: &[Axis], rows: &'r [Row]) -> (Vec<Line<'static>>, Option<&'r Row>) {
    match axes {
        [] => (verdict::outline(&rows[0].report), rows.first()),
        _ => winners::outline(axes, rows),
    }
}
