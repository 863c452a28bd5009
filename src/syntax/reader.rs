//! Reads tokens into clauses, and goes on after a line that cannot be read.

use std::rc::Rc;

use super::ast::{Counter, Expr, ExprKind, Name, Signature, StmtKind};
use super::clause::{Clause, ClauseKind, Ending, Section};
use super::diagnose::{Failure, diagnose};
use super::grammar::{Grammar, Reading};
use super::keywords::{BlockKind, Keyword};
use super::lexer::{Flaw, Lexeme};
use super::tokens::Token;
use super::{Entry, messages};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{SourceFile, Span};

#[derive(Default)]
pub struct Clauses {
    pub clauses: Vec<Clause>,
    pub diagnostics: Vec<Diagnostic>,
    /// The names on broken lines, of which nothing more should be said.
    pub doubtful: Vec<Rc<str>>,
    /// A broken line may have opened or closed a block.
    pub shape_in_doubt: bool,
}

struct Reader<'a> {
    file: &'a SourceFile,
    tokens: &'a [Token],
    grammar: Grammar<'a>,
    entry: Entry,
    read: Clauses,
    open_switches: usize,
    /// The first token of the current line, and of the last clause.
    line_start: usize,
    last_start: usize,
    furthest: usize,
}

pub fn read(file: &SourceFile, tokens: &[Token], entry: Entry) -> Clauses {
    let grammar = Grammar::new(file);
    let read = Clauses::default();
    let mut reader = Reader {
        file,
        tokens,
        grammar,
        entry,
        read,
        open_switches: 0,
        line_start: 0,
        last_start: 0,
        furthest: 0,
    };
    let mut at = reader.skip_title();
    while at < tokens.len() && reader.read.diagnostics.len() <= limits::REPORTED_PROBLEMS {
        at = reader.step(at);
    }
    reader.read.shape_in_doubt |= at < tokens.len();
    reader.read
}

impl<'a> Reader<'a> {
    /// Skips lines of plain text above the frame.
    fn skip_title(&mut self) -> usize {
        const LONGEST_TITLE: usize = 400;
        let opens_frame = |token: &Token| {
            use Keyword::*;
            token.starts_line
                && !token.is_name()
                && matches!(token.keyword, Some(Program | Variables | Var | Constants | Begin(_) | Part))
        };
        let Some(frame) =
            self.tokens.iter().take(LONGEST_TITLE).position(opens_frame).filter(|&frame| frame > 0)
        else {
            return 0;
        };
        let is_code = |at: usize| {
            let starts_code = self.tokens[at]
                .keyword
                .is_some_and(|keyword| keyword.is_reserved() && keyword != Keyword::For);
            self.tokens[at].starts_line
                && match self.grammar.clause(&self.tokens[at..]).clause {
                    Some((
                        ClauseKind::Simple(StmtKind::Evaluate(Expr { kind: ExprKind::Name(_), .. })),
                        _,
                    )) => false,
                    Some((ClauseKind::Simple(StmtKind::Declare(names)), _))
                        if names
                            .iter()
                            .all(|each| matches!(each.ty, None | Some(super::ast::TypeExpr::Named(_)))) =>
                    {
                        false
                    }
                    Some((ClauseKind::Section(_) | ClauseKind::Routine(_), _))
                        if self.description(at).is_none() =>
                    {
                        true
                    }
                    Some((_, length)) => self
                        .tokens
                        .get(at + length)
                        .is_none_or(|next| next.starts_line || next.lexeme == Lexeme::Semicolon),
                    None => starts_code && self.tokens[at].keyword != Some(Keyword::Write),
                }
        };
        if (0..frame).any(is_code) {
            return 0;
        }
        self.read
            .diagnostics
            .push(messages::title_skipped(self.tokens[0].span.to(self.tokens[frame - 1].span)));
        self.push(ClauseKind::Title, 0, frame);
        frame
    }

