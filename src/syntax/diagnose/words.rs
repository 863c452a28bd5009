//! Words that are nearly keywords: those of other languages, and slips of the keyboard.

use super::{Failure, is_unknown_word};
use crate::diagnostic::{Diagnostic, nearest};
use crate::source::Span;
use crate::syntax::keywords::{self, BlockKind, Class, Keyword};
use crate::syntax::lexer::Lexeme;
use crate::syntax::messages;
use crate::syntax::tokens::{Role, Token};
use Keyword as K;

/// Words of other languages, what stands for them here, and an example.
#[rustfmt::skip]
const FOREIGN: &[(&str, Keyword, &str)] = &[
    ("print println printf puts echo write writeln cout display output console",
        K::Write, "écrire \"Bonjour\", nom"),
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
    let (_, keyword, example) = FOREIGN
        .iter()
        .find(|(words, ..)| words.split(' ').any(|word| word == key))?;
    let ours = if *keyword == K::ElseIf {
        "sinon si"
    } else {
        keyword.spelling()
    };
    Some((messages::foreign_word(span, key, ours, example), *keyword))
}

/// The keyword that starts a statement and that `word` is nearest to.
pub fn nearest_keyword(word: &str) -> Option<(Keyword, &'static str)> {
    let candidates: Vec<_> = keywords::spellings()
        .filter(|(keyword, _)| keyword.has(Class::Suggested))
        .collect();
    let joined: Vec<String> = candidates
        .iter()
        .map(|(_, spelling)| spelling.replace([' ', '\''], ""))
        .collect();
    let best = nearest(
        &word.replace([' ', '_', '\''], ""),
        joined.iter().map(String::as_str),
    )?;
    joined
        .iter()
        .position(|each| each == best)
        .map(|at| candidates[at])
}

impl Failure<'_> {
    /// `print("a")`, `si x > 0 then`, `pour i dans range(3)`.
    pub fn foreign(&self) -> Option<(Diagnostic, Keyword)> {
        let suspects = [
            self.line.first(),
            self.line.get(self.parsed),
            self.line.get(self.stuck),
            self.line.iter().find(|token| token.key() == Some("range")),
        ];
        let is_undefined = |token: &&Token| token.keyword.is_none() && token.role <= Role::Variable;
        suspects
            .into_iter()
            .flatten()
            .filter(is_undefined)
            .find_map(|token| foreign_word(token.key()?, token.span))
    }

    /// `ecrir x`, `tant qeu x > 0`.
    pub fn misspelt_keyword(&self) -> Option<(Diagnostic, Keyword)> {
        if self.is_long_sentence() {
            return None;
        }
        let meant = |span: Span| Some((span, nearest_keyword(self.file.slice(span))?));
        let two_words = self
            .first_two_words()
            .and_then(meant)
            .filter(|(_, (_, spelling))| spelling.contains([' ', '\'']));
        let one_word = is_unknown_word(&self.line[0]).then_some(self.line[0].span);
        let (span, (keyword, spelling)) = two_words.or_else(|| one_word.and_then(meant))?;
        Some((
            messages::misspelt_keyword(span, self.text(span), spelling),
            keyword,
        ))
    }

    fn is_long_sentence(&self) -> bool {
        const MOST_WORDS: usize = 4;
        let is_plain_word =
            |token: &&Token| token.lexeme == Lexeme::Word && token.role == Role::Unknown;
        let is_header = self
            .line
            .iter()
            .any(|token| token.is_any(&[K::Then, K::Do]));
        self.line.iter().take_while(is_plain_word).count() > MOST_WORDS && !is_header
    }

    /// If they could be one keyword: `tant qeu`, `fin pourr`.
    fn first_two_words(&self) -> Option<Span> {
        let [first, second, ..] = self.line else {
            return None;
        };
        let is_no_keyword = first.lexeme == Lexeme::Word && first.keyword.is_none();
        let may_go_on = is_no_keyword || first.is(K::End(BlockKind::Unnamed));
        let is_no_name = second.name.is_some() && second.role == Role::Unknown;
        (may_go_on && is_no_name).then(|| first.span.to(second.span))
    }
}
