//! The command in a real pseudo-terminal.

use std::process::Command;
use std::time::Duration;

use expectrl::process::unix::WaitStatus;
use expectrl::session::OsSession;
use expectrl::{Eof, Expect, Session};

use crate::support::{ALGO, Workspace, read};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const UP: &str = "\x1b[A";
/// The line editor turns bracketed paste on each time it starts to wait for a line.
const WAITS: &str = "\x1b[?2004h";

pub struct Terminal(OsSession);

impl Terminal {
    fn open(workspace: &Workspace, arguments: &str, has_colour: bool) -> Terminal {
        let mut command = workspace.command(ALGO);
        command
            .args(arguments.split_whitespace())
            .env("NO_COLOR", if has_colour { "" } else { "1" });
        Terminal::running(command)
    }

    pub fn running(command: Command) -> Terminal {
        let mut session = Session::spawn(command).unwrap();
        session.set_expect_timeout(Some(Duration::from_secs(60)));
        Terminal(session)
    }

    /// What came before it.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> String {
        String::from_utf8_lossy(
            self.0
                .expect(text)
                .unwrap_or_else(|error| panic!("{text:?}: {error}"))
                .before(),
        )
        .into_owned()
    }

    pub fn presses(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self
    }

    /// At the next prompt.
    #[track_caller]
    fn types(&mut self, keys: &str) -> &mut Self {
        self.sees(WAITS);
        self.presses(keys)
    }

    #[track_caller]
    pub fn ends_with(&mut self, code: i32) {
        self.0.expect(Eof).unwrap();
        assert!(
            matches!(self.0.get_process().wait().unwrap(), WaitStatus::Exited(_, found) if found == code)
        );
    }
}

#[test]
fn a_prompt_shows_before_reading_and_a_wrong_value_is_asked_again() {
    let workspace = Workspace::with(
        "entier n\nécrire \"Âge ? \" sans retour\nlire n\nécrire n + 1\nécrire 1 / 0",
    );
    for has_colour in [true, false] {
        let mut terminal = Terminal::open(&workspace, "essai.algo", has_colour);
        terminal.sees("Âge ? ");
        terminal.presses("dix\n").sees("n'est pas un entier");
        terminal.presses("1 2\n").sees("trop de valeurs");
        terminal.presses("41\n").sees("42");
        assert_eq!(
            terminal.sees("division par zéro").contains('\x1b'),
            has_colour
        );
        terminal.ends_with(1);
    }
}

#[test]
fn ctrl_c_ends_a_run_whatever_it_is_doing() {
    for work in [
        "tant que vrai faire ftant",
        "lire x",
        "tant que vrai faire x ← 7^1000000 ftant",
    ] {
        let workspace = Workspace::with(format!(
            "ouvrir(f, \"f.txt\", \"w\")\nécrire(f, 1)\nécrire \"parti\"\n{work}"
        ));
        let mut terminal = Terminal::open(&workspace, "essai.algo", false);
        terminal.sees("parti");
        terminal.presses(CTRL_C).ends_with(130);
    }
}

#[test]
fn ctrl_c_stops_a_loop_and_keeps_the_variables() {
    let workspace = Workspace::new();
    let mut terminal = Terminal::open(&workspace, "", false);
    terminal
        .types("n <- 6\r")
        .types("écrire n * 100  tant que vrai faire ftant\r")
        .sees("600\r\n");
    terminal.presses(CTRL_C).sees("interrompu");
    terminal
        .types("si n > 0 alors\r")
        .types(CTRL_C)
        .types("lire k\r")
        .types("7\r")
        .types("n * k\r")
        .sees("42\r\n");
    terminal.types(CTRL_D).ends_with(0);
}

#[test]
fn a_block_is_indented_and_recalled_whole_in_a_later_session() {
    let workspace = Workspace::new();
    let mut terminal = Terminal::open(&workspace, "", false);
    terminal
        .types("pour i de 7 à 7 faire\r")
        .types("")
        .sees("  ...   ");
    terminal
        .presses("écrire i * i\r")
        .types("fpour\r")
        .sees("49\r\n");
    terminal.types(":quitter\r").ends_with(0);
    assert!(
        workspace
            .read("allumette/historique")
            .contains("faire\\n  écrire i * i\\nfpour")
    );
    let mut terminal = Terminal::open(&workspace, "", false);
    terminal
        .types(UP)
        .presses(UP)
        .presses(" écrire 40 + i\r")
        .sees("49\r\n48\r\n");
}

#[test]
fn it_colours_and_completes() {
    let workspace = Workspace::new().and("mon jeu.algo", "allumettes ← 21");
    let mut terminal = Terminal::open(&workspace, "", true);
    terminal
        .types(":char\t mo\t\r")
        .types("ecri\t allum\t * 2")
        .sees("\x1b[1;35mécrire\x1b[0m");
    terminal.presses("\r").sees("42\r\n");
}

