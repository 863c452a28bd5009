//! The comment that goes with a definition.

use super::{Analysis, Kind};
use crate::resolve::mentions::Symbol;
use crate::source::{SourceFile, Span};
use crate::syntax::scan;

impl Analysis {
    /// The comments just above a definition, or else the one that ends its line. A routine's may
    /// also stand under its header.
    pub(super) fn comment(&self, symbol: Symbol) -> Option<String> {
        let name = self.definition_of(symbol)?;
        let file = self.compiled.sources.file(name);
        let imported;
        let comments = if self.file().holds(name) {
            &self.compiled.parsed.comments
        } else {
            imported = scan(file, self.program().notation_at(name))
                .ok()?
                .comments()
                .collect();
            &imported
        };
        let (before, after) = comments.split_at(comments.partition_point(|each| *each < name));
        let line = file.line(name.start);
        let beside = after.first().filter(|first| file.line(first.start) == line);
        let mut above = adjoining(file, line, before.iter().rev());
        above.reverse();
        let chosen = match self.kind(symbol) {
            Kind::Parameter => vec![],
            Kind::Routine if !above.is_empty() => above,
            _ if beside.is_some() => Vec::from_iter(beside.copied()),
            Kind::Routine => adjoining(file, line, after.iter()),
            _ => above,
        };
        let lines = chosen.iter().flat_map(|span| file.slice(*span).lines());
        let lines: Vec<&str> = lines.map(without_marks).collect();
        Some(lines.join("\n").trim().to_owned()).filter(|text| !text.is_empty())
    }
}

/// The comments that start their lines and follow on from `line`, upwards or downwards.
fn adjoining<'a>(
    file: &SourceFile,
    mut line: usize,
    comments: impl Iterator<Item = &'a Span>,
) -> Vec<Span> {
    let follows_on = |comment: &Span| {
        let (first, last) = (file.line(comment.start), file.line(comment.end));
        let touches = last + 1 == line || line + 1 == first;
        line = if last < line { first } else { last };
        touches && file.starts_its_line(*comment)
    };
    comments.copied().take_while(follows_on).collect()
}

fn without_marks(line: &str) -> &str {
    let line = line.trim();
    let line = line.strip_prefix("(*").unwrap_or(line);
    let line = ["*/", "*)", "}"]
        .iter()
        .find_map(|end| line.strip_suffix(end))
        .unwrap_or(line);
    line.trim_start_matches(['/', '*', '#', '\\', '{']).trim()
}
