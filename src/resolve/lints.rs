//! What can only be seen once the whole program is resolved.

use rustc_hash::FxHashSet;

use super::builtins::Outside;
use super::ir::{Block, Expr, ExprKind, Program, Routine, RoutineId, Stmt, StmtKind, Var};
use super::scope::{Origin, Variable};
use super::types::Kind;
use super::{Unit, messages};
use crate::diagnostic::{Diagnostic, nearest};

pub fn check(program: &Program, unit: &Unit) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    // A line that could not be read may have used, changed or returned anything.
    if !unit.is_whole {
        return found;
    }
    for (routine, body) in program.bodies() {
        if routine.is_some() || !unit.interactive {
            let variables = program.scope(routine).visible();
            found.extend(
                variables
                    .filter_map(|(_, variable)| check_variable(program, routine, variable, unit)),
            );
        }
        unreached(body, &mut found);
        body.walk(&mut |statement| {
            found.extend(endless_loop(statement).or_else(|| empty_countdown(statement)));
            statement
                .blocks()
                .into_iter()
                .for_each(|block| unreached(block, &mut found));
        });
    }
    found.extend(program.routines.iter().filter_map(missing_return));
    found
}

fn check_variable(
    program: &Program,
    routine: Option<RoutineId>,
    variable: &Variable,
    unit: &Unit,
) -> Option<Diagnostic> {
    let (name, usage) = (&variable.name, &variable.usage);
    let starts_blank = !matches!(
        program.types.kind(variable.ty),
        Kind::Any | Kind::Scalar(_) | Kind::Pointer(_) | Kind::Enumeration(_)
    );
    let is_imported = !unit.interactive && !unit.sources.main().holds(name.span);
    let never_started = usage.first_update.filter(|_| usage.updates == usage.writes);
    let is_result = routine.is_some_and(|id| program.routines[id].name.key == name.key);
    let is_undeclared = matches!(variable.origin, Origin::Assigned | Origin::Counter) && !is_result;
    if is_undeclared
        && program.notation_at(name.span).needs_declarations()
        && !is_counter_of_program(program, variable)
    {
        return Some(messages::not_declared(name.span, name));
    }
    match (usage.first_read, usage.early_read.or(never_started)) {
        _ if variable.origin == Origin::Parameter => None,
        (None, _) if variable.shadows => Some(messages::own_variable(
            name.span,
            name,
            &program.routines[routine?].name,
        )),
        (None, _) if is_imported || &*name.text == "_" => None,
        (None, _) if usage.writes == 0 => Some(messages::never_used(name.span, name)),
        (None, _) => Some(messages::never_read(name.span, name)),
        _ if starts_blank => None,
        (Some(read), _) if usage.writes == 0 => {
            let given = program
                .scope(routine)
                .visible()
                .filter(|(_, other)| other.usage.writes > 0 && other.usage.first_read.is_none());
            Some(messages::never_given(read, name).suggest(nearest(
                &name.text,
                given.map(|(_, other)| &*other.name.text),
            )))
        }
        (_, Some(read)) if variable.shadows => Some(messages::own_variable(
            read,
            name,
            &program.routines[routine?].name,
        )),
        (_, Some(read)) if !usage.written_by_routine || never_started.is_some() => {
            Some(messages::read_too_early(read, name))
        }
        _ => None,
    }
}

/// A routine's counter is its own, but a course may declare it with the main program's variables.
fn is_counter_of_program(program: &Program, variable: &Variable) -> bool {
    let declared = program
        .globals
        .find(&variable.name)
        .filter(|&slot| program.globals.variables[slot].is_declared());
    variable.origin == Origin::Counter && declared.is_some()
}

fn is_true(condition: &Expr) -> bool {
    matches!(condition.kind, ExprKind::Bool(true))
}