#[test]
fn a_pasted_game_is_run_whole() {
    let game = read("programs/allumettes-deux-joueurs.algo").replace('\n', "\r");
    for pasted in [format!("\x1b[200~{game}\x1b[201~\r"), game] {
        let workspace = Workspace::new();
        let mut terminal = Terminal::open(&workspace, "", false);
        terminal.types(&pasted);
        for left in [16, 13, 10, 7, 4, 1] {
            terminal.sees(&format!("Reste(nt) {left} allumette(s)\r\n"));
            terminal.types(if left == 1 { "1\r" } else { "3\r" });
        }
        terminal.sees("Bravo, joueur 1:");
    }
}

#[test]
fn the_debugger_reads_pauses_and_goes_back() {
    let workspace = Workspace::with("lire n\nécrire n * 2\ntant que vrai faire n ← n + 1 ftant");
    let mut terminal = Terminal::open(&workspace, "debug essai.algo", false);
    terminal.sees("→   1 │ lire n");
    terminal
        .types("\r")
        .types("21\r")
        .types("reculer\r")
        .types("continuer\r")
        .sees("42\r\n");
    terminal.presses(CTRL_C).sees("→   3 │");
    terminal.types("afficher n ≥ 21\r").sees("= vrai");
    terminal.types(CTRL_D).ends_with(0);
}

#[test]
fn a_long_search_shows_progress_and_can_be_stopped() {
    let workspace = Workspace::with("n ← 0\nrépéter n ← n + 1  lire x jusqu'à x = 0");
    let mut terminal = Terminal::open(
        &workspace,
        "explore essai.algo --inputs 0..1 --max-states 1000000000",
        false,
    );
    terminal.sees("états…");
    terminal
        .presses(CTRL_C)
        .sees("la recherche a été interrompue");
    terminal.ends_with(130);
}

#[test]
fn the_history_that_a_release_stored_is_recalled() {
    let workspace = Workspace::new().and(
        "allumette/historique",
        crate::support::read("tests/released/files/historique"),
    );
    Terminal::open(&workspace, "", false)
        .types(UP)
        .presses("\r")
        .sees("701\r\n702\r\n");
}

#[test]
fn a_game_shows_its_moves_and_asks_again() {
    let workspace = Workspace::with(read("programs/jeux/allumettes.algo"));
    let mut terminal = Terminal::open(&workspace, "essai.algo --pc 2 --set N=4", true);
    terminal.sees("\x1b[31m● ");
    terminal.sees("Joueur 1, à vous : 1, 2 ou 3");
    terminal.presses("9\r").sees("Recommencez");
    terminal.presses("?\r").sees("Conseil");
    terminal.presses("1\r").sees("joue : 3");
    terminal.sees("Le joueur 2 a gagné");
    terminal.ends_with(0);
}

const READS_KEYS: &str = "effacer_écran()\nécrire \"prêt\", touche()\n\
    répéter 2 fois\nrépéter attendre(0.01)  t ← touche() jusqu'à t ≠ \"\"\nécrire \"vu \", t\nfin répéter\n\
    écrire \"nom ?\"  lire nom  écrire majuscule(nom)";

fn press_keys_then_type_a_line(mut terminal: Terminal) {
    terminal.sees("\x1b[2Jprêt");
    terminal.presses(UP).sees("vu haut");
    terminal.presses("é").sees("vu é");
    terminal.sees("nom ?");
    // Only a terminal that edits lines again obeys the erasing key.
    terminal.presses("ax\x7fb\r").sees("AB");
    terminal.ends_with(0);
}

#[test]
fn keys_come_at_once_and_lines_come_again() {
    let workspace = Workspace::with(READS_KEYS);
    press_keys_then_type_a_line(Terminal::open(&workspace, "essai.algo", false));
}

#[test]
fn keys_come_at_once_in_python() {
    let workspace = Workspace::with(READS_KEYS);
    let code = workspace.algo("export python essai.algo", "").clean();
    let mut python = workspace.command("python3");
    python.args(["-c", &code]);
    press_keys_then_type_a_line(Terminal::running(python));
}

#[test]
fn after_a_wrong_value_the_whole_line_is_asked_again() {
    for declaration in ["", "entier a, b\n"] {
        let workspace = Workspace::with(format!(
            "{declaration}écrire \"?\"\nlire a, b\nécrire \"reste \", a mod b"
        ));
        let mut terminal = Terminal::open(&workspace, "essai.algo", false);
        terminal.sees("?");
        terminal.presses("12 et 18\r").sees("Recommencez");
        terminal.presses("20\r7\r").sees("reste 6");
        terminal.ends_with(0);
    }
}
