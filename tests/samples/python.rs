//! CPython, given a program's export, prints what `algo` prints.

use std::sync::{Arc, LazyLock};

use libtest_mimic::{Completion, Trial};

use crate::sample::Sample;
use crate::support::talk;

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Same,
    NotExported,
    /// With the reason.
    NotComparable(&'static str),
}

/// A test for each program, and one that enough of them were compared.
pub fn trials(group: &str, samples: &[Arc<Sample>], at_least: usize) -> Vec<Trial> {
    let (mut trials, mut outcomes) = (Vec::new(), Vec::new());
    for sample in samples.iter().cloned() {
        let name = format!("python::{}", sample.path);
        let outcome = Arc::new(LazyLock::new(move || compare(&sample)));
        outcomes.push(outcome.clone());
        trials.push(Trial::ignorable_test(name, move || {
            Ok(match **outcome {
                Outcome::Same => Completion::Completed,
                Outcome::NotExported => Completion::ignored_with("the export refuses it"),
                Outcome::NotComparable(reason) => Completion::ignored_with(reason),
            })
        }));
    }
    trials.push(Trial::test(
        format!("{group}::most_programs_export_to_python"),
        move || {
            let count = |wanted| {
                outcomes
                    .iter()
                    .filter(|outcome| ****outcome == wanted)
                    .count()
            };
            let exported = count(Outcome::Same);
            let comparable = exported + count(Outcome::NotExported);
            let is_enough = comparable >= at_least && exported * 100 >= comparable * 95;
            assert!(is_enough, "{exported} of {comparable} programs export");
            Ok(())
        },
    ));
    trials
}

/// It panics on a difference.
fn compare(sample: &Sample) -> Outcome {
    let workspace = sample.workspace();
    let ours = sample.run_in(&workspace);
    // What `check` says before the run holds for the Python too.
    let before = workspace.algo("check essai.algo", "").err;
    let warns_as_it_runs = ours
        .err
        .lines()
        .filter(|line| !line.contains("rien à exécuter"))
        .any(|line| line.starts_with("attention") && !before.contains(line));
    if ours.code != Some(0) || warns_as_it_runs {
        return Outcome::NotComparable("its run meets an error or a warning");
    }
    if sample.input.lines().any(holds_several_values) {
        return Outcome::NotComparable("a line of its input holds several values");
    }
    // No draw has this value, so any draw of an integer fails.
    if workspace
        .algo("essai.algo --seed 2 --draws -987654321", &sample.input)
        .out
        != ours.out
    {
        return Outcome::NotComparable("it draws at random");
    }
    let exported = workspace.algo("export python essai.algo -o essai.py", "");
    if exported.code != Some(0) {
        exported.fails(2, "ne peut pas être traduit");
        return Outcome::NotExported;
    }
    let theirs = talk(workspace.command("python3").arg("essai.py"), &sample.input);
    assert_eq!((theirs.err.as_str(), theirs.out), ("", ours.out));
    Outcome::Same
}

fn holds_several_values(line: &str) -> bool {
    line.contains(',')
        || line
            .split_once(' ')
            .is_some_and(|(first, _)| first.parse::<f64>().is_ok())
}
