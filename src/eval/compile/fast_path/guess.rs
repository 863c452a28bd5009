//! What each expression most likely gives. A wrong guess costs time, never a wrong result, so this
//! is bolder than `resolve::infer`, and stays apart from it.

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Block, Expr, ExprKind, Program, RoutineId, Stmt, StmtKind, VariableId};
use crate::resolve::types::{Kind, Type};
use crate::syntax::ast::{Arith, Scalar};

/// Enough for a value to pass through a few calls. More would seldom change anything.
const PASSES: usize = 3;

/// An operation on several gives the last in this order. An integer literal is `Unknown`, as `s ← 0`
/// says little of what `s` will hold.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guess {
    #[default]
    Unknown,
    Int,
    /// An integer or a real, as a quotient is.
    Number,
    Real,
    Bool,
    Member,
    Pointer,
    /// A text of one character.
    Letter,
    Text,
    Large,
}

/// What the innermost values are, and how many arrays deep. The deeper of two guesses wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Nested {
    depth: u8,
    innermost: Guess,
}

impl Nested {
    /// For a place that gets both.
    fn or(self, other: Nested) -> Nested {
        let (low, high) = (self.min(other), self.max(other));
        match (low.innermost, high.innermost) {
            (Guess::Int | Guess::Number, Guess::Real) if low.depth == high.depth => Nested {
                innermost: Guess::Number,
                ..high
            },
            _ => high,
        }
    }
}

pub struct Guesses<'a> {
    program: &'a Program,
    variables: FxHashMap<VariableId, Nested>,
    results: TiVec<RoutineId, Nested>,
    /// The undeclared variables that get a dictionary.
    dictionaries: FxHashSet<VariableId>,
    /// The parameters that get a part of a value, such as a row.
    parts: FxHashSet<VariableId>,
}

impl<'a> Guesses<'a> {
    pub fn new(
        program: &'a Program,
        bodies: &[(Option<RoutineId>, &Block)],
        readers: &FxHashSet<RoutineId>,
    ) -> Self {
        let mut guesses = Guesses {
            program,
            variables: FxHashMap::default(),
            results: program.routines.iter().map(|_| Nested::default()).collect(),
            dictionaries: FxHashSet::default(),
            parts: FxHashSet::default(),
        };
        for &(routine, body) in (0..PASSES).flat_map(|_| bodies) {
            body.walk(&mut |statement| guesses.learn(routine, statement));
        }
        // They are given copies.
        guesses
            .parts
            .retain(|parameter| parameter.owner.is_none_or(|id| !readers.contains(&id)));
        guesses
    }

    pub fn of(&self, routine: Option<RoutineId>, expr: &Expr) -> Guess {
        let Nested { depth, innermost } = self.nested(routine, expr);
        if depth > 0 {
            Guess::Large
        } else if innermost == Guess::Unknown {
            Guess::Int
        } else {
            innermost
        }
    }

    /// Or a set.
    pub fn is_dictionary(&self, routine: Option<RoutineId>, expr: &Expr) -> bool {
        matches!(
            self.program.types.kind(expr.ty),
            Kind::Dictionary(_) | Kind::Set(_)
        ) || expr
            .as_var()
            .is_some_and(|var| self.dictionaries.contains(&var.id(routine)))
    }

    /// Or a dictionary. Either the argument shows it, or what its parameter is given elsewhere.
    pub fn is_array(
        &self,
        routine: Option<RoutineId>,
        argument: &Expr,
        parameter: VariableId,
    ) -> bool {
        let given = self.variables.get(&parameter).copied().unwrap_or_default();
        self.nested(routine, argument).max(given).depth > 0
    }

    /// Whether a variable is no dictionary, and does not refer to a part of another.
    pub fn is_whole_array(&self, routine: Option<RoutineId>, expr: &Expr) -> bool {
        let is_whole = expr
            .as_var()
            .is_some_and(|var| !self.parts.contains(&var.id(routine)));
        is_whole && !self.is_dictionary(routine, expr)
    }

