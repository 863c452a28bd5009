//! Whole blocks to insert, written as the author writes theirs.

use super::Analysis;
use crate::source::{Span, fold};
use crate::syntax::ast::{Counter, StmtKind};
use crate::syntax::keywords::{self, BlockKind, Keyword};
use crate::syntax::spellings::Spellings;
use crate::syntax::visit;

#[derive(Clone, Debug, PartialEq)]
pub enum SnippetPart {
    Text(String),
    /// To be filled in. It holds an example.
    Placeholder(&'static str),
    /// A new line, so many levels deeper than the first.
    Line(usize),
}

/// Each is a list of lines. The book's words are in braces, and blanks in brackets.
/// `{:}` is a colon, for an author whose headers end so.
const BLOCKS: [&[&str]; 8] = [
    &["{si} [condition]{ alors}", "\t[]", "{fsi}"],
    &[
        "{si} [condition]{ alors}",
        "\t[]",
        "{sinon}{:}",
        "\t[]",
        "{fsi}",
    ],
    &["{pour} [i]{ de }[1]{ à }[n]{ faire}", "\t[]", "{fpour}"],
    &["{tant que} [condition]{ faire}", "\t[]", "{ftant}"],
    &["{répéter}", "\t[]", "{jusqu'à} [condition]"],
    &["{selon} [n]{:}", "\t{cas} [1] :", "\t\t[]", "{fselon}"],
    &[
        "{fonction} [nom]([n]){:}",
        "\t{retourner} [n]",
        "{fin fonction}",
    ],
    &["{procédure} [nom]([n]){:}", "\t[]", "{fin procédure}"],
];

/// What the file's own blocks show.
struct Style<'a> {
    spellings: &'a Spellings,
    /// Headers end in `:`.
    has_colons: bool,
    /// One closer would end the reading by indentation, for the whole file.
    shuns_closers: bool,
    /// What stands before each bound of a `pour`.
    links: Option<[String; 2]>,
}

pub(super) fn blocks(analysis: &Analysis, spellings: &Spellings) -> Vec<Vec<SnippetPart>> {
    let style = Style::of(analysis, spellings);
    BLOCKS.iter().map(|lines| style.block(lines)).collect()
}

fn keyword(book: &str) -> Option<Keyword> {
    keywords::lookup(&fold(book.trim_matches(['{', '}', ' '])))
}

fn is_closer(book: &str) -> bool {
    matches!(keyword(book), Some(Keyword::End(_)))
}

/// On one line: `si … alors … fsi`.
pub(super) fn label(block: &[SnippetPart]) -> String {
    let shown = block.iter().map(|piece| match piece {
        SnippetPart::Text(text) => text,
        SnippetPart::Placeholder(_) => "…",
        SnippetPart::Line(_) => " ",
    });
    shown.collect()
}

impl<'a> Style<'a> {
    fn block(&self, lines: &[&'static str]) -> Vec<SnippetPart> {
        let mut pieces = Vec::new();
        for line in lines
            .iter()
            .filter(|line| !(self.shuns_closers && is_closer(line)))
        {
            if !pieces.is_empty() {
                pieces.push(SnippetPart::Line(line.matches('\t').count()));
            }
            for part in line.trim_start().split_inclusive(['}', ']']) {
                let (text, marked) = part.split_at(part.find(['{', '[']).unwrap_or(part.len()));
                pieces.push(SnippetPart::Text(text.to_owned()));
                let inside = marked.trim_matches(['{', '}', '[', ']']);
                pieces.extend(match marked.chars().next() {
                    Some('{') => Some(SnippetPart::Text(self.word(inside))),
                    other => other.map(|_| SnippetPart::Placeholder(inside)),
                });
            }
        }
        pieces
    }

    fn word(&self, book: &str) -> String {
        match (book, &self.links, keyword(book)) {
            (" alors" | " faire" | ":", ..) if self.has_colons => " :".to_owned(),
            (" de ", Some([link, _]), _) | (" à ", Some([_, link]), _) => link.clone(),
            // `Pour i de 1 à n`: these take a capital only where every letter does.
            (" de " | " à ", ..) if self.spellings.in_usual_case("si") != "SI" => book.to_owned(),
            _ if is_closer(book) => self.spellings.closer_like_the_others(book),
            (.., Some(keyword)) => {
                book.replace(book.trim(), &self.spellings.like_the_others(keyword))
            }
            (.., None) => String::new(),
        }
    }

    fn of(analysis: &Analysis, spellings: &'a Spellings) -> Style<'a> {
        let (file, parsed) = (analysis.file(), &analysis.compiled.parsed);
        let (mut has_colons, mut first_links) = (false, None);
        let between = |left: Span, right: Span| {
            let link = file.slice(Span {
                start: left.end,
                end: right.start,
            });
            // `pour i dans [1..n]` has a bracket to close, and `de n descendant à 1` counts down.
            (!link.is_empty() && !link.contains(['[', '(', '⟦', '\n'])).then(|| link.to_owned())
        };
        let links = |Counter { name, from, to, .. }: &Counter| {
            Some([between(name.span, from.span)?, between(from.span, to.span)?])
        };
        for body in visit::bodies(&parsed.program.statements) {
            visit::walk(body, &mut |statement| {
                let is_routine = matches!(statement.kind, StmtKind::Routine(_));
                if !file.holds(statement.span) || !is_routine && statement.blocks().is_empty() {
                    return;
                }
                has_colons |= file.slice(statement.span).ends_with(':');
                if let StmtKind::For { counter, .. } = &statement.kind
                    && counter.step.is_none()
                    && first_links.is_none()
                {
                    first_links = links(counter);
                }
            });
        }
        let closers = [BlockKind::If, BlockKind::For, BlockKind::While].map(Keyword::End);
        let has_closers = closers
            .iter()
            .any(|closer| spellings.written(*closer).is_some());
        Style {
            spellings,
            has_colons,
            shuns_closers: !has_closers && (has_colons || parsed.notation.indentation.is_some()),
            links: first_links,
        }
    }
}
