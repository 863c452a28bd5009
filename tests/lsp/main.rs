//! `algo lsp`, through the protocol. In a text, `‸` marks the cursor.

mod colours;
mod completion;
mod damage;
mod diagnostics;
mod editor;
mod formatting;
mod hover;
mod navigation;
mod neovim;
mod protocol;
mod rename;
#[path = "../support/mod.rs"]
pub mod support;
mod text;
