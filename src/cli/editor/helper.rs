//! Colours and completion.

use std::borrow::Cow;
use std::io;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::{Context, hint::Hinter, validate::Validator};

use crate::cli::screen;
use crate::diagnostic::paint;
use crate::resolve::builtins;
use crate::source::{Sources, fold};
use crate::syntax::keywords::{self, BlockKind, Keyword};
use crate::syntax::lexer::{Flaw, Lexeme};
use crate::syntax::print::INDENT;
use crate::syntax::tokens::{Token, Tokens, tokenize};

#[derive(Default)]
pub struct Vocabulary {
    pub names: Vec<String>,
    /// With their colon, and whether each takes a path.
    pub commands: Vec<(String, bool)>,
}

#[derive(Default)]
pub struct Helper {
    pub vocabulary: Vocabulary,
    /// `false` while a program reads a value.
    pub is_code: bool,
}

fn tokens(line: &str) -> Tokens {
    tokenize(&Sources::default().add("", None, line)).unwrap_or_default()
}

/// Whether a line is surely code rather than a value for `lire`.
pub fn is_statement(line: &str) -> bool {
    use Keyword::*;
    let Tokens { tokens, comments } = tokens(line);
    let opens = |first: &Token| match first.keyword {
        Some(End(kind)) => kind != BlockKind::Unnamed,
        Some(If | Write | Read | While | For | Until | Function | Procedure | Return) => tokens.len() > 1,
        other => matches!(other, Some(Else | Repeat)),
    };
    tokens.first().map_or(!comments.is_empty(), opens)
        || line.contains("<-")
        || tokens.iter().any(|token| token.lexeme == Lexeme::Assign)
}

impl Helper {
    pub fn coloured(&self, line: &str) -> String {
        if !self.is_code || !screen::has_colour(&io::stdin()) || line.contains('\r') || line.starts_with(':')
        {
            return line.to_owned();
        }
        let Tokens { tokens, comments } = tokens(line);
        let coloured = tokens.iter().filter_map(|token| Some((token.span, self.colour(token)?)));
        let mut marks: Vec<_> = coloured.chain(comments.into_iter().map(|span| (span, "2"))).collect();
        marks.sort();
        let (mut text, mut at) = (String::new(), 0);
        for (span, code) in marks {
            text += &line[at..span.start as usize];
            at = span.end as usize;
            text += &paint(true, code, &line[span.start as usize..at]);
        }
        text + &line[at..]
    }

    fn colour(&self, token: &Token) -> Option<&'static str> {
        let is_own = token.name.as_ref().is_some_and(|name| {
            name.key.len() == 1 && &*name.text != "à"
                || self.vocabulary.names.iter().any(|own| **own == *name.text)
        });
        match (token.lexeme, token.keyword.filter(|_| !is_own)) {
            (Lexeme::Text | Lexeme::Bad(Flaw::OpenText), _) => Some("32"),
            (Lexeme::Int | Lexeme::Real, _) | (_, Some(Keyword::True | Keyword::False | Keyword::Nil)) => {
                Some("33")
            }
            (_, Some(keyword)) => Some(if keyword.has(keywords::Class::StartsType) { "36" } else { "1;35" }),
            _ => None,
        }
    }

    /// The session's own names, then each keyword and built-in: in its first spelling, unless only another fits.
    fn words(&self, start: &str) -> Vec<String> {
        let start = fold(start);
        let fits = |word: &&str| fold(word).starts_with(&start);
        let keywords = Keyword::ALL.iter().map(|keyword| keyword.row().spellings.to_vec());
        let rows: Vec<Vec<&str>> =
            keywords.chain(builtins::TABLE.iter().map(|row| row.names.to_vec())).collect();
        let own = self.vocabulary.names.iter().map(String::as_str);
        let mut found: Vec<&str> = own.chain(rows.iter().map(|row| row[0])).filter(fits).collect();
        if found.is_empty() {
            found.extend(rows.iter().filter_map(|row| row.iter().copied().find(fits)));
        }
        found.sort();
        found.dedup();
        found.into_iter().map(str::to_owned).collect()
    }
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, at: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..at];
        let commands = self.vocabulary.commands.iter();
        let takes_path =
            commands.clone().any(|(name, takes_path)| *takes_path && before.starts_with(&format!("{name} ")));
        let start = before.trim_end_matches(|c: char| c.is_alphanumeric() && c != 'ß' || c == '_').len();
        let (start, words) = match &before[start..] {
            _ if !self.is_code => (at, vec![]),
            _ if takes_path || before.matches('"').count() % 2 == 1 => {
                return FilenameCompleter::new().complete_path(line, at);
            }
            _ if start == 1 && before.starts_with(':') => (
                0,
                commands.map(|command| command.0.clone()).filter(|name| name.starts_with(before)).collect(),
            ),
            "" => (at, vec![INDENT.to_owned()]),
            word => (start, self.words(word)),
        };
        Ok((start, words.into_iter().map(|word| Pair { display: word.clone(), replacement: word }).collect()))
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        self.coloured(line).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_code && kind != CmdKind::MoveCursor
    }
}

impl Hinter for Helper {
    type Hint = String;
}

impl Validator for Helper {}

impl rustyline::Helper for Helper {}
