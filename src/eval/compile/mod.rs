//! Turns a resolved program into closures.
//!
//! Every construct has a general closure, which holds its whole meaning and all its errors.
//! `fast_path` adds specialised ones for the common cases: `i ← i + 1` first tries two small
//! integers. A fast path that does not apply has done nothing, and the general closure runs
//! instead.

mod analyses;
mod assignments;
mod body;
mod builtin_calls;
mod calls;
mod conditions;
mod counted_loops;
mod each_loops;
mod expressions;
mod fast_path;
mod frames;
mod growing;
mod input_output;
mod length;
mod loops;
mod moving;
mod places;
mod statements;
pub mod tally;
mod temporaries;
mod watch;

use std::cell::Cell;

use typed_index_collections::TiVec;

use super::data::{Address, Value, Workspace};
use super::machine::Machine;
use super::stop::{Run, Stop};
use crate::resolve::ir::Stmt;
use crate::resolve::ir::{Block, Expr, ListsStart, Program, Reach, RoutineId, StmtId};
use crate::resolve::types::{Field, Record, RecordId};
use analyses::Analyses;
use body::{Body, Next, Sequence};
use frames::RoutineCode;

type Closure<T, E = Stop> = Box<dyn Fn(&mut Machine) -> Result<T, E>>;
pub type Eval = Closure<Value>;
type Test = Closure<bool>;
type Locate = Closure<Address>;
type Action = Closure<(), Exit>;

/// How a statement ends. `Ok` goes on to the next one.
pub type Flow = Result<(), Exit>;

pub enum Exit {
    Break,
    Continue,
    /// The result is in the machine.
    Return,
    Stop(Stop),
}

impl<E: Into<Stop>> From<E> for Exit {
    #[inline(always)]
    fn from(stop: E) -> Exit {
        Exit::Stop(stop.into())
    }
}

impl Exit {
    /// For the exit of a whole body, which only a stop goes past.
    #[inline(always)]
    pub fn into_stop(self) -> Run<()> {
        match self {
            Exit::Break | Exit::Continue | Exit::Return => Ok(()),
            Exit::Stop(stop) => Err(stop),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Fast,
    /// Without fast paths, to check them against.
    General,
    /// Tells the watcher of each statement, condition and call.
    Watched,
    /// Watched, and can be saved at any choice.
    Explored,
    /// Can be saved at any choice, and tells of little else. What cannot choose runs as in `Fast`.
    Searched,
}

pub struct Code {
    pub main: Body,
    routines: TiVec<RoutineId, RoutineCode>,
    /// For each record type, what each field starts as.
    pub record_defaults: TiVec<RecordId, Vec<Option<Eval>>>,
    pub is_watched: bool,
    pub reads_clock: bool,
    /// Its runs take it in turn.
    pub workspace: Cell<Workspace>,
}

impl Code {
    /// With the routines that the main program may call.
    pub fn new(program: &Program, mode: Mode) -> Code {
        let analyses = Analyses::of_run(program, mode);
        Code::with(mode, &analyses, |main| main.body(&program.main))
    }

    /// With every routine, and the main program's declarations as one action each.
    pub fn for_probes(program: &Program) -> Code {
        let analyses = Analyses::new(
            program,
            Mode::Fast,
            Reach::new(program, program.routines.keys()),
        );
        Code::with(Mode::Fast, &analyses, |main| {
            let declarations = program
                .main
                .statements
                .iter()
                .filter(|each| each.is_declaration());
            declarations.map(|each| main.statement(each)).collect()
        })
    }

    fn with(mode: Mode, analyses: &Analyses, body: impl FnOnce(Compiler) -> Body) -> Code {
        let (program, pauses) = (analyses.program, &analyses.pauses);
        let compiler = |routine| Compiler::new(mode, routine, analyses);
        let main = compiler(None);
        let routine_code = |id| match pauses.in_routine(id) {
            _ if !analyses.reach.has(id) => RoutineCode::default(),
            true => compiler(Some(id)).routine(id),
            false => compiler(Some(id)).without_pauses().routine(id),
        };
        // A field's first value is an operand of the statement that makes its record.
        let in_default = Compiler {
            keeps_operands: pauses.in_defaults(),
            is_in_default: true,
            ..if pauses.in_defaults() {
                main
            } else {
                main.without_pauses()
            }
        };
        let field_default = |field: &Field| {
            let default_value = field.default_value.as_ref()?;
            Some(length::charging(
                length::of_expression(default_value),
                default_value.span,
                in_default.converted(default_value, field.ty),
            ))
        };
        let record_defaults = |record: &Record| record.fields.iter().map(field_default).collect();
        Code {
            main: body(main),
            routines: program.routines.keys().map(routine_code).collect(),
            record_defaults: program.types.records.iter().map(record_defaults).collect(),
            is_watched: main.is_watched(),
            reads_clock: analyses.reach.reads_clock,
            workspace: Cell::default(),
        }
    }
}

/// Statements without a body, as an expression that has no value.
pub fn statements(program: &Program, routine: Option<RoutineId>, statements: &[Stmt]) -> Eval {
    let mut analyses = analyses_of_snippet(program);
    statements
        .iter()
        .for_each(|each| analyses.temporaries.add_statement(program, each));
    let compiler = Compiler::new(Mode::General, routine, &analyses);
    let actions: Vec<Action> = statements
        .iter()
        .map(|each| compiler.statement(each))
        .collect();
    Box::new(move |m| {
        actions
            .iter()
            .try_for_each(|action| action(m))
            .or_else(Exit::into_stop)?;
        Ok(Value::Unset)
    })
}

pub fn expression(program: &Program, routine: Option<RoutineId>, expr: &Expr) -> Eval {
    let mut analyses = analyses_of_snippet(program);
    analyses.temporaries.add_expression(program, expr);
    Compiler::new(Mode::General, routine, &analyses).value(expr)
}

/// For code that is not the program's own.
fn analyses_of_snippet(program: &Program) -> Analyses<'_> {
    Analyses::new(program, Mode::General, Reach::new(program, []))
}

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    program: &'a Program,
    mode: Mode,
    routine: Option<RoutineId>,
    analyses: &'a Analyses<'a>,
    /// It is false for what a fast path falls back on, where a guess has just failed.
    trusts_guesses: bool,
    /// It builds the first value of a field.
    is_in_default: bool,
    /// The statement that it builds, where that matters, and whether it may choose.
    statement: StmtId,
    keeps_operands: bool,
}

impl<'a> Compiler<'a> {
    fn new(mode: Mode, routine: Option<RoutineId>, analyses: &'a Analyses<'a>) -> Self {
        Compiler {
            program: analyses.program,
            mode,
            routine,
            analyses,
            trusts_guesses: true,
            is_in_default: false,
            statement: StmtId::default(),
            keeps_operands: false,
        }
    }

    fn lists_start(self, base: &Expr) -> ListsStart {
        self.program.lists_start(self.routine, base)
    }

    fn is_watched(self) -> bool {
        matches!(self.mode, Mode::Watched | Mode::Explored)
    }

    /// Whether each statement has a closure of its own.
    fn is_stepwise(self) -> bool {
        self.is_watched() || self.mode == Mode::Searched
    }

    fn body(self, block: &Block) -> Body {
        self.statements(&block.statements)
    }
}
