//! `solve` agrees with plain minimax, which merges no states and resumes no run.

use std::cell::Cell;
use std::rc::Rc;

use proptest::prelude::*;

use super::generator::{Grammar, programs};
use super::{Script, compiled, for_all};
use crate::eval::{Limits, Mode};
use crate::files::NoFiles;
use crate::load::Compiled;
use crate::tools::game::{Game, Referee, Report, solve};
use crate::tools::search::Options;

const GRAMMAR: Grammar = &[
    (
        "program",
        "entier a, b, j, n  t : tableau[0..1] de entier  p : ^entier\n\
         fonction coup(v) retourner (v + choix_de(j, 0..1)) mod 3 fin fonction\n\
         fonction effacer() a ← 0  retourner choix_de(3 - j, [0, 2]) fin fonction\n\
         procédure jouer(var v) v ← choix_de(j, {0, 1})  j ← 3 - j fin procédure\n\
         procédure poser(var v, w) si w > 0 alors v ← w mod 3 fsi fin procédure\n\
         procédure deux(var v, var w) jouer(v)  w ← (v + w + b) mod 3 fin procédure\n\
         procédure suite(k, v)\n\
         si k = 0 alors b ← v sinon suite(k - choix_de(j, 1..k), (v + k) mod 2) fsi fin procédure\n\
         fonction partie(c)\n<statement>\n<statement>\nretourner (c + <value>) mod 3 fin fonction\n\
         a ← 0  b ← 1  j ← 1  n ← 0  remplir(t, 0)  p ← adresse(t[0])\n\
         <statement>\n<middle>\n<statement>\n<end>",
    ),
    (
        "middle",
        "<statement>|b ← b + partie(a)|si partie(<value>) = 1 alors j ← 3 - j fsi",
    ),
    (
        "end",
        "victoire_de(1 + (<value> + a) mod 2)|victoire_de(1 + (<value> + b + t[1]) mod 2)|\
         si <test> alors victoire_de(j) fsi  match_nul()|si n = <value> alors victoire_de(2) fsi",
    ),
    (
        "statement",
        "<place> ← <value>|<place> ← <value>|jouer(<place>)|j ← 3 - j|poser(<place>, <value>)|\
         deux(<place>, <place>)|suite(2, <value>)|t[coup(0) mod 2] += <value>|a, b ← b, <value>|\
         n ← n + 1  écrire n|p ← adresse(a)|si <test> alors victoire_de(j) fsi\n|<chance>||\
         si <test> alors <statement>\nsinon si <test> alors <statement> fsi\n|\
         pour i de 0 à <value> mod 2 faire <statement>\nsi <test> alors continuer fsi  a ← i fpour|\
         pour chaque x dans ([b, <value>]) faire <statement>\nsi <test> alors sortir fsi  b ← x fpour|\
         tant que <test> faire <statement>\nsortir ftant|\
         répéter <statement>\njusqu'à <value> ≥ 0\n|\
         selon <value> cas 0 : <statement>\ncas 1 : <statement> fselon",
    ),
    ("chance", "j ← 3 - j|a ← b|<place> ← RANDOM(3)"),
    ("place", "a|b|a|b|p^|t[1]||t[<value> mod 2]"),
    (
        "test",
        "<value> = <value>|a < <value>||<test> et <test>|non (<test>) ou <test>",
    ),
    (
        "value",
        "1|a|b|t[0]|p^|choix_de(j, 0..1)|effacer()||coup(<value>)|(<value> + <value>)|max(<value>, <value>)",
    ),
];

/// What a position is worth to player 1, from 0 to 1, and how long best play then lasts.
#[derive(Clone, Copy)]
struct Worth {
    score: f64,
    length: u32,
}

struct Minimax<'a> {
    compiled: &'a Compiled,
    runs_left: usize,
    positions: usize,
    has_chance: bool,
    /// The player of the first choice, and the worth of each of its moves.
    first_moves: Option<(u32, Vec<(f64, u32)>)>,
}

impl Minimax<'_> {
    /// `None` if there are too many games.
    fn worth(&mut self, choices: &mut Vec<i64>) -> Option<Worth> {
        self.runs_left = self.runs_left.checked_sub(1)?;
        let (script, error) = Script::run(self.compiled, Mode::General, choices);
        assert!(error.is_none(), "{error:?}");
        let Some((low, high)) = script.wanted.flatten() else {
            let score = match script.output.lines().last() {
                Some("Le joueur 1 a gagné") => 1.0,
                Some("Le joueur 2 a gagné") => 0.0,
                _ => 0.5,
            };
            return Some(Worth { score, length: 0 });
        };
        let mut next = Vec::new();
        for choice in low..=high {
            choices.push(choice);
            next.push(self.worth(choices)?);
            choices.pop();
        }
        let scores = || next.iter().map(|worth| worth.score);
        let Some(player) = script.player else {
            self.has_chance = true;
            return Some(Worth {
                score: scores().sum::<f64>() / next.len() as f64,
                length: 0,
            });
        };
        self.positions += 1;
        if choices.is_empty() {
            self.first_moves = Some((
                player,
                next.iter()
                    .map(|worth| (worth.score, worth.length + 1))
                    .collect(),
            ));
        }
        let score = scores().reduce(if player == 1 { f64::max } else { f64::min })?;
        let lengths = next
            .iter()
            .filter(|worth| worth.score == score)
            .map(|worth| worth.length + 1);
        let length = if (score > 0.5) == (player == 1) {
            lengths.min()
        } else {
            lengths.max()
        }?;
        Some(Worth { score, length })
    }
}

