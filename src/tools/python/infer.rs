//! Finds what each variable may hold, by letting values flow until nothing changes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ty::{Traits, Ty};
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Bounds, Expr, ExprKind, Program, Stmt, StmtKind, Var};
use crate::resolve::types::Type;
use crate::syntax::ast::{Arith, Compare, Mode, Name};

/// A variable, with the routine that owns it.
pub type Owned = (Option<usize>, u32);

pub fn owned(routine: Option<usize>, var: Var) -> Owned {
    (routine.filter(|_| !var.global), var.slot)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Variable(Owned),
    Result(usize),
    Field(Type, usize),
}

pub struct Inference<'a> {
    program: &'a Program,
    held: FxHashMap<Holder, Ty>,
    /// Undeclared variables that are only used as numbers, so that `lire` can only give them one.
    numeric: FxHashSet<Owned>,
    has_changed: bool,
    /// A variable without a type yet may still get one from further down.
    is_first_pass: bool,
}

impl<'a> Inference<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut inference = Inference {
            program,
            held: FxHashMap::default(),
            numeric: numeric_variables(program),
            has_changed: true,
            is_first_pass: true,
        };
        inference.settle();
        (inference.has_changed, inference.is_first_pass) = (true, false);
        // Nothing calls these routines, so anything may.
        for (index, routine) in program.routines.iter().enumerate() {
            for slot in 0..routine.parameters.len() as u32 {
                if !inference.held.contains_key(&Holder::Variable((Some(index), slot))) {
                    inference.give(Holder::Variable((Some(index), slot)), &Ty::Any);
                }
            }
        }
        inference.settle();
        inference
    }

    fn settle(&mut self) {
        let program = self.program;
        while std::mem::take(&mut self.has_changed) {
            for record in &program.types.records {
                for (index, blank) in record
                    .fields
                    .iter()
                    .enumerate()
                    .filter_map(|(index, field)| Some((index, field.blank.as_ref()?)))
                {
                    self.give(Holder::Field(record.ty, index), &self.of(None, blank));
                }
            }
            for (routine, body) in program.bodies() {
                body.walk(&mut |statement| self.statement(routine, statement));
            }
        }
    }

    fn declared(&self, holder: Holder) -> Type {
        match holder {
            Holder::Variable((routine, slot)) => self.program.scope(routine).variables[slot as usize].ty,
            Holder::Result(routine) => self.program.routines[routine].result.unwrap_or(Type::ANY),
            Holder::Field(record, index) => {
                self.program.types.record(record).map_or(Type::ANY, |record| record.fields[index].ty)
            }
        }
    }

    fn get(&self, holder: Holder) -> Ty {
        self.held
            .get(&holder)
            .cloned()
            .unwrap_or_else(|| Ty::declared(&self.program.types, self.declared(holder), &Ty::Never))
    }

    fn give(&mut self, holder: Holder, value: &Ty) {
        let new = self.get(holder).join(&value.stored_as(&self.program.types, self.declared(holder)));
        self.has_changed |= self.held.insert(holder, new.clone()) != Some(new);
    }

    pub fn variable(&self, variable: Owned) -> Ty {
        self.get(Holder::Variable(variable))
    }

    pub fn result(&self, routine: usize) -> Ty {
        self.get(Holder::Result(routine))
    }

    pub fn field(&self, record: Type, index: usize) -> Ty {
        self.get(Holder::Field(record, index))
    }

    /// The fields that `base.name` may be.
    pub fn fields(&self, base: &Ty, name: &Name) -> Vec<(Type, usize)> {
        let known = if let Ty::Pointer(target) = base { target } else { base };
        let records = self
            .program
            .types
            .records
            .iter()
            .filter(|record| !matches!(known, Ty::Record(ty) if *ty != record.ty));
        records.filter_map(|record| Some((record.ty, record.position(name)?))).collect()
    }

    /// What `lire` gives this place.
    pub fn read_into(&self, routine: Option<usize>, place: &Expr) -> Ty {
        match self.enforced(routine, place) {
            Ty::Any if place.root().is_some_and(|var| self.numeric.contains(&owned(routine, var))) => {
                Ty::Number
            }
            Ty::Any => Ty::Simple,
            declared => declared,
        }
    }

    /// The type that a place converts its values to. A parameter without a type may reach a typed array.
    pub fn enforced(&self, routine: Option<usize>, place: &Expr) -> Ty {
        match &place.kind {
            _ if place.ty != Type::ANY => Ty::declared(&self.program.types, place.ty, &Ty::Any),
            ExprKind::Index(base, _) if self.of(routine, base).traits().is_typed => self.of(routine, place),
            ExprKind::Field(base, name)
                if let [(record, index)] = self.fields(&self.of(routine, base), name)[..] =>
            {
                Ty::declared(&self.program.types, self.declared(Holder::Field(record, index)), &Ty::Any)
            }
            _ => Ty::Any,
        }
    }

    fn statement(&mut self, routine: Option<usize>, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Declare(var, Some(blank)) => {
                self.give(Holder::Variable(owned(routine, *var)), &self.of(routine, blank))
            }
            StmtKind::Assign { pins, target, value, .. } => {
                for pin in pins {
                    self.give(Holder::Variable(owned(routine, pin.var)), &self.of(routine, &pin.value));
                }
                self.store(routine, target, self.of(routine, value))
            }
            StmtKind::Resize { target, blank } => self.store(routine, target, self.of(routine, blank)),
            StmtKind::Read(targets) => targets.iter().for_each(|target| self.read(routine, target)),
            StmtKind::For(counted) => {
                let (from, step) = (
                    self.of(routine, &counted.from),
                    counted.step.as_ref().map_or(Ty::Int, |step| self.of(routine, step)),
                );
                let next = if matches!(from, Ty::Text | Ty::Enumeration(_)) {
                    from.clone()
                } else {
                    arithmetic(Arith::Sub, &from, &step)
                };
                self.store(routine, &counted.counter, from.join(&next));
            }
            StmtKind::ForEach(each) => match self.of(routine, &each.items) {
                Ty::Dictionary(keys, _) => self.store(routine, &each.item, *keys),
                other => self.store(routine, &each.item, other.item()),
            },
            StmtKind::Return(Some(value)) => routine
                .into_iter()
                .for_each(|index| self.give(Holder::Result(index), &self.of(routine, value))),
            StmtKind::Declare(_, None)
            | StmtKind::Write { .. }
            | StmtKind::Evaluate(_)
            | StmtKind::Show(_) => {}
            StmtKind::If { .. } | StmtKind::While(_) | StmtKind::Repeat { .. } => {}
            StmtKind::Return(None) | StmtKind::Break | StmtKind::Continue | StmtKind::Stop => {}
        }
        statement
            .expressions()
            .into_iter()
            .for_each(|each| each.walk(&mut |part| self.effects(routine, part)));
    }

    fn read(&mut self, routine: Option<usize>, target: &Expr) {
        if self.of(routine, target) != Ty::File && !self.is_opened(routine, target) {
            self.store(routine, target, self.read_into(routine, target));
        }
    }

    /// Whether `ouvrir` gives it a file, which may not have flowed here yet.
    fn is_opened(&self, routine: Option<usize>, target: &Expr) -> bool {
        let comes_from_outside =
            |var: Var| var.global && routine.is_some() || self.mode(routine, var).is_some();
        target.as_var().is_some_and(comes_from_outside)
            && self.of(routine, target) == Ty::Never
            && self.is_first_pass
    }

    /// `None` unless it is a parameter.
    fn mode(&self, routine: Option<usize>, var: Var) -> Option<Mode> {
        self.program.routines[routine.filter(|_| !var.global)?].parameters.get(var.slot as usize).copied()
    }

    fn effects(&mut self, routine: Option<usize>, expr: &Expr) {
        match &expr.kind {
            ExprKind::Call(callee, arguments) => {
                for (slot, (argument, mode)) in
                    arguments.iter().zip(&self.program.routines[*callee].parameters).enumerate()
                {
                    let (parameter, given) = ((Some(*callee), slot as u32), self.of(routine, argument));
                    self.give(Holder::Variable(parameter), &given);
                    if *mode == Mode::Shared
                        || *mode == Mode::Unmarked
                            && given.is_container()
                            && self.variable(parameter).is_container()
                    {
                        self.store(routine, argument, self.variable(parameter));
                    }
                }
            }
            ExprKind::Builtin(builtin, arguments) => {
                let of = |index: usize| self.of(routine, &arguments[index]);
                let (place, value) = match builtin {
                    Builtin::Append | Builtin::Insert => {
                        (0, Ty::Array(of(arguments.len() - 1).into(), Traits::default()))
                    }
                    Builtin::Fill => (0, filled(&of(0), of(1))),
                    Builtin::Pop | Builtin::Dequeue if arguments.len() == 2 => (1, of(0).item()),
                    Builtin::Swap => {
                        let both = of(0).join(&of(1));
                        self.store(routine, &arguments[1], both.clone());
                        (0, both)
                    }
                    Builtin::Address if arguments[0].ty == Type::ANY => (0, Ty::Any),
                    Builtin::Open if !arguments[0].ty.is_number() => (0, Ty::File),
                    Builtin::ReadFile => {
                        return arguments[1..].iter().for_each(|target| self.read(routine, target));
                    }
                    _ => return,
                };
                self.store(routine, &arguments[place], value);
            }
            _ => {}
        }
    }

    fn store(&mut self, routine: Option<usize>, place: &Expr, value: Ty) {
        match &place.kind {
            ExprKind::Var(var) => self.give(Holder::Variable(owned(routine, *var)), &value),
            ExprKind::Index(base, index) => match self.of(routine, base) {
                Ty::Dictionary(..) => {
                    self.store(routine, base, Ty::Dictionary(self.of(routine, index).into(), value.into()))
                }
                Ty::Array(items, traits) if traits.is_typed && items.is_simple() && *items != Ty::Number => {}
                Ty::Array(..) => self.store(routine, base, Ty::Array(value.into(), Traits::default())),
                Ty::Never if self.is_made_by_writing(routine, base) => {
                    self.store(routine, base, Ty::Array(value.into(), Traits::GROWING))
                }
                _ => {}
            },
            ExprKind::Field(base, name) => {
                for (record, index) in self.fields(&self.of(routine, base), name) {
                    self.give(Holder::Field(record, index), &value);
                }
            }
            _ => {}
        }
    }

    /// `t[i] ← x` makes `t` if nothing else has.
    fn is_made_by_writing(&self, routine: Option<usize>, base: &Expr) -> bool {
        let mut root = base;
        while let ExprKind::Index(inner, _) = &root.kind {
            root = inner;
        }
        let Some(var) = root.as_var() else { return false };
        self.program.variable(routine, var).name.span == root.span || !self.is_first_pass
    }

    pub fn of(&self, routine: Option<usize>, expr: &Expr) -> Ty {
        let (of, types) = (|part: &Expr| self.of(routine, part), &self.program.types);
        match &expr.kind {
            ExprKind::Var(var) => self.variable(owned(routine, *var)),
            ExprKind::Index(base, _) => of(base).item(),
            ExprKind::Field(base, name) => self
                .fields(&of(base), name)
                .into_iter()
                .fold(Ty::Never, |all, (record, index)| all.join(&self.field(record, index))),
            ExprKind::Deref(pointer) => of(pointer).item(),
            ExprKind::Nil => Ty::Pointer(Ty::Never.into()),
            ExprKind::List(items) if items.is_empty() => Ty::Array(Ty::Never.into(), Traits::GROWING),
            ExprKind::List(items) => Ty::list(items.iter().fold(Ty::Never, |all, item| all.join(&of(item)))),
            ExprKind::Negate(operand) => arithmetic(Arith::Sub, &Ty::Int, &of(operand)),
            ExprKind::Arith(Arith::Pow, base, exponent)
                if exponent.as_small_int().is_some_and(|power| power >= 0) =>
            {
                arithmetic(Arith::Mul, &Ty::Int, &of(base))
            }
            ExprKind::Arith(op, left, right) => arithmetic(*op, &of(left), &of(right)),
            ExprKind::Xor(left, _) => match of(left) {
                number if number.is_number() => Ty::Int,
                other => other,
            },
            ExprKind::Call(callee, _) => self.result(*callee),
            ExprKind::Builtin(builtin, arguments) => self.builtin(routine, *builtin, arguments, expr.ty),
            ExprKind::BlankArray { bounds, item } => {
                let grows = matches!(bounds, Bounds::Open);
                let items = item.as_deref().map_or(Ty::Never, of);
                Ty::Array(items.into(), Traits { grows, has_bounds: !grows, ..Traits::LIST })
                    .stored_as(types, expr.ty)
            }
            ExprKind::Blank if types.record(expr.ty).is_none() => {
                match Ty::declared(types, expr.ty, &Ty::Never) {
                    Ty::Array(items, traits) => Ty::Array(
                        items,
                        Traits { grows: true, is_other_than_queue: !traits.is_queue, ..traits },
                    ),
                    other => other,
                }
            }
            _ => Ty::declared(types, expr.ty, &Ty::Any),
        }
    }

    fn builtin(&self, routine: Option<usize>, builtin: Builtin, arguments: &[Expr], declared: Type) -> Ty {
        let of = |index: usize| arguments.get(index).map_or(Ty::Never, |argument| self.of(routine, argument));
        match builtin {
            Builtin::Abs => arithmetic(Arith::Sub, &Ty::Int, &of(0)),
            Builtin::Round if arguments.len() == 1 => Ty::Int,
            Builtin::Min | Builtin::Max if arguments.len() == 1 && !of(0).is_simple() => of(0).item(),
            Builtin::Min | Builtin::Max => {
                (0..arguments.len()).fold(Ty::Never, |all, index| all.join(&of(index)))
            }
            Builtin::Pop | Builtin::Top | Builtin::Dequeue | Builtin::Front => of(0).item(),
            Builtin::Filled => Ty::list(of(1)),
            Builtin::Split => Ty::list(Ty::Text),
            Builtin::Extract | Builtin::Left | Builtin::Right => match of(0) {
                Ty::Array(items, _) => Ty::list(*items),
                Ty::Simple => Ty::Text,
                other => other,
            },
            Builtin::Keys => match of(0) {
                Ty::Dictionary(keys, _) => Ty::list(*keys),
                other => Ty::list(other.item()),
            },
            Builtin::Input => Ty::Simple,
            _ => Ty::declared(&self.program.types, declared, &Ty::Any),
        }
    }
}

