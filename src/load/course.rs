//! Reads a notation file.

use super::messages::{self, kind};
use crate::diagnostic::{Diagnostic, excerpt, nearest};
use crate::limits;
use crate::resolve::builtins;
use crate::settings::{self, Item, TomlTable, scalar};
use crate::source::{SourceFile, Span, fold};
use crate::syntax::keywords;
use crate::syntax::lexer::Lexeme;
use crate::syntax::notation::Base;
use crate::syntax::notation::course::Course;
use crate::syntax::wordings::template::Output;
use crate::syntax::wordings::{self, Wording, Wordings};
use crate::syntax::words::Layer;

const VERSION: &str = "1";
const KEYS: &[&str] = &[
    "version",
    "base",
    "premier_indice",
    "espaces",
    "declarations",
    "mots",
    "phrases",
];

pub fn read_course(file: &SourceFile) -> Result<Course, Diagnostic> {
    let entries = &settings::parse(file, VERSION, messages::NOTATION_SHAPE)?;
    let top = TomlTable { file, entries };
    top.refuse_other_keys(KEYS)?;
    let switch = |key| {
        top.read(key, kind::BOOLEAN, &format!("{key} = true"), |item| {
            item.get_ref().as_bool()
        })
    };
    let base = top.read("base", kind::NAME, "base = \"tunisie\"", |item| {
        Some((item.get_ref().as_str()?, top.span(item)))
    })?;
    let first_index = top.read(
        "premier_indice",
        kind::ZERO_OR_ONE,
        "premier_indice = 1",
        |item| {
            Some((
                scalar(item)?
                    .parse()
                    .ok()
                    .filter(|first| matches!(first, 0 | 1))?,
                top.span(item),
            ))
        },
    )?;
    Ok(Course {
        place: file.span(0, 0),
        is_imposed: false,
        base: base
            .map(|(name, span)| Base::named(name, span).map(|base| (base, span)))
            .transpose()?,
        first_index,
        spaces_items: switch("espaces")?,
        needs_declarations: switch("declarations")?.unwrap_or(false),
        wordings: Wordings::new(
            [
                wordings(&top, "mots", word)?,
                wordings(&top, "phrases", phrase)?,
            ]
            .into_iter()
            .flatten()
            .collect(),
        ),
    })
}

fn wordings(
    top: &TomlTable,
    key: &str,
    read: fn(&str, &str, Span) -> Result<Wording, Diagnostic>,
) -> Result<Vec<Wording>, Diagnostic> {
    let table = top.read(key, kind::SECTION, &format!("[{key}]"), |item| {
        item.get_ref().as_table()
    })?;
    let entry =
        |(rank, (written, meaning)): (usize, (&toml::Spanned<toml::de::DeString>, &Item))| {
            let (span, written) = (top.span(written), written.get_ref());
            if rank == limits::NOTATION_ENTRIES {
                return Err(messages::too_many_entries(span, limits::NOTATION_ENTRIES));
            }
            let misplaced = || match KEYS.contains(&&*fold(written)) {
                true => messages::late_setting(span, excerpt(written), key),
                false => messages::meaning_without_quotes(top.span(meaning)),
            };
            read(
                written,
                meaning.get_ref().as_str().ok_or_else(misplaced)?,
                span.to(top.span(meaning)),
            )
        };
    table.into_iter().flatten().enumerate().map(entry).collect()
}

fn phrase(written: &str, meaning: &str, span: Span) -> Result<Wording, Diagnostic> {
    wording(written, meaning, span, Layer::CoursePhrase)
}

fn wording(written: &str, meaning: &str, span: Span, layer: Layer) -> Result<Wording, Diagnostic> {
    Wording::new(written, meaning, layer).map_err(|cause| messages::bad_pattern(span, cause))
}

fn word(written: &str, meaning: &str, span: Span) -> Result<Wording, Diagnostic> {
    if written.contains('{') {
        return Err(messages::hole_in_word(span));
    }
    let wording = wording(written, meaning, span, Layer::CourseWord)?;
    let key = fold(meaning.trim())
        .replace('’', "'")
        .replace(char::is_whitespace, " ");
    let is_sign =
        matches!(wording.meaning[..], [Output::Word(ref only)] if only.lexeme != Lexeme::Word);
    let is_built_in = Base::ALL
        .into_iter()
        .any(|base| builtins::lookup_in(base, &key).is_some());
    if is_sign
        || is_built_in
        || keywords::lookup(&key).is_some()
        || wordings::built_in().has_words(&key)
    {
        return Ok(wording);
    }
    let known = keywords::spellings()
        .map(|(_, spelling)| spelling)
        .chain(builtins::names());
    Err(messages::unknown_meaning(span, excerpt(meaning)).suggest(nearest(meaning, known)))
}
