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

mod api;
mod components;
mod diagnostic;
mod eval;
mod files;
mod id;
mod library;
mod limits;
mod load;
mod memory_probe;
mod resolve;
mod settings;
mod source;
mod stack;
mod syntax;
#[cfg(test)]
mod tests;
/// What the front ends are built on. It is no part of the interface, and changes without notice.
#[doc(hidden)]
pub mod tools;
mod worklist;

pub use api::{Diagnostic, Host, Program};
