//! Every game against the matchstick PC, with a referee that knows only the rules.

use crate::support::in_project;

const MOST: u32 = 3;

/// What the referee saw of a game that may have stopped for lack of input.
struct Game {
    left: u32,
    /// At each of the PC's turns: the heap, and what it took.
    turns: Vec<(u32, u32)>,
    last_line: String,
}

fn play(takes: &[u32], draws: &[u32]) -> Game {
    let listed = |values: &[u32], separator| {
        values
            .iter()
            .map(u32::to_string)
            .collect::<Vec<_>>()
            .join(separator)
    };
    let out = in_project(
        &format!(
            "programs/allumettes-contre-pc.algo --draws {}",
            listed(draws, ",")
        ),
        &listed(takes, "\n"),
    )
    .out;
    let (mut game, mut takes) = (
        Game {
            left: 16,
            turns: vec![],
            last_line: String::new(),
        },
        takes.iter(),
    );
    for line in out.lines() {
        let number = line.split(' ').find_map(|word| word.parse::<u32>().ok());
        match (line.split(' ').next().unwrap(), number) {
            ("Reste(nt)", _) => assert_eq!(number, Some(game.left)),
            ("Nombre", _) => game.left -= takes.next().unwrap_or(&0),
            ("Le", Some(taken)) => {
                assert!((1..=MOST.min(game.left)).contains(&taken));
                game.turns.push((game.left, taken));
                game.left -= taken;
            }
            _ => game.last_line = line.to_owned(),
        }
    }
    game
}

fn wins(left: u32) -> bool {
    (1..=MOST.min(left)).any(|taken| !wins(left - taken))
}

/// The number of whole games.
fn play_all(takes: Vec<u32>, draws: Vec<u32>) -> usize {
    let game = play(&takes, &draws);
    let lost_turns = game.turns.iter().filter(|(left, _)| !wins(*left)).count();
    let longer = |values: &[u32], value| [values, &[value]].concat();
    if lost_turns == draws.len() {
        return (0..MOST)
            .map(|draw| play_all(takes.clone(), longer(&draws, draw)))
            .sum();
    } else if game.left > 0 {
        return (1..=MOST.min(game.left))
            .map(|taken| play_all(longer(&takes, taken), draws.clone()))
            .sum();
    }
    let pc_won = game.turns.last().is_some_and(|(left, taken)| left == taken);
    assert_eq!(
        pc_won,
        game.turns.iter().any(|(left, _)| wins(*left)),
        "{takes:?} {draws:?}"
    );
    assert_eq!(
        game.last_line,
        if pc_won {
            "Guess who's the best…"
        } else {
            "Pas mal pour un humain J"
        }
    );
    1
}

#[test]
fn the_pc_wins_whenever_it_can() {
    // When the person starts, the PC answers each of three takes, four times.
    assert_eq!(play_all(vec![], vec![1]), 81);
    assert!(play_all(vec![], vec![0]) > 81);
}

#[test]
fn two_players_take_turns_and_wrong_takes_are_asked_again() {
    let out = in_project("programs/allumettes-deux-joueurs.algo", "0 4 3 3 3 3 3 2 1").clean();
    assert!(out.starts_with("Joueur 2:\nReste(nt) 16 allumette(s)\nNombre d'allumettes=\nNombre d'allumettes=\nNombre d'allumettes=\nJoueur 1:\n"));
    assert!(out.ends_with(
        "Joueur 1:\nReste(nt) 1 allumette(s)\nNombre d'allumettes=\nNombre d'allumettes=\nBravo, joueur 1:\n"
    ));
}
