//! Rewrites a course's words and phrases. What a phrase gives is never rewritten again.

use std::ops::Range;
use std::rc::Rc;

use super::holes::{self, Reach};
use super::scan::read_word;
use super::{Rewritten, Token, Tokens, starts_with_arrow};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{SourceFile, Span, fold};
use crate::syntax::ast::Name;
use crate::syntax::lexer::Lexeme;
use crate::syntax::messages;
use crate::syntax::notation::course::{Course, Rewriting, TemplateItem};

/// The most tokens in a line that is rewritten.
const LONGEST_LINE: usize = 2000;

struct Rule<'a> {
    pattern: &'a [TemplateItem],
    /// Each fixed piece of the pattern, folded.
    keys: Vec<String>,
    meaning: &'a [TemplateItem],
    is_word: bool,
    /// If it gives a value: how far a hole at either end of it reaches.
    value: Option<Reach>,
}

/// A pattern, where it stands in a line.
struct Found {
    whole: Range<usize>,
    holes: Vec<Range<usize>>,
    starts_statement: bool,
}

pub fn rewrite(file: &SourceFile, all: &mut Tokens, course: &Course) -> Result<(), Diagnostic> {
    let Some(model) = all.tokens.first().cloned() else {
        return Ok(());
    };
    let words = course
        .words
        .iter()
        .map(|word| Rule::new(word, true, &model));
    let mut rules: Vec<Rule> = words
        .chain(
            course
                .phrases
                .iter()
                .map(|phrase| Rule::new(phrase, false, &model)),
        )
        .collect();
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.pattern.len()));
    // Values come before statements, so that the hole of a statement can hold one.
    let stages: [Vec<&Rule>; 3] = [
        rules.iter().filter(|rule| rule.is_word).collect(),
        rules
            .iter()
            .filter(|rule| !rule.is_word && rule.value.is_some())
            .collect(),
        rules
            .iter()
            .filter(|rule| !rule.is_word && rule.value.is_none())
            .collect(),
    ];
    for written in std::mem::take(&mut all.tokens).chunk_by(|_, next| !next.starts_line) {
        let mut line = written.to_vec();
        for stage in stages.iter().filter(|stage| !stage.is_empty()) {
            rewrite_line(file, &mut line, stage, &mut all.phrases)?;
        }
        all.tokens.append(&mut line);
        if all.count() > limits::SOURCE_TOKENS {
            return Err(messages::too_many_tokens(
                written[0].span,
                limits::SOURCE_TOKENS,
            ));
        }
    }
    all.phrases.sort();
    Ok(())
}

/// Words from the left, so that the longest is taken. Phrases from the right, so that the last
/// hole of one can hold another.
fn rewrite_line(
    file: &SourceFile,
    line: &mut Vec<Token>,
    rules: &[&Rule],
    phrases: &mut Vec<Span>,
) -> Result<(), Diagnostic> {
    let are_words = rules[0].is_word;
    let mut at = if are_words { 0 } else { line.len() - 1 };
    while at < line.len() {
        let Some((rule, found)) = rules
            .iter()
            .find_map(|rule| Some((rule, rule.find(file, line, at)?)))
        else {
            at = if are_words {
                at + 1
            } else {
                at.wrapping_sub(1)
            };
            continue;
        };
        let whole = line[found.whole.start]
            .extent()
            .to(line[found.whole.end - 1].extent());
        let new = rule.expand(line, &found, whole);
        at = found.whole.start + new.len() - usize::from(!are_words);
        line.splice(found.whole, new);
        if line.len() > LONGEST_LINE {
            return Err(messages::long_rewriting(whole, LONGEST_LINE));
        }
        phrases.extend((!are_words).then_some(whole));
    }
    Ok(())
}

