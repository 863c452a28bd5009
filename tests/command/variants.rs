//! Each variant's computer wins whenever it can. `explore` shows it: from any position that a
//! separate solver finds lost for the person, the PC's win is the only ending.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use crate::support::{Workspace, read};

struct Rules<S> {
    next: fn(&S) -> Vec<S>,
    /// Whether the player who cannot move has won.
    is_misere: bool,
    /// The text that sets a position up, in place of the program's own start.
    set_up: fn(&S) -> String,
}

fn wins<S: Hash + Eq + Clone>(rules: &Rules<S>, state: &S, known: &mut HashMap<S, bool>) -> bool {
    if let Some(&result) = known.get(state) {
        return result;
    }
    let next = (rules.next)(state);
    let result = if next.is_empty() {
        rules.is_misere
    } else {
        next.iter().any(|next| !wins(rules, next, known))
    };
    known.insert(state.clone(), result);
    result
}

/// The program is made to start from any of the positions that its PC can win, by a draw.
fn prove<S: Hash + Eq + Clone>(name: &str, starts: Vec<S>, rules: Rules<S>, inputs: &str) {
    let (mut seen, mut states) = (HashSet::new(), starts);
    let mut at = 0;
    while at < states.len() {
        states.extend(
            (rules.next)(&states[at])
                .into_iter()
                .filter(|next| seen.insert(next.clone())),
        );
        at += 1;
    }
    let mut known = HashMap::new();
    let (won, lost): (Vec<&S>, Vec<&S>) = states
        .iter()
        .partition(|state| wins(&rules, state, &mut known));
    let program = read(format!("programs/variantes/{name}.algo"));
    let endings = |states: &[&S]| {
        let cases: String = states
            .iter()
            .enumerate()
            .map(|(index, state)| format!("cas {index} : {}\n", (rules.set_up)(state)))
            .collect();
        let start = format!(
            "selon RANDOM({})\n{cases}fselon\nau_PC ← vrai",
            states.len()
        );
        let lines = program
            .lines()
            .filter(|line| !line.starts_with("N ← demander") && !line.starts_with("p ← demander"));
        let text = lines
            .collect::<Vec<_>>()
            .join("\n")
            .replace("au_PC ← le_PC_commence()", &start);
        let workspace =
            Workspace::with(text).and("commun.algo", read("programs/variantes/commun.algo"));
        let said = workspace.algo(&format!("explore essai.algo --json --inputs {inputs}"), "");
        assert!(
            said.code == Some(0) && said.json()["complete"] == true,
            "{said:?}"
        );
        said.json()["endings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|ending| ending["line"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(endings(&won), ["Le PC a gagné"]);
    assert!(endings(&lost).contains(&"Vous avez gagné".to_owned()));
}

#[test]
fn misere() {
    let rules = Rules {
        next: |&n: &u32| (1..=n.min(3)).map(|take| n - take).collect(),
        is_misere: true,
        set_up: |n| format!("N ← {n}"),
    };
    prove("misere", vec![16], rules, "0..4");
}

#[test]
fn chosen_heap_and_take() {
    let rules = Rules {
        next: |&(n, p): &(u32, u32)| (1..=n.min(p)).map(|take| (n - take, p)).collect(),
        is_misere: false,
        set_up: |(n, p)| format!("N ← {n}  p ← {p}"),
    };
    prove(
        "au-choix",
        (1..=7).map(|p| (30, p)).collect(),
        rules,
        "0..8",
    );
}

#[test]
fn at_most_twice_the_last_take() {
    let rules = Rules {
        next: |&(n, limit): &(u32, u32)| {
            (1..=n.min(limit))
                .map(|take| (n - take, 2 * take))
                .collect()
        },
        is_misere: false,
        set_up: |(n, limit)| format!("N ← {n}  limite ← {limit}"),
    };
    prove("double", vec![(20, 19)], rules, "0..20");
}

#[test]
fn marienbad() {
    let next = |heaps: &[u32; 4]| {
        let with = |index: usize, size: u32| {
            std::array::from_fn(|other| if other == index { size } else { heaps[other] })
        };
        (0..4)
            .flat_map(|index| (0..heaps[index]).map(move |size| with(index, size)))
            .collect()
    };
    prove(
        "marienbad",
        vec![[1, 3, 5, 7]],
        Rules {
            next,
            is_misere: true,
            set_up: |heaps| format!("tas ← {heaps:?}"),
        },
        "0..7",
    );
}

#[test]
fn kayles() {
    let rules = Rules {
        next: |&row: &u32| {
            (0..9)
                .flat_map(|place| [1 << place, 3 << place])
                .filter(|take| row & take == *take)
                .map(|take| row ^ take)
                .collect()
        },
        is_misere: false,
        set_up: |row| {
            format!(
                "jeu ← \"{}\"",
                format!("{row:09b}").replace('1', "|").replace('0', ".")
            )
        },
    };
    prove("kayles", vec![0b1_1111_1111], rules, "1..9");
}

#[test]
fn race_to_the_last_day() {
    let next = |&(day, month): &(usize, usize)| {
        let dates = (day + 1..=31)
            .map(|day| (day, month))
            .chain((month + 1..=12).map(|month| (day, month)));
        dates
            .filter(|&(day, month)| {
                day <= [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1]
            })
            .collect()
    };
    prove(
        "31-decembre",
        vec![(1, 1)],
        Rules {
            next,
            is_misere: false,
            set_up: |(day, month)| format!("jour ← {day}  mois ← {month}"),
        },
        "1..31",
    );
}

#[test]
fn as_shipped_the_side_that_should_win_does() {
    let lost_for_the_person = [
        ("misere", "2"),
        ("au-choix", "12,3,1"),
        ("double", "2"),
        ("marienbad", "1"),
        ("kayles", "2"),
        ("31-decembre", "2"),
    ];
    for (name, first) in lost_for_the_person {
        let said = crate::support::in_project(
            &format!(
                "explore programs/variantes/{name}.algo --json --inputs 1..31 --first {first} --goal PC"
            ),
            "",
        );
        let report = said.json();
        assert_eq!(
            (
                report["endings"].as_array().unwrap().len(),
                report["chance"].as_f64(),
                said.code
            ),
            (1, Some(1.0), Some(0)),
            "{name}"
        );
    }
}
