//! The crate's public items, as a program written against a release uses them.

use allumette::{Diagnostic, Host, Program};

/// With only the two methods that a host must have.
#[derive(Default)]
struct Plain {
    output: String,
    inputs: Vec<String>,
}

impl Host for Plain {
    fn write(&mut self, text: &str) {
        self.output += text;
    }

    fn read_line(&mut self) -> Option<String> {
        self.inputs.pop()
    }
}

#[derive(Default)]
struct Impatient {
    warnings: Vec<Diagnostic>,
}

impl Host for Impatient {
    fn write(&mut self, _: &str) {}

    fn read_line(&mut self) -> Option<String> {
        None
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }

    fn should_stop(&mut self) -> bool {
        !self.warnings.is_empty()
    }
}

fn compiled(text: &str) -> Program {
    Program::compile("essai.algo", text).unwrap()
}

fn errors(text: &str) -> Vec<Diagnostic> {
    Program::compile("essai.algo", text).err().unwrap()
}

#[test]
fn a_program_runs_again_with_the_same_draws() {
    let program = compiled("lire n\nécrire 2 * n, RANDOM(1000)");
    for _ in 0..2 {
        let mut host = Plain {
            inputs: vec!["21".to_owned()],
            ..Plain::default()
        };
        program.run(&mut host, 7).unwrap();
        assert_eq!(host.output, "42 661\n");
    }
}

#[test]
fn a_diagnostic_has_its_place_its_words_and_a_drawing() {
    let found = errors("été ← 1\nécrire été, étté");
    let Diagnostic {
        is_error,
        line,
        column,
        message,
        hint,
        ..
    } = found[0].clone();
    let place: (usize, usize) = (line, column);
    assert_eq!((is_error, place), (true, (2, 13)));
    assert!(message.contains("étté") && hint.unwrap().contains("été"));
    let error: Box<dyn std::error::Error + Send + Sync> = found[0].clone().into();
    assert!(error.to_string().contains("essai.algo:2:13"));
}

#[test]
fn warnings_do_not_keep_a_program_from_running() {
    let warnings: Vec<Diagnostic> = compiled("inutile ← 1").warnings();
    assert_eq!((warnings.len(), warnings[0].is_error), (1, false));
}

#[test]
fn an_error_ends_the_run_and_keeps_its_output() {
    let mut host = Plain::default();
    let error: Diagnostic = compiled("écrire 1\nlire n\nécrire n")
        .run(&mut host, 1)
        .unwrap_err();
    assert_eq!((error.line, host.output.as_str()), (2, "1\n"));
}

#[test]
fn a_host_hears_warnings_and_can_stop_a_run() {
    let mut host = Impatient::default();
    compiled("entier n\ntant que vrai faire n ← 1 / 2 ftant")
        .run(&mut host, 1)
        .unwrap();
    assert_eq!((host.warnings.len(), host.warnings[0].line), (1, 2));
}

#[test]
fn no_file_can_be_reached() {
    assert!(
        errors("importer \"Cargo.toml\"")[0]
            .message
            .contains("aucun fichier")
    );
    let error = compiled("ouvrir(f, \"Cargo.toml\", \"r\")")
        .run(&mut Plain::default(), 1)
        .unwrap_err();
    assert!(error.message.contains("aucun fichier"));
}
