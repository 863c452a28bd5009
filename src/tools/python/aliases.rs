//! A shared parameter or a pointer stands for a place, and in Python for an object. The two part
//! when something else is put in that place, or in one that holds it. This finds where that may be.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sharing::{is_rebinding_alone, shares, targets};
use crate::resolve::builtins::Builtin;
use crate::resolve::infer::Inference;
use crate::resolve::ir::{
    Block, Expr, ExprKind, ExprSet, Program, Reach, RoutineId, Stmt, StmtKind, VariableId,
};
use crate::resolve::types::Type;
use crate::worklist::Worklist;

/// Deeper places are not told apart, so that recursion cannot make ever longer ones.
const DEEPEST: usize = 6;

/// Any place so many indices or fields inside a variable, or with `None` behind a pointer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    root: Option<VariableId>,
    depth: usize,
}

type SpotInBody = (Option<RoutineId>, Spot);

/// What may happen to a place during a call.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    None,
    Replaced,
    /// What holds it is replaced, or its elements move.
    Moved,
}

pub struct Aliases<'a> {
    program: &'a Program,
    /// The places that each shared parameter may stand for, and with `None` those of `adresse`.
    stands_for: FxHashMap<Option<VariableId>, FxHashSet<Spot>>,
    /// Where each routine, or one that it calls, may put another array or record.
    replaces: FxHashMap<RoutineId, FxHashSet<Spot>>,
    /// By the variable that they may lie in, the spots that each body replaces itself, and the
    /// offset past which it no longer does.
    replaced_until: FxHashMap<Option<VariableId>, FxHashMap<SpotInBody, u32>>,
    /// Where the main program first calls a routine.
    first_call: u32,
}

impl Spot {
    fn of(routine: Option<RoutineId>, place: &Expr) -> Spot {
        match &place.kind {
            ExprKind::Index(base, _) | ExprKind::Field(base, _) => {
                Spot::of(routine, base).inside(1)
            }
            _ => Spot {
                root: place.as_var().map(|var| var.id(routine)),
                depth: 0,
            },
        }
    }

    fn inside(self, levels: usize) -> Spot {
        Spot {
            depth: (self.depth + levels).min(DEEPEST),
            ..self
        }
    }
}

/// Those of a statement itself, calls aside.
fn replaced_by(
    program: &Program,
    routine: Option<RoutineId>,
    statement: &Stmt,
    types: &Inference,
) -> Vec<Spot> {
    let mut spots = Vec::new();
    if let StmtKind::Declare(var, Some(_)) = statement.kind {
        spots.push(Spot {
            root: Some(var.id(routine)),
            depth: 0,
        });
    }
    let mut pointed = ExprSet::default();
    for expr in statement.expressions() {
        expr.walk(&mut |part| {
            if let ExprKind::Builtin(Builtin::Address, only) = &part.kind {
                pointed.insert(&only[0]);
            }
        });
    }
    targets(statement, &mut |place, is_whole| {
        let ty = types.of(routine, place);
        // Removing or filling puts other rows or records in the elements.
        let (ty, levels) = if is_whole { (ty, 0) } else { (ty.item(), 1) };
        let only_appends = matches!(
            &statement.kind,
            StmtKind::Evaluate(Expr {
                kind: ExprKind::Builtin(Builtin::Append, _),
                ..
            })
        );
        let stays = pointed.has(place) || is_rebinding_alone(program, routine, statement, place);
        if ty.may_be_mutable() && !stays && (is_whole || !only_appends) {
            spots.push(Spot::of(routine, place).inside(levels));
        }
    });
    spots
}

/// Adds some spots, and returns whether one of them is new.
fn grows(known: &mut FxHashSet<Spot>, spots: Vec<Spot>) -> bool {
    let before = known.len();
    known.extend(spots);
    known.len() > before
}

fn first_call(main: &Block) -> u32 {
    let mut first = u32::MAX;
    main.walk_expressions(&mut |part| {
        if matches!(part.kind, ExprKind::Call(..)) {
            first = first.min(part.span.start);
        }
    });
    first
}

