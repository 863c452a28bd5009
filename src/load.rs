//! From a text and its imports to a resolved program.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, excerpt};
use crate::folder::{self, Folder};
use crate::limits;
use crate::resolve::ir::Program;
use crate::resolve::{Unit, resolve};
use crate::source::{SourceFile, Sources, Span};
use crate::syntax::ast::{Name, Stmt, StmtKind};
use crate::syntax::tokens::Tokens;
use crate::syntax::{self, Entry, Parsed, Roles, visit};

crate::diagnostic::messages! {
    cannot_import(path, cause) => Error "impossible d'importer « {path} » : {cause}", "le chemin part du dossier du fichier qui importe";
    import_cycle(chain) => Error "ces fichiers s'importent en rond : {chain}", "placez ce qu'ils ont en commun dans un troisième fichier";
    too_many_problems() => Error "il y a encore d'autres problèmes à partir d'ici", "corrigez d'abord les premiers";
}

/// Which files `importer` may read.
#[derive(Clone, Default)]
pub enum Imports {
    #[default]
    Anywhere,
    Within(Folder),
    Refused,
}

pub struct Compiled {
    pub sources: Sources,
    pub parsed: Parsed,
    /// To read more text that uses the program's names.
    pub roles: Roles,
    pub program: Program,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

impl Compiled {
    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.is_error())
    }
}

pub fn compile(name: &str, path: Option<&Path>, text: &str, imports: Imports) -> Compiled {
    let mut loader = Loader { imports, ..Loader::default() };
    let parsed = loader.parse(name, path, text, Entry::File);
    let mut program = Program::default();
    let diagnostics = loader.resolve(&parsed, &mut program, false);
    Compiled { sources: loader.sources, roles: loader.roles, parsed, program, diagnostics }
}

/// The names that a file gets from its imports.
#[derive(Default)]
pub struct Imported {
    pub roles: Roles,
    pub routines: Vec<Name>,
}

#[derive(Clone, Default)]
pub struct Loader {
    pub sources: Sources,
    pub imports: Imports,
    pub roles: Roles,
    loaded: FxHashSet<PathBuf>,
    /// The files whose imports are being read.
    importing: Vec<Arc<SourceFile>>,
    imported_bytes: usize,
}

impl Loader {
    /// The definitions of the files that it imports come first in the tree.
    pub fn parse(&mut self, name: &str, path: Option<&Path>, text: &str, entry: Entry) -> Parsed {
        let (file, tokens, imported) = self.open(name, path, text);
        let mut parsed = syntax::parse_tokens(&file, tokens, entry, &mut self.roles);
        for mut other in imported.into_iter().rev() {
            parsed.program.statements.splice(0..0, definitions(other.program.statements));
            parsed.diagnostics.append(&mut other.diagnostics);
            parsed.doubtful.append(&mut other.doubtful);
            parsed.unreliable |= other.unreliable;
        }
        parsed
    }

    /// Loads a file's imports without parsing the file itself.
    pub fn imported(&mut self, name: &str, path: Option<&Path>, text: &str) -> Imported {
        let (_, _, files) = self.open(name, path, text);
        let routines = files.iter().flat_map(|file| visit::routine_names(&file.program.statements));
        Imported { roles: self.roles.clone(), routines: routines.cloned().collect() }
    }

    /// A file, its tokens, and the files that it imports.
    fn open(
        &mut self,
        name: &str,
        path: Option<&Path>,
        text: &str,
    ) -> (Arc<SourceFile>, Result<Tokens, Diagnostic>, Vec<Parsed>) {
        let file = self.sources.add(name, path.and_then(|path| path.canonicalize().ok()), text);
        let tokens = syntax::tokens::tokenize(&file);
        let imports = tokens.as_ref().map(|tokens| syntax::imports(&file, tokens)).unwrap_or_default();
        self.importing.push(file.clone());
        let imported = imports.iter().filter_map(|(path, span)| self.import(&file, path, *span)).collect();
        self.importing.pop();
        (file, tokens, imported)
    }

