//! An entry that is typed a line at a time. Whether it is whole depends on its open blocks, so in a
//! long one the statements that are over are not read again at each line.

use std::ops::Range;

use super::Session;
use crate::source::{SourceFile, Sources};
use crate::syntax::ast::{Stmt, StmtKind};
use crate::syntax::{self, ClauseLayout, Entry, Parsed, RepeatedName, Roles};
use crate::tools::ide::{self, Margins};

/// A shorter text is read whole.
const LONGEST_OUTLINE: usize = 24;

#[derive(Default)]
pub struct Draft {
    pub text: String,
    /// The text, less some statements.
    outline: String,
    /// What those showed of names.
    roles: Option<Roles>,
}

impl Session {
    /// Adds a line, and returns whether more lines could make the entry whole.
    pub fn goes_on(&self, draft: &mut Draft, line: &str, entry: Entry) -> bool {
        for text in [&mut draft.text, &mut draft.outline] {
            text.extend((!text.is_empty()).then_some('\n'));
            text.push_str(line);
        }
        let mut roles = self.roles_of(draft).clone();
        let file = Sources::default().add("", None, &draft.outline);
        let parsed = syntax::parse(
            &file,
            entry,
            &mut roles,
            &self.loader.notation.carried_over(),
        );
        if !parsed.unfinished {
            // Only the whole text can say that it is over.
            let goes_on = draft.roles.take().is_some() && self.is_unfinished(&draft.text, entry);
            draft.outline.clone_from(&draft.text);
            return goes_on;
        }
        if file.text.lines().count() > LONGEST_OUTLINE {
            draft.outline = outline(&file, &parsed);
            draft.roles = Some(roles.with_locals());
        }
        true
    }

    /// For one more line of it.
    pub fn next_margins(&self, draft: &Draft, line: &str) -> Margins {
        let text = format!("{}\n{line}", draft.outline);
        ide::margins_with(
            &text,
            self.roles_of(draft),
            &self.loader.notation.carried_over(),
        )
    }

    fn roles_of<'a>(&'a self, draft: &'a Draft) -> &'a Roles {
        draft.roles.as_ref().unwrap_or(&self.loader.roles)
    }
}

fn outline(file: &SourceFile, parsed: &Parsed) -> String {
    let mut cuts = Vec::new();
    find_cuts(file, &parsed.layout, &parsed.program.statements, &mut cuts);
    cuts.sort_by_key(|cut| cut.start);
    let (mut kept, mut from) = (String::new(), 0);
    for cut in cuts {
        kept.push_str(file.text.get(from..cut.start as usize).unwrap_or_default());
        from = from.max(cut.end as usize);
    }
    kept + &file.text[from..]
}

/// The lines of each statement but a block's first and last, which show how it is indented.
fn find_cuts(
    file: &SourceFile,
    layout: &[ClauseLayout],
    statements: &[Stmt],
    cuts: &mut Vec<Range<u32>>,
) {
    let line_start = |statement: &Stmt| {
        let start = file.line_span(file.line(statement.span.start)).start;
        let before = file
            .text
            .get(start as usize..statement.span.start as usize)?;
        before.trim().is_empty().then_some(start)
    };
    let starts: Vec<u32> = statements.iter().filter_map(line_start).collect();
    let lines = starts.windows(2).skip(1).map(|pair| pair[0]..pair[1]);
    cuts.extend(lines.filter(|lines| is_one_statement(layout, lines)));
    for statement in statements {
        let mut blocks = statement.blocks();
        if let StmtKind::Routine(routine) = &statement.kind {
            blocks.push(&routine.body);
        }
        for block in blocks {
            find_cuts(file, layout, &block.statements, cuts);
        }
    }
}

/// Rather than one that a heading such as `début` follows.
fn is_one_statement(layout: &[ClauseLayout], lines: &Range<u32>) -> bool {
    let position = |offset| layout.partition_point(|clause| clause.span.start < offset);
    match layout.get(position(lines.start)..position(lines.end)) {
        Some([_]) => true,
        Some([first, .., last]) => {
            last.depth > first.depth || matches!(last.echo, Some(RepeatedName::Closer(_)))
        }
        Some([]) | None => false,
    }
}
