//! Whether integers may grow without bound. Python then needs telling to print them, and help
//! where they meet a real.

use dashu_int::ops::BitTest;
use rustc_hash::FxHashSet;

use crate::resolve::builtins::Builtin;
use crate::resolve::infer::{Inference, Inferred};
use crate::resolve::ir::{Expr, ExprKind, Program, RoutineId, SlotId, Stmt, StmtKind, VariableId};
use crate::syntax::ast::{Arith, Mode};
use crate::worklist::Worklist;

/// A sum of small values stays small in any run that ends. Sums of sums double, and soon do not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Size {
    Small,
    Sum,
    Huge,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Variable(VariableId),
    Result(RoutineId),
    /// Fields, and whatever pointers lead to.
    Elsewhere,
}

pub struct Growth<'a> {
    held: FxHashSet<(Holder, Size)>,
    work: Worklist<(Option<RoutineId>, &'a Stmt), Holder>,
    pub has_huge_integers: bool,
}

impl<'a> Growth<'a> {
    pub fn new(program: &'a Program, types: &Inference) -> Self {
        let mut growth = Growth {
            held: FxHashSet::default(),
            work: Worklist::new(program.statements_of(program.routines.keys())),
            has_huge_integers: false,
        };
        while let Some((routine, statement)) = growth.work.next_step() {
            growth.learn(program, routine, statement, types);
        }
        growth
    }

    pub fn may_be_huge(&self, routine: Option<RoutineId>, expr: &Expr, types: &Inference) -> bool {
        self.size(routine, expr, types) == Size::Huge
    }

    fn learn(
        &mut self,
        program: &Program,
        routine: Option<RoutineId>,
        statement: &Stmt,
        types: &Inference,
    ) {
        let mut given = Vec::new();
        let size = |expr: &Expr| self.size(routine, expr, types);
        match &statement.kind {
            StmtKind::Assign { target, value, .. } => {
                given.push((holder(routine, target), size(value)))
            }
            StmtKind::Unpack { targets, value } => given.extend(
                targets
                    .iter()
                    .map(|target| (holder(routine, target), size(value))),
            ),
            StmtKind::For(counted) => {
                given.push((holder(routine, &counted.counter), size(&counted.from)))
            }
            StmtKind::ForEach(each) => given.push((holder(routine, &each.item), size(&each.items))),
            StmtKind::Return(Some(value)) => {
                given.extend(routine.map(|id| (Holder::Result(id), size(value))))
            }
            _ => {}
        }
        let mut is_huge = false;
        for expr in statement.expressions() {
            expr.walk(&mut |part| {
                is_huge |= !part.is_place() && size(part) == Size::Huge;
                match &part.kind {
                    ExprKind::Call(callee, arguments) => {
                        for (slot, argument) in arguments.iter().enumerate() {
                            let parameter =
                                Holder::Variable(VariableId::local(*callee, slot.into()));
                            given.push((parameter, size(argument)));
                            let is_shared = program.routines[*callee].parameters
                                [SlotId::from(slot)]
                                == Mode::Shared;
                            let flows_back = argument.is_place()
                                && (is_shared || types.of(routine, argument).may_be_mutable());
                            given.extend(
                                flows_back
                                    .then(|| (holder(routine, argument), self.held_by(parameter))),
                            );
                        }
                    }
                    ExprKind::Builtin(builtin, arguments) => {
                        let changed = arguments
                            .iter()
                            .enumerate()
                            .filter(|(rank, _)| builtin.changes(*rank));
                        for (_, place) in changed {
                            let pointed = if *builtin == Builtin::Address {
                                self.held_by(Holder::Elsewhere)
                            } else {
                                Size::Small
                            };
                            given.extend(
                                arguments
                                    .iter()
                                    .map(|each| (holder(routine, place), size(each).max(pointed))),
                            );
                            given.extend(
                                (*builtin == Builtin::Address)
                                    .then(|| (Holder::Elsewhere, size(place))),
                            );
                        }
                    }
                    _ => {}
                }
            });
        }
        self.has_huge_integers |= is_huge;
        for (holder, size) in given {
            if size != Size::Small && self.held.insert((holder, size)) {
                self.work.changes(holder);
            }
        }
    }

    fn held_by(&self, holder: Holder) -> Size {
        self.work.reads(holder);
        [Size::Huge, Size::Sum]
            .into_iter()
            .find(|&size| self.held.contains(&(holder, size)))
            .unwrap_or(Size::Small)
    }

    fn size(&self, routine: Option<RoutineId>, expr: &Expr, types: &Inference) -> Size {
        const BITS_OF_A_REAL: usize = f64::MANTISSA_DIGITS as usize;
        let size = |part: &Expr| self.size(routine, part, types);
        let is_real = || types.of(routine, expr) == Inferred::Real;
        match &expr.kind {
            _ if expr.ty.is_text() => Size::Small,
            ExprKind::Int(value) if value.bit_len() > BITS_OF_A_REAL => Size::Huge,
            ExprKind::Arith(..) if is_real() => Size::Small,
            ExprKind::Arith(op, left, right) => match (op, size(left), size(right)) {
                (Arith::Mod, _, divisor) => divisor,
                (Arith::Div | Arith::Divide, dividend, _) => dividend,
                (Arith::Pow, ..) if right.as_small_int().is_none_or(|power| power > 15) => {
                    Size::Huge
                }
                (Arith::Add | Arith::Sub, a, b) if a == Size::Small || b == Size::Small => {
                    a.max(b).max(Size::Sum)
                }
                (Arith::Mul | Arith::Pow, Size::Small, Size::Small) => Size::Sum,
                (Arith::Add | Arith::Sub | Arith::Mul | Arith::Pow, ..) => Size::Huge,
            },
            ExprKind::Call(callee, _) => self.held_by(Holder::Result(*callee)),
            ExprKind::Builtin(Builtin::Length | Builtin::Random | Builtin::RandomBetween, _)
            | ExprKind::Compare(..) => Size::Small,
            // A text of any length may spell it.
            ExprKind::Builtin(Builtin::ToInteger | Builtin::ToNumber, only)
                if types.of(routine, &only[0]) == Inferred::Text && !only[0].is_literal() =>
            {
                Size::Huge
            }
            _ if expr.is_place() => self.held_by(holder(routine, expr)),
            _ => expr
                .children()
                .into_iter()
                .map(size)
                .max()
                .unwrap_or(Size::Small),
        }
    }
}

fn holder(routine: Option<RoutineId>, place: &Expr) -> Holder {
    match &place.kind {
        ExprKind::Var(var) => Holder::Variable(var.id(routine)),
        ExprKind::Index(base, _) => holder(routine, base),
        _ => Holder::Elsewhere,
    }
}
