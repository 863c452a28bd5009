//! Whole blocks to insert, written as the author writes theirs.

use super::Analysis;
use crate::source::Span;
use crate::syntax::ast::{Counter, StmtKind};
use crate::syntax::keywords::{BlockKind, Keyword};
use crate::syntax::spellings::Spellings;
use crate::syntax::visit;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    /// To be filled in. It holds an example.
    Blank(&'static str),
    /// A new line, so many levels deeper than the first.
    Line(usize),
}

/// What the file's own blocks show.
#[derive(Default)]
struct Habits {
    /// Headers end in `:`.
    has_colons: bool,
    /// What stands before each bound of a `pour`.
    links: Option<[String; 2]>,
}

pub(super) fn blocks(analysis: &Analysis, spellings: &Spellings) -> Vec<Vec<Piece>> {
    use Keyword::*;
    use Piece::{Blank, Line};
    let Habits { has_colons, links } = Habits::of(analysis);
    let text = |text: &str| Piece::Text(text.to_owned());
    let word = |keyword| spellings.like_the_others(keyword);
    let first = |keyword| Piece::Text(word(keyword) + " ");
    let end = |keyword| {
        Piece::Text(if has_colons {
            " :".to_owned()
        } else {
            format!(" {}", word(keyword))
        })
    };
    let colon = || text(if has_colons { " :" } else { "" });
    let closers = [BlockKind::If, BlockKind::For, BlockKind::While];
    let has_closers = closers
        .iter()
        .any(|kind| spellings.written(End(*kind)).is_some());
    let is_read_by_indentation = analysis.compiled.parsed.notation.indentation.is_some();
    // One closer would end the reading by indentation, for the whole file.
    let needs_closers = has_closers || !(has_colons || is_read_by_indentation);
    let body = || vec![Line(1), Blank("")];
    let closed = |header: Vec<Piece>, inside: Vec<Piece>, closer: &str| {
        let closer = vec![
            Line(0),
            Piece::Text(spellings.closer_like_the_others(closer)),
        ];
        [header, inside, if needs_closers { closer } else { vec![] }].concat()
    };
    let condition = || vec![first(If), Blank("condition"), end(Then)];
    let otherwise = vec![Line(0), Piece::Text(word(Else)), colon()];
    let [from, to] = links.unwrap_or_else(|| [Of, To].map(|link| format!(" {} ", word(link))));
    let counted = vec![
        first(For),
        Blank("i"),
        text(&from),
        Blank("1"),
        text(&to),
        Blank("n"),
        end(Do),
    ];
    let cases = vec![
        Line(1),
        first(Case),
        Blank("1"),
        text(" :"),
        Line(2),
        Blank(""),
    ];
    let routine = |kind| {
        vec![
            first(kind),
            Blank("nom"),
            text("("),
            Blank("n"),
            text(")"),
            colon(),
        ]
    };
    let until = vec![Line(0), first(Until), Blank("condition")];
    vec![
        closed(condition(), body(), "fsi"),
        closed(condition(), [body(), otherwise, body()].concat(), "fsi"),
        closed(counted, body(), "fpour"),
        closed(
            vec![first(While), Blank("condition"), end(Do)],
            body(),
            "ftant",
        ),
        [vec![Piece::Text(word(Repeat))], body(), until].concat(),
        closed(vec![first(Switch), Blank("n"), colon()], cases, "fselon"),
        closed(
            routine(Function),
            vec![Line(1), first(Return), Blank("n")],
            "fin fonction",
        ),
        closed(routine(Procedure), body(), "fin procédure"),
    ]
}

/// On one line: `si … alors … fsi`.
pub(super) fn label(block: &[Piece]) -> String {
    let shown = block.iter().map(|piece| match piece {
        Piece::Text(text) => text,
        Piece::Blank(_) => "…",
        Piece::Line(_) => " ",
    });
    shown.collect()
}

impl Habits {
    fn of(analysis: &Analysis) -> Habits {
        let (file, mut habits) = (analysis.file(), Habits::default());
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
        for body in visit::bodies(&analysis.compiled.parsed.program.statements) {
            visit::walk(body, &mut |statement| {
                let is_routine = matches!(statement.kind, StmtKind::Routine(_));
                if !file.holds(statement.span) || !is_routine && statement.blocks().is_empty() {
                    return;
                }
                habits.has_colons |= file.slice(statement.span).ends_with(':');
                if let StmtKind::For { counter, .. } = &statement.kind
                    && counter.step.is_none()
                    && habits.links.is_none()
                {
                    habits.links = links(counter);
                }
            });
        }
        habits
    }
}
