//! Python passes no variable to a function, only its value.
//! This decides how each shared parameter gets by.

use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use super::aliases::{Aliases, Risk};
use crate::resolve::builtins::{Builtin, Parameter};
use crate::resolve::infer::{Inference, Inferred};
use crate::resolve::ir::{
    Block, Expr, ExprKind, Program, Reach, RoutineId, SlotId, Slots, Stmt, StmtKind, Var,
    VariableId,
};
use crate::resolve::scope::Origin;
use crate::syntax::ast::Mode;
use crate::worklist::Worklist;

#[derive(Default)]
pub struct Sharing {
    /// The parameters whose new value must reach the caller.
    pub outputs: FxHashSet<VariableId>,
    /// The routines that get those as `Ref`s. The others return them.
    pub take_refs: FxHashSet<RoutineId>,
    /// The variables that live in a `Ref`.
    pub boxed: FxHashSet<VariableId>,
    /// The variables that their own routine replaces, itself or by passing them on.
    replaced: FxHashSet<VariableId>,
    /// For each routine, the globals that it replaces, or that one which it calls replaces.
    replaced_globals: TiVec<RoutineId, Slots>,
    /// For each routine, whether it may change the inside of an array or a record.
    pub mutates: TiVec<RoutineId, bool>,
}

/// What a call learns of, and depends on.
#[derive(PartialEq, Eq, Hash)]
enum Fact {
    Variable(VariableId),
    TakesRefs(RoutineId),
    ReplacedGlobals(RoutineId),
}

type Sites<'a> = Worklist<Site<'a>, Fact>;

#[derive(Clone, Copy)]
struct Site<'a> {
    caller: Option<RoutineId>,
    callee: RoutineId,
    arguments: &'a [Expr],
    is_statement: bool,
}

/// The places that a statement gives a value, or whose inside it changes (`false`). Calls aside.
pub fn targets<'a>(statement: &'a Stmt, visit: &mut dyn FnMut(&'a Expr, bool)) {
    statement
        .targets()
        .into_iter()
        .for_each(|place| visit(place, true));
    for expr in statement.expressions() {
        expr.walk(&mut |part| {
            let ExprKind::Builtin(builtin, arguments) = &part.kind else {
                return;
            };
            for (index, place) in arguments
                .iter()
                .enumerate()
                .filter(|(index, place)| builtin.changes(*index) && place.is_place())
            {
                visit(
                    place,
                    builtin.parameter(index).is_some_and(Parameter::is_replaced),
                );
            }
        });
    }
}

/// The variables that a body binds anew.
/// Changing a character does, since Python's strings cannot change.
pub fn rebound(routine: Option<RoutineId>, body: &Block, types: &Inference) -> Vec<Var> {
    rebound_but(routine, body, types, |_, _| false)
}

/// The same, less the assignments that change only a function's own name, as Python's do.
pub fn rebound_for_the_caller(
    program: &Program,
    routine: Option<RoutineId>,
    body: &Block,
    types: &Inference,
) -> Vec<Var> {
    rebound_but(routine, body, types, |statement, place| {
        is_rebinding_alone(program, routine, statement, place)
    })
}

pub fn is_rebinding_alone(
    program: &Program,
    routine: Option<RoutineId>,
    statement: &Stmt,
    place: &Expr,
) -> bool {
    place
        .as_var()
        .is_some_and(|var| program.is_rebound_alone(var.id(routine)))
        && !matches!(statement.kind, StmtKind::Resize { .. } | StmtKind::Read(_))
        && statement
            .targets()
            .into_iter()
            .any(|target| target.id() == place.id())
}

fn rebound_but(
    routine: Option<RoutineId>,
    body: &Block,
    types: &Inference,
    is_left_out: impl Fn(&Stmt, &Expr) -> bool,
) -> Vec<Var> {
    let mut found = Vec::new();
    body.walk(&mut |statement| {
        targets(statement, &mut |place, is_whole| match &place.kind {
            _ if is_left_out(statement, place) => {}
            ExprKind::Index(base, _) if types.of(routine, base) == Inferred::Text => {
                found.extend(base.as_var())
            }
            _ if matches!(statement.kind, StmtKind::Read(_))
                && types.of(routine, place) == Inferred::File => {}
            _ => found.extend(place.as_var().filter(|_| is_whole)),
        });
    });
    found
}

impl Sharing {
    pub fn new(program: &Program, reach: &Reach, types: &Inference, aliases: &Aliases) -> Sharing {
        let mut sharing = Sharing {
            replaced_globals: vec![Slots::default(); program.routines.len()].into(),
            ..Sharing::default()
        };
        let mut sites = Vec::new();
        for (caller, statement) in program.statements_of(reach.callees_first.iter().copied()) {
            for expr in statement.expressions() {
                expr.walk(&mut |part| match &part.kind {
                    ExprKind::Call(callee, arguments) => sites.push(Site {
                        caller,
                        callee: *callee,
                        arguments,
                        is_statement: matches!(statement.kind, StmtKind::Evaluate(_))
                            && part.id() == expr.id(),
                    }),
                    ExprKind::Builtin(Builtin::Address, place) => sharing
                        .boxed
                        .extend(place[0].as_var().map(|var| var.id(caller))),
                    _ => {}
                });
            }
        }
        let mut work = Worklist::new(sites);
        for (routine, body) in program.bodies() {
            for var in rebound_for_the_caller(program, routine, body, types) {
                sharing.replace(routine, var, &mut work);
            }
        }
        while let Some(site) = work.next_step() {
            sharing.visit(site, program, reach, types, aliases, &mut work);
        }
        sharing.mutates = program.routines_reaching(|routine| {
            !sharing.take_refs.is_empty() || routine.body.any(&changes_an_inside)
        });
        sharing
    }