fn solved(compiled: &Compiled) -> Report {
    let options = Options {
        inputs: vec![],
        first: vec![],
        max_states: 100_000,
        limits: Limits::default(),
        files: Rc::new(NoFiles),
    };
    let Ok(game) = Game::new(compiled, options, &Referee::default()) else {
        panic!("there is no expression to read");
    };
    solve(&game, &mut |_| true).unwrap()
}

fn winner(score: f64) -> u8 {
    [2, 0, 1][(2.0 * score) as usize]
}

#[test]
fn it_agrees_with_plain_minimax() {
    let [won, lost, drawn, by_chance, merged] = [(); 5].map(|()| Cell::new(0));
    let count = |cell: &Cell<usize>| cell.set(cell.get() + 1);
    for_all(1500, programs(GRAMMAR, 4), |text| {
        let compiled = compiled(&text);
        prop_assert!(
            compiled.first_error().is_none(),
            "{:?}",
            compiled.first_error()
        );
        let mut minimax = Minimax {
            compiled: &compiled,
            runs_left: 400,
            positions: 0,
            has_chance: false,
            first_moves: None,
        };
        let Some(Worth { score, length }) = minimax.worth(&mut vec![]) else {
            return Ok(());
        };
        let report = solved(&compiled);
        prop_assert!(report.complete && report.positions <= minimax.positions);
        if 2 * report.positions < minimax.positions {
            count(&merged);
        }
        if let Some(chances) = &report.chances {
            let lead = chances[0] - chances.get(1).unwrap_or(&0.0);
            prop_assert!(minimax.has_chance && (0.5 + lead / 2.0 - score).abs() < 1e-9);
            count(&by_chance);
            return Ok(());
        }
        prop_assert_eq!(
            (report.winner, report.length),
            (Some(winner(score)), (score != 0.5).then_some(length))
        );
        if let Some((player, scores)) = minimax.first_moves {
            let is_lost = u32::from(winner(score)) == 3 - player;
            let is_in_time = |moves| report.has_two_players || score == 1.0 && moves == length;
            let good = scores
                .iter()
                .filter(|&&(each, moves)| each == score && !is_lost && is_in_time(moves));
            prop_assert_eq!(report.best.len(), good.count());
        }
        count([&drawn, &won, &lost][usize::from(winner(score))]);
        Ok(())
    });
    let counts = [won, lost, drawn, by_chance, merged].map(Cell::into_inner);
    assert!(counts.iter().all(|&count| count > 40), "{counts:?}");
}

/// Where each state's moves lead. A move past the last state ends the game.
type Maze = Vec<(u8, Vec<usize>)>;

/// Who wins within so many moves, tried for ever more of them.
fn by_horizon(maze: &Maze) -> Option<(u8, u32)> {
    let mut winners: Vec<Option<u8>> = vec![None; maze.len()];
    (1..=maze.len() as u32).find_map(|horizon| {
        let after = |next: usize| {
            winners
                .get(next)
                .copied()
                .unwrap_or_else(|| [Some(1), Some(2), None][next - maze.len()])
        };
        let winner = |(player, moves): &(u8, Vec<usize>)| {
            let leads_to = |winner| {
                moves
                    .iter()
                    .filter(|&&next| after(next) == Some(winner))
                    .count()
            };
            match (leads_to(*player), leads_to(3 - player)) {
                (1.., _) => Some(*player),
                (_, lost) => (lost == moves.len()).then_some(3 - player),
            }
        };
        winners = maze.iter().map(winner).collect();
        Some((winners[0]?, horizon))
    })
}

#[test]
fn games_with_cycles_agree_with_a_growing_horizon() {
    const STATES: usize = 9;
    let state = (1..=2u8, proptest::collection::vec(0..STATES + 3, 1..4));
    for_all(400, proptest::collection::vec(state, STATES), |maze| {
        let (players, moves): (Vec<_>, Vec<_>) = maze.iter().cloned().unzip();
        let rules = |start: &str| {
            compiled(&format!(
                "indices depuis 0  joueurs ← {players:?}  coups ← {moves:?}  n ← 0\n{start}\n\
                 tant que n < {STATES} faire n ← choix_de(joueurs[n], coups[n]) ftant\n\
                 si n < {STATES} + 2 alors victoire_de(n - {STATES} + 1) fsi"
            ))
        };
        let (report, expected) = (solved(&rules("")), by_horizon(&maze));
        prop_assert_eq!(
            report.winner,
            Some(expected.map_or(0, |(winner, _)| winner))
        );
        prop_assert_eq!(report.length, expected.map(|(_, length)| length));
        // Half of the time, player 2 wins before any move.
        let chance = |player| f64::from(report.winner == Some(player)) / 2.0;
        let after_a_draw = solved(&rules("si RANDOM(2) = 0 alors victoire_de(2) fsi"));
        prop_assert_eq!(after_a_draw.chances, Some(vec![chance(1), 0.5 + chance(2)]));
        Ok(())
    });
}
