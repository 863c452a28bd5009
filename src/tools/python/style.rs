//! Choices that hold for a whole program: the plainest Python that keeps its meaning.

use rustc_hash::{FxHashMap, FxHashSet};

use super::arrays::OnlyIndexed;
use super::fillings::Fillings;
use super::inputs::mixed_values_are_as_read;
use super::sharing::targets;
use crate::resolve::builtins::Builtin;
use crate::resolve::infer::{Inference, Inferred};
use crate::resolve::ir::{
    Block, Bounds, Expr, ExprKind, Program, Reach, RoutineId, StmtKind, VariableId,
};
use crate::resolve::scope::Origin;
use crate::resolve::types::Type;
use crate::source::Span;
use crate::syntax::ast::Arith;

/// Below what CPython accepts.
const DEEPEST_EXPRESSION: usize = 90;
const DEEPEST_BLOCK: usize = 90;
const DEEPEST_LOOP: usize = 19;
const MOST_BRANCHES: usize = 900;

#[derive(Default)]
pub struct Style {
    /// Some array has bounds of its own.
    pub has_bounds: bool,
    /// Some array is declared by its size alone.
    pub has_sized_arrays: bool,
    /// Some array may be made longer by writing to it.
    pub has_growth: bool,
    /// Lists count from 1 beside arrays that have their own bounds, so they cannot be Python's.
    pub wraps_lists: bool,
    pub fillings: Fillings,
    pub only_indexed: Option<OnlyIndexed>,
    /// See `inputs`.
    pub mixed_values_are_as_read: bool,
    pub has_infinity: bool,
    called: Reach,
    /// `tableau(n)` makes a list whose elements have no value.
    pub has_empty_elements: bool,
    /// Some key is a list or a record, which Python's own dictionaries refuse.
    pub has_large_keys: bool,
    pub has_pointers: bool,
    /// The records that pointers lead to, if those are never used otherwise. A pointer is then the
    /// record itself; else it is a `Ref`.
    pub nodes: Option<FxHashSet<Type>>,
    pub peeks_at_input: bool,
    pub is_recursive: bool,
    /// It has a number, or a power, that may be a depth of thousands of calls.
    pub names_thousands: bool,
    /// The program has a variable `_`.
    pub names_underscore: bool,
    /// How many times each variable is written in the program.
    pub mentions: FxHashMap<VariableId, usize>,
    pub reads_input: bool,
    /// Not numbers alone, so that its encoding matters.
    pub reads_texts: bool,
    /// Something that it writes may not be ASCII.
    pub writes_accents: bool,
}

