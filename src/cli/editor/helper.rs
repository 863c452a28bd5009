//! Colours and completion.

use std::borrow::Cow;
use std::io;

use allumette::tools::ide::{self, Highlight, INDENT, Style};
use allumette::tools::paint;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::{Context, hint::Hinter, validate::Validator};

use crate::cli::screen;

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

impl Helper {
    pub fn coloured(&self, line: &str) -> String {
        let is_code = self.is_code && !line.starts_with(':');
        if !is_code || line.contains('\r') || !screen::has_colour(&io::stdin()) {
            return line.to_owned();
        }
        let (mut text, mut at) = (String::new(), 0);
        for Highlight { range, style } in ide::highlights(line, &self.vocabulary.names) {
            text += &line[at..range.start];
            at = range.end;
            text += &paint(true, colour(style), &line[range]);
        }
        text + &line[at..]
    }
}

fn colour(style: Style) -> &'static str {
    match style {
        Style::Keyword => "1;35",
        Style::Type => "36",
        Style::Text => "32",
        Style::Literal => "33",
        Style::Comment => "2",
        Style::Routine => "34",
    }
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..at];
        let commands = self.vocabulary.commands.iter();
        let takes_path = commands
            .clone()
            .any(|(name, takes_path)| *takes_path && before.starts_with(&format!("{name} ")));
        let start = ide::word_start(before);
        let (start, words) = match &before[start..] {
            _ if !self.is_code => (at, vec![]),
            _ if takes_path || before.matches('"').count() % 2 == 1 => {
                return FilenameCompleter::new().complete_path(line, at);
            }
            _ if start == 1 && before.starts_with(':') => (
                0,
                commands
                    .map(|command| command.0.clone())
                    .filter(|name| name.starts_with(before))
                    .collect(),
            ),
            "" => (at, vec![INDENT.to_owned()]),
            word => {
                let found = ide::completions(word, &self.vocabulary.names);
                (start, found.into_iter().map(|each| each.word).collect())
            }
        };
        Ok((
            start,
            words
                .into_iter()
                .map(|word| Pair {
                    display: word.clone(),
                    replacement: word,
                })
                .collect(),
        ))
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
