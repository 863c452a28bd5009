//! Conditions fused with what they guard.

use super::forms::Fast;
use super::operands::Operand;
use super::shapes::User;
use crate::eval::compile::loops::run_round;
use crate::eval::compile::{Action, Body, Compiler, Flow, Test, tally};
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::resolve::ir::Expr;
use crate::source::Span;

type Branch<R> = Box<dyn Fn(&mut Machine) -> Run<R>>;

struct Fork<R> {
    general: Test,
    then: Branch<R>,
    otherwise: Branch<R>,
}

impl<R> Fork<R> {
    #[inline(never)]
    fn in_general(&self, m: &mut Machine) -> Run<R> {
        if (self.general)(m)? {
            (self.then)(m)
        } else {
            (self.otherwise)(m)
        }
    }
}

impl<R: 'static> User<bool> for Fork<R> {
    type Output = Branch<R>;
    fn with(self, operand: impl Operand<bool>) -> Branch<R> {
        Box::new(move |m| match operand.get(m) {
            Some(true) => (self.then)(m),
            Some(false) => (self.otherwise)(m),
            None => self.in_general(m),
        })
    }
}

struct While(Test, Body, Span);

impl User<bool> for While {
    type Output = Action;
    fn with(self, operand: impl Operand<bool>) -> Action {
        let While(general, body, span) = self;
        Box::new(move |m| {
            while operand.get(m).map_or_else(|| general(m), Ok)? {
                run_round!(m, body, span);
            }
            Ok(Flow::Next)
        })
    }
}

/// The last field is the value of the condition that ends it.
struct Repeat(While, bool);

impl User<bool> for Repeat {
    type Output = Action;
    fn with(self, operand: impl Operand<bool>) -> Action {
        let Repeat(While(general, body, span), until) = self;
        Box::new(move |m| {
            loop {
                run_round!(m, body, span);
                if operand.get(m).map_or_else(|| general(m), Ok)? == until {
                    return Ok(Flow::Next);
                }
            }
        })
    }
}

impl Compiler<'_> {
    /// One of two closures, for statements or for results.
    pub fn fork<R: 'static>(
        self,
        condition: &Expr,
        then: Branch<R>,
        otherwise: Branch<R>,
    ) -> Branch<R> {
        if let Some(fast) = self.fusable(condition) {
            let general = self.fallback().test(condition);
            return self.shape(
                &fast,
                Fork {
                    general,
                    then,
                    otherwise,
                },
            );
        }
        let general = tally::unfused(self.test(condition));
        Box::new(move |m| if general(m)? { then(m) } else { otherwise(m) })
    }

    pub fn fast_while(self, condition: &Fast, body: Body, span: Span) -> Action {
        let general = self.fallback().test(condition.expr());
        self.shape(condition, While(general, body, span))
    }

    pub fn fast_repeat(self, condition: &Fast, until: bool, body: Body, span: Span) -> Action {
        let general = self.fallback().test(condition.expr());
        self.shape(condition, Repeat(While(general, body, span), until))
    }
}
