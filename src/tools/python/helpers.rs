//! Picks from `helpers.py` the definitions that a program uses, and the imports that go with them.

use std::collections::BTreeSet;

const SOURCE: &str = include_str!("helpers.py");

/// Each name that generated code may use, and the module that it comes from.
/// A module comes from itself.
const IMPORTS: &[(&str, &str)] = &[
    ("codecs", "codecs"),
    ("copy", "copy"),
    ("math", "math"),
    ("random", "random"),
    ("re", "re"),
    ("runpy", "runpy"),
    ("sys", "sys"),
    ("threading", "threading"),
    ("time", "time"),
    ("unicodedata", "unicodedata"),
    ("defaultdict", "collections"),
    ("Callable", "collections.abc"),
    ("Hashable", "collections.abc"),
    ("Iterable", "collections.abc"),
    ("Iterator", "collections.abc"),
    ("ThreadPoolExecutor", "concurrent.futures"),
    ("dataclass", "dataclasses"),
    ("field", "dataclasses"),
    ("Decimal", "decimal"),
    ("Enum", "enum"),
    ("IntEnum", "enum"),
    ("Fraction", "fractions"),
    ("Any", "typing"),
];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// Each one's name and text. A definition comes after those that it uses.
fn definitions() -> impl DoubleEndedIterator<Item = (&'static str, &'static str)> {
    let named = |text: &'static str| {
        Some((
            words(text).find(|word| !["def", "class"].contains(word))?,
            text.trim_end(),
        ))
    };
    SOURCE
        .split("\n\n\n")
        .skip(1)
        .filter_map(named)
        .collect::<Vec<_>>()
        .into_iter()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    definitions()
        .map(|(name, _)| name)
        .chain(IMPORTS.iter().map(|import| import.0))
}

/// A class without the methods that nothing names. Python itself calls those in `__`.
fn without_idle_methods(definition: &str, mentions: impl Fn(&str) -> usize) -> String {
    let is_idle = |part: &&str| {
        let name = part
            .strip_prefix("    def ")
            .and_then(|rest| words(rest).next());
        definition.starts_with("class ")
            && name.is_some_and(|name| {
                !name.starts_with("__")
                    && mentions(name) == words(part).filter(|word| *word == name).count()
            })
    };
    definition
        .split("\n\n")
        .filter(|part| !is_idle(part))
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// The lines that import, then each definition. `program` is the code that uses them.
pub fn preamble(mut needed: BTreeSet<&'static str>, program: &str) -> (String, Vec<String>) {
    let mut texts = Vec::new();
    for (name, text) in definitions().rev() {
        if needed.contains(name) {
            needed.extend(words(text));
            texts.insert(0, text);
        }
    }
    let used: Vec<_> = IMPORTS
        .iter()
        .filter(|(name, _)| needed.contains(name))
        .collect();
    let line = |group: &[&(&str, &str)]| match group[0] {
        (name, module) if name == module => format!("import {name}\n"),
        (_, module) => format!(
            "from {module} import {}\n",
            crate::diagnostic::listed(group.iter().map(|import| import.0))
        ),
    };
    let mentions = |name: &str| {
        texts
            .iter()
            .copied()
            .chain([program])
            .flat_map(words)
            .filter(|word| *word == name)
            .count()
    };
    let definitions = texts
        .iter()
        .map(|text| without_idle_methods(text, mentions));
    (
        used.chunk_by(|a, b| a.1 == b.1).map(line).collect(),
        definitions.collect(),
    )
}
