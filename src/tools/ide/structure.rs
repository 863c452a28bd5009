//! The outline of a file, and the parts that an editor can fold away.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Analysis, Kind};
use crate::resolve::mentions::Symbol;
use crate::source::Span;
use crate::syntax::ast::{Stmt, StmtKind, TypeDefinition};
use crate::syntax::{RepeatedName, visit};

pub struct Heading {
    pub name: String,
    pub kind: Kind,
    pub detail: Option<String>,
    /// It holds its name and its children.
    pub whole: Range<usize>,
    pub name_range: Range<usize>,
    pub children: Vec<Heading>,
}

/// Lines count from 0. The first stays in view, and so does a closer after the last.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fold {
    pub first_line: usize,
    pub last_line: usize,
    pub is_comment: bool,
}

impl Analysis {
    /// What the file defines, in order.
    pub fn outline(&self) -> Vec<Heading> {
        let extents = self.extents();
        let mut headings: Vec<Heading> = Vec::new();
        for mention in self.own_mentions().iter().filter(|each| each.defines) {
            let (symbol, name_range) = (mention.symbol, self.file().range(mention.span));
            let has_parts = matches!(symbol, Symbol::Routine(_) | Symbol::Type(_));
            let whole = extents.get(&mention.span).filter(|_| has_parts);
            let heading = Heading {
                name: self.name(symbol).to_owned(),
                kind: self.kind(symbol),
                detail: self.detail(symbol),
                whole: self.file().range(*whole.unwrap_or(&mention.span)),
                name_range,
                children: vec![],
            };
            match headings.last_mut() {
                Some(last) if heading.whole.end <= last.whole.end => last.children.push(heading),
                _ => headings.push(heading),
            }
        }
        headings
    }

    /// In order, and at most one from each line.
    pub fn folds(&self) -> Vec<Fold> {
        let file = self.file();
        let fold = |span: Span, is_comment| Fold {
            first_line: file.line(span.start) - 1,
            last_line: file.line(span.end) - 1,
            is_comment,
        };
        let routines = self.own_routines().map(|header| self.extent(header, false));
        let blocks = routines.chain(self.indented_parts());
        let mut folds: Vec<Fold> = blocks.map(|span| fold(span, false)).collect();
        let comments = self.compiled.parsed.comments.iter();
        let comments: Vec<&Span> = comments
            .filter(|each| file.starts_its_line(**each))
            .collect();
        let runs = comments.chunk_by(|each, next| file.line(each.end) + 1 == file.line(next.start));
        folds.extend(runs.map(|run| fold(run[0].to(*run[run.len() - 1]), true)));
        folds.retain(|fold| fold.first_line < fold.last_line);
        folds.sort_by_key(|fold| (fold.first_line, std::cmp::Reverse(fold.last_line)));
        folds.dedup_by_key(|fold| fold.first_line);
        folds
    }

    /// Each clause with the deeper ones that follow it.
    fn indented_parts(&self) -> Vec<Span> {
        let layout = &self.compiled.parsed.layout;
        let (mut parts, mut open) = (Vec::new(), Vec::<usize>::new());
        for at in 0..=layout.len() {
            let depth = layout.get(at).map_or(0, |clause| clause.depth);
            while let Some(header) = open.pop_if(|header| layout[*header].depth >= depth) {
                parts
                    .extend((header + 1 < at).then(|| layout[header].span.to(layout[at - 1].span)));
            }
            open.push(at);
        }
        parts
    }

    fn own_routines(&self) -> impl Iterator<Item = &Stmt> {
        let all = visit::routines(&self.compiled.parsed.program.statements);
        let headers = all.map(|(header, _)| header);
        headers.filter(|header| self.file().holds(header.span))
    }

    /// That of each routine and type, by the place of its name.
    fn extents(&self) -> FxHashMap<Span, Span> {
        let statements = self.compiled.parsed.program.statements.iter();
        let own = statements.filter(|statement| self.file().holds(statement.span));
        let extent = |statement: &Stmt| {
            let name = match &statement.kind {
                StmtKind::Routine(routine) => &routine.signature.name,
                StmtKind::DefineType(name, _) => name,
                _ => return None,
            };
            let whole = self.extent(statement, true);
            whole.contains(name.span).then_some((name.span, whole))
        };
        own.filter_map(extent).collect()
    }

    fn extent(&self, definition: &Stmt, with_closer: bool) -> Span {
        let inside_end = match &definition.kind {
            StmtKind::Routine(routine) => routine.body.end.start,
            StmtKind::DefineType(_, TypeDefinition::Record(fields)) => {
                let last = fields.last();
                last.map_or(definition.span, |field| field.name.span).end
            }
            _ => return definition.span,
        };
        let layout = &self.compiled.parsed.layout;
        let next = layout.partition_point(|clause| clause.span.start < inside_end);
        let closer = layout
            .get(next)
            .filter(|clause| with_closer && matches!(clause.echo, Some(RepeatedName::Closer(_))));
        let last = closer.or(layout[..next].last());
        last.map_or(definition.span, |last| definition.span.to(last.span))
    }
}
