//! `algo test`.

use allumette::tools::files::Disk;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use allumette::tools::files::{Files, Folder, NOT_ORDINARY, explain};
use allumette::tools::grade::{self, Case, Mark};
use allumette::tools::table::Audience;
use allumette::tools::text::{listed, visible};
use allumette::tools::{Limits, Setting, Sources, limits, read_course};

use super::arguments::{TableFormat, TestArguments};
use super::{Exit, Outcome, Refusal, files, screen, spreadsheet, table, workers};

pub fn test(arguments: &TestArguments, disk: &Disk) -> Outcome {
    let mut sources = Sources::default();
    let exercise = sources.add(
        &files::name(&arguments.exercise),
        None,
        &files::read(&arguments.exercise)?.text,
    );
    let cases = match grade::read_exercise(&exercise) {
        Ok(cases) => cases,
        Err(error) => {
            screen::show(&error, &sources);
            return Ok(Exit::Refused);
        }
    };
    let notation = disk
        .notation(disk.identify(&arguments.exercise).as_deref(), None)
        .map_err(|(name, cause)| {
            Refusal::new(format!(
                "impossible de lire la notation « {name} » : {cause}"
            ))
        })?;
    if let Some(Err(error)) = notation
        .as_ref()
        .map(|found| read_course(&sources.add(&found.name, None, &found.text)))
    {
        screen::show(&error, &sources);
        return Ok(Exit::Refused);
    }
    let mut paths = Vec::new();
    arguments
        .copies
        .iter()
        .try_for_each(|path| gather(path, &mut paths))?;
    let root = arguments.exercise.parent().unwrap_or(Path::new("."));
    let folder = Folder::new(
        root,
        &[],
        "une copie ne lit que les données du dossier de l'exercice",
    )
    .hiding(&arguments.exercise)
    .imposing(notation);
    let limits = arguments.limits.or(grade::LIMITS);
    let settings = arguments.set.settings()?;
    let copies = workers::map(&paths, limits::COPIES_AT_ONCE, limits, |path| {
        mark(path, &cases, &folder, &settings, limits)
    });
    let class = |audience| grade::table(&copies, &cases, audience);
    screen::print(&match (arguments.format.unwrap_or_default(), &copies[..]) {
        (TableFormat::Text, [only]) if !arguments.copies[0].is_dir() => {
            visible(&details(only, &cases))
        }
        (TableFormat::Text, _) => table::text(&class(Audience::Person), false),
        (TableFormat::Markdown, _) => table::markdown(&class(Audience::Person)),
        (TableFormat::Csv, _) => spreadsheet::csv(&class(Audience::Spreadsheet)),
        (TableFormat::Json, _) => screen::json(&copies),
    })?;
    Ok(if copies.iter().all(Mark::has_passed) {
        Exit::Done
    } else {
        Exit::Failed
    })
}

/// A file, or the `.algo` and `.alg` files of a folder and of its subfolders, in the order of their names.
fn gather(path: &Path, found: &mut Vec<PathBuf>) -> Result<(), Refusal> {
    let refused = |cause: String| {
        Refusal::new(format!(
            "impossible de lire « {} » : {cause}",
            path.display()
        ))
    };
    let (before, mut pending) = (found.len(), vec![path.to_owned()]);
    if !path
        .metadata()
        .map_err(|error| refused(explain(&error)))?
        .is_dir()
    {
        found.append(&mut pending);
    }
    while let Some(folder) = pending.pop() {
        for entry in folder
            .read_dir()
            .map_err(|error| refused(explain(&error)))?
            .flatten()
        {
            match entry.path() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                inner if entry.file_type().is_ok_and(|kind| kind.is_dir()) => pending.push(inner),
                file if file.extension().is_some_and(|end| {
                    end.eq_ignore_ascii_case("algo") || end.eq_ignore_ascii_case("alg")
                }) =>
                {
                    found.push(file)
                }
                _ => {}
            }
        }
    }
    found[before..].sort();
    if found.len() == before {
        Err(refused(
            "ce dossier ne contient aucun fichier .algo".to_owned(),
        ))
    } else {
        Ok(())
    }
}

fn mark(
    path: &Path,
    cases: &[Case],
    folder: &Folder,
    settings: &[Setting],
    limits: Limits,
) -> Mark {
    let name = files::name(path);
    if !path.is_file() {
        return Mark::refused(&name, cases, NOT_ORDINARY);
    }
    match files::read(path) {
        Ok(decoded) => grade::grade(
            cases,
            &name,
            path,
            &decoded.text,
            Rc::new(folder.clone()),
            settings,
            limits,
        ),
        Err(refusal) => Mark::refused(&name, cases, &refusal.message),
    }
}

fn details(copy: &Mark, cases: &[Case]) -> String {
    let mut text = String::new();
    for (case, mark) in cases.iter().zip(&copy.cases) {
        let Some(reason) = &mark.reason else {
            text += &format!("{} {}\n", mark.tick(), mark.name);
            continue;
        };
        text += &format!("{} {} : {reason}\n", mark.tick(), mark.name);
        let inputs =
            Some(listed(&case.inputs)).filter(|_| !case.inputs.is_empty() && mark.actual.is_some());
        let call = case.call.clone().filter(|call| *call != case.name);
        for (title, value) in [
            ("entrées", &inputs),
            ("appel", &call),
            ("attendu", &mark.expected),
            ("obtenu", &mark.actual),
        ] {
            text.extend(
                value
                    .as_deref()
                    .map(|value| format!("    {title:<7} : {}\n", indented(value))),
            );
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
