//! Checks on `../shared`, which only CI has: `cargo test -- --ignored`.

use crate::support::{Desk, Sample, in_project, project, read};
use crate::{flowchart, format, python};

/// A program without an input of its own gets a few small numbers.
fn corpus() -> impl Iterator<Item = Sample> {
    let manifest = read("../shared/corpus/MANIFEST.tsv");
    let rows: Vec<Vec<String>> =
        manifest.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect();
    rows.into_iter().map(|row| {
        let input = if row[3].is_empty() {
            "3\n5\n2\n7\n1\n4\n".repeat(9) + "0\n"
        } else {
            row[3].replace("\\n", "\n")
        };
        Sample::new(&project("../shared/corpus").join(&row[0]), input)
    })
}

#[test]
#[ignore = "needs ../shared"]
fn real_programs_are_formatted_and_drawn() {
    let parsed = corpus().filter(format::check_sample).inspect(flowchart::check_sample).count();
    assert!(parsed > 160, "{parsed}");
}

#[test]
#[ignore = "needs ../shared"]
fn real_programs_print_the_same_in_python() {
    python::check_all(corpus(), 130);
}

#[test]
#[ignore = "needs ../shared"]
fn our_games_print_what_the_listings_print() {
    for name in ["allumettes-deux-joueurs.algo", "allumettes-contre-pc.algo"] {
        for seed in 0..40 {
            let input: String =
                (0..60).map(|turn| format!("{}\n", (turn * turn * 7 + seed * turn + seed) / 3 % 5)).collect();
            let [ours, theirs] = ["programs", "../shared/book"]
                .map(|folder| in_project(&format!("{folder}/{name} --seed {seed}"), &input));
            assert_eq!((ours.code, ours.out), (theirs.code, theirs.out));
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_listing_is_explored() {
    let listing = read("../shared/book/allumettes-contre-pc.algo");
    let explore = |text: String| {
        Desk::with(text)
            .algo("explore essai.algo --json --inputs 0..4 --goal mal --max-states 5000", "")
            .json()
    };
    for report in [explore(listing.clone()), explore(listing.replace("16", "17"))] {
        assert!(
            report["complete"] == true
                && report["chance"] == 0.5
                && report["endings"].as_array().unwrap().len() == 2,
            "{report}"
        );
    }
    assert_eq!(
        explore(listing.replace(" et (NAll£N)", ""))["long_path"]["growing"],
        serde_json::json!(["N", "i"])
    );
}
