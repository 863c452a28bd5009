//! Type inference: finds what each variable may hold, by letting values flow to a fixed point.
//!
//! After `x ← 1` and `x ← x / 2`, `x` may hold an integer or a real. A program is held only to the
//! types that it declares. These serve the Python export, and the checks that must know what a
//! value surely is.

mod flows;
mod inferred;
mod inputs;
pub(super) mod rules;
mod shared;

use rustc_hash::FxHashMap;

use super::builtins::Builtin;
use super::ir::{Bounds, Expr, ExprKind, Program, RoutineId, Stmt, StmtKind, Var, VariableId};
use super::types::Type;
use crate::source::Span;
use crate::syntax::ast::{Arith, Mode, Name};
use crate::worklist::Worklist;
use inferred::ArrayTraits;
use rules::arithmetic;
use shared::SharedTypes;

pub use inferred::Inferred;
pub use inputs::{Inputs, Wanted};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Variable(VariableId),
    Result(RoutineId),
    Field(Type, usize),
}

#[derive(Clone, Copy)]
enum Step<'a> {
    FieldDefault(Holder, &'a Expr),
    Statement(Option<RoutineId>, &'a Stmt),
}

pub struct Inference<'a> {
    program: &'a Program,
    held: FxHashMap<Holder, Inferred>,
    pub inputs: Inputs,
    shared: SharedTypes,
    work: Worklist<Step<'a>, Holder>,
    /// A variable without a type yet may still get one from further down.
    is_first_pass: bool,
}

impl<'a> Inference<'a> {
    pub fn new(program: &'a Program) -> Self {
        Inference::within(program, usize::MAX).expect("types cannot grow for ever")
    }

    /// `None` if values take too many passes over the program to get everywhere.
    pub fn if_fast(program: &'a Program) -> Option<Self> {
        const MOST_PASSES: usize = 16;
        /// A pass takes the cube of an expression's depth, at worst.
        const DEEPEST: usize = 40;
        let is_deep = |statement: &Stmt| {
            statement
                .expressions()
                .iter()
                .any(|each| each.is_deeper_than(DEEPEST))
        };
        let is_shallow = !program.bodies().any(|(_, body)| body.any(&is_deep));
        is_shallow.then(|| Inference::within(program, MOST_PASSES))?
    }

    fn within(program: &'a Program, most_passes: usize) -> Option<Self> {
        let mut inference = Inference {
            program,
            held: FxHashMap::default(),
            inputs: Inputs::of_all(program),
            shared: SharedTypes::new(program),
            work: Worklist::new(vec![]),
            is_first_pass: true,
        };
        let passes_left = inference.propagate(most_passes)?;
        inference.is_first_pass = false;
        // Nothing calls these routines, so anything may.
        for (id, routine) in program.routines.iter_enumerated() {
            for slot in routine.parameters.keys() {
                let parameter = Holder::Variable(VariableId::local(id, slot));
                if !inference.held.contains_key(&parameter) {
                    inference.give(parameter, &Inferred::Any);
                }
            }
        }
        inference.propagate(passes_left).map(|_| inference)
    }

    /// Returns how many of the passes are left, unless they were too few.
    fn propagate(&mut self, passes: usize) -> Option<usize> {
        let (program, mut steps) = (self.program, Vec::new());
        for record in &program.types.records {
            for (index, field) in record.fields.iter().enumerate() {
                let step = |value| Step::FieldDefault(Holder::Field(record.ty, index), value);
                steps.extend(field.default_value.as_ref().map(step));
            }
        }
        let statements = program.statements_of(program.routines.keys()).into_iter();
        steps.extend(statements.map(|(routine, each)| Step::Statement(routine, each)));
        self.work = Worklist::new(steps);
        while let Some(step) = self.work.next_step().filter(|_| self.work.pass <= passes) {
            match step {
                Step::FieldDefault(field, value) => self.give(field, &self.of(None, value)),
                Step::Statement(routine, statement) => self.statement(routine, statement),
            }
        }
        passes.checked_sub(self.work.pass)
    }