fn filled(array: &Ty, value: Ty) -> Ty {
    match array.item() {
        row @ Ty::Array(..) if !value.is_container() => {
            Ty::Array(filled(&row, value).into(), Traits::default())
        }
        _ => Ty::Array(value.into(), Traits::default()),
    }
}

fn arithmetic(op: Arith, left: &Ty, right: &Ty) -> Ty {
    match (op, left, right) {
        (Arith::Div | Arith::Mod, ..) => Ty::Int,
        (Arith::Add, Ty::Text, _) | (Arith::Add, _, Ty::Text) => Ty::Text,
        (_, Ty::Never, _) | (_, _, Ty::Never) => Ty::Never,
        (Arith::Add, Ty::Array(first, _), Ty::Array(second, _)) => Ty::list(first.join(second)),
        (Arith::Add, ..) if !left.is_simple() && !right.is_simple() => Ty::Any,
        (Arith::Add, ..) if !left.is_number() || !right.is_number() => Ty::Simple,
        (_, Ty::Real, _) | (_, _, Ty::Real) => Ty::Real,
        (Arith::Add | Arith::Sub | Arith::Mul, Ty::Int, Ty::Int) => Ty::Int,
        _ => Ty::Number,
    }
}

/// Those that some calculation needs as a number, and that nothing compares with a text.
fn numeric_variables(program: &Program) -> FxHashSet<Owned> {
    let (mut numeric, mut textual) = (FxHashSet::default(), FxHashSet::default());
    for (routine, body) in program.bodies() {
        let root = |place: &Expr| place.root().map(|var| owned(routine, var));
        body.walk(&mut |statement| {
            if let StmtKind::For(counted) = &statement.kind {
                numeric.extend(root(&counted.to).filter(|_| counted.from.ty.is_number()));
            }
        });
        body.walk_expressions(&mut |part| match &part.kind {
            ExprKind::Arith(op, left, right) if *op != Arith::Add => {
                numeric.extend(root(left).into_iter().chain(root(right)))
            }
            ExprKind::Compare(first, links) => {
                let sides = || links.iter().map(|link| &link.1).chain([&**first]);
                if sides().any(|side| side.ty.is_text()) {
                    textual.extend(sides().filter_map(root));
                } else if sides().any(|side| side.ty.is_number())
                    && !matches!(links[0].0, Compare::Eq | Compare::Ne)
                {
                    numeric.extend(sides().filter_map(root));
                }
            }
            ExprKind::In(item, _) => textual.extend(root(item)),
            ExprKind::Builtin(builtin, arguments) => {
                let numbers =
                    arguments.iter().enumerate().filter(|(index, _)| builtin.parameter(*index) == 'n');
                numeric.extend(numbers.filter_map(|(_, argument)| root(argument)));
            }
            _ => {}
        });
    }
    &numeric - &textual
}