    fn step(&mut self, at: usize) -> usize {
        let token = &self.tokens[at];
        if token.starts_line {
            (self.line_start, self.furthest) = (at, at);
        }
        let follows_statement = !token.starts_line
            && self.tokens[at - 1].lexeme != Lexeme::Semicolon
            && matches!(self.read.clauses.last(), Some(Clause { kind: ClauseKind::Simple(_), .. }));
        let separates = token.lexeme == Lexeme::Comma && follows_statement && self.goes_on_after_comma(at);
        let ends_sentence = token.lexeme == Lexeme::Dot
            && follows_statement
            && self.tokens.get(at + 1).is_none_or(|next| next.starts_line);
        let declares = |rest| {
            matches!(self.grammar.clause(rest).clause, Some((ClauseKind::Simple(StmtKind::Declare(_)), _)))
        };
        let is_bullet = token.starts_line
            && is_dash(token)
            && self.entry == Entry::File
            && declares(&self.tokens[at + 1..]);
        if token.lexeme == Lexeme::Semicolon || separates || ends_sentence || is_bullet {
            return at + 1;
        }
        if let Some(end) = self.description(at) {
            self.read
                .diagnostics
                .push(messages::description_skipped(token.span.to(self.tokens[end - 1].span)));
            self.push(ClauseKind::Title, at, end);
            return end;
        }
        let reading = self.clause(at);
        self.furthest = self.furthest.max(at + reading.furthest);
        match reading.clause {
            // A lone word after a statement is a missing comma or operator, not a call.
            Some((ClauseKind::Simple(StmtKind::Evaluate(Expr { kind: ExprKind::Name(_), .. })), _))
                if follows_statement =>
            {
                self.recover(at)
            }
            Some((kind, length)) => {
                let kind = self.in_context(kind, at + length);
                self.push(kind, at, at + length);
                at + length
            }
            None => self.recover(at),
        }
    }

    /// The end of a line such as `Rôle : calcule le carré`, which stands above a `Début` and is no code.
    fn description(&self, at: usize) -> Option<usize> {
        const HEADINGS: &[&str] = &[
            "role",
            "but",
            "objectif",
            "description",
            "auteur",
            "precondition",
            "postcondition",
            "resultat",
            "resultats",
        ];
        const LOOKED_AT: usize = 400;
        let [heading, colon, ..] = &self.tokens[at..] else { return None };
        let is_heading = heading.name.as_ref().is_some_and(|name| HEADINGS.contains(&&*name.key))
            || heading.is(Keyword::Input)
            || heading.is(Keyword::Output);
        if !heading.starts_line || colon.lexeme != Lexeme::Colon || !is_heading {
            return None;
        }
        let end = (at + 1..self.tokens.len()).find(|&next| self.tokens[next].starts_line)?;
        let is_frame = |token: &&Token| {
            token.starts_line
                && matches!(
                    token.keyword,
                    Some(Keyword::Begin(_) | Keyword::End(_) | Keyword::Function | Keyword::Procedure)
                )
        };
        let is_above = self.tokens[end..].iter().take(LOOKED_AT).find(is_frame).is_some_and(|next| {
            matches!(
                next.keyword,
                Some(Keyword::Begin(BlockKind::Unnamed | BlockKind::Program | BlockKind::Routine))
            )
        });
        let starts_code = self.tokens.get(at + 2).and_then(|first| first.keyword).is_some_and(starts_clause);
        (is_above && !starts_code && !self.is_code(at, end)).then_some(end)
    }

    /// Whether these tokens are clauses and nothing else.
    fn is_code(&self, mut at: usize, end: usize) -> bool {
        while at < end {
            at += match self.grammar.clause(&self.tokens[at..]).clause {
                _ if matches!(self.tokens[at].lexeme, Lexeme::Semicolon | Lexeme::Comma) => 1,
                Some((ClauseKind::Simple(StmtKind::Evaluate(_)), _)) | None => return false,
                Some((_, length)) => length,
            };
        }
        true
    }

    /// `a ← 1, b ← 2` or `a : entier, x : réel`.
    fn goes_on_after_comma(&self, comma: usize) -> bool {
        let next = self.grammar.clause(&self.tokens[comma + 1..]).clause;
        matches!(next, Some((ClauseKind::Simple(StmtKind::Assign { .. } | StmtKind::Declare(_)), _)))
    }

