//! Takes a value out of a place that is read for the last time, so that it stays unshared.

use super::fast_path::{Place, Variable};
use super::{Closure, Compiler};
use crate::eval::data::{Root, Slot, Value};
use crate::eval::machine::Machine;
use crate::resolve::ir::{Expr, ExprKind, Slots, Var};
use crate::resolve::types::Type;

/// How a place is read.
#[derive(Clone, Copy, PartialEq)]
pub enum ReadMode {
    Value,
    /// For a parameter that would stand for the place, if that holds a container.
    Unmarked,
}

/// What could see the caller's variable, while a shared parameter has left it without a value.
struct Onlookers {
    variables: Vec<Variable>,
    globals: Slots,
}

impl Onlookers {
    fn may_see(&self, m: &Machine, position: usize) -> bool {
        let leads_there =
            |variable: &Variable| match m.state.stack[variable.position(&m.state)].root() {
                Some(Root::Slot(root, _)) => root == position,
                Some(Root::Node(_)) => false,
                None => variable.position(&m.state) == position,
            };
        // After an error, a session would see a part of a global that was copied in.
        m.kept_slots > 0
            || position < m.program.globals.variables.len()
                && self.globals.may_hold(position.into())
            || self.variables.iter().any(leads_there)
    }
}

impl Compiler<'_> {
    /// `copy` reads the place and converts its value to `ty`, where it cannot be moved.
    pub(super) fn moved<T: From<Value> + 'static>(
        self,
        place: &Expr,
        ty: Type,
        reading: ReadMode,
        copy: Closure<T>,
    ) -> Closure<T> {
        let root = place
            .root()
            .filter(|_| self.analyses.last_reads.all.has(place));
        let Some((root, element)) = root.and_then(|root| Some((root, self.large_place(place)?)))
        else {
            return copy;
        };
        let (onlookers, indices) = (self.onlookers(place, root), self.index_variables(place));
        let (root, is_part, span) = (self.variable(root), place.as_var().is_none(), place.span);
        let take = move |m: &mut Machine| {
            let position = root.position(&m.state);
            let is_shared = match (&m.state.stack[position], &onlookers) {
                (Slot::Own(_), _) if position >= m.kept_slots => false,
                (Slot::Alias(alias), Some(onlookers)) if !onlookers.may_see(m, alias.slot()) => {
                    true
                }
                _ => return None,
            };
            let is_fixed = |index: &Variable| {
                let own = m.state.stack.value(index.position(&m.state));
                own.is_some_and(|value| !value.is_container())
            };
            indices.iter().all(is_fixed).then_some(())?;
            let (value, own_type) = element.write(m)?;
            // A declared place converts what is written through a parameter, and keeps its bounds.
            let needs_its_place = match reading {
                ReadMode::Unmarked => {
                    value.is_container() && (own_type, ty) != (Type::ANY, Type::ANY)
                }
                ReadMode::Value => {
                    (is_part || is_shared)
                        && matches!(value, Value::Array(_))
                        && own_type != Type::ANY
                }
            };
            (value.owns_memory() && !needs_its_place).then(|| std::mem::take(value))
        };
        Box::new(move |m| match take(m) {
            Some(value) => m.conform(value, ty, span).map(T::from),
            None => copy(m),
        })
    }

    fn onlookers(self, place: &Expr, root: Var) -> Option<Onlookers> {
        /// Each place of a longer statement would have to look at all the others.
        const MOST_NAMES: usize = 16;
        let names = self.analyses.last_reads.reassigned.get(&place.id())?;
        let others = names.variables.iter().filter(|&&var| var != root);
        (names.variables.len() <= MOST_NAMES).then(|| Onlookers {
            variables: others.map(|&var| self.variable(var)).collect(),
            globals: names.globals.clone(),
        })
    }

    fn index_variables(self, mut place: &Expr) -> Vec<Variable> {
        let mut variables = Vec::new();
        while let ExprKind::Index(base, _) | ExprKind::Field(base, _) = &place.kind {
            if let ExprKind::Index(_, index) = &place.kind {
                variables.extend(index.as_var().map(|var| self.variable(var)));
            }
            place = base;
        }
        variables
    }
}
