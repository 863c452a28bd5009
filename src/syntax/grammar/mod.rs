//! The grammar of one clause, on chumsky. Each function is one construct, in all its dialects.

mod blocks;
mod counting;
mod declarations;
mod expressions;
mod input;
mod loops;
mod operators;
mod parts;
mod routines;
mod sentences;
mod statements;
mod types;

use std::cell::Cell;
use std::rc::Rc;

use chumsky::input::MapExtra;
use chumsky::prelude::*;

pub use declarations::starts_remark;
pub use operators::binary_operator;

use super::ast::{Compare, Expr, Name, TypeExpr};
use super::clause::ClauseKind;
use super::keywords::{Class, Keyword};
use super::lexer::Lexeme;
use super::tokens::{EQUALS, Role, Token};
use crate::source::{SourceFile, Span};

type Input<'a> = &'a [Token];
type Extra = extra::Err<Cheap>;
type Rule<'a, T> = Boxed<'a, 'a, Input<'a>, T, Extra>;

/// The rules that others are built from.
struct Common<'a> {
    file: &'a SourceFile,
    /// An expression in which `0,5` is a real.
    value: Rule<'a, Expr>,
    /// An expression in a list, where a comma always separates.
    item: Rule<'a, Expr>,
    /// What can be assigned or called: a name and its suffixes.
    place: Rule<'a, Expr>,
    ty: Rule<'a, TypeExpr>,
    /// Some `→` of the file assigns to its right.
    has_stores: bool,
    /// The file names a type of its own, which may be a record.
    has_types: bool,
}

pub struct Grammar<'a> {
    clause: PrefixParser<'a>,
    branch: PrefixParser<'a>,
    array: PrefixParser<'a>,
    expression: PrefixParser<'a>,
}

pub struct Attempt {
    /// The clause that starts the tokens, and how many it takes.
    pub clause: Option<(ClauseKind, usize)>,
    /// How many tokens the longest attempt took before it failed.
    pub furthest: usize,
}

impl<'a> Grammar<'a> {
    pub fn new(file: &'a SourceFile, tokens: &'a [Token]) -> Self {
        let (value, item, place) = expressions::rules(file);
        let ty = types::type_expression(file, item.clone());
        let common = Common {
            file,
            value,
            item,
            place,
            ty,
            has_stores: tokens.iter().any(|token| token.lexeme == Lexeme::Store),
            has_types: tokens.iter().any(|token| token.role == Role::Type),
        };
        let clause = choice((
            statements::notation(file),
            types::type_definition(&common),
            statements::assignment(&common),
            routines::header(&common),
            declarations::declaration(&common),
            statements::command(&common),
            blocks::clause(&common),
            loops::clause(&common),
            blocks::frame(tokens),
            statements::unpacking(&common),
            statements::call(&common),
        ));
        Grammar {
            clause: PrefixParser::new(clause.boxed()),
            branch: PrefixParser::new(blocks::bare_branch(&common)),
            array: PrefixParser::new(declarations::lone_array(&common)),
            expression: PrefixParser::new(statements::shown_value(&common)),
        }
    }

    pub fn clause(&self, tokens: &'a [Token]) -> Attempt {
        self.clause.read(tokens)
    }

    /// A branch of `selon` without its `cas`.
    pub fn branch(&self, tokens: &'a [Token]) -> Attempt {
        self.branch.read(tokens)
    }

    /// An array without a type, under `Variables`.
    pub fn array(&self, tokens: &'a [Token]) -> Attempt {
        self.array.read(tokens)
    }

    /// An expression alone, as typed in the REPL.
    pub fn expression(&self, tokens: &'a [Token]) -> Attempt {
        self.expression.read(tokens)
    }
}

/// Reads a prefix of the tokens. chumsky returns a value only once it has walked all of its input,
/// which would make a file quadratic, so the clause is handed over on the side.
struct PrefixParser<'a> {
    rule: Rule<'a, ()>,
    found: Rc<Cell<Option<(ClauseKind, usize)>>>,
}

impl<'a> PrefixParser<'a> {
    fn new(rule: Rule<'a, ClauseKind>) -> Self {
        let found = Rc::new(Cell::new(None));
        let slot = found.clone();
        let keep = move |kind, span: SimpleSpan| {
            slot.set(Some((kind, span.end)));
            Ok(())
        };
        PrefixParser {
            rule: rule.try_map(keep).boxed(),
            found,
        }
    }

    fn read(&self, tokens: &'a [Token]) -> Attempt {
        let furthest = self
            .rule
            .parse(tokens)
            .errors()
            .next()
            .map_or(0, |error| error.span().start);
        Attempt {
            clause: self.found.take(),
            furthest,
        }
    }
}

/// Shorthand for the bounds that every small rule has.
trait Combinator<'a, T>: Parser<'a, Input<'a>, T, Extra> + Clone + 'a {}
impl<'a, T, P: Parser<'a, Input<'a>, T, Extra> + Clone + 'a> Combinator<'a, T> for P {}

