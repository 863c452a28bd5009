//! What `lire` makes of a word, for a place that has no declared type: the uses of the value decide.
//!
//! ```text
//! lire tel  écrire tel        // It is only shown, so 0612 keeps its zero.
//! lire n    écrire n + 1      // It is a number, so « douze » is asked again.
//! ```
//!
//! `flows` finds where each value may go, and what is done with it there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::flows::Flows;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Expr, ExprKind, Program, RoutineId, Stmt, StmtKind};
use crate::resolve::types::Type;
use crate::source::Span;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Wanted {
    /// A number if one is typed, and else a text. The uses ask for nothing, or disagree.
    #[default]
    Either,
    /// A number, a truth value or a value of an enumeration. Nothing else will do.
    Kind(Type),
    /// A text, even of digits.
    Text,
    /// It is only shown or joined: a text, unless a number would be shown the same.
    AsTyped,
    /// It is shown, and tested for equality with other inputs. It is as `Either`, but that a zero
    /// before its digits makes a text of it, as in a phone number.
    Code,
}

#[derive(Default)]
pub struct Inputs {
    wanted: FxHashMap<Span, Wanted>,
    /// The operands of `+` and the items of `écrire` that may hold a number as it was typed.
    typed_items: FxHashSet<Span>,
    /// The place after which nothing more is read.
    final_place: Option<Span>,
}

impl Inputs {
    /// For the main program and these routines, which must be all that it may call.
    pub fn new(program: &Program, routines: &[RoutineId]) -> Inputs {
        let is_untyped = |place: &Expr| place.ty == Type::ANY;
        let reads_untyped = |statement: &Stmt| match &statement.kind {
            StmtKind::Read(places) => places.iter().any(is_untyped),
            _ => statement.has_expression(&|part| {
                matches!(
                    part.kind,
                    ExprKind::Builtin(Builtin::Input | Builtin::ReadFile, _)
                )
            }),
        };
        let mut bodies = program.bodies_of(routines.iter().copied());
        if !bodies.any(|(_, body)| body.any(&reads_untyped)) {
            return Inputs::default();
        }
        let (wanted, typed_items) = Flows::of(program, routines).decide();
        Inputs {
            wanted,
            typed_items,
            final_place: final_place(program),
        }
    }

    /// For every routine. One that no run can reach has no say in the others.
    pub fn of_all(program: &Program) -> Inputs {
        let reached = program.reached_from(program.main.callees());
        let all: Vec<RoutineId> = program.routines.keys().collect();
        let called: Vec<RoutineId> = all.iter().copied().filter(|&id| reached[id]).collect();
        let mut inputs = Inputs::new(program, &called);
        if called.len() < all.len() {
            for (span, wanted) in Inputs::new(program, &all).wanted {
                inputs.wanted.entry(span).or_insert(wanted);
            }
        }
        inputs
    }

    /// For a place of a `lire`, or for a call of `lire(…)`.
    pub fn wanted(&self, place: Span) -> Wanted {
        self.wanted.get(&place).copied().unwrap_or_default()
    }

    pub fn has_codes(&self) -> bool {
        self.wanted.values().any(|wanted| *wanted == Wanted::Code)
    }

    pub fn is_final(&self, place: Span) -> bool {
        self.final_place == Some(place)
    }

    /// Whether it may be a number that is kept as it was typed, or as a notation shows it.
    pub fn may_spell_number(&self, item: &Expr) -> bool {
        matches!(item.kind, ExprKind::Builtin(Builtin::AlgoboxText, _))
            || self.typed_items.contains(&item.span)
    }
}

fn final_place(program: &Program) -> Option<Span> {
    let reads = program.routines_reaching(|routine| routine.body.any(&Stmt::reads));
    let may_read = |statement: &Stmt| {
        statement.reads()
            || statement
                .has_expression(&|part| matches!(part.kind, ExprKind::Call(id, _) if reads[id]))
    };
    let mut statements = program.main.statements.iter();
    let last = statements
        .rfind(|each| may_read(each) || each.blocks().iter().any(|body| body.any(&may_read)))?;
    match &last.kind {
        StmtKind::Read(places) if !program.is_session => places.last().map(|place| place.span),
        _ => None,
    }
}
