//! Where arrays are only indexed, Python's own lists and dictionaries can stand for them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fillings::starts_empty;
use super::sharing::shares;
use crate::resolve::builtins::Builtin;
use crate::resolve::infer::{Inference, Inferred};
use crate::resolve::ir::{Block, Bounds, Expr, ExprKind, Program, RoutineId, Stmt, StmtKind, Var};
use crate::source::Span;

/// How arrays are written in a program that never takes one whole, except to share it. Indices then
/// stay as they are: in a list that has an element 0, or in a dictionary for an array that grows.
pub struct OnlyIndexed {
    /// Some array gets other bounds, so all are dictionaries.
    pub has_resizing: bool,
    /// How many more elements each list has than its length, if that is the same for all.
    pub spare_elements: Option<i64>,
    pub listed_elements: ListedElements,
}

/// For each `t ← [4, 2]` that only fills elements of a declared array, the index of the first one.
pub type ListedElements = FxHashMap<Span, i64>;

/// In the main program alone, where no routine can be sharing the array.
fn listed_elements(program: &Program, types: &Inference) -> ListedElements {
    let (declared, mut found) = (declared_once(&program.main), ListedElements::default());
    program.main.walk(&mut |statement| {
        if let StmtKind::Assign { target, value, .. } = &statement.kind
            && let ExprKind::List(items) = &value.kind
            && let Some(bounds) = target.as_var().and_then(|var| declared.get(&var))
            && !items.is_empty()
            && !value.has_effects()
            && types.of(None, value).item().is_simple()
        {
            let lists_start = program.lists_start_at(statement.span).first;
            let first = first_element(bounds, items.len() as i64, lists_start);
            found.extend(first.map(|first| (value.span, first)));
        }
    });
    found
}

/// The arrays that have the same bounds on every run. None has first values, which the elements
/// that a list leaves out would get back.
fn declared_once(body: &Block) -> FxHashMap<Var, &Bounds> {
    let mut declarations = FxHashMap::<Var, usize>::default();
    body.walk(&mut |statement| {
        if let StmtKind::Declare(var, _) = statement.kind {
            *declarations.entry(var).or_default() += 1;
        }
    });
    let mut found = FxHashMap::default();
    for statement in &body.statements {
        if let StmtKind::Declare(var, Some(default_value)) = &statement.kind
            && let ExprKind::DefaultArray { bounds, item: None } = &default_value.kind
            && declarations[var] == 1
        {
            found.insert(*var, bounds);
        }
    }
    found
}

/// As in `keep_shape`: `t[3]` has four elements, so three values start where lists do.
fn first_element(bounds: &Bounds, count: i64, lists_start: i64) -> Option<i64> {
    match bounds {
        Bounds::Size(size) if count <= size.as_small_int()? => Some(lists_start),
        Bounds::Size(_) => Some(0),
        Bounds::Range(low, _) => low.as_small_int(),
        Bounds::Open => None,
    }
}

struct ArrayUses<'a> {
    program: &'a Program,
    types: &'a Inference<'a>,
    listed_elements: ListedElements,
    records_hold_arrays: bool,
    spare_elements: FxHashSet<i64>,
    has_resizing: bool,
    takes_lengths: bool,
}

impl OnlyIndexed {
    pub fn of<'a>(program: &'a Program, types: &'a Inference<'a>) -> Option<OnlyIndexed> {
        let mut fields =
            program.types.records.iter().flat_map(|record| {
                (0..record.fields.len()).map(|index| types.field(record.ty, index))
            });
        let mut array_uses = ArrayUses {
            program,
            types,
            listed_elements: listed_elements(program, types),
            records_hold_arrays: fields.any(|ty| ty.is_container() || ty.is_unknown()),
            spare_elements: FxHashSet::default(),
            has_resizing: false,
            takes_lengths: false,
        };
        let mut fits = program
            .types
            .field_defaults()
            .all(|default_value| array_uses.default_value(None, default_value));
        for (routine, body) in program.bodies() {
            body.walk(&mut |statement| fits &= array_uses.statement(routine, statement));
        }
        let spare_elements = match Vec::from_iter(array_uses.spare_elements)[..] {
            [only] if !array_uses.has_resizing => Some(only),
            _ => None,
        };
        fits &= !array_uses.has_resizing || array_uses.listed_elements.is_empty();
        (fits && (spare_elements.is_some() || !array_uses.takes_lengths)).then_some(OnlyIndexed {
            has_resizing: array_uses.has_resizing,
            spare_elements,
            listed_elements: array_uses.listed_elements,
        })
    }
}

