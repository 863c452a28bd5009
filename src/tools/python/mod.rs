//! `algo export python`: translates the IR to Python that prints the same.
//!
//! `pour i de 1 à n` becomes `for i in range(1, n + 1):`. Inferred types pick each operator, and a
//! helper is added where Python's own would differ. What cannot keep its meaning in Python is
//! refused.

mod aliases;
mod arrays;
mod builtins;
mod calls;
mod code;
mod collections;
mod comparisons;
mod definitions;
mod expressions;
mod fillings;
mod growth;
mod helpers;
mod order;
mod pruning;

mod input_output;
mod inputs;
mod loops;
mod messages;
mod names;
mod places;
mod settings;
mod sharing;
mod statements;
mod storing;
mod style;

use std::cell::OnceCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use crate::diagnostic::Diagnostic;
use crate::load::Compiled;
use crate::resolve::infer::{Inference, Inferred};
use crate::resolve::ir::{Expr, ExprId, Program, Reach, RoutineId, Var, VariableId};
use crate::source::Span;
use crate::syntax::listing::Listing;
use aliases::Aliases;
use code::Code;
use growth::Growth;
use names::Names;
use sharing::Sharing;
use style::Style;

struct Translator<'a> {
    program: &'a Program,
    reach: Reach,
    types: Inference<'a>,
    aliases: Aliases<'a>,
    growth: Growth<'a>,
    elements_taken: FxHashMap<VariableId, Option<Var>>,
    sharing: Sharing,
    style: Style,
    has_large_values: OnceCell<bool>,
    names: Names,
    out: Listing<'a>,
    routine: Option<RoutineId>,
    /// The helpers and the imports that the text uses.
    needed: BTreeSet<&'static str>,
    /// The declarations still to be written in the current body, last first.
    declarations: Vec<(Span, String)>,
    /// The blocks around the current statement.
    path: Vec<loops::Surrounding<'a>>,
    refusal: Option<Diagnostic>,
    /// The parts of the current statement that are worked out beforehand, or must be copied.
    early: FxHashMap<ExprId, order::Early>,
    /// Imported routines that nothing calls.
    unused: TiVec<RoutineId, bool>,
}

pub fn translate(compiled: &Compiled) -> Result<String, Diagnostic> {
    let (program, unused) = pruning::without_unused_imports(&compiled.program);
    let program = &*program;
    if let Some(span) = style::too_deep(program) {
        return Err(messages::untranslatable(span, messages::TOO_DEEP));
    }
    let types = Inference::new(program);
    let reach = Reach::new(program, program.routines.keys());
    let aliases = Aliases::new(program, &reach, &types);
    let sharing = Sharing::new(program, &reach, &types, &aliases);
    let mut translator = Translator {
        program,
        style: Style::new(program, &reach, &types),
        names: Names::new(program, &reach),
        out: Listing::new(
            compiled.sources.main(),
            &compiled.parsed.comments,
            "    ",
            comment,
        ),
        growth: Growth::new(program, &types),
        elements_taken: storing::elements_taken(program),
        reach,
        types,
        aliases,
        sharing,
        has_large_values: OnceCell::new(),
        routine: None,
        early: FxHashMap::default(),
        unused,

        needed: BTreeSet::new(),
        declarations: vec![],
        path: vec![],
        refusal: None,
    };
    let text = translator.module(compiled.sources.main());
    translator.refusal.map_or(Ok(text), Err)
}

/// On its first two lines, Python would take a comment for a shebang or for the name
/// of an encoding.
fn comment(written: &str) -> String {
    let pairs = [
        ("/*", "*/"),
        ("(*", "*)"),
        ("{", "}"),
        ("//", ""),
        ("\\\\", ""),
        ("#", ""),
    ];
    let inside = pairs
        .iter()
        .find_map(|(opener, closer)| written.strip_prefix(opener)?.strip_suffix(closer))
        .unwrap_or(written);
    let lines = inside.trim().split('\n').map(|line| {
        crate::diagnostic::visible(&line.trim().replace(char::is_control, " "))
            .replace("coding:", "coding :")
            .replace("coding=", "coding =")
    });
    lines
        .map(|line| format!("# {line}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

impl Translator<'_> {
    fn ty(&self, expr: &Expr) -> Inferred {
        self.types.of(self.routine, expr)
    }

    fn is_sketch(&self) -> bool {
        self.style.is_sketch(self.routine)
    }

    /// A helper, or a name from a module such as `math.sqrt`.
    fn need(&mut self, name: &'static str) -> &'static str {
        self.needed.extend(name.split('.').next());
        name
    }

    fn helper(
        &mut self,
        name: &'static str,
        arguments: impl IntoIterator<Item = impl ToString>,
    ) -> Code {
        Code::call(self.need(name), arguments)
    }

    /// The translation goes on, and is thrown away at the end.
    fn refuse(&mut self, span: Span, what: &str) -> Code {
        self.refusal
            .get_or_insert_with(|| messages::untranslatable(span, what));
        Code::atom("None")
    }
}
