//! What a release offered, and every later one must: flags, exit codes, reports and stored files.
//!
//! The files under `tests/released` are those of a release. Add to them, and never rewrite one.

use serde_json::Value;

use crate::support::{Said, Workspace, project, read};

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .shell(&format!(
            "cp -r '{}'/. .",
            project("tests/released/files").display()
        ))
        .clean();
    workspace
}

fn algo(arguments: &str, input: &str) -> Said {
    workspace().algo(arguments, input)
}

/// `shown` is a part of either output.
#[track_caller]
fn gives(arguments: &str, input: &str, code: i32, shown: &str) {
    let said = algo(arguments, input);
    let is_shown = said.out.contains(shown) || said.err.contains(shown);
    assert!(
        said.code == Some(code) && is_shown,
        "algo {arguments}: {said:?}"
    );
}

/// A later release may add keys, and nothing else.
fn keeps(released: &Value, now: &Value) -> bool {
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => released
            .iter()
            .all(|(key, value)| now.get(key).is_some_and(|now| keeps(value, now))),
        (Value::Array(released), Value::Array(now)) => {
            released.len() == now.len()
                && released
                    .iter()
                    .zip(now)
                    .all(|(released, now)| keeps(released, now))
        }
        _ => released == now,
    }
}

#[track_caller]
fn reports(arguments: &str, input: &str, code: i32, report: &str) {
    is_released_report(algo(arguments, input), code, report);
}

#[track_caller]
fn is_released_report(said: Said, code: i32, report: &str) {
    let released = read(format!("tests/released/reports/{report}"));
    assert_eq!(said.code, Some(code), "{said:?}");
    if report.ends_with(".csv") {
        assert_eq!(said.out, released);
    } else {
        assert!(
            keeps(&serde_json::from_str(&released).unwrap(), &said.json()),
            "{}",
            said.out
        );
    }
}

const GREEDY: &str = "t : tableau[1..1000000] de entier  t[1] ← 1  écrire t[1]";

#[test]
fn help_and_version() {
    for flag in ["--version", "-V"] {
        gives(flag, "", 0, concat!("algo ", env!("CARGO_PKG_VERSION")));
    }
    for command in [
        "", "run", "check", "explore", "trace", "debug", "test", "fmt", "export",
    ] {
        gives(
            &format!("{command} --help"),
            "",
            0,
            &format!("Usage : algo {command}"),
        );
        gives(&format!("{command} -h"), "", 0, "Usage");
        gives(&format!("{command} --inconnue"), "", 2, "--inconnue");
    }
}

#[test]
fn running() {
    for command in ["", "run"] {
        gives(
            &format!("{command} jeu.algo --draws 1"),
            "3\n",
            0,
            "=gagné 1.5\n",
        );
        gives(
            &format!("{command} ecueils.algo"),
            "0\n",
            1,
            "ecueils.algo:6:8",
        );
        gives(&format!("{command} faute.algo"), "", 2, "faute.algo:2:8");
        gives(&format!("{command} absent.algo"), "", 2, "absent.algo");
        gives(&format!("{command} -"), "écrire 6 * 7", 0, "42\n");
        gives(
            &format!("{command} -e écrire(RANDOM(1000)) --seed 7"),
            "",
            0,
            "661\n",
        );
        gives(
            &format!("{command} -i jeu.algo --draws 1"),
            "3\ngain * 100\n",
            0,
            "150\n",
        );
    }
}

#[test]
fn the_options_of_a_run() {
    for (command, commands) in [("run", ""), ("trace", ""), ("debug", "continuer\n")] {
        gives(
            &format!("{command} ecueils.algo --max-steps 50"),
            &format!("{commands}1\n"),
            1,
            "50 pas",
        );
        gives(
            &format!("{command} jeu.algo --draws 1 --seed 3"),
            &format!("{commands}3\n"),
            0,
            "gagné",
        );
        gives(
            &format!("{command} jeux/lecteur.algo"),
            commands,
            1,
            "--allow-dir",
        );
        gives(
            &format!("{command} jeux/lecteur.algo --allow-dir ailleurs"),
            commands,
            0,
            "bonjour",
        );
        Workspace::with(GREEDY)
            .algo(&format!("{command} essai.algo --max-memory 2"), commands)
            .fails(1, "2 Mo");
        gives(&format!("{command} faute.algo"), "", 2, "faute.algo:2:8");
    }
}

#[test]
fn the_repl_on_a_pipe() {
    gives("", "n ← 20\nn + 1\n", 0, "21\n");
    gives("", "1 / 0\n", 1, "division par zéro");
    gives("", "écrire inconnu\n", 2, "inconnu");
}

