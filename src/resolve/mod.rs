//! Name resolution and checking: from the syntax tree to the IR that runs.
//!
//! Each name becomes a slot, a routine or a built-in, each expression gets what is known of its
//! type, and the forms that only dialects have are lowered to plainer ones.
//!
//! ```text
//! t(i) += 1      →      an assignment to element `i` of `t`, if `t` is an array
//! ```
//!
//! `infer` and `lints` then look at the whole program.

mod assignments;
mod builtin_calls;
pub mod builtins;
mod calls;
mod collections;
mod comprehensions;
mod data_files;
mod declare;
mod expressions;
mod first_index;
mod first_uses;
mod imports;
pub mod infer;
mod input_output;
mod intervals;
pub mod ir;
mod lints;
mod loops;
pub mod mentions;
mod messages;
mod modes;
mod name_usage;
mod names;
mod operators;
mod other_names;
mod procedures;
pub mod scope;
mod sessions;
mod snippets;
mod spellings;
mod statements;
pub mod supplied;
mod switch;
mod type_expressions;
pub mod types;
mod unpacking;
mod widths;

use crate::syntax::notation::Notation;
use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};
use crate::syntax::{ast, visit};
use ir::{Expr, ExprKind, Import, Program, RoutineId};
use loops::OpenLoop;
use name_usage::NameUsage;
use types::Type;

pub use lints::reaches_its_end;
pub use messages::{
    ABOUT_IDLE_VARIABLES, ABOUT_UNKNOWN_NAMES, counter_changed, empty_countdown, shows_first_index,
    text_added,
};
pub use snippets::{assignment, expression, expression_after};

/// What to resolve.
pub struct Unit<'a> {
    pub sources: &'a Sources,
    /// The definitions of imported files, then the file's own statements.
    pub block: &'a ast::Block,
    /// The whole text of each imported file, in order, and its notation.
    pub imports: &'a [(Span, Notation)],
    pub notation: &'a Notation,
    /// Names met on lines that could not be read: nothing is said about them.
    pub doubtful: &'a [Rc<str>],
    /// Where the file has a `Variables` heading.
    pub variable_sections: &'a [Span],
    /// The statements that read what the program only announces, which ask for it by name.
    pub inputs: &'a [Span],
    /// The lines that could not be read.
    pub broken_lines: &'a [Span],
    /// More than those lines may be missing from the tree, or misplaced in it.
    pub is_misshapen: bool,
    /// A REPL entry: values are shown, and routines may name what does not exist yet.
    pub interactive: bool,
}

/// Adds a unit to a program, as its main block. What earlier units defined keeps its slot.
pub fn resolve(program: &mut Program, unit: &Unit) -> Vec<Diagnostic> {
    let new_imports = unit.imports[program.imports.len()..].iter();
    program
        .imports
        .extend(new_imports.map(|(text, notation)| Import {
            text: *text,
            is_library: unit.sources.file(*text).path.is_none(),
            notation: notation.clone(),
            first_index: None,
            declared: FxHashSet::default(),
        }));
    program.notations.push((
        unit.sources.file(unit.block.end).base,
        unit.notation.clone().into(),
    ));
    program.mentions.clear();
    program.is_session = unit.interactive;
    let mut resolver = Resolver::new(program, unit);
    let mut routines = resolver.declare_all(&unit.block.statements);
    let main = resolver.block(unit.block);
    resolver.program.set_body(None, main);
    for &index in &routines {
        resolver.routine_body(index);
    }
    routines.extend(resolver.lifted.values());
    routines.sort();
    resolver.define_variables(&routines);
    let mut diagnostics = resolver.diagnostics;
    first_index::infer(program, &routines);
    // The name that is "never used" is often the one that an error failed to find.
    let has_errors = diagnostics.iter().any(Diagnostic::is_error);
    diagnostics.extend(
        lints::check(program, &routines, unit)
            .into_iter()
            .filter(|found| !has_errors || found.code != "never_used"),
    );
    diagnostics
}

