//! The data files of a world in which none may be written.

use crate::eval::{DataFiles, Run, Writing};
use crate::files::{Files, NoFiles, messages::NO_FILES};
use crate::source::Span;

/// An empty `impl` stands for a world that has no files at all.
pub trait ReadsOnly {
    /// The cause that is given to a program that tries to write.
    const REFUSAL: &'static str = NO_FILES;

    fn readable(&self) -> &dyn Files {
        &NoFiles
    }
}

impl<T: ReadsOnly> DataFiles for T {
    fn read_file(&mut self, path: &str, limit: usize, _: Span) -> Run<Result<String, String>> {
        Ok(self.readable().read_data(path, limit))
    }

    fn write_file(&mut self, _: &str, _: Writing, _: Span) -> Run<Result<(), String>> {
        Ok(Err(T::REFUSAL.to_owned()))
    }
}
