//! What is known of a file's notation before it is parsed.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::course::read_course;
use super::{Loader, messages};
use crate::diagnostic::{Diagnostic, excerpt};
use crate::files::NotationFile;
use crate::source::{SourceFile, Span, unify_line_ends};
use crate::syntax::ast::NotationLine;
use crate::syntax::damaged_file;
use crate::syntax::notation::course::Course;
use crate::syntax::notation::{Base, Evidence, Notation, saved};
use crate::syntax::words::{Words, notation_line};

impl Loader {
    /// A file that AlgoBox saved is added as the lines that AlgoBox shows.
    pub(super) fn add_source(
        &mut self,
        name: &str,
        path: Option<&Path>,
        text: &str,
    ) -> (Arc<SourceFile>, Result<Notation, Diagnostic>) {
        let path = path.and_then(|path| self.files.identify(path));
        let edited = self.edited.take_if(|(base, _)| *base == self.sources.end());
        let edited = edited.as_ref().map(|(_, text)| text.as_str());
        if !saved::is_saved(text) {
            let known = if self.importing.is_empty() && path.is_none() {
                self.notation.carried_over()
            } else {
                Notation::default()
            };
            return (
                self.sources.add(name, path, edited.unwrap_or(text)),
                Ok(known),
            );
        }
        match saved::read(&unify_line_ends(text)) {
            Ok((shown, settings)) => {
                let known = Notation {
                    base: Base::Algobox,
                    evidence: Evidence::SavedFile,
                    saved: Some(settings.into()),
                    ..Notation::default()
                };
                (
                    self.sources.add(name, path, edited.unwrap_or(&shown)),
                    Ok(known),
                )
            }
            Err(damage) => {
                let file = self.sources.add(name, path, text);
                let line = file.line_span(damage.line.clamp(1, file.line_count()));
                (file, Err(damaged_file(line, damage.cause)))
            }
        }
    }

    /// The course that a file names, or else the one that applies where it is.
    pub(super) fn course_of(
        &mut self,
        file: &SourceFile,
        words: &Words,
        known: &Notation,
    ) -> Result<Option<Rc<Course>>, Diagnostic> {
        let mut named =
            notation_line::lines(file, &words.list).filter_map(|(line, span, _)| match line {
                NotationLine::File(path) => Some((crate::source::as_path(&path), span)),
                NotationLine::Named(_) => None,
            });
        let first = named.next();
        if let Some((_, span)) = named.next() {
            return Err(messages::two_notation_files(span));
        } else if first.is_none() && (known.course.is_some() || known.saved.is_some()) {
            return Ok(None);
        }
        let (written, span) = first
            .as_ref()
            .map_or((None, file.span(0, 0)), |(path, span)| {
                (Some(&**path), *span)
            });
        let found = self
            .files
            .notation(file.path.as_deref(), written)
            .map_err(|(name, cause)| messages::cannot_read_notation(span, excerpt(&name), cause))?;
        found.map(|found| self.course(&found)).transpose()
    }

    fn course(&mut self, found: &NotationFile) -> Result<Rc<Course>, Diagnostic> {
        let is_same = |course: &&Rc<Course>| {
            let file = self.sources.file(course.place);
            file.path.as_ref() == Some(&found.path) && file.text == unify_line_ends(&found.text)
        };
        if let Some(course) = self.courses.iter().find(is_same) {
            return Ok(course.clone());
        }
        let file = self
            .sources
            .add(&found.name, Some(found.path.clone()), &found.text);
        let course = Rc::new(Course {
            is_imposed: found.is_imposed,
            ..read_course(&file)?
        });
        self.courses.push(course.clone());
        Ok(course)
    }

    pub(super) fn is_in_library(&self, span: Span) -> bool {
        let file = self.sources.file(span);
        file.path.is_none() && file.name == messages::ALGOBOX_LIBRARY
    }
}