    fn declared(&self, holder: Holder) -> Type {
        match holder {
            Holder::Variable(id) => self
                .shared
                .kept_by(id)
                .unwrap_or(self.program.variable_of(id).ty),
            Holder::Result(routine) => self.program.routines[routine].result.unwrap_or(Type::ANY),
            Holder::Field(record, index) => self
                .program
                .types
                .record(record)
                .map_or(Type::ANY, |record| record.fields[index].ty),
        }
    }

    fn get(&self, holder: Holder) -> Inferred {
        self.work.reads(holder);
        self.held.get(&holder).cloned().unwrap_or_else(|| {
            Inferred::declared(&self.program.types, self.declared(holder), &Inferred::Never)
        })
    }

    fn give(&mut self, holder: Holder, value: &Inferred) {
        let new = self
            .get(holder)
            .join(&value.stored_as(&self.program.types, self.declared(holder)));
        if self.held.insert(holder, new.clone()) != Some(new) {
            self.work.changes(holder);
        }
    }

    pub fn variable(&self, variable: VariableId) -> Inferred {
        self.get(Holder::Variable(variable))
    }

    pub fn result(&self, routine: RoutineId) -> Inferred {
        self.get(Holder::Result(routine))
    }

    pub fn field(&self, record: Type, index: usize) -> Inferred {
        self.get(Holder::Field(record, index))
    }

    /// The fields that `base.name` may be.
    pub fn fields(&self, base: &Inferred, name: &Name) -> Vec<(Type, usize)> {
        let known = if let Inferred::Pointer(target) = base {
            target
        } else {
            base
        };
        let records = self
            .program
            .types
            .records
            .iter()
            .filter(|record| !matches!(known, Inferred::Record(ty) if *ty != record.ty));
        records
            .filter_map(|record| Some((record.ty, record.position(name)?)))
            .collect()
    }

    /// Whether this shared parameter stands for places that do not all convert numbers alike.
    pub fn has_mixed_places(&self, parameter: VariableId) -> bool {
        self.shared.is_mixed(parameter)
    }

    /// What `lire` gives this place.
    pub fn read_into(&self, routine: Option<RoutineId>, place: &Expr) -> Inferred {
        match self.enforced(routine, place) {
            Inferred::Any => self.input_at(place.span),
            declared => declared,
        }
    }

    /// What `lire` gives where there is no declared type.
    pub fn input_at(&self, span: Span) -> Inferred {
        match self.inputs.wanted(span) {
            Wanted::Either | Wanted::Code => Inferred::Simple,
            Wanted::Kind(ty) => Inferred::declared(&self.program.types, ty, &Inferred::Any),
            // Nothing that is done with it can tell a number from its text.
            Wanted::Text | Wanted::AsTyped => Inferred::Text,
        }
    }

    /// The type that a place converts its values to.
    /// A parameter without a type may reach a typed array.
    pub fn enforced(&self, routine: Option<RoutineId>, place: &Expr) -> Inferred {
        match &place.kind {
            ExprKind::Var(var) if let Some(ty) = self.shared.kept_by(var.id(routine)) => {
                Inferred::declared(&self.program.types, ty, &Inferred::Any)
            }
            _ if place.ty != Type::ANY => {
                Inferred::declared(&self.program.types, place.ty, &Inferred::Any)
            }
            ExprKind::Index(base, _) if self.of(routine, base).traits().is_typed => {
                self.of(routine, place)
            }
            ExprKind::Field(base, name)
                if let [(record, index)] = self.fields(&self.of(routine, base), name)[..] =>
            {
                Inferred::declared(
                    &self.program.types,
                    self.declared(Holder::Field(record, index)),
                    &Inferred::Any,
                )
            }
            _ => Inferred::Any,
        }
    }

