//! The undeclared variables to which `lire` can only give a number.

use rustc_hash::FxHashSet;

use crate::resolve::builtins::Parameter;
use crate::resolve::ir::{Expr, ExprKind, Program, StmtKind, VariableId};
use crate::syntax::ast::{Arith, Compare};

/// Those that some calculation needs as a number, and that nothing compares with a text.
pub fn numeric_variables(program: &Program) -> FxHashSet<VariableId> {
    let (mut numeric, mut textual) = (FxHashSet::default(), FxHashSet::default());
    for (routine, body) in program.bodies() {
        let root = |place: &Expr| place.root().map(|var| var.id(routine));
        body.walk(&mut |statement| {
            if let StmtKind::For(counted) = &statement.kind {
                numeric.extend(root(&counted.to).filter(|_| counted.from.ty.is_number()));
            }
        });
        body.walk_expressions(&mut |part| match &part.kind {
            ExprKind::Arith(op, left, right) if *op != Arith::Add => {
                numeric.extend(root(left).into_iter().chain(root(right)))
            }
            ExprKind::Compare(first, links) => {
                let sides = || links.iter().map(|link| &link.1).chain([&**first]);
                if sides().any(|side| side.ty.is_text()) {
                    textual.extend(sides().filter_map(root));
                } else if sides().any(|side| side.ty.is_number())
                    && !matches!(links[0].0, Compare::Eq | Compare::Ne)
                {
                    numeric.extend(sides().filter_map(root));
                }
            }
            ExprKind::Within(chain) => {
                textual.extend(chain.children().get(1).and_then(|item| root(item)))
            }
            ExprKind::In(item, _) => textual.extend(root(item)),
            ExprKind::Builtin(builtin, arguments) => {
                let numbers = arguments
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| builtin.parameter(*index) == Some(Parameter::Number));
                numeric.extend(numbers.filter_map(|(_, argument)| root(argument)));
            }
            _ => {}
        });
    }
    &numeric - &textual
}
