//! `écrire "Il reste", n`, from an author who expects a space between the items.

use crate::diagnostic::{Diagnostic, excerpt};
use crate::source::fold;
use crate::syntax::ast::{Expr, ExprKind, Name, StmtKind};
use crate::syntax::clause::{Clause, ClauseKind};
use crate::syntax::messages;

/// They are meant to touch a number.
const ENDINGS: &[&str] = &["ere", "eme", "ieme", "iere", "ier", "nde", "min"];

/// A text beside a value in one `écrire`.
struct Joint<'a> {
    literal: &'a Expr,
    text: &'a str,
    value_follows: bool,
}

impl Joint<'_> {
    fn is_spaced(&self) -> bool {
        if self.value_follows {
            self.text.ends_with(char::is_whitespace)
        } else {
            self.text.starts_with(char::is_whitespace)
        }
    }

    /// The word that touches the value, unless it is a label or a unit, as in `"t", i` or `n, "cm"`.
    fn glued_word(&self) -> Option<&str> {
        let mut words = self.text.split(|c: char| !c.is_alphabetic());
        let word = if self.value_follows {
            words.next_back()
        } else {
            words.next()
        }?;
        let is_in_a_sentence = self.value_follows && self.text.trim().contains(' ');
        let shortest = if is_in_a_sentence && fold(word) != "x" {
            1
        } else {
            3
        };
        (word.chars().count() >= shortest && !ENDINGS.contains(&&*fold(word))).then_some(word)
    }
}

/// An author who puts a space in one text knows that `écrire` adds none.
pub fn first_glued_word(clauses: &[Clause]) -> Option<Diagnostic> {
    let opens_a_file = clauses.iter().any(|clause| {
        let ClauseKind::Simple(StmtKind::Evaluate(call)) = &clause.kind else {
            return false;
        };
        matches!(&call.kind, ExprKind::Call(name, _) if &*name.key == "ouvrir")
    });
    let joints = || {
        clauses
            .iter()
            .flat_map(|clause| joints(clause, opens_a_file))
    };
    let found = joints().find_map(|joint| {
        Some(messages::glued_word(
            joint.literal.span,
            excerpt(joint.glued_word()?),
        ))
    })?;
    (!joints().any(|joint| joint.is_spaced())).then_some(found)
}

fn joints(clause: &Clause, opens_a_file: bool) -> impl Iterator<Item = Joint<'_>> {
    let items = match &clause.kind {
        ClauseKind::Simple(StmtKind::Write { items, .. }) => &items[..],
        _ => &[],
    };
    // The `f` of `écrire(f, "a")`, which an earlier entry or another file may have opened.
    let may_be_file =
        |name: &Name| opens_a_file || &*name.key == "f" || name.key.starts_with("fic");
    let skipped = usize::from(
        items
            .first()
            .and_then(Expr::as_name)
            .is_some_and(may_be_file),
    );
    items[skipped..]
        .windows(2)
        .filter_map(|pair| match (&pair[0].kind, &pair[1].kind) {
            (ExprKind::Text(_), ExprKind::Text(_)) => None,
            (ExprKind::Text(text), _) => Some(Joint {
                literal: &pair[0],
                text,
                value_follows: true,
            }),
            (_, ExprKind::Text(text)) => Some(Joint {
                literal: &pair[1],
                text,
                value_follows: false,
            }),
            _ => None,
        })
}
