//! Where a search may have to stop a run and save it: at a choice, and in all that leads to one.

use typed_index_collections::TiVec;

use super::{Expr, ExprKind, Program, RoutineId, Stmt, StmtId, StmtKind};

/// The default has none.
#[derive(Default)]
pub struct Pauses {
    routines: TiVec<RoutineId, bool>,
    /// The first value of some field may choose.
    defaults: bool,
    /// With the statements inside each.
    statements: TiVec<StmtId, bool>,
}

impl Pauses {
    pub fn at_choices(program: &Program) -> Pauses {
        let direct = Pauses::with_routines(program, TiVec::new());
        let routines = program.routines_reaching(|routine| {
            routine
                .body
                .statements
                .iter()
                .any(|statement| direct.in_statement(statement))
        });
        Pauses::with_routines(program, routines)
    }

    /// For a search that also compares states inside routines that choose nothing.
    pub fn at_calls(program: &Program) -> Pauses {
        Pauses::with_routines(program, program.routines.iter().map(|_| true).collect())
    }

    fn with_routines(program: &Program, routines: TiVec<RoutineId, bool>) -> Pauses {
        let mut pauses = Pauses {
            routines,
            defaults: program.types.field_defaults().any(Expr::has_effects),
            statements: vec![false; program.next_statement.into()].into(),
        };
        for statement in program.bodies().flat_map(|(_, body)| &body.statements) {
            pauses.mark(statement);
        }
        pauses
    }

    fn mark(&mut self, statement: &Stmt) -> bool {
        let mut pauses = self.in_own_expressions(statement);
        for inner in statement
            .blocks()
            .into_iter()
            .flat_map(|block| &block.statements)
        {
            pauses |= self.mark(inner);
        }
        self.statements[statement.ids.start] = pauses;
        pauses
    }

    pub fn in_routine(&self, routine: RoutineId) -> bool {
        self.routines.get(routine) == Some(&true)
    }

    pub fn in_defaults(&self) -> bool {
        self.defaults
    }

    pub fn in_statement(&self, statement: &Stmt) -> bool {
        self.statements.get(statement.ids.start) == Some(&true)
    }

    pub fn in_own_expressions(&self, statement: &Stmt) -> bool {
        matches!(statement.kind, StmtKind::Read(_))
            || statement
                .expressions()
                .into_iter()
                .any(|each| self.in_expression(each))
    }

    pub fn in_expression(&self, expr: &Expr) -> bool {
        expr.any(&|part| self.is_at(part))
    }

    /// In the expression itself, its operands aside.
    pub fn is_at(&self, expr: &Expr) -> bool {
        match expr.kind {
            ExprKind::Builtin(builtin, _) => builtin.signature().outside.is_choice(),
            ExprKind::Call(routine, _) => self.in_routine(routine),
            ExprKind::DefaultValue | ExprKind::Record(_) => self.defaults,
            _ => false,
        }
    }
}
