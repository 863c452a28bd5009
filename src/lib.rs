//! An interpreter for French pseudocode.
//!
//! ```
//! use allumette::{Host, Program};
//!
//! struct Screen(String);
//!
//! impl Host for Screen {
//!     fn write(&mut self, text: &str) {
//!         self.0 += text;
//!     }
//!
//!     fn read_line(&mut self) -> Option<String> {
//!         Some("16".to_owned())
//!     }
//! }
//!
//! let program = Program::compile("jeu.algo", "lire n  écrire n mod 4").unwrap();
//! let mut screen = Screen(String::new());
//! program.run(&mut screen, 1).unwrap();
//! assert_eq!(screen.0, "0\n");
//! ```

// The command is the only user of the tools, and of much that they rely on.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
mod eval;
mod folder;
mod id;
mod limits;
mod load;
mod resolve;
mod source;
mod syntax;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
mod tools;

pub use api::{Diagnostic, Host, Program};

/// The `algo` command. It is no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __command;
