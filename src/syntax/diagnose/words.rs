//! Words that are nearly keywords: those of other languages, and slips of the keyboard.

use super::{Failure, is_unknown_word};
use crate::diagnostic::{Diagnostic, Fix, is_sure_slip, near_word};
use crate::source::{SourceFile, Span, fold};
use crate::syntax::keywords::{self, BlockKind, Class, Keyword};
use crate::syntax::lexer::Lexeme;
use crate::syntax::messages;
use crate::syntax::spellings::in_case_of;
use crate::syntax::tokens::{Role, Token};
use crate::syntax::words::starts_with_arrow;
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
    ("none nullptr undefined", K::Nil, "si p = NIL alors"),
    ("import", K::Import, "importer \"outils.algo\""),
];

/// Their arguments are not ours, or they have other meanings: a keyword cannot just take their
/// place.
const LOOSELY_MATCHED: &str =
    "printf scanf write cout cin console range loop next stop exit quit start none undefined";

/// French verbs and initials that are no keywords, but may mean one.
const SYNONYMS: &[(&str, &[&str])] = &[
    (
        "montrer montre annoncer indiquer imprimer imprime",
        &["écrire"],
    ),
    ("selectionner selectioner choisir", &["selon"]),
    ("fs", &["fsi", "fselon"]),
    ("fp", &["fpour", "fin procédure"]),
    ("ff", &["fin fonction"]),
    ("ft", &["ftant"]),
];

fn holds(words: &str, key: &str) -> bool {
    words.split(' ').any(|word| word == key)
}

/// The error for a word of Python, C or English, and the keyword that it stands for.
pub fn foreign_word(key: &str, span: Span) -> Option<(Diagnostic, Keyword)> {
    let (_, keyword, example) = FOREIGN.iter().find(|(words, ..)| holds(words, key))?;
    let ours = if *keyword == K::ElseIf {
        "sinon si"
    } else {
        keyword.spelling()
    };
    let fix = Fix::replace(span, ours).sure_if(!holds(LOOSELY_MATCHED, key));
    Some((
        messages::foreign_word(span, key, ours, example).with_fix(fix),
        *keyword,
    ))
}

/// The keywords that start a statement and that `word` is nearest to, each with one spelling.
fn near_keywords(word: &str) -> Vec<(Keyword, &'static str)> {
    let candidates: Vec<_> = keywords::spellings()
        .filter(|(keyword, _)| keyword.has(Class::Suggested))
        .collect();
    let joined: Vec<String> = candidates
        .iter()
        .map(|(_, spelling)| spelling.replace([' ', '\''], ""))
        .collect();
    let near = near_word(
        &word.replace([' ', '_', '\''], ""),
        joined.iter().map(String::as_str),
    );
    let positions = near
        .into_iter()
        .filter_map(|best| joined.iter().position(|each| each == best));
    let mut found: Vec<_> = positions.map(|at| candidates[at]).collect();
    found.dedup_by_key(|(keyword, _)| *keyword);
    found
}

pub fn nearest_keyword(word: &str) -> Option<(Keyword, &'static str)> {
    near_keywords(word).first().copied()
}

/// The keywords that may be meant by a word that starts a statement, with the edit for each.
pub fn keywords_for(word: &str, span: Span) -> Vec<(&'static str, Fix)> {
    let fix = |spelling| Fix::replace(span, in_case_of(word, spelling));
    let key = fold(word);
    if let Some((_, meant)) = SYNONYMS.iter().find(|(words, _)| holds(words, &key)) {
        return meant.iter().map(|&each| (each, fix(each))).collect();
    }
    // A last letter is dropped more often than it is changed: `fair` is `faire`, and not `fait`.
    let mut near = near_keywords(word);
    near.sort_by_key(|(_, spelling)| !fold(spelling).starts_with(&key));
    near.into_iter()
        .map(|(_, spelling)| {
            (
                spelling,
                fix(spelling).sure_if(is_sure_slip(word, spelling)),
            )
        })
        .collect()
}

/// `Algoritme somme` reads as a title or as a declaration, so no error shows the slip.
pub fn misspelt_heading(file: &SourceFile, tokens: &[Token], diagnostics: &mut Vec<Diagnostic>) {
    let Some((first, rest)) = tokens
        .split_first()
        .filter(|(first, _)| first.keyword.is_none())
    else {
        return;
    };
    let Some(key) = first.key().filter(|key| !key.ends_with("es")) else {
        return;
    };
    let Some(&meant) = near_word(key, ["algorithme", "programme", "const"]).first() else {
        return;
    };
    let is_used = starts_with_arrow(rest) || rest.iter().any(|token| token.key() == Some(key));
    if is_used {
        return;
    }
    let written = file.slice(first.span);
    let fix = Fix::replace(first.span, in_case_of(written, meant))
        .sure_if(meant == "algorithme" && is_sure_slip(written, meant));
    let slip = messages::misspelt_heading(first.span, written, meant);
    match diagnostics
        .iter_mut()
        .find(|found| found.span.start == first.span.start)
    {
        Some(found) => found.fixes.untried.insert(
            0,
            Diagnostic {
                severity: found.severity,
                ..slip
            }
            .if_fixed_by(fix),
        ),
        None => diagnostics.push(slip.with_fix_or(fix, messages::CHECK_THE_WORD)),
    }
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
        let foreign = |token: &Token| foreign_word(token.key()?, token.span);
        let (mut error, keyword) = suspects
            .into_iter()
            .flatten()
            .filter(is_undefined)
            .find_map(foreign)?;
        // `if x > 0 then` parses only once both words are changed.
        let words = self
            .line
            .iter()
            .filter(|token| is_unknown_word(token))
            .filter_map(foreign);
        let fixes: Vec<Fix> = words
            .flat_map(|(error, _)| error.fixes.untried)
            .map(|proposal| proposal.fix)
            .collect();
        if fixes.len() > 1 {
            let is_sure = fixes.iter().all(|fix| fix.is_sure);
            let edits = fixes.into_iter().flat_map(|fix| fix.edits).collect();
            error = error.with_fix(Fix { edits, is_sure });
        }
        Some((error, keyword))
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
        let written = self.text(span);
        let general =
            messages::misspelt_keyword(span, &written, spelling).hint(messages::CHECK_THE_WORD);
        Some((
            general.suggest_fitting(keywords_for(&written, span)),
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
