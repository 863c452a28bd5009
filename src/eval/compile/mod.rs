//! Turns a resolved program into closures.
//!
//! Every construct has a general closure, which holds its whole meaning and all its errors. `quick`
//! adds shortcuts for the common cases; one that does not apply has done nothing, and the general
//! closure runs instead.

mod assignments;
mod calls;
mod conditions;
mod counted_loops;
mod each_loops;
mod expressions;
mod length;
mod loops;
mod places;
mod quick;
mod routines;
mod statements;
pub mod tally;
mod watch;

use typed_index_collections::TiVec;

use super::data::{Address, Value};
use super::machine::Machine;
use super::stop::Run;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::Stmt;
use crate::resolve::ir::{Block, Expr, ListsStart, Pauses, Program, RoutineId, StmtId};
use crate::resolve::types::{Field, Record, RecordId};
use quick::Guesses;
use routines::RoutineCode;

pub type Eval = Box<dyn Fn(&mut Machine) -> Run<Value>>;
type Test = Box<dyn Fn(&mut Machine) -> Run<bool>>;
type Locate = Box<dyn Fn(&mut Machine) -> Run<Address>>;
type Action = Box<dyn Fn(&mut Machine) -> Run<Flow>>;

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
    /// Without shortcuts, to check them against.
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
    pub record_blanks: TiVec<RecordId, Vec<Option<Eval>>>,
    pub is_watched: bool,
    pub reads_clock: bool,
}

impl Code {
    pub fn new(program: &Program, mode: Mode) -> Code {
        let guesses = Guesses::new(program);
        let pauses = match mode {
            Mode::Explored => Pauses::at_calls(program),
            Mode::Searched => Pauses::at_choices(program),
            Mode::Fast | Mode::General | Mode::Watched => Pauses::default(),
        };
        let compiler = |routine| Compiler::new(program, mode, routine, &guesses, &pauses);
        let main = compiler(None);
        let routine_code = |id| match pauses.in_routine(id) {
            true => compiler(Some(id)).routine(id),
            false => compiler(Some(id)).without_pauses().routine(id),
        };
        // A field's first value is an operand of the statement that makes its record.
        let in_blank = if pauses.in_blanks() {
            Compiler {
                keeps_operands: true,
                ..main
            }
        } else {
            main.without_pauses()
        };
        let field_blank = |field: &Field| {
            let blank = field.blank.as_ref()?;
            Some(length::charging(
                length::of_expression(blank),
                blank.span,
                in_blank.converted(blank, field.ty),
            ))
        };
        let record_blanks = |record: &Record| record.fields.iter().map(field_blank).collect();
        Code {
            main: main.body(&program.main),
            routines: program.routines.keys().map(routine_code).collect(),
            record_blanks: program.types.records.iter().map(record_blanks).collect(),
            is_watched: main.is_watched(),
            reads_clock: program.uses(Builtin::Clock),
        }
    }
}

/// Statements without a body, as an expression that has no value.
pub fn statements(program: &Program, routine: Option<RoutineId>, statements: &[Stmt]) -> Eval {
    let (guesses, pauses) = (Guesses::new(program), Pauses::default());
    let compiler = Compiler::new(program, Mode::General, routine, &guesses, &pauses);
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
    Compiler::new(
        program,
        Mode::General,
        routine,
        &Guesses::new(program),
        &Pauses::default(),
    )
    .value(expr)
}

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    program: &'a Program,
    mode: Mode,
    routine: Option<RoutineId>,
    guesses: &'a Guesses<'a>,
    /// It builds what the first shortcuts fall back on.
    is_flexible: bool,
    pauses: &'a Pauses,
    /// The statement that it builds, where that matters, and whether it may choose.
    statement: StmtId,
    keeps_operands: bool,
}

impl<'a> Compiler<'a> {
    fn new(
        program: &'a Program,
        mode: Mode,
        routine: Option<RoutineId>,
        guesses: &'a Guesses<'a>,
        pauses: &'a Pauses,
    ) -> Self {
        Compiler {
            program,
            mode,
            routine,
            guesses,
            is_flexible: false,
            pauses,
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

pub struct Body(Box<[Action]>);

impl Body {
    /// One for each statement.
    pub fn actions(&self) -> &[Action] {
        &self.0
    }

    /// A single statement is reached without a loop.
    fn into_action(self) -> Action {
        if let [_] = *self.0 {
            return self.0.into_vec().remove(0);
        }
        Box::new(move |m| self.run(m))
    }

    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Run<Flow> {
        for action in &self.0 {
            match action(m) {
                Ok(Flow::Next) => {}
                other => return other,
            }
        }
        Ok(Flow::Next)
    }
}
