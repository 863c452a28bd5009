//! What the computer says during a game.

use super::Outlook;
use crate::tools::shares::percent;

/// What is no part of the program's output. Each move is as `écrire` shows it.
pub enum Remark {
    /// Before the computer's first move, and when its method changes.
    Method {
        is_perfect: bool,
    },
    Plays {
        player: u32,
        name: String,
    },
    /// Without an outlook, the move was only sampled.
    Hint {
        name: String,
        outlook: Option<Outlook>,
    },
    /// Why there is none, or why a question is left to a person.
    CannotThink(String),
    Endless,
}

impl Remark {
    pub fn sentence(self) -> String {
        match self {
            Remark::Method { is_perfect: true } => "L'ordinateur a examiné toutes les suites : il joue parfaitement.".to_owned(),
            Remark::Method { is_perfect: false } => {
                "L'ordinateur ne peut pas examiner toutes les suites : il en essaie au hasard (Monte-Carlo), et peut se tromper.".to_owned()
            }
            Remark::Plays { player, name } => format!("L'ordinateur (joueur {player}) joue : {name}"),
            Remark::Hint { name, outlook } => format!("Conseil : {name}. {}", prospect(outlook)),
            Remark::CannotThink(cause) => format!("L'ordinateur ne peut rien proposer : {cause}."),
            Remark::Endless => "La même position revient sans cesse : la partie est nulle.".to_owned(),
        }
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
