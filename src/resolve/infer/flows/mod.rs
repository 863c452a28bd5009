//! Where the values of a program may go. Each assignment of a variable makes a new node, as in SSA
//! form, so a name that is read as a word here and as a number there has two.

mod expressions;
mod graph;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::resolve::ir::{Block, Expr, ExprKind, Program, RoutineId, Stmt, StmtKind, VariableId};
use crate::resolve::types::Type;
use crate::syntax::ast::Mode;
use graph::{FlowNode, Graph, Marks, Meeting};

pub struct Flows<'a> {
    program: &'a Program,
    graph: Graph,
    routine: Option<RoutineId>,
    /// The node that each variable stands for, at the current statement.
    current: FxHashMap<VariableId, FlowNode>,
    /// The node of each parameter as its routine starts, and of each result.
    parameters: FxHashMap<VariableId, FlowNode>,
    results: FxHashMap<RoutineId, FlowNode>,
    /// The variables that several bodies see. They keep one node.
    shared: FxHashSet<VariableId>,
    /// Those of them that a `lire` fills.
    read: FxHashSet<VariableId>,
    calls: FxHashMap<RoutineId, usize>,
    /// For a parameter, or with `None` for the result: the node that each call gets back.
    returns: FxHashMap<(RoutineId, Option<VariableId>), Vec<FlowNode>>,
    /// The nodes at the top of the innermost loop, if a round may be cut short.
    jumps_to: Option<FxHashMap<VariableId, FlowNode>>,
}

impl<'a> Flows<'a> {
    pub fn of(program: &'a Program, routines: &[RoutineId]) -> Graph {
        let mut flows = Flows {
            program,
            graph: Graph::default(),
            routine: None,
            current: FxHashMap::default(),
            parameters: FxHashMap::default(),
            results: FxHashMap::default(),
            shared: FxHashSet::default(),
            read: FxHashSet::default(),
            calls: FxHashMap::default(),
            returns: FxHashMap::default(),
            jumps_to: None,
        };
        let bodies = || program.bodies_of(routines.iter().copied());
        for (routine, body) in bodies() {
            body.walk_expressions(&mut |part| match part.kind {
                ExprKind::Call(callee, _) => *flows.calls.entry(callee).or_default() += 1,
                ExprKind::Var(var)
                    if var.global && routine.is_some()
                        || program.mode(var.id(routine)) == Some(Mode::Shared) =>
                {
                    flows.shared.insert(var.id(routine));
                }
                _ => {}
            });
        }
        routines.iter().for_each(|&id| flows.enter(id));
        for (routine, body) in bodies() {
            flows.routine = routine;
            flows.block(body);
        }
        if program.is_session {
            // A later entry may do anything with them.
            let globals = flows.current.iter().filter(|(id, _)| id.owner.is_none());
            globals.for_each(|(_, &node)| flows.graph.use_as(node, Marks::OTHER));
        }
        flows.graph.rivals.extend(flows.returns.into_values());
        flows.graph
    }

    fn enter(&mut self, routine: RoutineId) {
        let result = self.graph.node();
        self.results.insert(routine, result);
        for slot in self.program.routines[routine].parameters.keys() {
            let (parameter, node) = (VariableId::local(routine, slot), self.graph.node());
            self.parameters.insert(parameter, node);
            self.current.insert(parameter, node);
        }
        if !self.calls.contains_key(&routine) {
            self.graph.use_as(result, Marks::OTHER);
        }
    }

    fn variable(&mut self, id: VariableId) -> FlowNode {
        *self.current.entry(id).or_insert_with(|| self.graph.node())
    }

