//! Pairs brackets.

use super::Word;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::syntax::keywords::Class;
use crate::syntax::lexer::{Flaw, Lexeme};
use crate::syntax::messages;

/// Marks brackets without a partner, and lets lines go on between those that have one.
pub fn pair_brackets(words: &mut [Word]) -> Result<(), Diagnostic> {
    let mut open: Vec<usize> = Vec::new();
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    let give_up = |words: &mut [Word], open: &mut Vec<usize>| {
        open.drain(..)
            .for_each(|at| words[at].lexeme = Lexeme::Bad(Flaw::Unclosed));
    };
    for at in 0..words.len() {
        if words[at].starts_line && !open.is_empty() && starts_statement(&words[at..]) {
            give_up(words, &mut open);
        }
        let opener = match words[at].lexeme {
            Lexeme::OpenParen | Lexeme::OpenBracket if open.len() == limits::NESTING => {
                return Err(messages::too_deep(words[at].span, limits::NESTING));
            }
            Lexeme::OpenParen | Lexeme::OpenBracket => {
                open.push(at);
                continue;
            }
            Lexeme::CloseParen => Lexeme::OpenParen,
            Lexeme::CloseBracket => Lexeme::OpenBracket,
            _ => continue,
        };
        match open
            .iter()
            .rposition(|&start| words[start].lexeme == opener)
        {
            Some(depth) => {
                give_up(words, &mut open.split_off(depth + 1));
                let start = open.pop().expect("found at this depth");
                pairs.truncate(pairs.partition_point(|inner| inner.0 < start));
                pairs.push((start, at));
            }
            None => words[at].lexeme = Lexeme::Bad(Flaw::Unopened),
        }
    }
    give_up(words, &mut open);
    for (start, end) in pairs {
        words[start + 1..=end]
            .iter_mut()
            .for_each(|word| word.starts_line = false);
    }
    Ok(())
}

/// `écrire …` or `x ← …`.
fn starts_statement(line: &[Word]) -> bool {
    let assigns = line
        .get(1)
        .is_some_and(|second| second.lexeme == Lexeme::Assign);
    assigns || line[0].has(Class::NeverInBrackets)
}
