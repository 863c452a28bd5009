//! What a program leaves its reader to supply: a table's declarations come first, a record
//! described in place is a variable, `ajouter` may append, and what `Entrée` lists is read.

use super::keywords::Keyword;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ast::{
    Arith, BinaryOp, Declaration, Expr, ExprKind, Name, Stmt, StmtKind, TypeDefinition, TypeExpr,
};
use super::clause::{Clause, ClauseKind, Section};
use super::tokens::{Owner, Role, Table, Token};
use super::{messages, visit};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Moves each table's rows to the start of the body that they are about.
pub fn hoist_tables(statements: &mut Vec<Stmt>, tables: &[Table]) {
    if tables.is_empty() {
        return;
    }
    let table_of = |statement: &Stmt| {
        let at = tables.partition_point(|table| table.whole.end <= statement.span.start);
        Some(at).filter(|&at| {
            tables
                .get(at)
                .is_some_and(|table| table.whole.contains(statement.span))
        })
    };
    let written = std::mem::take(statements);
    let mut runs = written
        .chunk_by(|each, next| table_of(each) == table_of(next))
        .peekable();
    let mut of_program = Vec::new();
    while let Some(run) = runs.next() {
        let Some(table) =
            table_of(&run[0]).filter(|_| run.iter().all(|row| row.kind.is_definition()))
        else {
            statements.extend_from_slice(run);
            continue;
        };
        let is_above_program = runs
            .peek()
            .is_some_and(|next| !next[0].kind.is_definition());
        let may_be_local = tables[table].owner == Owner::Routine
            || tables[table].owner == Owner::WhatIsAbove && !is_above_program;
        match statements.last_mut().map(|above| &mut above.kind) {
            Some(StmtKind::Routine(routine)) if may_be_local => {
                drop(routine.body.statements.splice(0..0, run.to_vec()))
            }
            _ => of_program.extend_from_slice(run),
        }
    }
    statements.splice(0..0, of_program);
}

/// `pion : enregistrement … fin` declares `pion` too, if the program goes on with `pion.rang`.
pub fn declare_records(statements: &mut Vec<Stmt>) {
    let is_record = |statement: &Stmt| {
        matches!(
            statement.kind,
            StmtKind::DefineType(_, TypeDefinition::Record(_))
        )
    };
    if !statements.iter().any(is_record) {
        return;
    }
    let (mut with_fields, mut made) = (FxHashSet::default(), FxHashSet::default());
    visit::walk(statements, &mut |statement| {
        made.extend(given(statement).into_iter().map(|name| name.key.clone()));
        if let StmtKind::Declare(declarations) = &statement.kind {
            made.extend(declarations.iter().map(|each| each.name.key.clone()));
        }
        for expression in statement.expressions() {
            expression.walk(&mut |part| {
                if let ExprKind::Field(base, _) = &part.kind {
                    with_fields.extend(base.as_name().map(|name| name.key.clone()));
                }
            });
        }
    });
    for statement in std::mem::take(statements) {
        let variable = match &statement.kind {
            StmtKind::DefineType(name, TypeDefinition::Record(_))
                if with_fields.contains(&name.key) && !made.contains(&name.key) =>
            {
                Some(Declaration {
                    name: name.clone(),
                    ty: Some(TypeExpr::Named(name.clone())),
                    value: None,
                    constant: false,
                })
            }
            _ => None,
        };
        let declaration = variable.map(|only| Stmt {
            kind: StmtKind::Declare(vec![only]),
            span: statement.span,
        });
        statements.extend([statement].into_iter().chain(declaration));
    }
}

