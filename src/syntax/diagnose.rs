//! Finds the cause of a line that cannot be read. Each function knows one kind of mistake.

use super::ast::{BinaryOp, Compare};
use super::grammar::binary_operator;
use super::keywords::{self, BlockKind, Keyword};
use super::lexer::{Flaw, Lexeme};
use super::messages;
use super::tokens::{Role, Token};
use crate::diagnostic::{Diagnostic, excerpt, nearest};
use crate::source::{SourceFile, Span, fold};
use Keyword as K;

pub struct Failure<'a> {
    pub file: &'a SourceFile,
    /// From the start of the broken clause to the end of its line.
    pub line: &'a [Token],
    /// The token where the longest attempt failed. It may be one past the end.
    pub stuck: usize,
    /// How many tokens made a clause, though one that stops too early.
    pub parsed: usize,
    pub all: &'a [Token],
}

/// Words of other languages, what stands for them here, and an example.
#[rustfmt::skip]
const FOREIGN: &[(&str, Keyword, &str)] = &[
    ("print println printf puts echo write writeln cout display output console", K::Write, "écrire \"Bonjour\", nom"),
    ("input scanf read readln cin prompt", K::Read, "lire n"),
    ("if", K::If, "si x > 0 alors … fsi"),
    ("then", K::Then, "si x > 0 alors … fsi"),
    ("else", K::Else, "si x > 0 alors … sinon … fsi"),
    ("elif elseif elsif", K::ElseIf, "sinon si x = 0 alors"),
    ("while", K::While, "tant que n > 0 faire … ftant"),
    ("do", K::Do, "tant que n > 0 faire … ftant"),
    ("for foreach", K::For, "pour i de 1 à 10 faire … fpour"),
    ("to", K::To, "pour i de 1 à 10 faire … fpour"),
    ("range", K::For, "pour i de 0 à n - 1 faire … fpour"),
    ("repeat loop", K::Repeat, "répéter … jusqu'à n = 0"),
    ("until", K::Until, "répéter … jusqu'à n = 0"),
    ("switch match", K::Switch, "selon n cas 1 : … fselon"),
    ("case", K::Case, "selon n cas 1 : … fselon"),
    ("def function func fn", K::Function, "fonction double(x) retourner 2 * x fin fonction"),
    ("return", K::Return, "retourner x"),
    ("break", K::Break, "si trouvé alors sortir fsi"),
    ("continue", K::Continue, "si x < 0 alors continuer fsi"),
    ("exit quit stop", K::Stop, "si perdu alors arrêter fsi"),
    ("begin start", K::Begin(BlockKind::Unnamed), "début … fin"),
    ("end", K::End(BlockKind::Unnamed), "fin si, fin pour, fin fonction"),
    ("endif fi", K::End(BlockKind::If), "si x > 0 alors … fsi"),
    ("endwhile wend done", K::End(BlockKind::While), "tant que n > 0 faire … ftant"),
    ("endfor next", K::End(BlockKind::For), "pour i de 1 à 10 faire … fpour"),
    ("and", K::And, "si x > 0 et x < 9 alors"),
    ("or", K::Or, "si x < 1 ou x > 9 alors"),
    ("import", K::Import, "importer \"outils.algo\""),
];

/// The error for a word of Python, C or English, and the keyword that it stands for.
pub fn foreign_word(key: &str, span: Span) -> Option<(Diagnostic, Keyword)> {
    let (_, keyword, example) =
        FOREIGN.iter().find(|(words, ..)| words.split(' ').any(|word| word == key))?;
    let ours = if *keyword == K::ElseIf { "sinon si" } else { keyword.spelling() };
    Some((messages::foreign_word(span, key, ours, example), *keyword))
}

/// The keyword that starts a statement and that `word` is nearest to.
pub fn nearest_keyword(word: &str) -> Option<(Keyword, &'static str)> {
    let starts_statement = |keyword: Keyword| {
        keyword.is_reserved()
            && !matches!(
                keyword,
                K::And
                    | K::Or
                    | K::Xor
                    | K::Not
                    | K::Div
                    | K::Mod
                    | K::In
                    | K::True
                    | K::False
                    | K::Nil
                    | K::OrWhen
            )
            || matches!(
                keyword,
                K::Program | K::Variables | K::Constants | K::Begin(_) | K::End(_) | K::Scalar(_) | K::Array
            )
    };
    let candidates: Vec<_> = keywords::spellings()
        .filter(|(keyword, _)| starts_statement(*keyword))
        .map(|(keyword, spelling)| (keyword, spelling, spelling.replace([' ', '\''], "")))
        .collect();
    let word = word.replace([' ', '_', '\''], "");
    let best = nearest(&word, candidates.iter().map(|candidate| candidate.2.as_str()))?;
    candidates.iter().find(|candidate| candidate.2 == best).map(|candidate| (candidate.0, candidate.1))
}

