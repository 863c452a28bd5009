//! What `solve` found of one game, in French.

use super::{Played, Report};
use crate::diagnostic::{counted, excerpt, listed};
use crate::tools::outline::Line::{self, Detail, Gap, Sentence, Title};
use crate::tools::shares::percent;

/// Of a game for two. A puzzle's solution is shown whole.
const SHOWN_MOVES: usize = 60;
const SHOWN_FIRST_MOVES: usize = 30;
pub const SEEING_ALL: &str =
    "Chaque joueur est supposé voir toutes les variables, et jouer au mieux.";

/// Without its errors.
pub fn outline(report: &Report) -> Vec<Line<'static>> {
    let positions = counted(report.positions, "position");
    let mut lines = Vec::new();
    if report.complete {
        lines.push(Title(result(report)));
        lines.extend(first_moves(report).map(Sentence));
        lines.extend(best_game(report));
        lines.extend([
            Gap,
            Sentence(format!("Recherche complète : {positions}.")),
            Sentence(SEEING_ALL.to_owned()),
        ]);
    } else {
        lines.push(Title(format!(
            "Recherche incomplète, après {positions} : on ne sait pas qui gagne."
        )));
        lines.extend(obstacles(report));
        if !report.game.is_empty() {
            let found = "Elle a tout de même rencontré cette solution :";
            lines.extend([Gap, Sentence(found.to_owned())]);
            lines.extend(moves(&report.game, false));
        }
    }
    lines
}

fn result(report: &Report) -> String {
    let length = counted(report.length.unwrap_or(0) as usize, "coup");
    match (
        &report.chances,
        report.winner.unwrap_or(0),
        report.has_two_players,
    ) {
        (Some(chances), ..) => chances_of(chances),
        (None, 0, true) => "Match nul : aucun joueur ne peut forcer la victoire.".to_owned(),
        (None, 0, false) => "Il n'y a pas de solution.".to_owned(),
        (None, _, false) => format!("La solution la plus courte est en {length}."),
        (None, winner, true) => {
            format!("Le joueur {winner} gagne, en {length} au plus, ceux des deux joueurs compris.")
        }
    }
}

fn chances_of(chances: &[f64]) -> String {
    /// Less than this is only rounding.
    const NOTHING: f64 = 1e-9;
    let chance = |(player, chance): (usize, &f64)| {
        format!("Chance du joueur {player} : {}", percent(*chance, 4))
    };
    let mut lines: Vec<String> = (1..).zip(chances).map(chance).collect();
    let rest = 1.0 - chances.iter().sum::<f64>();
    if chances.len() > 1 && rest > NOTHING {
        lines.push(format!("Match nul : {}", percent(rest, 4)));
    }
    lines.join("\n")
}

fn first_moves(report: &Report) -> Option<String> {
    let player = report.first_player?;
    let title = match report.winner {
        _ if !report.has_two_players && report.chances.is_none() => return None,
        None => "qui lui gardent sa meilleure chance",
        Some(0) => "qui ne perdent pas",
        Some(winner) if winner == player => "qui gagnent",
        Some(_) => {
            return Some(format!(
                "Le joueur {player}, qui commence, perd quel que soit son premier coup."
            ));
        }
    };
    Some(format!(
        "Le joueur {player} commence. Premiers coups {title} : {}",
        names(&report.best, SHOWN_FIRST_MOVES)
    ))
}

pub fn names(names: &[String], most: usize) -> String {
    let shown = names.iter().take(most).map(|name| excerpt(name));
    listed(shown.chain((names.len() > most).then(|| "…".to_owned())))
}

fn best_game(report: &Report) -> Vec<Line<'static>> {
    let has_nothing_to_show = report.winner == Some(0) && !report.has_two_players;
    if report.game.is_empty() || report.chances.is_some() || has_nothing_to_show {
        return vec![];
    }
    let (mut lines, mut shown) = (vec![Gap], &report.game[..]);
    if report.has_two_players {
        lines.push(Sentence("Une partie parfaite :".to_owned()));
        shown = &shown[..shown.len().min(SHOWN_MOVES)];
    }
    lines.extend(moves(shown, report.has_two_players));
    if shown.len() < report.game.len() || report.is_cut {
        lines.push(Detail("…".to_owned()));
    } else if report.is_endless {
        lines.push(Detail(
            "… et une position revient : la partie peut durer sans fin.".to_owned(),
        ));
    }
    lines
}

fn moves(game: &[Played], names_players: bool) -> Vec<Line<'static>> {
    let width = game.len().to_string().len();
    let line = |(number, Played { player, name }): (usize, &Played)| match names_players {
        true => format!("{number:>width$}. joueur {player} : {}", excerpt(name)),
        false => format!("{number:>width$}. {}", excerpt(name)),
    };
    (1..).zip(game).map(line).map(Detail).collect()
}

pub fn obstacles(report: &Report) -> Vec<Line<'static>> {
    let growing = (!report.growing.is_empty()).then(|| {
        format!(
            "variables qui grandissent de coup en coup : {}",
            listed(&report.growing)
        )
    });
    let limits = report.limits.iter().cloned();
    limits.chain(growing).map(Detail).collect()
}
