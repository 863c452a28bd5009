//! What a program writes stays text in every report.

use crate::support::Workspace;

#[test]
fn no_report_or_error_holds_a_control_character() {
    let text = "s ← car(27) & \"[2J\" & car(155) & car(7) & car(13) & car(8238) & \"x\"";
    let endings = [
        "",
        "x ← entier(s)",
        "d : dictionnaire  x ← d[s]",
        "x ← s < [1]",
        "ouvrir(f, s, \"r\")",
        "x ← \"\x1b[2J\" - 1",
        "\x1b",
    ];
    let commands = [
        "check NAME",
        "check NAME --json",
        "trace NAME",
        "trace NAME --format markdown",
        "trace NAME --format csv",
        "trace NAME --format json",
        "explore NAME --goal x",
        "explore NAME --json",
        "test ex.toml NAME",
        "test ex.toml .",
        "test ex.toml . --format csv",
        "test ex.toml . --format markdown",
        "test ex.toml . --format json",
        "export svg NAME",
        "export mermaid NAME",
        "export python NAME",
    ];
    let name = if cfg!(unix) {
        "a\x1b[2J.algo"
    } else {
        "a.algo"
    };
    let is_clean = |text: &str| {
        !text
            .replace("\r\n", "")
            .contains(['\x1b', '\u{9B}', '\x07', '\r', '\u{202E}'])
    };
    for ending in endings {
        let workspace = Workspace::new()
            .and("ex.toml", "[[cas]]\nattendu = [1]")
            .and(name, format!("{text}\nécrire s\n{ending}"));
        for command in commands {
            let said = workspace.algo(&command.replace("NAME", name), "");
            assert!(
                is_clean(&said.out) && is_clean(&said.err),
                "{command}: {said:?}"
            );
        }
        let workspace = workspace.and(name, format!("{text}\n{ending}"));
        let sessions = [
            ("", ""),
            ("debug", "surveiller s\nc\nvars\ns\nliste\npile\nc\n"),
            ("-i", "s\n[s]\n:vars\n"),
        ];
        for (command, typed) in sessions {
            let said = workspace.algo(&format!("{command} {name}"), typed);
            assert!(
                is_clean(&said.out) && is_clean(&said.err),
                "{command}: {said:?}"
            );
        }
    }
}

#[test]
fn a_spreadsheet_reads_numbers_as_numbers_and_texts_as_texts() {
    let fields = [
        ("-5", "-5"),
        ("-2.5", "-2,5"),
        ("1e-07", "1e-07"),
        ("1/2", "'1/2"),
        ("3-4", "'3-4"),
        ("12:30", "'12:30"),
        ("3 mars", "'3 mars"),
        ("007", "'007"),
        ("-1+2", "'-1+2"),
        ("=A1", "'=A1"),
        ("3 pommes", "3 pommes"),
    ];
    for (written, field) in fields {
        let table = Workspace::with(format!("écrire \"{written}\""))
            .algo("trace essai.algo --format csv", "")
            .clean();
        assert!(table.ends_with(&format!(";{field}\r\n")), "{table}");
    }
}
