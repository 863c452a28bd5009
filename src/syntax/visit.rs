//! Walks over the syntax tree.

#![deny(clippy::wildcard_enum_match_arm)]

use super::ast::*;

impl Expr {
    /// Calls `visit` on this expression and on each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        use ExprKind::*;
        visit(self);
        match &self.kind {
            Paren(inner) | Fenced(_, inner) | Unary(_, inner) | Field(inner, _) | Deref(inner) => {
                inner.walk(visit)
            }
            Binary(_, left, right) | Range(left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            List(items)
            | Set(items)
            | Tuple(items)
            | Fields(items)
            | Elements(items)
            | Call(_, items) => items.iter().for_each(|item| item.walk(visit)),
            Index(base, items) | Method(base, _, items) => {
                base.walk(visit);
                items.iter().for_each(|item| item.walk(visit));
            }
            Int(_) | Real(_) | Text(_) | Bool(_) | Nil | Name(_) | Infinity | New(_) | Invalid => {}
        }
    }
}

impl Label {
    pub fn expressions(&self) -> Vec<&Expr> {
        match &self.kind {
            LabelKind::Value(only) | LabelKind::Compared(_, only) => vec![only],
            LabelKind::Range(low, high) => vec![low, high],
        }
    }
}

impl Bounds {
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Bounds::Open => vec![],
            Bounds::Size(size) => vec![size],
            Bounds::Range(low, high) => vec![low, high],
        }
    }
}

impl Stmt {
    pub fn expressions(&self) -> Vec<&Expr> {
        self.kind.expressions()
    }

    /// Among its own expressions and their parts.
    pub fn has_expression(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        let mut found = false;
        for expression in self.expressions() {
            expression.walk(&mut |part| found |= test(part));
        }
        found
    }

    /// The bodies that run as part of this statement. A routine's does not.
    pub fn blocks(&self) -> Vec<&Block> {
        use StmtKind::*;
        match &self.kind {
            If { arms, otherwise } => arms.iter().map(|arm| &arm.body).chain(otherwise).collect(),
            Switch {
                cases, otherwise, ..
            } => cases
                .iter()
                .map(|case| &case.body)
                .chain(otherwise)
                .collect(),
            While(Arm { body, .. }) | Repeat { body, .. } | Times { body, .. } => vec![body],
            For { body, .. } | Stepping { body, .. } | ForEach { body, .. } => vec![body],
            Declare(_) | DefineType(..) | Routine(_) | Import(_) | FirstIndex(_) | Notation(_) => {
                vec![]
            }
            Assign { .. } | Update { .. } | Increment { .. } | Write { .. } | Read(..) => vec![],
            Resize(..) | Evaluate(_) | Return(_) | Break | Continue | Stop => vec![],
        }
    }
}

impl StmtKind {
    /// The statement's own expressions, without those of its types or of the statements inside it.
    pub fn expressions(&self) -> Vec<&Expr> {
        use StmtKind::*;
        match self {
            Declare(declarations) => declarations
                .iter()
                .filter_map(|each| each.value.as_deref())
                .collect(),
            Assign { target, value } | Update { target, value, .. } => vec![target, value],
            Increment { target, .. } | Resize(target, _) => vec![target],
            Write { items, .. } | Read(items, _) => items.iter().collect(),
            Evaluate(call) => vec![call],
            Return(value) => value.iter().collect(),
            If { arms, .. } => arms.iter().map(|arm| &arm.condition).collect(),
            Switch { subject, cases, .. } => {
                let labels = cases.iter().flat_map(|case| &case.labels);
                std::iter::once(subject)
                    .chain(labels.flat_map(Label::expressions))
                    .collect()
            }
            While(Arm { condition, .. }) | Repeat { condition, .. } => vec![condition],
            Stepping { header, .. } => vec![&header.condition],
            Times { count, .. } => vec![count],
            For { counter, .. } => [&counter.from, &counter.to]
                .into_iter()
                .chain(&counter.step)
                .collect(),
            ForEach { items, .. } => vec![items],
            DefineType(..) | Routine(_) | Import(_) | FirstIndex(_) | Notation(_) | Break
            | Continue | Stop => {
                vec![]
            }
        }
    }

    /// Every body that it holds, a routine's too.
    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        use StmtKind::*;
        match self {
            If { arms, otherwise } => arms
                .iter_mut()
                .map(|arm| &mut arm.body)
                .chain(otherwise)
                .collect(),
            Switch {
                cases, otherwise, ..
            } => cases
                .iter_mut()
                .map(|case| &mut case.body)
                .chain(otherwise)
                .collect(),
            While(Arm { body, .. }) | Repeat { body, .. } | Times { body, .. } => vec![body],
            For { body, .. } | Stepping { body, .. } | ForEach { body, .. } => vec![body],
            Routine(routine) => vec![&mut routine.body],
            Declare(_) | DefineType(..) | Import(_) | FirstIndex(_) | Notation(_) => vec![],
            Assign { .. } | Update { .. } | Increment { .. } | Write { .. } | Read(..) => vec![],
            Resize(..) | Evaluate(_) | Return(_) | Break | Continue | Stop => vec![],
        }
    }
}

/// Calls `visit` on each statement at any depth, without entering routines.
pub fn walk<'a>(statements: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    for statement in statements {
        if let StmtKind::Stepping { header, .. } = &statement.kind {
            visit(&header.start);
        }
        visit(statement);
        for block in statement.blocks() {
            walk(&block.statements, visit);
        }
        if let StmtKind::Stepping { header, .. } = &statement.kind {
            visit(&header.advance);
        }
    }
}

pub fn routines(statements: &[Stmt]) -> impl Iterator<Item = (&Stmt, &Routine)> {
    statements.iter().filter_map(|statement| {
        let StmtKind::Routine(routine) = &statement.kind else {
            return None;
        };
        Some((statement, &**routine))
    })
}

pub fn routine_names(statements: &[Stmt]) -> impl Iterator<Item = &Name> {
    routines(statements).map(|(_, routine)| &routine.signature.name)
}

/// The main program's statements, then each routine's.
pub fn bodies(statements: &[Stmt]) -> impl Iterator<Item = &[Stmt]> {
    let routines = routines(statements).map(|(_, routine)| &routine.body.statements[..]);
    std::iter::once(statements).chain(routines)
}
