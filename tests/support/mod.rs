//! Text in, what the command said out.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub const ALGO: &str = env!("CARGO_BIN_EXE_algo");

#[derive(Debug)]
pub struct Said {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Said {
    /// The output of a run that said nothing else.
    #[track_caller]
    pub fn clean(self) -> String {
        assert_eq!(
            (self.code, self.err.as_str()),
            (Some(0), ""),
            "{}",
            self.out
        );
        self.out
    }

    #[track_caller]
    pub fn fails(&self, code: i32, text: &str) {
        assert!(
            self.code == Some(code) && self.err.contains(text),
            "expected {code} and {text:?}: {self:?}"
        );
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

/// A folder to run in, which is also the home folder.
pub struct Workspace(TempDir);

impl Default for Workspace {
    fn default() -> Self {
        Workspace::new()
    }
}

impl Workspace {
    pub fn new() -> Workspace {
        Workspace(TempDir::new().unwrap())
    }

    /// With `essai.algo`.
    pub fn with(program: impl AsRef<[u8]>) -> Workspace {
        Workspace::new().and("essai.algo", program)
    }

    pub fn and(self, name: &str, content: impl AsRef<[u8]>) -> Workspace {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let folders = std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect::<Vec<_>>();
        let folders = std::env::join_paths(
            Path::new(ALGO)
                .parent()
                .into_iter()
                .chain(folders.iter().map(PathBuf::as_path)),
        );
        command
            .current_dir(self.0.path())
            .env("PATH", folders.unwrap())
            .env("XDG_STATE_HOME", self.0.path());
        command
            .env("TERM", "xterm")
            .env("PYTHONUTF8", "1")
            .env_remove("NO_COLOR");
        command
    }

    /// The arguments are split at spaces.
    pub fn algo(&self, arguments: &str, input: impl AsRef<[u8]>) -> Said {
        talk(self.command(ALGO).args(arguments.split_whitespace()), input)
    }

    pub fn shell(&self, line: &str) -> Said {
        talk(self.command("sh").args(["-c", line]), "")
    }
}

pub fn spawn_piped(command: &mut Command) -> Child {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

pub fn talk(command: &mut Command, input: impl AsRef<[u8]>) -> Said {
    let mut child = spawn_piped(command);
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program need not read it all.
    let feeder = std::thread::spawn(move || _ = pipe.write_all(&input));
    let done = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Said {
        code: done.status.code(),
        out: text(&done.stdout),
        err: text(&done.stderr),
    }
}

pub fn run(program: &str, input: &str) -> Said {
    Workspace::with(program).algo("essai.algo", input)
}

/// In the project's own folder.
pub fn in_project(arguments: &str, input: &str) -> Said {
    talk(
        Command::new(ALGO)
            .current_dir(project(""))
            .args(arguments.split_whitespace()),
        input,
    )
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&std::fs::read(project("").join(path)).unwrap()).into_owned()
}

/// At any depth, in order.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let (mut found, mut pending) = (Vec::new(), vec![project(folder)]);
    while let Some(path) = pending.pop() {
        match path.read_dir() {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => found.extend(
                Some(path).filter(|path| path.extension().is_some_and(|end| end == extension)),
            ),
        }
    }
    found.sort();
    assert!(!found.is_empty(), "nothing in {folder}");
    found
}

/// The lines that start with `mark`, such as `//<` for input and `//>` for output.
pub fn marked(text: &str, mark: &str) -> String {
    text.lines()
        .filter_map(|line| line.strip_prefix(mark))
        .map(|line| line.strip_prefix(' ').unwrap_or(line).to_owned() + "\n")
        .collect()
}
