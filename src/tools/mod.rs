//! Tools that watch a run or read the tree. They know neither each other nor the terminal.

mod book_notation;
pub mod debug;
pub mod explore;
pub mod flowchart;
pub mod format;
pub mod grade;
pub mod python;
pub mod session;
pub mod trace;
