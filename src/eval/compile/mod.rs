//! Turns a resolved program into closures.
//!
//! Every construct has a general closure, which holds its whole meaning and all its errors.
//! `fast_path` adds specialised ones for the common cases: `i ← i + 1` first tries two small
//! integers. A fast path that does not apply has done nothing, and the general closure runs
//! instead.

mod analyses;
mod assignments;
mod calls;
mod conditions;
mod counted_loops;
mod each_loops;
mod expressions;
mod fast_path;
mod frames;
mod gc_roots;
mod growing;
mod input_output;
mod length;
mod loops;
mod moving;
mod places;
mod routines;
mod statements;
pub mod tally;
mod watch;

use typed_index_collections::TiVec;

use super::data::{Address, Value};
use super::machine::Machine;
use super::stop::Run;
use crate::resolve::ir::Stmt;
use crate::resolve::ir::{Block, Expr, ListsStart, Program, Reach, RoutineId, StmtId};
use crate::resolve::types::{Field, Record, RecordId};
use analyses::Analyses;
use routines::RoutineCode;

type Closure<T> = Box<dyn Fn(&mut Machine) -> Run<T>>;
pub type Eval = Closure<Value>;
type Test = Closure<bool>;
type Locate = Closure<Address>;
type Action = Closure<Flow>;

/// How a statement ends. Leaving a loop or a routine is a value, not an error.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Next,
    Break,
    Continue,
    Return,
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
}

impl Code {
    /// With the routines that are within reach.
    pub fn new(program: &Program, mode: Mode, reach: Reach) -> Code {
        let analyses = Analyses::new(program, mode, reach);
        let pauses = &analyses.pauses;
        let compiler = |routine| Compiler::new(program, mode, routine, &analyses);
        let main = compiler(None);
        let routine_code = |id| match pauses.in_routine(id) {
            _ if !analyses.reach.has(id) => RoutineCode::out_of_reach(),
            true => compiler(Some(id)).routine(id),
            false => compiler(Some(id)).without_pauses().routine(id),
        };
        // A field's first value is an operand of the statement that makes its record.
        let in_default = if pauses.in_defaults() {
            Compiler {
                keeps_operands: true,
                ..main
            }
        } else {
            main.without_pauses()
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
            main: main.body(&program.main),
            routines: program.routines.keys().map(routine_code).collect(),
            record_defaults: program.types.records.iter().map(record_defaults).collect(),
            is_watched: main.is_watched(),
            reads_clock: analyses.reach.reads_clock,
        }
    }
}

/// Statements without a body, as an expression that has no value.
pub fn statements(program: &Program, routine: Option<RoutineId>, statements: &[Stmt]) -> Eval {
    let mut analyses = analyses_of_snippet(program);
    statements
        .iter()
        .for_each(|each| analyses.holds.add_statement(program, each));
    let compiler = Compiler::new(program, Mode::General, routine, &analyses);
    let actions: Vec<Action> = statements
        .iter()
        .map(|each| compiler.statement(each))
        .collect();
    Box::new(move |m| {
        actions.iter().try_for_each(|action| action(m).map(drop))?;
        Ok(Value::Unset)
    })
}

pub fn expression(program: &Program, routine: Option<RoutineId>, expr: &Expr) -> Eval {
    let mut analyses = analyses_of_snippet(program);
    analyses.holds.add_expression(program, expr);
    Compiler::new(program, Mode::General, routine, &analyses).value(expr)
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
    /// It builds what the first fast paths fall back on.
    is_flexible: bool,
    /// The statement that it builds, where that matters, and whether it may choose.
    statement: StmtId,
    keeps_operands: bool,
}

impl<'a> Compiler<'a> {
    fn new(
        program: &'a Program,
        mode: Mode,
        routine: Option<RoutineId>,
        analyses: &'a Analyses<'a>,
    ) -> Self {
        Compiler {
            program,
            mode,
            routine,
            analyses,
            is_flexible: false,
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

/// Many have one statement, which is then reached without a loop.
pub struct Body {
    first: Action,
    rest: Box<[Action]>,
}

impl FromIterator<Action> for Body {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Body {
        let mut actions = actions.into_iter();
        Body {
            first: actions
                .next()
                .unwrap_or_else(|| Box::new(|_| Ok(Flow::Next))),
            rest: actions.collect(),
        }
    }
}

impl Body {
    /// One for each statement.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        std::iter::once(&self.first).chain(&self.rest)
    }

    fn into_action(self) -> Action {
        if self.rest.is_empty() {
            return self.first;
        }
        Box::new(move |m| self.run(m))
    }

    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Run<Flow> {
        match (self.first)(m) {
            Ok(Flow::Next) => {}
            other => return other,
        }
        for action in &self.rest {
            match action(m) {
                Ok(Flow::Next) => {}
                other => return other,
            }
        }
        Ok(Flow::Next)
    }
}
