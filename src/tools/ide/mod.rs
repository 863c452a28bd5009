//! What an editor asks about a text that is being typed. Its lines end in `\n`.
//!
//! An `Analysis` is one reading of the whole text, faulty or not, with each name tied to what it
//! stands for. Hovering over `total` looks that tie up, and a rename changes every name that has
//! the same.

mod analysis;
mod blocks;
mod calls;
mod colours;
mod comments;
mod completion;
mod hover;
mod indentation;
mod lines;
mod references;
mod rename;
mod structure;
mod suggestions;
mod symbols;
mod underlines;
mod utf16;
mod workspace;

use std::sync::Arc;

use crate::load::Compiled;
use crate::source::{SourceFile, Sources};
use crate::syntax::keywords::{BlockKind, Keyword};
use crate::syntax::lexer::Lexeme;
use crate::syntax::notation::Notation;
use crate::syntax::tokens::{Roles, Tokens};
use crate::syntax::{scan, tokenize};

pub use crate::load::settable_numbers;
pub use crate::syntax::print::INDENT;
pub use analysis::Analysis;
pub use blocks::SnippetPart;
pub use calls::CallHelp;
pub use colours::{Colour, Highlight, Style, highlights};
pub(super) use completion::global_names;
pub use completion::{Completion, completions, names, word_start};
pub use hover::{Hover, Paragraph};
pub(super) use indentation::margins_with;
pub use indentation::{Margins, margins};
pub use lines::{Lines, Position};
pub use references::{Place, References};
pub use structure::{Fold, Heading};
pub use suggestions::{Suggested, Suggestion, Suggestions};
pub use symbols::Kind;
pub use underlines::{QuickFix, Underline};
pub use utf16::Utf16;
pub use workspace::{Edit, Workspace};

fn tokens(text: &str) -> (Arc<SourceFile>, Tokens) {
    let file = Sources::default().add("", None, text);
    let words = scan(&file, &Notation::default());
    let tokens = words.and_then(|words| tokenize(&file, words, &mut Roles::default()));
    (file, tokens.unwrap_or_default().0)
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
        list: tokens,
        skipped,
        ..
    } = tokens(line).1;
    let Some(first) = tokens.first() else {
        return skipped.iter().any(|each| each.is_comment());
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
