//! The intermediate representation (IR): a resolved program, in which names are slots and each
//! expression has what is known of its type.
//!
//! It is still a tree. In `fonction f(n) retourner n + total`, `n` is a slot of the call's frame,
//! and `total` one of the main program. The evaluator, the lints and the Python export all start
//! from it, and the analyses that they share stand beside it.

mod constants;
mod expressions;
pub mod last_reads;
pub mod liveness;
mod pauses;
mod program;
mod reach;
mod readers;
mod slots;
mod statements;
mod temporaries;

pub use constants::Constants;
pub use expressions::ExprSet;
pub use pauses::Pauses;
pub use reach::Reach;
pub use readers::readers;
pub use slots::Slots;
pub use temporaries::Temporaries;

use crate::syntax::notation::Notation;
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use dashu_int::IBig;
use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use super::builtins::Builtin;
use super::mentions::Mention;
use super::scope::Scope;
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
    /// Two expressions of a program have different numbers, even if they are written alike.
    ExprId;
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
    /// A session copies its program at each entry, and changes few of them.
    pub routines: TiVec<RoutineId, Rc<Routine>>,
    /// How many of the main program's variables there were when routines were last declared.
    pub(super) settled_globals: usize,
    /// That of the main file, and of any import that shows none.
    pub first_index: FirstIndex,
    /// That of the main file, or of each entry of a session, by the offset where it starts.
    pub notations: Vec<(u32, Rc<Notation>)>,
    /// In the order of their offsets.
    pub imports: Vec<Import>,
    /// For a program that could not be read.
    no_notation: Notation,
    pub(super) named_types: FxHashMap<Rc<str>, NamedType>,
    /// As they are written, by their folded names.
    pub(super) aliases: FxHashMap<Rc<str>, ast::TypeExpr>,
    pub(super) enumerated: FxHashMap<Rc<str>, (Type, u32)>,
    pub(super) routine_names: FxHashMap<Rc<str>, RoutineId>,
    pub next_statement: StmtId,
    next_expression: ExprId,
    /// It has a `nouveau`, or an earlier entry of its session had.
    pub makes_nodes: bool,
    /// Entries are still to come.
    pub is_session: bool,
    /// Those of the last unit, in no order, and some of them twice.
    pub mentions: Vec<Mention>,
}

#[derive(Clone)]
pub(super) enum NamedType {
    Waiting(Name, ast::TypeExpr),
    /// Being worked out: meeting it again means that it is defined by itself.
    Busy,
    Ready(Name, Type, Option<Expr>),
}

/// A file that is imported.
#[derive(Clone, Debug)]
pub struct Import {
    pub text: Span,
    /// It comes with the product or with a course, and is no file that the author can open.
    pub is_library: bool,
    pub notation: Notation,
    pub first_index: Option<FirstIndex>,
    /// The folded names of the variables and constants that it declares.
    pub declared: FxHashSet<Rc<str>>,
}

/// Where the strings and lists of a file start, and why.
#[derive(Clone, Copy, Debug, Default)]
pub struct FirstIndex {
    pub value: i64,
    pub evidence: IndexEvidence,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum IndexEvidence {
    #[default]
    Lacking,
    /// Only an import has any.
    Borrowed(Span),
    /// The way that something is indexed there.
    Shown(Span),
    /// A line `indices depuis`.
    Stated(Span),
}

/// How an index counts, where it is written, if it turns out to be in a string or a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListsStart {
    pub first: i64,
    /// Its first use must say so.
    pub is_guess: bool,
}

impl ListsStart {
    /// `None` while a run has yet to say that it is a guess.
    #[inline(always)]
    pub fn known(&self, has_warned: bool) -> Option<i64> {
        if self.is_guess {
            std::hint::cold_path();
            return has_warned.then_some(self.first);
        }
        Some(self.first)
    }
}

impl FirstIndex {
    pub fn is_guess(self) -> bool {
        match self.evidence {
            IndexEvidence::Lacking | IndexEvidence::Borrowed(_) => true,
            IndexEvidence::Shown(_) | IndexEvidence::Stated(_) => false,
        }
    }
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
    /// It stands for a comprehension, and its author knows nothing of it.
    pub lifted: Option<Lifted>,
    /// What it shows of the first index.
    pub(super) clues: super::first_index::FirstClues,
    /// In a session, the folded names that it uses. `None` if it must be checked again anyway.
    pub(super) words: Option<FxHashSet<Rc<str>>>,
}

#[derive(Clone)]
pub struct Lifted {
    /// The author's routine in which it is written.
    pub owner: Option<RoutineId>,
    /// What its parameters stand for.
    pub captured: Vec<VariableId>,
}

impl Routine {
    /// Before it is declared.
    pub(super) fn new(source: Rc<ast::Routine>) -> Routine {
        let parameters = &source.signature.parameters;
        Routine {
            name: source.signature.name.clone(),
            parameters: parameters.iter().map(|parameter| parameter.mode).collect(),
            scope: Scope::default(),
            result: None,
            body: Block::default(),
            source,
            lifted: None,
            clues: Default::default(),
            words: None,
        }
    }
}

/// A variable, as the code that uses it sees it: its own, or the main program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Var {
    pub global: bool,
    pub slot: SlotId,
}

/// A variable among all those of a program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// The resolver copies expressions as it lowers them, so it numbers only complete code.
    pub(super) id: Cell<Option<ExprId>>,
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
    Tuple(Vec<Expr>),
    /// A record of type `ty`, from a value for each field.
    Record(Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arith(Arith, Box<Expr>, Box<Expr>),
    /// `a < b`, or a chain `a < b ≤ c`.
    Compare(Box<Expr>, Vec<(Compare, Expr)>),
    /// The chain `a ≤ x ≤ b` of an interval. A text is in no interval of numbers, nor the reverse.
    Within(Box<Expr>),
    Join(Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// A condition, then two values of which only one is worked out.
    Conditional(Box<[Expr; 3]>),
    Xor(Box<Expr>, Box<Expr>),
    In(Box<Expr>, Box<Expr>),
    Call(RoutineId, Vec<Expr>),
    Builtin(Builtin, Vec<Expr>),
    /// An array with no values yet, whose elements start as `item`.
    DefaultArray {
        bounds: Bounds,
        item: Option<Box<Expr>>,
    },
    /// An empty record, collection or dictionary of type `ty`.
    DefaultValue,
    /// A new node, which starts as the expression.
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
    /// The value is a place that may hold a record rather than a pointer.
    /// The variable then stands for that place, as a shared parameter would.
    pub may_be_record: bool,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// Gives a variable its default value, or takes its value away.
    Declare(Var, Option<Expr>),
    /// Works out the pins, then the value, then the place. `initial` is for a declaration's value.
    Assign {
        pins: Vec<Pin>,
        target: Expr,
        value: Expr,
        initial: bool,
    },
    /// Gives each place, in order, one part of a tuple or of a list. No place has effects.
    Unpack {
        targets: Vec<Expr>,
        value: Expr,
    },
    Write {
        items: Vec<Expr>,
        ends_line: bool,
    },
    Read(Vec<Expr>),
    /// Keeps the elements that the default array also has.
    Resize {
        target: Expr,
        default_value: Expr,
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