#[test]
fn checking() {
    assert_eq!(algo("check jeu.algo ecueils.algo", "").clean(), "");
    gives("check faute.algo", "", 2, "faute.algo:2:8");
    gives("check -", "inutile ← 1", 0, "inutile");
    reports(
        "check --json faute.algo jeu.algo absent.algo",
        "",
        2,
        "check.json",
    );
}

#[test]
fn exploring() {
    reports(
        "explore jeu.algo --inputs 0..1 --goal gagné --json",
        "",
        0,
        "explore.json",
    );
    reports(
        "explore ecueils.algo --inputs 0..2 --json",
        "",
        1,
        "explore-findings.json",
    );
    let cut_short = "explore sans-fin.algo --inputs 0,1 --first 5 --max-states 12 --json";
    reports(cut_short, "", 0, "explore-incomplete.json");
    gives(
        "explore ecueils.algo --inputs 1 --max-steps 50",
        "",
        0,
        "plus de 50 pas",
    );
    gives(
        "explore jeux/lecteur.algo --allow-dir ailleurs",
        "",
        0,
        "« bonjour »",
    );
    gives("explore jeu.algo", "", 2, "--inputs");
    assert!(
        Workspace::with(GREEDY)
            .algo("explore essai.algo --max-memory 2", "")
            .clean()
            .contains("2 Mo")
    );
}

#[test]
fn tracing() {
    for format in ["json", "csv"] {
        let trace = |options: &str| format!("trace {options} --format {format}");
        reports(
            &trace("jeu.algo --draws 1"),
            "3\n",
            0,
            &format!("trace.{format}"),
        );
        reports(
            &trace("ecueils.algo"),
            "0\n",
            1,
            &format!("trace-error.{format}"),
        );
        let cut_short = trace("jeu.algo --seed 1 --vars mise --max-rows 2");
        reports(&cut_short, "3\n", 0, &format!("trace-cut.{format}"));
    }
    gives("trace jeu.algo --format text", "3\n", 0, "│ mise │");
    gives("trace jeu.algo --format markdown", "3\n", 0, "| **3** |");
    gives("trace jeu.algo --vars absente", "", 2, "absente");
}

#[test]
fn marking_with_an_exercise_of_version_1() {
    // Its last case calls nothing of a copy's, and gave a point even to an empty one.
    gives("test version-1.toml copies/juste.algo", "", 1, "4.5 / 5.5");
    let upgraded = read("tests/released/files/version-1.toml")
        .replace("RANDOM(1000)", "double(RANDOM(1000)) div 2");
    let upgraded = workspace().and("version-1.toml", upgraded);
    let mark = |arguments: &str| upgraded.algo(&format!("test version-1.toml {arguments}"), "");
    is_released_report(mark("copies --format json"), 1, "test.json");
    is_released_report(mark("copies --format csv"), 1, "test.csv");
    assert!(
        mark("copies/juste.algo --format text")
            .clean()
            .contains("5.5 / 5.5")
    );
    let table = mark("copies/juste.algo copies/presque.algo --format markdown");
    assert!(
        table.code == Some(1) && table.out.contains("| 4.5 / 5.5 |"),
        "{table:?}"
    );
    gives(
        "test version-1.toml copies/juste.algo --max-steps 0",
        "",
        1,
        "0 pas",
    );
    gives("test jeu.algo copies", "", 2, "TOML");
    let said = workspace()
        .and("essai.algo", GREEDY)
        .algo("test version-1.toml essai.algo --max-memory 2", "");
    assert!(said.out.contains("2 Mo"), "{said:?}");
}

#[test]
fn formatting() {
    let workspace = workspace();
    assert_eq!(
        workspace.algo("fmt --check brouillon.algo", "").code,
        Some(1)
    );
    workspace.algo("fmt brouillon.algo jeu.algo", "").clean();
    assert_eq!(
        workspace.read("brouillon.algo"),
        "si vrai alors afficher 1 finsi\n"
    );
    workspace.algo("fmt --check brouillon.algo", "").clean();
    gives("fmt --normalize -", "afficher 1", 0, "écrire 1\n");
    gives("fmt -", "si 1 = 1 alors", 2, "jamais fermé");
}

#[test]
fn exporting() {
    for (format, part) in [
        ("python", "def double("),
        ("svg", "<svg "),
        ("mermaid", "flowchart TD"),
    ] {
        gives(&format!("export {format} jeu.algo"), "", 0, part);
        for flag in ["-o", "--output"] {
            let workspace = workspace();
            assert_eq!(
                workspace
                    .algo(&format!("export {format} jeu.algo {flag} sortie"), "")
                    .clean(),
                ""
            );
            assert!(workspace.read("sortie").contains(part));
        }
    }
    gives("export python faute.algo", "", 2, "faute.algo:2:8");
    gives("export pdf jeu.algo", "", 2, "pdf");
}
