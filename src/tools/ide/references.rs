//! Follows a name from file to file: into those that it imports, and back to those that import it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::workspace::name;
use super::{Analysis, Lines, Position, Workspace};
use crate::files::disk::programs_near;
use crate::limits::{SEARCHED_FILES, SOURCE_BYTES};
use crate::resolve::mentions::Mention;
use crate::source::{Span, fold};
use crate::syntax::imports;

#[derive(Debug, PartialEq)]
pub struct Place {
    pub path: PathBuf,
    pub range: Range<Position>,
}

pub struct References {
    /// In order.
    pub places: Vec<Place>,
    /// Why there may be more.
    pub warning: Option<String>,
}

/// Every word that names one thing.
#[derive(Default)]
pub(super) struct Family {
    /// For each file, the bytes where each starts and ends.
    pub words: BTreeMap<PathBuf, BTreeSet<(usize, usize)>>,
    /// Each file that holds one or imports one, read as a program of its own.
    pub programs: BTreeMap<PathBuf, Rc<Analysis>>,
    pub is_complete: bool,
}

impl Analysis {
    pub(super) fn place(&self, span: Span) -> Option<Place> {
        let file = self.compiled.sources.file(span);
        Some(Place {
            path: self.editable_path(span)?.to_owned(),
            range: Lines::of(&file.text).positions(&file.range(span)),
        })
    }

    /// `None` in AlgoBox's library, and in a file that it saved.
    pub(super) fn editable_path(&self, span: Span) -> Option<&Path> {
        let is_saved = self.program().notation_at(span).saved.is_some();
        self.compiled
            .sources
            .file(span)
            .path
            .as_deref()
            .filter(|_| !is_saved)
    }
}

impl Workspace {
    /// Those of the name at `offset`, or the start of the file that is imported there.
    pub fn definitions(&mut self, path: &Path, offset: usize) -> Vec<Place> {
        let Ok(analysis) = self.any_analysis(path) else {
            return vec![];
        };
        let spans = analysis
            .at(offset)
            .iter()
            .filter_map(|each| analysis.definition_of(each.symbol));
        let mut places: Vec<Place> = spans.filter_map(|span| analysis.place(span)).collect();
        places.dedup();
        let all = imports(analysis.file(), &analysis.compiled.parsed.tokens.list).into_iter();
        let here = all.filter(|(_, span)| analysis.file().range(*span).contains(&offset));
        let imported = here.filter_map(|(written, _)| self.files.locate(&written, Some(path)).ok());
        places.extend(imported.map(|path| Place {
            path,
            range: Range::default(),
        }));
        places
    }

    pub fn references(&mut self, path: &Path, offset: usize, with_definitions: bool) -> References {
        self.family(path, offset).references(with_definitions)
    }

    pub(super) fn family(&mut self, path: &Path, offset: usize) -> Family {
        let mut family = Family::default();
        let Ok(analysis) = self.any_analysis(path) else {
            return family;
        };
        for mention in analysis.at(offset) {
            family.take(&analysis, mention.span);
        }
        if family.words.is_empty() {
            return Family {
                is_complete: true,
                ..family
            };
        }
        let (neighbours, is_complete) = self.neighbours(path);
        family.is_complete = is_complete;
        let mut tried = BTreeSet::new();
        // A file that is read may show more words, in files that others import.
        loop {
            let before = family.count();
            for path in may_import(family.words.keys(), &neighbours) {
                if tried.insert(path.clone())
                    && let Ok(analysis) = self.any_analysis(&path)
                {
                    family.programs.insert(path, analysis);
                }
            }
            for analysis in family.programs.values().cloned().collect::<Vec<_>>() {
                family.grow(&analysis);
            }
            if family.count() == before {
                break;
            }
        }
        let words = &family.words;
        let reads_a_word = |analysis: &Analysis| {
            words
                .keys()
                .any(|path| analysis.compiled.sources.has_path(path))
        };
        family.programs.retain(|_, analysis| reads_a_word(analysis));
        family
    }

    /// The folded text of each program that is open, in the folders, or near this one.
    fn neighbours(&self, path: &Path) -> (BTreeMap<PathBuf, String>, bool) {
        let folders = path
            .parent()
            .into_iter()
            .chain(self.folders.iter().map(PathBuf::as_path));
        let (saved, is_complete) = programs_near(folders);
        let paths = saved
            .into_iter()
            .chain(self.files.buffers.paths().map(Path::to_owned));
        let text = |path: PathBuf| {
            let text = self.files.read(&path, SOURCE_BYTES).ok()?;
            Some((path, fold(&text)))
        };
        (paths.filter_map(text).collect(), is_complete)
    }
}

/// The files, those whose text has the name of one of them, and so on. Reading every neighbour as
/// a program would be too slow.
fn may_import<'a>(
    files: impl Iterator<Item = &'a PathBuf>,
    neighbours: &'a BTreeMap<PathBuf, String>,
) -> BTreeSet<PathBuf> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(files));
    while let Some(file) = pending.pop() {
        if found.insert(file.clone()) {
            let name = fold(&name(file));
            let naming = neighbours.iter().filter(|(_, text)| text.contains(&name));
            pending.extend(naming.map(|(path, _)| path));
        }
    }
    found
}

impl Family {
    pub fn references(&self, with_definitions: bool) -> References {
        let mut places = Vec::new();
        for (path, words) in &self.words {
            let Some(analysis) = self.programs.get(path) else {
                continue;
            };
            let lines = Lines::of(analysis.text());
            let is_wanted = |(start, end): &&(usize, usize)| {
                let mentions = analysis.of_word(analysis.file().span(*start, *end));
                with_definitions || !mentions.iter().any(|each| each.defines)
            };
            places.extend(words.iter().filter(is_wanted).map(|&(start, end)| Place {
                path: path.clone(),
                range: lines.positions(&(start..end)),
            }));
        }
        References {
            places,
            warning: (!self.is_complete).then(|| {
                format!(
                    "ce dossier a plus de {SEARCHED_FILES} fichiers : un programme éloigné \
                    qui importe celui-ci a pu être oublié"
                )
            }),
        }
    }

    pub fn holds(&self, analysis: &Analysis, span: Span) -> bool {
        let file = analysis.compiled.sources.file(span);
        let Range { start, end } = file.range(span);
        let words = file.path.as_ref().and_then(|path| self.words.get(path));
        words.is_some_and(|words| words.contains(&(start, end)))
    }

    fn count(&self) -> usize {
        self.words.values().map(BTreeSet::len).sum()
    }

    fn take(&mut self, analysis: &Analysis, span: Span) {
        if let Some(path) = analysis.editable_path(span) {
            let Range { start, end } = analysis.compiled.sources.file(span).range(span);
            self.words
                .entry(path.to_owned())
                .or_default()
                .insert((start, end));
        }
    }

    /// Takes every word to which this program gives the meaning of one that it has.
    fn grow(&mut self, analysis: &Analysis) {
        let known = analysis
            .mentions
            .iter()
            .filter(|each| self.holds(analysis, each.span));
        let symbols: FxHashSet<_> = known.map(|each| each.symbol).collect();
        let is_kin = |each: &&Mention| symbols.contains(&each.symbol);
        for mention in analysis.mentions.iter().filter(is_kin) {
            self.take(analysis, mention.span);
        }
    }
}
