//! A report in French, for a front end to lay out.

use super::search::Route;
use super::table::Table;
use crate::diagnostic::Diagnostic;

pub enum Line<'a> {
    /// Sets what follows apart.
    Gap,
    Title(String),
    Sentence(String),
    /// It belongs to the title or the sentence above.
    Detail(String),
    /// So many more details are left out.
    Omitted(usize),
    Table(Table),
    Error(&'a Diagnostic),
    /// The choices that lead to what is above.
    Route(&'a Route),
}