impl Style {
    pub fn new<'a>(program: &'a Program, reach: &Reach, types: &'a Inference<'a>) -> Style {
        let mut style = Style {
            fillings: Fillings::new(program, types),
            mixed_values_are_as_read: mixed_values_are_as_read(program, types),
            has_infinity: program.uses(Builtin::Infinity),
            has_empty_elements: program.uses(Builtin::Filled),
            called: Reach::new(program, []),
            ..Style::default()
        };
        let (mut nodes, mut are_plain) = (FxHashSet::default(), true);
        let (mut followed, mut followed_to_a_field) = (0, 0);
        let mut built = FxHashSet::default();
        let mut note = |routine: Option<RoutineId>, part: &Expr| match &part.kind {
            ExprKind::DefaultArray { bounds, .. } => {
                style.has_bounds |= !matches!(bounds, Bounds::Open);
                style.has_sized_arrays |= matches!(bounds, Bounds::Size(_));
            }
            ExprKind::Builtin(Builtin::InputEnded, _) => style.peeks_at_input = true,
            ExprKind::Builtin(Builtin::Address, _) => {
                (style.has_pointers, are_plain) = (true, false)
            }
            ExprKind::Nil => style.has_pointers = true,
            ExprKind::New(_) => {
                let target = program.types.inner(part.ty).unwrap_or(Type::ANY);
                (style.has_pointers, are_plain) =
                    (true, are_plain && program.types.record(target).is_some());
                nodes.insert(target);
            }
            ExprKind::Record(_) => _ = built.insert(part.ty),
            ExprKind::Index(whole, key) | ExprKind::In(key, whole) => {
                style.has_large_keys |=
                    matches!(types.of(routine, whole), Inferred::Dictionary(..))
                        && types.of(routine, key).may_be_mutable();
            }
            ExprKind::Builtin(Builtin::NewDictionary, parts) => {
                let mut keys = parts.iter().step_by(2);
                style.has_large_keys |= keys.any(|key| types.of(routine, key).may_be_mutable());
            }
            ExprKind::Deref(_) => followed += 1,
            ExprKind::Field(base, _) if matches!(base.kind, ExprKind::Deref(_)) => {
                followed_to_a_field += 1
            }
            ExprKind::Int(_) => {
                style.names_thousands |= part
                    .as_small_int()
                    .is_some_and(|n| (2500..=10_000_000).contains(&n))
            }
            ExprKind::Arith(Arith::Pow, base, exponent)
                if base.is_literal() && exponent.is_literal() =>
            {
                style.names_thousands = true
            }
            ExprKind::Call(..) => {
                style.is_recursive = reach.is_recursive || program.routines.len() > 500
            }
            ExprKind::Var(var) => {
                *style.mentions.entry(var.id(routine)).or_default() += 1;
                let variable = program.variable(routine, *var);
                style.names_underscore |=
                    variable.origin != Origin::Hidden && &*variable.name.text == "_";
            }
            ExprKind::Text(text) => style.writes_accents |= !text.is_ascii(),
            ExprKind::Builtin(Builtin::Chr | Builtin::Open | Builtin::Reopen | Builtin::Win, _) => {
                style.writes_accents = true
            }
            _ => {}
        };
        program
            .types
            .field_defaults()
            .for_each(|default_value| default_value.walk(&mut |part| note(None, part)));
        program
            .bodies()
            .for_each(|(routine, body)| body.walk_expressions(&mut |part| note(routine, part)));
        program
            .bodies()
            .for_each(|(routine, body)| style.note_writes(routine, body, types));

        style.reads_texts |= style.peeks_at_input;
        let members = program
            .types
            .enumerations
            .iter()
            .flat_map(|each| &each.values);
        let names = program
            .types
            .all_fields()
            .map(|field| &field.name)
            .chain(program.types.records.iter().map(|record| &record.name));
        style.writes_accents |= style.reads_texts
            || members
                .chain(names.map(|name| &name.text))
                .any(|name| !name.is_ascii());
        let variables = program
            .bodies()
            .flat_map(|(routine, _)| &program.scope(routine).variables)
            .map(|variable| variable.ty);
        let holds_node = |ty: Type| {
            std::iter::successors(Some(ty), |ty| program.types.items(*ty))
                .any(|ty| nodes.contains(&ty))
        };
        let is_held = variables
            .chain(program.types.all_fields().map(|field| field.ty))
            .chain(built)
            .any(holds_node);
        style.nodes = (are_plain && !is_held && followed == followed_to_a_field).then_some(nodes);
        let needs_classes = !style.has_only_lists();
        if needs_classes && !style.names_underscore {
            style.only_indexed = OnlyIndexed::of(program, types);
        }
        if needs_classes {
            style.has_growth |= !std::mem::take(&mut style.fillings).statements.is_empty();
        }
        style.wraps_lists =
            program.first_index.value == 1 && needs_classes && style.only_indexed.is_none();
        style
    }

    /// No array has bounds, or grows by being written to.
    pub fn has_only_lists(&self) -> bool {
        !self.has_bounds && !self.has_growth
    }

    /// In a routine that nothing calls, types are unknown for want of arguments. It is written for
    /// Python's own numbers and lists, which is what a reader will call it with.
    pub fn is_sketch(&self, routine: Option<RoutineId>) -> bool {
        routine.is_some_and(|id| !self.called.has(id))
    }

    fn note_writes(&mut self, routine: Option<RoutineId>, body: &Block, types: &Inference) {
        body.walk(&mut |statement| {
            let only_swaps = matches!(
                &statement.kind,
                StmtKind::Evaluate(Expr {
                    kind: ExprKind::Builtin(Builtin::Swap, _),
                    ..
                })
            );
            targets(statement, &mut |mut place, _| {
                while let ExprKind::Index(base, _) | ExprKind::Field(base, _) = &place.kind {
                    let ty = types.of(routine, base);
                    self.has_growth |= !only_swaps
                        && !self.fillings.statements.contains(&statement.ids.start)
                        && matches!(place.kind, ExprKind::Index(..))
                        && (ty.traits().grows || ty.is_unknown() && !self.is_sketch(routine));
                    place = base;
                }
            });
            let takes_a_number =
                |place: &Expr| types.read_into(routine, place).is_number() && !place.has_effects();
            let reads_numbers = match &statement.kind {
                StmtKind::Read(places) => places.iter().all(takes_a_number),
                _ => false,
            };
            self.reads_input |= statement.reads();
            self.reads_texts |= statement.reads() && !reads_numbers;
        });
    }
}

/// The first place that CPython would refuse to compile.
pub fn too_deep(program: &Program) -> Option<Span> {
    fn find(block: &Block, depth: usize, loops: usize) -> Option<Span> {
        block.statements.iter().find_map(|statement| {
            let (blocks, loops) = (statement.blocks(), loops + usize::from(statement.is_loop()));
            let is_too_much =
                depth > DEEPEST_BLOCK || loops > DEEPEST_LOOP || blocks.len() > MOST_BRANCHES;
            match is_too_much
                || statement
                    .expressions()
                    .iter()
                    .any(|each| each.is_deeper_than(DEEPEST_EXPRESSION))
            {
                true => Some(statement.span),
                false => blocks
                    .into_iter()
                    .find_map(|inner| find(inner, depth + 1, loops)),
            }
        })
    }
    program.bodies().find_map(|(_, body)| find(body, 0, 0))
}