    fn block(&mut self, block: &Block) {
        block
            .statements
            .iter()
            .for_each(|statement| self.statement(statement));
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Assign {
                pins,
                target,
                value,
                ..
            } => {
                pins.iter()
                    .for_each(|pin| self.used_as(&pin.value, Marks::OTHER));
                let value = self.value(value);
                self.store(target, value);
            }
            StmtKind::Unpack { targets, value } => {
                self.used_as(value, Marks::OTHER);
                for target in targets {
                    let part = self.graph.node();
                    self.store(target, part);
                }
            }
            StmtKind::Read(places) => places.iter().for_each(|place| self.read_into(place)),
            StmtKind::Write { items, .. } => self.write(items),
            StmtKind::Return(Some(value)) => {
                let value = self.value(value);
                if let Some(id) = self.routine {
                    let declared = self.program.routines[id].result.unwrap_or(Type::ANY);
                    self.convert(value, declared, |this| {
                        this.graph.flow(value, this.results[&id])
                    });
                }
            }
            StmtKind::If { arms, .. } => {
                arms.iter()
                    .for_each(|arm| self.used_as(&arm.condition, Marks::TRUTH));
                self.branches(statement);
            }
            StmtKind::While(arm) => {
                self.rounds(statement, |this| this.used_as(&arm.condition, Marks::TRUTH))
            }
            StmtKind::Repeat {
                body, condition, ..
            } if !has_jump(body) => {
                let ends = self.rounds_ending(statement, |_| {});
                self.current.extend(ends);
                self.used_as(condition, Marks::TRUTH);
            }
            StmtKind::Repeat { condition, .. } => {
                self.rounds(statement, |this| this.used_as(condition, Marks::TRUTH))
            }
            StmtKind::For(counted) => {
                let (from, to) = (self.value(&counted.from), self.value(&counted.to));
                self.graph.meet(Meeting::Order, vec![from, to]);
                counted
                    .step
                    .iter()
                    .for_each(|step| self.used_as(step, Marks::NUMBER));
                self.rounds(statement, |this| this.store(&counted.counter, from));
            }
            StmtKind::ForEach(each) => {
                let items = self.value(&each.items);
                let item = self.element_of(items);
                self.rounds(statement, |this| this.store(&each.item, item));
            }
            StmtKind::Evaluate(call) => _ = self.value(call),
            StmtKind::Declare(..) | StmtKind::Resize { .. } | StmtKind::Show(_) => statement
                .expressions()
                .into_iter()
                .for_each(|each| self.used_as(each, Marks::OTHER)),
            StmtKind::Return(None) | StmtKind::Break | StmtKind::Continue | StmtKind::Stop => {}
        }
    }

    fn read_into(&mut self, place: &Expr) {
        let node = self.graph.node();
        self.graph.inputs.push((place.span, node));
        // Nothing tells which use of a shared variable follows which of its readings.
        if let Some(id) = place.as_var().map(|var| var.id(self.routine))
            && self.shared.contains(&id)
            && !self.read.insert(id)
        {
            let variable = self.variable(id);
            self.graph.use_whole(variable, Marks::EITHER);
        }
        self.store(place, node);
    }

    fn write(&mut self, items: &[Expr]) {
        for item in items {
            let node = self.value(item);
            self.graph.use_as(node, Marks::SHOWN);
            match items.len() {
                1 => {}
                _ if item.has_effects() => self.graph.use_whole(node, Marks::OTHER),
                _ => self.graph.items.push((item.span, node)),
            }
        }
    }

    /// A declared type is the last use of a value, unless it is that of a container.
    fn convert(&mut self, value: FlowNode, declared: Type, untyped: impl FnOnce(&mut Self)) {
        match Marks::of_type(declared, &self.program.types) {
            Some(kind) => self.graph.use_as(value, kind),
            None => untyped(self),
        }
    }

    fn store(&mut self, place: &Expr, value: FlowNode) {
        self.convert(value, place.ty, |this| {
            let id = place.as_var().map(|var| var.id(this.routine));
            let node = match id.filter(|id| !this.shared.contains(id)) {
                Some(id) => this.renew(id),
                None => this.value(place),
            };
            this.graph.flow(value, node);
        });
    }

    fn renew(&mut self, id: VariableId) -> FlowNode {
        let node = self.graph.node();
        self.current.insert(id, node);
        if let Some(&top) = self.jumps_to.as_ref().and_then(|tops| tops.get(&id)) {
            self.graph.flow(node, top);
        }
        node
    }

    /// The variables that get a new node in these statements, with their present one.
    fn assigned_in<'s>(
        &mut self,
        statements: impl IntoIterator<Item = &'s Stmt>,
    ) -> FxHashMap<VariableId, FlowNode> {
        let mut found = FxHashMap::default();
        let mut note = |statement: &Stmt| {
            for id in statement
                .targets()
                .into_iter()
                .filter_map(Expr::as_var)
                .map(|var| var.id(self.routine))
            {
                if !self.shared.contains(&id) {
                    found.insert(
                        id,
                        *self.current.entry(id).or_insert_with(|| self.graph.node()),
                    );
                }
            }
        };
        for statement in statements {
            statement.walk(&mut note);
        }
        found
    }

    /// Afterwards, a variable holds what it held before or what any branch gave it.
    fn branches(&mut self, statement: &Stmt) {
        let mut ends = Vec::new();
        for body in statement.blocks() {
            let before = self.assigned_in(&body.statements);
            self.block(body);
            for (id, node) in before {
                ends.extend(self.current.insert(id, node).map(|end| (id, end)));
            }
        }
        for (id, end) in ends {
            let (before, after) = (self.variable(id), self.renew(id));
            self.graph.flow(before, after);
            self.graph.flow(end, after);
        }
    }

    fn rounds(&mut self, statement: &Stmt, start: impl FnOnce(&mut Self)) {
        self.rounds_ending(statement, start);
    }

    /// Each round starts with what came before the loop, or with what a round has left. Returns the
    /// nodes at the end of the body.
    fn rounds_ending(
        &mut self,
        statement: &Stmt,
        start: impl FnOnce(&mut Self),
    ) -> Vec<(VariableId, FlowNode)> {
        let (mut tops, body) = (self.assigned_in([statement]), statement.blocks()[0]);
        for (&id, node) in &mut tops {
            let top = self.renew(id);
            self.graph.flow(std::mem::replace(node, top), top);
        }
        let outer = std::mem::replace(&mut self.jumps_to, has_jump(body).then(|| tops.clone()));
        start(self);
        self.block(body);
        self.jumps_to = outer;
        let end = |(id, top)| {
            let end = self.current.insert(id, top).unwrap_or(top);
            self.graph.flow(end, top);
            (id, end)
        };
        tops.into_iter().map(end).collect()
    }
}

fn has_jump(body: &Block) -> bool {
    body.has_own(|kind| matches!(kind, StmtKind::Break | StmtKind::Continue))
}
