//! What a statement or a block holds and may do.

use smallvec::smallvec;

use super::{Arm, Block, Expr, ExprKind, RoutineId, Stmt, StmtKind};
use crate::resolve::builtins::{Builtin, Outside};
use crate::syntax::visit::Children;

impl StmtKind {
    pub fn assign(target: Expr, value: Expr) -> StmtKind {
        StmtKind::Assign {
            pins: vec![],
            target,
            value,
            initial: false,
        }
    }
}

impl Stmt {
    /// Visits it, then the statements of its blocks at any depth.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Stmt)) {
        visit(self);
        for block in self.blocks() {
            block.walk(visit);
        }
    }

    /// The places that it gives a value, beside what its calls do.
    pub fn targets(&self) -> Children<&Expr> {
        use StmtKind::*;
        match &self.kind {
            Assign { target, .. } | Resize { target, .. } => smallvec![target],
            Read(places)
            | Unpack {
                targets: places, ..
            } => places.iter().collect(),
            For(counted) => smallvec![&counted.counter],
            ForEach(each) => smallvec![&each.item],
            Declare(..)
            | Write { .. }
            | Evaluate(_)
            | Show(_)
            | If { .. }
            | While(_)
            | Repeat { .. } => {
                smallvec![]
            }
            Return(_) | Break | Continue | Stop => smallvec![],
        }
    }

    /// Its own expressions, without those of its bodies.
    pub fn expressions(&self) -> Children<&Expr> {
        use StmtKind::*;
        match &self.kind {
            Declare(_, only) | Return(only) => only.iter().collect(),
            Assign {
                pins,
                target,
                value,
                ..
            } => [target, value]
                .into_iter()
                .chain(pins.iter().map(|pin| &pin.value))
                .collect(),
            Resize {
                target,
                default_value,
            } => smallvec![target, default_value],
            Unpack { targets, value } => targets.iter().chain([value]).collect(),
            Write { items, .. } | Read(items) => items.iter().collect(),
            Evaluate(only)
            | Show(only)
            | While(Arm {
                condition: only, ..
            })
            | Repeat {
                condition: only, ..
            } => smallvec![only],
            If { arms, .. } => arms.iter().map(|arm| &arm.condition).collect(),
            For(counted) => [&counted.counter, &counted.from, &counted.to]
                .into_iter()
                .chain(&counted.step)
                .collect(),
            ForEach(each) => smallvec![&each.item, &each.items],
            Break | Continue | Stop => smallvec![],
        }
    }

    pub fn blocks(&self) -> Children<&Block> {
        use StmtKind::*;
        match &self.kind {
            If { arms, otherwise } => arms.iter().map(|arm| &arm.body).chain(otherwise).collect(),
            While(Arm { body, .. }) | Repeat { body, .. } => smallvec![body],
            For(counted) => smallvec![&counted.body],
            ForEach(each) => smallvec![&each.body],
            Declare(..)
            | Assign { .. }
            | Unpack { .. }
            | Write { .. }
            | Read(_)
            | Resize { .. } => smallvec![],
            Evaluate(_) | Show(_) | Return(_) | Break | Continue | Stop => smallvec![],
        }
    }

    pub fn reads(&self) -> bool {
        let is_input = |part: &Expr| match part.kind {
            ExprKind::Builtin(builtin, _) => matches!(
                builtin.signature().outside,
                Outside::ReadsInput | Outside::AsksMove
            ),
            _ => false,
        };
        matches!(self.kind, StmtKind::Read(_)) || self.has_expression(&is_input)
    }

    /// Whether `test` holds for some part of its own expressions.
    pub fn has_expression(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        self.expressions().iter().any(|each| each.any(test))
    }

    /// Whether working out its own expressions may change a variable or a node.
    pub fn may_write(&self) -> bool {
        self.expressions().into_iter().any(Expr::may_write)
    }

    pub fn is_declaration(&self) -> bool {
        match &self.kind {
            StmtKind::Declare(..) | StmtKind::Assign { initial: true, .. } => true,
            // The call that gives an array its first value has no text but the array's name.
            StmtKind::Evaluate(call) => {
                matches!(&call.kind, ExprKind::Builtin(Builtin::Fill, parts) if parts[0].span == call.span)
            }
            _ => false,
        }
    }

    pub fn is_loop(&self) -> bool {
        use StmtKind::*;
        match self.kind {
            While(_) | Repeat { .. } | For(_) | ForEach(_) => true,
            Declare(..)
            | Assign { .. }
            | Unpack { .. }
            | Write { .. }
            | Read(_)
            | Resize { .. }
            | Evaluate(_)
            | Show(_) => false,
            If { .. } | Return(_) | Break | Continue | Stop => false,
        }
    }
}

impl Block {
    /// Calls `visit` on each statement, at any depth.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Stmt)) {
        for statement in &self.statements {
            statement.walk(visit);
        }
    }

    /// The routine of each call that it holds.
    pub fn callees(&self) -> Vec<RoutineId> {
        let mut callees = Vec::new();
        self.walk_expressions(&mut |part| {
            if let ExprKind::Call(callee, _) = part.kind {
                callees.push(callee)
            }
        });
        callees
    }

    pub fn any(&self, test: &dyn Fn(&Stmt) -> bool) -> bool {
        self.statements.iter().any(|statement| {
            test(statement) || statement.blocks().iter().any(|block| block.any(test))
        })
    }

    pub fn walk_expressions<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.walk(&mut |statement| {
            statement
                .expressions()
                .into_iter()
                .for_each(|each| each.walk(visit))
        });
    }

    /// Whether a statement for which `test` holds belongs to this loop body rather
    /// than to an inner loop.
    pub fn has_own(&self, test: fn(&StmtKind) -> bool) -> bool {
        self.statements.iter().any(|statement| {
            test(&statement.kind)
                || !statement.is_loop()
                    && statement.blocks().iter().any(|block| block.has_own(test))
        })
    }
}
