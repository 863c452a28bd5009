//! What is found out about a whole program before any of it is compiled.

use super::Mode;
use super::fast_path::Guesses;
use super::gc_roots::Holds;
use crate::resolve::infer::Inputs;
use crate::resolve::ir::{ExprSet, Pauses, Program, Reach, last_reads};

pub struct Analyses<'a> {
    pub reach: Reach,
    pub guesses: Guesses<'a>,
    pub pauses: Pauses,
    pub holds: Holds,
    pub last_reads: ExprSet,
    pub inputs: Inputs,
}

impl<'a> Analyses<'a> {
    pub fn new(program: &'a Program, mode: Mode, reach: Reach) -> Self {
        let bodies: Vec<_> = program.bodies_of(reach.routines()).collect();
        let pauses = match mode {
            Mode::Explored => Pauses::at_calls(program),
            Mode::Searched => Pauses::at_choices(program),
            Mode::Fast | Mode::General | Mode::Watched => Pauses::default(),
        };
        let (mut holds, mut unseen) = (Holds::default(), Vec::new());
        for &(routine, body) in &bodies {
            body.walk(&mut |statement| holds.add_statement(program, statement));
            let is_unseen = match mode {
                Mode::Fast => true,
                Mode::Searched => routine.is_some_and(|id| !pauses.in_routine(id)),
                Mode::General | Mode::Watched | Mode::Explored => false,
            };
            if is_unseen && !reach.takes_addresses {
                unseen.push((routine, body));
            }
        }
        Analyses {
            guesses: Guesses::new(program, &bodies),
            inputs: Inputs::new(program, &Vec::from_iter(reach.routines())),
            last_reads: last_reads::find(program, &reach, unseen).all,
            reach,
            pauses,
            holds,
        }
    }
}
