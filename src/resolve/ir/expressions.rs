//! What an expression is, holds and may do.

use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::{Bounds, Expr, ExprId, ExprKind, Var};
use crate::resolve::builtins::Outside;
use crate::resolve::types::Type;
use crate::source::Span;
use crate::syntax::ast::Arith;
use crate::syntax::visit::Children;

/// Some expressions of one program. It holds none that has no number.
#[derive(Default)]
pub struct ExprSet(FxHashSet<ExprId>);

impl ExprSet {
    pub fn insert(&mut self, expr: &Expr) {
        self.0.insert(expr.id());
    }

    pub fn has(&self, expr: &Expr) -> bool {
        expr.id.get().is_some_and(|id| self.0.contains(&id))
    }
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Expr {
        let id = None.into();
        Expr { kind, ty, span, id }
    }

    /// Panics unless the expression is part of a body, a field's default or a snippet.
    pub fn id(&self) -> ExprId {
        self.id.get().expect("complete code is numbered")
    }

    pub fn int(value: i64, span: Span) -> Expr {
        Expr::new(ExprKind::Int(value.into()), Type::INTEGER, span)
    }

    pub fn as_var(&self) -> Option<Var> {
        match self.kind {
            ExprKind::Var(var) => Some(var),
            _ => None,
        }
    }

    pub fn as_small_int(&self) -> Option<i64> {
        match &self.kind {
            ExprKind::Int(value) => value.try_into().ok(),
            _ => None,
        }
    }

    pub fn is_literal(&self) -> bool {
        use ExprKind::*;
        matches!(
            self.kind,
            Int(_) | Real(_) | Text(_) | Bool(_) | Nil | Enumerated(_)
        )
    }

    /// `victoire_de(…)` or `match_nul()`.
    pub fn ends_game(&self) -> bool {
        matches!(self.kind, ExprKind::Builtin(builtin, _) if builtin.signature().outside == Outside::EndsGame)
    }

    /// Whether it names somewhere that a value can be stored.
    pub fn is_place(&self) -> bool {
        match &self.kind {
            ExprKind::Var(_) | ExprKind::Deref(_) | ExprKind::Fail(_) => true,
            ExprKind::Index(base, _) | ExprKind::Field(base, _) => base.is_place(),
            _ => false,
        }
    }

    /// The variable that holds this place. A pointed-to value has none.
    pub fn root(&self) -> Option<Var> {
        match &self.kind {
            ExprKind::Index(base, _) | ExprKind::Field(base, _) => base.root(),
            _ => self.as_var(),
        }
    }

    pub fn children(&self) -> Children<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Field(only, _)
            | Deref(only)
            | Negate(only)
            | Not(only)
            | Within(only)
            | New(Some(only)) => smallvec![&**only],
            Index(left, right) | Arith(_, left, right) | Join(left, right) | In(left, right) => {
                smallvec![&**left, &**right]
            }
            And(left, right) | Or(left, right) | Xor(left, right) => smallvec![&**left, &**right],
            Conditional(parts) => parts.iter().collect(),
            Compare(first, rest) => std::iter::once(&**first)
                .chain(rest.iter().map(|link| &link.1))
                .collect(),
            List(items) | Tuple(items) | Record(items) | Call(_, items) | Builtin(_, items) => {
                items.iter().collect()
            }
            DefaultArray { bounds, item } => {
                let bounds: Children<&Expr> = match bounds {
                    Bounds::Open => smallvec![],
                    Bounds::Size(size) => smallvec![&**size],
                    Bounds::Range(low, high) => smallvec![&**low, &**high],
                };
                bounds.into_iter().chain(item.as_deref()).collect()
            }
            Int(_) | Real(_) | Text(_) | Bool(_) | Nil | Enumerated(_) => smallvec![],
            Var(_) | DefaultValue | New(None) | Fail(_) => smallvec![],
        }
    }

    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.children()
            .into_iter()
            .for_each(|child| child.walk(visit));
    }

    pub fn any(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    pub fn is_deeper_than(&self, depth: usize) -> bool {
        let mut children = self.children().into_iter();
        children.any(|child| depth == 0 || child.is_deeper_than(depth - 1))
    }

    /// Whether both are written alike, spacing and spelling aside.
    pub fn same_as(&self, other: &Expr) -> bool {
        use ExprKind::*;
        let same_head = match (&self.kind, &other.kind) {
            (Int(a), Int(b)) => a == b,
            (Real(a), Real(b)) => a == b,
            (Text(a), Text(b)) => a == b,
            (Bool(a), Bool(b)) => a == b,
            (Enumerated(a), Enumerated(b)) => a == b,
            (Var(a), Var(b)) => a == b,
            (Field(_, a), Field(_, b)) => a.key == b.key,
            (Arith(a, ..), Arith(b, ..)) => a == b,
            (Call(a, _), Call(b, _)) => a == b,
            (Builtin(a, _), Builtin(b, _)) => a == b,
            (Compare(_, a), Compare(_, b)) => {
                a.iter().map(|link| link.0).eq(b.iter().map(|link| link.0))
            }
            (Fail(_), _) => false,
            (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
        };
        same_head && {
            let (own, others) = (self.children(), other.children());
            own.len() == others.len() && own.iter().zip(others).all(|(a, b)| a.same_as(b))
        }
    }

    /// The `a` and `b` of `total + a + b` or of `a + total + b`, if that is its shape. A text that
    /// is written out before the total is a prefix, as in `"0" + minutes`.
    pub fn terms_added_to(&self, total: &Expr) -> Option<Vec<&Expr>> {
        let (mut sum, mut terms) = (self, Vec::new());
        while let ExprKind::Arith(Arith::Add, left, right) = &sum.kind {
            if left.same_as(total)
                || right.same_as(total) && !matches!(left.kind, ExprKind::Text(_))
            {
                terms.push(if left.same_as(total) { &**right } else { left });
                return Some(terms);
            }
            terms.push(right);
            sum = left;
        }
        None
    }

    /// Whether working it out may change a variable or a node.
    pub fn may_write(&self) -> bool {
        self.any(&|part| match &part.kind {
            ExprKind::Builtin(builtin, arguments) => {
                (0..arguments.len()).any(|index| builtin.changes(index))
            }
            other => matches!(other, ExprKind::Call(..)),
        })
    }

    /// Whether working it out may change something, or give another value the next time.
    pub fn has_effects(&self) -> bool {
        self.any(&|part| match part.kind {
            ExprKind::Builtin(builtin, _) => builtin.signature().has_effects(),
            ref other => matches!(other, ExprKind::Call(..) | ExprKind::New(_)),
        })
    }
}
