//! The command line, the streams and the exit codes.

use crate::support::{ALGO, Workspace, run, talk};

#[test]
fn a_program_runs_from_a_file_a_line_or_a_script() {
    let workspace = Workspace::with("#!/usr/bin/env algo\nécrire 6 * 7");
    assert_eq!(workspace.algo("run essai.algo", "").clean(), "42\n");
    assert_eq!(workspace.algo("-", "écrire 1").clean(), "1\n");
    assert_eq!(
        talk(workspace.command(ALGO).args(["-e", "écrire -1"]), "").clean(),
        "-1\n"
    );
    assert_eq!(
        workspace
            .shell("cp essai.algo script && chmod +x script && ./script")
            .clean(),
        "42\n"
    );
}

#[test]
fn help_and_usage_errors_are_french() {
    let workspace = Workspace::new();
    for command in [
        "", "run", "check", "explore", "trace", "debug", "test", "fmt", "export",
    ] {
        let help = workspace.algo(&format!("{command} --help"), "").clean();
        assert!(
            help.contains("Usage : algo")
                && help.contains("Affiche cette aide")
                && !help.contains("Print"),
            "{help}"
        );
    }
    assert_eq!(
        workspace.algo("--version", "").clean(),
        format!("algo {}\n", env!("CARGO_PKG_VERSION"))
    );
    workspace
        .algo("--sed 1", "")
        .fails(2, "vouliez-vous écrire « --seed »");
    workspace
        .algo("--seed x", "")
        .fails(2, "il faut un nombre entier");
    workspace.algo("check", "").fails(2, "il manque");
    workspace
        .algo("export pdf a.algo", "")
        .fails(2, "choisissez parmi python, svg, mermaid");
    workspace.algo("absent.algo", "").fails(2, "n'existe pas");
}

#[test]
fn a_refused_program_prints_nothing_and_a_failed_one_what_came_before() {
    let (refused, failed) = (
        run("écrire 1\nécrire (", ""),
        run("écrire 1\nécrire 1 / 0", ""),
    );
    assert_eq!((refused.code, refused.out.as_str()), (Some(2), ""));
    assert_eq!((failed.code, failed.out.as_str()), (Some(1), "1\n"));
    assert!(!failed.err.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    assert_eq!(
        Workspace::with("tant que vrai faire écrire 1 ftant")
            .shell("algo essai.algo | head -1")
            .clean(),
        "1\n"
    );
}

/// Xoshiro256++ seeded by SplitMix64, from their published definitions.
fn reference_numbers(mut seed: u64) -> impl Iterator<Item = u64> {
    let mut s = [0; 4].map(|_| {
        seed = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (seed ^ seed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    });
    std::iter::repeat_with(move || {
        let (result, t) = (
            s[0].wrapping_add(s[3]).rotate_left(23).wrapping_add(s[0]),
            s[1] << 17,
        );
        (s[2], s[3]) = (s[2] ^ s[0], s[3] ^ s[1]);
        s = [s[0] ^ s[3], s[1] ^ s[2], s[2] ^ t, s[3].rotate_left(45)];
        result
    })
}

#[test]
fn a_seed_always_gives_the_same_draws() {
    let workspace = Workspace::with("écrire RANDOM(1000), aléa(-5, 5), ent(aléa() * 2^53)");
    assert_eq!(
        workspace.algo("essai.algo --seed 1", "").clean(),
        "387 -5 902079143671134\n"
    );
    for seed in [0, 1, 42, u64::MAX] {
        let numbers: Vec<u64> = reference_numbers(seed).take(3).collect();
        let expected = format!(
            "{} {} {}\n",
            numbers[0] % 1000,
            (numbers[1] % 11) as i64 - 5,
            numbers[2] >> 11
        );
        assert_eq!(
            workspace
                .algo(&format!("essai.algo --seed {seed}"), "")
                .clean(),
            expected
        );
    }
}

#[test]
fn a_failed_run_gives_the_seed_that_replays_it() {
    let workspace = Workspace::with("écrire RANDOM(10^9)\nécrire 1 / 0");
    let first = workspace.algo("essai.algo", "");
    let seed = first.err.split("--seed").nth(1).unwrap();
    assert_eq!(
        workspace.algo(&format!("essai.algo --seed {seed}"), "").out,
        first.out
    );
}

#[test]
fn draws_can_be_imposed() {
    let workspace = Workspace::with("écrire RANDOM(3), aléa(-2, 2)");
    assert_eq!(
        workspace.algo("run essai.algo --draws 2,-1", "").clean(),
        "2 -1\n"
    );
    workspace
        .algo("run essai.algo --draws 3", "")
        .fails(1, "va de 0 à 2");
}

#[test]
fn typed_lines_stand_in_for_the_input() {
    let workspace = Workspace::with("lire a, b\nlire mot\nécrire a + b, mot");
    let said = workspace.shell("echo 9 | algo essai.algo --typed '-1 3' --typed été");
    assert_eq!(said.clean(), "2été\n");
    workspace
        .algo("run essai.algo --typed 1", "2\nmot\n")
        .fails(1, "essai.algo:1");
    workspace.algo("--typed 1", "").fails(2, "il manque");
}
