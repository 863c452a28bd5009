//! `--set N=21`, and `--set N=1..40`.

use std::ops::RangeInclusive;

use allumette::tools::Setting;
use allumette::tools::text::composed;
use clap::Args;

use crate::cli::Refusal;

const MOST_AXES: usize = 2;
const MOST_CELLS: u128 = 10_000;

#[derive(Args, Clone)]
pub struct SetOptions {
    /// Change une constante, ou la première valeur d'une variable : N=21, ou N=1..40 avec solve
    #[arg(long = "set", value_name = "NOM=VALEUR")]
    written: Vec<String>,
}

/// A name that takes each value of a range in turn.
pub struct Axis {
    pub name: String,
    pub values: RangeInclusive<i64>,
}

impl SetOptions {
    /// For a command that runs one program.
    pub fn settings(&self) -> Result<Vec<Setting>, Refusal> {
        let (settings, axes) = self.with_axes()?;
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

    pub fn with_axes(&self) -> Result<(Vec<Setting>, Vec<Axis>), Refusal> {
        let (mut settings, mut axes, mut names) = (Vec::new(), Vec::new(), Vec::new());
        for written in &self.written {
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
        if axes.len() > MOST_AXES
            || axes.iter().map(length).fold(1, u128::saturating_mul) > MOST_CELLS
        {
            return Err(Refusal::new("ce tableau serait trop grand").hint(format!(
                "donnez au plus deux intervalles, pour {MOST_CELLS} cases en tout"
            )));
        }
        Ok((settings, axes))
    }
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
