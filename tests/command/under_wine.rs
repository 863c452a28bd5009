//! `algo.exe` in Wine's console. `.ci/windows` runs these, with its path in `ALGO_EXE`.

use std::process::Command;

use crate::support::{Workspace, project};
use crate::terminal::Terminal;

const PAUSE: &str = "fermer";

fn wine(workspace: &Workspace, arguments: &[&str]) -> Command {
    let mut command = workspace.command("sh");
    // Wine sets the terminal only after the first prompt, which is too late for keys that come at once.
    command.args(["-c", "stty raw; exec wine \"$@\"", "sh"]);
    command
        .args(arguments)
        .env_remove("XDG_STATE_HOME")
        .env_remove("TERM");
    command
}

fn exe() -> String {
    std::env::var("ALGO_EXE").unwrap()
}

/// As Windows sees it.
fn whole_path(path: &std::path::Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

#[test]
#[ignore = "needs Wine"]
fn a_dropped_file_keeps_its_window_open_and_a_command_does_not() {
    let workspace = Workspace::with("écrire \"prêt\"\nlire mot\nécrire longueur(mot) * 111");
    let dropped = whole_path(&workspace.path("essai.algo"));
    let mut terminal = Terminal::running(wine(&workspace, &[&exe(), &dropped]));
    terminal.sees("prêt");
    terminal.presses("été\r").sees("333");
    terminal.sees(PAUSE);
    terminal.presses("\r").ends_with(0);

    let line = format!(
        "{} {dropped} --typed a & {0} {dropped} & echo FINI",
        whole_path(exe().as_ref())
    );
    let mut terminal = Terminal::running(wine(&workspace, &["cmd", "/c", &line]));
    terminal.sees("111");
    terminal.sees("prêt");
    assert!(!terminal.presses("ab\r").sees("FINI").contains(PAUSE));
}

#[test]
#[ignore = "needs Wine"]
fn a_game_hears_keys() {
    let workspace = Workspace::with(
        "écrire \"prêt\"\nlire x\nécrire 6 * 7\nrépéter\nattendre(0,01)\nk ← touche()\nsi k ≠ \"\" alors écrire \"<\", k, \">\" fsi\njusqu'à k = \"q\"",
    );
    let mut terminal = Terminal::running(wine(&workspace, &[&exe(), "essai.algo"]));
    terminal.sees("prêt");
    // Wine listens to the keyboard only once a program has waited for it.
    terminal.presses("1\r").sees("42");
    terminal.presses("\x1b[A").sees("<haut>");
    terminal.presses("q").ends_with(0);
}

#[test]
#[ignore = "needs Wine"]
fn the_released_history_moves_under_localappdata() {
    let released = std::fs::read(project("tests/released/files/historique")).unwrap();
    let workspace = Workspace::new().and(".local/state/allumette/historique", &released);
    let (home, exe) = (whole_path(&workspace.path("")), whole_path(exe().as_ref()));
    let line = format!("set USERPROFILE={home}& set LOCALAPPDATA={home}données& {exe}");
    let mut terminal = Terminal::running(wine(&workspace, &["cmd", "/c", &line]));
    terminal.sees("algo>");
    terminal.presses("6*7\r").sees("42");
    terminal.sees("algo>");
    terminal.presses("\x04").ends_with(0);
    let kept = std::fs::read(workspace.path("données/allumette/historique")).unwrap();
    assert_eq!(kept, [&released[..], b"6*7\n"].concat());
}

#[test]
#[ignore = "needs Wine"]
fn an_error_has_colours() {
    let workspace = Workspace::with("écrire 1 / 0");
    let mut terminal = Terminal::running(wine(&workspace, &[&exe(), "essai.algo"]));
    terminal.sees("\x1b[1;31merreur");
    terminal.ends_with(1);
}
