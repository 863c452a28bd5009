//! Pairs headers with closers, and so turns clauses into a tree.

mod blocks;
mod closers;
mod conditionals;

use super::ast::{Block, Stmt, StmtKind};
use super::clause::{Clause, ClauseKind, Ending, Section};
use super::keywords::BlockKind;
use super::{Entry, messages};
use crate::diagnostic::{Diagnostic, excerpt};
use crate::limits;
use crate::source::{SourceFile, Span};
use conditionals::Spare;

pub struct Nested {
    pub program: Block,
    pub diagnostics: Vec<Diagnostic>,
    /// How deep each clause stands, for the formatter.
    pub depths: Vec<usize>,
    /// The text ended inside a block.
    pub unfinished: bool,
    pub too_deep: bool,
}

pub fn nest(file: &SourceFile, clauses: &[Clause], entry: Entry) -> Nested {
    let by_closers = Nester::new(file, clauses, false).run();
    let is_sound = |nested: &Nested| !nested.diagnostics.iter().any(Diagnostic::is_error);
    let Some(unmarked) = indentation_may_rule(clauses, entry).filter(|_| !is_sound(&by_closers)) else {
        return by_closers;
    };
    let mut by_indentation = Nester::new(file, clauses, true).run();
    if !is_sound(&by_indentation) {
        return by_closers;
    }
    by_indentation.diagnostics.extend(unmarked.map(messages::read_by_indentation));
    by_indentation
}

/// `None` if the program has closers; else its first header that does not end in `:`.
fn indentation_may_rule(clauses: &[Clause], entry: Entry) -> Option<Option<Span>> {
    use ClauseKind::*;
    let headers = clauses.iter().filter(|clause| {
        matches!(
            clause.kind,
            If(_) | While(_) | For(_) | Stepping(_) | ForEach(..) | Times(_) | Switch(_) | Routine(_)
        )
    });
    let unmarked = headers
        .filter(|header| header.ending != Ending::Colon)
        .min_by_key(|header| matches!(header.kind, Routine(_)));
    let has_closer = clauses.iter().any(|clause| match clause.kind {
        End(BlockKind::Unnamed | BlockKind::Program | BlockKind::Record) => false,
        End(BlockKind::Routine) => unmarked.is_some_and(|header| !matches!(header.kind, Routine(_))),
        End(_) | Next(_) => true,
        _ => false,
    });
    let allowed = entry == Entry::File || entry == Entry::Finished && unmarked.is_none();
    (allowed && !has_closer).then(|| unmarked.map(|header| header.span))
}

/// A block being read.
#[derive(Clone, Copy)]
struct Open {
    kind: BlockKind,
    /// The index of its header.
    header: usize,
    /// How many `sinon si` it has had, each of which may want a closer.
    links: usize,
}

struct Nester<'a> {
    file: &'a SourceFile,
    clauses: &'a [Clause],
    by_indentation: bool,
    at: usize,
    depth: usize,
    open: Vec<Open>,
    /// Blocks that took a closer standing further left than their header, as (header, closer).
    suspects: Vec<(usize, usize)>,
    spare: Vec<Spare>,
    /// `fin` alone is written more often than `début`, so it also closes other blocks.
    spare_ends: bool,
    frame_indent: Option<u32>,
    nested: Nested,
}

impl<'a> Nester<'a> {
    fn new(file: &'a SourceFile, clauses: &'a [Clause], by_indentation: bool) -> Self {
        let count =
            |test: fn(&ClauseKind) -> bool| clauses.iter().filter(|clause| test(&clause.kind)).count();
        let spare_ends = count(|kind| {
            matches!(
                kind,
                ClauseKind::End(
                    BlockKind::Unnamed | BlockKind::Program | BlockKind::Routine | BlockKind::Record
                )
            )
        }) > count(|kind| {
            matches!(kind, ClauseKind::Begin(BlockKind::Unnamed | BlockKind::Program) | ClauseKind::Record(_))
        });
        let depths = vec![0; clauses.len()];
        let nested = Nested {
            program: Block::default(),
            diagnostics: vec![],
            depths,
            unfinished: false,
            too_deep: false,
        };
        let spare = conditionals::count_spare_closers(clauses);
        Nester {
            file,
            clauses,
            by_indentation,
            at: 0,
            depth: 0,
            open: vec![],
            suspects: vec![],
            spare,
            spare_ends,
            frame_indent: None,
            nested,
        }
    }