struct Resolver<'a> {
    program: &'a mut Program,
    sources: &'a Sources,
    interactive: bool,
    routine: Option<RoutineId>,
    /// Names already reported, or in doubt.
    silenced: FxHashSet<Rc<str>>,
    /// Those that a value without a type has been seen to have.
    tied_fields: FxHashSet<Rc<str>>,
    /// The loops around the current statement.
    loops: Vec<OpenLoop>,
    /// The `cas` around it, if no loop comes between.
    case: Option<switch::OpenCase>,
    /// A line that could not be read may have opened any block.
    has_broken_lines: bool,
    aliases_followed: usize,
    has_unknown_type: bool,
    /// A routine has been called above, and may have changed any variable.
    has_called: bool,
    /// It has routines and nothing that runs, as a page of a course shows them.
    is_excerpt: bool,
    /// The names that `ouvrir` gives a file, and whether its mode is binary.
    files: FxHashMap<Rc<str>, bool>,
    inputs: &'a [Span],
    statements: &'a [ast::Stmt],
    /// What they show of the names that have no declared type. Few programs need it.
    name_usage: OnceCell<NameUsage>,
    /// For some routines, whether each parameter is set before it is read.
    parameters_set_first: FxHashMap<RoutineId, Vec<bool>>,
    spellings: FxHashMap<Option<RoutineId>, spellings::NameSpellings>,
    /// The calls of `log` whose base makes no difference.
    log_ratios: FxHashSet<Span>,
    /// The function that each comprehension has become, by its place.
    lifted: FxHashMap<Span, RoutineId>,
    /// Inside such a function, the list that it makes.
    collected: Option<ir::Var>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    fn new(program: &'a mut Program, unit: &Unit<'a>) -> Self {
        let silenced = unit.doubtful.iter().cloned().collect();
        Resolver {
            program,
            sources: unit.sources,
            interactive: unit.interactive,
            routine: None,
            silenced,
            tied_fields: FxHashSet::default(),
            loops: vec![],
            case: None,
            has_broken_lines: !unit.broken_lines.is_empty(),
            aliases_followed: 0,
            has_unknown_type: false,
            has_called: false,
            is_excerpt: !unit.interactive
                && visit::routines(&unit.block.statements).next().is_some()
                && unit
                    .block
                    .statements
                    .iter()
                    .all(|each| each.kind.is_definition()),
            files: FxHashMap::default(),
            inputs: unit.inputs,
            statements: &unit.block.statements,
            name_usage: OnceCell::new(),
            spellings: FxHashMap::default(),
            log_ratios: FxHashSet::default(),
            parameters_set_first: FxHashMap::default(),
            lifted: FxHashMap::default(),
            collected: None,
            diagnostics: vec![],
        }
    }

    fn name_usage(&self) -> &NameUsage {
        self.name_usage
            .get_or_init(|| NameUsage::of(self.statements))
    }

    fn notation(&self, span: Span) -> &Notation {
        self.program.notation_at(span)
    }

    /// Whether only the statements above can have given a value to this scope's variables.
    fn runs_in_order(&self) -> bool {
        self.loops.is_empty() && !self.interactive && !self.has_called
    }

    /// At the top of a REPL entry.
    fn is_at_the_prompt(&self) -> bool {
        self.interactive && self.routine.is_none()
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports an error, and stands in for the expression so that checking goes on.
    fn fail(&mut self, error: Diagnostic) -> Expr {
        self.report(error.clone());
        failed(error)
    }

    fn text(&self, span: Span) -> String {
        crate::diagnostic::excerpt(self.sources.slice(span))
    }

    fn describe(&self, ty: Type) -> String {
        self.program.types.describe(ty)
    }
}

fn failed(error: Diagnostic) -> Expr {
    let span = error.span;
    Expr::new(ExprKind::Fail(error.into()), Type::ANY, span)
}
