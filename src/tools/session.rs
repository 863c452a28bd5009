//! A program that grows an entry at a time, as in the REPL.

use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::book_notation::BookNotation;
use crate::diagnostic::{Diagnostic, excerpt};
use crate::eval::Halt;
use crate::eval::data::{Printer, State};
use crate::load::{self, Imports, Loader};
use crate::resolve::ir::{self, Program, Var};
use crate::resolve::types::Type;
use crate::source::{SourceFile, Sources, Span};
use crate::syntax::ast::{Stmt, StmtKind};
use crate::syntax::{self, Entry, Parsed, print};

crate::diagnostic::messages! {
    compares_here(name) => Warning "« {name} » existe déjà : ici, « = » compare", "pour changer sa valeur, écrivez « {name} ← … » ou « {name} <- … »";
}

#[derive(Default)]
pub struct Session {
    loader: Loader,
    program: Program,
    state: State,
    kept: Vec<Kept>,
    entries: usize,
}

/// A statement that worked, as it will be saved.
struct Kept {
    /// The routine or type that it defines, which a later definition replaces.
    defines: Option<Rc<str>>,
    text: String,
}

/// An entry that has been read and checked. The session is unchanged until it is run.
pub struct Prepared {
    pub diagnostics: Vec<Diagnostic>,
    loader: Loader,
    program: Program,
    parsed: Parsed,
}

impl Prepared {
    pub fn sources(&self) -> &Sources {
        &self.loader.sources
    }
}

impl Session {
    /// Whether more lines could make this text whole.
    pub fn is_unfinished(&self, text: &str, entry: Entry) -> bool {
        self.parse_apart(text, entry).unfinished
    }

    /// How deep the last line of an unfinished text stands, and how deep the next one will.
    pub fn depths(&self, text: &str) -> (usize, usize) {
        let layout = self.parse_apart(&format!("{text}\nécrire"), Entry::Typed).layout;
        let last_line = text.rfind('\n').map_or(0, |end| end + 1);
        let depth = |start: usize| {
            layout.iter().find(|clause| clause.span.start as usize >= start).map_or(0, |clause| clause.depth)
        };
        (depth(last_line), depth(text.len()))
    }

    fn parse_apart(&self, text: &str, entry: Entry) -> Parsed {
        syntax::parse(&Sources::default().add("", None, text), entry, &mut self.loader.roles.clone())
    }

    /// Whether a place is in none of the entries that have run.
    pub fn is_new(&self, span: Span) -> bool {
        span.start >= self.loader.sources.end()
    }

    pub fn prepare_typed(&mut self, text: &str, entry: Entry) -> Prepared {
        self.entries += 1;
        self.prepare(&format!("saisie {}", self.entries), None, text, entry)
    }

    pub fn prepare(&self, name: &str, path: Option<&Path>, text: &str, entry: Entry) -> Prepared {
        let (mut loader, mut program) = (self.loader.clone(), self.program.clone());
        let mut parsed = loader.parse(name, path, text, entry);
        if let Some(hint) = self.comparison_hint(&parsed, &loader.sources).filter(|_| entry != Entry::File) {
            parsed = syntax::parse(loader.sources.file(hint.span), Entry::Value, &mut loader.roles.clone());
            parsed.diagnostics.push(hint);
        }
        let diagnostics = loader.resolve(&parsed, &mut program, true);
        Prepared { diagnostics, loader, program, parsed }
    }

    /// `x = 3` alone, when `x` has a value, asks a question.
    fn comparison_hint(&self, parsed: &Parsed, sources: &Sources) -> Option<Diagnostic> {
        let [Stmt { kind: StmtKind::Assign { target, value }, .. }] = &parsed.program.statements[..] else {
            return None;
        };
        let sign = sources.slice(Span { start: target.span.end, end: value.span.start.max(target.span.end) });
        let slot = self.program.globals.find(target.root()?).filter(|_| matches!(sign.trim(), "=" | "=="))?;
        self.state.variable(Var { global: true, slot }, 0)?;
        Some(compares_here(target.span, excerpt(sources.slice(target.span))))
    }

    /// After an error, the variables keep what the entry gave them until then.
    pub fn run(
        &mut self,
        prepared: Prepared,
        run: impl FnOnce(&Program, &Sources, &mut State) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        (self.loader, self.program) = (prepared.loader, prepared.program);
        self.state.input_ended = false;
        let outcome = run(&self.program, &self.loader.sources, &mut self.state);
        self.state.unwind(self.program.globals.variables.len());
        let failed_at = match &outcome {
            Ok(()) => u32::MAX,
            Err(Halt::Error(error)) => error.calls.last().map_or(error.span, |call| call.span).start,
            Err(_) => 0,
        };
        self.keep(&prepared.parsed, failed_at);
        outcome
    }

