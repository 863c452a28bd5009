//! What has worked in a session, as a program that can be saved.

use crate::syntax::ast::NotationLine;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::files::Files;
use crate::load;
use crate::resolve::ir::{self, Program};
use crate::source::{SourceFile, Sources, Span};
use crate::syntax::ast::{Stmt, StmtKind};
use crate::syntax::{Parsed, print};
use crate::tools::book_notation::BookNotation;

#[derive(Default)]
pub struct Transcript {
    statements: Vec<Recorded>,
}

/// A statement, in the book's spelling.
struct Recorded {
    /// The routine or type that it defines, which a later definition replaces.
    defines: Option<Rc<str>>,
    text: String,
}

pub struct Saved {
    pub text: String,
    /// How many statements had to become comments: a session allows what a file does not, such as
    /// declaring a name anew.
    pub disabled: usize,
}

impl Transcript {
    /// Adds an entry's definitions, and those of its statements that ran before `failed_at`.
    pub fn add(
        &mut self,
        parsed: &Parsed,
        program: &Program,
        sources: &Sources,
        failed_at: Option<u32>,
    ) {
        let Some(file) = parsed.layout.first().map(|first| sources.file(first.span)) else {
            return;
        };
        let mut own: Vec<Stmt> = parsed
            .program
            .statements
            .iter()
            .filter(|each| file.holds(each.span))
            .cloned()
            .collect();
        BookNotation::new(program.routines.iter().map(|routine| &routine.name)).rewrite(&mut own);
        let is_shown = |each: &&ir::Stmt| matches!(each.kind, ir::StmtKind::Show(_));
        let shown: FxHashSet<Span> = program
            .main
            .statements
            .iter()
            .filter(is_shown)
            .map(|each| each.span)
            .collect();
        let mut out = print::listing(file, &parsed.comments);
        for (index, statement) in own.iter().enumerate() {
            let next = own.get(index + 1).map(|next| next.span);
            print::statement(
                &mut out,
                &as_saved(statement, shown.contains(&statement.span), file),
            );
            let text = out.take(next);
            let has_run =
                failed_at.is_none_or(|failure| next.is_some_and(|next| next.start <= failure));
            let defines = match &statement.kind {
                StmtKind::Routine(routine) => Some(routine.signature.name.key.clone()),
                StmtKind::DefineType(name, _) => Some(name.key.clone()),
                StmtKind::Import(_) | StmtKind::FirstIndex(_) | StmtKind::Notation(_) => None,
                StmtKind::Stop => continue,
                _ if has_run => None,
                _ => continue,
            };
            if defines.is_some() {
                self.statements.retain(|earlier| earlier.defines != defines);
            }
            self.statements.push(Recorded { defines, text });
        }
    }

    pub fn as_program(&self, path: &Path, files: &Rc<dyn Files>) -> Saved {
        let mut texts: Vec<String> = self
            .statements
            .iter()
            .map(|each| each.text.clone())
            .collect();
        let mut disabled = FxHashSet::default();
        loop {
            let whole = texts.concat();
            let compiled = load::compile("", Some(path), &whole, files.clone());
            let faulty = compiled.first_error().and_then(|error| {
                let mut end = 0;
                texts.iter().position(|text| {
                    end += text.len();
                    (error.span.start as usize) < end
                })
            });
            match faulty.filter(|index| disabled.insert(*index)) {
                Some(index) => {
                    texts[index] = texts[index]
                        .lines()
                        .map(|line| format!("// {line}\n"))
                        .collect()
                }
                None => {
                    return Saved {
                        text: whole,
                        disabled: disabled.len(),
                    };
                }
            }
        }
    }
}

/// A value that was shown is written, and an import no longer depends on where its file was.
fn as_saved(statement: &Stmt, is_shown: bool, file: &SourceFile) -> Stmt {
    let kind = match (&statement.kind, file.path.as_deref().and_then(Path::parent)) {
        (StmtKind::Evaluate(value), _) if is_shown => StmtKind::Write {
            items: vec![value.clone()],
            ends_line: true,
        },
        (StmtKind::Import(path), Some(folder)) => {
            StmtKind::Import(folder.join(&**path).to_string_lossy().into())
        }
        (StmtKind::Notation(NotationLine::File(path)), Some(folder)) => StmtKind::Notation(
            NotationLine::File(folder.join(&**path).to_string_lossy().into()),
        ),
        (other, _) => other.clone(),
    };
    Stmt {
        kind,
        span: statement.span,
    }
}
