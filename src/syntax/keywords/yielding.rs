//! Spellings that yield to a program's names. One is a keyword only in a program that has no
//! other use for it, and only where that keyword fits.

use super::Keyword;
use crate::syntax::ast::Compare;

pub const YIELDING: &[(Keyword, &[&str])] = &[
    (Keyword::Write, &["dire", "écris", "écrit"]),
    (Keyword::Read, &["requête", "lis", "saisie"]),
    (Keyword::Switch, &["sélectionner"]),
    (Keyword::Call, &["proc", "fn"]),
    (Keyword::And, &["and"]),
    (Keyword::Or, &["or"]),
    (Keyword::Divisible, &["dp"]),
    (Keyword::Compare(Compare::Eq), &["vaut"]),
];
