//! `algo test`.

mod copies;
mod details;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use allumette::tools::files::{Disk, Files, Folder, NOT_ORDINARY};
use allumette::tools::grade::{self, Copy, Exercise, Mark};
use allumette::tools::spreadsheet;
use allumette::tools::table::Audience;
use allumette::tools::text::visible;
use allumette::tools::{Sources, limits, read_course};

use super::arguments::{TableFormat, TestArguments};
use super::latex;
use super::{CommandResult, Exit, Refusal, files, screen, table, workers};
use copies::Gathered;
use details::details;

const OUT_OF_REACH: &str = "une copie ne lit que les données du dossier de l'exercice, jamais le corrigé ni une autre copie";

pub fn test(arguments: &TestArguments, disk: &Disk) -> CommandResult {
    let mut sources = Sources::default();
    let file = sources.add(
        &files::name(&arguments.exercise),
        None,
        &files::read(&arguments.exercise)?.text,
    );
    let notation = disk
        .notation(disk.identify(&arguments.exercise).as_deref(), None)
        .map_err(|(name, cause)| {
            Refusal::new(format!(
                "impossible de lire la notation « {name} » : {cause}"
            ))
        })?;
    let course = notation
        .as_ref()
        .map(|found| read_course(&sources.add(&found.name, None, &found.text)));
    let mut exercise = match (grade::read_exercise(&file), course) {
        (Err(error), _) | (_, Some(Err(error))) => {
            screen::show(&error, &sources);
            return Ok(Exit::Refused);
        }
        (Ok(exercise), _) => exercise,
    };
    if arguments.reveal {
        exercise.reveal();
    }
    let root = arguments.exercise.parent().unwrap_or(Path::new("."));
    let solution = exercise.solution.as_ref().map(|path| root.join(path));
    let secrets: Vec<PathBuf> = solution
        .iter()
        .chain([&arguments.exercise])
        .filter_map(|path| disk.identify(path))
        .collect();
    let own: Vec<PathBuf> = secrets
        .iter()
        .cloned()
        .chain(notation.as_ref().map(|found| found.path.clone()))
        .collect();
    let mut gathered = Gathered::default();
    let added = arguments
        .copies
        .iter()
        .try_for_each(|path| gathered.add(path, &own));
    for file in &gathered.skipped {
        screen::say(&format!(
            "« {} » n'est pas corrigé : ce fichier ne ressemble pas à un programme",
            files::name(file)
        ));
    }
    added?;
    let hidden = [secrets, gathered.with_neighbours(&root.join("."))].concat();
    let folder = Folder::new(root, &[], OUT_OF_REACH)
        .hiding(&hidden)
        .imposing(notation);
    let (limits, settings) = (
        arguments.limits.or(grade::LIMITS),
        arguments.set.settings()?,
    );
    if let Some(path) = &solution {
        let mark = with_copy(path, &folder, |solution| {
            exercise.try_solution(solution, &settings, limits)
        })?;
        if !mark.has_passed() {
            screen::say(details(&mark, &exercise.cases).trim_end());
            let refusal = Refusal::new(format!(
                "la solution « {} » ne réussit pas tous les cas : aucune copie n'est notée",
                mark.file
            ));
            return Err(refusal.hint("corrigez la solution, ou les cas de l'exercice"));
        }
    }
    if let Some(weakness) = exercise.weakness(limits) {
        screen::say(&format!("attention : {weakness}"));
    }
    let marks = workers::map(&gathered.copies, limits::COPIES_AT_ONCE, limits, |path| {
        let mark = with_copy(path, &folder, |copy| {
            exercise.grade(copy, &settings, limits)
        });
        mark.unwrap_or_else(|refusal| {
            Mark::refused(&files::name(path), &exercise.cases, &refusal.message)
        })
    });
    screen::print(&report(&marks, &exercise, arguments))?;
    Ok(if marks.iter().all(Mark::has_passed) {
        Exit::Done
    } else {
        Exit::Failed
    })
}

fn with_copy(
    path: &Path,
    folder: &Folder,
    mark: impl FnOnce(&Copy) -> Mark,
) -> Result<Mark, Refusal> {
    if path.exists() && !path.is_file() {
        return Err(Refusal::new(NOT_ORDINARY));
    }
    let text = files::read(path)?.text;
    Ok(mark(&Copy {
        name: &files::name(path),
        path,
        text: &text,
        files: Rc::new(folder.clone()),
    }))
}

fn report(marks: &[Mark], exercise: &Exercise, arguments: &TestArguments) -> String {
    let class = |audience| grade::table(marks, &exercise.cases, audience);
    match (arguments.format.unwrap_or_default(), marks) {
        (TableFormat::Text, [only]) if !arguments.copies[0].is_dir() => {
            let statement = exercise
                .statement
                .as_ref()
                .map(|text| format!("{}\n\n", text.trim()));
            visible(&(statement.unwrap_or_default() + &details(only, &exercise.cases)))
        }
        (TableFormat::Text, _) => table::text(&class(Audience::Person), false),
        (TableFormat::Markdown, _) => table::markdown(&class(Audience::Person)),

        (TableFormat::Latex, _) => latex::table(&class(Audience::Person)),
        (TableFormat::Csv, _) => spreadsheet::csv(&class(Audience::Spreadsheet)),
        (TableFormat::Json, _) => screen::json(&marks),
    }
}