/// Each method says whether what it is given fits.
impl ArrayUses<'_> {
    fn statement(&mut self, routine: Option<RoutineId>, statement: &Stmt) -> bool {
        match &statement.kind {
            StmtKind::Declare(_, Some(default_value)) => self.default_value(routine, default_value),
            StmtKind::Resize {
                target,
                default_value,
            } => {
                self.has_resizing = true;
                let has_first_values = default_value.any(&|part| matches!(&part.kind, ExprKind::DefaultArray { item: Some(item), .. } if !matches!(item.kind, ExprKind::DefaultArray { .. })));
                target.as_var().is_some() && !has_first_values && !default_value.has_effects()
            }
            StmtKind::Assign { target, .. } if starts_empty(statement) => {
                target.as_var().is_some() && !self.types.of(routine, target).traits().has_bounds
            }
            StmtKind::Assign { value, .. } if self.listed_elements.contains_key(&value.span) => {
                self.parts(routine, value)
            }
            _ => statement
                .expressions()
                .into_iter()
                .all(|each| self.value(routine, each)),
        }
    }

    fn default_value(&mut self, routine: Option<RoutineId>, default_value: &Expr) -> bool {
        let ExprKind::DefaultArray { bounds, item } = &default_value.kind else {
            return matches!(default_value.kind, ExprKind::DefaultValue)
                || self.value(routine, default_value);
        };
        let (spare, last) = match bounds {
            Bounds::Open => (None, None),
            Bounds::Size(size) => (Some(1), Some(size)),
            Bounds::Range(low, high) if let Some(low @ 0..=1) = low.as_small_int() => {
                (Some(low), Some(high))
            }
            Bounds::Range(..) => return false,
        };
        self.spare_elements.extend(spare);
        last.is_none_or(|last| {
            self.types.of(routine, last).is_number()
                && !last.has_effects()
                && self.value(routine, last)
        }) && item
            .as_ref()
            .is_none_or(|item| self.default_value(routine, item))
    }

    fn value(&mut self, routine: Option<RoutineId>, expr: &Expr) -> bool {
        let ty = self.types.of(routine, expr);
        let is_void_call = matches!(expr.kind, ExprKind::Call(callee, _) if self.program.routines[callee].result.is_none());
        let may_hold_an_array = match ty {
            Inferred::Record(_) => self.records_hold_arrays,
            Inferred::Pointer(_) => false,
            _ => ty.may_be_mutable() || matches!(ty, Inferred::Tuple(_)),
        };
        (is_void_call || !may_hold_an_array) && self.parts(routine, expr)
    }

    fn place(&mut self, routine: Option<RoutineId>, place: &Expr) -> bool {
        let ty = self.types.of(routine, place);
        match ty {
            Inferred::Array(..) | Inferred::Record(_) => {
                place.is_place() && self.parts(routine, place)
            }
            _ => self.value(routine, place),
        }
    }

    fn parts(&mut self, routine: Option<RoutineId>, expr: &Expr) -> bool {
        let (program, types) = (self.program, self.types);
        match &expr.kind {
            ExprKind::Index(base, index) => {
                let is_renumbered = types.of(routine, base).traits().lacks_bounds
                    && program.lists_start(routine, base).first != program.first_index.value;
                !is_renumbered && self.place(routine, base) && self.value(routine, index)
            }
            ExprKind::Field(base, _) => self.place(routine, base),
            ExprKind::Builtin(Builtin::Length, only)
                if let Inferred::Array(_, traits) = types.of(routine, &only[0]) =>
            {
                self.takes_lengths = true;
                traits.has_bounds
                    && !traits.lacks_bounds
                    && !traits.grows
                    && self.place(routine, &only[0])
            }
            ExprKind::Call(callee, arguments) => {
                arguments.iter().enumerate().all(|(slot, argument)| {
                    match shares(program, routine, *callee, slot.into(), argument, types) {
                        true => self.place(routine, argument),
                        false => self.value(routine, argument),
                    }
                })
            }
            _ => expr
                .children()
                .into_iter()
                .all(|part| self.value(routine, part)),
        }
    }
}
