//! Turns `{ … }` from a comment into an error, where skipping it would silently lose code.

use super::{EQUALS, LOOKED_BACK, Token, Tokens};
use crate::source::{SourceFile, Span, fold};
use crate::syntax::keywords::{self, Class, Keyword};
use crate::syntax::lexer::{Flaw, Lexeme, lex};

pub fn mark_code_in_braces(all: &mut Tokens, file: &SourceFile) {
    let mut marked = Vec::new();
    all.comments.retain(|&span| {
        let flaw = as_flaw(span, &all.tokens, file);
        let is_comment = flaw.is_none();
        marked.extend(flaw);
        is_comment
    });
    if !marked.is_empty() {
        all.tokens.append(&mut marked);
        all.tokens.sort_by_key(|token| token.span.start);
    }
}

/// The token that stands for this comment, if it is code.
fn as_flaw(span: Span, tokens: &[Token], file: &SourceFile) -> Option<Token> {
    let inside = file.slice(span).strip_prefix('{')?;
    let before = &tokens[..tokens.partition_point(|token| token.span.start < span.start)];
    let previous = before.last()?;
    let line = file.line(span.start) as u32;
    let is_body = follows_header(before) && looks_like_statements(inside);
    (is_body || wants_a_value(previous, line)).then_some(Token {
        lexeme: Lexeme::Bad(Flaw::Braces),
        span,
        keyword: None,
        name: None,
        line,
        starts_line: false,
        ..*previous
    })
}

/// `t ← {1, 2}`, `x dans {1, 2}`.
fn wants_a_value(previous: &Token, line: u32) -> bool {
    let is_sign = matches!(
        previous.lexeme,
        Lexeme::Assign | Lexeme::Minus | Lexeme::Compare(_)
    );
    previous.is(Keyword::In) || is_sign && previous.line == line
}

/// `si (x > 0) {`
fn follows_header(before: &[Token]) -> bool {
    let first = before
        .iter()
        .rev()
        .take(LOOKED_BACK)
        .find(|token| token.starts_line);
    first.is_some_and(|first| first.has(Class::OpensBlock))
}

fn looks_like_statements(text: &str) -> bool {
    let has_several_lines = text.contains('\n');
    text.lines()
        .any(|line| looks_like_statement(line, has_several_lines))
}

fn looks_like_statement(line: &str, is_one_of_several: bool) -> bool {
    const LOOKED_AT: usize = 50;
    let (lexemes, ranges): (Vec<_>, Vec<_>) = lex(line).take(LOOKED_AT).unzip();
    let [Lexeme::Word, second, ..] = lexemes[..] else {
        return false;
    };
    let keyword = keywords::lookup(&fold(&line[ranges[0].clone()]));

    // `écrire x`, and not `écrire le total`.
    let is_sentence = second == Lexeme::Word && lexemes.get(2) == Some(&Lexeme::Word);
    let is_command = keyword.is_some_and(|keyword| keyword.has(Class::Command)) && !is_sentence;
    // `x ← 1`, `i++`.
    let has_arrow = lexemes.contains(&Lexeme::Assign) || line.contains("<-") || line.contains("++");
    let is_assignment = has_arrow && second != Lexeme::Word;
    // `x = 1;`. Without more, `{x = 1}` is an assertion.
    let assigns_as_c_does = second == EQUALS && (line.contains(';') || is_one_of_several);
    is_command || is_assignment || assigns_as_c_does
}
