//! Wordings: sentences that stand for plainer pseudocode, kept as data.
//!
//! A wording is a template and its meaning. The built-in ones are the rows of `table.rs`, and a
//! teacher's notation file gives more in the same form.
//!
//! ```text
//! "ajouter {v} à {x:variable}" = "{x} += {v}"        ajouter n - 1 à t[i]   →   t[i] += n - 1
//! ```
//!
//! They work as macros by example do. The fixed words are compared with the text, the real grammar
//! says how far each hole reaches (`matching.rs`), and the meaning takes the place of the match
//! (`expansion.rs`). So a word such as `ajouter` is a keyword only where its whole template fits.
//!
//! A course's wordings always apply. A built-in one yields to the program's names by one rule: it
//! does not apply where one of its first words is such a name, and the text can be read with it.

mod expansion;
mod leads;
mod matching;
pub mod table;
pub mod template;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::grammar::Recognizer;
use super::keywords::Keyword;
use super::lexer::Lexeme;
use super::messages;
use super::tokens::scopes::{ScopedWords, Scopes};
use super::tokens::{Role, Roles, Token, check_chains};
use super::words::{Layer, Word, Words};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::Span;
use matching::Line;
use template::Lookahead;

pub use leads::Wordings;
pub use template::Wording;

/// How many words before a match are looked at for the start of a longer one.
const LONGEST_PREFIX: usize = 5;

thread_local! {
    static BUILT_IN: Rc<Wordings> = {
        let row = |(template, meaning): &(&str, &str)| Wording::new(template, meaning, Layer::BuiltIn);
        Rc::new(Wordings::new(table::BUILT_IN.iter().flat_map(row).collect()))
    };
}

pub fn built_in() -> Rc<Wordings> {
    BUILT_IN.with(Rc::clone)
}

/// Applies one table to the lines of a file.
struct Expander<'r, 'a> {
    recognizer: &'r Recognizer<'a>,
    table: &'r Wordings,
    /// Whether a word is one of the program's names, where the table yields to those.
    is_own_name: &'r dyn Fn(&Token) -> bool,
    /// The wordings that the file gives a value. `écrire ligne` alone may be a forgotten variable,
    /// unless `écrire ligne "a"` shows the habit.
    given_a_value: Vec<&'r Wording>,
    /// For each token, whether it is among the first fixed words of a wording.
    is_lead: Vec<bool>,
    /// How many more tokens may be copied.
    budget: usize,
    /// Where each phrase stands.
    phrases: Vec<Span>,
    /// The fixed words of each match, with the keyword that they stand for if they are an alias.
    runs: Vec<(Span, Option<Keyword>)>,
}

/// Rewrites a course's words and phrases, before keywords are joined.
pub fn expand_course(
    recognizer: &Recognizer,
    table: &Wordings,
    all: &mut Words,
) -> Result<(), Diagnostic> {
    let mut expander = Expander::new(recognizer, table, &all.list);
    if !expander.is_lead.contains(&true) {
        return Ok(());
    }
    all.list = expander.expand(&Roles::default().classify(std::mem::take(&mut all.list)))?;
    all.phrases = expander.phrases;
    all.phrases.sort();
    Ok(())
}

/// Gives words their roles. If a built-in wording stands among them, the tokens that the grammar
/// must read come beside those that were written.
pub fn classify(
    recognizer: &Recognizer,
    words: Vec<Word>,
    roles: &mut Roles,
) -> Result<(Vec<Token>, Option<Vec<Token>>), Diagnostic> {
    let table = built_in();
    let mut expander = Expander::new(recognizer, &table, &words);
    if !expander.is_lead.contains(&true) {
        let tokens = roles.classify(words);
        return check_chains(&tokens).map(|()| (tokens, None));
    }
    // The roles that stay are those of the expanded text, in which `lire clavier n` reads `n`.
    let mut written = roles.clone().classify(words);
    check_chains(&written)?;
    let (scopes, mut used) = (Scopes::of(&written), ScopedWords::default());
    let (leads, others): (Vec<_>, Vec<_>) = written
        .iter()
        .zip(&expander.is_lead)
        .filter(|(token, _)| token.is_name())
        .partition(|(_, is_lead)| **is_lead);
    let keys: FxHashSet<_> = leads.iter().map(|(token, _)| token.key()).collect();
    others
        .iter()
        .filter(|(token, _)| keys.contains(&token.key()))
        .for_each(|(token, _)| used.note(&scopes, token));
    let is_own_name = |token: &Token| {
        token.role > Role::Variable || roles.knows(token) || used.has_in_sight(&scopes, token)
    };
    expander.is_own_name = &is_own_name;
    let (expanded, runs) = (expander.expand(&written)?, expander.runs);
    expansion::join_runs(&mut written, runs);
    let expanded = roles.classify(expanded);
    check_chains(&expanded).map(|()| (written, Some(expanded)))
}

