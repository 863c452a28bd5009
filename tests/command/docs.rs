//! The manual's examples run.
//!
//! A block marked `algo` is a program, saved under the name that follows the word,
//! or as `essai.algo`.
//! It must be accepted. A block marked `toml` is saved likewise. In a block marked `console`, each
//! line that starts with `$ ` is run, and must print the lines under it; `…` stands for any lines.
//! A block marked `repl` is typed into the REPL.

use crate::support::{Workspace, files, project, read};

fn check_session(workspace: &Workspace, block: &str) {
    for exchange in format!("\n{block}").split("\n$ ").skip(1) {
        let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let out = workspace.shell(&format!("({command}) 2>&1")).out;
        let (mut rest, pieces) = (
            out.as_str(),
            expected.trim_end().split("…\n").collect::<Vec<_>>(),
        );
        for (index, piece) in pieces.iter().enumerate() {
            let piece = piece.strip_suffix("\n…").unwrap_or(piece);
            let at = rest
                .find(piece)
                .filter(|at| index > 0 || *at == 0)
                .unwrap_or_else(|| panic!("$ {command}\n{out}"));
            rest = &rest[at + piece.len()..];
        }
        assert!(
            rest.trim().is_empty() || expected.trim_end().ends_with("\n…"),
            "$ {command}\n{out}"
        );
    }
}

#[test]
fn every_example_runs() {
    for page in files("docs", "md")
        .into_iter()
        .chain([project("README.md")])
    {
        let mut workspace = Workspace::new();
        workspace
            .shell(&format!("cp -r '{}' .", project("programs").display()))
            .clean();
        for block in read(&page).split("```").skip(1).step_by(2) {
            let (info, text) = block.split_once('\n').unwrap();
            match info.split_once(' ').unwrap_or((info, "essai.algo")) {
                ("algo", name) => {
                    workspace = workspace.and(name, text);
                    let said = workspace.algo(&format!("check {name}"), "");
                    assert!(
                        said.code == Some(0) || name.starts_with("faute"),
                        "{}: {said:?}",
                        page.display()
                    );
                }
                ("toml", name) => workspace = workspace.and(name, text),
                ("repl", _) => {
                    let is_typed =
                        |line: &&str| line.starts_with("algo> ") || line.starts_with("  ... ");
                    let (typed, shown): (Vec<&str>, Vec<&str>) =
                        text.split_inclusive('\n').partition(is_typed);
                    assert_eq!(
                        workspace
                            .algo("", typed.iter().map(|line| &line[6..]).collect::<String>())
                            .clean(),
                        shown.concat()
                    );
                }
                ("console", _) => check_session(&workspace, text),
                _ => {}
            }
        }
    }
}

#[test]
fn the_chart_in_the_readme_is_current() {
    assert_eq!(
        read("docs/allumettes.svg"),
        crate::support::in_project("export svg programs/allumettes-contre-pc.algo", "").clean()
    );
}
