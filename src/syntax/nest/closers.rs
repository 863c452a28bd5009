//! Where a body ends, which closer it takes, and whom to blame when there is none.

use super::{Nester, Open};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::Block;
use crate::syntax::clause::{Clause, ClauseKind, Section};
use crate::syntax::keywords::BlockKind;
use crate::syntax::messages;

impl Nester<'_> {
    pub fn current(&self) -> Open {
        *self.open.last().expect("inside a block")
    }

    fn is_open(&self, test: impl Fn(BlockKind) -> bool) -> bool {
        self.open.iter().rev().any(|open| test(open.kind))
    }

    pub fn ends_body(&self, header: usize) -> bool {
        let Some(clause) = self.peek() else { return true };
        let header = &self.clauses[header];
        let is_outdented = clause.starts_line && clause.indent <= header.indent;
        match &clause.kind {
            ClauseKind::Filler => false,
            _ if self.by_indentation && is_outdented && !matches!(header.kind, ClauseKind::Begin(_)) => true,
            ClauseKind::Else | ClauseKind::ElseIf { .. } => {
                self.is_open(|kind| matches!(kind, BlockKind::If | BlockKind::Switch))
            }
            ClauseKind::Case(_) | ClauseKind::Default => self.is_open(|kind| kind == BlockKind::Switch),
            ClauseKind::Routine(_)
            | ClauseKind::Section(Section::Header)
            | ClauseKind::Begin(BlockKind::Program) => true,
            ClauseKind::Begin(BlockKind::Unnamed) => is_outdented,
            // A closer of nothing that is open ends this block only if it stands under its header.
            kind => kind.closes().is_some_and(|closer| {
                is_outdented
                    || !clause.starts_line
                    || self.is_open(|kind| kind.is_closed_by(closer))
                    || closer == BlockKind::Unnamed
            }),
        }
    }

    /// A body, and whether a `Début … Fin` round it makes a closer optional.
    pub fn body(&mut self, header: usize) -> (Block, bool) {
        while matches!(self.peek_kind(), Some(ClauseKind::Filler)) {
            self.take(self.depth);
        }
        let Some(ClauseKind::Begin(named @ (BlockKind::Unnamed | BlockKind::If | BlockKind::Loop))) =
            self.peek_kind()
        else {
            let is_flat = self.by_indentation && self.ends_body(header);
            if is_flat {
                self.never_closed(self.current());
            }
            return (self.statements(header), false);
        };
        let begin = self.at;
        self.take(self.depth);
        let block = self.statements(begin);
        let kind = self.current().kind;
        let ends_pair = self
            .peek_kind()
            .and_then(ClauseKind::closes)
            .is_some_and(|closer| closer == BlockKind::Unnamed || *named == BlockKind::If && closer == kind);
        if ends_pair {
            self.take(self.depth);
            self.skip_closer_after_pair(*named);
        }
        (block, ends_pair)
    }

    /// `FIN_SI` ended the pair, so a second one belongs to an outer `si`.
    fn skip_closer_after_pair(&mut self, named: BlockKind) {
        let Open { kind, header, links } = self.current();
        let ended_by_name =
            self.clauses[self.at - 1].kind.closes() != Some(BlockKind::Unnamed) && named == BlockKind::If;
        let outer_wants_it = self.open.iter().rev().skip(1).any(|open| open.kind == kind);
        for _ in 0..=links {
            let is_own = self.peek().is_some_and(|next| {
                let closes = matches!(next.kind, ClauseKind::End(closer) if kind.is_closed_by(closer))
                    || kind == BlockKind::For && matches!(next.kind, ClauseKind::Next(_));
                closes && (!outer_wants_it || !ended_by_name && next.indent >= self.clauses[header].indent)
            });
            if is_own && !ended_by_name && kind != BlockKind::Switch {
                self.take(self.depth);
            }
        }
    }

    /// Whether the next clause closes the current block.
    pub fn at_closer(&self) -> bool {
        let Some(clause) = self.peek() else { return false };
        let Open { kind, header, .. } = self.current();
        match clause.kind {
            ClauseKind::End(BlockKind::Unnamed) => self.plain_end_closes(&self.clauses[header], clause, kind),
            ClauseKind::Until(..) => false,
            ref other => other.closes().is_some_and(|closer| kind.is_closed_by(closer)),
        }
    }

    /// `fin` alone closes a `si` or a loop only where it cannot be the end of the program or the routine.
    fn plain_end_closes(&self, header: &Clause, end: &Clause, kind: BlockKind) -> bool {
        if matches!(kind, BlockKind::Routine | BlockKind::Record) {
            return true;
        }
        let routine = self.open.iter().find(|open| open.kind == BlockKind::Routine);
        let outer_indent = routine.map(|open| self.clauses[open.header].indent).or(self.frame_indent);
        let is_aligned = end.line == header.line || end.starts_line && end.indent == header.indent;
        is_aligned && (outer_indent != Some(end.indent) || self.spare_ends)
    }

    pub fn close(&mut self) {
        let open = self.current();
        if self.at_closer() {
            self.note_if_suspect(open.header);
            if let (Some(ClauseKind::Next(found)), ClauseKind::For(counter)) =
                (self.peek_kind(), &self.clauses[open.header].kind)
                && found.key != counter.name.key
            {
                self.report(messages::wrong_counter(found.span, found, &counter.name));
            }
            self.take(self.depth);
        } else if !self.by_indentation {
            self.fail_to_close(open);
        }
    }

    pub fn note_if_suspect(&mut self, header: usize) {
        if self.peek().is_some_and(|next| next.starts_line && next.indent < self.clauses[header].indent) {
            self.suspects.push((header, self.at));
        }
    }

    pub fn fail_to_close(&mut self, open: Open) {
        let header = &self.clauses[open.header];
        let is_wrong = self.peek().is_some_and(|next| match next.kind.closes() {
            None | Some(BlockKind::Unnamed | BlockKind::Program) => false,
            Some(closer) => {
                let wanted_outside =
                    self.open.iter().rev().skip(1).find(|outer| outer.kind.is_closed_by(closer));
                wanted_outside.is_none_or(|outer| {
                    next.indent == header.indent && self.clauses[outer.header].indent < header.indent
                })
            }
        });
        if is_wrong {
            let (opener, closer) = words(&header.kind);
            let error = messages::wrong_closer(
                self.keyword_span(open.header),
                opener,
                self.closer_text(self.at),
                closer,
            );
            self.report(error.label(self.here(), "ceci ferme une autre sorte de bloc"));
            self.take(self.depth);
        } else {
            self.never_closed(open);
        }
    }

    /// Blames the block whose indentation shows that it took the closer of another.
    fn never_closed(&mut self, open: Open) {
        self.nested.unfinished |= self.peek().is_none();
        let is_inside = |&(header, _): &(usize, usize)| {
            header > open.header && self.clauses[header].kind.opens() == Some(open.kind)
        };
        let (header, stop) = self.suspects.iter().copied().find(is_inside).unwrap_or((open.header, self.at));
        self.suspects.clear();
        let error = self.unclosed(header, stop);
        self.report(error);
    }

    fn unclosed(&self, header: usize, stop: usize) -> Diagnostic {
        let indent = self.clauses[header].indent;
        let is_inside = |clause: &&Clause| {
            !clause.starts_line
                || clause.indent > indent
                || clause.indent == indent
                    && matches!(
                        clause.kind,
                        ClauseKind::Else | ClauseKind::ElseIf { .. } | ClauseKind::Case(_)
                    )
        };
        let inside = self.clauses[header + 1..stop].iter().take_while(is_inside).count();
        let last = if inside > 0 { header + inside } else { stop - 1 };
        let (opener, closer) = words(&self.clauses[header].kind);
        let line = self.file.line(self.clauses[last].span.end);
        let span = self.keyword_span(header);
        let error = messages::never_closed(span, opener, closer, line).label(span, "il commence ici");
        match self.clauses.get(stop) {
            Some(next) => error.label(next.span, "on arrive ici alors qu'il est encore ouvert"),
            None => error,
        }
    }

    /// A second `sinon` usually means that an inner `si` took the first.
    pub fn stray_else(&mut self, index: usize) -> Diagnostic {
        match self.suspects.pop() {
            Some((header, stop)) if matches!(self.clauses[stop].kind, ClauseKind::Else) => {
                self.unclosed(header, stop)
            }
            _ => messages::else_without_if(self.keyword_span(index)),
        }
    }

    fn keyword_span(&self, index: usize) -> Span {
        let span = self.clauses[index].span;
        let text = self.file.slice(span);
        let first = text.find([' ', '\t', '\n', '(']).unwrap_or(text.len());
        let length = if text[..first].eq_ignore_ascii_case("tant")
            && text.get(first + 1..first + 4).is_some_and(|word| word.eq_ignore_ascii_case("que"))
        {
            first + 4
        } else {
            first
        };
        Span { start: span.start, end: span.start + length as u32 }
    }
}

/// The opener and the closer of a block, in the book's spelling.
fn words(header: &ClauseKind) -> (&'static str, &'static str) {
    match header {
        ClauseKind::Switch(_) => ("selon", "fselon"),
        ClauseKind::While(_) => ("tant que", "ftant"),
        ClauseKind::Do => ("faire", "tant que …"),
        ClauseKind::Repeat => ("répéter", "jusqu'à …"),
        ClauseKind::Times(_) => ("répéter", "fin répéter"),
        ClauseKind::For(_) | ClauseKind::Stepping(_) | ClauseKind::ForEach(..) => ("pour", "fpour"),
        ClauseKind::Routine(signature) if signature.is_function => ("fonction", "fin fonction"),
        ClauseKind::Routine(_) => ("procédure", "fin procédure"),
        ClauseKind::Record(_) => ("enregistrement", "fin"),
        _ => ("si", "fsi"),
    }
}