/// `ajouter x à l` adds up numbers, unless the program shows that `l` is a list.
pub fn add_to_lists(statements: &mut [Stmt]) {
    let (mut lists, mut has_additions) = (FxHashSet::default(), false);
    for body in visit::bodies(statements) {
        visit::walk(body, &mut |statement| match &statement.kind {
            StmtKind::Assign {
                target,
                value:
                    Expr {
                        kind: ExprKind::List(_),
                        ..
                    },
            } => lists.extend(target.as_name().map(|name| name.key.clone())),
            StmtKind::Declare(all) => {
                let is_list = |each: &&Declaration| {
                    matches!(
                        each.ty,
                        Some(TypeExpr::Collection(..) | TypeExpr::Array(..))
                    )
                };
                lists.extend(all.iter().filter(is_list).map(|each| each.name.key.clone()))
            }
            other => has_additions |= worded_addition(other).is_some(),
        });
    }
    if has_additions {
        append_to(&lists, statements);
    }
}

/// Its place and its value. Only in words does the value come first.
fn worded_addition(statement: &StmtKind) -> Option<(&Expr, &Expr)> {
    match statement {
        StmtKind::Update {
            target,
            op: BinaryOp::Arith(Arith::Add),
            value,
        } if value.span.end < target.span.start => Some((target, value)),
        _ => None,
    }
}

fn append_to(lists: &FxHashSet<Rc<str>>, statements: &mut [Stmt]) {
    for Stmt { kind, span } in statements {
        if let Some((list, item)) = worded_addition(kind)
            && list.as_name().is_some_and(|name| lists.contains(&name.key))
        {
            let call = ExprKind::Call(
                Name::new("ajouter", *span),
                vec![list.clone(), item.clone()],
            );
            *kind = StmtKind::Evaluate(Expr::new(call, *span));
        }
        kind.blocks_mut()
            .into_iter()
            .for_each(|block| append_to(lists, &mut block.statements));
    }
}

/// The variables that a statement gives a whole value, or may.
fn given(statement: &Stmt) -> Vec<&Name> {
    match &statement.kind {
        StmtKind::Assign { target, .. } | StmtKind::ForEach { item: target, .. } => target
            .unpacked()
            .into_iter()
            .filter_map(Expr::as_name)
            .collect(),
        StmtKind::Read(places, _)
        | StmtKind::Evaluate(Expr {
            kind: ExprKind::Call(_, places),
            ..
        }) => places.iter().filter_map(Expr::as_name).collect(),
        StmtKind::For { counter, .. } => vec![&counter.name],
        _ => vec![],
    }
}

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
    let mut starts_unset = used_before_given(statements);
    let is_input = |name: &&Name| starts_unset.remove(&name.key) == Some(true);
    let inputs: Vec<Expr> = named
        .into_iter()
        .filter(is_input)
        .cloned()
        .map(Expr::name)
        .collect();
    let span = inputs.first()?.span.to(inputs.last()?.span);
    let warning = messages::input_read(span, super::print::expressions(&inputs));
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

/// A first value may need the inputs.
fn is_started_after(statement: &Stmt, inputs: Span) -> bool {
    statement.span.start > inputs.end && !statement.expressions().is_empty()
}

/// The words of the main program's `Entrée`, and of the declarations under it.
fn named_as_inputs<'t>(clauses: &[Clause], tokens: &'t [Token]) -> Vec<&'t Name> {
    let (mut named, mut is_in_routine, mut is_under_heading) = (Vec::new(), false, false);
    for clause in clauses {
        let words = || {
            let start = tokens.partition_point(|token| token.span.start < clause.span.start);
            tokens[start..]
                .iter()
                .take_while(|token| token.span.start < clause.span.end)
        };
        is_under_heading = match &clause.kind {
            ClauseKind::Section(Section::Inputs) => !is_in_routine,
            ClauseKind::Title if clause.starts_line => {
                !is_in_routine && words().next().is_some_and(|first| first.is(Keyword::Input))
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
            let may_be_variable =
                |word: &&Token| word.role <= Role::Variable && word.key() != Some("pi");
            named.extend(
                words()
                    .filter(may_be_variable)
                    .filter_map(|word| word.name.as_ref()),
            );
        }
    }
    named
}

/// For each name, whether the main program uses it before it or any routine may have set it.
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
            _ => {}
        }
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
    });
    found
}