    fn statement(&mut self, routine: Option<RoutineId>, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Declare(var, Some(default_value)) => self.give(
                Holder::Variable(var.id(routine)),
                &self.of(routine, default_value),
            ),
            StmtKind::Assign {
                pins,
                target,
                value,
                ..
            } => {
                for pin in pins {
                    self.give(
                        Holder::Variable(pin.var.id(routine)),
                        &self.of(routine, &pin.value),
                    );
                }
                self.store(routine, target, self.of(routine, value))
            }
            StmtKind::Unpack { targets, value } => {
                let whole = self.of(routine, value);
                for (rank, target) in targets.iter().enumerate() {
                    self.store(routine, target, whole.part(rank));
                }
            }
            StmtKind::Resize {
                target,
                default_value,
            } => self.store(routine, target, self.of(routine, default_value)),
            StmtKind::Read(targets) => targets.iter().for_each(|target| self.read(routine, target)),
            StmtKind::For(counted) => {
                let (from, step) = (
                    self.of(routine, &counted.from),
                    counted
                        .step
                        .as_ref()
                        .map_or(Inferred::Int, |step| self.of(routine, step)),
                );
                let next = if matches!(from, Inferred::Text | Inferred::Enumeration(_)) {
                    from.clone()
                } else {
                    arithmetic(Arith::Sub, &from, &step)
                };
                self.store(routine, &counted.counter, from.join(&next));
            }
            StmtKind::ForEach(each) => {
                self.store(routine, &each.item, self.of(routine, &each.items).element())
            }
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

    fn read(&mut self, routine: Option<RoutineId>, target: &Expr) {
        if self.of(routine, target) != Inferred::File && !self.is_opened(routine, target) {
            self.store(routine, target, self.read_into(routine, target));
        }
    }

    /// Whether `ouvrir` gives it a file, which may not have flowed here yet.
    fn is_opened(&self, routine: Option<RoutineId>, target: &Expr) -> bool {
        let comes_from_outside = |var: Var| {
            var.global && routine.is_some() || self.program.mode(var.id(routine)).is_some()
        };
        target.as_var().is_some_and(comes_from_outside)
            && self.of(routine, target) == Inferred::Never
            && self.is_first_pass
    }

    fn effects(&mut self, routine: Option<RoutineId>, expr: &Expr) {
        match &expr.kind {
            ExprKind::Call(callee, arguments) => self.pass(routine, *callee, arguments),
            ExprKind::Record(values) => {
                for (index, value) in values.iter().enumerate() {
                    self.give(Holder::Field(expr.ty, index), &self.of(routine, value));
                }
            }
            ExprKind::Builtin(builtin, arguments) => {
                self.builtin_effects(routine, *builtin, arguments)
            }
            _ => {}
        }
    }

    /// Values flow into the parameters, and back out of those that are shared.
    fn pass(&mut self, routine: Option<RoutineId>, callee: RoutineId, arguments: &[Expr]) {
        for ((slot, mode), argument) in self.program.routines[callee]
            .parameters
            .iter_enumerated()
            .zip(arguments)
        {
            let (parameter, given) = (VariableId::local(callee, slot), self.of(routine, argument));
            self.give(Holder::Variable(parameter), &given);
            let flows_back = match mode {
                Mode::Shared => true,
                Mode::Unmarked => given.is_container() && self.variable(parameter).is_container(),
                Mode::Copied => false,
            };
            if flows_back {
                self.store(routine, argument, self.variable(parameter));
            }
        }
    }

    /// What a built-in stores in its arguments.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn builtin_effects(
        &mut self,
        routine: Option<RoutineId>,
        builtin: Builtin,
        arguments: &[Expr],
    ) {
        use Builtin::*;
        let of = |index: usize| self.of(routine, &arguments[index]);
        let (place, value) = match builtin {
            Append if matches!(of(0), Inferred::Set(_)) => (0, Inferred::Set(of(1).into())),
            // It may yet turn out to be a set.
            Append if of(0) == Inferred::Never && self.is_first_pass => return,
            Append | Insert => (
                0,
                Inferred::Array(of(arguments.len() - 1).into(), ArrayTraits::default()),
            ),
            Fill => (0, filled(&of(0), of(1))),
            Pop | Dequeue if arguments.len() == 2 => (1, of(0).item()),
            Swap => {
                let both = of(0).join(&of(1));
                self.store(routine, &arguments[1], both.clone());
                (0, both)
            }
            Address if arguments[0].ty == Type::ANY => (0, Inferred::Any),
            Address if arguments[0].ty == Type::NUMBER => (0, Inferred::Number),
            Open | NameFile if !arguments[0].ty.is_number() => (0, Inferred::File),
            ReadFile => {
                return arguments[1..]
                    .iter()
                    .for_each(|target| self.read(routine, target));
            }
            // These change a place, but give it no value of a new type.
            Pop | Dequeue | Remove | Allocate | Address | Open | NameFile => return,
            Sort | Shuffle | Reverse | Withdraw => return,
            Sorted | Shuffled | Reversed | NewDictionary | Section | Bounded | Reopen => return,
            Union | Intersection | Subset | Prompt => return,
            Range | NewSet | Sum | Count | IndexOf | JoinItems | Pick | Gcd | Decimals => return,
            ClearScreen | Colour | Wait | Clock | PressedKey | ChooseMove | Win | Tie => return,
            Abs | Min | Max | Sqrt | Floor | Ceil | Round | Pi | Random => return,
            Sin | Cos | Tan | Asin | Acos | Atan | Ln | Log10 | Exp => return,
            Upper | Lower | Ord | Chr | Extract | Left | Right | Find | Substr | CodeAt => return,
            Concat | Repeat | PadRight | PadLeft | Split => return,
            ToInteger | ToReal | ToNumber | ToText => return,
            Length | Filled | Top | Front | IsEmpty | Keys => return,
            ReadRest | Slice | Erase | NumberFault | Significant | Remainder | Magnitude
            | Infinity => return,
            ToFixed | RandomBetween | AlgoboxText | TypedLine | NextCount => return,
            Input | InputEnded | Free | Close | FileEnded | WriteFile => return,
        };
        self.store(routine, &arguments[place], value);
    }

