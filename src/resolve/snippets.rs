//! Code that a tool adds to a resolved program: what is typed at the debugger, or an exercise's.

use std::rc::Rc;

use super::ir::{Block, Expr, ExprKind, Program, Routine, RoutineId, Stmt, StmtKind};
use super::types::Type;
use super::{Resolver, Unit};
use crate::diagnostic::Diagnostic;
use crate::source::Sources;
use crate::syntax::notation::Notation;
use crate::syntax::{ast, visit};

/// One expression, as it would be read inside a routine or the main program.
pub fn expression(
    program: &mut Program,
    sources: &Sources,
    routine: Option<RoutineId>,
    expr: &ast::Expr,
    needs_value: bool,
) -> Result<Expr, Diagnostic> {
    within(program, sources, routine, |resolver| {
        resolver.value_or_call(expr, needs_value)
    })
    .inspect(|value| program.number(value))
}

/// An assignment to a variable that exists, as it would be read inside a routine or the main
/// program.
pub fn assignment(
    program: &mut Program,
    sources: &Sources,
    routine: Option<RoutineId>,
    statement: &ast::Stmt,
) -> Result<Vec<Stmt>, Diagnostic> {
    within(program, sources, routine, |resolver| {
        let mut body = Block::default();
        resolver.statement(statement, &mut body.statements);
        resolver.program.number_body(&body);
        body.statements
    })
}

/// A call of a new routine that runs the statements, then gives the expression's value if it has
/// one. The variables that they set are its own, whatever the program's are called.
pub fn expression_after(
    program: &mut Program,
    sources: &Sources,
    statements: ast::Block,
    expr: &ast::Expr,
) -> Result<Expr, Diagnostic> {
    let signature = ast::Signature {
        name: ast::Name::new("", expr.span),
        is_function: false,
        parameters: vec![],
        result: None,
    };
    let source = Rc::new(ast::Routine {
        signature,
        body: with_declarations(statements),
    });
    let id = program
        .routines
        .push_and_get_key(Routine::new(source.clone()).into());
    within(program, sources, Some(id), |resolver| {
        resolver.declare_routine(id);
        let mut body = resolver.block(&source.body);
        let value = resolver.value_or_call(expr, false);
        let gives_value = resolver.gives_value(&value);
        resolver.emit(&mut body.statements, expr.span, |_| {
            if gives_value {
                StmtKind::Return(Some(value))
            } else {
                StmtKind::Evaluate(value)
            }
        });
        body.ids.end = resolver.program.next_statement;
        resolver.program.set_body(Some(id), body);
        resolver.program.routine_mut(id).result = gives_value.then_some(Type::ANY);
        Expr::new(ExprKind::Call(id, vec![]), Type::ANY, expr.span)
    })
    .inspect(|call| program.number(call))
}

/// Declares each name that is given a value and has no declaration.
fn with_declarations(mut block: ast::Block) -> ast::Block {
    let (mut given, mut declared) = (Vec::new(), Vec::new());
    visit::walk(&block.statements, &mut |statement| {
        let places = statement
            .kind
            .assigned_place()
            .into_iter()
            .flat_map(ast::Expr::unpacked);
        given.extend(places.filter_map(ast::Expr::root));
        if let ast::StmtKind::Declare(declarations) = &statement.kind {
            declared.extend(declarations.iter().map(|each| &each.name.key));
        }
    });
    let undeclared = given
        .into_iter()
        .filter(|name| !declared.contains(&&name.key));
    let declarations = undeclared.map(|name| ast::Declaration {
        name: name.clone(),
        ty: None,
        value: None,
        constant: false,
    });
    let kind = ast::StmtKind::Declare(declarations.collect());
    block.statements.insert(
        0,
        ast::Stmt {
            kind,
            span: block.end,
        },
    );
    block
}

fn within<T>(
    program: &mut Program,
    sources: &Sources,
    routine: Option<RoutineId>,
    work: impl FnOnce(&mut Resolver) -> T,
) -> Result<T, Diagnostic> {
    let unit = Unit {
        variable_sections: &[],
        inputs: &[],
        sources,
        block: &ast::Block::default(),
        imports: &[],
        notation: &Notation::default(),
        doubtful: &[],
        broken_lines: &[],
        is_misshapen: false,
        interactive: false,
    };
    let mut resolver = Resolver::new(program, &unit);
    resolver.routine = routine;
    let resolved = work(&mut resolver);
    resolver
        .diagnostics
        .into_iter()
        .find(Diagnostic::is_error)
        .map_or(Ok(resolved), Err)
}

impl Resolver<'_> {
    fn value_or_call(&mut self, expr: &ast::Expr, needs_value: bool) -> Expr {
        match &expr.kind {
            ast::ExprKind::Call(name, arguments) => {
                self.call(name, arguments, expr.span, needs_value)
            }
            _ => self.value(expr),
        }
    }
}
