//! `algo solve`, `algo simulate`, and a run in which the computer may play.

mod play;
mod simulate;
mod solve;
mod verdict;
mod winners;

use allumette::tools::Compiled;
use allumette::tools::game::{Game, Referee};
use allumette::tools::search::Options;

use super::shares::percent;
use super::{Refusal, screen};

pub use play::{is_played, play};
pub use simulate::simulate;
pub use solve::solve;

/// `None` once the fault of `--player` has been shown.
fn game<'a>(compiled: &'a Compiled, options: Options, referee: &Referee) -> Option<Game<'a>> {
    let game = Game::new(compiled, options, referee);
    game.map_err(|fault| screen::show(&fault.error, &fault.sources))
        .ok()
}

fn check_winner(game: &Game) -> Result<(), Refusal> {
    match game.can_be_won() {
        true => Ok(()),
        false => Err(Refusal::new("rien ne dit qui gagne à ce jeu").hint(
            "appelez victoire_de(joueur) dans le programme, ou donnez les mots qui annoncent chaque victoire : --wins TEXTE --wins TEXTE",
        )),
    }
}

/// What `--pc` needs.
fn check_playable(game: &Game) -> Result<(), Refusal> {
    if !game.has_moves() {
        return Err(Refusal::new("l'ordinateur ne sait pas quels coups jouer")
            .hint("proposez-les avec choix_de(joueur, coups), ou dites ce qu'on peut taper : --inputs 1..3 --player joueur"));
    }
    check_winner(game)
}
