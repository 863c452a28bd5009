//! What an editor asks about a text that is being typed. Its lines end in `\n`.

mod colours;
mod completion;
mod indentation;
mod underlines;
mod utf16;

use std::sync::Arc;

use crate::load::Compiled;
use crate::source::{SourceFile, Sources};
use crate::syntax::keywords::{BlockKind, Keyword};
use crate::syntax::lexer::Lexeme;
use crate::syntax::notation::Notation;
use crate::syntax::tokens::{Tokens, tokenize};

pub use crate::load::settable_numbers;
pub use crate::syntax::print::INDENT;
pub use colours::{Highlight, Style, highlights, program_highlights};
pub(super) use completion::global_names;
pub use completion::{Completion, completions, names, word_start};
pub(super) use indentation::margins_with;
pub use indentation::{Margins, margins};
pub use underlines::{QuickFix, Underline, underlines};
pub use utf16::Utf16;

fn tokens(text: &str) -> (Arc<SourceFile>, Tokens) {
    let file = Sources::default().add("", None, text);
    let tokens = tokenize(&file, &Notation::default()).unwrap_or_default();
    (file, tokens)
}

/// The lines that AlgoBox shows for a file that it saved. Every place is counted in them.
pub fn shown_text(compiled: &Compiled) -> Option<&str> {
    let is_saved = compiled.parsed.notation.saved.is_some();
    is_saved.then(|| &*compiled.sources.main().text)
}

/// Whether a line is surely code rather than a value for `lire`.
pub fn is_statement(line: &str) -> bool {
    use Keyword::*;
    let Tokens {
        tokens, comments, ..
    } = tokens(line).1;
    let Some(first) = tokens.first() else {
        return !comments.is_empty();
    };
    let starts_as_code = match first.keyword {
        Some(End(kind)) => kind != BlockKind::Unnamed,
        Some(Else | Repeat) => true,
        // Alone, `si` or `pour` may be an answer.
        Some(If | Write | Read | While | For | Until | Function | Procedure | Return) => {
            tokens.len() > 1
        }
        _ => false,
    };
    let assigns = line.contains("<-") || tokens.iter().any(|token| token.lexeme == Lexeme::Assign);
    starts_as_code || assigns
}
