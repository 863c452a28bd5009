//! Chances in games that come back to earlier states, against formulas and against trying every
//! strategy with exact fractions.

use std::rc::Rc;

use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{compiled, for_all, with_deep_stack};
use crate::eval::Limits;
use crate::files::NoFiles;
use crate::tools::explore::{Chance, explore};
use crate::tools::search::Options;

#[track_caller]
fn assert_chance(program: &str, inputs: usize, expected: f64) {
    let options = Options {
        inputs: (0..inputs).map(|input| input.to_string()).collect(),
        first: vec![],

        max_states: 500_000,
        limits: Limits::default(),
        files: Rc::new(NoFiles),
    };
    let report = with_deep_stack(|| {
        explore(&compiled(program), &options, Some("gagné"), &mut |_| true).unwrap()
    });
    match report.chance.unwrap() {
        Chance::Exact(found) => assert!(
            (found - expected).abs() <= 1e-11 * expected,
            "{found} for {expected}\n{program}"
        ),
        Chance::AtLeast(bound) => panic!("only {bound} for {expected}\n{program}"),
    }
}

/// Rolls until so many sixes come in a row. `between` runs after any other face.
fn streak(length: usize, between: &str, end: &str) -> String {
    format!(
        "n ← 0\ntant que n < {length} faire\nsi aléa(1, 6) = 6 alors n ← n + 1 sinon n ← 0\n{between}\nfsi\nftant\n{end}"
    )
}

const THIRD: &str = "si RANDOM(3) > 0 alors écrire \"gagné\" fsi";
const MAY_GIVE_UP: &str =
    "lire k  si k = 0 alors si RANDOM(2) = 0 alors écrire \"gagné\" fsi arrêter fsi";

#[test]
fn a_rare_event_that_is_awaited_happens() {
    for length in [21, 500] {
        assert_chance(&streak(length, "", "écrire \"gagné\""), 0, 1.0);
        assert_chance(&streak(length, "", THIRD), 0, 2.0 / 3.0);
    }
}

#[test]
fn waiting_beats_giving_up_however_long_the_wait() {
    for length in [3, 21, 500] {
        assert_chance(&streak(length, MAY_GIVE_UP, THIRD), 2, 2.0 / 3.0);
        assert_chance(
            &streak(length, MAY_GIVE_UP, "écrire \"perdu\""),
            2,
            (1.0 - 6f64.powi(-(length as i32))) / 2.0,
        );
    }
}

#[test]
fn two_rare_events_race() {
    for length in [21, 450] {
        // Sixes count up and ones count down, but the ones need one more.
        let program = format!(
            "n ← 0\ntant que -{length} ≤ n < {length} faire\nd ← aléa(1, 6)\n\
            si d = 6 et n ≥ 0 alors n++ sinon si d = 1 et n ≤ 0 alors n-- sinon n ← 0 fsi\nd ← 0\nftant\nsi n > 0 alors écrire \"gagné\" fsi"
        );
        assert_chance(&program, 0, 6.0 / 7.0);
    }
}

#[test]
fn long_walks_end_as_the_formulas_say() {
    let walk = |goal: usize, start: usize, stride: &str| {
        format!(
            "n ← {start}\ntant que 0 < n < {goal} faire\n{stride}\nftant\nsi n > 0 alors écrire \"gagné\" fsi"
        )
    };
    assert_chance(
        &walk(20_000, 7, "n ← n + 2 * RANDOM(2) - 1"),
        0,
        7.0 / 20_000.0,
    );
    assert_chance(
        &walk(100, 1, "si RANDOM(3) = 0 alors n++ sinon n-- fsi"),
        0,
        1.0 / (2f64.powi(100) - 1.0),
    );
    // In a fair game no stake helps, and a stake of 0 can be played for ever.
    assert_chance(
        &walk(
            300,
            100,
            "lire k  n ← n + min(k, n, 300 - n) * (2 * RANDOM(2) - 1)",
        ),
        3,
        1.0 / 3.0,
    );
}

const STATES: usize = 6;

/// Whether each state is a draw, and where its three outcomes lead.
/// The goal and the other ending come after the states.
type Game = Vec<(bool, Vec<usize>)>;

/// With one outcome kept for each input.
fn chance_of_strategy(ways: &[&[usize]]) -> BigRational {
    let mut may_win = [false; STATES + 2];
    may_win[STATES] = true;
    for state in (0..STATES * STATES).map(|round| round % STATES) {
        may_win[state] |= ways[state].iter().any(|&next| may_win[next]);
    }
    let mut rows = vec![vec![BigRational::zero(); STATES + 1]; STATES];
    for (state, row) in rows.iter_mut().enumerate() {
        row[state] = BigRational::from_integer(ways[state].len().into());
        for &next in ways[state].iter().filter(|&&next| may_win[next]) {
            row[next] += if next == STATES {
                BigRational::one()
            } else {
                -BigRational::one()
            };
        }
    }
    for pivot in (1..STATES).rev() {
        let (above, rest) = rows.split_at_mut(pivot);
        for row in above {
            let factor = &row[pivot] / &rest[0][pivot];
            row.iter_mut()
                .zip(&rest[0])
                .for_each(|(cell, other)| *cell -= &factor * other);
        }
    }
    &rows[0][STATES] / &rows[0][0]
}

fn best_chance(game: &Game) -> f64 {
    let mut strategies: Vec<Vec<&[usize]>> = vec![vec![]];
    for (is_draw, outcomes) in game {
        let ways = outcomes.chunks(if *is_draw { 3 } else { 1 });
        strategies = strategies
            .iter()
            .flat_map(|start| ways.clone().map(|way| [&start[..], &[way]].concat()))
            .collect();
    }
    strategies
        .iter()
        .map(|ways| chance_of_strategy(ways))
        .max()
        .unwrap()
        .to_f64()
        .unwrap()
}

#[test]
fn any_small_game_gets_the_chance_of_its_best_strategy() {
    let state = (prop::bool::weighted(0.65), vec(0..STATES + 2, 3));
    for_all(
        500,
        (vec(state, STATES), any::<bool>()),
        |(game, is_slow): (Game, bool)| {
            let draws: Vec<&str> = game
                .iter()
                .map(|state| if state.0 { "vrai" } else { "faux" })
                .collect();
            let outcomes: Vec<&Vec<usize>> = game.iter().map(|state| &state.1).collect();
            // A long wait before each move changes no chance, but keeps sweeps from settling it.
            let wait = if is_slow {
                streak(25, "", "")
            } else {
                String::new()
            };
            let program = format!(
                "indices depuis 0\nt ← [{}]  u ← {outcomes:?}  s ← 0\ntant que s < {STATES} faire\n{wait}\n\
            si t[s] alors k ← RANDOM(3) sinon lire k fsi\ns ← u[s][k]  k ← 0\nftant\nsi s = {STATES} alors écrire \"gagné\" fsi",
                draws.join(", ")
            );
            assert_chance(&program, 3, best_chance(&game));
            Ok(())
        },
    );
}
