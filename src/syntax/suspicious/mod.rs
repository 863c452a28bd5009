//! Warnings about text that is read one way here, and that its author may have meant another way.

mod commas;
mod signs;
mod skipped;

use super::clause::Clause;
use super::tokens::Tokens;
use crate::diagnostic::Diagnostic;
use crate::source::SourceFile;

/// The warnings that another spacing would hide, so that the formatter must leave it alone.
pub const ABOUT_SPACING: &[&str] = &[
    "cube",
    "long_arrow",
    "arrow_in_comparison",
    "split_decimal",
    "comma_in_rounding",
    "paired_items",
];

pub fn warnings(
    file: &SourceFile,
    all: &Tokens,
    _code: &[super::tokens::Token],
    clauses: &[Clause],
) -> Vec<Diagnostic> {
    let mut found = signs::warnings(file, all, clauses);
    found.extend(skipped::warnings(file, all, clauses));
    for clause in clauses {
        found.extend(commas::split_decimals(file, clause));
        found.extend(commas::given_decimal(file, clause));
        found.extend(commas::semicolon_between_items(file, clause));
        for expr in clause.kind.expressions() {
            expr.walk(&mut |part| {
                found.extend(
                    signs::arrow_in_comparison(file, part)
                        .or_else(|| commas::in_items(file, part))
                        .or_else(|| signs::product_after_quotient(file, part)),
                )
            });
        }
    }
    found
}
