//! Plain words where a text, a name or a statement should be.

use super::{Failure, is_unknown_word};
use crate::diagnostic::{Diagnostic, Fix, excerpt};
use crate::syntax::keywords::{Class, Keyword as K};
use crate::syntax::lexer::{Flaw, Lexeme};
use crate::syntax::tokens::{Role, Token};
use crate::syntax::{messages, wordings};

impl Failure<'_> {
    /// `écrire Bonjour à tous`
    pub fn text_without_quotes(&self) -> Option<Diagnostic> {
        let items = self
            .line
            .get(1..)
            .filter(|_| matches!(self.keyword(), Some(K::Write | K::WriteLine)))?;
        let has_text = items
            .iter()
            .any(|token| matches!(token.lexeme, Lexeme::Text | Lexeme::Bad(Flaw::OpenText)));
        let span = items.first()?.span.to(items.last()?.span);
        let text = self.text(span);
        let text = text
            .strip_prefix('(')
            .and_then(|text| text.strip_suffix(')'))
            .unwrap_or(&text);
        let is_called = |at: usize| {
            items
                .get(at + 1)
                .is_some_and(|next| next.lexeme == Lexeme::OpenParen)
        };
        let has_plain_word = items
            .iter()
            .enumerate()
            .any(|(at, token)| is_unknown_word(token) && !is_called(at));
        let written = self.file.slice(span);
        let quoted = match written
            .strip_prefix('(')
            .and_then(|inner| inner.strip_suffix(')'))
        {
            Some(inner) => format!("(\"{inner}\")"),
            None => format!("\"{written}\""),
        };
        (!has_text && has_plain_word)
            .then(|| messages::text_without_quotes(span, text).with_fix(Fix::replace(span, quoted)))
    }

    /// `affecter à x`, `ajouter 1 dans x`.
    pub fn unmatched_wording(&self) -> Option<Diagnostic> {
        let table = wordings::built_in();
        let leads: Vec<_> = self
            .course
            .into_iter()
            .chain([&*table])
            .flat_map(|table| table.leads_at(self.file, self.line, 0))
            .collect();
        let longest = leads.iter().map(|(lead, ..)| lead.end).max()?;
        let (_, _, form) = leads
            .iter()
            .filter(|(lead, ..)| lead.end == longest)
            .min_by_key(|(.., form)| form.example("").len())?;
        let rest = &self.line[longest..];
        let is_call = rest
            .first()
            .is_some_and(|next| next.lexeme == Lexeme::OpenParen);
        let is_sentence = rest.windows(2).any(|pair| pair.iter().all(is_unknown_word));
        let words = self.line[0].span.to(self.line[longest - 1].span);
        (self.line[0].role == Role::Unknown
            && self.arrow().is_none()
            && !is_call
            && !is_sentence
            && form.items.len() > 1
            && self.flaw().is_none()
            && self.blank().is_none())
        .then(|| messages::unfinished(self.whole(), self.text(words), excerpt(&form.example("3"))))
    }

    /// `Calculer la somme des notes`
    pub fn prose(&self) -> Option<Diagnostic> {
        let assigns = self.arrow().is_some() && !self.starts_with(Class::Reserved);
        if assigns || self.declares() || !self.starts_with_sentence() {
            return None;
        }
        Some(match self.keyword() {
            _ if self.starts_with(Class::BeforeCondition) => {
                messages::prose_condition(self.whole())
            }
            Some(K::Read) => messages::prose_input(self.whole()),
            Some(K::Write | K::WriteLine)
                if self.line.iter().any(|token| token.lexeme == Lexeme::Text) =>
            {
                let last = self
                    .line
                    .iter()
                    .take_while(|token| token.lexeme == Lexeme::Word)
                    .last()?;
                let words = self.line[1].span.to(last.span);
                messages::text_without_quotes(words, self.text(words))
            }
            Some(K::For | K::Function | K::Procedure) => return None,
            _ => messages::prose(self.whole()),
        })
    }

    /// `entier …` or `… : entier`.
    fn declares(&self) -> bool {
        let has_colon = self.line.iter().any(|token| token.lexeme == Lexeme::Colon);
        let ends_in_type = self
            .line
            .last()
            .is_some_and(|last| last.has(Class::StartsType));
        self.starts_with(Class::StartsType) || has_colon && ends_in_type
    }

    /// Three words of which two are unknown, after any bullet or number.
    fn starts_with_sentence(&self) -> bool {
        let is_word = |token: &&Token| token.lexeme == Lexeme::Word;
        let bullet = self
            .line
            .iter()
            .take_while(|token| !is_word(token))
            .count()
            .min(3);
        let words = || self.line[bullet..].iter().take_while(is_word);
        words().count() >= 3 && words().filter(|word| is_unknown_word(word)).count() >= 2
    }

    /// `Variables : 1, 2`, `fonction f(tableau[3] de entier : t)`.
    pub fn misplaced_name(&self) -> Option<Diagnostic> {
        match self.line {
            [number, comma, ..]
                if number.lexeme == Lexeme::Int
                    && comma.lexeme == Lexeme::Comma
                    && self.follows(K::Variables) =>
            {
                Some(messages::name_with_digit(
                    number.span,
                    self.text(number.span),
                ))
            }
            _ if matches!(self.keyword(), Some(K::Function | K::Procedure)) => {
                let colon = self
                    .line
                    .iter()
                    .position(|token| token.lexeme == Lexeme::Colon)
                    .filter(|&colon| colon > 0 && self.stuck <= colon + 1)?;
                let name = self.line[colon + 1..]
                    .iter()
                    .find(|token| token.lexeme == Lexeme::Word)?;
                let is_swapped = self.line[colon - 1].has(Class::StartsType)
                    && name.may_be_name()
                    && name.role != Role::Type;
                is_swapped.then(|| messages::type_before_name(name.span, self.text(name.span)))
            }
            _ => None,
        }
    }

    /// Whether this keyword, and perhaps a `:`, comes just before the broken clause.
    fn follows(&self, keyword: K) -> bool {
        let mut before = self.before(&self.line[0]).iter().rev().take(2);
        before
            .find(|token| token.lexeme != Lexeme::Colon)
            .is_some_and(|token| token.is(keyword))
    }

    /// `nb-coups`, `nombre de coups` or `2eme` where one name is expected.
    pub fn split_name(&self) -> Option<Diagnostic> {
        let pieces = self.pieces_of_name()?;
        let span = pieces[0].span.to(pieces[pieces.len() - 1].span);
        if pieces[0].lexeme == Lexeme::Int {
            return pieces[1]
                .glued
                .then(|| messages::name_with_digit(span, self.text(span)));
        }
        let is_dash = |piece: &Token| piece.lexeme == Lexeme::Minus;
        let words = pieces
            .iter()
            .filter(|piece| !is_dash(piece))
            .map(|piece| self.text(piece.span));
        let joined = words
            .collect::<Vec<_>>()
            .join("_")
            .replace([' ', '\''], "_")
            .replace("__", "_");
        if let Some(dash) = pieces.iter().position(is_dash) {
            return (dash > 0 && pieces[dash].glued).then(|| {
                messages::name_with_hyphen(span, &joined)
                    .with_fix_or(Fix::replace(span, &joined), messages::WHAT_A_NAME_HOLDS)
            });
        }
        // `lire a b` only lacks a comma.
        let reads = self.introduces_name() && self.keyword() == Some(K::Read);
        let lists_variables = reads && pieces.iter().all(|piece| piece.role == Role::Variable);
        (!lists_variables).then(|| {
            messages::name_with_space(span, &joined)
                .with_fix_or(Fix::replace(span, &joined), messages::WHAT_A_NAME_HOLDS)
        })
    }

    /// Whether the line starts with `entier`, `lire` or `fonction`, and that word is not assigned.
    fn introduces_name(&self) -> bool {
        let is_command = matches!(self.keyword(), Some(K::Read | K::Function | K::Procedure));
        (is_command || self.starts_with(Class::StartsType)) && self.arrow() != Some(1)
    }

    /// The tokens that stand where the line defines a name, if there are a few.
    fn pieces_of_name(&self) -> Option<&[Token]> {
        const PIECES: std::ops::RangeInclusive<usize> = 2..=7;
        let is_introduced = self.introduces_name();
        if !is_introduced && self.starts_with(Class::Reserved) {
            return None;
        }
        let read = &self.line[..self.stuck.min(self.line.len())];
        let last_comma = read.iter().rposition(|token| token.lexeme == Lexeme::Comma);
        let start = last_comma.map_or(usize::from(is_introduced), |comma| comma + 1);
        let is_piece = |token: &&Token| {
            let is_link = token.is_any(&[K::As, K::IsA, K::Becomes, K::StartsAtZero]);
            matches!(token.lexeme, Lexeme::Word | Lexeme::Minus | Lexeme::Int) && !is_link
        };
        let end = start + self.line[start..].iter().take_while(is_piece).count();
        let has_type = self.line[end..]
            .iter()
            .any(|token| token.has(Class::StartsType));
        let is_defined = is_introduced || has_type || self.arrow() == Some(end);
        let is_in_value = self.arrow().is_some_and(|arrow| arrow < start);
        (is_defined && !is_in_value && PIECES.contains(&(end - start)))
            .then(|| &self.line[start..end])
    }
}