fn token<'a>(test: impl Fn(&Token) -> bool + Clone + 'a) -> impl Combinator<'a, &'a Token> {
    chumsky::primitive::select_ref(move |token: &'a Token, _| test(token).then_some(token))
}

fn sign<'a>(lexeme: Lexeme) -> impl Combinator<'a, &'a Token> {
    token(move |token| token.lexeme == lexeme)
}

fn keyword<'a>(keyword: Keyword) -> impl Combinator<'a, &'a Token> {
    token(move |token| token.is(keyword))
}

/// A sign that goes on with the current line.
fn then_sign<'a>(lexeme: Lexeme) -> impl Combinator<'a, &'a Token> {
    token(move |token| token.lexeme == lexeme && !token.starts_line)
}

/// One of these keywords, going on with the current line.
fn then_keyword<'a>(keywords: &'static [Keyword]) -> impl Combinator<'a, &'a Token> {
    token(move |token| {
        !token.starts_line && token.keyword.is_some_and(|found| keywords.contains(&found))
    })
}

/// One of these folded words, going on with the current line.
fn word<'a>(words: &'static [&'static str]) -> impl Combinator<'a, &'a Token> {
    token(move |token| !token.starts_line && token.key().is_some_and(|key| words.contains(&key)))
}

/// The same, where another statement could start with a variable of that name.
fn free_word<'a>(words: &'static [&'static str]) -> impl Combinator<'a, &'a Token> {
    word(words).filter(|word| word.role == Role::Unknown)
}

/// `,` or `et`.
fn and<'a>() -> impl Combinator<'a, &'a Token> {
    then_sign(Lexeme::Comma).or(then_keyword(&[Keyword::And]))
}

fn glued<'a>(lexeme: Lexeme) -> impl Combinator<'a, &'a Token> {
    token(move |token| token.lexeme == lexeme && token.glued)
}

fn name_if<'a>(test: impl Fn(&Token) -> bool + Clone + 'a) -> impl Combinator<'a, Name> {
    chumsky::primitive::select_ref(move |token: &'a Token, _| {
        token.name.as_ref().filter(|_| test(token)).cloned()
    })
}

fn name<'a>() -> impl Combinator<'a, Name> {
    name_if(Token::may_be_name)
}

/// Looks at the next token without taking it. `None` is the end of the file.
fn ahead<'a>(test: impl Fn(Option<&Token>) -> bool + Clone + 'a) -> impl Combinator<'a, ()> {
    custom(move |input| match test(input.peek_ref()) {
        true => Ok(()),
        false => Err(Cheap::new(input.span_since(&input.cursor()))),
    })
}

/// Looks at the token before and at all those ahead, without taking any.
fn behind<'a>(test: impl Fn(&Token, &[Token]) -> bool + Clone + 'a) -> impl Combinator<'a, ()> {
    custom(move |input| {
        let at: SimpleSpan = input.span_since(&input.cursor());
        let (before, rest) = <[Token]>::split_at(input.full_slice(), at.start);
        match before.last().is_some_and(|previous| test(previous, rest)) {
            true => Ok(()),
            false => Err(Cheap::new(at)),
        }
    })
}

/// The end of a line, or of one item of a list.
fn item_end<'a>() -> impl Combinator<'a, ()> {
    let ends = |next: &Token| {
        next.is_boundary() || matches!(next.lexeme, Lexeme::CloseParen | Lexeme::Comma)
    };
    ahead(move |next| next.is_none_or(ends))
}

fn same_line<'a>() -> impl Combinator<'a, ()> {
    ahead(|next| next.is_some_and(|next| !next.starts_line))
}

fn line_end<'a>() -> impl Combinator<'a, ()> {
    ahead(|next| next.is_none_or(Token::is_boundary))
}

/// `←` in any spelling. `<-` is two signs, so that `si x<-1` can compare.
fn arrow<'a>() -> impl Combinator<'a, ()> {
    let dashes = glued(Lexeme::Minus).repeated().at_least(1).at_most(3);
    let typed = then_sign(Lexeme::Compare(Compare::Lt)).ignore_then(dashes);
    let single = token(|token| {
        !token.starts_line
            && (matches!(token.lexeme, Lexeme::Assign | EQUALS) || token.is(Keyword::Becomes))
    });
    single.ignored().or(typed)
}

fn parenthesized<'a, T: 'a>(inner: impl Combinator<'a, T>) -> impl Combinator<'a, T> {
    inner.delimited_by(then_sign(Lexeme::OpenParen), sign(Lexeme::CloseParen))
}

fn bracketed<'a, T: 'a>(inner: impl Combinator<'a, T>) -> impl Combinator<'a, T> {
    inner.delimited_by(then_sign(Lexeme::OpenBracket), sign(Lexeme::CloseBracket))
}

fn commas<'a, T: 'a>(item: impl Combinator<'a, T>, at_least: usize) -> impl Combinator<'a, Vec<T>> {
    item.separated_by(then_sign(Lexeme::Comma))
        .at_least(at_least)
        .collect()
}

/// The place in the file of the tokens that a rule took.
fn taken<'a>(extra: &mut MapExtra<'a, '_, Input<'a>, Extra>) -> Span {
    match extra.slice() {
        [] => Span::default(),
        tokens => tokens[0].span.to(tokens[tokens.len() - 1].span),
    }
}
