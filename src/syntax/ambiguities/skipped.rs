//! Skipped text that may have been meant to run: `a // 2`, `a # b`, `{ incrémenter x }`, and
//! statements in a drawing or a title.

use std::mem::discriminant;

use rustc_hash::FxHashMap;

use super::Decision::{Doubtful, Other, Plain, Refused};
use super::kinds::{self, because};
use super::{Ambiguity, Finder};
use crate::diagnostic::{Diagnostic, Fix, Severity};
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{Expr, ExprKind, Name, StmtKind};
use crate::syntax::clause::{Clause, ClauseKind, Section, Terminator};
use crate::syntax::grammar::{Goal, Reach, Recognizer};
use crate::syntax::judge::{self, Judged};
use crate::syntax::keywords::{Class, Keyword, first_keyword};
use crate::syntax::lexer::{Lexeme, lex};
use crate::syntax::messages;
use crate::syntax::skipped::{Reason, Skipped};
use crate::syntax::tokens::{Role, Token, Tokens};
use crate::syntax::words::{self, Verdict, margins, starts_with_arrow};

/// How many lines or cells of one skipped span, and how many words of a title, are judged.
const LOOKED_AT: usize = 50;

struct Auditor<'r, 'a> {
    finder: Finder<'r>,
    recognizer: &'r Recognizer<'a>,
    clauses: &'r [Clause],
    /// The role of each name of the program.
    names: FxHashMap<&'r str, Role>,
    has_arrows: bool,
}

/// Adds the ambiguities to `found`, and returns the warnings about text that has no other reading.
pub fn in_skipped_text(
    file: &SourceFile,
    written: &Tokens,
    tokens: &[Token],
    clauses: &[Clause],
    found: &mut Vec<Ambiguity>,
) -> Vec<Diagnostic> {
    Recognizer::with(file, |recognizer| {
        let names = tokens.iter().filter(|token| token.role != Role::Unknown);
        let names = names
            .filter_map(|token| Some((token.key()?, token.role)))
            .collect();
        let has_arrows = (0..tokens.len()).any(|at| starts_with_arrow(&tokens[at..]));
        let mut auditor = Auditor {
            finder: Finder::new(file, tokens),
            recognizer,
            clauses,
            names,
            has_arrows,
        };
        auditor.operators(&written.skipped, "//", "div");
        auditor.operators(&written.skipped, "#", "≠");
        auditor.braces(&written.skipped);
        let mut warnings: Vec<_> = written
            .skipped
            .iter()
            .filter_map(|each| auditor.drawing(each))
            .collect();
        warnings.extend(clauses.iter().filter_map(|clause| auditor.title(clause)));
        found.extend(auditor.finder.found);
        warnings
    })
}

