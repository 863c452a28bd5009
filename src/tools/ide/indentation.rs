//! The margins to give when a line ends. They follow the author's own, however wide.

use std::path::Path;
use std::rc::Rc;

use serde::Serialize;

use crate::files::Files;
use crate::load::Loader;
use crate::source::Sources;
use crate::syntax::notation::Notation;
use crate::syntax::print::INDENT;
use crate::syntax::{self, Entry, Roles};

/// It stands for the line to come, and may be in a body, in a record or under `Variables`.
const ANY_STATEMENT: &str = "entier x";

#[derive(Debug, PartialEq, Serialize)]
pub struct Margins {
    /// Where the last line belongs, if it closes a block or starts another branch.
    pub last: Option<String>,
    pub next: String,
}

/// A line on which a clause starts.
struct ClauseLine<'t> {
    start: usize,
    margin: &'t str,
    depth: usize,
}

/// For the first `length` bytes of a program, which end a line.
pub fn margins(path: &Path, text: &str, length: usize, files: Rc<dyn Files>) -> Margins {
    let imported = Loader::new(files).imported("", Some(path), text);
    let (roles, notation) = imported
        .map(|imported| (imported.roles, imported.notation))
        .unwrap_or_default();
    margins_with(&text[..length], &roles, &notation)
}

pub(in crate::tools) fn margins_with(text: &str, roles: &Roles, notation: &Notation) -> Margins {
    let last_start = text.rfind('\n').map_or(0, |end| end + 1);
    let own_margin = margin_at(text, last_start);
    let (lines, next_depth) = read(text, roles, notation);
    let Some((last, above)) = lines
        .split_last()
        .filter(|(last, _)| last.start == last_start)
    else {
        return Margins {
            last: None,
            next: own_margin.to_owned(),
        };
    };
    let expected_depth = read(&text[..last_start], roles, notation).1;
    let header_margin = margin_of_depth(above, last.depth).filter(|_| last.depth < expected_depth);
    let margin = header_margin.unwrap_or(own_margin);
    let next = if next_depth < last.depth {
        margin_of_depth(above, next_depth)
            .unwrap_or(margin)
            .to_owned()
    } else {
        margin.to_owned() + &unit(&lines).repeat(next_depth - last.depth)
    };
    Margins {
        last: header_margin.map(str::to_owned),
        next,
    }
}

/// Its lines, and the depth of one more.
fn read<'t>(text: &'t str, roles: &Roles, notation: &Notation) -> (Vec<ClauseLine<'t>>, usize) {
    let file = Sources::default().add("", None, &format!("{text}\n{ANY_STATEMENT}"));
    let layout = syntax::parse(&file, Entry::Typed, &mut roles.clone(), notation).layout;
    let mut lines: Vec<ClauseLine> = Vec::new();
    for clause in layout {
        let start = file.line_span(file.line(clause.span.start)).start as usize;
        if start > text.len() {
            return (lines, clause.depth);
        } else if lines.last().is_none_or(|last| last.start < start) {
            lines.push(ClauseLine {
                start,
                margin: margin_at(text, start),
                depth: clause.depth,
            });
        }
    }
    // The last clause goes on.
    let depth = lines.last().map_or(0, |last| last.depth);
    (lines, depth)
}

pub(super) fn margin_at(text: &str, line_start: usize) -> &str {
    let line = text.get(line_start..).unwrap_or_default();
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn margin_of_depth<'t>(above: &[ClauseLine<'t>], depth: usize) -> Option<&'t str> {
    Some(above.iter().rfind(|line| line.depth <= depth)?.margin)
}

/// What the author last added for one level.
fn unit<'t>(lines: &[ClauseLine<'t>]) -> &'t str {
    let step = |pair: &[ClauseLine<'t>]| {
        let added = pair[1].margin.strip_prefix(pair[0].margin)?;
        (pair[1].depth == pair[0].depth + 1 && !added.is_empty()).then_some(added)
    };
    lines.windows(2).rev().find_map(step).unwrap_or(INDENT)
}