    fn clause(&self, at: usize) -> Reading {
        let rest = &self.tokens[at..];
        if self.open_switches > 0 {
            let branch = self.grammar.branch(rest);
            if branch.clause.is_some() {
                return branch;
            }
        }
        let reading = self.grammar.clause(rest);
        let is_whole = |length: usize| {
            rest.get(length).is_none_or(|next| next.starts_line || next.lexeme == Lexeme::Semicolon)
        };
        let is_statement = reading.clause.as_ref().is_some_and(|(kind, length)| match kind {
            ClauseKind::Simple(StmtKind::Evaluate(_)) => is_whole(*length),
            ClauseKind::Section(_) => *length > 1 || !rest[0].is_name(),
            ClauseKind::Begin(_) | ClauseKind::End(_) => !rest[0].is_name() || self.line_start > 0,
            _ => true,
        });
        if (self.entry != Entry::File && !is_statement || self.entry == Entry::Value)
            && (rest[0].starts_line || self.tokens[at - 1].lexeme == Lexeme::Semicolon)
        {
            let value = self.grammar.expression(rest);
            if value.clause.is_some() {
                return value;
            }
            return Reading { furthest: reading.furthest.max(value.furthest), ..reading };
        }
        reading
    }

    fn in_context(&mut self, kind: ClauseKind, end: usize) -> ClauseKind {
        let next_is_branch = || {
            self.tokens.get(end).is_some_and(|next| next.starts_line)
                && self.grammar.branch(&self.tokens[end..]).clause.is_some()
        };
        let kind = match kind {
            ClauseKind::Case(mut labels)
                if labels.len() == 1
                    && labels[0].as_name().is_some()
                    && (self.open_switches == 0
                        || self.tokens[end - 1].lexeme != Lexeme::Colon && next_is_branch()) =>
            {
                ClauseKind::Switch(labels.pop())
            }
            kind => kind,
        };
        match kind {
            ClauseKind::Switch(_) => self.open_switches += 1,
            ClauseKind::End(BlockKind::Switch) => self.open_switches = self.open_switches.saturating_sub(1),
            ClauseKind::Routine(_) => self.open_switches = 0,
            _ => {}
        }
        kind
    }

    fn push(&mut self, kind: ClauseKind, start: usize, end: usize) {
        let (first, last) = (&self.tokens[start], &self.tokens[end - 1]);
        let has_do = self.tokens[start + 1..end]
            .iter()
            .rev()
            .take(2)
            .any(|token| matches!(token.keyword, Some(Keyword::Do | Keyword::Then)));
        let ending = match self.tokens.get(end) {
            _ if last.lexeme == Lexeme::Colon => Ending::Colon,
            _ if has_do => Ending::Do,
            Some(next) if next.lexeme == Lexeme::Semicolon => Ending::Semicolon,
            Some(next) if next.lexeme == Lexeme::Comma => Ending::Comma,
            _ => Ending::Bare,
        };
        self.last_start = start;
        self.read.clauses.push(Clause {
            kind,
            span: first.span.to(last.span),
            line: first.line,
            column: first.column,
            indent: self.tokens[self.line_start].column,
            starts_line: first.starts_line
                || start == self.line_start + 1 && is_dash(&self.tokens[start - 1]),
            ending,
        });
    }

