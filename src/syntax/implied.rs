//! What a program leaves its reader to supply: a table's declarations come first, a record
//! described in place is a variable, and what `Entrée` lists is read.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ast::{Declaration, Expr, ExprKind, Name, Stmt, StmtKind, TypeDefinition, TypeExpr};
use super::clause::{Clause, ClauseKind, Section};
use super::tokens::{Owner, Table};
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

/// The variables that a statement gives a whole value, or may.
fn given(statement: &Stmt) -> Vec<&Name> {
    match &statement.kind {
        StmtKind::Assign { target, .. } => target.as_name().into_iter().collect(),
        StmtKind::Read(places, _)
        | StmtKind::Evaluate(Expr {
            kind: ExprKind::Call(_, places),
            ..
        }) => places.iter().filter_map(Expr::as_name).collect(),
        StmtKind::For { counter, .. } => vec![&counter.name],
        StmtKind::ForEach { name, .. } => vec![name],
        _ => vec![],
    }
}

/// Reads each simple variable that `Entrée` declares, if it is used before anything gives it a value.
pub fn read_inputs(statements: &mut Vec<Stmt>, clauses: &[Clause]) -> Vec<Diagnostic> {
    let declares =
        |clause: &&Clause| matches!(clause.kind, ClauseKind::Simple(StmtKind::Declare(_)));
    let headings = (0..clauses.len())
        .filter(|&at| matches!(clauses[at].kind, ClauseKind::Section(Section::Inputs)));
    let listed: FxHashSet<Span> = headings
        .flat_map(|at| clauses[at + 1..].iter().take_while(declares))
        .map(|clause| clause.span)
        .collect();
    if listed.is_empty() {
        return vec![];
    }
    let (starts_unset, mut warnings) = (used_before_given(statements), Vec::new());
    for statement in std::mem::take(statements) {
        let is_input = |each: &&Declaration| {
            each.value.is_none()
                && matches!(each.ty, None | Some(TypeExpr::Scalar(_)))
                && starts_unset.get(&each.name.key) == Some(&true)
        };
        let inputs: Vec<Expr> = match &statement.kind {
            StmtKind::Declare(all) if listed.contains(&statement.span) => all
                .iter()
                .filter(is_input)
                .map(|each| Expr::name(each.name.clone()))
                .collect(),
            _ => vec![],
        };
        let span = statement.span;
        statements.push(statement);
        if !inputs.is_empty() {
            warnings.push(messages::input_read(
                span,
                super::print::expressions(&inputs),
            ));
            statements.push(Stmt {
                kind: StmtKind::Read(inputs, None),
                span,
            });
        }
    }
    warnings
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
        for expression in statement.expressions() {
            expression.walk(&mut |part| {
                if let ExprKind::Name(name) = &part.kind
                    && !given.iter().any(|own| own.span == name.span)
                {
                    found.entry(name.key.clone()).or_insert(true);
                }
            });
        }
        for name in given {
            found.entry(name.key.clone()).or_insert(false);
        }
    });
    found
}
