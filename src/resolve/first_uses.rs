//! What a routine does first with each name, which tells its own variables from the main program's.
//!
//! ```text
//! procédure compter(x)
//!   total ← total + x    // Read before it is set: the main program's.
//!   fini ← vrai          // Set and never read: the main program's.
//!   y ← x  écrire y      // Set, then read: the routine's own.
//! ```

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Resolver;
use super::builtins::Parameter;
use super::ir::{RoutineId, SlotId};
use crate::source::Span;
use crate::syntax::ast::{Bounds, Expr, ExprKind, Stmt, StmtKind, TypeExpr};

#[derive(Clone, Copy, PartialEq)]
enum FirstUse {
    /// Some read comes under no assignment.
    Reads,
    OnlySets,
    SetsThenReads,
}

#[derive(Default)]
struct FirstUses {
    found: FxHashMap<Rc<str>, FirstUse>,
    /// The names that a statement above may have set, on the way to the current one.
    set: FxHashSet<Rc<str>>,
    /// The same names, in order, so that a branch can take back its own.
    log: Vec<Rc<str>>,
    /// A name that is passed to a shared parameter is set if that parameter is set first.
    follows_calls: bool,
}

impl FirstUses {
    fn read(&mut self, key: &Rc<str>) {
        let first = self.found.entry(key.clone()).or_insert(FirstUse::Reads);
        *first = match self.set.contains(key) && *first != FirstUse::Reads {
            true => FirstUse::SetsThenReads,
            false => FirstUse::Reads,
        };
    }

    fn set(&mut self, key: &Rc<str>) {
        self.found.entry(key.clone()).or_insert(FirstUse::OnlySets);
        if self.set.insert(key.clone()) {
            self.log.push(key.clone());
        }
    }

    fn read_bounds(&mut self, bounds: &Bounds) {
        for end in bounds.expressions() {
            end.walk(&mut |part| {
                part.as_name()
                    .into_iter()
                    .for_each(|name| self.read(&name.key))
            });
        }
    }
}

impl Resolver<'_> {
    /// The folded names that a routine's body sets and then reads.
    pub fn working_names(&mut self, body: &[Stmt]) -> FxHashSet<Rc<str>> {
        let found = self.first_uses(body, true).into_iter();
        found
            .filter_map(|(key, first)| (first == FirstUse::SetsThenReads).then_some(key))
            .collect()
    }

    fn first_uses(&mut self, body: &[Stmt], follows_calls: bool) -> FxHashMap<Rc<str>, FirstUse> {
        let mut uses = FirstUses {
            follows_calls,
            ..FirstUses::default()
        };
        self.follow_block(body, &mut uses);
        uses.found
    }

    fn follow_block(&mut self, statements: &[Stmt], uses: &mut FirstUses) {
        for statement in statements {
            match &statement.kind {
                StmtKind::Repeat { body, .. } => {
                    self.follow_block(&body.statements, uses);
                    self.follow_statement(statement, uses);
                }
                StmtKind::Stepping { header, body } => {
                    self.follow_statement(&header.start, uses);
                    self.follow_statement(statement, uses);
                    self.follow_block(&body.statements, uses);
                    self.follow_statement(&header.advance, uses);
                }
                _ => {
                    self.follow_statement(statement, uses);
                    // No branch sees what another has set.
                    let (before, mut set_inside) = (uses.log.len(), Vec::new());
                    for block in statement.blocks() {
                        self.follow_block(&block.statements, uses);
                        for key in uses.log.split_off(before) {
                            uses.set.remove(&key);
                            set_inside.push(key);
                        }
                    }
                    set_inside.iter().for_each(|key| uses.set(key));
                }
            }
        }
    }

    /// Without the statements inside it.
    fn follow_statement(&mut self, statement: &Stmt, uses: &mut FirstUses) {
        let mut given = Vec::new();
        match &statement.kind {
            StmtKind::Update { .. } | StmtKind::Increment { .. } => {}
            _ => self.given_values(statement, &mut given),
        }
        let mut unread: FxHashSet<Span> = given.iter().map(|(name, _)| name.span).collect();
        // `total ← total + x` makes no use of a total that the routine has started.
        let calls_a_routine = |part: &Expr| match &part.kind {
            ExprKind::Call(name, _) | ExprKind::Method(_, name, _) => {
                self.routine_named(name).is_some()
            }
            _ => false,
        };
        let updated = statement
            .kind
            .assigned_place()
            .and_then(Expr::as_name)
            .filter(|name| {
                uses.set.contains(&name.key) && !statement.has_expression(&calls_a_routine)
            });
        match &statement.kind {
            // `ajouter(t, x)` changes `t`, and makes no use of it.
            StmtKind::Evaluate(Expr {
                kind: ExprKind::Call(callee, arguments),
                ..
            }) if self.routine_named(callee).is_none()
                && let Some(signature) = self.built_in(callee, arguments.len())
                && signature.parameters.get(0) == Some(Parameter::Changed)
                && !signature.gives_value() =>
            {
                unread.extend(
                    arguments
                        .first()
                        .and_then(Expr::as_name)
                        .map(|name| name.span),
                )
            }
            StmtKind::Resize(_, sizes) => sizes.iter().for_each(|size| uses.read_bounds(size)),
            StmtKind::Declare(declarations) => {
                for declaration in declarations {
                    for ty in std::iter::successors(declaration.ty.as_ref(), |ty| ty.inner()) {
                        if let TypeExpr::Array(bounds, _) = ty {
                            uses.read_bounds(bounds);
                        }
                    }
                }
            }
            _ => {}
        }
        for expression in statement.expressions() {
            expression.walk(&mut |part| match &part.kind {
                ExprKind::Call(callee, arguments)
                    if let Some(callee) = self.routine_named(callee) =>
                {
                    for (rank, argument) in arguments.iter().enumerate() {
                        if let Some(name) = argument
                            .as_name()
                            .filter(|name| unread.contains(&name.span))
                            && !(uses.follows_calls && self.sets_first(callee, rank.into()))
                        {
                            unread.remove(&name.span);
                        }
                    }
                }
                ExprKind::Name(name) if updated.is_some_and(|updated| updated.key == name.key) => {}
                // The call may be an element, as `t(i)` is.
                ExprKind::Call(name, _) if !uses.set.contains(&name.key) => {}
                ExprKind::Name(name) | ExprKind::Call(name, _) if !unread.contains(&name.span) => {
                    uses.read(&name.key)
                }
                _ => {}
            });
        }
        given.iter().for_each(|(name, _)| uses.set(&name.key));
    }

    fn sets_first(&mut self, callee: RoutineId, parameter: SlotId) -> bool {
        let source = self.program.routines[callee].source.clone();
        if !self.parameters_set_first.contains_key(&callee) {
            let uses = self.first_uses(&source.body.statements, false);
            let is_set_first = |parameter: &crate::syntax::ast::Parameter| {
                uses.get(&parameter.name.key)
                    .is_some_and(|first| *first != FirstUse::Reads)
            };
            let parameters = source.signature.parameters.iter();
            self.parameters_set_first
                .insert(callee, parameters.map(is_set_first).collect());
        }
        self.parameters_set_first[&callee].get(usize::from(parameter)) == Some(&true)
    }
}
