//! `algo run --pc`, and the hints of any game.

use allumette::tools::game::{self, FrontEnd, Outlook, Remark};
use allumette::tools::{Compiled, Limits, World};

use super::{check_playable, percent};
use crate::cli::arguments::RunArguments;
use crate::cli::console::Console;
use crate::cli::keyboard::{Keyboard, StandardInput};
use crate::cli::{Exit, Outcome, interrupt, screen};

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
) -> Outcome {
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
        check_playable(&game)?;
    }
    let seed = console.dice.seed;
    let mut table = Table { console };
    if table.console.keyboard.is_terminal() && game.can_be_won() && seats.players.len() < 2 {
        screen::say("(À votre tour, tapez ? pour un conseil.)");
    }
    let outcome = game::play(&game, &seats, limits, seed, &mut table, &mut |_| {
        !interrupt::take()
    });
    Ok(table.console.conclude(outcome))
}

struct Table {
    console: Console<StandardInput>,
}

impl FrontEnd for Table {
    fn world(&mut self) -> &mut dyn World {
        &mut self.console
    }

    fn tell(&mut self, remark: Remark) {
        // The seed also picks among the computer's moves.
        self.console.dice.used |= matches!(remark, Remark::Plays { .. });
        // A failure to write shows again at the next write.
        let _ = self.console.settle();
        screen::say(&match remark {
            Remark::Method { is_perfect: true } => "L'ordinateur a examiné toutes les suites : il joue parfaitement.".to_owned(),
            Remark::Method { is_perfect: false } => {
                "L'ordinateur ne peut pas examiner toutes les suites : il en essaie au hasard (Monte-Carlo), et peut se tromper.".to_owned()
            }
            Remark::Plays { player, name } => format!("L'ordinateur (joueur {player}) joue : {name}"),
            Remark::Hint { name, outlook } => format!("Conseil : {name}. {}", prospect(outlook)),
            Remark::CannotThink(cause) => format!("L'ordinateur ne peut rien proposer : {cause}."),
            Remark::Endless => "La même position revient sans cesse : la partie est nulle.".to_owned(),
        });
    }
}

fn prospect(outlook: Option<Outlook>) -> String {
    match outlook {
        Some(Outlook::Wins(1)) => "Ce coup gagne.".to_owned(),
        Some(Outlook::Wins(length)) => format!("En jouant bien, vous gagnez, et la partie dure encore {length} coups au plus."),
        Some(Outlook::Loses(_)) => "Si l'autre joue bien, vous perdez : ce coup résiste le plus longtemps.".to_owned(),
        Some(Outlook::Draws) => "Même en jouant bien, vous ne pouvez pas forcer la victoire, mais ce coup ne perd pas.".to_owned(),
        Some(Outlook::Chance(chance)) => format!("Votre chance de gagner est de {}.", percent(chance, 1)),
        None => "Ce n'est qu'une estimation (Monte-Carlo) : il y a trop de suites pour les examiner toutes.".to_owned(),
    }
}