impl<'a> Auditor<'_, 'a> {
    fn role(&self, name: &Name) -> Option<Role> {
        self.names.get(&*name.key).copied()
    }

    /// Whether every variable of a clause is one of the program's.
    fn knows(&self, clause: &ClauseKind) -> bool {
        let is_unknown =
            |part: &Expr| matches!(&part.kind, ExprKind::Name(name) if self.role(name).is_none());
        let mut is_known = true;
        for expr in clause.expressions() {
            expr.walk(&mut |part| is_known &= !is_unknown(part));
        }
        is_known
    }

    /// What is only possible is a statement if it speaks of this program's names alone.
    fn verdict(&self, judged: &Judged) -> Verdict {
        let (Some(kind @ ClauseKind::Simple(statement)), false) =
            (&judged.kind, judged.verdict == Verdict::Sure)
        else {
            return if judged.verdict == Verdict::Sure {
                Verdict::Sure
            } else {
                Verdict::Prose
            };
        };
        let is_sentence = judged.tokens[0].origin.is_some();
        let acts = match statement {
            StmtKind::Evaluate(call)
                if call
                    .root()
                    .and_then(|name| self.role(name))
                    .is_some_and(Role::is_routine) =>
            {
                true
            }
            _ if judged.verdict == Verdict::Prose || statement.is_definition() => false,
            // `{ O(n) }`, unlike `{ trier(t) }`.
            StmtKind::Evaluate(call) => {
                call.root().is_none_or(|name| name.key.len() > 3) && judged.tokens.len() > 3
            }
            // Beside arrows, `{ x = 1 }` is an assertion.
            StmtKind::Assign { .. } => is_sentence || !self.has_arrows,
            _ => judged.tokens.len() > 1 || !judged.tokens[0].has(Class::Command),
        };
        if acts && self.knows(kind) {
            Verdict::Possible
        } else {
            Verdict::Prose
        }
    }

    /// The likeliest statement among the lines and the cells of a span.
    fn statement_in(&self, span: Span) -> Option<(Verdict, Option<ClauseKind>)> {
        let (file, mut start) = (self.finder.file, self.finder.file.range(span).start);
        let is_edge = |c: char| matches!(c, '\n' | '{' | '}' | '`' | '~') || margins::is_drawn(c);
        let pieces = file
            .slice(span)
            .split_inclusive(is_edge)
            .filter_map(|piece| {
                let range = start..start + piece.trim_end_matches(is_edge).len();
                start += piece.len();
                (!file.text[range.clone()].trim().is_empty()).then_some(range)
            });
        let judged = pieces
            .take(LOOKED_AT)
            .map(|range| judge::judge_words(self.recognizer, words::plain(file, range)));
        let verdicts = judged.map(|each| (self.verdict(&each), each.kind));
        verdicts
            .filter(|(verdict, _)| *verdict > Verdict::Prose)
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
    }

    /// A cell beside others may belong to a trace table, so a run does not speak of it.
    fn drawing(&self, Skipped { span, reason }: &Skipped) -> Option<Diagnostic> {
        let is_drawn = matches!(reason, Reason::Drawing | Reason::TableText);
        let (_, kind) = is_drawn.then(|| self.statement_in(*span))??;
        let mut cells = self
            .finder
            .file
            .slice(*span)
            .split(margins::is_drawn)
            .filter(|cell| !cell.trim().is_empty());
        let is_in_table = *reason == Reason::TableText || cells.nth(1).is_some();
        if is_in_table && kind.is_some_and(|kind| kind.is_lone_name()) {
            return None;
        }
        let severity = if is_in_table {
            Severity::Advice
        } else {
            Severity::Warning
        };
        Some(Diagnostic {
            severity,
            ..messages::statements_skipped(*span)
        })
    }

    /// The clauses before and after a span.
    fn around(&self, span: Span) -> (Option<&Clause>, Option<&Clause>) {
        let (before, after) = self.clauses.split_at(
            self.clauses
                .partition_point(|clause| clause.span.start < span.start),
        );
        (before.last(), after.first())
    }

    /// Comments whose sign is an operator elsewhere, and whose text would complete a value.
    fn operators(&mut self, skipped: &[Skipped], sign: &str, meant: &str) {
        let file = self.finder.file;
        let is_of_kind = |each: &&Skipped| {
            each.reason == Reason::Comment
                && file.slice(each.span).starts_with(sign)
                && !file.slice(each.span).starts_with("#!")
        };
        let all: Vec<Span> = skipped
            .iter()
            .filter(is_of_kind)
            .map(|each| each.span)
            .collect();
        let completing: Vec<_> = all
            .iter()
            .filter_map(|&span| Some((span, self.completed(span, sign.len())?)))
            .collect();
        let has_true_comments = completing.len() < all.len();
        for (span, (value, is_pointless)) in completing {
            let decision = if has_true_comments && !is_pointless {
                Plain(because::OTHER_COMMENTS)
            } else {
                Refused
            };
            let (opener, text) = (
                Span {
                    end: span.start + sign.len() as u32,
                    ..span
                },
                file.slice(span)[sign.len()..].trim(),
            );
            let kind = if sign == "#" {
                &kinds::HASH
            } else {
                &kinds::SLASHES
            };
            let (comment, operator) = (
                Fix::replace(span, format!("/* {text} */")),
                Fix::of([self.finder.spaced(opener, meant)]),
            );
            self.finder
                .add(value.to(span), kind, decision, comment, operator);
        }
    }

    /// The value that this comment would go on with, and whether its line is pointless without it.
    fn completed(&self, comment: Span, sign: usize) -> Option<(Span, bool)> {
        let (file, clause) = (self.finder.file, self.around(comment).0?);
        let ends_there = |value: &&Expr| {
            value.span.end <= comment.start
                && self
                    .finder
                    .gap(value.span, comment)
                    .1
                    .chars()
                    .all(|c| c != '\n' && c.is_whitespace())
        };
        let value = clause.kind.expressions().into_iter().rfind(ends_there)?;
        let is_no_value = matches!(
            clause.kind,
            ClauseKind::Simple(
                StmtKind::Read(..) | StmtKind::Evaluate(_) | StmtKind::Increment { .. }
            )
        );
        if is_no_value
            || sign > 1
                && matches!(
                    value.kind,
                    ExprKind::Text(_) | ExprKind::Bool(_) | ExprKind::List(_)
                )
        {
            return None;
        }
        let range = file.range(comment);
        let first: Vec<_> = lex(&file.text[range.start + sign..range.end])
            .take(2)
            .map(|(lexeme, _)| lexeme)
            .collect();
        // Most comments are sentences, which are not worth parsing.
        if first == [Lexeme::Word; 2]
            && first_keyword(
                file.slice(comment)[sign..]
                    .trim_start()
                    .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_')
                    .trim_start(),
            )
            .is_none()
        {
            return None;
        }
        let tail = judge::tokens(
            self.recognizer,
            words::plain(file, range.start + sign..range.end),
        );
        let length = self.recognizer.length(
            Goal::Value {
                reach: Reach::Expression,
                is_item: false,
            },
            tail,
        )?;
        let next = tail.get(length);
        let opens_body =
            next.is_some_and(|next| next.leads_to_statement() && next.lexeme == Lexeme::Word);
        let ends = opens_body
            || next.is_none_or(|next| {
                next.is_boundary()
                    || next.lexeme == Lexeme::Colon && length + 1 == tail.len()
                    || next
                        .keyword
                        .is_some_and(|word| matches!(word, Keyword::End(_)))
            });
        // `m ← (a + b) // 2` and `n ← n // 10`.
        let is_pointless = match &clause.kind {
            ClauseKind::Simple(StmtKind::Assign { target, .. }) => {
                matches!(value.kind, ExprKind::Paren(_))
                    || file.slice(target.span) == file.slice(value.span)
            }
            _ => opens_body,
        };
        let (rest, _) = self
            .recognizer
            .grammar
            .parse(Goal::Shown, &tail[..length])
            .clause?;
        (ends && self.knows(&rest) && (sign == 1 || tail[0].lexeme != Lexeme::Text))
            .then_some((value.span, is_pointless))
    }

    fn braces(&mut self, skipped: &[Skipped]) {
        let all = skipped.iter().filter(|each| each.reason == Reason::Braces);
        let read = |span| {
            let (verdict, kind) = self.statement_in(span)?;
            Some((
                span,
                verdict == Verdict::Possible
                    && kind.is_some_and(|kind| self.describes_neighbour(span, &kind)),
            ))
        };
        let judged: Vec<_> = all.map(|each| read(each.span)).collect();
        let has_true_comments = judged.iter().any(Option::is_none);
        let has_remarks = judged.iter().flatten().any(|(_, is_remark)| *is_remark);
        for (span, is_remark) in judged.into_iter().flatten() {
            let decision = match (has_true_comments, is_remark) {
                _ if self.is_only_body(span) => Other(because::ONLY_BODY),
                (true, true) if self.shares_a_name(span) => Plain(because::OTHER_COMMENTS),
                // Under a line that cannot be read, they would only bring more errors.
                (false, _)
                    if !has_remarks
                        && !self
                            .around(span)
                            .0
                            .is_some_and(|last| matches!(last.kind, ClauseKind::Broken)) =>
                {
                    Other(because::NO_OTHER_COMMENT)
                }
                _ => Doubtful,
            };
            let (opener, closer) = (
                Span {
                    end: span.start + 1,
                    ..span
                },
                Span {
                    start: span.end - 1,
                    ..span
                },
            );
            let with = |first: &str, last: &str| {
                Fix::of([(opener, first.to_owned()), (closer, last.to_owned())])
            };
            self.finder.add(
                span,
                &kinds::BRACES,
                decision,
                with("/*", "*/"),
                with("", ""),
            );
        }
    }

    /// `si c alors { saluer } fsi`, or `si (c) { saluer }` with no line indented under it.
    fn is_only_body(&self, span: Span) -> bool {
        let (Some(header), next) = self.around(span) else {
            return false;
        };
        let is_on_its_line = header.ending == Terminator::Bare
            && header.line as usize == self.finder.file.line(span.start);
        let ends_it = |next: &Clause| {
            next.kind.closes().is_some()
                || next.kind.is_else()
                || is_on_its_line
                    && next.indent <= header.indent
                    && !matches!(next.kind, ClauseKind::Begin(_) | ClauseKind::Section(_))
        };
        let is_header = header.kind.takes_do()
            || header.kind.is_else()
            || matches!(header.kind, ClauseKind::If(_));
        is_header && next.is_none_or(ends_it)
    }

    /// Whether a statement in braces may only say what the one beside it, or the block under it, does.
    fn describes_neighbour(&self, span: Span, kind: &ClauseKind) -> bool {
        let nature = |statement: &StmtKind| match statement {
            StmtKind::Evaluate(_) => None,
            other => other
                .assigned_place()
                .is_none()
                .then(|| discriminant(other)),
        };
        let is_alike = |clause: &Clause| matches!((&clause.kind, kind), (ClauseKind::Simple(one), ClauseKind::Simple(other)) if nature(one) == nature(other));
        let (before, after) = self.around(span);
        let trails = before.filter(|before| {
            self.finder.file.line(before.span.end) == self.finder.file.line(span.start)
        });
        let heads = |next: &Clause| {
            next.kind.opens().is_some()
                || matches!(next.kind, ClauseKind::Begin(_) | ClauseKind::Section(_))
        };
        trails.is_some_and(is_alike) || after.is_some_and(|next| is_alike(next) || heads(next))
    }

    /// Whether a variable that stands in this span is on its line too, or in the few clauses under it.
    fn shares_a_name(&self, span: Span) -> bool {
        const NEAR: usize = 3;
        let at = self
            .clauses
            .partition_point(|clause| clause.span.start < span.start);
        let is_near = |clause: &&Clause| {
            clause.span.start > span.start
                || clause.line as usize == self.finder.file.line(span.start)
        };
        let near = self.clauses[at.saturating_sub(1)..]
            .iter()
            .take(1 + NEAR)
            .filter(is_near);
        let mut tokens = near.flat_map(|clause| {
            self.finder.tokens[clause.tokens.clone()]
                .iter()
                .take(LOOKED_AT)
        });
        let own = words::plain(
            self.finder.file,
            self.finder.file.range(Span {
                start: span.start + 1,
                ..span
            }),
        );
        let is_shared =
            |token: &Token| token.is_name() && own.iter().any(|word| word.key() == token.key());
        tokens.any(is_shared)
    }

    /// `Algorithme essai x ← 1`, but not `Algorithme afficher "Bonjour"`.
    fn title(&self, title: &Clause) -> Option<Diagnostic> {
        let is_header = matches!(title.kind, ClauseKind::Section(Section::Header));
        // A title above the program has a warning of its own.
        if !is_header && (!matches!(title.kind, ClauseKind::Title) || title.tokens.start == 0) {
            return None;
        }
        let words = self.finder.tokens[title.tokens.clone()]
            .iter()
            .take(LOOKED_AT);
        let words = self.recognizer.keep(words.cloned().collect());
        let is_statement = |&at: &usize| {
            let judged = judge::judge(self.recognizer, &words[at..]);
            let assigns = judged.verdict == Verdict::Sure
                && words[at].origin.is_none()
                && (at..words.len()).any(|at| starts_with_arrow(&words[at..]))
                && !words[at].has(Class::Command);
            let is_in_sentence = words[at - 1].expects_operand()
                || words[at - 1]
                    .name
                    .as_ref()
                    .is_some_and(|name| &*name.key == "pour");
            assigns
                || is_header
                    && at > 1
                    && !is_in_sentence
                    && self.verdict(&judged) > Verdict::Prose
                    && judged.tokens.len() > 1
                    && (words[at].has(Class::Command)
                        || judged.kind.as_ref().is_some_and(|kind| self.knows(kind)))
        };
        let at = (1..words.len()).find(is_statement)?;
        Some(messages::statements_in_title(words[at].extent()))
    }
}
