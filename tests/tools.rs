//! The tools as another front end would use them: on texts in memory, with no command.

use std::path::Path;
use std::rc::Rc;

use allumette::tools::debug::{self, FrontEnd, Move, Pause, Status};
use allumette::tools::files::Memory;
use allumette::tools::{
    Compiled, Diagnostic, Draws, Input, Limits, Output, ReadsOnly, Run, Sources, Span, Typist,
    World, check, compile, grade, run, trace,
};
use serde_json::{Value, json};

/// Keeps the output, and answers 3 to everything.
#[derive(Default)]
struct Page {
    output: String,
    questions: usize,
}

impl World for Page {
    fn draws(&mut self) -> &mut dyn Draws {
        self
    }
}

impl Output for Page {
    fn write(&mut self, text: &str, _: Span) -> Run<()> {
        self.output += text;
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        panic!("{}", warning.message);
    }
}

impl Input for Page {
    fn read_line(&mut self, _: Span) -> Run<Option<String>> {
        self.questions += 1;
        Ok(Some("3".to_owned()))
    }
}

impl Typist for Page {}

impl Draws for Page {
    fn draw(&mut self, _: i64, _: i64, _: Span) -> Run<i64> {
        self.questions += 1;
        Ok(3)
    }

    fn draw_real(&mut self, _: Span) -> Run<f64> {
        Ok(0.3)
    }
}

impl ReadsOnly for Page {}

fn in_memory(tabs: &[(&str, &str)]) -> Rc<Memory> {
    let mut files = Memory::default();
    tabs.iter()
        .for_each(|(path, text)| files.insert(path, *text));
    Rc::new(files)
}

/// The first tab is the program.
fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    allumette::tools::limits::on_deep_stack(work).unwrap()
}

fn compiled(tabs: &[(&str, &str)]) -> Compiled {
    let (name, text) = tabs[0];
    compile(name, Some(Path::new(name)), text, in_memory(tabs))
}

fn played(tabs: &[(&str, &str)]) -> Page {
    with_deep_stack(|| {
        let (compiled, mut page) = (compiled(tabs), Page::default());
        assert!(
            compiled.first_error().is_none(),
            "{:?}",
            compiled.first_error()
        );
        assert!(
            run::run(&compiled, &mut page, Limits::default())
                .outcome
                .is_ok()
        );
        page
    })
}

fn first_problem(tabs: &[(&str, &str)]) -> Value {
    with_deep_stack(|| json!(check::problems(&compiled(tabs))[0]))
}

#[test]
fn imports_come_from_memory_each_beside_its_importer_and_once() {
    let page = played(&[
        (
            "jeu.algo",
            "importer \"lib/a.algo\"\nimporter \"./b.algo\"\nécrire triple(K)",
        ),
        (
            "lib/a.algo",
            "importer \"../b.algo\"\nfonction triple(n) retourner 3 * n fin fonction",
        ),
        ("b.algo", "constante K = 4"),
    ]);
    assert_eq!(page.output, "12\n");
}

#[test]
fn memory_has_no_way_to_the_disk() {
    let problem = first_problem(&[("jeu.algo", "importer \"tests/language/core/integers.algo\"")]);
    assert!(
        problem["message"]
            .as_str()
            .unwrap()
            .contains("n'existe pas"),
        "{problem}"
    );
}

#[test]
fn a_problem_is_placed_in_its_own_tab() {
    let main = ("a.algo", "importer \"b.algo\"");
    let problem = first_problem(&[main, ("b.algo", "\nconstante K = )")]);
    assert_eq!(
        (&problem["file"], &problem["line"]),
        (&json!("b.algo"), &json!(2))
    );
    let cycle = first_problem(&[main, ("b.algo", "importer \"a.algo\"")]);
    assert!(
        cycle.to_string().contains("a.algo → b.algo → a.algo"),
        "{cycle}"
    );
}

#[test]
fn an_update_draws_its_place_once() {
    let page = played(&[(
        "dé.algo",
        "t : tableau[1..6] de entier\nremplir(t, 0)\nt[aléa(1, 6)] += 1\nécrire t",
    )]);
    assert_eq!(
        (page.output.as_str(), page.questions),
        ("[0, 0, 1, 0, 0, 0]\n", 1)
    );
}

/// Makes its moves in turn, and keeps the frames of each pause.
struct Inspector {
    page: Page,
    moves: std::vec::IntoIter<Move>,
    pauses: Vec<Value>,
}

