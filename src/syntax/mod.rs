//! From text to a tree: lexemes, tokens, clauses, blocks.
//! The spellings of keywords and signs end here.

pub mod ast;
mod clause;
mod context;
mod diagnose;
mod grammar;
mod implied;
pub mod keywords;
pub mod lexer;
pub mod listing;
mod messages;
mod nest;
pub mod notation;
pub mod print;
mod reader;
mod roles;
pub mod spellings;
mod suspicious;
pub mod tokens;
pub mod visit;

use notation::{Base, Notation};
use std::rc::Rc;

use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{SourceFile, Span, as_path};
use ast::Block;
use clause::{Clause, ClauseKind, Section};
use keywords::BlockKind;
use lexer::{Flaw, Lexeme};
use tokens::{Token, Tokens};

pub use diagnose::{foreign_word, keywords_for};
pub use messages::{
    ABOUT_BLOCKS, ABOUT_OPEN_BLOCKS, ABOUT_SKIPPED_TEXT, colon_for_division, damaged_file,
    letter_for_product, too_many_tokens, type_before_name,
};
pub use roles::Roles;
pub use suspicious::ABOUT_SPACING;

/// Where the text comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    File,
    /// The REPL: a lone expression is shown, and more lines may come.
    Typed,
    /// The REPL, after the empty line that ends an indented block.
    Finished,
    /// One expression, in which `=` compares.
    Value,
}

/// A clause, and how deep it stands.
pub struct ClauseLayout {
    pub span: Span,
    pub depth: usize,
    pub wording: ClauseText,
    pub echo: Option<RepeatedName>,
}