impl<'r, 'a> Expander<'r, 'a> {
    fn new(recognizer: &'r Recognizer<'a>, table: &'r Wordings, words: &[Word]) -> Self {
        let (mut is_lead, mut given_a_value) = (vec![false; words.len()], Vec::<&Wording>::new());
        for (lead, wording, form) in
            (0..words.len()).flat_map(|at| table.leads_at(recognizer.file, words, at))
        {
            is_lead[lead].fill(true);
            if form.next == Lookahead::Value
                && !given_a_value
                    .iter()
                    .any(|known| std::ptr::eq(*known, wording))
            {
                given_a_value.push(wording);
            }
        }
        Expander {
            recognizer,
            table,
            is_own_name: &|_| false,
            given_a_value,
            is_lead,
            budget: limits::REWRITTEN_TOKENS,
            phrases: vec![],
            runs: vec![],
        }
    }

    fn expand(&mut self, tokens: &[Token]) -> Result<Vec<Word>, Diagnostic> {
        let (mut words, mut start) = (Vec::with_capacity(tokens.len()), 0);
        let is_built_in = self.table.rows[0].layer == Layer::BuiltIn;
        let mut depth = 0;
        let goes_on = |last: &Token, next: &Token| {
            depth += last.depth_change();
            let ends_statement = is_built_in && depth <= 0 && last.lexeme == Lexeme::Semicolon;
            !next.starts_line && !ends_statement
        };
        for written in tokens.chunk_by(goes_on) {
            start += written.len();
            if self.is_lead[start - written.len()..start].contains(&true) {
                let mut line = Line::new(written.to_vec());
                self.expand_line(&mut line)?;
                words.extend(line.tokens.into_iter().map(Token::into_word));
            } else {
                words.extend(written.iter().cloned().map(Token::into_word));
            }
            if words.len() > limits::SOURCE_TOKENS {
                return Err(messages::too_many_tokens(
                    written[0].span,
                    limits::SOURCE_TOKENS,
                ));
            }
        }
        Ok(words)
    }

    /// Aliases are taken from the left, so that the longest wins. Values and then statements are
    /// taken from the right, so that the last hole of one can hold another.
    fn expand_line(&mut self, line: &mut Line<'a>) -> Result<(), Diagnostic> {
        let mut at = 0;
        while at < line.tokens.len() {
            at = self
                .rewrite(line, at, &|wording| wording.is_alias())?
                .unwrap_or(at + 1);
        }
        for gives_value in [true, false] {
            let recognizer = self.recognizer;
            let is_wanted = |wording: &Wording| {
                !wording.is_alias() && wording.reach(recognizer).is_some() == gives_value
            };
            let mut end = line.tokens.len();
            while let Some(at) = end.checked_sub(1) {
                end = self.rewrite(line, at, &is_wanted)?.unwrap_or(at);
            }
        }
        expansion::drop_needless_brackets(&mut line.tokens);
        Ok(())
    }

    /// Rewrites the first wording whose fixed words start at this token, and returns where the
    /// tokens that it gave end.
    fn rewrite(
        &mut self,
        line: &mut Line<'a>,
        at: usize,
        is_wanted: &dyn Fn(&Wording) -> bool,
    ) -> Result<Option<usize>, Diagnostic> {
        let leads = self.table.leads_at(self.recognizer.file, &line.tokens, at);
        // `affecte à` may be the end of `on affecte à`, and `double de` that of `{le?} double de`.
        let earlier = LazyCell::new(|| {
            let starts = at.saturating_sub(LONGEST_PREFIX)..at;
            Vec::from_iter(
                starts.flat_map(|at| self.table.leads_at(self.recognizer.file, &line.tokens, at)),
            )
        });
        let is_outermost = |end: usize, wording: &Wording| {
            let is_rival =
                |other: &Wording| other.layer == Layer::BuiltIn || std::ptr::eq(other, wording);
            !earlier
                .iter()
                .any(|(lead, other, _)| lead.end >= end && is_rival(other))
        };
        let mut wanted = leads
            .into_iter()
            .filter(|(lead, wording, _)| is_wanted(wording) && is_outermost(lead.end, wording));
        let Some(found) =
            wanted.find_map(|(lead, wording, form)| self.matched(line, lead, wording, form))
        else {
            return Ok(None);
        };
        let (start, whole) = (found.whole.start, found.span(&line.tokens));
        let given = self.expansion(&line.tokens, &found);
        let end = start + given.len();
        let copied = line.replace(found.whole, given);
        if found.wording.layer != Layer::BuiltIn && line.tokens.len() > limits::REWRITTEN_LINE {
            return Err(messages::long_rewriting(whole, limits::REWRITTEN_LINE));
        }
        self.budget = self
            .budget
            .checked_sub(copied)
            .ok_or_else(|| messages::too_many_wordings(whole))?;
        Ok(Some(end))
    }
}