    fn learn(&mut self, routine: Option<RoutineId>, statement: &Stmt) {
        let of = |expr: &Expr| self.nested(routine, expr);
        match &statement.kind {
            StmtKind::Assign { target, value, .. } => {
                let given = of(value);
                if let Some(var) = target.as_var()
                    && self.is_dictionary(routine, value)
                {
                    self.dictionaries.insert(var.id(routine));
                }
                self.give(routine, target, given);
            }
            StmtKind::Unpack { targets, value } => {
                let given: Vec<Nested> = match &value.kind {
                    ExprKind::Tuple(parts) => parts.iter().map(of).collect(),
                    _ => vec![item_of(of(value)); targets.len()],
                };
                for (target, given) in targets.iter().zip(given) {
                    self.give(routine, target, given);
                }
            }
            StmtKind::For(counted) => {
                let step = counted.step.as_ref().map(of).unwrap_or_default();
                self.give(routine, &counted.counter, of(&counted.from).max(step));
            }
            StmtKind::ForEach(each) => self.give(routine, &each.item, item_of(of(&each.items))),
            StmtKind::Return(Some(value)) if let Some(index) = routine => {
                self.results[index] = self.results[index].or(of(value))
            }
            _ => {}
        }
        for expr in statement.expressions() {
            expr.walk(&mut |part| self.learn_from_call(routine, part));
        }
    }

    fn learn_from_call(&mut self, routine: Option<RoutineId>, expr: &Expr) {
        match &expr.kind {
            ExprKind::Call(callee, arguments) => {
                for (slot, argument) in arguments.iter().enumerate() {
                    let parameter = VariableId::local(*callee, slot.into());
                    let both = self.raise(parameter, self.nested(routine, argument));
                    if self.is_dictionary(routine, argument) {
                        self.dictionaries.insert(parameter);
                    }
                    if argument.is_place() && !self.is_whole_array(routine, argument) {
                        self.parts.insert(parameter);
                    }
                    if self.nested(routine, argument).depth > 0 {
                        self.give(routine, argument, both);
                    }
                }
            }
            ExprKind::Builtin(Builtin::Append | Builtin::Fill, arguments) => {
                let item = self.nested(routine, &arguments[1]);
                self.give(routine, &arguments[0], array_of(item));
            }
            _ => {}
        }
    }

    /// Returns what is now guessed of the variable.
    fn raise(&mut self, variable: VariableId, value: Nested) -> Nested {
        let known = self.variables.entry(variable).or_default();
        *known = value.or(*known);
        *known
    }

    fn give(&mut self, routine: Option<RoutineId>, place: &Expr, value: Nested) {
        match &place.kind {
            ExprKind::Var(var) => _ = self.raise(var.id(routine), value),
            ExprKind::Index(base, _) if !is_text(self.nested(routine, base)) => {
                self.give(routine, base, array_of(value))
            }
            _ => {}
        }
    }

