//! `algo run --pc`, and the hints of any game.

use allumette::tools::game::{self, FrontEnd, Remark};
use allumette::tools::{Compiled, Limits, World};

use crate::cli::arguments::RunArguments;
use crate::cli::console::Console;
use crate::cli::keyboard::{Keyboard, StandardInput};
use crate::cli::{CommandResult, Exit, interrupt, screen};

/// Whether the computer may be asked for a move or a hint.
pub fn is_played(arguments: &RunArguments, compiled: &Compiled) -> bool {
    !arguments.computer.pc.is_empty()
        || arguments.inputs.inputs.is_some()
        || game::offers_moves(compiled)
}

pub fn play(
    arguments: &RunArguments,
    compiled: &Compiled,
    console: Console<StandardInput>,
    limits: Limits,
) -> CommandResult {
    let options = &arguments.options;
    let search = arguments.inputs.for_program(
        arguments.file.as_deref(),
        options.limits,
        &options.allow_dir,
    )?;
    let seats = arguments.computer.seats()?;
    let Some(game) = super::game(compiled, search, &arguments.referee.referee()?) else {
        return Ok(Exit::Refused);
    };
    if !seats.players.is_empty() {
        game.check_playable()?;
    }
    let seed = console.dice.seed;
    let mut table = GameConsole { console };
    if table.console.keyboard.is_terminal() && game.can_be_won() && seats.players.len() < 2 {
        screen::say("(À votre tour, tapez ? pour un conseil.)");
    }
    let finished = game::play(&game, &seats, limits, seed, &mut table, &mut |_| {
        !interrupt::take()
    });
    Ok(table.console.conclude(finished.outcome))
}

struct GameConsole {
    console: Console<StandardInput>,
}

impl FrontEnd for GameConsole {
    fn world(&mut self) -> &mut dyn World {
        &mut self.console
    }

    fn tell(&mut self, remark: Remark) {
        // The seed also picks among the computer's moves.
        self.console.dice.used |= matches!(remark, Remark::Plays { .. });
        // A failure to write shows again at the next write.
        let _ = self.console.end_output();
        screen::say(&remark.sentence());
    }
}
