//! "En rang par trois", against a referee that solves the game by another method.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::support::in_project;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
struct Position {
    /// Indexed from 0, so that corners are even.
    cells: [u8; 8],
    /// Half-moves played; after the sixth, only whose turn it is.
    turn: u8,
}

/// From, to and taken, as they are typed: from 1.
type Move = (Option<usize>, usize, Option<usize>);

fn are_neighbours(a: usize, b: usize) -> bool {
    matches!(a.abs_diff(b), 1 | 7)
}

impl Position {
    fn player(self) -> u8 {
        self.turn % 2 + 1
    }

    fn holds_three(self, player: u8, starts: [usize; 4]) -> bool {
        starts
            .iter()
            .any(|start| (0..3).all(|step| self.cells[(start + step) % 8] == player))
    }

    fn alternates(self) -> bool {
        let pieces: Vec<u8> = self.cells.into_iter().filter(|&cell| cell != 0).collect();
        pieces.len() == 6 && pieces.windows(2).all(|pair| pair[0] != pair[1])
    }

    fn after(mut self, (from, to, taken): Move) -> Position {
        from.into_iter()
            .chain(taken)
            .for_each(|cell| self.cells[cell - 1] = 0);
        self.cells[to - 1] = self.player();
        Position {
            turn: if self.turn == 7 { 6 } else { self.turn + 1 },
            ..self
        }
    }

    fn moves(self) -> Vec<Move> {
        let holding = |content: u8| (1..=8).filter(move |cell| self.cells[cell - 1] == content);
        let sources: Vec<Option<usize>> = if self.turn < 6 {
            vec![None]
        } else {
            holding(self.player()).map(Some).collect()
        };
        let mut moves = Vec::new();
        for (from, to) in sources
            .into_iter()
            .flat_map(|from| holding(0).map(move |to| (from, to)))
        {
            if from.is_some_and(|from| !are_neighbours(from, to)) {
                continue;
            }
            match self
                .after((from, to, None))
                .holds_three(self.player(), [0, 2, 4, 6])
            {
                true => {
                    moves.extend(holding(3 - self.player()).map(|taken| (from, to, Some(taken))))
                }
                false => moves.push((from, to, None)),
            }
        }
        moves
    }
}

/// For each position that can come:
/// the half-moves to the end with best play, odd if the player to move wins.
static SOLVED: LazyLock<HashMap<Position, Option<u32>>> = LazyLock::new(|| {
    let (mut solved, mut pending) = (HashMap::new(), vec![Position::default()]);
    while let Some(position) = pending.pop() {
        if solved.insert(position, None).is_none() {
            pending.extend(
                position
                    .moves()
                    .into_iter()
                    .map(|each| position.after(each)),
            );
        }
    }
    for length in 0..40 {
        let known = solved.clone();
        for (position, value) in solved.iter_mut().filter(|(_, value)| value.is_none()) {
            let mut next = position
                .moves()
                .into_iter()
                .map(|each| known[&position.after(each)].map(|length: u32| length % 2));
            let is_settled = if length % 2 == 1 {
                next.any(|parity| parity == Some(0))
            } else {
                next.all(|parity| parity == Some(1))
            };
            *value = is_settled.then_some(length);
        }
    }
    solved
});

#[test]
fn the_referee_finds_the_known_facts() {
    let start = Position::default();
    assert_eq!(SOLVED[&start], Some(12));
    let replies = (1..=8).flat_map(|first| {
        (1..=8)
            .filter(move |&reply| are_neighbours(first, reply))
            .map(move |reply| (first, reply))
    });
    let lengths: Vec<u32> = replies
        .map(|(first, reply)| {
            2 + SOLVED[&start.after((None, first, None)).after((None, reply, None))].unwrap()
        })
        .collect();
    assert!(lengths.iter().all(|length| length % 2 == 0) && lengths.iter().max() == Some(&14));
    for (position, value) in SOLVED.iter().filter(|(position, _)| position.turn >= 6) {
        assert_eq!(value.is_none(), position.alternates());
    }
}

fn best_move(position: Position) -> Move {
    let worth = |each: &Move| {
        SOLVED[&position.after(*each)].map_or(0, |length| {
            if length % 2 == 0 {
                100 - length as i32
            } else {
                length as i32 - 100
            }
        })
    };
    position.moves().into_iter().max_by_key(worth).unwrap()
}

fn typed(moves: &[Move]) -> String {
    moves
        .iter()
        .flat_map(|&(from, to, taken)| from.into_iter().chain([to]).chain(taken))
        .map(|cell| format!("{cell}\n"))
        .collect()
}

fn code(position: Position, played: Move, reply: usize) -> &'static str {
    match (position.turn, are_neighbours(played.1, reply)) {
        (0, _) => "001",
        (2, true) => "110",
        (2, false) => "010",
        (4, _) if played.2.is_some() => "111",
        (4, true) => "101",
        (4, _) if position.after(played).holds_three(1, [1, 3, 5, 7]) => "100",
        (4, _) => "011",
        _ => "000",
    }
}

