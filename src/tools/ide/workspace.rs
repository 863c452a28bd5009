//! The files that an editor has open, each read again when anything that it rests on changes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Analysis, Lines, Margins, Position, margins};
use crate::files::{Disk, Files, Overlay, Snapshot};
use crate::limits::SOURCE_BYTES;
use crate::load::Loader;
use crate::source::line_end;
use crate::syntax::Entry;
use crate::tools::Refusal;
use crate::tools::format::{Refused, format};

/// A part of a text, and what replaces it.
pub type Edit = (Range<Position>, String);

pub struct Workspace {
    pub(super) files: Overlay,
    /// Where to look for the files that import another.
    pub folders: Vec<PathBuf>,
    readings: BTreeMap<PathBuf, CachedAnalysis>,
}

struct CachedAnalysis {
    analysis: Rc<Analysis>,
    files: Rc<Snapshot>,
    has_fixes: bool,
}

impl Workspace {
    pub fn new(disk: Disk) -> Workspace {
        Workspace {
            files: Overlay {
                buffers: Rc::default(),
                disk,
            },
            folders: vec![],
            readings: BTreeMap::new(),
        }
    }

    /// The path that every other method takes.
    pub fn path_of(&self, path: &Path) -> PathBuf {
        self.files.path_of(path)
    }

    /// Replaces some of a buffer, or all of it. That opens it, if need be.
    pub fn edit(&mut self, path: &Path, range: Option<Range<Position>>, new: &str) {
        self.readings.remove(path);
        let text = Rc::make_mut(&mut self.files.buffers).text_mut(path);
        let bytes = range.map_or(0..text.len(), |range| {
            let lines = Lines::of(text);
            let (start, end) = (lines.offset(range.start), lines.offset(range.end));
            start.min(end)..start.max(end)
        });
        text.replace_range(bytes, new);
    }

    pub fn close(&mut self, path: &Path) {
        self.readings.remove(path);
        Rc::make_mut(&mut self.files.buffers).remove(path);
    }

    /// The one that text to be inserted in a buffer must have.
    pub fn line_end(&self, path: &Path) -> &'static str {
        self.files.buffers.text(path).map_or("\n", line_end)
    }

    /// Quickly: its diagnostics may lack their fixes. The error is a cause, in French.
    pub fn analysis(&mut self, path: &Path) -> Result<&Analysis, String> {
        Ok(&self.reading(path)?.analysis)
    }

    /// With diagnostics that are fit to show. Each fix that is tried reads the program again, so
    /// this gives way, with `None`, once `must_stop` says so.
    pub fn checked(
        &mut self,
        path: &Path,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<Option<&Analysis>, String> {
        let reading = self.reading(path)?;
        if !reading.has_fixes {
            let (text, draft) = (
                reading.files.read(path, SOURCE_BYTES)?,
                &reading.analysis.compiled,
            );
            let fresh = Loader::new(reading.files.clone());
            let diagnostics = fresh.with_fixes(draft, Some(path), &text, Entry::File, must_stop);
            if must_stop() {
                return Ok(None);
            }
            let analysis = Rc::get_mut(&mut reading.analysis)
                .expect("only a search shares it, and none is going on");
            (analysis.compiled.diagnostics, reading.has_fixes) = (diagnostics, true);
        }
        Ok(Some(&reading.analysis))
    }

    /// The edit of the whole text, unless it is formatted already.
    pub fn formatted(&self, path: &Path) -> Result<Option<Edit>, Refusal> {
        let text = self.files.read(path, SOURCE_BYTES).map_err(Refusal::new)?;
        match format(&name(path), Some(path), &text, self.files.snapshot(), false) {
            Ok(formatted) => Ok(formatted.has_changed.then(|| {
                let whole = Lines::of(&text).positions(&(0..text.len()));
                (whole, formatted.text.replace('\n', self.line_end(path)))
            })),
            Err(Refused { errors, sources }) => {
                let cause = errors
                    .first()
                    .map(|first| format!("{} : {}", sources.place(first.span), first.message));
                Err(Refusal::new(cause.unwrap_or_default()))
            }
        }
    }

    /// The margins to replace, on a line that has just been started and on the one above.
    pub fn margins_around(&self, path: &Path, line: u32) -> Vec<Edit> {
        let (Ok(text), Some(above)) = (self.files.read(path, SOURCE_BYTES), line.checked_sub(1))
        else {
            return vec![];
        };
        let lines = Lines::of(&text);
        let Margins { last, next } =
            margins(path, &text, lines.line(above).end, self.files.snapshot());
        let edit = |(line, new): (u32, String)| {
            let (start, old) = (lines.line(line).start, lines.margin(line));
            let range = lines.positions(&(start..start + old.len()));
            (new != old && range.start.line == line).then_some((range, new))
        };
        let wanted = last
            .map(|last| (above, last))
            .into_iter()
            .chain([(line, next)]);
        wanted.filter_map(edit).collect()
    }

    fn reading(&mut self, path: &Path) -> Result<&mut CachedAnalysis, String> {
        let kept = self.readings.remove(path);
        let reading = match kept.filter(|kept| kept.files.still_holds(&self.files)) {
            Some(kept) => kept,
            None => {
                let files = self.files.snapshot();
                CachedAnalysis {
                    analysis: Rc::new(analyse(path, files.clone())?),
                    files,
                    has_fixes: false,
                }
            }
        };
        Ok(self.readings.entry(path.to_owned()).or_insert(reading))
    }

    /// It is kept only if the file is open.
    pub(super) fn any_analysis(&mut self, path: &Path) -> Result<Rc<Analysis>, String> {
        match self.files.buffers.has(path) {
            true => Ok(self.reading(path)?.analysis.clone()),
            false => analyse(path, self.files.snapshot()).map(Rc::new),
        }
    }
}

pub(super) fn analyse(path: &Path, files: Rc<Snapshot>) -> Result<Analysis, String> {
    let text = files.read(path, SOURCE_BYTES)?;
    let draft = Loader::new(files).draft(&name(path), Some(path), &text, Entry::File);
    Ok(Analysis::new(draft))
}

/// As messages show it.
pub(super) fn name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
