//! A resolved program: names are slots, and each expression has what is known of its type.

use std::ops::Range;
use std::rc::Rc;

use dashu_int::IBig;
use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::builtins::{Builtin, Outside};
use super::scope::{Scope, Variable};
use super::types::{Type, Types};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{self, Arith, Compare, Mode, Name};

crate::id::ids! {
    RoutineId;
    /// A variable among those of the main program, or of one routine.
    SlotId;
    /// Statements are numbered in the order of the text, each before those inside it.
    StmtId;
}

impl StmtId {
    pub fn next(self) -> StmtId {
        StmtId(self.0 + 1)
    }
}

#[derive(Clone, Default)]
pub struct Program {
    pub types: Types,
    pub globals: Scope,
    pub main: Block,
    pub routines: TiVec<RoutineId, Routine>,
    pub first_index: FirstIndex,
    pub(super) named_types: FxHashMap<Rc<str>, NamedType>,
    pub(super) enumerated: FxHashMap<Rc<str>, (Type, u32)>,
    pub(super) routine_names: FxHashMap<Rc<str>, RoutineId>,
    pub next_statement: StmtId,
}

#[derive(Clone)]
pub(super) enum NamedType {
    Waiting(Name, ast::TypeExpr),
    /// Being worked out: meeting it again means that it is defined by itself.
    Busy,
    Ready(Name, Type, Option<Expr>),
}

/// Where strings and lists start, and why.
#[derive(Clone, Copy, Debug, Default)]
pub struct FirstIndex {
    pub value: i64,
    /// The line that settles it or shows it. Without one, it is a guess.
    pub reason: Option<Span>,
    pub is_stated: bool,
}

#[derive(Clone)]
pub struct Routine {
    pub name: Name,
    /// They are the first variables of the scope.
    pub parameters: TiVec<SlotId, Mode>,
    pub scope: Scope,
    /// `None` for a routine that gives no value.
    pub result: Option<Type>,
    pub body: Block,
    pub source: Rc<ast::Routine>,
}

/// A variable, as the code that uses it sees it: its own, or the main program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Var {
    pub global: bool,
    pub slot: SlotId,
}

/// A variable among all those of a program.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariableId {
    /// `None` for the main program.
    pub owner: Option<RoutineId>,
    pub slot: SlotId,
}

impl Var {
    /// `user` is the routine in whose code it stands.
    pub fn id(self, user: Option<RoutineId>) -> VariableId {
        VariableId {
            owner: user.filter(|_| !self.global),
            slot: self.slot,
        }
    }
}

impl VariableId {
    pub fn global(slot: SlotId) -> VariableId {
        VariableId { owner: None, slot }
    }

    /// As its owner sees it.
    pub fn as_var(self) -> Var {
        Var {
            global: self.owner.is_none(),
            slot: self.slot,
        }
    }