/// A clause that may repeat a name, and leaves no trace of it in the tree.
#[derive(Clone, Copy, PartialEq)]
pub enum RepeatedName {
    /// `i suivant`, `fin pgcd`.
    Closer(BlockKind),
    /// A prototype, or a second closer.
    Filler,
    /// `t[] ← t[n]`.
    Resize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ClauseText {
    Code,
    /// `Algorithme`, then free text.
    Header,
    /// Free text above the program.
    Title,
}

#[derive(Default)]
pub struct Parsed {
    pub program: Block,
    pub diagnostics: Vec<Diagnostic>,
    pub tokens: Tokens,
    pub notation: Notation,
    pub layout: Vec<ClauseLayout>,
    pub variable_sections: Vec<Span>,
    /// Folded names met on lines that could not be read.
    pub doubtful: Vec<Rc<str>>,
    /// The tree may not be the program's, so checking it would only make noise.
    pub unreliable: bool,
    /// Its blocks may not be the author's, or some of its lines were not looked at.
    pub is_misshapen: bool,
    /// An import failed, and may have defined any name.
    pub lacks_import: bool,
    /// More lines could make it whole.
    pub unfinished: bool,
}

impl Parsed {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// The text of a header, after its `Algorithme`.
pub fn header_title(header: &str) -> &str {
    let title = header.trim_start_matches(|c: char| c.is_alphabetic());
    title.trim_start_matches(|c: char| c.is_whitespace() || c == ':')
}

/// The paths that a file imports. Their names are needed to parse it.
pub fn imports(file: &SourceFile, tokens: &Tokens) -> Vec<(String, Span)> {
    let pairs = tokens.tokens.windows(2);
    let imports = pairs.filter(|pair| {
        pair[0].is(keywords::Keyword::Import)
            && pair[1].lexeme == Lexeme::Text
            && !pair[1].starts_line
    });
    imports
        .map(|pair| {
            (
                as_path(&lexer::unquote(file.slice(pair[1].span))),
                pair[0].span.to(pair[1].span),
            )
        })
        .collect()
}

/// `known` is what is settled of its notation beforehand.
pub fn parse(file: &SourceFile, entry: Entry, roles: &mut Roles, known: &Notation) -> Parsed {
    parse_tokens(
        file,
        tokens::tokenize(file, known),
        entry,
        roles,
        known.clone(),
    )
}

/// Settles the roles of words, the notation, and the signs that depend on those.
fn prepare(
    file: &SourceFile,
    mut all: Tokens,
    entry: Entry,
    roles: &mut Roles,
    notation: &mut Notation,
) -> Result<(Tokens, Vec<Diagnostic>), Diagnostic> {
    let mut assign_roles = |all: &mut Tokens, notation: &mut Notation| {
        notation.arrows = tokens::mark_arrows(&mut all.tokens, entry == Entry::File);
        roles.assign(file, &mut all.tokens)
    };
    let slashes_divided = notation.slashes_divide();
    let mut diagnostics = assign_roles(&mut all, notation);
    let about_notation = notation.infer(file, &all);
    if notation.slashes_divide() != slashes_divided {
        all = tokens::tokenize(file, notation)?;
        diagnostics = assign_roles(&mut all, notation);
    }
    if notation.base == Base::Algobox {
        tokens::mark_javascript(&mut all.tokens);
    }
    tokens::mark_powers(&mut all.tokens);
    tokens::check_chains(&all.tokens)?;
    diagnostics.extend(about_notation);
    Ok((all, diagnostics))
}

pub fn parse_tokens(
    file: &SourceFile,
    tokens: Result<Tokens, Diagnostic>,
    entry: Entry,
    roles: &mut Roles,
    mut notation: Notation,
) -> Parsed {
    let (tokens, mut about_tokens) =
        match tokens.and_then(|all| prepare(file, all, entry, roles, &mut notation)) {
            Ok(prepared) => prepared,
            Err(limit) => {
                return Parsed {
                    diagnostics: vec![limit],
                    unreliable: true,
                    ..Parsed::default()
                };
            }
        };
    let mut read = reader::read(file, &tokens.tokens, entry, notation.base);
    let mut diagnostics = read.diagnostics;
    let has_broken_line = diagnostics.iter().any(Diagnostic::is_error);
    if entry == Entry::File {
        diagnose::misspelt_heading(file, &tokens.tokens, &mut diagnostics);
    }
    diagnostics.append(&mut about_tokens);
    diagnostics.extend(context::classify(
        &mut read.clauses,
        &tokens.tokens,
        &mut notation,
    ));
    diagnostics.extend(suspicious::warnings(file, &tokens, &read.clauses));
    notation.infer_spacing(&read.clauses);
    let mut nested = nest::nest(file, &read.clauses, entry);
    notation.indentation = nested.indentation;
    let statements = &mut nested.program.statements;
    implied::hoist_tables(statements, &tokens.tables);
    implied::add_to_lists(statements);
    if entry == Entry::File {
        implied::declare_records(statements);
        diagnostics.extend(implied::read_inputs(
            statements,
            &read.clauses,
            &tokens.tokens,
        ));
        implied::call_main_routine(statements);
    }
    let is_misnested = !nested.is_sound();
    if !read.shape_in_doubt || nested.too_deep {
        diagnostics.extend(nested.diagnostics);
    }
    let deepest = read
        .clauses
        .iter()
        .zip(&nested.depths)
        .max_by_key(|(_, depth)| **depth);
    if let Some((clause, depth)) =
        deepest.filter(|(_, depth)| **depth * tokens.count() > limits::INDENTED_TOKENS)
    {
        diagnostics.push(messages::too_deep_for_its_length(clause.span, depth));
    }
    let unfinished = if has_broken_line {
        ends_open(&tokens.tokens)
    } else {
        nested.unfinished
    };
    Parsed {
        program: nested.program,
        variable_sections: read
            .clauses
            .iter()
            .filter(|clause| matches!(clause.kind, ClauseKind::Section(Section::Variables)))
            .map(|clause| clause.span)
            .collect(),
        diagnostics,
        layout: read.clauses.iter().zip(nested.depths).map(placed).collect(),
        tokens,
        notation,
        doubtful: read.doubtful,
        unreliable: nested.too_deep || read.shape_in_doubt && is_misnested,
        is_misshapen: is_misnested || read.shape_in_doubt,
        lacks_import: false,
        unfinished,
    }
}

/// Whether the text stops in the middle of a clause: after `x ← 1 +`, or inside a bracket.
fn ends_open(tokens: &[Token]) -> bool {
    let has = |flaw| tokens.iter().any(|token| token.lexeme == Lexeme::Bad(flaw));
    let ends_on_a_sign = tokens
        .last()
        .is_some_and(|last| last.lexeme != Lexeme::Word && last.expects_operand());
    // No later line can close a text, which may be what swallowed the bracket.
    let awaits_a_closer = (has(Flaw::Unclosed) || has(Flaw::OpenComment)) && !has(Flaw::OpenText);
    ends_on_a_sign || awaits_a_closer
}

fn placed((clause, depth): (&Clause, usize)) -> ClauseLayout {
    let wording = match clause.kind {
        ClauseKind::Section(Section::Header) => ClauseText::Header,
        ClauseKind::Title => ClauseText::Title,
        _ => ClauseText::Code,
    };
    let echo = match clause.kind {
        ClauseKind::End(kind) => Some(RepeatedName::Closer(kind)),
        ClauseKind::Next(_) => Some(RepeatedName::Closer(BlockKind::For)),
        ClauseKind::Filler => Some(RepeatedName::Filler),
        ClauseKind::Simple(ast::StmtKind::Resize(..)) => Some(RepeatedName::Resize),
        _ => None,
    };
    ClauseLayout {
        span: clause.span,
        depth,
        wording,
        echo,
    }
}

/// A text that holds one expression and nothing else.
pub fn parse_value(
    file: &SourceFile,
    roles: &Roles,
    notation: &Notation,
) -> Result<ast::Expr, Diagnostic> {
    let mut parsed = parse(
        file,
        Entry::Value,
        &mut roles.with_locals(),
        &notation.carried_over(),
    );
    if let Some(error) = parsed.diagnostics.into_iter().find(Diagnostic::is_error) {
        return Err(error);
    }
    match (
        parsed.program.statements.pop().map(|last| last.kind),
        parsed.program.statements.is_empty(),
    ) {
        (Some(ast::StmtKind::Evaluate(value)), true) => Ok(value),
        _ => Err(messages::not_a_value(file.span(0, file.text.len()))),
    }
}

/// A few statements that use a program's names.
pub fn parse_statements(
    file: &SourceFile,
    roles: &mut Roles,
    notation: &Notation,
) -> Result<Block, Diagnostic> {
    let parsed = parse(file, Entry::Finished, roles, &notation.carried_over());
    parsed
        .diagnostics
        .into_iter()
        .find(Diagnostic::is_error)
        .map_or(Ok(parsed.program), Err)
}
