//! `algo test`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::arguments::{TableFormat, TestArguments};
use super::table::{Cell, Table};
use super::{Exit, Outcome, Refusal, files, screen};
use crate::diagnostic::listed;
use crate::eval::Limits;
use crate::eval::data::show_real;
use crate::folder::{Folder, explain};
use crate::limits;
use crate::source::Sources;
use crate::tools::grade::{self, Case, Failure};

struct Copy {
    name: String,
    failures: Vec<Option<Failure>>,
}

pub fn test(arguments: &TestArguments) -> Outcome {
    let mut sources = Sources::default();
    let exercise =
        sources.add(&files::name(&arguments.exercise), None, &files::read(&arguments.exercise)?.text);
    let cases = match grade::read_exercise(&exercise) {
        Ok(cases) => cases,
        Err(error) => {
            screen::show(&error, &sources);
            return Ok(Exit::Refused);
        }
    };
    let mut paths = Vec::new();
    arguments.copies.iter().try_for_each(|path| gather(path, &mut paths))?;
    let root = arguments.exercise.parent().unwrap_or(Path::new("."));
    let folder = Folder::new(root, &[], "une copie ne lit que les données du dossier de l'exercice")
        .hiding(&arguments.exercise);
    let limits = arguments.limits.or(grade::LIMITS);
    let copies = in_parallel(&paths, |path| mark(path, &cases, &folder, limits))?;
    screen::print(&match (arguments.format.unwrap_or_default(), &copies[..]) {
        (TableFormat::Text, [only]) if !arguments.copies[0].is_dir() => details(only, &cases),
        (TableFormat::Text, _) => table(&copies, &cases, false).text(false),
        (TableFormat::Markdown, _) => table(&copies, &cases, false).markdown(),
        (TableFormat::Csv, _) => table(&copies, &cases, true).csv(),
        (TableFormat::Json, _) => {
            format!("{:#}\n", Value::from_iter(copies.iter().map(|copy| as_json(copy, &cases))))
        }
    })?;
    Ok(if copies.iter().flat_map(|copy| &copy.failures).all(Option::is_none) {
        Exit::Done
    } else {
        Exit::Failed
    })
}

/// A file, or the `.algo` files of a folder and of its subfolders, in the order of their names.
fn gather(path: &Path, found: &mut Vec<PathBuf>) -> Result<(), Refusal> {
    let refused =
        |cause: String| Refusal::new(format!("impossible de lire « {} » : {cause}", path.display()));
    let (before, mut pending) = (found.len(), vec![path.to_owned()]);
    if !path.metadata().map_err(|error| refused(explain(&error)))?.is_dir() {
        found.append(&mut pending);
    }
    while let Some(folder) = pending.pop() {
        for entry in folder.read_dir().map_err(|error| refused(explain(&error)))?.flatten() {
            match entry.path() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                inner if entry.file_type().is_ok_and(|kind| kind.is_dir()) => pending.push(inner),
                file if file.extension().is_some_and(|end| end.eq_ignore_ascii_case("algo")) => {
                    found.push(file)
                }
                _ => {}
            }
        }
    }
    found[before..].sort();
    if found.len() == before {
        Err(refused("ce dossier ne contient aucun fichier .algo".to_owned()))
    } else {
        Ok(())
    }
}

fn in_parallel(paths: &[PathBuf], mark: impl Fn(&Path) -> Copy + Sync) -> Result<Vec<Copy>, Refusal> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let start = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(limits::COPY_STACK_BYTES).build()
    };
    let pool = start(cores.min(limits::COPIES_AT_ONCE).min(paths.len())).or_else(|_| start(1));
    let pool = pool.map_err(|_| Refusal::new("il n'y a pas assez de mémoire pour corriger les copies"))?;
    Ok(pool.install(|| paths.par_iter().with_max_len(1).map(|path| mark(path)).collect()))
}

fn mark(path: &Path, cases: &[Case], folder: &Folder, limits: Limits) -> Copy {
    let name = files::name(path);
    let text = match path.is_file() {
        true => files::read(path).map_err(|refusal| refusal.message),
        false => Err("ce n'est pas un fichier ordinaire".to_owned()),
    };
    let failures = match text {
        Ok(decoded) => grade::grade(cases, &name, path, &decoded.text, folder, limits),
        Err(reason) => grade::all_failed(cases, &reason),
    };
    Copy { name, failures }
}

