//! What a name refers to, and the record of who reads and writes each variable.

use super::builtins::{self, Signature};
use super::ir::{Expr, ExprKind, Program, RoutineId, SlotId, Var, VariableId};
use super::mentions::Symbol;
use super::scope::{Origin, Scope, Variable};
use super::types::Type;
use super::{Resolver, failed, messages};
use crate::diagnostic::{Diagnostic, Fix, nearest};
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::{Name, TypeExpr};
use crate::syntax::keywords::{self, Class, Keyword};
use crate::syntax::{foreign_word, type_before_name};

impl Program {
    /// The routine's own, or else the main program's.
    pub fn variable_named(&self, routine: Option<RoutineId>, name: &Name) -> Option<VariableId> {
        let (scope, globals) = (self.scope(routine), &self.globals);
        let own = |slot| VariableId {
            owner: routine,
            slot,
        };
        // The main program's `N` stays reachable beside a parameter `n`.
        let declared_outside = || {
            globals.exact(name).filter(|&slot| {
                globals.variables[slot].is_declared() && !self.is_undeclared_in_import(name)
            })
        };
        scope
            .exact(name)
            .map(own)
            .or_else(|| declared_outside().map(VariableId::global))
            .or_else(|| scope.find(name).map(own))
            .or_else(|| globals.find(name).map(VariableId::global))
    }
}