/// Whether a run can reach the statement after this one.
fn goes_on(statement: &Stmt) -> bool {
    let breaks = |body: &Block| body.has_own(|kind| matches!(kind, StmtKind::Break));
    match &statement.kind {
        StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Stop => false,
        StmtKind::If {
            otherwise: Some(_), ..
        } => statement.blocks().into_iter().any(reaches_its_end),
        StmtKind::While(arm) if is_true(&arm.condition) => breaks(&arm.body),
        StmtKind::Repeat {
            body,
            condition:
                Expr {
                    kind: ExprKind::Bool(value),
                    ..
                },
            until,
        } if value != until => breaks(body),
        StmtKind::If { .. }
        | StmtKind::While(_)
        | StmtKind::Repeat { .. }
        | StmtKind::For(_)
        | StmtKind::ForEach(_) => true,
        StmtKind::Declare(..)
        | StmtKind::Assign { .. }
        | StmtKind::Unpack { .. }
        | StmtKind::Resize { .. } => true,
        StmtKind::Evaluate(call) => !call.ends_game(),
        StmtKind::Write { .. } | StmtKind::Read(_) | StmtKind::Show(_) => true,
    }
}

pub fn reaches_its_end(block: &Block) -> bool {
    block.statements.iter().all(goes_on)
}

fn unreached(block: &Block, found: &mut Vec<Diagnostic>) {
    let next = block
        .statements
        .iter()
        .skip_while(|statement| goes_on(statement))
        .nth(1);
    found.extend(
        next.filter(|next| next.span != block.end)
            .map(|next| messages::never_reached(next.span)),
    );
}

fn missing_return(routine: &Routine) -> Option<Diagnostic> {
    routine.result.filter(|_| reaches_its_end(&routine.body))?;
    let mut returns = false;
    routine
        .body
        .walk(&mut |statement| returns |= matches!(statement.kind, StmtKind::Return(_)));
    let problem = if returns {
        messages::may_not_return
    } else {
        messages::never_returns
    };
    Some(
        problem(routine.name.span, &routine.name).label(routine.body.end, messages::NO_RESULT_HERE),
    )
}

/// A loop whose condition nothing in it can change.
fn endless_loop(statement: &Stmt) -> Option<Diagnostic> {
    let (condition, body) = match &statement.kind {
        StmtKind::While(arm) => (&arm.condition, &arm.body),
        StmtKind::Repeat {
            body, condition, ..
        } => (condition, body),
        _ => return None,
    };
    let mut watched: FxHashSet<Var> = FxHashSet::default();
    condition.walk(&mut |part| watched.extend(part.as_var()));
    let is_indirect = condition.has_effects()
        || condition.any(&|part| matches!(part.kind, ExprKind::Deref(_) | ExprKind::Fail(_)));
    if watched.is_empty() || is_indirect || body.has_own(|kind| matches!(kind, StmtKind::Break)) {
        return None;
    }
    let changes = |place: &Expr| place.root().is_none_or(|var| watched.contains(&var));
    let has_effects = |part: &Expr| match &part.kind {
        ExprKind::Builtin(builtin, _) => {
            let signature = builtin.signature();
            signature.has_effects() && signature.outside != Outside::Draws
        }
        other => matches!(other, ExprKind::Call(..) | ExprKind::Fail(_)),
    };
    let may_end = body.any(&|inner| {
        matches!(inner.kind, StmtKind::Return(_) | StmtKind::Stop)
            || inner.targets().into_iter().any(changes)
            || inner
                .expressions()
                .into_iter()
                .any(|each| each.any(&has_effects))
    });
    (!may_end).then(|| messages::endless_loop(condition.span))
}

fn empty_countdown(statement: &Stmt) -> Option<Diagnostic> {
    let StmtKind::For(counted) = &statement.kind else {
        return None;
    };
    let (from, to) = (counted.from.as_small_int()?, counted.to.as_small_int()?);
    let is_written = counted.from.span != statement.span;
    (counted.step.is_none() && from > to && (from, to) != (1, 0) && is_written)
        .then(|| messages::empty_countdown(statement.span))
}
