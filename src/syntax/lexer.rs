//! Text to lexemes. It never fails: what cannot be read becomes a `Lexeme::Bad`.

use std::ops::Range;

use logos::{Lexer, Logos};

use super::ast::Compare;
use super::keywords;
use crate::source::{composed, fold};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flaw {
    #[default]
    Character,
    OpenText,
    OpenComment,
    /// Braces around values.
    Braces,
    Unclosed,
    Unopened,
}

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(error = Flaw)]
#[logos(skip r"[\s\u{200B}-\u{200F}\u{2060}\u{FEFF}\u{AD}\u{1A}]+")]
pub enum Lexeme {
    #[regex(r"[[\p{L}--ß]_][[\p{L}--ß]\p{M}0-9_\u{AD}]*", word)]
    Word,
    #[regex("[0-9]+")]
    Int,
    #[regex(r"[0-9]+(\.[0-9]+([eE][+-]?[0-9]+)?|[eE][+-]?[0-9]+)")]
    Real,
    #[regex("[\"'«“”‘’]", text)]
    Text,
    // Some courses draw a table of the variables under the program.
    #[regex(r"//|#|\\\\|[\u{2500}-\u{257F}]", rest_of_line)]
    #[token("/*", |lexer| enclosed(lexer, "*/"))]
    #[token("(*", |lexer| enclosed(lexer, "*)"))]
    #[token("{", |lexer| enclosed(lexer, "}"))]
    Comment,
    // A PDF draws one long arrow as an arrow and a minus sign.
    #[regex("←−?|ß|:=|¬|⟵|⇐|⬅|🡐|🡨|\u{F0DF}|\u{F0AC}")]
    Assign,
    #[regex("->|-->|→|⟶")]
    Arrow,
    #[regex("==?", |_| Compare::Eq)]
    #[regex("≠|=\u{338}|<>|!=|=/=|¹|\u{F0B9}", |_| Compare::Ne)]
    #[token("<", |_| Compare::Lt)]
    #[regex("≤|⩽|<=|£|\u{F0A3}", |_| Compare::Le)]
    #[token(">", |_| Compare::Gt)]
    #[regex("≥|⩾|>=|³|\u{F0B3}", |_| Compare::Ge)]
    Compare(Compare),
    #[token("+")]
    Plus,
    #[regex("[-–−—‑]")]
    Minus,
    #[regex(r"\*|×|∗|·")]
    Star,
    #[regex("/|÷")]
    Slash,
    #[token("\\")]
    Backslash,
    #[token("%")]
    Percent,
    #[regex(r"\^|↑")]
    Caret,
    #[token("**")]
    Power,
    #[token("√")]
    Root,
    #[token("²")]
    Squared,
    #[token("&")]
    Ampersand,
    #[token("&&")]
    And,
    #[token("||")]
    Or,
    #[token("!")]
    Not,
    #[token("∈")]
    In,
    #[token("@")]
    At,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[regex(r"\[|⟦")]
    OpenBracket,
    #[regex(r"\]|⟧")]
    CloseBracket,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token(".")]
    Dot,
    #[regex(r"\.\.\.?|…")]
    DotDot,
    /// A `\` that ends a line of output.
    NoLineEnd,
    /// `{` or `}` round statements.
    Brace,
    Bad(Flaw),
}

pub fn lex(text: &str) -> impl Iterator<Item = (Lexeme, Range<usize>)> {
    lex_from(text, 0)
}

pub fn lex_from(text: &str, start: usize) -> impl Iterator<Item = (Lexeme, Range<usize>)> {
    let mut lexer = Lexeme::lexer(text);
    lexer.bump(start);
    std::iter::from_fn(move || {
        let lexeme = lexer.next()?.unwrap_or_else(Lexeme::Bad);
        if matches!(lexeme, Lexeme::Minus | Lexeme::Percent)
            && opens_comment_line(text, lexer.span().start)
        {
            rest_of_line(&mut lexer);
            return Some((Lexeme::Comment, lexer.span()));
        }
        Some((lexeme, lexer.span()))
    })
}

/// `-- ` and `% ` start a comment only where they start a line.
fn opens_comment_line(text: &str, at: usize) -> bool {
    let (before, rest) = (text[..at].trim_end_matches([' ', '\t']), &text[at..]);
    let is_first = before.is_empty() || before.ends_with('\n');
    is_first
        && (rest.starts_with("-- ")
            || rest.starts_with("---")
            || rest.strip_prefix("% ").is_some_and(is_sentence))
}

