//! The undeclared variables to which `lire` is taken to give a number.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::resolve::builtins::Parameter;
use crate::resolve::ir::{Expr, ExprKind, Program, RoutineId, Stmt, StmtKind, VariableId};
use crate::syntax::ast::{Arith, Compare};

/// Where a value comes from. An array and its cells are one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Variable(VariableId),
    Result(RoutineId),
    Number,
    Text,
}

type Sources = FxHashSet<Source>;

#[derive(Default)]
struct Uses {
    /// From where to where values go.
    flows: Vec<(Source, Source)>,
    /// What a calculation needs as a number.
    calculated: Sources,
    /// What is compared with a text, or searched for.
    textual: Sources,
    /// The sides of each `+` and of each `<`, which take texts too.
    pairs: Vec<Vec<Source>>,
}

/// Those that end up in a calculation, or are added to a number or ranked against one, and that
/// nothing compares with a text.
pub fn numeric_variables(program: &Program) -> FxHashSet<VariableId> {
    let mut uses = Uses::default();
    for (routine, body) in program.bodies() {
        body.walk(&mut |statement| uses.note_statement(routine, statement));
        body.walk_expressions(&mut |part| uses.note(routine, part));
    }
    let forward = || uses.flows.iter().copied();
    let backward = || forward().map(|(from, to)| (to, from));
    let numbers = reached([Source::Number], forward());
    let mut texts = reached([Source::Text], forward());
    let compared_with_texts = reached(
        uses.textual.iter().copied(),
        backward().filter(|(_, from)| *from != Source::Number),
    );
    texts.extend(&compared_with_texts);
    let is_on_numbers = |sides: &&Vec<Source>| {
        sides.iter().any(|side| numbers.contains(side))
            && !sides.iter().any(|side| texts.contains(side))
    };
    let needed = uses
        .pairs
        .iter()
        .filter(is_on_numbers)
        .flatten()
        .chain(&uses.calculated);
    let numeric = reached(
        needed.copied(),
        backward().filter(|(to, _)| !texts.contains(to)),
    );
    let variable = |source: &Source| match source {
        Source::Variable(id) => Some(*id),
        Source::Result(_) | Source::Number | Source::Text => None,
    };
    numeric
        .difference(&compared_with_texts)
        .filter_map(variable)
        .collect()
}

fn reached(
    starts: impl IntoIterator<Item = Source>,
    edges: impl Iterator<Item = (Source, Source)>,
) -> Sources {
    let mut next: FxHashMap<Source, Vec<Source>> = FxHashMap::default();
    edges.for_each(|(from, to)| next.entry(from).or_default().push(to));
    let (mut found, mut pending) = (Sources::default(), Vec::from_iter(starts));
    while let Some(source) = pending.pop() {
        if found.insert(source) {
            pending.extend(next.remove(&source).unwrap_or_default());
        }
    }
    found
}

fn sources(routine: Option<RoutineId>, expr: &Expr) -> Vec<Source> {
    match (&expr.kind, expr.root()) {
        _ if expr.ty.is_text() => vec![Source::Text],
        _ if expr.ty.is_number() => vec![Source::Number],
        (_, Some(var)) => vec![Source::Variable(var.id(routine))],
        (ExprKind::Call(callee, _), _) => vec![Source::Result(*callee)],
        (ExprKind::Arith(Arith::Add, ..) | ExprKind::List(_), _) => expr
            .children()
            .into_iter()
            .flat_map(|part| sources(routine, part))
            .collect(),
        (ExprKind::Arith(..) | ExprKind::Negate(_), _) => vec![Source::Number],
        _ => vec![],
    }
}

impl Uses {
    fn flow(&mut self, routine: Option<RoutineId>, value: &Expr, to: Source) {
        self.flows
            .extend(sources(routine, value).into_iter().map(|from| (from, to)));
    }

    fn note_statement(&mut self, routine: Option<RoutineId>, statement: &Stmt) {
        let (target, value) = match &statement.kind {
            StmtKind::Assign { target, value, .. } => (target, value),
            StmtKind::ForEach(each) => (&each.item, &each.items),
            StmtKind::For(counted) => {
                self.pairs.push(
                    [&counted.from, &counted.to]
                        .map(|bound| sources(routine, bound))
                        .concat(),
                );
                (&counted.counter, &counted.from)
            }
            StmtKind::Return(Some(value)) => {
                return routine
                    .into_iter()
                    .for_each(|id| self.flow(routine, value, Source::Result(id)));
            }
            _ => return,
        };
        if let Some(var) = target.root() {
            self.flow(routine, value, Source::Variable(var.id(routine)));
        }
    }

    fn note(&mut self, routine: Option<RoutineId>, part: &Expr) {
        let operands = || {
            part.children()
                .into_iter()
                .flat_map(|operand| sources(routine, operand))
        };
        match &part.kind {
            ExprKind::Arith(Arith::Add, ..) => self.pairs.push(operands().collect()),
            ExprKind::Arith(..) | ExprKind::Negate(_) => self.calculated.extend(operands()),
            ExprKind::Compare(..) if operands().any(|side| side == Source::Text) => self
                .textual
                .extend(operands().filter(|side| *side != Source::Number)),
            ExprKind::Compare(_, links) if !matches!(links[0].0, Compare::Eq | Compare::Ne) => {
                self.pairs.push(operands().collect())
            }
            ExprKind::Within(chain) => {
                self.note_searched(routine, chain.children().get(1).copied())
            }
            ExprKind::In(item, _) => self.note_searched(routine, Some(item)),
            ExprKind::Call(callee, arguments) => {
                for (slot, argument) in arguments.iter().enumerate() {
                    self.flow(
                        routine,
                        argument,
                        Source::Variable(VariableId::local(*callee, slot.into())),
                    );
                }
            }
            ExprKind::Builtin(builtin, arguments) => {
                let numbers = arguments
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| builtin.parameter(*index) == Some(Parameter::Number));
                self.calculated
                    .extend(numbers.flat_map(|(_, argument)| sources(routine, argument)));
            }
            _ => {}
        }
    }

    fn note_searched(&mut self, routine: Option<RoutineId>, item: Option<&Expr>) {
        self.textual.extend(
            item.and_then(Expr::root)
                .map(|var| Source::Variable(var.id(routine))),
        );
    }
}
