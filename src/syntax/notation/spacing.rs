//! `écrire "Il reste", n`, from an author who expects a space between the items.

use crate::source::{Span, fold};
use crate::syntax::ast::{Expr, ExprKind, Name, StmtKind};
use crate::syntax::clause::{Clause, ClauseKind};

/// They are meant to touch a number, or the stem of a verb.
const ENDINGS: &[&str] = &[
    "e", "er", "re", "ere", "eme", "ieme", "iere", "ier", "nd", "nde", "x", "ons", "ions", "ez",
    "iez", "ent", "ais", "ait", "aient",
];
/// So may these, which are no sign of a sentence.
const UNITS: &[&str] = &["min"];

/// A text beside a value in one `écrire`.
struct Joint<'a> {
    literal: Span,
    text: &'a str,
    value_follows: bool,
}

impl<'a> Joint<'a> {
    fn between(left: &'a Expr, right: &'a Expr) -> Option<Joint<'a>> {
        let (literal, text, value_follows) = match (&left.kind, &right.kind) {
            (ExprKind::Text(_), ExprKind::Text(_)) => return None,
            (ExprKind::Text(text), _) => (left.span, text, true),
            (_, ExprKind::Text(text)) => (right.span, text, false),
            _ => return None,
        };
        Some(Joint {
            literal,
            text,
            value_follows,
        })
    }

    fn is_spaced(&self) -> bool {
        if self.value_follows {
            self.text.ends_with(char::is_whitespace)
        } else {
            self.text.starts_with(char::is_whitespace)
        }
    }

    /// The folded word that touches the value, unless it is an ending.
    fn word(&self) -> Option<String> {
        let mut words = self.text.split(|c: char| !c.is_alphabetic());
        let word = if self.value_follows {
            words.next_back()
        } else {
            words.next()
        };
        Some(fold(word?)).filter(|word| !word.is_empty() && !ENDINGS.contains(&word.as_str()))
    }

    /// A short word alone is a label or a unit, as in `"t", i` or `n, "cm"`. In a file, so is any
    /// word alone.
    fn is_in_a_sentence(&self, is_on_screen: bool) -> bool {
        let is_long =
            |word: &str| is_on_screen && word.chars().count() >= 3 && !UNITS.contains(&word);
        self.word()
            .is_some_and(|word| is_long(&word) || self.text.trim().contains(' '))
    }
}

/// For each item, whether a word of a sentence would glue it to the one before.
pub fn glued(items: &[Expr], is_on_screen: bool) -> Vec<bool> {
    let joints = || {
        items
            .windows(2)
            .map(|pair| Joint::between(&pair[0], &pair[1]))
    };
    let is_sentence = joints()
        .flatten()
        .any(|joint| joint.is_in_a_sentence(is_on_screen));
    let are_glued =
        joints().map(|joint| is_sentence && joint.is_some_and(|joint| joint.word().is_some()));
    std::iter::once(false).chain(are_glued).collect()
}

/// The first text with such a word. An author who puts a space in any text knows that `écrire` adds
/// none, and there is then no answer.
pub fn first_glued_text(clauses: &[Clause]) -> Option<Span> {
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
    let found = joints().find(|joint| joint.is_in_a_sentence(true))?;
    (!joints().any(|joint| joint.is_spaced())).then_some(found.literal)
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
        .filter_map(|pair| Joint::between(&pair[0], &pair[1]))
}
