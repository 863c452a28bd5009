//! `algo check --fix`: applies the fixes that have one reading.

use std::path::Path;
use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Fix, edited, excerpt};
use crate::files::Files;
use crate::load::compile;
use crate::source::line_end;
use crate::syntax::ABOUT_BLOCKS;

/// One fix may show the next mistake, and each round reads the program again.
const MOST_ROUNDS: usize = 50;
const MOST_CHANGES: usize = 200;

pub struct Fixed {
    /// With the line ends that most of the original's lines had.
    pub text: String,
    /// In the order of the new text.
    pub changes: Vec<Change>,
}

#[derive(Clone)]
pub struct Change {
    /// In the new text.
    pub line: usize,
    /// Empty for what is added.
    pub old: String,
    pub new: String,
}

/// Imported files, and one that AlgoBox saved, are left as they are.
pub fn fix(name: &str, path: Option<&Path>, original: &str, files: Rc<dyn Files>) -> Fixed {
    let (mut text, mut changes) = (original.to_owned(), Vec::<Change>::new());
    // Closers are kept only if, in the end, the whole text parses and their headers are right: a
    // faulty header may have been meant to open no block.
    let (mut before_closers, mut headers) = (None, Vec::new());
    for round in 0.. {
        let compiled = compile(name, path, &text, files.clone());
        let file = compiled.sources.main();
        let errors = || compiled.diagnostics.iter().filter(|found| found.is_error());
        let line_of = |found: &Diagnostic| {
            file.slice(file.line_span(file.line(found.span.start)))
                .to_owned()
        };
        // A faulty line in a block, or just under it, may be its closer.
        let is_in_doubt = |found: &Diagnostic, fix: &Fix| {
            let lines = file.line(found.span.start) + 1..=file.line(fix.edits[0].span.start) + 1;
            errors().any(|other| {
                file.holds(other.span)
                    && lines.contains(&file.line(other.span.start))
                    && !ABOUT_BLOCKS.contains(&other.code)
            })
        };
        let sure = compiled
            .diagnostics
            .iter()
            .filter(|found| file.holds(found.span))
            .filter_map(|found| Some((found, found.fixes.found.first()?)))
            .filter(|(found, fix)| {
                fix.is_sure && !(fix.edits[0].adds_a_line() && is_in_doubt(found, fix))
            });
        let (mut edits, mut ends, mut closer) = (Vec::new(), Vec::new(), None);
        for (found, fix) in sure {
            for edit in &fix.edits {
                if edit.adds_a_line() {
                    closer.get_or_insert((found, edit));
                } else if edit.text.eq_ignore_ascii_case("fin") {
                    ends.push(edit);
                } else {
                    edits.push(edit);
                }
            }
        }
        // A word that is put right may be the missing closer, and one closer changes what the next
        // closes.
        if edits.is_empty() {
            // A bare `fin` may end the program, so it is on trial as an added closer is.
            edits = ends;
            if let Some((found, edit)) = closer.filter(|_| edits.is_empty()) {
                headers.extend(found.is_error().then(|| line_of(found)));
                edits.push(edit);
            }
            if !edits.is_empty() {
                before_closers.get_or_insert_with(|| (text.clone(), changes.clone()));
            }
        }
        let is_at_a_limit = round == MOST_ROUNDS || changes.len() >= MOST_CHANGES;
        if edits.is_empty() || is_at_a_limit || compiled.parsed.notation.saved.is_some() {
            let is_misnested = compiled.parsed.diagnostics.iter().any(Diagnostic::is_error)
                || errors()
                    .any(|error| file.holds(error.span) && headers.contains(&line_of(error)));
            if let Some(earlier) = before_closers.filter(|_| is_misnested && !is_at_a_limit) {
                (text, changes) = earlier;
            }
            break;
        }
        edits.sort_by_key(|edit| edit.span);
        for edit in &edits {
            let added = edit.text.matches('\n').count();
            let line = file.line(edit.span.start) + added;
            changes
                .iter_mut()
                .filter(|change| change.line >= line)
                .for_each(|change| change.line += added);
            changes.push(Change {
                line,
                old: excerpt(file.slice(edit.span)),
                new: excerpt(edit.text.trim()),
            });
        }
        text = edited(file, edits).replace('\n', line_end(original));
    }
    changes.sort_by_key(|change| change.line);
    Fixed { text, changes }
}
