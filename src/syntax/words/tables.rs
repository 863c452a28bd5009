//! Tables of declarations, which Tunisian courses set apart from the body: TDO and TDNT.
//! Each row becomes `names : type`. Titles, remarks and the rows of routines become comments.

use super::{Word, Words};
use crate::source::{SourceFile, Span, fold};
use crate::syntax::keywords::{Class, Keyword};
use crate::syntax::lexer::Lexeme;

pub struct DeclarationTable {
    pub title: Span,
    pub whole: Span,
    pub owner: Owner,
}

/// Whose variables a table declares.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Program,
    Routine,
    /// The routine above it, if there is one.
    WhatIsAbove,
}

/// What the rows of a table give.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Objects,
    Types,
}

pub fn read_tables(file: &SourceFile, all: &mut Words) {
    let is_routine = |name: &Word| {
        all.list
            .windows(2)
            .any(|pair| pair[0].is(Keyword::Procedure) && pair[1].key() == name.key())
    };
    let first_title = all
        .list
        .chunk_by(|_, next| !next.starts_line)
        .find(|line| title(file, line).is_some());
    if first_title.is_none_or(|line| is_routine(&line[0])) {
        return;
    }
    let (written, mut open) = (std::mem::take(&mut all.list), None);
    for line in written.chunk_by(|_, next| !next.starts_line) {
        if let Some((content, owner)) = title(file, line) {
            let span = extent(line);
            all.tables.push(DeclarationTable {
                title: span,
                whole: span,
                owner,
            });
            all.comments.push(span);
            open = Some(content);
            continue;
        }
        let cells = cells(file, line);
        match open {
            Some(_) if is_heading_or_rule(file, &cells) => all.comments.push(extent(line)),
            Some(Content::Types) if line.iter().any(|word| word.lexeme == super::EQUALS) => {
                let start = all.list.len();
                all.list.extend(cells.concat());
                all.list[start].starts_line = true;
                // As if `Type` stood before it.
                let lead = Word {
                    keyword: Some(Keyword::Type),
                    name: None,
                    span: Span {
                        end: all.list[start].span.start,
                        ..all.list[start].span
                    },
                    ..all.list[start].clone()
                };
                all.list[start].starts_line = false;
                all.list.insert(start, lead);
            }
            Some(Content::Objects)
                if let [names, ty, remarks @ ..] = &cells[..]
                    && !names[0].has(Class::StartsClause) =>
            {
                add_row(all, names, ty, remarks)
            }
            Some(Content::Types)
                if !line[0].has(Class::OpensProgram) && !line[0].has(Class::OpensBlock) =>
            {
                all.list.extend_from_slice(line)
            }
            _ => {
                all.list.extend_from_slice(line);
                open = None;
            }
        }
        if let Some(table) = all.tables.last_mut().filter(|_| open.is_some()) {
            table.whole = table.whole.to(extent(line));
        }
    }
    all.comments.sort();
    all.comments.dedup_by(|inner, outer| outer.contains(*inner));
}

fn extent(words: &[Word]) -> Span {
    words[0].span.to(words[words.len() - 1].span)
}

/// `T.D.O.G`, `Tableau de déclaration des objets locaux`, `Déclaration des nouveaux types`.
fn title(file: &SourceFile, line: &[Word]) -> Option<(Content, Owner)> {
    let first = line[0].key()?;
    let is_worded = |word: &Word| {
        matches!(
            word.lexeme,
            Lexeme::Word | Lexeme::Dot | Lexeme::Colon | Lexeme::OpenParen | Lexeme::CloseParen
        )
    };
    let may_start =
        first.starts_with("td") || ["t", "tableau", "declaration", "declarations"].contains(&first);
    if !may_start || !line.iter().all(is_worded) {
        return None;
    }
    let letters: String = fold(file.slice(extent(line)))
        .chars()
        .filter(|c| c.is_alphabetic())
        .collect();
    let rest = [
        "tableaudedeclarationdes",
        "tableaudedeclarationsdes",
        "declarationdes",
        "declarationsdes",
        "td",
    ]
    .iter()
    .find_map(|start| letters.strip_prefix(start))?;
    let content = match rest {
        "o" | "og" | "ol" | "oglobaux" | "olocaux" => Content::Objects,
        "nt" => Content::Types,
        _ if rest.starts_with("objets") => Content::Objects,
        _ if rest.starts_with("nouveauxtypes") => Content::Types,
        _ => return None,
    };
    let owner = match content {
        _ if rest == "og" || rest.contains("globaux") => Owner::Program,
        _ if rest == "ol" || rest.contains("locaux") => Owner::Routine,
        Content::Objects => Owner::WhatIsAbove,
        Content::Types => Owner::Program,
    };
    Some((content, owner))
}

/// Bars, tabs and runs of spaces part them.
fn cells<'t>(file: &SourceFile, line: &'t [Word]) -> Vec<&'t [Word]> {
    let are_together = |before: &Word, next: &Word| {
        let gap = file.slice(Span {
            start: before.span.end,
            end: next.span.start,
        });
        !gap.contains('\t') && !gap.contains("  ")
    };
    line.split(|word| matches!(word.lexeme, Lexeme::Bar | Lexeme::Or))
        .flat_map(|cell| cell.chunk_by(are_together))
        .collect()
}

/// `Objet | Type / Nature`, or `|---|---|`.
fn is_heading_or_rule(file: &SourceFile, cells: &[&[Word]]) -> bool {
    let names_column = |cell: &&[Word]| {
        let is_title = |key| {
            [
                "objet", "objets", "nom", "type", "types", "nature", "role", "nouveau", "nouveaux",
            ]
            .contains(&key)
        };
        cell.iter().all(|word| word.key().is_none_or(is_title))
    };
    cells.iter().all(names_column)
        && !cells
            .iter()
            .any(|cell| file.slice(extent(cell)).contains('='))
}

fn add_row(all: &mut Words, names: &[Word], ty: &[Word], remarks: &[&[Word]]) {
    let last = remarks.last().copied().unwrap_or(ty);
    if ty[0].is_any(&[Keyword::Function, Keyword::Procedure]) {
        return all.comments.push(extent(names).to(extent(last)));
    }
    let start = all.list.len();
    let between = Span {
        start: extent(names).end,
        end: extent(names).end,
    };
    let sign = |lexeme| Word {
        lexeme,
        span: between,
        keyword: None,
        name: None,
        starts_line: false,
        ..names[0].clone()
    };
    match ty {
        // `MAX | Constante = 20`
        [lead, value @ ..] if lead.is(Keyword::Constants) => {
            let before = Span {
                end: names[0].span.start,
                ..names[0].span
            };
            all.list.push(Word {
                span: before,
                name: None,
                ..lead.clone()
            });
            all.list.extend(names.iter().map(|name| Word {
                starts_line: false,
                ..name.clone()
            }));
            all.list.push(sign(super::EQUALS));
            let is_link = |word: &&Word| {
                word.lexeme == super::EQUALS || matches!(word.key(), Some("de" | "valeur"))
            };
            all.list.extend(value.iter().skip_while(is_link).cloned());
        }
        _ => {
            all.list.extend_from_slice(names);
            all.list.push(sign(Lexeme::Colon));
            all.list.extend_from_slice(ty);
        }
    }
    all.list[start].starts_line = true;
    all.comments
        .extend(remarks.first().map(|first| extent(first).to(extent(last))));
}
