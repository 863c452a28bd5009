//! What a program wrote is saved however the process is told to end.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};

use crate::support::{ALGO, Workspace, spawn_piped};

/// Its warning tells the test that the file has been written to.
const START: &str = "ouvrir(f, \"o.txt\", \"w\")\nécrire(f, \"gardé\")\nt ← [1, 2]\nx ← t[1]\n";

fn started(workspace: &Workspace, launcher: &[&str]) -> Child {
    let mut command = workspace.command(launcher[0]);
    command.args(&launcher[1..]).arg("essai.algo");
    let mut child = spawn_piped(&mut command);
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("aide :")));
    child
}

fn send(signal: &str, child: &Child) {
    Workspace::new()
        .shell(&format!("kill -{signal} {}", child.id()))
        .clean();
}

/// Without closing its input, as `wait` would.
fn end_of(child: &mut Child) -> ExitStatus {
    let _input = child.stdin.take();
    child.wait().unwrap()
}

#[test]
fn files_are_saved_whatever_the_program_is_doing() {
    let activities = [
        "tant que vrai faire ftant",
        "tant que vrai faire écrire 1 ftant",
        "tant que vrai faire x ← 7^(10^6) ftant",
        "lire x",
    ];
    for activity in activities {
        for (signal, ending) in [
            ("TERM", (None, Some(15))),
            ("HUP", (None, Some(1))),
            ("INT", (Some(130), None)),
        ] {
            // `algo` leaves alone a SIGHUP that these tests were themselves started to ignore.
            if signal == "HUP" && Workspace::new().shell("kill -HUP $$").code.is_some() {
                continue;
            }
            let workspace = Workspace::with(format!("{START}{activity}"));
            let mut child = started(&workspace, &[ALGO]);
            send(signal, &child);
            let status = end_of(&mut child);
            assert_eq!(
                (status.code(), status.signal()),
                ending,
                "{signal} {activity}"
            );
            assert_eq!(workspace.read("o.txt"), "gardé\n", "{signal} {activity}");
        }
    }
}

#[test]
fn ctrl_c_keeps_its_code_when_it_also_ends_the_reader() {
    let workspace = Workspace::with(format!("{START}tant que vrai faire écrire 1 ftant"));
    let mut child = started(&workspace, &[ALGO]);
    send("INT", &child);
    drop(child.stdout.take());
    assert_eq!(end_of(&mut child).code(), Some(130));
}

#[test]
fn nohup_still_shields_a_run() {
    let workspace = Workspace::with(format!("{START}écrire fin_entrée()"));
    let mut child = started(&workspace, &["nohup", ALGO]);
    send("HUP", &child);
    assert!(child.wait().unwrap().success());
}