impl<'a> Rule<'a> {
    fn new(rewriting: &'a Rewriting, is_word: bool, model: &Token) -> Rule<'a> {
        let sample: Vec<Token> = rewriting
            .meaning
            .iter()
            .map(|piece| match piece {
                TemplateItem::Hole(_) => made(Lexeme::Word, "x", true, model, model.span),
                TemplateItem::Fixed {
                    lexeme,
                    text,
                    glued,
                } => made(*lexeme, text, *glued, model, model.span),
            })
            .collect();
        let assigns = (0..sample.len()).any(|at| starts_with_arrow(&sample[at..]));
        // `a + 1 dp 4` is about `a + 1`, but `double de a + 1` is about `a`.
        let value = match [Reach::Calculation, Reach::Expression]
            .map(|reach| !assigns && holes::is_value(&sample, reach))
        {
            [true, _] => Some(Reach::Operand),
            [_, true] => Some(Reach::Calculation),
            _ => None,
        };
        let key = |piece: &TemplateItem| match piece {
            TemplateItem::Hole(_) => String::new(),
            TemplateItem::Fixed {
                lexeme: Lexeme::Word,
                text,
                ..
            } => read_word(text).1.to_string(),
            TemplateItem::Fixed { text, .. } => text.to_string(),
        };
        Rule {
            pattern: &rewriting.pattern,
            keys: rewriting.pattern.iter().map(key).collect(),
            meaning: &rewriting.meaning,
            is_word,
            value,
        }
    }

    fn matches(&self, rank: usize, file: &SourceFile, token: &Token) -> bool {
        let TemplateItem::Fixed { lexeme, .. } = self.pattern[rank] else {
            return false;
        };
        let key = &self.keys[rank];
        match token.rewritten.as_deref() {
            Some(Rewritten { is_inert: true, .. }) => false,
            // A phrase may have one of the course's words among its own.
            Some(Rewritten { text: Some(_), .. }) => {
                !self.is_word && fold(file.slice(token.span)) == *key
            }
            _ => {
                lexeme == token.lexeme
                    && match lexeme {
                        Lexeme::Word => token.key() == Some(key),
                        Lexeme::Int
                        | Lexeme::Real
                        | Lexeme::Text
                        | Lexeme::Raised
                        | Lexeme::Bad(_) => file.slice(token.span) == key,
                        _ => true,
                    }
            }
        }
    }

    /// `at` is where its first fixed piece would stand.
    fn find(&self, file: &SourceFile, line: &[Token], mut at: usize) -> Option<Found> {
        let leads = usize::from(matches!(self.pattern[0], TemplateItem::Hole(_)));
        if !self.matches(leads, file, &line[at]) {
            return None;
        }
        let reach = self.value.unwrap_or(Reach::Expression);
        let start = at
            - if leads == 1 {
                holes::length_backwards(&line[..at], reach)?
            } else {
                0
            };
        let starts_statement = line[..start].last().is_none_or(Token::leads_to_statement);
        let mut holes = Vec::from_iter((leads == 1).then_some(start..at));
        for rank in leads..self.pattern.len() {
            let rest = &line[at..];
            let length = match self.pattern[rank] {
                TemplateItem::Fixed { .. } => rest
                    .first()
                    .filter(|token| self.matches(rank, file, token))
                    .map(|_| 1)?,
                TemplateItem::Hole(_) if rank + 1 == self.pattern.len() => holes::value_lengths(
                    rest,
                    if starts_statement {
                        Reach::Expression
                    } else {
                        reach
                    },
                )
                .pop()?,
                TemplateItem::Hole(_) => holes::value_lengths(rest, Reach::Expression)
                    .into_iter()
                    .find(|&length| {
                        rest.get(length)
                            .is_some_and(|next| self.matches(rank + 1, file, next))
                    })?,
            };
            holes.extend(
                matches!(self.pattern[rank], TemplateItem::Hole(_)).then_some(at..at + length),
            );
            at += length;
        }
        Some(Found {
            whole: start..at,
            holes,
            starts_statement,
        })
    }

    /// Brackets keep a hole, and a phrase that gives a value, apart from what stands round them.
    fn expand(&self, line: &[Token], found: &Found, whole: Span) -> Vec<Token> {
        let first = &line[found.whole.start];
        let bracketed = |mut inner: Vec<Token>, span: Span| {
            inner.insert(0, made(Lexeme::OpenParen, "(", false, first, span));
            inner.push(made(Lexeme::CloseParen, ")", true, first, span));
            inner
        };
        let mut tokens = Vec::new();
        for piece in self.meaning {
            match piece {
                TemplateItem::Fixed {
                    lexeme,
                    text,
                    glued,
                } => tokens.push(made(*lexeme, text, *glued, first, whole)),
                TemplateItem::Hole(rank) => {
                    let mut hole = line[found.holes[*rank].clone()].to_vec();
                    let span = hole[0].extent().to(hole[hole.len() - 1].extent());
                    let is_signed = hole[0].name.is_none()
                        && hole[0].expects_operand()
                        && !matches!(hole[0].lexeme, Lexeme::OpenParen | Lexeme::OpenBracket);
                    hole[0].glued = false;
                    tokens.extend(if holes::is_value(&hole, Reach::Operand) && !is_signed {
                        hole
                    } else {
                        bracketed(hole, span)
                    });
                }
            }
        }
        if self.value.is_some()
            && !self.is_word
            && !found.starts_statement
            && !holes::is_value(&tokens, Reach::Operand)
        {
            tokens = bracketed(tokens, whole);
        }
        for token in &mut tokens {
            let before = token.rewritten.take();
            let text = before.as_ref().and_then(|before| before.text.clone());
            let is_inert = !self.is_word && before.is_some_and(|before| before.is_inert);
            token.rewritten = Some(Rc::new(Rewritten {
                whole,
                text,
                is_inert,
            }));
            token.starts_line = false;
        }
        (tokens[0].starts_line, tokens[0].column, tokens[0].glued) =
            (first.starts_line, first.column, first.glued && self.is_word);
        tokens
    }
}

/// A token that is not in the file.
fn made(lexeme: Lexeme, text: &str, glued: bool, beside: &Token, span: Span) -> Token {
    let word = (lexeme == Lexeme::Word).then(|| read_word(text));
    Token {
        lexeme,
        span,
        glued,
        keyword: word.as_ref().and_then(|word| word.2),
        name: word.map(|(text, key, _)| Name { text, key, span }),
        rewritten: Some(Rc::new(Rewritten {
            whole: span,
            text: Some(text.into()),
            is_inert: true,
        })),
        ..beside.clone()
    }
}
