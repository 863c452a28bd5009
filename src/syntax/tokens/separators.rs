//! Commas and semicolons in brackets that do not separate items: the decimal comma of `f(7,85)`,
//! and the sign between the bounds of `[1 ; 9]`, `⟦1, 9⟧` or `∈ [[1, 9]]`.

use super::Callee;

use super::Token;
use crate::diagnostic::{Diagnostic, excerpt};
use crate::source::SourceFile;
use crate::syntax::lexer::Lexeme;
use crate::syntax::messages;
use crate::syntax::words::drop_absorbed;

/// A pair of brackets, and the positions of the signs that are directly in it.
#[derive(Default)]
struct Group {
    opener: usize,
    commas: Vec<usize>,
    semicolons: Vec<usize>,
}

/// `callee` tells what the word at a position takes. Returns the warnings.
pub fn mark_separators(
    file: &SourceFile,
    tokens: &mut Vec<Token>,
    callee: impl Fn(&[Token], usize) -> Option<Callee>,
) -> Vec<Diagnostic> {
    let (mut open, mut decimal_commas, mut warnings) =
        (Vec::<Group>::new(), Vec::new(), Vec::new());
    for at in 0..tokens.len() {
        match tokens[at].lexeme {
            Lexeme::OpenParen | Lexeme::OpenBracket => open.push(Group {
                opener: at,
                ..Group::default()
            }),
            Lexeme::Comma if let Some(group) = open.last_mut() => group.commas.push(at),
            Lexeme::Semicolon if let Some(group) = open.last_mut() => group.semicolons.push(at),
            Lexeme::CloseBracket if let Some(group) = open.pop() => {
                if let Some(separator) = group.between_bounds(file, tokens, at) {
                    tokens[separator].lexeme = Lexeme::DotDot;
                    decimal_commas
                        .extend(group.commas.into_iter().filter(|&comma| comma != separator));
                }
            }
            Lexeme::CloseParen if let Some(group) = open.pop() => {
                let doubtful = group.decimal_commas(tokens);
                tokens[group.opener].opens_tuple = doubtful != group.commas;
                let callee = group
                    .opener
                    .checked_sub(1)
                    .filter(|_| !doubtful.is_empty())
                    .and_then(|name| callee(tokens, name));
                let Some(Callee { arguments, rounds }) = callee else {
                    continue;
                };
                let (apart, joined) = (
                    group.commas.len() + 1,
                    group.commas.len() + 1 - doubtful.len(),
                );
                if !arguments.contains(&apart) && arguments.contains(&joined) {
                    decimal_commas.extend(doubtful);
                } else if rounds && group.holds_one_number(tokens, at) {
                    let (whole, part) = (tokens[at - 3].span, tokens[at - 1].span);
                    warnings.push(messages::comma_in_rounding(
                        whole.to(part),
                        excerpt(file.slice(whole)),
                        excerpt(file.slice(part)),
                    ));
                }
            }
            _ => {}
        }
    }
    join_decimals(tokens, &decimal_commas);
    warnings
}

impl Group {
    /// Those that touch an integer on each side, unless two share one, as in `1,2,3`.
    fn decimal_commas(&self, tokens: &[Token]) -> Vec<usize> {
        let is_decimal = |&comma: &usize| {
            tokens[comma - 1].lexeme == Lexeme::Int
                && tokens[comma].glued
                && tokens[comma + 1].is_glued(Lexeme::Int)
        };
        let found: Vec<usize> = self.commas.iter().copied().filter(is_decimal).collect();
        if found.windows(2).any(|pair| pair[0] + 2 == pair[1]) {
            vec![]
        } else {
            found
        }
    }

    /// `(7,85)` or `(-7,85)`.
    fn holds_one_number(&self, tokens: &[Token], closer: usize) -> bool {
        let signs = usize::from(tokens[self.opener + 1].lexeme == Lexeme::Minus);
        closer == self.opener + signs + 4
    }

    /// The sign between its bounds, if it is an interval.
    fn between_bounds(&self, file: &SourceFile, tokens: &[Token], closer: usize) -> Option<usize> {
        let before = |distance: usize| self.opener.checked_sub(distance).map(|at| &tokens[at]);
        if before(1).is_some_and(|previous| previous.may_take_dimensions()) {
            return None;
        }
        let is = |token: Option<&Token>, lexeme| token.is_some_and(|token| token.lexeme == lexeme);
        let is_doubled =
            is(before(1), Lexeme::OpenBracket) && is(tokens.get(closer + 1), Lexeme::CloseBracket);
        let is_of_integers =
            file.slice(tokens[self.opener].span) == "⟦" || is_doubled && is(before(2), Lexeme::In);
        match (&self.semicolons[..], &self.commas[..]) {
            (&[semicolon], commas) if self.decimal_commas(tokens) == commas => Some(semicolon),
            ([], &[comma]) if is_of_integers => Some(comma),
            _ => None,
        }
    }
}

fn join_decimals(tokens: &mut Vec<Token>, commas: &[usize]) {
    if commas.is_empty() {
        return;
    }
    let mut is_absorbed = vec![false; tokens.len()];
    for &comma in commas {
        tokens[comma - 1].lexeme = Lexeme::Real;
        tokens[comma - 1].span = tokens[comma - 1].span.to(tokens[comma + 1].span);
        is_absorbed[comma..=comma + 1].fill(true);
    }
    drop_absorbed(tokens, is_absorbed);
}

pub fn mark_tuples(tokens: &mut [Token]) {
    let mut open = Vec::<Group>::new();
    for at in 0..tokens.len() {
        match tokens[at].lexeme {
            Lexeme::OpenParen | Lexeme::OpenBracket => open.push(Group {
                opener: at,
                ..Group::default()
            }),
            Lexeme::Comma if let Some(group) = open.last_mut() => group.commas.push(at),
            Lexeme::CloseBracket => drop(open.pop()),
            Lexeme::CloseParen if let Some(group) = open.pop() => {
                tokens[group.opener].opens_tuple = group.decimal_commas(tokens) != group.commas;
            }
            _ => {}
        }
    }
}
