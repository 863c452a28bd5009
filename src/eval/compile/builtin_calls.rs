//! Calls to built-ins, which get their values first and then their places.

use smallvec::SmallVec;

use super::expressions::few;
use super::{Compiler, Eval, Locate, tally};
use crate::eval::builtins::Site;
use crate::eval::data::{Address, Value};
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::Expr;
use crate::source::Span;

impl Compiler<'_> {
    pub fn builtin(self, builtin: Builtin, arguments: &[Expr], span: Span) -> Eval {
        let site = Site {
            builtin,
            span,
            start: arguments
                .first()
                .map(|first| self.lists_start(first))
                .unwrap_or_default(),
            arguments: arguments.iter().map(|argument| argument.span).collect(),
            targets: match builtin {
                Builtin::Input => vec![self.target(span)],
                Builtin::ReadFile => self.targets(&arguments[1..]),
                _ => vec![],
            },
            items: match builtin {
                Builtin::Input | Builtin::WriteFile => self.items(arguments),
                _ => vec![],
            },
            keeps_steps: self.keeps_operands,
        };
        // `max(f(a), f(b))`
        if let (Builtin::Min | Builtin::Max, [first, second]) = (builtin, arguments)
            && self.mode != super::Mode::General
        {
            let (first, second) = (self.operand(first), self.operand(second));
            return Box::new(move |m| match [first.get(m)?, second.get(m)?] {
                [Value::Int(a), Value::Int(b)] if builtin == Builtin::Min => {
                    Ok(Value::Int(a.min(b)))
                }
                [Value::Int(a), Value::Int(b)] => Ok(Value::Int(a.max(b))),
                values => m.builtin(&site, &[], &values),
            });
        }
        let is_place = |(index, argument): &(usize, &Expr)| {
            builtin.parameter(*index).is_some_and(|parameter| {
                parameter.is_place() && !parameter.is_file_number(argument.ty)
            })
        };
        let (places, values): (Vec<_>, Vec<_>) = arguments.iter().enumerate().partition(is_place);
        let places: Vec<Locate> = places
            .into_iter()
            .map(|(_, place)| self.place(place))
            .collect();
        let values: Vec<Eval> = values
            .into_iter()
            .map(|(_, value)| self.value(value))
            .collect();
        let general: Eval = Box::new(move |m| {
            let values = few(&values, m, span)?;
            if places.is_empty() {
                m.builtin(&site, &[], &values)
            } else {
                with_places(m, &site, &places, &values)
            }
        });
        self.fast_builtin(builtin, arguments, tally::general(general))
    }
}

/// Apart, since addresses are large and a recursion may go through the values.
#[inline(never)]
fn with_places(m: &mut Machine, site: &Site, places: &[Locate], values: &[Value]) -> Run<Value> {
    let mut addresses = SmallVec::<[Address; 2]>::new();
    for place in places {
        addresses.push(place(m)?);
    }
    m.builtin(site, &addresses, values)
}
