//! What the editor asks. Places go back in UTF-16 units, as JavaScript counts.

use std::ops::Range;
use std::rc::Rc;

use allumette::tools::files::{self, not_text, unify_line_ends};
use allumette::tools::help::{self, Help};
use allumette::tools::ide::{self, Completion, Margins, Style, Utf16};
use allumette::tools::text::excerpt;
use allumette::tools::{Refusal, Setting, check, format, game};
use serde::Serialize;

use crate::problem::{Answer, Problem, Refused};
use crate::program::Program;

type Units = (usize, usize);

#[derive(Serialize)]
pub struct Analysis {
    /// What to show in place of a file that AlgoBox saved.
    shown: Option<String>,
    highlights: Vec<(Units, Style)>,
    underlines: Vec<Underline>,
    names: Vec<String>,
    numbers: Vec<Setting>,
    offers_moves: bool,
}

#[derive(Serialize)]
struct Underline {
    range: Units,
    is_error: bool,
    message: String,
    hint: Option<String>,
    fixes: Vec<Fix>,
}

#[derive(Serialize)]
struct Fix {
    title: String,
    edits: Vec<(Units, String)>,
}

pub fn analyse(program: &Program) -> Analysis {
    let analysis = ide::Analysis::new(program.compile(&[]));
    let (compiled, utf16) = (&analysis.compiled, Utf16::of(analysis.text()));
    let units = |bytes: Range<usize>| (utf16.units(bytes.start), utf16.units(bytes.end));
    let fix = |ide::QuickFix { title, edits, .. }| Fix {
        title,
        edits: edits
            .into_iter()
            .map(|(range, text)| (units(range), text))
            .collect(),
    };
    let underline = |found: ide::Underline| Underline {
        range: units(found.range),
        is_error: found.is_error,
        message: found.message,
        hint: found.hint,
        fixes: found.fixes.into_iter().map(fix).collect(),
    };
    let highlights = analysis.highlights().into_iter();
    Analysis {
        shown: ide::shown_text(compiled).map(str::to_owned),
        highlights: highlights
            .map(|each| (units(each.range), each.style))
            .collect(),
        underlines: analysis.underlines().into_iter().map(underline).collect(),
        names: ide::names(compiled),
        numbers: ide::settable_numbers(compiled),
        offers_moves: game::offers_moves(compiled),
    }
}

#[derive(Serialize)]
pub struct Completions<'a> {
    /// The word that they finish.
    typed: &'a str,
    words: Vec<Completion>,
}

pub fn complete<'a>(before: &'a str, names: &[String]) -> Completions<'a> {
    let typed = &before[ide::word_start(before)..];
    Completions {
        typed,
        words: ide::completions(typed, names),
    }
}

/// After the first `lines` lines.
pub fn indent(program: &Program, lines: usize) -> Margins {
    let text = program.text();
    let end = text
        .match_indices('\n')
        .take(lines)
        .last()
        .map_or(0, |(at, _)| at);
    ide::margins(program.path(), text, end, Rc::new(program.memory()))
}

pub fn format(program: &Program) -> Answer<String> {
    let files = Rc::new(program.memory());
    match format::format(
        &program.name,
        Some(program.path()),
        program.text(),
        files,
        false,
    ) {
        Ok(formatted) => Ok(formatted.text),
        Err(format::Refused { errors, sources }) => Err(Refused(
            errors
                .iter()
                .map(|error| Problem::new(error, &sources))
                .collect(),
        )),
    }
}

pub fn help(word: &str) -> Answer<Help> {
    Ok(help::about(word).map_err(|meant| Refusal {
        message: format!("il n'y a pas d'aide sur « {} »", excerpt(word)),
        hint: meant.map(|meant| format!("vouliez-vous « {meant} » ?")),
    })?)
}

#[derive(Serialize)]
pub struct Decoded {
    text: String,
    /// Whatever its name says.
    is_program: bool,
}

pub fn decode(bytes: &[u8]) -> Answer<Decoded> {
    let decoded = files::decode(bytes).map_err(|kind| Refusal::new(not_text(kind)))?;
    Ok(Decoded {
        is_program: check::is_program(&decoded.text),
        text: unify_line_ends(&decoded.text),
    })
}