    pub fn local(routine: RoutineId, slot: SlotId) -> VariableId {
        VariableId {
            owner: Some(routine),
            slot,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Int(IBig),
    Real(f64),
    Text(Rc<str>),
    Bool(bool),
    Nil,
    /// A value of the enumeration `ty`, by rank.
    Enumerated(u32),
    Var(Var),
    Index(Box<Expr>, Box<Expr>),
    Field(Box<Expr>, Name),
    Deref(Box<Expr>),
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arith(Arith, Box<Expr>, Box<Expr>),
    /// `a < b`, or a chain `a < b ≤ c`.
    Compare(Box<Expr>, Vec<(Compare, Expr)>),
    Join(Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Xor(Box<Expr>, Box<Expr>),
    In(Box<Expr>, Box<Expr>),
    Call(RoutineId, Vec<Expr>),
    Builtin(Builtin, Vec<Expr>),
    /// An array with no values yet, whose cells start as `item`.
    BlankArray {
        bounds: Bounds,
        item: Option<Box<Expr>>,
    },
    /// An empty record, collection or dictionary of type `ty`.
    Blank,
    /// A new cell, which starts as the expression.
    New(Option<Box<Expr>>),
    /// A mistake that only matters if it is reached, as in a REPL routine that awaits a name.
    Fail(Box<Diagnostic>),
}

#[derive(Clone, Debug)]
pub enum Bounds {
    Open,
    Size(Box<Expr>),
    Range(Box<Expr>, Box<Expr>),
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub statements: Vec<Stmt>,
    /// The numbers of all the statements inside.
    pub ids: Range<StmtId>,
    pub end: Span,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub condition: Expr,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    /// Its own number, then those of the statements inside it.
    pub ids: Range<StmtId>,
}

#[derive(Clone, Debug)]
pub struct CountedLoop {
    pub counter: Expr,
    pub from: Expr,
    pub to: Expr,
    pub step: Option<Expr>,
    /// Hidden variables for the last value and the step, so that a run can be saved in mid-loop.
    pub saved_last: Var,
    pub saved_step: Var,
    /// The body changes the counter, and the author was told.
    pub counter_changes: bool,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct EachLoop {
    pub item: Expr,
    pub items: Expr,
    /// Hidden variables for the items and for the position of the next, as in a `CountedLoop`.
    pub saved_items: Var,
    pub saved_position: Var,
    pub body: Block,
}

/// A hidden variable that holds an index or a pointer for the time of one assignment.
#[derive(Clone, Debug)]
pub struct Pin {
    pub var: Var,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// Gives a variable its blank value, or takes its value away.
    Declare(Var, Option<Expr>),
    /// Works out the pins, then the value, then the place. `initial` is for a declaration's value.
    Assign {
        pins: Vec<Pin>,
        target: Expr,
        value: Expr,
        initial: bool,
    },
    Write {
        items: Vec<Expr>,
        ends_line: bool,
    },
    Read(Vec<Expr>),
    /// Keeps the cells that the blank array also has.
    Resize {
        target: Expr,
        blank: Expr,
    },
    Evaluate(Expr),
    /// Prints a value, in the REPL.
    Show(Expr),
    If {
        arms: Vec<Arm>,
        otherwise: Option<Block>,
    },
    While(Arm),
    Repeat {
        body: Block,
        condition: Expr,
        until: bool,
    },
    For(Box<CountedLoop>),
    ForEach(Box<EachLoop>),
    Return(Option<Expr>),
    Break,
    Continue,
    Stop,
}

impl Program {
    /// The variables of a routine, or with `None` those of the main program.
    pub fn scope(&self, routine: Option<RoutineId>) -> &Scope {
        routine.map_or(&self.globals, |index| &self.routines[index].scope)
    }

    pub fn variable(&self, routine: Option<RoutineId>, var: Var) -> &Variable {
        self.variable_of(var.id(routine))
    }

    pub fn variable_of(&self, id: VariableId) -> &Variable {
        &self.scope(id.owner).variables[id.slot]
    }

    /// `None` unless it is a parameter.
    pub fn mode(&self, variable: VariableId) -> Option<Mode> {
        self.routines[variable.owner?]
            .parameters
            .get(variable.slot)
            .copied()
    }

    /// The variables that the author of a routine, or of the main program, gave it.
    pub fn own_variables(
        &self,
        routine: Option<RoutineId>,
    ) -> impl Iterator<Item = (Var, &Variable)> {
        let global = routine.is_none();
        self.scope(routine)
            .visible()
            .map(move |(slot, variable)| (Var { global, slot }, variable))
    }

    /// `n` in the main program, and `pgcd.n` in a routine.
    pub fn full_name(&self, routine: Option<RoutineId>, variable: &Variable) -> String {
        routine
            .map(|index| format!("{}.", self.routines[index].name.text))
            .unwrap_or_default()
            + &variable.name.text
    }

    /// For each routine, whether `test` holds for it or for one that it may call,
    /// however indirectly.
    pub fn routines_reaching(&self, test: impl Fn(&Routine) -> bool) -> TiVec<RoutineId, bool> {
        let mut callers: TiVec<RoutineId, Vec<RoutineId>> =
            self.routines.iter().map(|_| vec![]).collect();
        for (id, routine) in self.routines.iter_enumerated() {
            routine.body.walk_expressions(&mut |part| {
                if let ExprKind::Call(callee, _) = part.kind {
                    callers[callee].push(id);
                }
            });
        }
        let mut reaches: TiVec<RoutineId, bool> = self.routines.iter().map(test).collect();
        let mut pending: Vec<RoutineId> = reaches.keys().filter(|&id| reaches[id]).collect();
        while let Some(id) = pending.pop() {
            pending.extend(
                callers[id]
                    .iter()
                    .filter(|&&caller| !std::mem::replace(&mut reaches[caller], true)),
            );
        }
        reaches
    }

    /// The main program's block, then each routine's.
    pub fn bodies(&self) -> impl Iterator<Item = (Option<RoutineId>, &Block)> {
        let routines = self
            .routines
            .iter_enumerated()
            .map(|(id, routine)| (Some(id), &routine.body));
        std::iter::once((None, &self.main)).chain(routines)
    }
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Expr {
        Expr { kind, ty, span }
    }

    pub fn as_var(&self) -> Option<Var> {
        match self.kind {
            ExprKind::Var(var) => Some(var),
            _ => None,
        }
    }

    pub fn as_small_int(&self) -> Option<i64> {
        match &self.kind {
            ExprKind::Int(value) => value.try_into().ok(),
            _ => None,
        }
    }

    pub fn is_literal(&self) -> bool {
        use ExprKind::*;
        matches!(
            self.kind,
            Int(_) | Real(_) | Text(_) | Bool(_) | Nil | Enumerated(_)
        )
    }

    /// Whether it names somewhere that a value can be stored.
    pub fn is_place(&self) -> bool {
        match &self.kind {
            ExprKind::Var(_) | ExprKind::Deref(_) | ExprKind::Fail(_) => true,
            ExprKind::Index(base, _) | ExprKind::Field(base, _) => base.is_place(),
            _ => false,
        }
    }

    /// The variable that holds this place. A pointed-to value has none.
    pub fn root(&self) -> Option<Var> {
        match &self.kind {
            ExprKind::Index(base, _) | ExprKind::Field(base, _) => base.root(),
            _ => self.as_var(),
        }
    }

    pub fn children(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Field(only, _) | Deref(only) | Negate(only) | Not(only) | New(Some(only)) => vec![only],
            Index(left, right) | Arith(_, left, right) | Join(left, right) | In(left, right) => {
                vec![left, right]
            }
            And(left, right) | Or(left, right) | Xor(left, right) => vec![left, right],
            Compare(first, rest) => std::iter::once(&**first)
                .chain(rest.iter().map(|link| &link.1))
                .collect(),
            List(items) | Call(_, items) | Builtin(_, items) => items.iter().collect(),
            BlankArray { bounds, item } => {
                let bounds: Vec<&Expr> = match bounds {
                    Bounds::Open => vec![],
                    Bounds::Size(size) => vec![size],
                    Bounds::Range(low, high) => vec![low, high],
                };
                bounds.into_iter().chain(item.as_deref()).collect()
            }
            Int(_) | Real(_) | Text(_) | Bool(_) | Nil | Enumerated(_) => vec![],
            Var(_) | Blank | New(None) | Fail(_) => vec![],
        }
    }

    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.children()
            .into_iter()
            .for_each(|child| child.walk(visit));
    }

    pub fn any(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    /// Whether working it out may change a variable or a cell.
    pub fn may_write(&self) -> bool {
        self.any(&|part| match &part.kind {
            ExprKind::Builtin(builtin, arguments) => {
                (0..arguments.len()).any(|index| builtin.changes(index))
            }
            other => matches!(other, ExprKind::Call(..)),
        })
    }

    /// Whether working it out may change something, or give another value the next time.
    pub fn has_effects(&self) -> bool {
        self.any(&|part| match part.kind {
            ExprKind::Builtin(builtin, _) => builtin.signature().has_effects(),
            ref other => matches!(other, ExprKind::Call(..) | ExprKind::New(_)),
        })
    }
}

impl StmtKind {
    pub fn assign(target: Expr, value: Expr) -> StmtKind {
        StmtKind::Assign {
            pins: vec![],
            target,
            value,
            initial: false,
        }
    }
}

impl Stmt {
    /// The places that it gives a value, beside what its calls do.
    pub fn targets(&self) -> Vec<&Expr> {
        use StmtKind::*;
        match &self.kind {
            Assign { target, .. } | Resize { target, .. } => vec![target],
            Read(places) => places.iter().collect(),
            For(counted) => vec![&counted.counter],
            ForEach(each) => vec![&each.item],
            Declare(..)
            | Write { .. }
            | Evaluate(_)
            | Show(_)
            | If { .. }
            | While(_)
            | Repeat { .. } => {
                vec![]
            }
            Return(_) | Break | Continue | Stop => vec![],
        }
    }

    /// Its own expressions, without those of its bodies.
    pub fn expressions(&self) -> Vec<&Expr> {
        use StmtKind::*;
        match &self.kind {
            Declare(_, only) | Return(only) => only.iter().collect(),
            Assign {
                pins,
                target,
                value,
                ..
            } => [target, value]
                .into_iter()
                .chain(pins.iter().map(|pin| &pin.value))
                .collect(),
            Resize { target, blank } => vec![target, blank],
            Write { items, .. } | Read(items) => items.iter().collect(),
            Evaluate(only)
            | Show(only)
            | While(Arm {
                condition: only, ..
            })
            | Repeat {
                condition: only, ..
            } => vec![only],
            If { arms, .. } => arms.iter().map(|arm| &arm.condition).collect(),
            For(counted) => [&counted.counter, &counted.from, &counted.to]
                .into_iter()
                .chain(&counted.step)
                .collect(),
            ForEach(each) => vec![&each.item, &each.items],
            Break | Continue | Stop => vec![],
        }
    }

    pub fn blocks(&self) -> Vec<&Block> {
        use StmtKind::*;
        match &self.kind {
            If { arms, otherwise } => arms.iter().map(|arm| &arm.body).chain(otherwise).collect(),
            While(Arm { body, .. }) | Repeat { body, .. } => vec![body],
            For(counted) => vec![&counted.body],
            ForEach(each) => vec![&each.body],
            Declare(..) | Assign { .. } | Write { .. } | Read(_) | Resize { .. } => vec![],
            Evaluate(_) | Show(_) | Return(_) | Break | Continue | Stop => vec![],
        }
    }

    pub fn reads(&self) -> bool {
        let is_input = |part: &Expr| match part.kind {
            ExprKind::Builtin(builtin, _) => builtin.signature().outside == Outside::ReadsInput,
            _ => false,
        };
        matches!(self.kind, StmtKind::Read(_))
            || self.expressions().iter().any(|each| each.any(&is_input))
    }

    pub fn is_loop(&self) -> bool {
        use StmtKind::*;
        match self.kind {
            While(_) | Repeat { .. } | For(_) | ForEach(_) => true,
            Declare(..)
            | Assign { .. }
            | Write { .. }
            | Read(_)
            | Resize { .. }
            | Evaluate(_)
            | Show(_) => false,
            If { .. } | Return(_) | Break | Continue | Stop => false,
        }
    }
}

impl Block {
    /// Calls `visit` on each statement, at any depth.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Stmt)) {
        for statement in &self.statements {
            visit(statement);
            statement
                .blocks()
                .into_iter()
                .for_each(|block| block.walk(visit));
        }
    }

    pub fn any(&self, test: &dyn Fn(&Stmt) -> bool) -> bool {
        self.statements.iter().any(|statement| {
            test(statement) || statement.blocks().iter().any(|block| block.any(test))
        })
    }

    pub fn walk_expressions<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.walk(&mut |statement| {
            statement
                .expressions()
                .into_iter()
                .for_each(|each| each.walk(visit))
        });
    }

    /// Whether a statement for which `test` holds belongs to this loop body rather
    /// than to an inner loop.
    pub fn has_own(&self, test: fn(&StmtKind) -> bool) -> bool {
        self.statements.iter().any(|statement| {
            test(&statement.kind)
                || !statement.is_loop()
                    && statement.blocks().iter().any(|block| block.has_own(test))
        })
    }
}
