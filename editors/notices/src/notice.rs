//! What is said of one package, and the document that holds them all.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use spdx::{Expression, ParseMode};

use crate::{Result, read};

const INTRODUCTION: &str = "Licences des logiciels inclus

Ce logiciel contient le code d'autres auteurs, nommés ci-dessous. Chaque licence ne vaut que pour le composant qu'elle accompagne, et reste dans sa langue. Un texte que plusieurs partagent n'est donné qu'une fois, sous son numéro.
";
const FILE_STARTS: [&str; 6] = [
    "licen",
    "unlicen",
    "copying",
    "copyright",
    "notice",
    "thirdparty",
];

pub struct Notice {
    pub title: String,
    pub parts: Vec<Part>,
}

pub enum Part {
    Line(String),
    /// Other packages may have the same.
    Text(String),
}

pub struct Package<'a> {
    pub name: &'a str,
    pub version: &'a str,
    /// As an SPDX expression.
    pub licence: Option<&'a str>,
    pub authors: Vec<&'a str>,
    pub folder: &'a Path,
}

impl Package<'_> {
    /// With its own files, or else with the standard text of each licence that it declares.
    pub fn notice(&self) -> Result<Notice> {
        let title = format!("{} {}", self.name, self.version);
        let mut texts = Vec::new();
        for file in licence_files(self.folder, false)? {
            texts.push(Part::Text(read(&file)?));
        }
        if texts.is_empty() {
            texts = standard_texts(self.licence.unwrap_or_default())
                .map_err(|error| format!("{title} has no licence file, and {error}"))?;
        }
        let authors = Some(self.authors.join(", ")).filter(|names| !names.is_empty());
        let lines = [
            self.licence.map(|licence| format!("Licence : {licence}")),
            authors.map(|names| format!("Auteurs : {names}")),
        ];
        let parts = lines.into_iter().flatten().map(Part::Line).chain(texts);
        Ok(Notice {
            title,
            parts: parts.collect(),
        })
    }
}

/// In a folder such as `LICENSES`, every file is one.
fn licence_files(folder: &Path, takes_all: bool) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !takes_all && !FILE_STARTS.iter().any(|start| name.starts_with(start)) {
            continue;
        } else if entry.path().is_dir() {
            files.extend(licence_files(&entry.path(), true)?);
        } else {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

pub fn standard_texts(licence: &str) -> Result<Vec<Part>> {
    let unknown = || format!("there is no standard text for the licence `{licence}`");
    let expression = Expression::parse_mode(licence, ParseMode::LAX).map_err(|_| unknown())?;
    let ids = expression.requirements().map(|each| each.req.license.id());
    let ids: BTreeSet<_> = ids.collect::<Option<_>>().ok_or_else(unknown)?;
    Ok(ids
        .into_iter()
        .map(|id| Part::Text(id.text().to_owned()))
        .collect())
}

#[derive(Default)]
pub struct Document {
    body: String,
    /// The number of each text that was given, by its words.
    numbers: HashMap<String, usize>,
}

impl Document {
    pub fn extend(&mut self, notices: impl IntoIterator<Item = Notice>) {
        for Notice { title, parts } in notices {
            self.body += &format!("\n\n==== {title}\n");
            for part in parts {
                let shown = match part {
                    Part::Line(line) => line,
                    Part::Text(text) => self.once(&text),
                };
                self.body += &(shown + "\n");
            }
        }
    }

    pub fn text(&self) -> String {
        format!("{INTRODUCTION}{}", self.body)
    }

    fn once(&mut self, text: &str) -> String {
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let next = self.numbers.len() + 1;
        match *self.numbers.entry(words).or_insert(next) {
            new if new == next => {
                format!("\n-- Texte {new}\n{}\n", text.trim_matches('\n').trim_end())
            }
            known => format!("-- Voir le texte {known}, plus haut."),
        }
    }
}
