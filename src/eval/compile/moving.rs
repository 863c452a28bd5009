//! Takes a value out of a place that is read for the last time, so that it stays unshared.

use super::fast_path::{Place, Slot};
use super::{Compiler, Eval};
use crate::eval::data::Value;
use crate::eval::machine::Machine;
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;

/// How a place is read.
#[derive(Clone, Copy, PartialEq)]
pub enum ReadMode {
    Value,
    /// For a parameter that would stand for the place, if that holds a container.
    Unmarked,
}

impl Compiler<'_> {
    /// `copy` reads the place and converts its value to `ty`, where it cannot be moved.
    pub(super) fn moved(self, place: &Expr, ty: Type, reading: ReadMode, copy: Eval) -> Eval {
        let root = place.root().filter(|_| self.analyses.last_reads.has(place));
        let Some((root, element)) = root.and_then(|root| Some((root, self.large_place(place)?)))
        else {
            return copy;
        };
        let (root, is_part, span) = (self.slot(root), place.as_var().is_none(), place.span);
        let indices = self.index_slots(place);
        let take = move |m: &mut Machine| {
            let is_own = |slot: &Slot| slot.read(m).is_some_and(|value| !value.is_reference());
            let is_fixed =
                |slot: &Slot| is_own(slot) && !slot.read(m).is_some_and(Value::is_container);
            if root.position(m) < m.kept_slots || !is_own(&root) || !indices.iter().all(is_fixed) {
                return None;
            }
            let (value, own_type) = element.write(m)?;
            // A declared place converts what is written through a parameter, and keeps its bounds.
            let needs_its_place = match reading {
                ReadMode::Unmarked => {
                    value.is_container() && (own_type, ty) != (Type::ANY, Type::ANY)
                }
                ReadMode::Value => {
                    is_part && matches!(value, Value::Array(_)) && own_type != Type::ANY
                }
            };
            (value.owns_memory() && !needs_its_place).then(|| std::mem::take(value))
        };
        Box::new(move |m| match take(m) {
            Some(value) => m.conform(value, ty, span),
            None => copy(m),
        })
    }

    fn index_slots(self, mut place: &Expr) -> Vec<Slot> {
        let mut slots = Vec::new();
        while let ExprKind::Index(base, _) | ExprKind::Field(base, _) = &place.kind {
            if let ExprKind::Index(_, index) = &place.kind {
                slots.extend(index.as_var().map(|var| self.slot(var)));
            }
            place = base;
        }
        slots
    }
}
