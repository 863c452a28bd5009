//! How much a line that would be skipped looks like a statement, before anything is parsed.

use super::EQUALS;
use crate::source::fold;
use crate::syntax::ast::Compare;
use crate::syntax::keywords::{self, Class, Keyword};
use crate::syntax::lexer::{Lexeme, lex};

const LOOKED_AT: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Prose,
    /// It could also be a remark: `afficher total`, `x = 1`, `f(n)`, `s ← somme des notes`.
    Possible,
    /// `x ← 1`, `écrire "a"`, `si x > 0 alors`.
    Sure,
}

struct Scanned<'t> {
    lexeme: Lexeme,
    text: &'t str,
    keyword: Option<Keyword>,
}

impl Scanned<'_> {
    fn has(&self, class: Class) -> bool {
        self.keyword.is_some_and(|keyword| keyword.has(class))
    }

    fn is_plain_word(&self) -> bool {
        self.lexeme == Lexeme::Word && self.keyword.is_none()
    }
}

/// The longest keyword that a text starts with.
pub fn first_keyword(text: &str) -> Option<Keyword> {
    let (mut words, mut found) = (String::new(), None);
    for word in text.split([' ', '\t', '-']).take(keywords::LONGEST) {
        let letters = word
            .split(|c: char| c.is_whitespace() || "();:,.{}".contains(c))
            .next()
            .unwrap_or_default();
        words = format!("{words} {}", fold(letters).replace('’', "'"))
            .trim()
            .to_owned();
        found = keywords::lookup(&words).or(found);
        if letters.len() < word.len() || !keywords::may_go_on(&words) {
            break;
        }
    }
    found
}

/// That of its most likely line.
pub fn of_lines(text: &str) -> Likeness {
    text.lines()
        .take(LOOKED_AT)
        .map(of_line)
        .max()
        .unwrap_or(Likeness::Prose)
}

pub fn of_line(line: &str) -> Likeness {
    let piece = |(lexeme, range): (Lexeme, std::ops::Range<usize>)| {
        let text = &line[range];
        let keyword = (lexeme == Lexeme::Word)
            .then(|| first_keyword(text))
            .flatten();
        Scanned {
            lexeme,
            text,
            keyword,
        }
    };
    let pieces: Vec<Scanned> = lex(line).take(LOOKED_AT).map(piece).collect();
    let [
        Scanned {
            lexeme: Lexeme::Word,
            ..
        },
        rest @ ..,
    ] = &pieces[..]
    else {
        return Likeness::Prose;
    };
    let keyword = first_keyword(line.trim_start());
    let has = |class| keyword.is_some_and(|keyword| keyword.has(class));
    let after_place = after_place(
        if has(Class::StartsType) && rest.len() > 2 && rest[0].lexeme == Lexeme::Word {
            &rest[1..]
        } else {
            rest
        },
    );
    let is_sentence = is_sentence(&pieces);
    if let Some(value) = after_arrow(after_place) {
        return if self::is_sentence(value) {
            Likeness::Possible
        } else {
            Likeness::Sure
        };
    }
    let is_worded = |piece: &Scanned| {
        matches!(
            piece.lexeme,
            Lexeme::Word | Lexeme::Comma | Lexeme::Dot | Lexeme::Not
        )
    };
    let opens_a_body = |piece: &Scanned| {
        matches!(piece.keyword, Some(Keyword::Then | Keyword::Do)) || piece.text.starts_with('{')
    };
    let is_word = |piece: &Scanned| piece.lexeme == Lexeme::Word;
    let says = |pieces: &[Scanned]| match pieces {
        [a, b, ..] => is_word(a) && is_word(b) && !b.has(Class::Operator),
        _ => false,
    };
    match after_place.first().map(|next| next.lexeme) {
        _ if is_sentence => Likeness::Prose,
        // `retourne vrai si n est pair`
        _ if has(Class::Command) && says(rest) => Likeness::Prose,
        _ if has(Class::Command) && !rest.iter().all(is_worded) => Likeness::Sure,
        _ if has(Class::OpensBlock)
            && rest.iter().any(opens_a_body)
            && !rest.iter().all(is_worded) =>
        {
            Likeness::Sure
        }
        Some(EQUALS) if line.contains(';') => Likeness::Sure,
        _ if has(Class::StartsClause) && (has(Class::Command) || rest.is_empty()) => {
            Likeness::Possible
        }
        _ if matches!(keyword, Some(Keyword::Continue | Keyword::Case)) => Likeness::Possible,
        Some(EQUALS) => Likeness::Possible,
        Some(Lexeme::Colon)
            if after_place
                .get(1)
                .is_some_and(|ty| ty.has(Class::StartsType)) =>
        {
            Likeness::Possible
        }
        // A call.
        Some(Lexeme::Semicolon) if !rest.is_empty() && rest[0].lexeme == Lexeme::OpenParen => {
            Likeness::Sure
        }
        None if rest
            .last()
            .is_some_and(|last| last.lexeme == Lexeme::CloseParen)
            && line.contains(&format!("{}(", pieces[0].text)) =>
        {
            Likeness::Possible
        }
        _ => Likeness::Prose,
    }
}

/// Two words in a row that mean nothing to the language, of which the second starts no statement.
fn is_sentence(pieces: &[Scanned]) -> bool {
    (1..pieces.len()).any(|at| {
        let starts_a_statement = after_arrow(after_place(&pieces[at + 1..])).is_some();
        pieces[at - 1].is_plain_word() && pieces[at].is_plain_word() && !starts_a_statement
    })
}

/// What follows the indices, the arguments and the fields of a name.
fn after_place<'p, 't>(mut rest: &'p [Scanned<'t>]) -> &'p [Scanned<'t>] {
    let (mut depth, mut names_a_field) = (0, false);
    while let [next, others @ ..] = rest {
        match next.lexeme {
            Lexeme::OpenParen | Lexeme::OpenBracket => depth += 1,
            Lexeme::CloseParen | Lexeme::CloseBracket => depth -= 1,
            Lexeme::Dot | Lexeme::Arrow | Lexeme::Caret => {}
            Lexeme::Word if names_a_field => {}
            _ if depth > 0 => {}
            _ => break,
        }
        (rest, names_a_field) = (others, matches!(next.lexeme, Lexeme::Dot | Lexeme::Arrow));
    }
    rest
}

/// What follows the `←`, `<-`, `+=`, `++` or `prend` that these start with.
fn after_arrow<'p, 't>(pieces: &'p [Scanned<'t>]) -> Option<&'p [Scanned<'t>]> {
    use Lexeme::{Assign, Minus, Plus, Slash, Star};
    let lexeme = |at: usize| pieces.get(at).map(|piece| piece.lexeme);
    let length = match (lexeme(0)?, lexeme(1)) {
        (Assign, _) => 1,
        (Lexeme::Compare(Compare::Lt), Some(Minus)) | (Plus, Some(Plus)) | (Minus, Some(Minus)) => {
            2
        }
        (Plus | Minus | Star | Slash, Some(EQUALS)) => 2,
        _ => {
            let words: Vec<&str> = pieces.iter().take(3).map(|piece| piece.text).collect();
            (1..=words.len()).rev().find(|&count| {
                keywords::lookup(&fold(&words[..count].join(" "))) == Some(Keyword::Becomes)
            })?
        }
    };
    Some(&pieces[length..])
}
