//! Gives each lexeme its line, its column and its word.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::braces::{self, Braces};
use super::margins::Margins;
use super::{Role, Token, Tokens};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{SourceFile, TAB_WIDTH, composed, fold, is_invisible};
use crate::syntax::ast::Name;
use crate::syntax::keywords::{self, BlockKind, Keyword};
use crate::syntax::lexer::{Flaw, Lexeme, lex_from};
use crate::syntax::messages;

pub fn place(file: &SourceFile) -> Result<Tokens, Diagnostic> {
    let mut all = Tokens::default();
    let mut words: FxHashMap<&str, _> = FxHashMap::default();
    let (mut line, mut column, mut seen) = (1, 0, 0);
    let (mut margins, mut open_braces) = (Margins::default(), Vec::new());
    let mut lexemes = lex_from(&file.text, 0);
    while let Some((mut lexeme, mut range)) = lexemes.next() {
        if let Some(statement) = margins.skip(&file.text, range.start) {
            lexemes = lex_from(&file.text, statement);
            continue;
        }
        for c in file.text[seen..range.start].chars() {
            match c {
                '\n' => (line, column) = (line + 1, 0),
                '\t' => column += TAB_WIDTH - column % TAB_WIDTH,
                _ if takes_no_room(c) => {}
                _ => column += 1,
            }
        }
        seen = range.start;
        let mut keyword = None;
        match (lexeme, file.text.as_bytes()[range.start]) {
            (Lexeme::Comment, b'{') if open_braces.len() <= limits::NESTING => {
                match braces::read(&file.text, range.clone(), line, &all.tokens) {
                    Braces::Comment => {}
                    Braces::Values => lexeme = Lexeme::Bad(Flaw::Braces),
                    block @ (Braces::Body | Braces::Needless) => {
                        (lexeme, range.end) = (Lexeme::Brace, range.start + 1);
                        keyword = (block == Braces::Body).then_some(braces::BEGIN);
                        open_braces.push((all.tokens.len(), block));
                        lexemes = lex_from(&file.text, range.end);
                    }
                }
            }
            (Lexeme::Bad(_), b'}') if let Some((_, block)) = open_braces.pop() => {
                (lexeme, keyword) = (
                    Lexeme::Brace,
                    (block == Braces::Body).then_some(braces::END),
                );
            }
            _ => {}
        }
        let span = file.span(range.start, range.end);
        if all.count() == limits::SOURCE_TOKENS {
            return Err(messages::too_many_tokens(span, limits::SOURCE_TOKENS));
        }
        if lexeme == Lexeme::Comment {
            all.comments.push(span);
            continue;
        }
        let mut name = None;
        if lexeme == Lexeme::Word {
            let (text, key, found) = words
                .entry(&file.text[range])
                .or_insert_with_key(|word| read_word(word));
            name = Some(Name {
                text: text.clone(),
                key: key.clone(),
                span,
            });
            keyword = *found;
        }
        let previous = all.tokens.last();
        let starts_line = previous.is_none_or(|previous| previous.line != line);
        let glued = previous.is_some_and(|previous| previous.span.end == span.start);
        all.tokens.push(Token {
            lexeme,
            span,
            keyword,
            name,
            role: Role::Unknown,
            defines_type: false,
            is_split_command: false,
            line,
            column,
            starts_line,
            glued,
        });
    }
    for (opener, _) in open_braces {
        all.tokens[opener].lexeme = Lexeme::Bad(Flaw::Unclosed);
        all.tokens[opener].keyword = None;
    }
    Ok(all)
}

fn read_word(word: &str) -> (Rc<str>, Rc<str>, Option<Keyword>) {
    let text = composed(
        &word
            .replace(['’', '‘', '´', '`'], "'")
            .replace(is_invisible, ""),
    );
    let key = fold(&text);
    let keyword = keywords::lookup(&key);
    (text.into(), key.into(), keyword)
}

fn takes_no_room(c: char) -> bool {
    let is_detached_accent = ('\u{300}'..='\u{36F}').contains(&c);
    is_detached_accent || is_invisible(c)
}

/// Drops the numbers of a listing whose lines are numbered one after the other.
pub fn drop_line_numbers(tokens: &mut Vec<Token>) {
    if !is_numbered_listing(tokens) {
        return;
    }
    let mut follows_number = false;
    tokens.retain_mut(|token| {
        let is_dropped = is_line_number(token);
        token.starts_line |= follows_number;
        follows_number = is_dropped;
        !is_dropped
    });
}

fn is_line_number(token: &Token) -> bool {
    token.starts_line && token.lexeme == Lexeme::Int
}

/// `1 lire n`, then `2 écrire n`, and so on to the last line.
fn is_numbered_listing(tokens: &[Token]) -> bool {
    const FEWEST_LINES: usize = 3;
    let Some(first) = tokens.iter().position(is_line_number) else {
        return false;
    };
    let listing = &tokens[first..];
    let lines = listing.iter().filter(|token| token.starts_line).count();
    let numbers = listing.iter().filter(|token| is_line_number(token)).count();
    let numbers_a_word = |pair: &&[Token]| {
        is_line_number(&pair[0]) && pair[1].lexeme == Lexeme::Word && !pair[1].starts_line
    };
    let before_words = listing.windows(2).filter(numbers_a_word).count();
    let mostly_before_words = before_words >= FEWEST_LINES && before_words * 2 >= lines;
    // AlgoBox's printouts wrap long lines, and leave the rest without a number.
    let is_algobox = || {
        tokens
            .iter()
            .any(|token| token.is(Keyword::Begin(BlockKind::Program)))
    };
    mostly_before_words && (numbers == lines || is_algobox())
}
