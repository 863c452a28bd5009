//! What a textbook lists under `Entrée` is read at the start, if nothing else gives it a value.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::given;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{
    Declaration, Expr, ExprKind, Name, Stmt, StmtKind, TypeDefinition, TypeExpr,
};
use crate::syntax::clause::{Clause, ClauseKind, Section};
use crate::syntax::keywords::{Class, Keyword, small_words};
use crate::syntax::lexer::Lexeme;
use crate::syntax::tokens::{Role, Token};
use crate::syntax::{messages, print, visit};

/// Reads each variable that `Entrée` names, if it is used before anything gives it a value.
pub fn read_inputs(
    statements: &mut Vec<Stmt>,
    clauses: &[Clause],
    tokens: &[Token],
) -> Option<Diagnostic> {
    let named = named_as_inputs(clauses, tokens);
    if named.is_empty() {
        return None;
    }
    let (starts_unset, mut unread) = (used_before_given(statements), spellings_in(statements));
    // `L` and `l` are both read, as a `lire` of the author's would read them.
    let is_exact: FxHashSet<Rc<str>> = named
        .iter()
        .filter(|name| unread.contains(&name.text))
        .map(|name| name.key.clone())
        .collect();
    let mut keys = FxHashSet::default();
    let is_input = |name: &&Name| {
        starts_unset.get(&name.key) == Some(&true)
            && if is_exact.contains(&name.key) {
                unread.remove(&name.text)
            } else {
                keys.insert(name.key.clone())
            }
    };
    let inputs: Vec<Expr> = named
        .into_iter()
        .filter(is_input)
        .cloned()
        .map(Expr::name)
        .collect();
    let span = inputs.first()?.span.to(inputs.last()?.span);
    let warning = messages::input_read(span, print::expressions(&inputs));
    let at = statements
        .iter()
        .position(|statement| !statement.kind.is_definition() || is_started_after(statement, span));
    statements.insert(
        at.unwrap_or(statements.len()),
        Stmt {
            kind: StmtKind::Read(inputs, None),
            span,
        },
    );
    Some(warning)
}

/// The names in the statements' values, as they are written.
fn spellings_in(statements: &[Stmt]) -> FxHashSet<Rc<str>> {
    let mut found = FxHashSet::default();
    visit::walk(statements, &mut |statement| {
        for expression in statement.expressions() {
            expression.walk(&mut |part| found.extend(part.as_name().map(|name| name.text.clone())));
        }
    });
    found
}

/// A first value may need the inputs.
fn is_started_after(statement: &Stmt, inputs: Span) -> bool {
    statement.span.start > inputs.end && !statement.expressions().is_empty()
}

/// The words of the main program's `Entrée`, and of the declarations under it.
fn named_as_inputs<'t>(clauses: &[Clause], tokens: &'t [Token]) -> Vec<&'t Name> {
    let (mut named, mut is_in_routine, mut is_under_heading) = (Vec::new(), false, false);
    for clause in clauses {
        let words = &tokens[clause.tokens.clone()];
        is_under_heading = match &clause.kind {
            ClauseKind::Section(Section::Inputs) => !is_in_routine,
            ClauseKind::Title if clause.starts_line => {
                !is_in_routine && words.first().is_some_and(|first| first.is(Keyword::Input))
            }
            ClauseKind::Title | ClauseKind::Simple(StmtKind::Declare(_)) => is_under_heading,
            other => {
                is_in_routine = matches!(other, ClauseKind::Routine(_))
                    || is_in_routine
                        && matches!(
                            other,
                            ClauseKind::Section(Section::Variables | Section::Other)
                        );
                false
            }
        };
        if is_under_heading {
            let is_prose = matches!(clause.kind, ClauseKind::Title);
            for (at, word) in words.iter().enumerate() {
                if word.role <= Role::Variable
                    && word.key() != Some("pi")
                    && (!is_prose || stands_as_a_name(words, at))
                {
                    named.extend(&word.name);
                }
            }
        }
    }
    named
}

/// Whether a word of a sentence is a name, as in `le nombre n de termes`, `un entier total` or
/// `prix, en euros`, and unlike the `total` of `le total des points`.
fn stands_as_a_name(words: &[Token], at: usize) -> bool {
    let (word, next) = (
        &words[at],
        words.get(at + 1).filter(|next| !next.starts_line),
    );
    let text = word.name.as_ref().map_or("", |name| &name.text);
    let is_symbol = text.len() == 1
        || text.contains(|c: char| c.is_ascii_digit() || c == '_')
        || text.contains(char::is_lowercase) && text.chars().skip(1).any(char::is_uppercase);
    let is_one_of =
        |token: &Token, keys: &[&str]| token.key().is_some_and(|key| keys.contains(&key));
    let parts_items = |token: &Token| {
        token.lexeme != Lexeme::Word || token.is(Keyword::And) || token.has(Class::StartsType)
    };
    let starts_item = word.starts_line
        || words[..at].last().is_none_or(|before| {
            parts_items(before)
                || before.is(Keyword::Input)
                || is_one_of(before, small_words::QUALIFIERS)
        });
    let ends_item =
        next.is_none_or(|next| parts_items(next) || is_one_of(next, &["un", "une", "en"]));
    is_symbol || starts_item && ends_item && !is_one_of(word, small_words::ARTICLES)
}

/// For each name, whether the main program uses it before it or any routine may have set it, and no
/// `lire` fills it.
fn used_before_given(statements: &[Stmt]) -> FxHashMap<Rc<str>, bool> {
    let mut found = FxHashMap::default();
    for (_, routine) in visit::routines(statements) {
        visit::walk(&routine.body.statements, &mut |statement| {
            found.extend(
                given(statement)
                    .into_iter()
                    .map(|name| (name.key.clone(), false)),
            )
        });
    }
    visit::walk(statements, &mut |statement| {
        let given = given(statement);
        match &statement.kind {
            StmtKind::Declare(all) => {
                let is_simple = |each: &&Declaration| {
                    each.value.is_none() && matches!(each.ty, None | Some(TypeExpr::Scalar(_)))
                };
                found.extend(
                    all.iter()
                        .filter(|each| !is_simple(each))
                        .map(|each| (each.name.key.clone(), false)),
                );
            }
            StmtKind::DefineType(_, TypeDefinition::Enumeration(values)) => {
                found.extend(values.iter().map(|value| (value.key.clone(), false)))
            }
            StmtKind::Read(..) => found.extend(given.iter().map(|name| (name.key.clone(), false))),
            // Its condition comes after its body.
            StmtKind::Repeat { body, .. } => {
                for inner in &body.statements {
                    note_first_uses(inner, &mut found);
                }
            }
            _ => {}
        }
        note_first_uses(statement, &mut found);
    });
    found
}

fn note_first_uses(statement: &Stmt, found: &mut FxHashMap<Rc<str>, bool>) {
    let given = given(statement);
    for expression in statement.expressions() {
        expression.walk(&mut |part| {
            if let ExprKind::Name(name) = &part.kind
                && !given.iter().any(|own| own.span == name.span)
            {
                found.entry(name.key.clone()).or_insert(true);
            } else if let ExprKind::Index(whole, _) | ExprKind::Field(whole, _) = &part.kind
                && let Some(name) = whole.as_name()
            {
                // An array cannot be typed in at once.
                found.insert(name.key.clone(), false);
            }
        });
    }
    for name in given {
        found.entry(name.key.clone()).or_insert(false);
    }
}
