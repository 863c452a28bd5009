//! What the tests of the stages share, and the test of their order.

use std::path::Path;
use std::sync::Arc;

use super::notation::Notation;
use super::{Entry, Parsed, Roles, print};
use crate::source::{SourceFile, Sources};

pub fn file(text: &str) -> Arc<SourceFile> {
    Sources::default().add("essai", None, text)
}

pub fn parsed(file: &SourceFile) -> Parsed {
    super::parse(
        file,
        Entry::File,
        &mut Roles::new(crate::load::built_in_callee),
        &Notation::default(),
    )
}

/// The tree in the book's spelling, with ` ; ` between its lines, or else the code of an error.
pub fn read(text: &str) -> String {
    read_in(text, &Notation::default())
}

pub fn read_in(text: &str, notation: &Notation) -> String {
    let file = file(text);
    let parsed = super::parse(
        &file,
        Entry::File,
        &mut Roles::new(crate::load::built_in_callee),
        notation,
    );
    if let Some(error) = parsed.diagnostics.iter().find(|each| each.is_error()) {
        return error.code.to_owned();
    }
    let mut listing = print::listing(&file, &[]);
    parsed
        .program
        .statements
        .iter()
        .for_each(|each| print::statement(&mut listing, each));
    let text = listing.rest();
    let lines: Vec<_> = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    lines.join(" ; ")
}

/// Each row is a text, ` ⇒ ` and what `read` gives. `⏎` ends a line of the text.
pub fn assert_reads(rows: &str, read: impl Fn(&str) -> String) {
    let rows = rows.lines().map(str::trim).filter(|row| !row.is_empty());
    let wrong = rows.filter_map(|row| {
        let (text, expected) = row.split_once(" ⇒").expect(row);
        let found = read(&text.replace('⏎', "\n"));
        (found != expected.trim()).then(|| format!("{row}\n    gave {found}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn each_module_uses_only_those_declared_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/syntax");
    let declarations = include_str!("mod.rs").lines();
    let order: Vec<&str> = declarations
        .filter_map(|line| {
            line.trim_start_matches("pub ")
                .strip_prefix("mod ")?
                .strip_suffix(';')
        })
        .collect();
    for (rank, module) in order
        .iter()
        .enumerate()
        .filter(|(_, module)| **module != "tests")
    {
        let files: Vec<_> = match std::fs::read_dir(root.join(module)) {
            Ok(folder) => folder.map(|entry| entry.unwrap().path()).collect(),
            Err(_) => vec![root.join(format!("{module}.rs"))],
        };
        for path in files.iter().filter(|path| !path.ends_with("tests.rs")) {
            let text = std::fs::read_to_string(path).unwrap();
            let code = text.split("mod tests {").next().unwrap();
            let is_top = path.parent() == Some(&root) || path.ends_with("mod.rs");
            let paths = code
                .split("crate::syntax::")
                .skip(1)
                .chain(code.split("super::").skip(1).filter(|_| is_top));
            for rest in paths {
                let names = match rest.strip_prefix('{') {
                    Some(list) => list.split('}').next().unwrap().split(',').collect(),
                    None => vec![rest],
                };
                for name in names.iter().map(|name| {
                    name.trim()
                        .split(|c: char| !c.is_alphanumeric())
                        .next()
                        .unwrap()
                }) {
                    assert!(
                        name.is_empty() || order[..=rank].contains(&name),
                        "{} uses {name}",
                        path.display()
                    );
                }
            }
        }
    }
}
