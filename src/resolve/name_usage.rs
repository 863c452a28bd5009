//! How a program uses its names, which tells what braces or a call mean beside them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::ast::{Expr, ExprKind, Name, Stmt, StmtKind};
use crate::syntax::visit;

pub struct NameUsage {
    indexed: FxHashSet<Rc<str>>,
    set_by_call: FxHashSet<Rc<str>>,
    numbers: FxHashSet<Rc<str>>,
    uses: FxHashMap<Rc<str>, usize>,
}

impl NameUsage {
    pub fn of(statements: &[Stmt]) -> NameUsage {
        let mut name_usage = NameUsage {
            indexed: FxHashSet::default(),
            set_by_call: FxHashSet::default(),
            numbers: FxHashSet::default(),
            uses: FxHashMap::default(),
        };
        for body in visit::bodies(statements) {
            visit::walk(body, &mut |statement| name_usage.learn(statement));
        }
        name_usage
    }

    /// `t[i]` or `t(i)` stands somewhere.
    pub fn is_indexed(&self, name: &Name) -> bool {
        self.indexed.contains(&name.key)
    }

    /// `t(i) ← 0` or `lire t(i)` stands somewhere.
    pub fn is_set_by_call(&self, name: &Name) -> bool {
        self.set_by_call.contains(&name.key)
    }

    /// `somme ← 0`, `somme ← somme(t)` or `pour indice de …` stands somewhere.
    pub fn holds_number(&self, name: &Name) -> bool {
        self.numbers.contains(&name.key)
    }

    /// How many times it stands in an expression or a place.
    pub fn uses(&self, name: &Name) -> usize {
        self.uses.get(&name.key).copied().unwrap_or(0)
    }

    fn learn(&mut self, statement: &Stmt) {
        let number = match &statement.kind {
            StmtKind::Assign { target, value } => {
                target.as_name().filter(|name| is_number_for(name, value))
            }
            StmtKind::For { counter, .. } => Some(&counter.name),
            _ => None,
        };
        self.numbers.extend(number.map(|name| name.key.clone()));
        let places = match &statement.kind {
            StmtKind::Read(places, _) => places.iter().collect(),
            other => Vec::from_iter(other.assigned_place()),
        };
        let calls = places
            .into_iter()
            .filter(|place| matches!(place.kind, ExprKind::Call(..)));
        self.set_by_call
            .extend(calls.filter_map(Expr::root).map(|name| name.key.clone()));
        for expression in statement.expressions() {
            expression.walk(&mut |part| {
                if let Some(name) = part.as_name() {
                    *self.uses.entry(name.key.clone()).or_default() += 1;
                }
                if matches!(part.kind, ExprKind::Index(..) | ExprKind::Call(..)) {
                    self.indexed
                        .extend(part.root().map(|name| name.key.clone()));
                }
            });
        }
    }
}

fn is_number_for(name: &Name, value: &Expr) -> bool {
    let calls_its_name = matches!(&value.kind, ExprKind::Call(callee, _) if callee.key == name.key);
    calls_its_name || value.as_small_int().is_some() || matches!(value.kind, ExprKind::Real(_))
}
