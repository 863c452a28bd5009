//! Text that is not in the tree, and why. With the clauses, it covers every character of a file but
//! its white space, so nothing can be dropped without a record.

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skipped {
    pub span: Span,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// Its signs mean nothing else here, as with `/* … */`.
    Comment,
    /// `{ … }`, which can also hold a block or a set.
    Braces,
    /// Box characters and the rest of their line, or the line of a Markdown fence.
    Drawing,
    /// The title, the headings or a remark of a table of declarations.
    TableText,
    /// The bars that indent a statement.
    Margin,
    /// The number or the bullet of a line.
    Numbering,
    /// A `;`, a `,` or a `puis` between clauses, or a bar between cells.
    Separator,
    /// Free text above the program.
    Title,
    /// `Rôle : …`, or a remark after a declaration.
    Description,
    /// One of AlgoBox's statements that draw.
    Graphics,
    /// An error says why.
    Unreadable,
}

impl Skipped {
    /// Whether the tools that write a program anew keep it as a comment. They find titles and
    /// descriptions among the clauses.
    pub fn is_comment(&self) -> bool {
        use Reason::*;
        match self.reason {
            Comment | Braces | Drawing | TableText => true,
            Margin | Numbering | Separator | Title | Description | Graphics | Unreadable => false,
        }
    }
}