    fn store(&mut self, routine: Option<RoutineId>, place: &Expr, value: Inferred) {
        match &place.kind {
            ExprKind::Var(var) => self.give(Holder::Variable(var.id(routine)), &value),
            ExprKind::Index(base, index) => match self.of(routine, base) {
                Inferred::Dictionary(..) => self.store(
                    routine,
                    base,
                    Inferred::Dictionary(self.of(routine, index).into(), value.into()),
                ),
                Inferred::Array(items, traits)
                    if traits.is_typed
                        && !traits.is_untyped
                        && items.is_simple()
                        && *items != Inferred::Number => {}
                Inferred::Array(..) => self.store(
                    routine,
                    base,
                    Inferred::Array(value.into(), ArrayTraits::default()),
                ),
                Inferred::Never if self.is_made_by_writing(routine, base) => self.store(
                    routine,
                    base,
                    Inferred::Array(value.into(), ArrayTraits::GROWING),
                ),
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
    fn is_made_by_writing(&self, routine: Option<RoutineId>, base: &Expr) -> bool {
        let mut root = base;
        while let ExprKind::Index(inner, _) = &root.kind {
            root = inner;
        }
        let Some(var) = root.as_var() else {
            return false;
        };
        self.program.variable(routine, var).name.span == root.span || !self.is_first_pass
    }

    pub fn of(&self, routine: Option<RoutineId>, expr: &Expr) -> Inferred {
        let (of, types) = (|part: &Expr| self.of(routine, part), &self.program.types);
        let checked = || Inferred::declared(types, expr.ty, &Inferred::Any);
        match &expr.kind {
            ExprKind::Var(var) => self.variable(var.id(routine)),
            ExprKind::Index(base, _) => of(base).item(),
            ExprKind::Field(base, name) => self
                .fields(&of(base), name)
                .into_iter()
                .fold(Inferred::Never, |all, (record, index)| {
                    all.join(&self.field(record, index))
                }),
            ExprKind::Deref(pointer) => of(pointer).item(),
            ExprKind::Nil => Inferred::Pointer(Inferred::Never.into()),
            ExprKind::List(items) if items.is_empty() => {
                Inferred::Array(Inferred::Never.into(), ArrayTraits::GROWING)
            }
            ExprKind::List(items) => Inferred::list(
                items
                    .iter()
                    .fold(Inferred::Never, |all, item| all.join(&of(item))),
            ),
            ExprKind::Tuple(parts) => Inferred::Tuple(
                parts
                    .iter()
                    .map(|part| Inferred::Never.join(&of(part)))
                    .collect(),
            ),
            ExprKind::Negate(operand) => arithmetic(Arith::Sub, &Inferred::Int, &of(operand)),
            ExprKind::Arith(Arith::Pow, base, exponent)
                if exponent.as_small_int().is_some_and(|power| power >= 0) =>
            {
                arithmetic(Arith::Mul, &Inferred::Int, &of(base))
            }
            ExprKind::Arith(op, left, right) => arithmetic(*op, &of(left), &of(right)),
            ExprKind::Xor(left, _) => match of(left) {
                number if number.is_number() => Inferred::Int,
                other => other,
            },
            ExprKind::Conditional(parts) => of(&parts[1]).join(&of(&parts[2])),
            ExprKind::Call(callee, _) => self.result(*callee),
            ExprKind::Builtin(Builtin::Input, _) => self.input_at(expr.span),
            ExprKind::Builtin(builtin, arguments) => builtin
                .signature()
                .result
                .inferred(arguments, of)
                .unwrap_or_else(checked),
            ExprKind::DefaultArray { bounds, item } => {
                let grows = matches!(bounds, Bounds::Open);
                let items = item.as_deref().map_or(Inferred::Never, of);
                Inferred::Array(
                    items.into(),
                    ArrayTraits {
                        grows,
                        has_bounds: !grows,
                        lacks_bounds: grows,
                        ..ArrayTraits::LIST
                    },
                )
                .stored_as(types, expr.ty)
            }
            ExprKind::DefaultValue if types.record(expr.ty).is_none() => {
                match Inferred::declared(types, expr.ty, &Inferred::Never) {
                    Inferred::Array(items, traits) => Inferred::Array(
                        items,
                        ArrayTraits {
                            grows: true,
                            lacks_bounds: true,
                            is_untyped: !traits.is_typed,
                            is_other_than_queue: !traits.is_queue,
                            ..traits
                        },
                    ),
                    other => other,
                }
            }
            ExprKind::Int(_)
            | ExprKind::Real(_)
            | ExprKind::Text(_)
            | ExprKind::Bool(_)
            | ExprKind::Enumerated(_) => checked(),
            ExprKind::Not(_)
            | ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::Compare(..)
            | ExprKind::In(..)
            | ExprKind::Within(_) => checked(),
            ExprKind::Record(_)
            | ExprKind::Join(..)
            | ExprKind::DefaultValue
            | ExprKind::New(_)
            | ExprKind::Fail(_) => checked(),
        }
    }
}

fn filled(array: &Inferred, value: Inferred) -> Inferred {
    match array.item() {
        row @ Inferred::Array(..) if !value.is_container() => {
            Inferred::Array(filled(&row, value).into(), ArrayTraits::default())
        }
        _ => Inferred::Array(value.into(), ArrayTraits::default()),
    }
}