    /// `None` if it is already loaded.
    fn import(&mut self, importer: &SourceFile, written: &str, span: Span) -> Option<Parsed> {
        let failed = |error| Some(Parsed { diagnostics: vec![error], unreliable: true, ..Parsed::default() });
        let refused = |cause: String| failed(cannot_import(span, excerpt(written), cause));
        let beside = |file: &Path| file.parent().unwrap_or(Path::new("")).join(written);
        let path = importer.path.as_deref().map_or_else(|| PathBuf::from(written), beside);
        let real = match &self.imports {
            Imports::Anywhere => path.canonicalize().map_err(|error| folder::explain(&error)),
            Imports::Within(folder) => folder.locate(Path::new(written)),
            Imports::Refused => Err("aucun fichier n'est accessible ici".to_owned()),
        };
        let real = match real {
            Ok(real) if real.exists() && !real.is_file() => {
                return refused("ce n'est pas un fichier ordinaire".to_owned());
            }
            Ok(real) => real,
            Err(cause) => return refused(cause),
        };
        let name = if importer.path.is_some() { beside(Path::new(&importer.name)) } else { path }
            .display()
            .to_string();
        if let Some(start) = self.importing.iter().position(|file| file.path.as_ref() == Some(&real)) {
            let chain: Vec<&str> = self.importing[start..]
                .iter()
                .map(|file| file.name.as_str())
                .chain([name.as_str()])
                .collect();
            return failed(import_cycle(span, chain.join(" → ")));
        }
        if self.importing.len() == limits::NESTING {
            return refused(format!("plus de {} imports sont imbriqués", limits::NESTING));
        }
        if !self.loaded.insert(real.clone()) {
            return None;
        }
        match folder::read_text(&real, limits::SOURCE_BYTES) {
            Ok(text) if self.imported_bytes + text.len() > limits::SOURCE_BYTES => refused(format!(
                "les fichiers importés dépassent ensemble {} Mo",
                limits::SOURCE_BYTES / limits::MEGABYTE
            )),
            Ok(text) => {
                self.imported_bytes += text.len();
                Some(self.parse(&name, Some(&real), &text, Entry::File))
            }
            Err(cause) => refused(cause),
        }
    }

    /// Every diagnostic of reading and of checking.
    pub fn resolve(&self, parsed: &Parsed, program: &mut Program, interactive: bool) -> Vec<Diagnostic> {
        let mut diagnostics = parsed.diagnostics.clone();
        if !parsed.unreliable {
            let is_whole = !parsed.has_errors();
            let unit = Unit {
                sources: &self.sources,
                block: &parsed.program,
                doubtful: &parsed.doubtful,
                is_whole,
                interactive,
            };
            diagnostics.extend(resolve(program, &unit));
        }
        self.tidy(diagnostics)
    }

    /// At most one error a line and nothing else beside it: the rest is likely to follow from it.
    pub fn tidy(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let line = |diagnostic: &Diagnostic| {
            (self.sources.file(diagnostic.span).base, self.sources.line(diagnostic.span))
        };
        let mut faulty_lines = FxHashSet::default();
        diagnostics.retain(|diagnostic| !diagnostic.is_error() || faulty_lines.insert(line(diagnostic)));
        diagnostics.retain(|diagnostic| diagnostic.is_error() || !faulty_lines.contains(&line(diagnostic)));
        diagnostics.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.span));
        diagnostics.dedup_by(|next, first| next.span == first.span && next.message == first.message);
        let left_out = diagnostics.split_off(diagnostics.len().min(limits::REPORTED_PROBLEMS));
        diagnostics
            .extend(left_out.first().filter(|next| next.is_error()).map(|next| too_many_problems(next.span)));
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        diagnostics
    }
}

/// What a file offers to others: its routines, types and constants, and the variables that its routines use.
fn definitions(statements: Vec<Stmt>) -> Vec<Stmt> {
    let mut used: FxHashSet<Rc<str>> = FxHashSet::default();
    for (_, routine) in visit::routines(&statements) {
        let mut named = FxHashSet::default();
        visit::walk(&routine.body.statements, &mut |statement| {
            statement.expressions().into_iter().for_each(|each| {
                each.walk(&mut |part| named.extend(part.root().map(|name| name.key.clone())))
            });
        });
        visit::walk(&routine.body.statements, &mut |statement| {
            if let StmtKind::Declare(own) = &statement.kind {
                own.iter().for_each(|declaration| _ = named.remove(&declaration.name.key));
            }
        });
        routine.signature.parameters.iter().for_each(|parameter| _ = named.remove(&parameter.name.key));
        used.extend(named);
    }
    let keep = |mut statement: Stmt| match &mut statement.kind {
        StmtKind::Declare(declarations) => {
            declarations.retain(|declaration| declaration.constant || used.contains(&declaration.name.key));
            Some(statement)
        }
        StmtKind::Routine(_) | StmtKind::DefineType(..) | StmtKind::FirstIndex(_) => Some(statement),
        _ => None,
    };
    statements.into_iter().filter_map(keep).collect()
}