impl<'a> Aliases<'a> {
    pub fn new(program: &'a Program, reach: &Reach, types: &Inference) -> Self {
        let mut aliases = Aliases {
            program,
            stands_for: FxHashMap::default(),
            replaces: FxHashMap::default(),
            replaced_until: FxHashMap::default(),
            first_call: first_call(&program.main),
        };
        aliases.find_aliases(reach, types);
        aliases.find_replaced(reach, types);
        for (owner, body) in program.bodies() {
            let is_hoisted = |statement: &Stmt| owner.is_none() && statement.is_declaration();
            for statement in body
                .statements
                .iter()
                .filter(|statement| !is_hoisted(statement))
            {
                let blocks = statement.blocks();
                let until = if blocks.is_empty() {
                    statement.span.end
                } else {
                    u32::MAX
                };
                let mut note = |inner: &Stmt| {
                    for spot in replaced_by(program, owner, inner, types) {
                        aliases.note_replaced(owner, spot, until);
                    }
                };
                note(statement);
                blocks.into_iter().for_each(|block| block.walk(&mut note));
            }
        }
        aliases
    }

    fn note_replaced(&mut self, owner: Option<RoutineId>, spot: Spot, until: u32) {
        for meaning in self.meanings(spot) {
            let known = self
                .replaced_until
                .entry(meaning.root)
                .or_default()
                .entry((owner, spot))
                .or_default();
            *known = until.max(*known);
        }
    }

    /// Places go down from callers to callees.
    fn find_aliases(&mut self, reach: &Reach, types: &Inference) {
        let (program, mut links) = (self.program, Vec::new());
        for (routine, body) in program.bodies_of(reach.callees_first.iter().rev().copied()) {
            body.walk_expressions(&mut |part| match &part.kind {
                ExprKind::Builtin(Builtin::Address, place) => {
                    links.push((None, Spot::of(routine, &place[0])))
                }
                ExprKind::Call(callee, arguments) => {
                    let slots = program.routines[*callee].parameters.keys();
                    for (slot, argument) in slots.zip(arguments) {
                        if shares(program, routine, *callee, slot, argument, types) {
                            let parameter = VariableId::local(*callee, slot);
                            links.push((Some(parameter), Spot::of(routine, argument)));
                        }
                    }
                }
                _ => {}
            });
        }
        let mut work = Worklist::new(links);
        while let Some((alias, spot)) = work.next_step() {
            work.reads(spot.root);
            let mut spots = self.meanings(spot);
            // Two places that meet in a parameter also meet in any whole variable that it stands
            // for. It is then left out, or each routine of a chain would list all its callers.
            let mut outer = self.stands_for.get(&spot.root).into_iter().flatten();
            if outer.any(|outer| outer.depth == 0) {
                spots.pop();
            }
            if grows(self.stands_for.entry(alias).or_default(), spots) {
                work.changes(alias);
            }
        }
    }

    /// What is replaced goes up from callees to callers.
    fn find_replaced(&mut self, reach: &Reach, types: &Inference) {
        let program = self.program;
        let is_seen_outside = |spot: &Spot| {
            spot.root
                .is_none_or(|root| root.owner.is_none() || program.mode(root).is_some())
        };
        let mut work = Worklist::new(program.statements_of(reach.callees_first.iter().copied()));
        while let Some((routine, statement)) = work.next_step() {
            let Some(id) = routine else { continue };
            let mut replaced = replaced_by(program, routine, statement, types);
            for expr in statement.expressions() {
                expr.walk(&mut |part| {
                    if let ExprKind::Call(callee, arguments) = &part.kind {
                        work.reads(*callee);
                        replaced.extend(self.replaced_in_call(routine, *callee, arguments, types));
                    }
                });
            }
            replaced.retain(is_seen_outside);
            if grows(self.replaces.entry(id).or_default(), replaced) {
                work.changes(id);
            }
        }
    }