/// Two words, unlike the end of a calculation that goes on from the line before.
fn is_sentence(rest: &str) -> bool {
    let line = rest.split('\n').next().unwrap_or_default();
    !line.contains(')')
        && line
            .split_whitespace()
            .take(2)
            .filter(|word| word.starts_with(char::is_alphabetic))
            .count()
            == 2
}

/// Keeps the apostrophe of `jusqu'à` or `d'entiers` from opening a string.
fn word(lexer: &mut Lexer<Lexeme>) {
    if let Some(apostrophe) = lexer
        .remainder()
        .chars()
        .next()
        .filter(|c| "'’‘´`".contains(*c))
    {
        let word = fold(lexer.slice());
        let is_elided_in_french =
            word.ends_with("qu") || ["d", "l", "c", "n", "s", "j"].contains(&word.as_str());
        if is_elided_in_french || keywords::is_elided(&word) {
            lexer.bump(apostrophe.len_utf8());
        }
    }
}

fn rest_of_line(lexer: &mut Lexer<Lexeme>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find('\n').unwrap_or(rest.len()));
}

fn enclosed(lexer: &mut Lexer<Lexeme>, closer: &str) -> Result<(), Flaw> {
    let rest = lexer.remainder();
    let end = rest.find(closer).map(|at| at + closer.len());
    lexer.bump(end.unwrap_or(rest.len()));
    end.map(drop).ok_or(Flaw::OpenComment)
}

fn text(lexer: &mut Lexer<Lexeme>) -> Result<(), Flaw> {
    // Word processors curl some quotes and not others, so the matching one is only preferred.
    let closers: &[&str] = match lexer.slice() {
        "\"" => &["\"", "”"],
        "'" => &["'", "’"],
        "«" => &["»"],
        "“" | "”" => &["”", "\"“"],
        _ => &["’'"],
    };
    let rest = lexer.remainder();
    let end = closers
        .iter()
        .find_map(|closers| closing_quote(rest, closers));
    lexer.bump(end.unwrap_or_else(|| rest.find('\n').unwrap_or(rest.len())));
    end.map(drop).ok_or(Flaw::OpenText)
}

fn closing_quote(rest: &str, closers: &str) -> Option<usize> {
    let single = closers.contains(['\'', '’']);
    let mut chars = rest
        .char_indices()
        .take_while(|&(_, c)| c != '\n')
        .peekable();
    while let Some((at, c)) = chars.next() {
        let next = chars.peek().map(|&(_, next)| next);
        let escapes = c == '\\' && matches!(next, Some('"' | '\\'));
        let doubled = single && c == '\'' && next == Some('\'') && at > 0;
        let elides = single
            && at > 1
            && rest[..at].ends_with(char::is_alphabetic)
            && next.is_some_and(char::is_alphabetic);
        if escapes || doubled {
            chars.next();
        } else if closers.contains(c) && !elides {
            return Some(at + c.len_utf8());
        }
    }
    None
}

/// What a string literal stands for.
pub fn unquote(literal: &str) -> String {
    let mut chars = literal.chars();
    let opener = chars.next();
    chars.next_back();
    let mut inside = chars.as_str();
    if opener == Some('«') {
        inside = inside.strip_prefix(char::is_whitespace).unwrap_or(inside);
        inside = inside.strip_suffix(char::is_whitespace).unwrap_or(inside);
    }
    let mut value = String::with_capacity(inside.len());
    let mut chars = inside.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = match (c, chars.peek()) {
            ('\\', Some('n')) => Some('\n'),
            ('\\', Some('t')) => Some('\t'),
            ('\\', Some(&next @ ('"' | '\\'))) => Some(next),
            ('\'', Some('\'')) if opener == Some('\'') => Some('\''),
            _ => None,
        };
        value.push(escaped.inspect(|_| _ = chars.next()).unwrap_or(c));
    }
    composed(&value)
}

/// The literal that stands for a string.
pub fn quote(value: &str) -> String {
    let escaped = value
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n")
        .replace('\t', "\\t");
    format!("\"{escaped}\"")
}
