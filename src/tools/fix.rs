//! `algo check --fix`: applies the cures that have one reading.

use std::path::Path;
use std::rc::Rc;

use crate::diagnostic::{Edit, edited, excerpt};
use crate::files::Files;
use crate::load::compile;
use crate::source::line_end;

/// One cure may show the next mistake, and each round reads the program again.
const MOST_ROUNDS: usize = 50;

pub struct Fixed {
    /// With the line ends that most of the original's lines had.
    pub text: String,
    /// In the order of the new text.
    pub changes: Vec<Change>,
}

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
    for _ in 0..MOST_ROUNDS {
        let compiled = compile(name, path, &text, files.clone());
        let file = compiled.sources.main();
        let cures = compiled
            .diagnostics
            .iter()
            .filter_map(|found| found.cures.found.as_ref());
        let sure = cures.filter(|cure| cure.is_sure && file.holds(cure.edits[0].span));
        let (closers, mut edits): (Vec<&Edit>, Vec<&Edit>) = sure
            .flat_map(|cure| &cure.edits)
            .partition(|edit| edit.text.contains('\n'));
        // A word that is put right may be the missing closer, and one closer changes what the next closes.
        if edits.is_empty() {
            edits.extend(closers.first());
        }
        if edits.is_empty() || compiled.parsed.notation.saved.is_some() {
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
