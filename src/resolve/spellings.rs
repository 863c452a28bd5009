//! `N` and `n` in one body. Case does not matter, so they are one variable, unless their author
//! may well have meant two: the program is then refused.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Resolver;
use crate::source::Span;
use crate::syntax::ast::{Name, Stmt, StmtKind};
use crate::syntax::visit::walk;

#[derive(Default)]
struct Spelling {
    is_set_first: bool,
    is_read: bool,
    /// It is read while the value is one that another spelling was given.
    is_overwritten: bool,
}

/// By their exact text.
#[derive(Default)]
pub struct NameSpellings(FxHashMap<Rc<str>, Spelling>);

impl NameSpellings {
    pub fn is_read(&self, name: &Name) -> bool {
        self.0
            .get(&name.text)
            .is_some_and(|spelling| spelling.is_read)
    }

    /// Whether each would work as a variable of its own, and give another result.
    pub fn may_be_two(&self, first: &Name, second: &Name) -> bool {
        let (Some(first), Some(second)) = (self.0.get(&first.text), self.0.get(&second.text))
        else {
            return false;
        };
        [first, second]
            .iter()
            .all(|each| each.is_set_first && each.is_read)
            && (first.is_overwritten || second.is_overwritten)
    }
}

impl Resolver<'_> {
    /// Those of the current body. Few programs need them.
    pub fn spellings(&mut self) -> &NameSpellings {
        if !self.spellings.contains_key(&self.routine) {
            let source = self
                .routine
                .map(|id| self.program.routines[id].source.clone());
            let statements = source
                .as_ref()
                .map_or(self.statements, |source| &source.body.statements);
            let found = self.spellings_in(statements);
            self.spellings.insert(self.routine, found);
        }
        &self.spellings[&self.routine]
    }

    fn spellings_in(&mut self, statements: &[Stmt]) -> NameSpellings {
        let (mut all, mut last_set) = (
            NameSpellings::default(),
            FxHashMap::<Rc<str>, Rc<str>>::default(),
        );
        walk(statements, &mut |statement| {
            let mut given = Vec::new();
            match &statement.kind {
                StmtKind::For { counter, .. } => given.push((&counter.name, true)),
                StmtKind::Update { .. } | StmtKind::Increment { .. } => {}
                _ => self.given_values(statement, &mut given),
            }
            let places: FxHashSet<Span> = given.iter().map(|(name, _)| name.span).collect();
            for expression in statement.expressions() {
                expression.walk(&mut |part| {
                    if let Some(name) = part.as_name().filter(|name| !places.contains(&name.span)) {
                        let spelling = all.0.entry(name.text.clone()).or_default();
                        spelling.is_read = true;
                        spelling.is_overwritten |= last_set
                            .get(&name.key)
                            .is_some_and(|text| *text != name.text);
                    }
                });
            }
            for (name, _) in given {
                let first = Spelling {
                    is_set_first: true,
                    ..Spelling::default()
                };
                all.0.entry(name.text.clone()).or_insert(first);
                last_set.insert(name.key.clone(), name.text.clone());
            }
        });
        all
    }
}