    /// Explains the line, keeps what it does to the shape of the program, and returns where to go on.
    fn recover(&mut self, at: usize) -> usize {
        let tokens = self.tokens;
        let line_end = (at + 1..tokens.len()).find(|&next| tokens[next].starts_line).unwrap_or(tokens.len());
        // The clause before was probably cut short by the same mistake.
        let cut_short = !tokens[at].starts_line
            && tokens[at - 1].lexeme != Lexeme::Semicolon
            && self.last_start >= self.line_start
            && self.read.clauses.last().is_some_and(|last| match last.kind {
                ClauseKind::Simple(_) => !tokens[at].keyword.is_some_and(starts_clause),
                ClauseKind::Section(_)
                | ClauseKind::Begin(_)
                | ClauseKind::Else
                | ClauseKind::Repeat
                | ClauseKind::Do
                | ClauseKind::Broken => false,
                _ => matches!(last.ending, Ending::Bare | Ending::Comma),
            });
        let start = if cut_short { self.last_start } else { at };
        let before = cut_short.then(|| self.read.clauses.pop()).flatten();
        let stuck = self.furthest.clamp(at, line_end) - start;
        let failure = Failure {
            file: self.file,
            line: &tokens[start..line_end],
            stuck,
            parsed: at - start,
            all: tokens,
        };
        let (diagnostic, meant) = diagnose(&failure);
        self.read.diagnostics.push(diagnostic);

        let opener = tokens[start].keyword.filter(|_| !tokens[start].is_name());
        let in_header = opener.is_some_and(|keyword| {
            matches!(keyword, Keyword::If | Keyword::Else | Keyword::ElseIf | Keyword::While | Keyword::For)
        });
        let resumes = |token: &Token| match token.keyword {
            Some(Keyword::End(kind)) => kind != BlockKind::Unnamed,
            Some(Keyword::Else) => true,
            keyword => in_header && keyword.is_some_and(starts_clause),
        };
        let end = (start + stuck.max(1)..line_end)
            .find(|&next| next > at && resumes(&tokens[next]))
            .unwrap_or(line_end);
        let skipped = &tokens[start..end];
        self.read.doubtful.extend(skipped.iter().filter_map(|token| Some(token.name.as_ref()?.key.clone())));
        let hides_code =
            |token: &Token| matches!(token.lexeme, Lexeme::Bad(Flaw::Braces | Flaw::OpenComment));
        let is_closed_inside = skipped.iter().any(|token| {
            token.lexeme == Lexeme::Bad(Flaw::OpenText)
                && self.file.slice(token.span).to_lowercase().ends_with("si")
        });
        self.read.shape_in_doubt |=
            meant.is_some_and(shapes_program) || skipped.iter().any(hides_code) || is_closed_inside;
        let kind = match before.map(|before| before.kind) {
            Some(kind @ (ClauseKind::End(_) | ClauseKind::Next(_) | ClauseKind::Record(_))) => kind,
            _ => stand_in(opener.or(meant), skipped),
        };
        let kind = self.in_context(kind, end);
        self.push(kind, start, end);
        end
    }
}

/// What may start the items of a list.
fn is_dash(token: &Token) -> bool {
    matches!(token.lexeme, Lexeme::Minus | Lexeme::Star)
}

fn starts_clause(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(keyword, Write | WriteLine | Read | Return | If | While | For | Repeat | Until | Break | Stop)
}

fn shapes_program(keyword: Keyword) -> bool {
    use Keyword::*;
    !matches!(keyword, Write | WriteLine | Read | Return | Scalar(_) | Variables | Constants | Program)
}

/// A clause with the same effect on blocks as the broken one.
fn stand_in(keyword: Option<Keyword>, tokens: &[Token]) -> ClauseKind {
    let span: Span = tokens[0].span;
    let invalid = || Expr::new(ExprKind::Invalid, span);
    let second = tokens.get(1);
    let name = || second.and_then(|token| token.name.clone()).unwrap_or_else(|| Name::new("?", span));
    match keyword {
        Some(Keyword::If) => ClauseKind::If(invalid()),
        Some(Keyword::Else) if !second.is_some_and(|second| second.is(Keyword::If)) => ClauseKind::Else,
        Some(Keyword::Else | Keyword::ElseIf) => ClauseKind::ElseIf { condition: invalid(), fused: false },
        Some(Keyword::While) => ClauseKind::While(invalid()),
        Some(Keyword::Until) => ClauseKind::Until(invalid(), true),
        Some(Keyword::For) => {
            ClauseKind::For(Box::new(Counter { name: name(), from: invalid(), to: invalid(), step: None }))
        }
        Some(Keyword::Switch) => ClauseKind::Switch(Some(invalid())),
        Some(Keyword::Case) => ClauseKind::Case(vec![invalid()]),
        Some(Keyword::Repeat) => ClauseKind::Repeat,
        Some(Keyword::End(kind)) => ClauseKind::End(kind),
        Some(Keyword::Variables) => ClauseKind::Section(Section::Variables),
        Some(Keyword::Function | Keyword::Procedure) => ClauseKind::Routine(Signature {
            name: name(),
            is_function: false,
            parameters: vec![],
            result: None,
        }),
        _ => ClauseKind::Broken,
    }
}