    fn replace(&mut self, routine: Option<RoutineId>, var: Var, work: &mut Sites) {
        if var.global {
            self.replace_globals(routine, Slots::from_iter([var.slot]), work);
        } else if self.replaced.insert(var.id(routine)) {
            work.changes(Fact::Variable(var.id(routine)));
        }
    }

    fn replace_globals(&mut self, routine: Option<RoutineId>, more: Slots, work: &mut Sites) {
        let Some(id) = routine else { return };
        let all = self.replaced_globals[id].union(&more);
        if all != self.replaced_globals[id] {
            self.replaced_globals[id] = all;
            work.changes(Fact::ReplacedGlobals(id));
        }
    }

    fn visit(
        &mut self,
        site: Site,
        program: &Program,
        reach: &Reach,
        types: &Inference,
        aliases: &Aliases,
        work: &mut Sites,
    ) {
        let Site { caller, callee, .. } = site;
        work.reads(Fact::ReplacedGlobals(callee));
        for routine in caller.into_iter().chain([callee]) {
            work.reads(Fact::TakesRefs(routine));
        }
        self.replace_globals(caller, self.replaced_globals[callee].clone(), work);
        let arguments = || {
            program.routines[callee]
                .parameters
                .keys()
                .zip(site.arguments)
        };
        for (slot, argument) in arguments() {
            let (parameter, ty) = (VariableId::local(callee, slot), types.of(caller, argument));
            let is_shared = shares(program, caller, callee, slot, argument, types);
            let global = argument.root().filter(|var| var.global).map(|var| var.slot);
            let var = argument.as_var().filter(|_| is_shared);
            for variable in var.map(|var| var.id(caller)).into_iter().chain([parameter]) {
                work.reads(Fact::Variable(variable));
            }
            let is_replaced = self.replaced.contains(&parameter)
                || self.boxed.contains(&parameter)
                || global.is_some_and(|global| self.replaced_globals[callee].may_hold(global))
                || is_shared
                    && aliases.risk_in_call(caller, callee, site.arguments, argument, types)
                        == Risk::Replaced;
            let is_output = is_replaced || !ty.may_be_mutable() && ty != Inferred::File;
            if is_shared && is_output && self.outputs.insert(parameter) {
                work.changes(Fact::Variable(parameter));
            }
            if !self.outputs.contains(&parameter) {
                continue;
            }
            var.inspect(|&var| self.replace(caller, var, work));
            let is_passed_twice = arguments().any(|(other, each)| {
                other != slot
                    && each.root() == var
                    && shares(program, caller, callee, other, each, types)
            });
            let has_room_for_result =
                site.is_statement && program.routines[callee].result.is_none();
            let is_plain_variable = var.is_some_and(|var| !self.is_ref(var.id(caller)))
                && !self.boxed.contains(&parameter);
            let is_also_used_by_name =
                global.is_some_and(|global| reach.named_by(callee).may_hold(global));
            let has_alias = is_passed_twice || is_also_used_by_name;
            // A later argument could change it, and only a `Ref` knows how its own place converts a number.
            let needs_its_place =
                site.arguments.iter().any(Expr::may_write) || types.has_mixed_places(parameter);
            let can_be_returned =
                !needs_its_place && has_room_for_result && is_plain_variable && !has_alias;
            if !can_be_returned && self.take_refs.insert(callee) {
                work.changes(Fact::TakesRefs(callee));
            }
            if let Some(var) = var.filter(|_| self.take_refs.contains(&callee))
                && self.boxed.insert(var.id(caller))
            {
                work.changes(Fact::Variable(var.id(caller)));
            }
        }
    }

    pub fn is_ref(&self, variable: VariableId) -> bool {
        self.boxed.contains(&variable) || self.is_ref_parameter(variable)
    }

    pub fn is_ref_parameter(&self, variable: VariableId) -> bool {
        variable
            .owner
            .is_some_and(|routine| self.take_refs.contains(&routine))
            && self.outputs.contains(&variable)
    }

    pub fn is_returned(&self, variable: VariableId) -> bool {
        self.outputs.contains(&variable) && !self.is_ref_parameter(variable)
    }
}

/// Whether the routine works on the caller's own place.
pub fn shares(
    program: &Program,
    caller: Option<RoutineId>,
    callee: RoutineId,
    slot: SlotId,
    argument: &Expr,
    types: &Inference,
) -> bool {
    let is_constant = argument
        .root()
        .is_some_and(|var| program.variable(caller, var).origin == Origin::Constant);
    match program.routines[callee].parameters[slot] {
        Mode::Shared => true,
        Mode::Unmarked => {
            argument.is_place() && !is_constant && types.of(caller, argument).is_container()
        }
        Mode::Copied => false,
    }
}

fn changes_an_inside(statement: &Stmt) -> bool {
    let mut changes = false;
    targets(statement, &mut |place, is_whole| {
        changes |= !is_whole || place.as_var().is_none()
    });
    changes
}
