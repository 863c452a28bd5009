//! Gives a name another spelling everywhere, if each program that it touches still means the same.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::references::Family;
use super::workspace::{analyse, name};
use super::{Analysis, References, Workspace};
use crate::diagnostic::{Diagnostic, excerpt};
use crate::files::Overlay;
use crate::resolve::ir::{Expr, ExprKind};
use crate::source::fold;
use crate::syntax::keywords::{self, Class};
use crate::syntax::lexer::{Lexeme, lex};
use crate::tools::Refusal;

impl Analysis {
    /// The word that a rename at `offset` is about.
    pub fn renamable(&self, offset: usize) -> Result<Range<usize>, Refusal> {
        let mentions = self.at(offset);
        let word = mentions.first().ok_or_else(|| {
            Refusal::new("il n'y a ici aucun nom défini par le programme")
                .hint("placez le curseur sur une variable, une fonction, un type ou un champ")
        })?;
        let mut definitions = mentions
            .iter()
            .filter_map(|each| self.definition_of(each.symbol));
        if definitions.any(|span| self.editable_path(span).is_none()) {
            let name = excerpt(self.name(word.symbol));
            return Err(Refusal::new(format!(
                "« {name} » vient d'AlgoBox, et ne se renomme pas ici"
            )));
        }
        Ok(self.file().range(word.span))
    }
}

impl Workspace {
    /// The places to write `new` in.
    pub fn rename(&mut self, path: &Path, offset: usize, new: &str) -> Result<References, Refusal> {
        self.analysis(path)
            .map_err(Refusal::new)?
            .renamable(offset)?;
        check_name(new)?;
        let family = self.family(path, offset);
        let renamed = self
            .renamed(&family, new)
            .ok_or_else(|| Refusal::new("un fichier vient de changer").hint("recommencez"))?;
        for (path, before) in &family.programs {
            check_readable(path, before, &family)?;
            let after = analyse(path, renamed.snapshot()).map_err(Refusal::new)?;
            if errors(&after).count() > errors(before).count() || meaning(&after) != meaning(before)
            {
                return Err(would_change(path, before, &after, new));
            }
        }
        Ok(family.references(true))
    }

    fn renamed(&self, family: &Family, new: &str) -> Option<Overlay> {
        let mut files = self.files.clone();
        for (path, words) in &family.words {
            let old = family.programs.get(path)?.text();
            let (mut text, mut done) = (String::new(), 0);
            for &(start, end) in words {
                text = text + old.get(done..start)? + new;
                done = end;
            }
            Rc::make_mut(&mut files.buffers).insert(path, text + old.get(done..)?);
        }
        Some(files)
    }
}

fn check_name(new: &str) -> Result<(), Refusal> {
    let shown = excerpt(new);
    if lex(new).next() != Some((Lexeme::Word, 0..new.len())) {
        return Err(Refusal::new(format!("« {shown} » n'est pas un nom")).hint(
            "un nom commence par une lettre, et n'a que des lettres, des chiffres et des « _ »",
        ));
    }
    if keywords::lookup(&fold(new)).is_some_and(|keyword| keyword.has(Class::Reserved)) {
        return Err(Refusal::new(format!("« {shown} » est un mot du langage"))
            .hint("choisissez un autre nom"));
    }
    Ok(())
}

fn errors(analysis: &Analysis) -> impl Iterator<Item = &Diagnostic> {
    analysis
        .compiled
        .diagnostics
        .iter()
        .filter(|found| found.is_error())
}

/// Nothing tells what a word stands for on a faulty line, or in blocks that do not close.
fn check_readable(path: &Path, analysis: &Analysis, family: &Family) -> Result<(), Refusal> {
    let (parsed, sources) = (&analysis.compiled.parsed, &analysis.compiled.sources);
    let guessed = analysis
        .guessed
        .iter()
        .copied()
        .find(|span| family.holds(analysis, *span));
    let misshapen = errors(analysis)
        .next()
        .filter(|_| parsed.is_misshapen || parsed.unreliable);
    let Some(span) = guessed.or(misshapen.map(|error| error.span)) else {
        return Ok(());
    };
    let file = sources.file(span).path.as_deref().unwrap_or(path);
    Err(Refusal::new(format!(
        "la ligne {} de {} a une erreur, qui empêche de retrouver ce nom partout",
        sources.line(span),
        name(file)
    ))
    .hint("corrigez-la d'abord"))
}

fn would_change(path: &Path, before: &Analysis, after: &Analysis, new: &str) -> Refusal {
    let (key, shown, file) = (fold(new), excerpt(new), name(path));
    let mut defined = before.mentions.iter().filter(|each| each.defines);
    let namesake = defined.find(|each| fold(before.name(each.symbol)) == key);
    let cause = match (namesake, errors(after).nth(errors(before).count())) {
        (Some(taken), _) => {
            format!(
                " : ce nom est déjà pris ({})",
                before.compiled.sources.place(taken.span)
            )
        }
        (None, Some(error)) => {
            format!(
                " : {} ({})",
                error.message,
                after.compiled.sources.place(error.span)
            )
        }
        (None, None) => String::new(),
    };
    Refusal::new(format!(
        "avec « {shown} », {file} ne voudrait plus dire la même chose{cause}"
    ))
    .hint("choisissez un autre nom")
}

/// All that a name can change: which words stand for the same thing, and what the program becomes.
fn meaning(analysis: &Analysis) -> u128 {
    let (program, mut digest) = (analysis.program(), Xxh3::new());
    let mut ranks = FxHashMap::default();
    for mention in &analysis.mentions {
        let next = ranks.len();
        ranks
            .entry(mention.symbol)
            .or_insert(next)
            .hash(&mut digest);
    }
    analysis
        .compiled
        .parsed
        .notation
        .base
        .name()
        .hash(&mut digest);
    program.first_index.value.hash(&mut digest);
    for (_, body) in program.bodies() {
        body.walk(&mut |statement| {
            (discriminant(&statement.kind), &statement.ids).hash(&mut digest);
            for expression in statement.expressions() {
                expression.walk(&mut |part| add_head(part, &mut digest));
            }
        });
    }
    digest.digest128()
}

fn add_head(expr: &Expr, digest: &mut impl Hasher) {
    (discriminant(&expr.kind), expr.ty, expr.children().len()).hash(digest);
    match expr.kind {
        ExprKind::Var(var) => var.hash(digest),
        ExprKind::Call(routine, _) => routine.hash(digest),
        ExprKind::Builtin(builtin, _) => builtin.hash(digest),
        _ => {}
    }
}
