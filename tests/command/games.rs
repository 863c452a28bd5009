//! The games of `programs/jeux` have their known results.

use serde_json::{Value, json};

use crate::support::in_project;

fn solve(game: &str, options: &str) -> Value {
    in_project(
        &format!("solve programs/jeux/{game}.algo --json {options}"),
        "",
    )
    .json()
}

/// The values of a table for which player 1 loses.
fn losses(rows: &Value) -> Vec<Vec<u64>> {
    let lost = rows
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["winner"] == 2);
    lost.map(|row| {
        row["set"]
            .as_object()
            .unwrap()
            .values()
            .map(|value| value.as_u64().unwrap())
            .collect()
    })
    .collect()
}

#[test]
fn matchsticks_are_lost_on_multiples_of_four() {
    assert_eq!(
        losses(&solve("allumettes", "--set N=1..17")),
        [[4], [8], [12], [16]]
    );
}

#[test]
fn the_second_player_wins_the_trio_in_twelve_half_moves() {
    let report = solve("trio", "");
    assert_eq!(json!([report["winner"], report["length"]]), json!([2, 12]));
}

#[test]
fn noughts_and_crosses_is_a_draw() {
    let report = solve("morpion", "");
    assert_eq!(
        json!([report["winner"], report["positions"]]),
        json!([0, 4520])
    );
}

#[test]
fn connect_four_is_a_draw_on_a_small_grid() {
    let report = solve("puissance-4", "--set COLONNES=4 --set RANGS=4");
    assert_eq!(
        json!([report["complete"], report["winner"]]),
        json!([true, 0])
    );
}

#[test]
fn wythoff_is_lost_on_the_golden_pairs() {
    let golden = f64::midpoint(1.0, 5f64.sqrt());
    let pair = |n: u64| vec![(n as f64 * golden) as u64, (n as f64 * golden) as u64 + n];
    let mut lost = losses(&solve("wythoff", "--set X=1..8 --set Y=1..13"));
    lost.retain(|cell| cell[0] < cell[1]);
    assert_eq!(lost, (1..=5).map(pair).collect::<Vec<_>>());
}

#[test]
fn pig_agrees_with_value_iteration() {
    const GOAL: usize = 12;
    // By the scores of the player about to roll and of the other, and the points of the turn.
    let mut chances = [[[0.5; GOAL]; GOAL]; GOAL];
    for _ in 0..200 {
        for (own, other) in (0..GOAL).flat_map(|own| (0..GOAL).map(move |other| (own, other))) {
            for points in (0..GOAL - own).rev() {
                let after = |points: usize| match own + points {
                    GOAL.. => 1.0,
                    total => f64::max(chances[own][other][points], 1.0 - chances[other][total][0]),
                };
                let kept: f64 = (2..=6).map(|die| after(points + die)).sum();
                chances[own][other][points] = (kept + 1.0 - chances[other][own][0]) / 6.0;
            }
        }
    }
    let found = solve("cochon", "--set BUT=12")["chances"][0]
        .as_f64()
        .unwrap();
    assert!((found - chances[0][0][0]).abs() < 1e-9, "{found}");
}

#[test]
fn the_ferryman_crosses_seven_times() {
    let report = solve("passeur", "");
    assert_eq!(
        json!([report["winner"], report["length"], report["best"]]),
        json!([1, 7, ["chèvre"]])
    );
}

#[test]
fn a_glider_goes_round_its_grid() {
    let options = "--set LARGEUR=6 --set HAUTEUR=6 --set GÉNÉRATIONS=24 --set PAUSE=0";
    let out = in_project(&format!("programs/jeux/vie.algo {options}"), "").clean();
    let grids: Vec<&str> = out
        .split("Génération ")
        .skip(1)
        .map(|text| text.split_once('\n').unwrap().1)
        .collect();
    assert_eq!(grids.iter().rposition(|grid| *grid == grids[0]), Some(24));
    assert!(
        grids[1..24]
            .iter()
            .all(|grid| *grid != grids[0] && grid.matches("██").count() == 5)
    );
}
