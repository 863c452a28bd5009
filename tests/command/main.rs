//! Tests of the `algo` command, as its users meet it.

mod course;
mod debug;
mod docs;
mod errors;
mod explore;
mod flowchart;
mod format;
mod grade;
mod indices;
mod language;
mod limits;
mod listings;
mod matchsticks;
mod notations;
mod python;
mod released;
mod repl;
mod run;
mod saving;
#[cfg(unix)]
mod signals;
#[path = "../support/mod.rs"]
pub mod support;
#[cfg(unix)]
mod terminal;
mod trace;
mod trio;
mod untrusted_text;
mod variants;