impl Copy {
    fn results<'a>(&'a self, cases: &'a [Case]) -> impl Iterator<Item = (&'a Case, Option<&'a Failure>)> {
        cases.iter().zip(self.failures.iter().map(Option::as_ref))
    }

    /// The points earned, and those possible.
    fn score(&self, cases: &[Case]) -> (f64, f64) {
        self.results(cases).fold((0.0, 0.0), |(earned, total), (case, failure)| {
            (earned + points(case, failure), total + case.points)
        })
    }
}

fn points(case: &Case, failure: Option<&Failure>) -> f64 {
    if failure.is_none() { case.points } else { 0.0 }
}

fn details(copy: &Copy, cases: &[Case]) -> String {
    let mut text = String::new();
    for (case, failure) in copy.results(cases) {
        let Some(failure) = failure else {
            text += &format!("✓ {}\n", case.name);
            continue;
        };
        text += &format!("✗ {} : {}\n", case.name, failure.reason);
        let inputs =
            Some(listed(&case.inputs)).filter(|_| !case.inputs.is_empty() && failure.actual.is_some());
        let call = case.call.clone().filter(|call| *call != case.name);
        for (title, value) in [
            ("entrées", &inputs),
            ("appel", &call),
            ("attendu", &failure.expected),
            ("obtenu", &failure.actual),
        ] {
            text.extend(value.as_deref().map(|value| format!("    {title:<7} : {}\n", indented(value))));
        }
    }
    let (earned, total) = copy.score(cases);
    text + &format!("\n{} : {} / {}\n", copy.name, show_real(earned), show_real(total))
}

/// A copy's output cannot send commands to the teacher's terminal.
fn indented(text: &str) -> String {
    let lines = text.lines().map(|line| line.replace(char::is_control, " "));
    lines.reduce(|all, line| format!("{all}\n{:14}{line}", "")).unwrap_or_else(|| "(rien)".to_owned())
}

/// For a spreadsheet, each case has a column of points.
fn table(copies: &[Copy], cases: &[Case], is_for_spreadsheet: bool) -> Table {
    let middle = match is_for_spreadsheet {
        true => ["sur"].into_iter().chain(cases.iter().map(|case| case.name.as_str())).collect(),
        false => vec!["cas"],
    };
    let heading =
        [&["copie", "note"], &middle[..], &["premier échec"]].concat().into_iter().map(Cell::text).collect();
    let rows = copies.iter().map(|copy| {
        let (earned, total) = copy.score(cases);
        let marks: Vec<Cell> = if is_for_spreadsheet {
            let each = copy.results(cases).map(|(case, failure)| points(case, failure));
            [earned, total].into_iter().chain(each).map(|points| Cell::number(show_real(points))).collect()
        } else {
            let ticks: String =
                copy.failures.iter().map(|failure| if failure.is_none() { '✓' } else { '✗' }).collect();
            vec![Cell::text(format!("{} / {}", show_real(earned), show_real(total))), Cell::text(ticks)]
        };
        let reason = copy
            .failures
            .iter()
            .flatten()
            .next()
            .map(|failure| failure.reason.replace(&format!("{}:", copy.name), "ligne "));
        [vec![Cell::text(&copy.name)], marks, vec![Cell::text(reason.unwrap_or_default())]].concat()
    });
    Table(std::iter::once(heading).chain(rows).collect())
}

fn as_json(copy: &Copy, cases: &[Case]) -> Value {
    let results = copy.results(cases).map(|(case, failure)| {
        json!({
            "name": case.name,
            "passed": failure.is_none(),
            "points": points(case, failure),
            "reason": failure.map(|failure| &failure.reason),
            "expected": failure.and_then(|failure| failure.expected.as_ref()),
            "actual": failure.and_then(|failure| failure.actual.as_ref()),
        })
    });
    let (earned, total) = copy.score(cases);
    json!({"file": copy.name, "points": earned, "total": total, "cases": Value::from_iter(results)})
}