impl FrontEnd for Inspector {
    fn world(&mut self) -> &mut dyn World {
        &mut self.page
    }

    fn on_pause(&mut self, pause: &mut Pause) -> Move {
        assert!(matches!(pause.status, Status::Running));
        self.pauses
            .push(json!({ "calls": pause.calls(10), "main": pause.main_frame() }));
        self.moves.next().unwrap_or(Move::Quit)
    }
}

#[test]
fn the_debugger_gives_frames_and_goes_back_without_asking_again() {
    let text = "fonction f(n : entier)\n  si n = 2 alors\n    retourner 1\n  fsi\n  retourner f(n - 1)\n\
                fin fonction\nlire x\ny ← f(x)";
    let steps = |count: u64| count.try_into().unwrap();
    let moves = vec![
        Move::Steps(steps(5)),
        Move::Back(steps(1)),
        Move::Steps(steps(1)),
    ];
    let mut inspector = Inspector {
        page: Page::default(),
        moves: moves.into_iter(),
        pauses: vec![],
    };
    with_deep_stack(|| {
        debug::debug(
            &compiled(&[("f.algo", text)]),
            Limits::default(),
            &mut inspector,
        )
    });

    let place =
        |line: u32, column: u32| json!({ "file": "f.algo", "line": line, "column": column });
    let call = |n: &str, place: Value| {
        let variable = json!({ "name": "n", "declared_type": "entier", "value": n });
        json!({ "routine": "f", "arguments": [n], "place": place, "variables": [variable] })
    };
    let main = json!({
        "routine": null,
        "arguments": [],
        "place": place(8, 5),
        "variables": [
            { "name": "x", "declared_type": null, "value": "3" },
            { "name": "y", "declared_type": null, "value": null },
        ],
    });
    let calls = [call("2", place(3, 5)), call("3", place(5, 13))];
    assert_eq!(inspector.pauses[1], json!({ "calls": calls, "main": main }));
    assert_eq!(inspector.pauses[2]["calls"][0]["place"], place(2, 6));
    assert_eq!(inspector.pauses[3], inspector.pauses[1]);
    assert_eq!(inspector.page.questions, 1);
}

#[test]
fn a_trace_is_data() {
    let report = with_deep_stack(|| {
        let compiled = compiled(&[("a.algo", "lire n\nécrire 2 * n")]);
        let columns = trace::Columns::named(&compiled, &[]).ok().unwrap();
        json!(
            trace::trace(
                &compiled,
                columns,
                trace::Rows::All,
                10,
                &mut Page::default(),
                Limits::default()
            )
            .0
        )
    });
    assert_eq!(report["columns"], json!(["n"]));
    assert_eq!(report["rows"][0]["read"], json!(["3"]));
    assert_eq!(report["rows"][1]["written"], "6\n");
}

#[test]
fn a_copy_is_marked_from_memory() {
    let exercise =
        "version = 1\n[[cas]]\nentrees = [2]\nattendu = 4\n[[cas]]\nentrees = [3]\nattendu = 9";
    let mark = with_deep_stack(|| {
        let exercise =
            grade::read_exercise(&Sources::default().add("e.toml", None, exercise)).unwrap();
        let files = in_memory(&[("deux.algo", "constante DEUX = 2")]);
        let copy = "importer \"deux.algo\"\nlire n\nécrire DEUX * n";
        let copy = grade::Copy {
            name: "zoé.algo",
            path: Path::new("zoé.algo"),
            text: copy,
            files,
        };
        json!(exercise.grade(&copy, &[], grade::LIMITS))
    });
    assert_eq!(
        (&mark["points"], &mark["total"]),
        (&json!(1.0), &json!(2.0))
    );
    assert_eq!(mark["cases"][1]["passed"], false);
}

#[test]
fn a_command_for_windows_keeps_each_word_whole() {
    use allumette::tools::shell::Shell;
    let line = |word: &str| Shell::Windows.command(&["algo".to_owned(), word.to_owned()]);
    assert_eq!(line(r"C:\jeux\été.algo"), r"algo C:\jeux\été.algo");
    for word in ["a b", "1,2", "#2", "a&b", "l'eau", "-a.b"] {
        assert_eq!(line(word), format!("algo \"{word}\""));
    }
    assert_eq!(line("$(calc) l’a'"), "& algo '$(calc) l’’a'''");
    assert_eq!(line("%PATH%"), "& algo '%PATH%'");
}
