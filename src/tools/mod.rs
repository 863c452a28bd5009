//! What a front end can do with a program. Each tool returns data, which the front end draws.
//!
//! `check::problems` gives a list of places and messages: the command prints it as JSON, and knows
//! nothing of tokens or trees. This is all that a front end sees of the library, and no part of its
//! public interface.

pub mod check;
pub mod debug;
pub mod explain;
pub mod explore;
pub mod fix;
pub mod flowchart;
pub mod format;
pub mod game;
pub mod grade;
pub mod help;
pub mod ide;
pub mod outline;
pub mod python;
pub mod run;
pub mod search;
pub mod session;
pub mod shell;
pub mod spreadsheet;
pub mod table;
pub mod trace;

mod book_notation;
mod expression;
mod messages;
mod reads_only;
mod refusal;
mod sealed;
mod shares;
mod tape;
mod variable;
mod words;

pub use crate::diagnostic::{Diagnostic, Severity, paint, render, render_without_place, snippet};
pub use crate::eval::{
    DataFiles, Dice, Draws, Halt, Input, Limits, Offer, Output, Run, Screen, Typist, World, Writing,
};
pub use crate::load::{Compiled, Setting, compile, compile_with, read_course};
pub use crate::source::{Sources, Span};
pub use expression::Fault;
pub use reads_only::ReadsOnly;
pub use refusal::Refusal;
pub use variable::Variable;

/// Where programs and their data come from.
pub mod files {
    pub use crate::files::disk::{read_all, read_bytes};
    pub use crate::files::messages::{NO_ROOM, NOT_ORDINARY, explain, not_text};
    pub use crate::files::{Disk, Files, Folder, Memory, NotationFile, Writer};
    pub use crate::source::{Decoded, Encoding, decode, decode_line, unify_line_ends};
}

pub mod limits {
    pub use crate::limits::{
        COPIES_AT_ONCE, COPY_STACK_BYTES, INPUT_LINE_BYTES, MEGABYTE, SOURCE_BYTES,
        WORKER_STACK_BYTES,
    };
    pub use crate::memory_probe::{OutOfMemory, for_workers, on_deep_stack};
    pub use crate::stack::start_afresh_with;
}

/// For a front end's own sentences.
pub mod text {
    pub use super::shares::percent;
    pub use crate::diagnostic::{counted, excerpt, is_command, listed, nearest, visible};
    pub use crate::eval::data::show_real;
    pub use crate::source::{composed, fold, is_invisible};
}
