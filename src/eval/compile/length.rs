//! What the size of a text costs. One round of a loop or one call is a step, unless its text is
//! very long: then it is several.

use super::{Body, Closure, Compiler};
use crate::eval::data::fuel;
use crate::eval::stop::Stop;
use crate::resolve::ir::{Block, Expr, ExprKind};
use crate::source::Span;

/// The operations that one step covers: about a hundred lines.
const OPERATIONS_A_STEP: usize = 1024;

pub fn of_expression(expr: &Expr) -> usize {
    let mut operations = 0;
    expr.walk(&mut |_| operations += 1);
    operations
}

/// By its longest way. An inner loop pays for its own rounds.
pub fn of_block(block: &Block) -> usize {
    let lengths = block.statements.iter().map(|statement| {
        let own: usize = statement.expressions().into_iter().map(of_expression).sum();
        let branches = statement
            .blocks()
            .into_iter()
            .filter(|_| !statement.is_loop());
        1 + own + branches.map(of_block).max().unwrap_or(0)
    });
    lengths.sum()
}

/// The stack that the closures above its deepest call take. `None` if it makes no call.
pub fn levels_to_a_call(block: &Block) -> Option<usize> {
    /// A statement has a closure for its block too, and a built-in holds its arguments.
    const LARGE_FRAME: usize = 3;
    fn in_expression(expr: &Expr) -> Option<usize> {
        let inner = expr.children().into_iter().filter_map(in_expression).max();
        match expr.kind {
            ExprKind::Call(..) => Some(1 + inner.unwrap_or(0)),
            ExprKind::Builtin(..) => Some(LARGE_FRAME + inner?),
            _ => Some(1 + inner?),
        }
    }
    let parts = block.statements.iter().flat_map(|statement| {
        let own = statement
            .expressions()
            .into_iter()
            .filter_map(in_expression);
        own.chain(statement.blocks().into_iter().filter_map(levels_to_a_call))
    });
    Some(LARGE_FRAME + parts.max()?)
}

pub fn charging<T: 'static, E: From<Stop> + 'static>(
    operations: usize,
    span: Span,
    closure: Closure<T, E>,
) -> Closure<T, E> {
    if operations <= OPERATIONS_A_STEP {
        return closure;
    }
    Box::new(move |m| {
        fuel::spend(operations, span).map_err(Stop::from)?;
        closure(m)
    })
}

impl Compiler<'_> {
    /// The body of a loop, with the condition that each round works out again.
    pub(super) fn round(self, body: &Block, condition: Option<&Expr>, span: Span) -> Body {
        let operations = of_block(body) + condition.map_or(0, of_expression);
        self.charged(body, operations, span)
    }

    pub(super) fn charged(self, body: &Block, operations: usize, span: Span) -> Body {
        if operations <= OPERATIONS_A_STEP {
            return self.body(body);
        }
        Body::from_iter([charging(operations, span, self.body(body).into_action())])
    }
}
