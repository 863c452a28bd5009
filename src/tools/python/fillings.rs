//! An empty array that one loop fills in order is a list, to which that loop appends.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sharing::targets;
use crate::resolve::builtins::Builtin;
use crate::resolve::infer::Inference;
use crate::resolve::ir::{
    Expr, ExprKind, Program, RoutineId, Stmt, StmtId, StmtKind, Var, VariableId,
};
use crate::syntax::ast::Mode;

#[derive(Default)]
pub struct Fillings {
    /// Each `t[i] ← …` or `lire t[i]` that appends.
    pub statements: FxHashSet<StmtId>,
    /// The index that each of those arrays starts at.
    pub starts: FxHashMap<VariableId, i64>,
}

/// What a program does with a variable.
#[derive(Default)]
struct Uses {
    /// The places that may put something in it.
    writes: usize,
    mentions: usize,
    /// The mentions that give it no other name.
    looks: usize,
}

impl Fillings {
    pub fn new(program: &Program, types: &Inference) -> Fillings {
        let (mut uses, mut found) = (FxHashMap::default(), Fillings::default());
        for (routine, body) in program.bodies() {
            body.walk(&mut |statement| count_uses(program, routine, statement, &mut uses));
        }
        for (routine, body) in program.bodies() {
            for (id, array, start) in body
                .statements
                .iter()
                .flat_map(|each| filled_by(program, types, routine, each))
            {
                let Uses {
                    writes,
                    mentions,
                    looks,
                } = uses[&array];
                // Under another name, it would be indexed as any list is.
                if writes == 1 && (start == program.first_index.value || mentions == looks) {
                    found.statements.insert(id);
                    found.starts.insert(array, start);
                }
            }
        }
        found
    }
}

fn count_uses(
    program: &Program,
    routine: Option<RoutineId>,
    statement: &Stmt,
    uses: &mut FxHashMap<VariableId, Uses>,
) {
    let mut count = |var: Option<Var>, tally: fn(&mut Uses)| {
        if let Some(var) = var {
            tally(uses.entry(var.id(routine)).or_default());
        }
    };
    let write: fn(&mut Uses) = |uses| uses.writes += 1;
    let look: fn(&mut Uses) = |uses| uses.looks += 1;
    targets(statement, &mut |place, _| {
        count(
            place.root(),
            if starts_empty(statement) { look } else { write },
        )
    });
    match &statement.kind {
        StmtKind::ForEach(each) => count(each.items.as_var(), look),
        StmtKind::Write { items, .. } => items.iter().for_each(|item| count(item.as_var(), look)),
        _ => {}
    }
    for expr in statement.expressions() {
        expr.walk(&mut |part| match &part.kind {
            ExprKind::Var(var) => count(Some(*var), |uses| uses.mentions += 1),
            ExprKind::Index(base, _) => count(base.as_var(), look),
            ExprKind::Builtin(Builtin::Length, only) => count(only[0].as_var(), look),
            ExprKind::Call(callee, arguments) => {
                for (argument, mode) in arguments.iter().zip(&program.routines[*callee].parameters)
                {
                    count(
                        argument.as_var().filter(|_| {
                            *mode == Mode::Shared || changes_an_array(program, *callee)
                        }),
                        write,
                    );
                }
            }
            _ => {}
        });
    }
}

pub fn starts_empty(statement: &Stmt) -> bool {
    matches!(&statement.kind, StmtKind::Assign { value: Expr { kind: ExprKind::List(items), .. }, .. } if items.is_empty())
}

/// Unless it only reads its parameters, and calls nothing.
fn changes_an_array(program: &Program, routine: RoutineId) -> bool {
    let is_parameter = |place: &Expr| {
        place
            .root()
            .is_some_and(|var| program.mode(var.id(Some(routine))).is_some())
    };
    program.routines[routine].body.any(&|statement| {
        statement.targets().into_iter().any(is_parameter) || statement.may_write()
    })
}

/// For a loop that runs once, each array of its own body that gets one element at each round,
/// with its first index.
fn filled_by(
    program: &Program,
    types: &Inference,
    routine: Option<RoutineId>,
    statement: &Stmt,
) -> Vec<(StmtId, VariableId, i64)> {
    let StmtKind::For(counted) = &statement.kind else {
        return vec![];
    };
    let Some(start @ 0..=1) = counted.from.as_small_int() else {
        return vec![];
    };
    let disturbs = |inner: &Stmt| {
        starts_empty(inner)
            || matches!(inner.kind, StmtKind::Continue | StmtKind::Declare(..))
            || inner.may_write()
    };
    let counts_by_one = counted
        .step
        .as_ref()
        .is_none_or(|step| step.as_small_int() == Some(1));
    if !counts_by_one || counted.counter_changes || counted.body.any(&disturbs) {
        return vec![];
    }
    let filled = |inner: &Stmt| {
        let [
            Expr {
                kind: ExprKind::Index(array, index),
                ..
            },
        ] = inner.targets()[..]
        else {
            return None;
        };
        let (id, traits) = (
            array.as_var()?.id(routine),
            types.of(routine, array).traits(),
        );
        let is_own = id.owner == routine && program.mode(id).is_none();
        let is_open = traits.grows
            && !traits.has_bounds
            && program.lists_start(routine, array).first == program.first_index.value;
        let is_plain = matches!(inner.kind, StmtKind::Assign { .. } | StmtKind::Read(_));
        (is_own && is_open && is_plain && index.same_as(&counted.counter)).then_some((
            inner.ids.start,
            id,
            start,
        ))
    };
    counted.body.statements.iter().filter_map(filled).collect()
}
