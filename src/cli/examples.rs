//! `algo exemples`: the programs that come with the command.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use allumette::tools::files::explain;
use allumette::tools::shell::Shell;
use allumette::tools::text::{counted, visible};
use include_dir::{Dir, include_dir};

use super::{CommandResult, Exit, Refusal, screen};

static PROGRAMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/programs");
const FIRST_GAME: &str = "allumettes-contre-pc.algo";

type Example = include_dir::File<'static>;

pub fn examples(folder: Option<&Path>) -> CommandResult {
    let report = match folder {
        Some(folder) => write_all(folder)?,
        None => list(),
    };
    screen::print(&visible(&report)).map(|()| Exit::Done)
}

/// A folder's files come before its folders.
fn files(folder: &Dir<'static>) -> Vec<&'static Example> {
    folder
        .files()
        .chain(folder.dirs().flat_map(files))
        .collect()
}

fn list() -> String {
    let mut programs = files(&PROGRAMS);
    programs.retain(|file| file.path().extension().is_some_and(|end| end == "algo"));
    let name = |file: &Example| file.path().display().to_string();
    let width = programs
        .iter()
        .map(|file| name(file).len())
        .max()
        .unwrap_or(0);
    let lines = programs
        .iter()
        .map(|file| format!("{:width$}  {}\n", name(file), title(file)));
    lines.collect::<String>() + "\n« algo exemples DOSSIER » les écrit dans ce dossier.\n"
}

/// The start of its first comment.
fn title(file: &'static Example) -> &'static str {
    let first_line = file.contents_utf8().and_then(|text| text.lines().next());
    let comment = first_line
        .unwrap_or_default()
        .trim_start_matches(['/', ' ']);
    let ends = [" : ", ". "]
        .into_iter()
        .filter_map(|end| comment.find(end));
    comment[..ends.min().unwrap_or(comment.len())].trim_end_matches('.')
}

fn write_all(folder: &Path) -> Result<String, Refusal> {
    let (mut report, mut written, mut already_there) = (String::new(), 0, 0);
    for file in files(&PROGRAMS) {
        let path = folder.join(file.path().components().collect::<PathBuf>());
        let refusal = |path: &Path, cause: &str| {
            Refusal::new(format!(
                "impossible d'écrire dans « {} » : {cause}",
                path.display()
            ))
        };
        let parent = path.parent().unwrap_or(folder);
        if let Some(taken) = parent.ancestors().find(|each| each.is_file()) {
            return Err(refusal(taken, "c'est un fichier, et non un dossier"));
        }
        fs::create_dir_all(parent).map_err(|error| refusal(parent, &explain(&error)))?;
        match write_new(&path, file.contents()) {
            Ok(()) => written += 1,
            Err(error) if error.kind() == ErrorKind::AlreadyExists || path.exists() => {
                already_there += 1;
                if !path.is_file() || fs::read(&path).is_ok_and(|own| own != file.contents()) {
                    report += &format!(
                        "{} est laissé tel quel : il diffère de l'exemple\n",
                        path.display()
                    );
                }
            }
            Err(error) => return Err(refusal(&path, &explain(&error))),
        }
    }
    let plural = if written > 1 { "s" } else { "" };
    report += &format!(
        "{} écrit{plural} dans « {} »",
        counted(written, "fichier"),
        folder.display()
    );
    if already_there > 0 {
        report += &format!(", et {already_there} déjà là");
    }
    let game = folder.join(FIRST_GAME).display().to_string();
    Ok(format!(
        "{report}.\nPour jouer : {}\n",
        Shell::USUAL.command(&["algo".to_owned(), game])
    ))
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(bytes);
    // Half a file would be taken for the user's own the next time.
    written.inspect_err(|_| _ = fs::remove_file(path))
}