    /// The main program, with the words of its frame and the routines round it.
    fn run(mut self) -> Nested {
        let mut statements: Vec<Stmt> = Vec::new();
        let (mut begun, mut ended, mut has_run) = (None, false, false);
        let mut lists_names = false;
        while let Some(clause) = self.peek() {
            let resting_depth = usize::from(begun.is_some());
            match &clause.kind {
                ClauseKind::Section(Section::Header) if has_run => {
                    self.report(messages::late_header(clause.span, self.first_word(self.at)));
                    ended = false;
                    self.take(0);
                }
                ClauseKind::Section(section) => {
                    lists_names = matches!(section, Section::Variables | Section::Constants);
                    self.take(resting_depth);
                    let heads_lines = self
                        .peek()
                        .is_some_and(|next| next.starts_line || next.indent < self.following_indent());
                    self.depth = resting_depth + usize::from(*section != Section::Header && heads_lines);
                }
                ClauseKind::Begin(BlockKind::Unnamed | BlockKind::Program) if begun.is_none() => {
                    (begun, self.frame_indent, self.depth) = (Some(clause.span), Some(clause.indent), 1);
                    self.take(0);
                }
                ClauseKind::End(BlockKind::Unnamed | BlockKind::Program)
                    if !ended || begun.is_some() || clause.kind.closes() == Some(BlockKind::Program) =>
                {
                    // A `fin` that ends no `début` may as well end a list of declarations.
                    ended = has_run || begun.is_some();
                    (begun, self.frame_indent, self.depth) = (None, None, 0);
                    self.take(0);
                }
                kind => {
                    let is_listed = matches!(
                        kind,
                        ClauseKind::Simple(StmtKind::Declare(_) | StmtKind::DefineType(..))
                            | ClauseKind::Record(_)
                    );
                    if matches!(kind, ClauseKind::Routine(_)) || lists_names && !is_listed {
                        self.depth = resting_depth;
                    }
                    statements.extend(self.preliminary());
                    let Some(statement) = self.statement() else { continue };
                    let runs = !matches!(
                        statement.kind,
                        StmtKind::Routine(_)
                            | StmtKind::Declare(_)
                            | StmtKind::DefineType(..)
                            | StmtKind::Import(_)
                            | StmtKind::FirstIndex(_)
                    );
                    if runs && std::mem::take(&mut ended) {
                        self.report(messages::after_the_end(statement.span));
                    }
                    has_run |= runs;
                    statements.push(statement);
                }
            }
        }
        self.nested.unfinished |= begun.is_some();
        self.nested.diagnostics.extend(begun.map(messages::missing_final_end));
        self.nested.program = Block { statements, end: self.here() };
        self.nested
    }

    /// Where the next line starts.
    fn following_indent(&self) -> u32 {
        self.clauses[self.at..]
            .iter()
            .take(100)
            .find(|clause| clause.starts_line)
            .map_or(0, |clause| clause.indent)
    }

    /// The statements of a body, up to a clause that may end it.
    fn statements(&mut self, header: usize) -> Block {
        let mut statements = Vec::new();
        self.depth += 1;
        while !self.ends_body(header) {
            statements.extend(self.preliminary());
            statements.extend(self.statement());
        }
        self.depth -= 1;
        Block { statements, end: self.here() }
    }

    /// What the next clause does before its own statement.
    fn preliminary(&self) -> Option<Stmt> {
        if let ClauseKind::Stepping(stepping) = self.peek_kind()? {
            Some(stepping.start.clone())
        } else {
            None
        }
    }

    /// Takes at least one clause.
    fn statement(&mut self) -> Option<Stmt> {
        let (index, clause) = (self.at, self.peek()?);
        if let Some(kind) = clause.kind.opens() {
            if self.open.len() == limits::NESTING {
                self.nested.diagnostics = vec![messages::too_deep(clause.span, limits::NESTING)];
                (self.nested.too_deep, self.at) = (true, self.clauses.len());
                return None;
            }
            self.take(self.depth);
            self.open.push(Open { kind, header: index, links: 0 });
            let statement = self.compound(index);
            self.open.pop();
            return Some(Stmt { kind: statement, span: clause.span });
        }
        self.take(self.depth);
        let problem = match &clause.kind {
            ClauseKind::Simple(kind) => return Some(Stmt { kind: kind.clone(), span: clause.span }),
            ClauseKind::Else | ClauseKind::ElseIf { .. } => self.stray_else(index),
            ClauseKind::Case(_) | ClauseKind::Default => messages::case_without_switch(clause.span),
            ClauseKind::Section(Section::Header) => {
                messages::late_header(clause.span, self.first_word(index))
            }
            ClauseKind::Begin(BlockKind::Unnamed | BlockKind::Program) => {
                messages::unexpected(clause.span, self.first_word(index))
            }
            kind if kind.closes().is_some() => messages::closes_nothing(clause.span, self.closer_text(index)),
            _ => return None,
        };
        self.report(problem);
        None
    }

    fn peek(&self) -> Option<&'a Clause> {
        self.clauses.get(self.at)
    }

    fn peek_kind(&self) -> Option<&'a ClauseKind> {
        self.peek().map(|clause| &clause.kind)
    }

    fn take(&mut self, depth: usize) {
        self.nested.depths[self.at] = depth;
        self.at += 1;
    }

    fn here(&self) -> Span {
        let end = self.file.text.len();
        self.peek().map_or(self.file.span(end, end), |clause| clause.span)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if !self.nested.too_deep {
            self.nested.diagnostics.push(diagnostic);
        }
    }

    fn first_word(&self, index: usize) -> String {
        let text = self.file.slice(self.clauses[index].span);
        excerpt(text.split([' ', '\t', '\n', '(', ':']).next().unwrap_or(text))
    }

    fn closer_text(&self, index: usize) -> String {
        match self.clauses[index].kind {
            ClauseKind::Until(_, true) => "jusqu'à".to_owned(),
            _ => excerpt(self.file.slice(self.clauses[index].span)),
        }
    }
}
