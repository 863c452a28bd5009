//! The analyses of the IR, on programs that show one rule each.

use super::compiled;
use crate::resolve::ir::{Expr, ExprSet};

#[test]
fn no_expression_is_taken_for_another() {
    let text = "type T = tableau[1..2] de entier\ntype R = enregistrement a, b : T fin\n\
        fonction f(t) t[1] += 1 retourner [x + 1 pour x dans t] fin fonction\nu : T\nu[1] ← f([1])[1]";
    let (program, mut seen) = (compiled(text).program, ExprSet::default());
    let mut see = |part: &Expr| {
        assert!(!seen.has(part) && !seen.has(&Expr::int(1, part.span)));
        seen.insert(part);
    };
    (program.types.field_defaults()).for_each(|value| value.walk(&mut see));
    (program.bodies()).for_each(|(_, body)| body.walk_expressions(&mut see));
}