    fn keep(&mut self, parsed: &Parsed, failed_at: u32) {
        let Some(file) = parsed.layout.first().map(|first| self.loader.sources.file(first.span)) else {
            return;
        };
        let mut own: Vec<Stmt> =
            parsed.program.statements.iter().filter(|each| file.holds(each.span)).cloned().collect();
        BookNotation::new(self.program.routines.iter().map(|routine| &routine.name)).rewrite(&mut own);
        let is_shown = |each: &&ir::Stmt| matches!(each.kind, ir::StmtKind::Show(_));
        let shown: FxHashSet<Span> =
            self.program.main.statements.iter().filter(is_shown).map(|each| each.span).collect();
        let mut out = print::listing(file, &parsed.tokens.comments);
        for (index, statement) in own.iter().enumerate() {
            let next = own.get(index + 1).map(|next| next.span);
            print::statement(&mut out, &as_saved(statement, shown.contains(&statement.span), file));
            let text = out.take(next);
            let defines = match &statement.kind {
                StmtKind::Routine(routine) => Some(routine.signature.name.key.clone()),
                StmtKind::DefineType(name, _) => Some(name.key.clone()),
                StmtKind::Import(_) | StmtKind::FirstIndex(_) => None,
                StmtKind::Stop => continue,
                _ if next.map_or(failed_at == u32::MAX, |next| next.start <= failed_at) => None,
                _ => continue,
            };
            if defines.is_some() {
                self.kept.retain(|kept| kept.defines != defines);
            }
            self.kept.push(Kept { defines, text });
        }
    }

    /// What has worked so far, as a program, and how many statements had to become comments: a session
    /// allows what a file does not, such as declaring a name anew.
    pub fn program_text(&self, path: &Path) -> (String, usize) {
        let mut texts: Vec<String> = self.kept.iter().map(|kept| kept.text.clone()).collect();
        let mut disabled = FxHashSet::default();
        loop {
            let whole = texts.concat();
            let compiled = load::compile("", Some(path), &whole, Imports::Anywhere);
            let faulty = compiled.first_error().and_then(|error| {
                let mut end = 0;
                texts.iter().position(|text| {
                    end += text.len();
                    (error.span.start as usize) < end
                })
            });
            match faulty.filter(|index| disabled.insert(*index)) {
                Some(index) => {
                    texts[index] = texts[index].lines().map(|line| format!("// {line}\n")).collect()
                }
                None => return (whole, disabled.len()),
            }
        }
    }

    /// A line for each variable and each routine.
    pub fn summary(&self) -> Vec<String> {
        const LONGEST: usize = 200;
        let program = &self.program;
        let variables = program.own_variables(None).filter_map(|(var, variable)| {
            let ty = (variable.ty != Type::ANY).then(|| format!(" : {}", program.types.name(variable.ty)));
            let value =
                Printer::variable(program, &self.state, var, LONGEST).map(|value| format!(" = {value}"));
            let value = value.or_else(|| variable.is_declared().then(|| " (sans valeur)".to_owned()))?;
            Some(format!("{}{}{value}", variable.name.text, ty.unwrap_or_default()))
        });
        variables
            .chain(program.routines.iter().map(|routine| print::signature(&routine.source.signature)))
            .collect()
    }

    /// Every name that the session has defined.
    pub fn names(&self) -> Vec<String> {
        let (program, types) = (&self.program, &self.program.types);
        let fields = types
            .records
            .iter()
            .flat_map(|record| record.fields.iter().map(|field| &field.name).chain([&record.name]));
        let names = program.own_variables(None).map(|(_, variable)| &variable.name);
        let names = names.chain(program.routines.iter().map(|routine| &routine.name)).chain(fields);
        let values = types.enumerations.iter().flat_map(|each| each.values.iter().chain([&each.name.text]));
        names.map(|name| &name.text).chain(values).map(|text| text.to_string()).collect()
    }
}

/// A value that was shown is written, and an import no longer depends on where its file was.
fn as_saved(statement: &Stmt, is_shown: bool, file: &SourceFile) -> Stmt {
    let kind = match (&statement.kind, file.path.as_deref().and_then(Path::parent)) {
        (StmtKind::Evaluate(value), _) if is_shown => {
            StmtKind::Write { items: vec![value.clone()], ends_line: true }
        }
        (StmtKind::Import(path), Some(folder)) => {
            StmtKind::Import(folder.join(&**path).to_string_lossy().into())
        }
        (other, _) => other.clone(),
    };
    Stmt { kind, span: statement.span }
}
