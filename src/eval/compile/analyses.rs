//! What is found out about a whole program before any of it is compiled.

use rustc_hash::FxHashSet;

use super::Mode;
use super::fast_path::Guesses;
use crate::resolve::infer::Inputs;
use crate::resolve::ir::{
    Constants, Pauses, Program, Reach, RoutineId, Temporaries, last_reads, readers,
};

pub struct Analyses<'a> {
    pub program: &'a Program,
    pub reach: Reach,
    pub readers: FxHashSet<RoutineId>,
    pub constants: Constants,
    pub guesses: Guesses<'a>,
    pub pauses: Pauses,
    pub temporaries: Temporaries,
    pub last_reads: last_reads::LastReads,
    pub inputs: Inputs,
}

impl<'a> Analyses<'a> {
    /// For a run from the start of the main program.
    pub fn of_run(program: &'a Program, mode: Mode) -> Self {
        let mut analyses = Analyses::new(program, mode, Reach::new(program, []));
        // A debugger may change any variable.
        if mode != Mode::Watched {
            analyses.constants = Constants::new(program, &analyses.reach);
        }
        analyses
    }

    pub fn new(program: &'a Program, mode: Mode, reach: Reach) -> Self {
        let bodies: Vec<_> = program.bodies_of(reach.routines()).collect();
        let pauses = match mode {
            Mode::Explored => Pauses::at_calls(program),
            Mode::Searched => Pauses::at_choices(program),
            Mode::Fast | Mode::General | Mode::Watched => Pauses::default(),
        };
        let (mut temporaries, mut unseen) = (Temporaries::default(), Vec::new());
        for &(routine, body) in &bodies {
            body.walk(&mut |statement| temporaries.add_statement(program, statement));
            let is_unseen = match mode {
                Mode::Fast => true,
                Mode::Searched => routine.is_some_and(|id| !pauses.in_routine(id)),
                Mode::General | Mode::Watched | Mode::Explored => false,
            };
            if is_unseen && !reach.takes_addresses {
                unseen.push((routine, body));
            }
        }
        // A search compares states, in which a copy is not the variable that it came from.
        let mut readers = readers(program, &reach);
        readers.retain(|&id| matches!(mode, Mode::Fast | Mode::Searched) && !pauses.in_routine(id));
        Analyses {
            guesses: Guesses::new(program, &bodies, &readers),
            readers,
            inputs: Inputs::new(program, &Vec::from_iter(reach.routines())),
            last_reads: last_reads::find(program, &reach, unseen),
            reach,
            pauses,
            temporaries,
            program,
            constants: Constants::default(),
        }
    }
}