    fn nested(&self, routine: Option<RoutineId>, expr: &Expr) -> Nested {
        let of = |part: &Expr| self.nested(routine, part);
        let declared = self.declared(expr.ty);
        let found = match &expr.kind {
            ExprKind::Int(_) => return Nested::default(),
            ExprKind::Text(text) if text.parse::<char>().is_ok() => return single(Guess::Letter),
            ExprKind::Builtin(Builtin::Infinity, _) => return single(Guess::Number),
            ExprKind::Negate(only) => return of(only),
            ExprKind::Builtin(Builtin::Chr, _) => return single(Guess::Letter),
            ExprKind::Builtin(Builtin::Extract, arguments) if of(&arguments[0]).depth == 0 => {
                let is_one = arguments.get(2).and_then(Expr::as_small_int) == Some(1);
                return single(if is_one { Guess::Letter } else { Guess::Text });
            }
            ExprKind::Index(base, _) if expr.ty == Type::ANY || expr.ty.is_text() => {
                match item_of(of(base)) {
                    item if item.innermost == Guess::Letter && is_text(item) => return item,
                    item => item,
                }
            }
            _ if declared.innermost != Guess::Unknown => return declared,
            ExprKind::Var(var) => self
                .variables
                .get(&var.id(routine))
                .copied()
                .unwrap_or_default(),
            ExprKind::Index(base, _) => item_of(of(base)),
            ExprKind::Field(_, name) => {
                let mut fields = self
                    .program
                    .types
                    .records
                    .iter()
                    .filter_map(|record| Some(&record.fields[record.position(name)?]));
                fields
                    .next()
                    .map(|field| self.declared(field.ty))
                    .unwrap_or_default()
            }
            ExprKind::List(items) => array_of(items.first().map(of).unwrap_or_default()),
            ExprKind::Arith(Arith::Divide, left, right) => {
                of(left).max(of(right)).max(single(Guess::Number))
            }
            ExprKind::Call(callee, _) => self.results[*callee],
            ExprKind::Tuple(parts) => array_of(parts.iter().map(of).min().unwrap_or_default()),
            ExprKind::Conditional(parts) => of(&parts[1]).or(of(&parts[2])),
            ExprKind::Builtin(Builtin::ChooseMove, arguments) => item_of(of(&arguments[1])),
            ExprKind::Builtin(Builtin::Range, bounds) => array_of(of(&bounds[0])),
            ExprKind::Builtin(Builtin::Filled, arguments) => {
                array_of(arguments.get(1).map(of).unwrap_or_default())
            }
            ExprKind::Builtin(
                Builtin::Pop
                | Builtin::Dequeue
                | Builtin::Top
                | Builtin::Front
                | Builtin::Pick
                | Builtin::Sum,
                arguments,
            ) => item_of(of(&arguments[0])),
            ExprKind::Builtin(Builtin::Round, arguments) if arguments.len() == 1 => {
                single(Guess::Int)
            }
            ExprKind::Arith(_, left, right) | ExprKind::Xor(left, right) => {
                match of(left).max(of(right)) {
                    sum if is_text(sum) => single(Guess::Text),
                    result => result,
                }
            }
            ExprKind::Builtin(_, arguments) => arguments.iter().map(of).max().unwrap_or_default(),
            _ => declared,
        };
        found.max(declared)
    }

    fn declared(&self, ty: Type) -> Nested {
        let guess = match self.program.types.kind(ty) {
            Kind::Any | Kind::Scalar(Scalar::Number) => Guess::Unknown,
            Kind::Scalar(Scalar::Integer) => Guess::Int,
            Kind::Scalar(Scalar::Real) => Guess::Real,
            Kind::Scalar(Scalar::Boolean) => Guess::Bool,
            Kind::Scalar(Scalar::Character) => Guess::Letter,
            Kind::Scalar(Scalar::Text) => Guess::Text,
            Kind::Enumeration(_) => Guess::Member,
            Kind::Pointer(_) => Guess::Pointer,
            Kind::Array(items)
            | Kind::Collection(_, items)
            | Kind::Dictionary(items)
            | Kind::Set(items) => {
                return array_of(self.declared(items));
            }
            Kind::Record(_) | Kind::File => Guess::Large,
        };
        single(guess)
    }
}

fn single(innermost: Guess) -> Nested {
    Nested {
        depth: 0,
        innermost,
    }
}

fn array_of(item: Nested) -> Nested {
    Nested {
        depth: item.depth.saturating_add(1),
        ..item
    }
}

fn is_text(value: Nested) -> bool {
    value.depth == 0 && matches!(value.innermost, Guess::Letter | Guess::Text)
}

fn item_of(array: Nested) -> Nested {
    if is_text(array) {
        return single(Guess::Letter);
    }
    Nested {
        depth: array.depth.saturating_sub(1),
        ..array
    }
}
