//! An exercise: its statement, and a program's result on each case.

use std::path::Path;
use std::rc::Rc;

use allumette::tools::grade::{self, Copy, Exercise};
use allumette::tools::text::visible;
use allumette::tools::{Refusal, Sources};
use serde::{Deserialize, Serialize};

use crate::problem::{Answer, Refused};
use crate::program::Program;
use crate::protocol::Event;

#[derive(Deserialize)]
pub struct ExerciseFile {
    name: String,
    text: String,
}

#[derive(Serialize)]
pub struct Marked {
    score: String,
    cases: Vec<Case>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Case {
    name: String,
    passed: bool,
    /// Why it failed, or why it should be looked at.
    remark: Option<String>,
    /// Each with its title.
    details: Vec<(&'static str, String)>,
}

impl ExerciseFile {
    fn read(&self) -> Answer<Exercise> {
        let mut sources = Sources::default();
        let file = sources.add(&self.name, None, &self.text);
        grade::read_exercise(&file).map_err(|error| Refused::by(&error, &sources))
    }
}

pub fn statement(file: &ExerciseFile) -> Answer<Option<String>> {
    Ok(file.read()?.statement.map(|text| visible(text.trim())))
}

pub fn mark(program: &Program, file: &ExerciseFile) -> Answer<Marked> {
    let (mut exercise, limits) = (file.read()?, grade::LIMITS);
    let solution = exercise.solution.clone().unwrap_or_default();
    let files = Rc::new(program.memory_without(&[&file.name, &solution]));
    let copy = |name, text| Copy {
        name,
        path: Path::new(name),
        text,
        files: files.clone(),
    };
    if let Some(name) = &exercise.solution {
        Event::Uses { name }.send();
    }
    // A link seldom holds it.
    if let Some(text) = program
        .files
        .get(&solution)
        .filter(|_| solution != program.name)
        && !exercise
            .try_solution(&copy(&solution, text), &[], limits)
            .has_passed()
    {
        let refusal = Refusal::new(format!(
            "la solution « {solution} » ne réussit pas tous les cas"
        ));
        return Err(refusal
            .hint("corrigez la solution, ou les cas de l'exercice")
            .into());
    }
    let mark = exercise.grade(&copy(&program.name, program.text()), &[], limits);
    let mut warnings = Vec::from_iter(exercise.weakness(limits).as_deref().map(visible));
    for warning in mark.cases.iter().flat_map(|case| &case.warnings) {
        if !warnings.contains(warning) {
            warnings.push(warning.clone());
        }
    }
    let case = |(case, mark): (&grade::Case, &grade::CaseMark)| Case {
        name: visible(&mark.name),
        passed: mark.passed,
        remark: mark.remark().as_deref().map(visible),
        details: mark
            .details(case)
            .into_iter()
            .map(|(title, text)| (title, visible(&text)))
            .collect(),
    };
    Ok(Marked {
        score: mark.score(),
        cases: exercise.cases.iter().zip(&mark.cases).map(case).collect(),
        warnings,
    })
}
