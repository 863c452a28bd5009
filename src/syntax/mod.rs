//! From text to a tree: lexemes, tokens, clauses, blocks.
//! The spellings of keywords and signs end here.

pub mod ast;
mod clause;
mod clauses;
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
pub mod spellings;
mod suspicious;
pub mod tokens;
pub mod visit;
pub mod wordings;
pub mod words;

use notation::{Base, Notation};
use std::rc::Rc;

use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{SourceFile, Span, as_path};
use ast::Block;
use clause::{Clause, ClauseKind, Section};
use grammar::Recognizer;
use keywords::BlockKind;
use lexer::{Flaw, Lexeme};
use tokens::{Token, Tokens};
use words::{Word, Words};

pub use clause::Entry;
pub use diagnose::{foreign_word, keywords_for};
pub use messages::{
    ABOUT_BLOCKS, ABOUT_OPEN_BLOCKS, ABOUT_SKIPPED_TEXT, colon_for_division, damaged_file,
    letter_for_product, too_many_tokens, type_before_name,
};
pub use suspicious::ABOUT_SPACING;
pub use tokens::Roles;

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
pub fn imports(file: &SourceFile, words: &[impl AsRef<Word>]) -> Vec<(String, Span)> {
    let pairs = words
        .windows(2)
        .map(|pair| [pair[0].as_ref(), pair[1].as_ref()]);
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
    parse_words(file, scan(file, known), entry, roles, known.clone())
}

/// The words of a file, with those of its course rewritten.
pub fn scan(file: &SourceFile, notation: &Notation) -> Result<Words, Diagnostic> {
    let mut all = words::scan(file, notation.slashes_divide())?;
    if let Some(course) = &notation.course {
        Recognizer::with(file, |recognizer| {
            wordings::expand_course(recognizer, &course.wordings, &mut all)
        })?;
    }
    all.list = words::join(file, all.list)?;
    Ok(all)
}

/// The tokens as written, and those that the grammar must read where they differ.
pub fn tokenize(
    file: &SourceFile,
    mut all: Words,
    roles: &mut Roles,
) -> Result<(Tokens, Option<Vec<Token>>), Diagnostic> {
    let words = std::mem::take(&mut all.list);
    let (written, expanded) = Recognizer::with(file, |recognizer| {
        wordings::classify(recognizer, words, roles)
    })?;
    Ok((all.with_list(written), expanded))
}

/// Works out the roles of words, the notation, and the signs that depend on those.
fn prepare(
    file: &SourceFile,
    all: Words,
    entry: Entry,
    roles: &mut Roles,
    notation: &mut Notation,
) -> Result<(Tokens, Vec<Token>, Vec<Diagnostic>), Diagnostic> {
    let mut classify = |mut all: Words, notation: &mut Notation| {
        notation.arrows = words::arrows::mark_arrows(&mut all.list, entry == Entry::File);
        tokenize(file, all, roles)
    };
    let slashes_divided = notation.slashes_divide();
    let (mut all, mut expanded) = classify(all, notation)?;
    let about_notation = notation.infer(file, &all);
    if notation.slashes_divide() != slashes_divided {
        (all, expanded) = classify(scan(file, notation)?, notation)?;
    }
    let mut code = expanded.unwrap_or_else(|| all.list.clone());
    if notation.base == Base::Algobox {
        tokens::mark_javascript(&mut code);
    }
    let mut diagnostics = roles.mark_separators(file, &mut code);
    diagnostics.extend(about_notation);
    Ok((all, code, diagnostics))
}

pub fn parse_words(
    file: &SourceFile,
    words: Result<Words, Diagnostic>,
    entry: Entry,
    roles: &mut Roles,
    mut notation: Notation,
) -> Parsed {
    let (tokens, code, mut about_tokens) =
        match words.and_then(|all| prepare(file, all, entry, roles, &mut notation)) {
            Ok(prepared) => prepared,
            Err(limit) => {
                return Parsed {
                    diagnostics: vec![limit],
                    unreliable: true,
                    ..Parsed::default()
                };
            }
        };
    let mut read = clauses::read(file, &code, entry, notation.base == Base::Algobox);
    let mut diagnostics = read.diagnostics;
    let has_broken_line = diagnostics.iter().any(Diagnostic::is_error);
    if entry == Entry::File {
        diagnose::misspelt_heading(file, &code, &mut diagnostics);
    }
    diagnostics.append(&mut about_tokens);
    notation.mark_line_ends(&mut read.clauses, &code);
    diagnostics.extend(clauses::classify(&mut read.clauses));
    diagnostics.extend(suspicious::warnings(file, &tokens, &code, &read.clauses));
    notation.infer_spacing(&read.clauses);
    let mut nested = nest::nest(file, &read.clauses, entry);
    notation.indentation = nested.indentation;
    let statements = &mut nested.program.statements;
    implied::hoist_tables(statements, &tokens.tables);
    implied::add_to_lists(statements);
    if entry == Entry::File {
        implied::declare_records(statements);
        diagnostics.extend(implied::read_inputs(statements, &read.clauses, &code));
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
        ends_open(&code)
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
