//! The course's programs, against results worked out in Rust.

use std::collections::{BTreeSet, HashMap};

use crate::support::{in_project, read};

fn output(name: &str, input: &str) -> Vec<String> {
    in_project(&format!("programs/cours/{name}.algo"), input)
        .clean()
        .lines()
        .map(str::to_owned)
        .collect()
}

fn last_line(name: &str, input: &str) -> String {
    output(name, input).pop().unwrap()
}

/// Empty, single, ordered, reversed, equal and scattered values.
fn lists() -> Vec<Vec<i64>> {
    vec![
        vec![],
        vec![4],
        (1..20).collect(),
        (1..20).rev().collect(),
        vec![7; 9],
        (1..200).map(|i| i * i * 37 % 101 - 50).collect(),
    ]
}

fn typed(values: &[i64]) -> String {
    format!(
        "{}\n{}\n",
        values.len(),
        values
            .iter()
            .map(i64::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    )
}

fn sorted(values: &[i64]) -> Vec<i64> {
    let mut sorted = values.to_vec();
    sorted.sort();
    sorted
}

#[test]
fn sorts() {
    for name in ["tri-insertion", "tri-fusion", "tri-rapide"] {
        lists().iter().for_each(|values| {
            assert_eq!(
                last_line(name, &typed(values)),
                format!("{:?}", sorted(values)),
                "{name}"
            )
        });
    }
}

#[test]
fn binary_search() {
    let values: Vec<i64> = (0..7).map(|i| 2 * i).collect();
    for wanted in -1..14 {
        let expected = values
            .binary_search(&wanted)
            .map_or(format!("{wanted} est absent"), |at| {
                format!("{wanted} est en position {}", at + 1)
            });
        assert_eq!(
            last_line("dichotomie", &format!("{}{wanted}", typed(&values))),
            expected
        );
    }
}

#[test]
fn hanoi() {
    let mut pegs = [(1..=6).rev().collect::<Vec<u32>>(), vec![], vec![]];
    let moves = output("hanoi", "6");
    for line in &moves[1..] {
        let words: Vec<&str> = line.split(' ').collect();
        let peg = |word: &str| "ABC".find(word).unwrap();
        let disc = pegs[peg(words[3])].pop().unwrap();
        assert!(
            disc.to_string() == words[1]
                && pegs[peg(words[5])].last().is_none_or(|top| *top > disc)
        );
        pegs[peg(words[5])].push(disc);
    }
    assert_eq!((moves.len() - 1, pegs[2].len()), (63, 6));
}

#[test]
fn linked_list() {
    let shown = |values: &[i64]| {
        values
            .iter()
            .map(|value| format!("{value} → "))
            .collect::<String>()
            + "NIL"
    };
    for values in lists() {
        let (lines, mut rest) = (
            output("liste-chainee", &(typed(&values) + "7")),
            sorted(&values),
        );
        assert_eq!(lines[2], shown(&rest));
        rest.iter()
            .position(|value| *value == 7)
            .map(|at| rest.remove(at));
        assert_eq!(lines[4], shown(&rest));
    }
}

#[test]
fn search_tree() {
    fn height(values: &[i64]) -> usize {
        let side = |test: fn(&i64, &i64) -> bool| {
            height(
                &values
                    .iter()
                    .copied()
                    .filter(|value| test(value, &values[0]))
                    .collect::<Vec<_>>(),
            )
        };
        if values.is_empty() {
            0
        } else {
            1 + side(i64::lt).max(side(i64::gt))
        }
    }
    for values in lists() {
        let distinct = Vec::from_iter(BTreeSet::from_iter(&values));
        assert_eq!(
            output("arbre-de-recherche", &typed(&values))[2..],
            [
                format!("{distinct:?}"),
                format!("hauteur {}", height(&values))
            ]
        );
    }
}

#[test]
fn brackets() {
    for text in ["\n", "([]{()})", "([)]", "((", "())", "a(b[c]d)e", "]"] {
        let mut rest: String = text.chars().filter(|c| "()[]{}".contains(*c)).collect();
        (0..text.len())
            .for_each(|_| rest = rest.replace("()", "").replace("[]", "").replace("{}", ""));
        assert_eq!(
            last_line("parentheses", text),
            if rest.is_empty() {
                "équilibré"
            } else {
                "déséquilibré"
            },
            "{text}"
        );
    }
}

#[test]
fn maze() {
    let mut lines = output("labyrinthe", "");
    let (answer, width, mut cells) = (
        lines.pop().unwrap(),
        lines[0].len(),
        lines.concat().into_bytes(),
    );
    let (exit, mut steps) = (cells.iter().position(|cell| *cell == b'S').unwrap(), 0);
    while cells[exit] != b'D' && steps < cells.len() {
        let before = cells.clone();
        let floods = |at: &usize| {
            before[*at] != b'#'
                && [at - 1, at + 1, at - width, at + width]
                    .iter()
                    .any(|next| before[*next] == b'D')
        };
        (0..before.len())
            .filter(floods)
            .for_each(|at| cells[at] = b'D');
        steps += 1;
    }
    assert_eq!(answer, format!("La sortie est à {steps} pas"));
}

#[test]
fn word_counts() {
    let text = read("programs/cours/mots.txt").to_lowercase();
    let mut counts = HashMap::new();
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .for_each(|word| *counts.entry(word).or_insert(0) += 1);
    let expected: BTreeSet<String> = counts
        .iter()
        .map(|(word, count)| format!("{word} : {count}"))
        .collect();
    assert_eq!(BTreeSet::from_iter(output("mots", "")), expected);
}
