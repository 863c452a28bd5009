//! Checks on the book's listings in `../shared`, which only CI has: `cargo test -- --ignored`.

use crate::support::{Workspace, in_project, read};

#[test]
#[ignore = "needs ../shared"]
fn our_games_print_what_the_listings_print() {
    for name in ["allumettes-deux-joueurs.algo", "allumettes-contre-pc.algo"] {
        for seed in 0..40 {
            let input: String = (0..60)
                .map(|turn| format!("{}\n", (turn * turn * 7 + seed * turn + seed) / 3 % 5))
                .collect();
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
        Workspace::with(text)
            .algo(
                "explore essai.algo --json --inputs 0..4 --goal mal --max-states 5000",
                "",
            )
            .json()
    };
    for report in [
        explore(listing.clone()),
        explore(listing.replace("16", "17")),
    ] {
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