/// Checks every reply and every code. Gives the position reached, and the last line.
fn referee(opponent: u32, seed: u32, moves: &[Move]) -> (Position, String) {
    let out = in_project(
        &format!("programs/trio.algo --seed {seed}"),
        &format!("{opponent}\n{}", typed(moves)),
    )
    .out;
    let mut lines = out
        .lines()
        .filter(|line| {
            line.starts_with("Code ") || line.starts_with("J.R.01 ") && !line.contains("gagné")
        })
        .peekable();
    let numbers = |line: &str| {
        line.split(' ')
            .filter_map(|word| word.parse().ok())
            .collect::<Vec<usize>>()
    };
    let (mut position, mut last_reply) = (Position::default(), 0);
    for &played in moves {
        assert_eq!(
            lines.next().unwrap(),
            format!("Code {}", code(position, played, last_reply))
        );
        position = position.after(played);
        let Some(line) = lines.next() else { break };
        let taken = lines
            .next_if(|line| line.starts_with("J.R.01 prend en "))
            .map(|line| numbers(line)[0]);
        let reply = match numbers(line)[..] {
            [to] if line.starts_with("J.R.01 pose en ") => (None, to, taken),
            [from, to] if line.starts_with("J.R.01 va de ") => (Some(from), to, taken),
            _ => panic!("{line}"),
        };
        assert!(position.moves().contains(&reply), "{moves:?}: {line}");
        match position.turn {
            1 => assert!(are_neighbours(played.1, reply.1)),
            _ if opponent == 1 => assert_eq!(
                SOLVED[&position.after(reply)].unwrap() + 1,
                SOLVED[&position].unwrap(),
                "{moves:?}"
            ),
            _ => {}
        }
        (position, last_reply) = (position.after(reply), reply.1);
    }
    (position, out.lines().last().unwrap().to_owned())
}

#[test]
fn jr01_wins_every_game_as_fast_as_it_can() {
    let (mut pending, mut games) = (vec![vec![]], 0);
    while let Some(moves) = pending.pop() {
        let (position, last_line) = referee(1, 1, &moves);
        assert_eq!(position.player(), 1);
        assert_eq!(
            position.moves().is_empty(),
            last_line == "J.R.01 a gagné",
            "{moves:?}"
        );
        games += usize::from(position.moves().is_empty());
        pending.extend(
            position
                .moves()
                .into_iter()
                .map(|next| [&moves[..], &[next]].concat()),
        );
    }
    assert!(games >= 8 * 6 * 4, "{games}");
}

#[test]
fn the_distracted_jr01_plays_legally_and_can_be_beaten() {
    let last_line = |seed| {
        let mut moves = vec![];
        loop {
            let (position, line) = referee(2, seed, &moves);
            if line.contains("gagné") || line.contains("Match nul") {
                return line;
            }
            moves.push(best_move(position));
        }
    };
    let endings: Vec<String> = (1..=25).map(last_line).collect();
    assert!(
        endings.iter().any(|line| line == "Vous avez gagné")
            && endings.iter().any(|line| line == "J.R.01 a gagné"),
        "{endings:?}"
    );
}

#[test]
fn two_people_can_win_or_draw_and_illegal_moves_are_explained() {
    let play = |input: &str| in_project("programs/trio.algo", &format!("0 3 {input}")).clean();
    assert!(play("1 2 3 4 5 6").ends_with("Match nul : les six pièces alternent.\n"));
    assert!(
        play("1 2 3 4 7 5  7 8 5 6 8 7 6 5  7 8 5 6 8 7 6 5")
            .ends_with("Match nul : cette position revient pour la troisième fois.\n")
    );
    for (opening, winner) in [
        (vec![], 2),
        (
            vec![
                (None, 1, None),
                (None, 5, None),
                (None, 2, None),
                (None, 6, None),
                (None, 3, Some(5)),
            ],
            1,
        ),
    ] {
        let (mut position, mut moves) = (
            opening
                .iter()
                .copied()
                .fold(Position::default(), Position::after),
            opening,
        );
        while !position.moves().is_empty() {
            moves.push(best_move(position));
            position = position.after(moves[moves.len() - 1]);
        }
        assert!(play(&typed(&moves)).ends_with(&format!("Le joueur {winner} a gagné\n")));
    }
    let out = in_project(
        "programs/trio.algo",
        "3  9 1  1 5  2 6  3 1 5  7  6 5  1 4  1 0",
    )
    .out;
    for reason in [
        "vont de 1 à 8",
        "case 1 est occupée",
        "pas de pièce adverse en 1",
        "pas de pièce en 6",
        "case voisine",
    ] {
        assert!(out.contains(reason), "{reason}");
    }
}
