//! Types such as `0..23`. A place of such a type holds an integer or a character, and each value
//! that it is given is checked.

use super::Resolver;
use super::builtins::Builtin;
use super::ir::{Expr, ExprKind, Stmt};
use super::types::{Interval, Type};
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::{self, TypeExpr};

impl Resolver<'_> {
    /// That of a type, or of the elements of its arrays, through any other names for them.
    pub fn interval_in<'t>(&'t self, written: Option<&'t TypeExpr>) -> Option<Interval> {
        let inside = |ty: &&'t TypeExpr| match ty {
            TypeExpr::Named(name) => self.program.aliases.get(&name.key),
            TypeExpr::Array(_, elements) => elements.as_deref(),
            _ => None,
        };
        match std::iter::successors(written, inside)
            .take(limits::NESTING)
            .last()?
        {
            TypeExpr::Interval(low, high) => Some([low.clone(), high.clone()]),
            _ => None,
        }
    }

    /// By its first bound.
    pub fn interval_type(&self, low: &ast::Expr) -> Type {
        let member = low
            .as_name()
            .and_then(|name| self.program.enumerated.get(&name.key));
        match (&low.kind, member) {
            (ast::ExprKind::Text(_), _) => Type::CHARACTER,
            (ast::ExprKind::Real(_), _) => Type::REAL,
            (_, Some((ty, _))) => *ty,
            _ => Type::INTEGER,
        }
    }

    pub fn interval_of(&self, place: &Expr) -> Option<Interval> {
        let mut holder =
            Some(place).filter(|place| self.program.types.items(place.ty).is_none())?;
        while let ExprKind::Index(array, _) = &holder.kind {
            holder = array;
        }
        match &holder.kind {
            ExprKind::Var(var) => self.variable(*var).interval.clone(),
            ExprKind::Field(base, name) => {
                let record = self.program.types.record(base.ty)?;
                record.fields[record.position(name)?].interval.clone()
            }
            _ => None,
        }
    }

    /// Checks what each place of an `échanger` is to receive. An index with an effect cannot be
    /// worked out twice, so a variable is then checked afterwards, by the stores that this returns.
    pub fn check_swap(
        &mut self,
        places: &[Expr],
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> Vec<(Expr, Expr)> {
        let mut stores = Vec::new();
        let spans = |interval: &Interval| interval.each_ref().map(|bound| bound.span);
        for (place, other) in places.iter().zip(places.iter().rev()) {
            let Some(interval) = self.interval_of(place) else {
                continue;
            };
            if self.interval_of(other).as_ref().map(spans) == Some(spans(&interval)) {
                continue;
            } else if !places.iter().any(Expr::has_effects) {
                let checked = self.within(other.clone(), &interval);
                self.kept("échange", checked, span, out);
            } else if place.as_var().is_some() {
                stores.push((place.clone(), place.clone()));
            }
        }
        stores
    }

    /// The value, checked against the bounds that are literals or the main program's constants.
    /// Others, as in `i : 1..n`, may have no value yet.
    pub fn within(&mut self, value: Expr, interval: &Interval) -> Expr {
        let (span, mut is_constant) = (value.span, true);
        for bound in interval {
            bound.walk(&mut |part| {
                is_constant &= match &part.kind {
                    ast::ExprKind::Name(name) => {
                        let globals = &self.program.globals;
                        let is_constant = |slot: super::ir::SlotId| {
                            globals.variables[slot].origin == super::scope::Origin::Constant
                        };
                        globals.find(name).is_some_and(is_constant)
                            || self.program.enumerated.contains_key(&name.key)
                    }
                    other => !matches!(other, ast::ExprKind::Call(..) | ast::ExprKind::Method(..)),
                }
            });
        }
        if !is_constant {
            return value;
        }
        let routine = self.routine.take();
        let [low, high] = interval.each_ref().map(|bound| self.value(bound));
        self.routine = routine;
        self.built(Builtin::Bounded, vec![value, low, high], span)
    }
}
