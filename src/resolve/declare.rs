//! Finds every type, routine and variable before any body is read, so that order does not matter.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::builtins::Parameter;
use super::ir::{NamedType, Routine, RoutineId, SlotId};
use super::mentions::Symbol;
use super::scope::{Origin, Scope};
use super::types::{Enumeration, Field, Kind, Record, Type};
use super::{Resolver, messages};
use crate::syntax::ast::{
    self, Declaration, ExprKind, Mode, Name, Stmt, StmtKind, TypeDefinition, TypeExpr,
};
use crate::syntax::visit::{self, walk};

impl Resolver<'_> {
    /// Returns the routines that it has declared.
    pub fn declare_all(&mut self, statements: &[Stmt]) -> Vec<RoutineId> {
        let changes_every_routine = self.changes_every_routine(statements);
        let mut definitions = Vec::new();
        for body in visit::bodies(statements) {
            walk(body, &mut |statement| {
                if let StmtKind::DefineType(name, definition) = &statement.kind {
                    definitions.push((name, definition));
                }
            });
        }
        definitions.retain(|(name, definition)| self.name_type(name, definition));
        self.name_routines(statements);
        let declared = self.name_variables(statements);
        for (name, definition) in definitions {
            self.define_type(name, definition);
        }
        self.type_variables(declared);
        let routines = match changes_every_routine {
            true => self.program.written_routines().map(|(id, _)| id).collect(),
            false => self.stale_routines(statements),
        };
        if self.interactive {
            self.drop_comprehensions(&routines);
        }
        self.program.settled_globals = self.program.globals.variables.len();
        for &index in &routines {
            self.declare_routine(index);
        }
        self.routine = None;
        // The bounds of a type are worked out where it is used, not where it is defined.
        self.program
            .globals
            .variables
            .iter_mut()
            .for_each(|variable| variable.usage.early_read = None);
        routines
    }

    fn name_type(&mut self, name: &Name, definition: &TypeDefinition) -> bool {
        if self.program.named_types.contains_key(&name.key) && !self.interactive {
            self.report(messages::defined_twice(name.span, name));
            return false;
        }
        self.define(name, Symbol::Type(name.span));
        self.program.aliases.remove(&name.key);
        let types = &mut self.program.types;
        let named = match definition {
            TypeDefinition::Alias(ty) => {
                self.program.aliases.insert(name.key.clone(), ty.clone());
                NamedType::Waiting(name.clone(), ty.clone())
            }
            TypeDefinition::Record(_) => {
                let ty = types.intern(Kind::Record(types.records.next_key()));
                types.records.push(Record {
                    name: name.clone(),
                    ty,
                    fields: vec![],
                });
                NamedType::Ready(
                    name.clone(),
                    ty,
                    Some(super::ir::Expr::new(
                        super::ir::ExprKind::DefaultValue,
                        ty,
                        name.span,
                    )),
                )
            }
            TypeDefinition::Enumeration(values) => {
                let texts = values.iter().map(|value| value.text.clone()).collect();
                let ty = types.intern(Kind::Enumeration(types.enumerations.next_key()));
                types.enumerations.push(Enumeration {
                    name: name.clone(),
                    ty,
                    values: texts,
                });
                for (rank, value) in values.iter().enumerate() {
                    self.define(value, Symbol::Value(ty, rank as u32));
                    if self
                        .program
                        .enumerated
                        .insert(value.key.clone(), (ty, rank as u32))
                        .is_some()
                        && !self.interactive
                    {
                        self.report(messages::defined_twice(value.span, value));
                    }
                }
                NamedType::Ready(name.clone(), ty, None)
            }
        };
        self.program.named_types.insert(name.key.clone(), named);
        true
    }

    fn define_type(&mut self, name: &Name, definition: &TypeDefinition) {
        let (own, _) = self.named_type(name);
        if let TypeDefinition::Alias(written) = definition {
            self.mention_bounds(Some(written));
        }
        let (TypeDefinition::Record(declarations), Kind::Record(index)) =
            (definition, self.program.types.kind(own))
        else {
            return;
        };
        let mut fields: Vec<Field> = Vec::new();
        for declaration in declarations {
            let (ty, default_value) =
                self.declared_type(declaration.ty.as_ref(), declaration.name.span);
            if ty == own {
                self.report(messages::record_holds_itself(declaration.name.span, name));
            } else if fields
                .iter()
                .any(|field| field.name.text == declaration.name.text)
            {
                self.report(messages::defined_twice(
                    declaration.name.span,
                    &declaration.name,
                ));
            }
            let default_value = declaration
                .value
                .as_ref()
                .map(|value| self.value_for(value, ty))
                .or(default_value)
                .inspect(|value| self.program.number(value));
            self.mention_bounds(declaration.ty.as_ref());
            self.define(&declaration.name, Symbol::Field(own, fields.len()));
            fields.push(Field {
                name: declaration.name.clone(),
                ty,
                default_value,
                width: declaration.ty.as_ref().and_then(TypeExpr::width),
                interval: self.interval_in(declaration.ty.as_ref()),
            });
        }
        self.program.types.records[index].fields = fields;
    }

    fn name_routines(&mut self, statements: &[Stmt]) {
        for (_, source) in visit::routines(statements) {
            let name = &source.signature.name;
            let routine = Rc::new(Routine {
                parameters: self.modes(source).into(),
                ..Routine::new(Rc::new(source.clone()))
            });
            match self.program.routine_names.get(&name.key) {
                Some(&index) if self.interactive => self.program.routines[index] = routine,
                Some(&index) => {
                    let first = self.program.routines[index].name.span;
                    self.report(
                        messages::defined_twice(name.span, name)
                            .label(first, messages::FIRST_DEFINITION),
                    );
                }
                None => {
                    let id = self.program.routines.push_and_get_key(routine);
                    self.program.routine_names.insert(name.key.clone(), id);
                    self.define(name, Symbol::Routine(id));
                }
            }
        }
    }

    pub fn declare_routine(&mut self, index: RoutineId) {
        self.routine = Some(index);
        self.program.routine_mut(index).scope = Scope::default();
        let source = self.program.routines[index].source.clone();
        let signature = &source.signature;
        for parameter in &signature.parameters {
            if self.scope().exact(&parameter.name).is_some() {
                self.report(messages::defined_twice(
                    parameter.name.span,
                    &parameter.name,
                ));
            }
            let ty = self.parameter_type(parameter.ty.as_ref());
            let slot = self.scope_mut().add(&parameter.name, ty, Origin::Parameter);
            self.scope_mut().variables[slot].interval = self.interval_in(parameter.ty.as_ref());
        }
        for (slot, parameter) in signature.parameters.iter().enumerate() {
            self.scope_mut().variables[SlotId::from(slot)].low_bounds =
                self.low_bounds(parameter.ty.as_ref());
            self.mention_bounds(parameter.ty.as_ref());
        }
        self.mention_bounds(signature.result.as_ref());
        let declared = self.name_variables(&source.body.statements);
        self.type_variables(declared);
        let result = self.type_only(signature.result.as_ref());
        let by_name = self
            .scope()
            .find(&signature.name)
            .filter(|&slot| self.scope().variables[slot].origin == Origin::Assigned);
        if let Some(slot) = by_name {
            self.scope_mut().variables[slot].ty = result;
        }
        let mut returns = signature.result.is_some() || signature.is_function && by_name.is_some();
        walk(&source.body.statements, &mut |statement| {
            returns |= matches!(statement.kind, StmtKind::Return(Some(_)))
        });
        self.program.routine_mut(index).result = returns.then_some(result);
    }

    /// Adds the current scope's variables, and returns each declaration with its slot.
    fn name_variables<'s>(
        &mut self,
        statements: &'s [Stmt],
    ) -> Vec<(&'s Declaration, SlotId, bool)> {
        let (mut declarations, mut counters, mut given) = (Vec::new(), Vec::new(), Vec::new());
        walk(statements, &mut |statement| {
            match &statement.kind {
                StmtKind::Declare(each) => declarations.extend(each),
                StmtKind::For { counter, .. } => counters.push(&counter.name),
                StmtKind::ForEach { item, .. } => {
                    counters.extend(item.unpacked().into_iter().filter_map(ast::Expr::as_name))
                }
                _ => {}
            }
            self.given_values(statement, &mut given);
        });
        let declared = declarations.into_iter().map(|declaration| {
            self.note_declared(declaration);
            let origin = if declaration.constant {
                Origin::Constant
            } else {
                Origin::Declared
            };
            let earlier = self.scope().exact(&declaration.name);
            let slot = earlier
                .unwrap_or_else(|| self.scope_mut().add(&declaration.name, Type::ANY, origin));
            let is_anew = earlier.is_some() && self.is_at_the_prompt();
            if is_anew {
                self.scope_mut().variables[slot].origin = origin;
            }
            (declaration, slot, earlier.is_none() || is_anew)
        });
        let declared = declared.collect();
        for name in counters {
            let is_undeclared =
                |slot: &SlotId| self.scope().variables[*slot].origin == Origin::Assigned;
            if self.scope().exact(name).is_none()
                && !self.scope().similar(name).iter().any(is_undeclared)
            {
                self.scope_mut().add(name, Type::ANY, Origin::Counter);
            }
        }
        let (mut warned, mut working) = (FxHashSet::default(), None);
        for (name, whole) in given {
            let global = self.program.globals.find(name);
            let is_taken_outside =
                global.is_some() || self.program.enumerated.contains_key(&name.key);
            if let Some(routine) = self
                .routine
                .filter(|_| is_taken_outside && self.scope().find(name).is_none())
            {
                let is_working = working
                    .get_or_insert_with(|| self.working_names(statements))
                    .contains(&name.key);
                let is_result = self.program.routines[routine].name.key == name.key;
                if is_working && self.program.is_undeclared_in_import(name) {
                    self.scope_mut().add(name, Type::ANY, Origin::Assigned);
                } else if !is_working && !is_result && self.program.import_at(name.span).is_none() {
                    continue;
                }
            }
            self.name_assigned(name, whole, &mut warned);
        }
        declared
    }

    fn name_assigned(&mut self, name: &Name, whole: bool, warned: &mut FxHashSet<Rc<str>>) {
        if let Some(slot) = self.scope().find(name) {
            let known = &self.scope().variables[slot];
            let is_undeclared = matches!(known.origin, Origin::Assigned | Origin::Counter);
            let is_global = self.routine.is_some()
                && !self.program.is_undeclared_in_import(name)
                && self.program.globals.exact(name).is_some();
            let is_respelled = whole && is_undeclared && !is_global && known.name.text != name.text;
            if is_respelled && warned.insert(name.text.clone()) {
                let known = known.name.clone();
                let problem = match self.spellings().may_be_two(name, &known) {
                    true => messages::one_or_two_variables(name.span, name, &known),
                    false => messages::two_spellings(name.span, name, &known),
                };
                self.report(problem);
            }
            return;
        }
        let global = self
            .program
            .globals
            .find(name)
            .map(|slot| &self.program.globals.variables[slot]);
        let is_result = self
            .routine
            .is_some_and(|index| self.program.routines[index].name.key == name.key);
        let (is_shared, shadows) = (
            global.is_some_and(|global| global.is_declared() || !whole),
            global.is_some(),
        );
        let is_routine = self.program.routine_names.contains_key(&name.key);
        let is_taken =
            is_shared || self.program.enumerated.contains_key(&name.key) || is_routine && !whole;
        if is_result && whole || !is_taken {
            let scope = if whole {
                self.scope_mut()
            } else {
                &mut self.program.globals
            };
            let slot = scope.add(name, Type::ANY, Origin::Assigned);
            scope.variables[slot].shadows = shadows && !is_result;
        }
    }

    /// The names that a statement gives a value, and whether it sets the whole variable itself.
    pub fn given_values<'s>(&mut self, statement: &'s Stmt, given: &mut Vec<(&'s Name, bool)>) {
        let target = |place: &'s ast::Expr| {
            let mut base = place;
            while let ExprKind::Index(inner, _) = &base.kind {
                base = inner;
            }
            given.extend(base.as_name().map(|name| (name, place.as_name().is_some())));
        };
        match &statement.kind {
            StmtKind::Assign { target: place, .. }
            | StmtKind::Update { target: place, .. }
            | StmtKind::Increment { target: place, .. } => {
                place.unpacked().into_iter().for_each(target)
            }
            // In `lire(f, x)`, a file that the main program opened stays the main program's.
            StmtKind::Read(places, _) => {
                let is_file = |place: &ast::Expr| {
                    place.as_name().is_some_and(|name| {
                        self.files.contains_key(&name.key)
                            && self.program.globals.find(name).is_some()
                    })
                };
                places
                    .iter()
                    .filter(|place| !is_file(place))
                    .for_each(target);
            }
            StmtKind::Resize(place, _) => given.extend(place.as_name().map(|name| (name, false))),
            // Declared names and counters are named apart.
            StmtKind::Declare(_) | StmtKind::For { .. } | StmtKind::ForEach { .. } => {}
            StmtKind::DefineType(..)
            | StmtKind::Routine(_)
            | StmtKind::Import(_)
            | StmtKind::FirstIndex(_)
            | StmtKind::Notation(_) => {}
            StmtKind::Write { .. }
            | StmtKind::Evaluate(_)
            | StmtKind::If { .. }
            | StmtKind::Switch { .. } => {}
            StmtKind::While(_)
            | StmtKind::Repeat { .. }
            | StmtKind::Times { .. }
            | StmtKind::Stepping { .. } => {}
            StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Stop => {}
        }
        for expression in statement.expressions() {
            expression.walk(&mut |part| {
                let ExprKind::Call(callee, arguments) = &part.kind else {
                    return;
                };
                for (index, argument) in arguments.iter().enumerate() {
                    let routine = self
                        .routine_named(callee)
                        .map(|id| &self.program.routines[id]);
                    let parameter = self.built_in(callee, arguments.len())
                        .and_then(|signature| signature.parameters.get(index));
                    let is_output = match routine {
                        Some(routine) => {
                            routine.parameters.get(SlotId::from(index)) == Some(&Mode::Shared)
                        }
                        None => parameter.is_some_and(Parameter::is_output),
                    };
                    let name = argument.as_name().filter(|_| is_output);
                    if let Some(file) = name.filter(|_| parameter == Some(Parameter::Channel)) {
    let is_binary = |mode: &ast::Expr| matches!(&mode.kind, ExprKind::Text(mode) if mode.ends_with('b'));
    self.files.insert(file.key.clone(), arguments.last().is_some_and(is_binary));
}
                    given
                        .extend(name.map(|name| (name, self.program.globals.find(name).is_none())));
                }
            });
        }
    }

    fn type_variables(&mut self, declared: Vec<(&Declaration, SlotId, bool)>) {
        for (declaration, slot, is_first) in declared {
            let ty = match (
                &declaration.ty,
                declaration.value.as_ref().filter(|_| declaration.constant),
            ) {
                (None, Some(value)) => literal_type(value),
                (ty, _) => self.type_only(ty.as_ref()),
            };
            let interval = self.interval_in(declaration.ty.as_ref());
            let variable = &mut self.scope_mut().variables[slot];
            variable.interval = interval;
            variable.small_value = declaration
                .value
                .as_deref()
                .filter(|_| declaration.constant)
                .and_then(ast::Expr::as_small_int);
            variable.width = declaration.ty.as_ref().and_then(TypeExpr::width);
            // `procédure p(a)` or `Entrée : a`, then `a : entier` among the variables.
            let gives_type = variable.ty == Type::ANY
                && variable.origin != Origin::Constant
                && !declaration.constant;
            let changes_type = variable.ty != ty && ty != Type::ANY;
            let is_constant = declaration.constant || variable.origin == Origin::Constant;
            if is_first || gives_type {
                variable.ty = ty;
            } else if changes_type || is_constant {
                let first = variable.name.span;
                self.report(
                    messages::declared_twice(declaration.name.span, &declaration.name)
                        .label(first, messages::FIRST_DECLARATION),
                );
            }
        }
    }
}

fn literal_type(value: &ast::Expr) -> Type {
    match value.kind {
        ExprKind::Int(_) => Type::INTEGER,
        ExprKind::Real(_) => Type::REAL,
        ExprKind::Text(_) => Type::TEXT,
        ExprKind::Bool(_) => Type::BOOLEAN,
        _ => Type::ANY,
    }
}
