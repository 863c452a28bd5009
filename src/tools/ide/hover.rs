//! What to show of the word under the pointer.

use std::ops::Range;

use super::{Analysis, Kind};
use crate::diagnostic::excerpt;
use crate::resolve::builtins::{self, Signature};
use crate::resolve::mentions::Symbol;
use crate::source::Span;
use crate::syntax::ast::{Stmt, StmtKind};
use crate::syntax::tokens::Token;
use crate::syntax::{ClauseText, print, visit};
use crate::tools::help;

pub struct Hover {
    pub range: Range<usize>,
    pub paragraphs: Vec<Paragraph>,
}

#[derive(Debug, PartialEq)]
pub enum Paragraph {
    Code(String),
    /// Plain text, whose lines stay apart.
    Prose(String),
}

impl Analysis {
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let (span, paragraphs) = match self.at(offset) {
            [] => {
                let token = self.word_at(offset)?;
                (token.span, self.about_word(token)?)
            }
            all => {
                let about = all.iter().flat_map(|each| self.about(each.symbol));
                (all[0].span, about.collect())
            }
        };
        Some(Hover {
            range: self.file().range(span),
            paragraphs,
        })
    }

    /// The built-in that a word means in this file.
    pub(super) fn builtin(&self, token: &Token) -> Option<&'static Signature> {
        builtins::lookup_in(self.compiled.parsed.notation.base, token.key()?)
    }

    fn word_at(&self, offset: usize) -> Option<&Token> {
        let near = self.tokens_before(offset + 1).iter().rev().take(2);
        let mut words = near.filter(|token| token.keyword.is_some() || token.name.is_some());
        let word = words.find(|token| offset <= token.span.end as usize)?;
        let mut layout = self.compiled.parsed.layout.iter();
        let is_in_title =
            layout.any(|each| each.wording == ClauseText::Title && each.span.contains(word.span));
        (!is_in_title).then_some(word)
    }

    fn about_word(&self, token: &Token) -> Option<Vec<Paragraph>> {
        let topic = token.keyword.and_then(help::about_keyword);
        if let Some(topic) = topic {
            let (lesson, example) = topic.lesson_and_example();
            let lesson = Paragraph::Prose(lesson.to_owned());
            return Some(
                [lesson]
                    .into_iter()
                    .chain(example.map(Paragraph::Code))
                    .collect(),
            );
        }
        let builtin = self.builtin(token)?;
        Some(vec![
            Paragraph::Code(builtin.usage.to_owned()),
            Paragraph::Prose(builtin.help.to_owned()),
        ])
    }

    fn about(&self, symbol: Symbol) -> Vec<Paragraph> {
        let defined = self.definition_of(symbol);
        let file = defined.map(|span| self.compiled.sources.file(span));
        let elsewhere = file.filter(|file| file.base != self.file().base);
        let origin = elsewhere.map(|file| format!("Vient de {}.", excerpt(&file.name)));
        let (code, nature) = self.summary(symbol, defined);
        let prose = [nature, self.comment(symbol), origin].into_iter().flatten();
        let code = std::iter::once(Paragraph::Code(code));
        code.chain(prose.map(Paragraph::Prose)).collect()
    }

    /// As code, then what it is, if the code does not say.
    fn summary(&self, symbol: Symbol, defined: Option<Span>) -> (String, Option<String>) {
        let statement = defined.and_then(|span| self.statement_defining(span));
        let (types, name) = (&self.program().types, self.name(symbol));
        let of_routine = |what: &str| match self.owner(symbol) {
            Some(id) => format!("{what} de « {} »", self.program().routines[id].name),
            None => what.to_owned(),
        };
        let nature = match (symbol, statement) {
            (Symbol::Routine(_), Some(header)) => {
                return (self.compiled.sources.slice(header.span).to_owned(), None);
            }
            (Symbol::Type(span), Some(definition)) => {
                let mut listing = print::listing(self.compiled.sources.file(span), &[]);
                print::statement(&mut listing, definition);
                return (listing.rest().trim_end().to_owned(), None);
            }
            (Symbol::Routine(_) | Symbol::Type(_), None) => return (name.to_owned(), None),
            (Symbol::Field(record, _), _) => format!("Champ de « {} »", types.name(record)),
            (Symbol::Value(..), _) => "Valeur d'un type énuméré".to_owned(),
            (Symbol::Variable(_), _) => match self.kind(symbol) {
                Kind::Parameter => of_routine("Paramètre"),
                Kind::Constant => of_routine("Constante"),
                _ => of_routine("Variable"),
            },
        };
        let (ty, nature) = match self.detail(symbol) {
            None if let Some(ty) = self.inferred_type(symbol) => (
                Some(ty),
                nature + ", dont le type est déduit de ses valeurs.",
            ),
            None => (None, nature + ", sans type déclaré."),
            declared => (declared, nature + "."),
        };
        let ty = ty.map(|ty| format!(" : {ty}")).unwrap_or_default();
        let value = statement.zip(defined).and_then(constant_value);
        (
            format!("{name}{ty}{}", value.unwrap_or_default()),
            Some(nature),
        )
    }

    fn statement_defining(&self, name: Span) -> Option<&Stmt> {
        let mut found = None;
        for body in visit::bodies(&self.compiled.parsed.program.statements) {
            visit::walk(body, &mut |statement| {
                if statement.kind.is_definition() && statement.span.contains(name) {
                    found.get_or_insert(statement);
                }
            });
        }
        found
    }
}

/// ` = 16`
fn constant_value((statement, name): (&Stmt, Span)) -> Option<String> {
    let StmtKind::Declare(all) = &statement.kind else {
        return None;
    };
    let own = all
        .iter()
        .find(|each| each.constant && each.name.span == name)?;
    let value = print::expression(own.value.as_ref()?);
    Some(format!(" = {}", excerpt(&value)))
}
