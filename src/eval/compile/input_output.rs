//! `lire` and `écrire`.

use super::expressions::all;
use super::{Action, Compiler, Eval, Locate};
use crate::eval::builtins::Item;
use crate::eval::data::Value;
use crate::eval::input::Target;
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;
use crate::source::Span;
use crate::syntax::notation::Base;

impl Compiler<'_> {
    pub(super) fn items(self, items: &[Expr]) -> Vec<Item> {
        let item = |item: &Expr| Item {
            span: item.span,
            may_spell_number: self.analyses.inputs.may_spell_number(item),
        };
        items.iter().map(item).collect()
    }

    pub(super) fn target(self, span: Span) -> Target {
        Target {
            span,
            wanted: self.analyses.inputs.wanted(span),
            is_last: true,
            is_final: self.analyses.inputs.is_final(span),
            spreads: false,
        }
    }

    pub(super) fn targets(self, places: &[Expr]) -> Vec<Target> {
        let target = |(rank, place): (usize, &Expr)| Target {
            is_last: rank + 1 == places.len(),
            spreads: matches!(place.kind, ExprKind::Index(..))
                && self.program.notation_at(place.span).base == Base::Algobox,
            ..self.target(place.span)
        };
        places.iter().enumerate().map(target).collect()
    }

    /// `écrire(f, x)` writes to a file.
    pub(super) fn write(self, items: &[Expr], ends_line: bool, span: Span) -> Action {
        let values: Vec<Eval> = items.iter().map(|item| self.value(item)).collect();
        let items = self.items(items);
        Box::new(move |m| {
            match &all(&values, m, span)?[..] {
                [file @ Value::File(_), values @ ..] => {
                    let file = m.file_number(file, items[0].span)?;
                    m.write(values, &items[1..], Some(file), ends_line, span)?
                }
                values => m.write(values, &items, None, ends_line, span)?,
            }
            Ok(())
        })
    }

    /// `lire(f, x)` reads from a file. After a wrong value, every place that was filled from the
    /// same line is read again.
    pub(super) fn read(self, places: &[Expr]) -> Action {
        let targets = self.targets(places);
        let places: Vec<Locate> = places.iter().map(|place| self.place(place)).collect();
        let is_kept = self.keeps_operands;
        Box::new(move |m| {
            let (mut file, mut rank) = (None, 0);
            let mut line_start = (rank, m.trail_position());
            while let Some((place, &target)) = places.get(rank).zip(targets.get(rank)) {
                if m.state.unread.is_none() {
                    line_start = (rank, m.trail_position());
                }
                let (span, mut is_read) = (target.span, true);
                file = m.step_of(is_kept, |m| {
                    let address = place(m)?;
                    match m.inspect(&address, span)? {
                        (Type::FILE, held) | (_, held @ Value::File(_)) => {
                            m.file_number(&m.defined(held, span)?, span).map(Some)
                        }
                        _ => {
                            is_read = m.read_into(&address, file, target)?;
                            Ok(file)
                        }
                    }
                })?;
                rank += 1;
                if !is_read {
                    rank = line_start.0;
                    m.state.trail.truncate(line_start.1);
                }
            }
            Ok(())
        })
    }
}
