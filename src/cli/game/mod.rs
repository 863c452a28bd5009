//! `algo solve`, `algo simulate`, and a run in which the computer may play.

mod play;
mod simulate;
mod solve;

use allumette::tools::Compiled;
use allumette::tools::game::{Game, Referee};
use allumette::tools::search::Options;

use super::screen;

pub use play::{is_played, play};
pub use simulate::simulate;
pub use solve::solve;

/// `None` once the fault of `--player` has been shown.
fn game<'a>(compiled: &'a Compiled, options: Options, referee: &Referee) -> Option<Game<'a>> {
    let game = Game::new(compiled, options, referee);
    game.map_err(|fault| screen::show(&fault.error, &fault.sources))
        .ok()
}
