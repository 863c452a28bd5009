//! Reads a construct as parts that may come in any order, so that each wording needs no rule.

use chumsky::input::InputRef;
use chumsky::prelude::*;

use super::*;

type Attempt<'a, Whole> =
    dyn Fn(&mut InputRef<'a, '_, super::Input<'a>, Extra>, &mut Whole) -> bool + 'a;

pub struct Part<'a, Whole>(Box<Attempt<'a, Whole>>);

/// `rule` is tried only while the whole `lacks` this part, and `store` then adds it.
pub fn part<'a, Whole: 'a, T: 'a>(
    lacks: fn(&Whole) -> bool,
    rule: impl Combinator<'a, T>,
    store: fn(&mut Whole, T),
) -> Part<'a, Whole> {
    let rule = rule.boxed().or_not();
    Part(Box::new(move |input, whole| {
        let found = if lacks(whole) {
            input.parse(&rule).ok().flatten()
        } else {
            None
        };
        found.map(|found| store(whole, found)).is_some()
    }))
}

/// `start`, then as many of the parts as follow. Where two could, the first listed is taken.
pub fn in_any_order<'a, Whole: 'a>(
    start: impl Combinator<'a, Whole>,
    parts: Vec<Part<'a, Whole>>,
) -> Rule<'a, Whole> {
    let (start, parts) = (start.boxed().or_not(), Rc::new(parts));
    custom(move |input| {
        let Some(mut whole) = input.parse(&start)? else {
            return Err(Cheap::new(input.span_since(&input.cursor())));
        };
        let may_go_on = |next: &Token| !next.is_boundary() && next.lexeme != Lexeme::CloseParen;
        while input.peek_ref().is_some_and(may_go_on)
            && parts.iter().any(|Part(attempt)| attempt(input, &mut whole))
        {}
        Ok(whole)
    })
    .boxed()
}
