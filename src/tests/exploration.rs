//! Merging equal states finds exactly what trying every sequence of choices finds.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use proptest::prelude::*;

use super::generator::{Grammar, programs};
use super::{Script, compiled, for_all};
use crate::eval::{Limits, Mode, is_step_limit};
use crate::files::NoFiles;
use crate::load::Compiled;
use crate::tools::explore::{Chance, explore};
use crate::tools::search::{Options, Route};

const GRAMMAR: Grammar = &[
    (
        "program",
        "entier a, b  t : tableau[0..1] de entier  p : ^entier\n\
         fonction tirer(n) retourner (n + RANDOM(2)) mod 2 fin fonction\n\
         fonction oublier() a ← 0  retourner RANDOM(2) fin fonction\n\
         procédure changer(var v) v ← (v + RANDOM(2)) mod 3 fin procédure\n\
         procédure demander(var v) lire v fin procédure\n\
         procédure poser(var v, w) v ← w fin procédure\n\
         type R = enregistrement x : entier ← RANDOM(2) fin\n\
         fonction déclarer() r : R  retourner r.x fin fonction\n\
         a ← 0  b ← 1  remplir(t, 0)  p ← adresse(a)\n\
         <statement>\n<statement>\n<statement>\n<end>",
    ),
    (
        "end",
        "écrire a, b, t|écrire <value>|lire a|si a = b alors écrire \"1 égaux\" fsi",
    ),
    (
        "statement",
        "<place> ← <value>|lire <place>|lire a, b|changer(<place>)|demander(<place>)|écrire <value>|p ← adresse(<place>)|\
         t[RANDOM(2)] += <value>|mélanger(t)|poser(<place>, <value>)|a, <place> ← <value>, <value>|\
         b ← déclarer()|a ← 0 + lire(\"\")||\
         répéter <statement>\njusqu'à <value> ≥ 0 et <value> ≥ 0\n|\
         si <value> = <value> alors <statement> sinon <statement> fsi\n|pour i de 0 à <value> faire a ← 0 <statement> fpour|\
         pour chaque x dans ([a, <value>]) faire a ← 1 <statement> b ← x fpour|selon <value> cas 0 : <statement> cas <value> : <statement> fselon",
    ),
    ("place", "a|b|p^||t[<value> mod 2]"),
    (
        "value",
        "0|1|a|b|RANDOM(2)|oublier()||<place>|tirer(<value>)|(<value> + <value>)|2 div <value>|max(<value>, <value>)",
    ),
];

const INPUTS: [i64; 2] = [0, 1];
const GOAL: &str = "1";

/// The fewest choices that lead to each ending or error.
type Findings = BTreeMap<String, usize>;

/// The chance of the goal, or `None` if there are too many routes.
fn enumerate(
    compiled: &Compiled,
    choices: &mut Vec<i64>,
    found: &mut Findings,
    runs: &mut usize,
) -> Option<f64> {
    *runs = runs.checked_sub(1)?;
    let (script, error) = Script::run(compiled, Mode::General, choices);
    let Some(wanted) = script.wanted else {
        let line = script.output.lines().last().unwrap_or_default();
        let name = match &error {
            Some(error) if is_step_limit(error) => "sans fin".to_owned(),
            Some(error) => format!("erreur {}", error.span.start),
            None => line.to_owned(),
        };
        found
            .entry(name)
            .and_modify(|fewest| *fewest = choices.len().min(*fewest))
            .or_insert(choices.len());
        return Some(f64::from(
            error.is_none()
                && (line.contains(GOAL)
                    || script.output[script.written_before_choice..].contains(GOAL)),
        ));
    };
    let mut chances = Vec::new();
    for choice in wanted.map_or(INPUTS.to_vec(), |(low, high)| (low..=high).collect()) {
        choices.push(choice);
        chances.push(enumerate(compiled, choices, found, runs)?);
        choices.pop();
    }
    Some(if wanted.is_some() {
        chances.iter().sum::<f64>() / chances.len() as f64
    } else {
        chances.into_iter().fold(0.0, f64::max)
    })
}

#[test]
fn it_agrees_with_plain_enumeration() {
    let (compared, merged) = (Cell::new(0), Cell::new(0));
    let options = Options {
        inputs: INPUTS.map(|input| input.to_string()).to_vec(),
        first: vec![],

        max_states: 10_000,
        limits: Limits::default(),
        files: Rc::new(NoFiles),
    };
    for_all(600, programs(GRAMMAR, 5), |text| {
        let compiled = compiled(&text);
        prop_assert!(
            compiled.first_error().is_none(),
            "{:?}",
            compiled.first_error()
        );
        let (mut expected, mut runs) = (Findings::new(), 600);
        let Some(chance) = enumerate(&compiled, &mut vec![], &mut expected, &mut runs) else {
            return Ok(());
        };
        let report = explore(&compiled, &options, Some(GOAL), &mut |_| true).unwrap();
        let length = |route: &Route| route.inputs.len() + route.draws.len();
        let errors = report.errors.iter().rev().map(|found| {
            (
                format!("erreur {}", found.error.span.start),
                length(&found.route),
            )
        });
        let loops = report
            .stuck
            .iter()
            .rev()
            .map(|trap| ("sans fin".to_owned(), length(&trap.route)));
        let found: Findings = report
            .endings
            .iter()
            .map(|ending| (ending.line.clone(), length(&ending.route)))
            .chain(errors)
            .chain(loops)
            .collect();
        prop_assert_eq!(found, expected);
        prop_assert!(report.limits.is_empty());
        prop_assert!(
            matches!(report.chance, Some(Chance::Exact(found)) if (found - chance).abs() < 1e-9)
        );
        compared.set(compared.get() + 1);
        // Each choice has two outcomes, so plain enumeration meets one state for every two runs.
        merged.set(merged.get() + usize::from(report.states < (600 - runs) / 2));
        Ok(())
    });
    assert!(
        compared.get() > 400 && merged.get() > 100,
        "{compared:?} compared, {merged:?} merged"
    );
}