    /// The spots of the callers that it may be, then the spot itself.
    fn meanings(&self, spot: Spot) -> Vec<Spot> {
        let outer = self.stands_for.get(&spot.root).into_iter().flatten();
        outer
            .map(|outer| outer.inside(spot.depth))
            .chain([spot])
            .collect()
    }

    /// As the caller sees them.
    fn replaced_in_call(
        &self,
        caller: Option<RoutineId>,
        callee: RoutineId,
        arguments: &[Expr],
        types: &Inference,
    ) -> Vec<Spot> {
        let outside = |&spot: &Spot| {
            let Some(parameter) = spot.root.filter(|root| root.owner.is_some()) else {
                return Some(spot);
            };
            let argument = arguments.get(usize::from(parameter.slot))?;
            let is_shared = shares(
                self.program,
                caller,
                callee,
                parameter.slot,
                argument,
                types,
            );
            is_shared.then(|| Spot::of(caller, argument).inside(spot.depth))
        };
        self.replaces
            .get(&callee)
            .into_iter()
            .flatten()
            .filter_map(outside)
            .collect()
    }

    fn risk(&self, place: Spot, replaced: Spot) -> Risk {
        let compare = |place: Spot, replaced: Spot| match replaced.depth.cmp(&place.depth) {
            _ if place.root != replaced.root => Risk::None,
            std::cmp::Ordering::Less => Risk::Moved,
            std::cmp::Ordering::Equal => Risk::Replaced,
            std::cmp::Ordering::Greater => Risk::None,
        };
        if place.root == replaced.root && place.root.is_some() {
            return compare(place, replaced);
        }
        let others = self.meanings(replaced);
        let risks = self
            .meanings(place)
            .into_iter()
            .flat_map(|place| others.iter().map(move |&other| compare(place, other)));
        risks.max().unwrap_or(Risk::None)
    }

    /// Whether this parameter may stand for a variable, or a part of one, that has no declared
    /// type.
    pub fn may_be_undeclared(&self, parameter: VariableId) -> bool {
        let spots = self.stands_for.get(&Some(parameter)).into_iter().flatten();
        spots.filter_map(|spot| spot.root).any(|root| {
            self.program.mode(root).is_none() && self.program.variable_of(root).ty == Type::ANY
        })
    }

    /// For one argument of a call, which is shared.
    pub fn risk_in_call(
        &self,
        caller: Option<RoutineId>,
        callee: RoutineId,
        arguments: &[Expr],
        place: &Expr,
        types: &Inference,
    ) -> Risk {
        let place = Spot::of(caller, place);
        // The arguments after it may call something too.
        let mut replaced = self.replaced_in_call(caller, callee, arguments, types);
        for argument in arguments {
            argument.walk(&mut |part| {
                if let ExprKind::Call(inner, own) = &part.kind {
                    replaced.extend(self.replaced_in_call(caller, *inner, own, types))
                }
            });
        }
        replaced
            .into_iter()
            .map(|replaced| self.risk(place, replaced))
            .max()
            .unwrap_or(Risk::None)
    }

    pub fn may_move_later(&self, routine: Option<RoutineId>, place: &Expr) -> bool {
        let spot = Spot::of(routine, place);
        let is_parameter = spot
            .root
            .is_some_and(|root| self.program.mode(root).is_some());
        if spot.depth == 0 && !is_parameter {
            return false;
        }
        // A routine may be called again, and then only its own variables are new.
        let runs_once = routine.is_none() || spot.root.is_some_and(|root| root.owner == routine);
        let near = self
            .meanings(spot)
            .into_iter()
            .filter_map(|meaning| self.replaced_until.get(&meaning.root));
        near.flatten().any(|(&(owner, replaced), &until)| {
            let is_done_before = if owner == routine {
                runs_once && until <= place.span.start
            } else {
                owner.is_none() && until <= self.first_call
            };
            !is_done_before && self.risk(spot, replaced) == Risk::Moved
        })
    }
}