/// The error, and the keyword that the line was meant to start with.
pub fn diagnose(failure: &Failure) -> (Diagnostic, Option<Keyword>) {
    if let Some((diagnostic, keyword)) = failure.foreign().or_else(|| failure.misspelt_keyword()) {
        return (diagnostic, Some(keyword));
    }
    let causes = [
        Failure::text_without_quotes,
        Failure::prose,
        Failure::flaw,
        Failure::half_comparison,
        Failure::split_name,
        Failure::misplaced_sign,
        Failure::missing_value,
        Failure::construct,
        Failure::missing_operator,
    ];
    let found = causes.iter().find_map(|cause| cause(failure));
    (found.unwrap_or_else(|| failure.unexpected()), None)
}

impl Failure<'_> {
    fn text(&self, span: Span) -> String {
        excerpt(self.file.slice(span))
    }

    fn whole(&self) -> Span {
        self.line[0].span.to(self.line[self.line.len() - 1].span)
    }

    fn keyword(&self) -> Option<Keyword> {
        self.line[0].keyword.filter(|_| !self.line[0].is_name())
    }

    /// The token that stopped the parser, or the last one.
    fn here(&self) -> &Token {
        &self.line[self.stuck.min(self.line.len() - 1)]
    }

    fn is_unknown_word(token: &Token) -> bool {
        token.lexeme == Lexeme::Word && token.keyword.is_none() && token.role == Role::Unknown
    }

    fn assigns(&self) -> Option<usize> {
        let is_arrow = |at: &usize| match self.line[*at].lexeme {
            Lexeme::Assign | Lexeme::Compare(Compare::Eq) => true,
            Lexeme::Compare(Compare::Lt) => {
                self.line.get(at + 1).is_some_and(|next| next.glued && next.lexeme == Lexeme::Minus)
            }
            _ => self.line[*at].is(K::Becomes),
        };
        (0..self.line.len()).find(is_arrow)
    }

    fn foreign(&self) -> Option<(Diagnostic, Keyword)> {
        let is_range = |token: &&Token| token.name.as_ref().is_some_and(|name| &*name.key == "range");
        let suspects = [
            self.line.first(),
            self.line.get(self.parsed),
            self.line.get(self.stuck),
            self.line.iter().find(is_range),
        ];
        let mut unknown = suspects
            .into_iter()
            .flatten()
            .filter(|token| token.keyword.is_none() && token.role <= Role::Variable);
        unknown.find_map(|token| foreign_word(&token.name.as_ref()?.key, token.span))
    }

    fn misspelt_keyword(&self) -> Option<(Diagnostic, Keyword)> {
        let first = &self.line[0];
        let second = self.line.get(1).filter(|second| second.lexeme == Lexeme::Word);
        let half_known = first.keyword.is_none() || first.is(K::End(BlockKind::Unnamed));
        let pair = second
            .filter(|_| half_known && first.lexeme == Lexeme::Word)
            .map(|second| first.span.to(second.span));
        let pair = pair
            .filter(|_| second.is_some_and(|second| second.name.is_some() && second.role == Role::Unknown));
        let single = Self::is_unknown_word(first).then_some(first.span);
        let words = self
            .line
            .iter()
            .take_while(|token| token.lexeme == Lexeme::Word && token.role == Role::Unknown)
            .count();
        if words > 4 && !self.line.iter().any(|token| matches!(token.keyword, Some(K::Then | K::Do))) {
            return None;
        }
        let meant = |span: Span| Some((span, nearest_keyword(self.file.slice(span))?));
        let several = pair.and_then(meant).filter(|(_, (_, spelling))| spelling.contains([' ', '\'']));
        let (span, (keyword, spelling)) = several.or_else(|| single.and_then(meant))?;
        Some((messages::misspelt_keyword(span, self.text(span), spelling), keyword))
    }

    fn flaw(&self) -> Option<Diagnostic> {
        let flaws = self.line.iter().filter_map(|token| match token.lexeme {
            Lexeme::Bad(flaw) => Some((flaw, token.span)),
            _ => None,
        });
        // A missing quote swallows the bracket that follows it, and lays bare the signs of a text.
        let (flaw, span) = flaws.min_by_key(|(flaw, _)| {
            (matches!(flaw, Flaw::Unclosed | Flaw::Unopened), *flaw != Flaw::OpenText)
        })?;
        let text = self.file.slice(span);
        let first = Span { start: span.start, end: span.start + text.chars().next()?.len_utf8() as u32 };
        Some(match flaw {
            Flaw::OpenText => messages::open_text(span),
            Flaw::OpenComment if text.starts_with('{') => messages::braces(first),
            Flaw::OpenComment => {
                messages::open_comment(first, if text.starts_with('/') { "*/" } else { "*)" })
            }
            Flaw::Braces => messages::braces(first),
            Flaw::Unclosed => messages::unclosed_bracket(span, text, if text == "(" { ")" } else { "]" }),
            Flaw::Unopened => messages::unopened_bracket(span, text),
            Flaw::Character => match text {
                "}" => messages::braces(span),

                "|" => messages::other_sign(span, text, "a ou b, ou bien abs(x)"),
                "©" => messages::other_sign(span, text, "a & b"),
                _ => messages::unknown_character(span, text.escape_debug()),
            },
        })
    }

    fn text_without_quotes(&self) -> Option<Diagnostic> {
        let items = self.line.get(1..).filter(|_| matches!(self.keyword(), Some(K::Write | K::WriteLine)))?;
        let has_text =
            items.iter().any(|token| matches!(token.lexeme, Lexeme::Text | Lexeme::Bad(Flaw::OpenText)));
        let span = items.first()?.span.to(items.last()?.span);
        let text = self.text(span);
        let text = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or(&text);
        let is_called = |at: usize| items.get(at + 1).is_some_and(|next| next.lexeme == Lexeme::OpenParen);
        let has_plain_word =
            items.iter().enumerate().any(|(at, token)| Self::is_unknown_word(token) && !is_called(at));
        (!has_text && has_plain_word).then(|| messages::text_without_quotes(span, text))
    }

    fn prose(&self) -> Option<Diagnostic> {
        let is_word = |token: &&Token| token.lexeme == Lexeme::Word;
        let bullets = self.line.iter().take_while(|token| !is_word(token)).count().min(3);
        let words = self.line[bullets..].iter().take_while(is_word).count();
        let unknown =
            self.line[bullets..bullets + words].iter().filter(|token| Self::is_unknown_word(token)).count();
        let is_header = self.keyword().is_some_and(|keyword| keyword.is_reserved() || keyword.starts_type());
        let is_declaration = self.line.iter().any(|token| token.lexeme == Lexeme::Colon)
            && self.line.last()?.keyword.is_some_and(K::starts_type);
        if words < 3
            || unknown < 2
            || self.assigns().is_some() && !is_header
            || is_declaration
            || self.keyword().is_some_and(K::starts_type)
        {
            return None;
        }
        Some(match self.keyword() {
            Some(K::If | K::While | K::Until | K::ElseIf) => messages::prose_condition(self.whole()),
            Some(K::Read) => messages::prose_input(self.whole()),
            Some(K::For | K::Function | K::Procedure) => return None,
            _ => messages::prose(self.whole()),
        })
    }

    /// `x < 1 ou > 9`.
    fn half_comparison(&self) -> Option<Diagnostic> {
        let compares = |token: &Token| matches!(binary_operator(token), Some(BinaryOp::Compare(_)));
        let joins = |token: &Token| matches!(binary_operator(token), Some(BinaryOp::And | BinaryOp::Or));
        let at = self.line.windows(2).position(|pair| joins(&pair[0]) && compares(&pair[1]))?;
        let earlier = self.line[..at].iter().rposition(compares)?;
        let is_outside =
            |token: &Token| joins(token) || token.keyword.is_some_and(K::is_reserved) && !token.is(K::Mod);
        let mut start = self.line[..earlier].iter().rposition(is_outside).map_or(0, |before| before + 1);
        start +=
            self.line[start..earlier].iter().take_while(|token| token.lexeme == Lexeme::OpenParen).count();
        let subject = self.text(self.line[start].span.to(self.line[earlier.checked_sub(1)?].span));
        let rest = self.line[at + 1].span.to(self.line.get(at + 2).unwrap_or(&self.line[at + 1]).span);
        let cure = format!("{} {subject} {}", self.text(self.line[at].span), self.text(rest));
        Some(messages::half_comparison(self.line[at + 1].span, subject, cure))
    }

    /// `nb-coups`, `nombre de coups` or `2eme` where one name is expected.
    fn split_name(&self) -> Option<Diagnostic> {
        let introduces = |keyword: Keyword| {
            keyword.starts_type() || matches!(keyword, K::Read | K::Function | K::Procedure)
        };
        let start = usize::from(self.keyword().is_some_and(introduces) && self.assigns() != Some(1));
        if start == 0 && self.keyword().is_some_and(K::is_reserved) {
            return None;
        }
        let ends_name = |token: &Token| {
            !matches!(token.lexeme, Lexeme::Word | Lexeme::Minus | Lexeme::Int)
                || matches!(token.keyword, Some(K::As | K::IsA | K::Becomes | K::StartsAtZero))
        };
        let first = (start..self.line.len())
            .rev()
            .find(|&at| at < self.stuck && self.line[at].lexeme == Lexeme::Comma)
            .map_or(start, |comma| comma + 1);
        let pieces = &self.line[first..];
        let pieces = &pieces[..pieces.iter().position(ends_name).unwrap_or(pieces.len())];
        let after = first + pieces.len();
        let is_defined = start == 1
            || Some(after) == self.assigns()
            || self.line[after..].iter().any(|token| token.keyword.is_some_and(K::starts_type));
        if pieces.len() < 2
            || pieces.len() > 7
            || !is_defined
            || self.assigns().is_some_and(|arrow| arrow < first)
        {
            return None;
        }
        let span = pieces[0].span.to(pieces[pieces.len() - 1].span);
        let words: Vec<_> = pieces
            .iter()
            .filter(|piece| piece.lexeme != Lexeme::Minus)
            .map(|piece| self.text(piece.span))
            .collect();
        let joined = words.join("_").replace([' ', '\''], "_").replace("__", "_");
        match pieces.iter().position(|piece| piece.lexeme == Lexeme::Minus) {
            _ if pieces[0].lexeme == Lexeme::Int => {
                pieces[1].glued.then(|| messages::name_with_digit(span, self.text(span)))
            }
            Some(dash) => (dash > 0 && pieces[dash].glued).then(|| messages::name_with_hyphen(span, joined)),
            None if start == 1
                && pieces.iter().all(|piece| piece.role == Role::Variable)
                && self.keyword() == Some(K::Read) =>
            {
                None
            }
            None => Some(messages::name_with_space(span, joined)),
        }
    }

    fn misplaced_sign(&self) -> Option<Diagnostic> {
        let in_condition = matches!(self.keyword(), Some(K::If | K::While | K::Until | K::ElseIf | K::Else));
        let here = self.line.get(self.stuck.max(self.parsed))?;
        let before = self.line[..self.stuck.min(self.line.len())].last();
        let is_comparison =
            |token: &Token| matches!(token.lexeme, Lexeme::Compare(_) | Lexeme::Slash | Lexeme::Not);
        if let Some(before) =
            before.filter(|before| is_comparison(before) && matches!(here.lexeme, Lexeme::Compare(_)))
        {
            let span = before.span.to(here.span);
            let written = self.text(span).replace(' ', "");
            let meant = [
                ("=<", "<="),
                ("=>", ">="),
                ("/=", "≠"),
                ("=!", "≠"),
                ("><", "≠"),
                ("===", "="),
                ("!==", "≠"),
            ];
            let meant = meant.iter().find(|pair| pair.0 == written).map_or(written.as_str(), |pair| pair.1);
            return Some(messages::other_sign(span, self.text(span), meant));
        }
        let has_arrow = self.line.iter().any(|token| token.lexeme == Lexeme::Arrow);
        match (here.lexeme, self.assigns()) {
            (Lexeme::Assign, _) if in_condition => Some(messages::assignment_in_condition(here.span)),
            _ if self.keyword().is_some_and(K::is_reserved) => None,
            (_, None) if has_arrow => Some(messages::reversed_arrow(self.whole())),
            (_, Some(0)) => Some(messages::not_assignable(self.line[0].span)),
            (_, Some(arrow)) if self.stuck <= arrow && self.parsed == 0 => {
                let target = self.line[0].span.to(self.line[arrow - 1].span);
                let is_list = self.line[..arrow].iter().any(|token| token.lexeme == Lexeme::Comma);
                Some(if is_list {
                    messages::several_targets(target)
                } else {
                    messages::not_assignable(target)
                })
            }
            _ => None,
        }
    }

    fn missing_value(&self) -> Option<Diagnostic> {
        let before = self.line.get(self.stuck.checked_sub(1)?)?;
        let is_operator = binary_operator(before).is_some()
            || matches!(before.lexeme, Lexeme::Assign | Lexeme::Comma)
            || before.is(K::Becomes);
        if self.line.get(self.stuck).is_some_and(|here| matches!(here.lexeme, Lexeme::Int | Lexeme::Real))
            && is_operator
        {
            return (self.here().span.end - self.here().span.start > 4)
                .then(|| messages::number_too_large(self.here().span));
        }
        let arrow = self.assigns().filter(|arrow| arrow + 2 == self.stuck && before.lexeme == Lexeme::Minus);
        let span = arrow.map_or(before.span, |arrow| self.line[arrow].span.to(before.span));
        is_operator.then(|| messages::missing_value(span, self.text(span)))
    }

    /// A construct whose keyword is known and whose shape is wrong.
    fn construct(&self) -> Option<Diagnostic> {
        let keyword = self.keyword()?;
        let model = match keyword {
            K::For => "pour i de 1 à 10 faire",
            K::Function => "fonction double(x : entier) : entier",
            K::Procedure => "procédure saluer(nom : chaîne)",
            K::Read => "lire a, b",
            K::Resize => "redim t[10]",
            K::Open => "ouvrir \"notes.txt\" sur 1 en lecture",
            K::Import => "importer \"outils.algo\"",
            K::FirstIndex => "indices depuis 1",
            K::Assign => "affecter à x la valeur 3",
            K::Array => "t : tableau[1..10] de entier",
            K::If | K::ElseIf if self.parsed == 0 => "si x > 0 alors",
            K::While if self.parsed == 0 => "tant que n > 0 faire",
            K::Until if self.parsed == 0 => "jusqu'à n = 0",
            K::Switch | K::Case if self.parsed == 0 => "selon n  cas 1, 2 : …  fselon",
            K::Then => return Some(messages::then_without_if(self.line[0].span)),
            _ => return None,
        };
        let spelling = self.text(self.line[0].span);
        Some(match self.line.get(self.stuck) {
            Some(here) => messages::malformed(here.span, spelling, self.text(here.span), model),
            None => messages::unfinished(self.whole(), spelling, model),
        })
    }

    fn missing_operator(&self) -> Option<Diagnostic> {
        let at = self.stuck.min(self.line.len() - 1);
        let at =
            if self.parsed > 0 && self.line[self.parsed].lexeme == Lexeme::Word { self.parsed } else { at };
        let (before, here) = (&self.line[at.checked_sub(1)?], &self.line[at]);
        let starts_value = here.ends_operand()
            && !matches!(here.lexeme, Lexeme::CloseParen | Lexeme::CloseBracket)
            || here.lexeme == Lexeme::OpenParen;
        if !before.ends_operand() || !starts_value {
            return None;
        }
        let (left, right) = (self.text(before.span), self.text(here.span));
        let is_defined = |key: &str| {
            self.all.iter().any(|token| {
                token.role >= Role::Function && token.name.as_ref().is_some_and(|name| *name.key == *key)
            })
        };
        let near_keyword =
            Self::is_unknown_word(here).then(|| nearest(&right, ["alors", "faire", "modulo"])).flatten();
        Some(match (near_keyword, self.keyword()) {
            (Some(meant), _) => messages::misspelt_keyword(here.span, right, meant),
            _ if right == "x" && self.line.get(at + 1).is_some_and(Token::ends_operand) => {
                messages::other_sign(here.span, right, "*")
            }
            _ if at == 1 && is_defined(&fold(&left)) => messages::call_without_brackets(self.whole(), left),
            _ if at == 1 && Self::is_unknown_word(before) => messages::unknown_statement(before.span, left),
            _ if before.lexeme == Lexeme::Int && (here.glued || here.lexeme == Lexeme::OpenParen) => {
                messages::implied_product(before.span.to(here.span), left)
            }
            (_, Some(K::Write | K::WriteLine)) => messages::missing_comma(here.span, left, right),
            _ => messages::missing_operator(here.span, left, right),
        })
    }

    fn unexpected(&self) -> Diagnostic {
        let declares = self
            .line
            .iter()
            .position(|token| token.lexeme == Lexeme::Colon || matches!(token.keyword, Some(K::As | K::IsA)));
        let is_value =
            self.line.iter().all(|token| token.keyword.is_none_or(|keyword| !keyword.is_reserved()));
        match self.line.get(self.stuck) {
            _ if declares.is_some_and(|link| link > 0 && link < self.stuck) && is_value => {
                messages::bad_declaration(self.here().span)
            }
            None if self.parsed == 0 && is_value => messages::value_alone(self.whole()),
            Some(_)
                if self.parsed == 0
                    && is_value
                    && self.assigns().is_none()
                    && self.line[0].ends_operand() =>
            {
                messages::value_alone(self.whole())
            }
            _ => messages::unexpected(self.here().span, self.text(self.here().span)),
        }
    }
}