impl Resolver<'_> {
    pub fn scope(&self) -> &Scope {
        self.program.scope(self.routine)
    }

    pub fn scope_mut(&mut self) -> &mut Scope {
        match self.routine {
            Some(index) => &mut self.program.routine_mut(index).scope,
            None => &mut self.program.globals,
        }
    }

    pub fn variable(&self, var: Var) -> &Variable {
        self.program.variable(self.routine, var)
    }

    fn variable_mut(&mut self, var: Var) -> &mut Variable {
        let scope = if var.global {
            &mut self.program.globals
        } else {
            self.scope_mut()
        };
        &mut scope.variables[var.slot]
    }

    pub fn own(&self, slot: SlotId) -> Var {
        Var {
            global: self.routine.is_none(),
            slot,
        }
    }

    pub fn hidden(&mut self, purpose: &str, span: Span) -> Var {
        let slot = self
            .scope_mut()
            .add(&Name::new(purpose, span), Type::ANY, Origin::Hidden);
        self.own(slot)
    }

    pub fn find(&self, name: &Name) -> Option<Var> {
        let id = self.program.variable_named(self.routine, name)?;
        Some(id.as_var())
    }

    /// The variable of this name, with a word of warning if it could have been another.
    pub fn lookup(&mut self, name: &Name) -> Option<Expr> {
        let var = self.find(name)?;
        self.mention_variable(name, var);
        let found = self.variable(var).name.clone();
        if found.text != name.text {
            let scope = self.program.scope(self.routine.filter(|_| !var.global));
            if let [first, second, ..] = scope.similar(name) {
                let (first, second) = (
                    &scope.variables[*first].name,
                    &scope.variables[*second].name,
                );
                return Some(self.fail(messages::ambiguous_name(name.span, name, first, second)));
            }
            if !var.global
                && self.program.globals.exact(name).is_some()
                && !self.program.is_undeclared_in_import(name)
                && self.silenced.insert(name.text.clone())
            {
                let problem = match self.spellings().is_read(&found) {
                    true => messages::one_or_two_variables(name.span, name, &found),
                    false => messages::two_spellings(name.span, name, &found),
                };
                self.report(problem);
            }
        }
        Some(self.var(var, name.span))
    }

    pub fn var(&self, var: Var, span: Span) -> Expr {
        Expr::new(ExprKind::Var(var), self.variable(var).ty, span)
    }

    /// A name used as a value.
    pub fn name(&mut self, name: &Name) -> Expr {
        if let Some(found) = self.lookup(name) {
            self.note_read(&found);
            return found;
        }
        if let Some(&(ty, rank)) = self.program.enumerated.get(&name.key) {
            self.mention(name, [Symbol::Value(ty, rank)]);
            return Expr::new(ExprKind::Enumerated(rank), ty, name.span);
        }
        let is_bare_builtin = builtins::lookup(&name.key).is_some_and(Signature::needs_no_brackets);
        if is_bare_builtin || self.program.routine_names.contains_key(&name.key) {
            return self.call(name, &[], name.span, true);
        }
        self.unknown_variable(name)
    }

    pub fn unknown_variable(&mut self, name: &Name) -> Expr {
        self.unknown(name, |this| {
            let variables = this
                .scope()
                .visible()
                .chain(this.program.globals.visible())
                .map(|(_, variable)| &*variable.name.text);
            let values = this
                .program
                .types
                .enumerations
                .iter()
                .flat_map(|each| &each.values)
                .map(|value| &**value);
            let owner = this
                .program
                .routines
                .iter()
                .find(|routine| routine.scope.find(name).is_some());
            if let Some(written) = this.taken_for_a_type(name) {
                return type_before_name(written, name);
            }
            if this.program.named_types.contains_key(&name.key) {
                return messages::type_as_variable(name.span, name);
            }
            // Other foreign words, such as `input`, are likely names.
            if let Some((error, Keyword::Nil)) = foreign_word(&name.key, name.span) {
                return error;
            }
            // `lire notte`, then `note` everywhere: the slip is in the name that stands only once.
            let is_alone = |variable: &&Variable| {
                variable.origin == Origin::Assigned && this.name_usage().uses(&variable.name) == 1
            };
            let alone = this
                .scope()
                .visible()
                .map(|(_, variable)| variable)
                .filter(is_alone);
            if owner.is_none()
                && this.name_usage().uses(name) > 1
                && let Some(error) =
                    blame_slip(messages::unknown_variable(name.span, name), name, alone)
            {
                return error;
            }
            match owner {
                Some(owner) => messages::local_elsewhere(name.span, name, &owner.name),
                None => messages::unknown_variable(name.span, name)
                    .suggest_name(&name.text, variables.chain(values).chain(["vrai", "faux"])),
            }
        })
    }

    /// `fonction f(entier : n)` has a parameter `entier`, whose type is `n`.
    fn taken_for_a_type(&self, name: &Name) -> Option<Span> {
        let parameters = &self.program.routines[self.routine?]
            .source
            .signature
            .parameters;
        let is_type_word = |word: &Name| {
            keywords::lookup(&word.key).is_some_and(|keyword| keyword.has(Class::StartsType))
        };
        parameters
            .iter()
            .filter(|parameter| is_type_word(&parameter.name))
            .find_map(|parameter| match &parameter.ty {
                Some(TypeExpr::Named(ty)) if ty.key == name.key => Some(ty.span),
                _ => None,
            })
    }

    /// Reports an unknown name once. In the REPL, a routine may wait for it.
    pub fn unknown(&mut self, name: &Name, explain: impl FnOnce(&Self) -> Diagnostic) -> Expr {
        if self.interactive && self.routine.is_some() {
            return failed(explain(self));
        }
        // Looking for a near spelling is slow, and no more errors will be shown.
        let has_said_enough = self.diagnostics.len() > 4 * limits::REPORTED_PROBLEMS
            && self.diagnostics.iter().rev().any(Diagnostic::is_error);
        if has_said_enough || !self.silenced.insert(name.key.clone()) {
            return failed(messages::unknown_variable(name.span, name));
        }
        self.fail(explain(self))
    }

    pub fn note_read(&mut self, place: &Expr) {
        let Some(var) = place.root() else { return };
        let is_in_order = self.loops.is_empty() && var.global == self.routine.is_none();
        let usage = &mut self.variable_mut(var).usage;
        usage.first_read.get_or_insert(place.span);
        if usage.writes == 0 && is_in_order {
            usage.early_read.get_or_insert(place.span);
        }
    }

    /// Records that a place may get a value here.
    pub fn note_possible_write(&mut self, place: &Expr) {
        let Some(var) = place.root() else { return };
        let in_routine = self.routine.is_some();
        let usage = &mut self.variable_mut(var).usage;
        usage.writes += 1;
        usage.written_by_routine |= in_routine && var.global;
    }

    pub fn note_update(&mut self, target: &Expr, value: &Expr) {
        let is_calculation = matches!(value.kind, ExprKind::Arith(..) | ExprKind::Join(..));
        let Some(var) = target.as_var().filter(|_| is_calculation) else {
            return;
        };
        if let Some(own) = value
            .children()
            .into_iter()
            .find(|operand| operand.as_var() == Some(var))
        {
            let usage = &mut self.variable_mut(var).usage;
            usage.updates += 1;
            usage.first_update.get_or_insert(own.span);
        }
    }

    pub fn note_write(&mut self, place: &Expr) {
        let Some(var) = place.root() else { return };
        self.note_possible_write(place);
        let name = self.variable(var).name.clone();
        if self.variable(var).origin == Origin::Constant {
            self.report(
                messages::constant_changed(place.span, &name)
                    .label(name.span, messages::CONSTANT_DEFINED_HERE),
            );
        }
        let counting = self.loops.iter_mut().find(|open| open.counter == Some(var));
        if let Some(open) = counting.filter(|_| place.as_var().is_some()) {
            open.counter_changes = true;
            self.report(messages::counter_changed(place.span, name));
        }
    }
}

/// `error` is about a name that gets no value. Its fix is to respell one of the `suspects`.
pub fn blame_slip<'v>(
    error: Diagnostic,
    meant: &Name,
    suspects: impl Iterator<Item = &'v Variable>,
) -> Option<Diagnostic> {
    let names: Vec<&Name> = suspects.map(|suspect| &suspect.name).collect();
    let near = nearest(&meant.text, names.iter().map(|name| &*name.text))?;
    let slip = names.iter().find(|name| *name.text == *near)?;
    let error = error
        .hint(messages::misspelt_elsewhere(near, &meant.text))
        .label(slip.span, messages::MISSPELT_HERE);
    Some(error.with_fix(Fix::replace(slip.span, &*meant.text)))
}
