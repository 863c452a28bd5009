//! A TOML file that a teacher writes. It is read by hand, so that each mistake has a French
//! message and a place.

mod messages;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Diagnostic, excerpt, listed, nearest};
use crate::source::{SourceFile, Span, composed, fold};

/// `hint` says what the file should look like.
pub fn parse<'a>(
    file: &'a SourceFile,
    version: &str,
    hint: &str,
) -> Result<DeTable<'a>, Diagnostic> {
    let entries = DeTable::parse(&file.text)
        .map_err(|error| {
            let range = error.span().unwrap_or_default();
            messages::not_toml(
                file.span(
                    file.text.floor_char_boundary(range.start),
                    file.text.ceil_char_boundary(range.end),
                ),
                hint,
            )
        })?
        .into_inner();
    let top = TomlTable {
        file,
        entries: &entries,
    };
    if let Some(other) = top
        .get("version")
        .filter(|found| scalar(found).as_deref() != Some(version))
    {
        return Err(messages::unknown_version(
            top.span(other),
            excerpt(file.slice(top.span(other))),
            version,
        ));
    }
    Ok(entries)
}

pub type Item<'a> = Spanned<DeValue<'a>>;

pub fn scalar(item: &Item) -> Option<String> {
    match item.get_ref() {
        DeValue::String(text) => Some(composed(text)),
        DeValue::Integer(number) if number.radix() == 10 => Some(number.as_str().to_owned()),
        DeValue::Float(number) => Some(number.as_str().to_owned()),
        DeValue::Boolean(truth) => Some(if *truth { "vrai" } else { "faux" }.to_owned()),
        _ => None,
    }
}

pub struct TomlTable<'a> {
    pub file: &'a SourceFile,
    pub entries: &'a DeTable<'a>,
}

impl<'a> TomlTable<'a> {
    pub fn span<T>(&self, item: &Spanned<T>) -> Span {
        self.file.span(item.span().start, item.span().end)
    }

    /// A key in quotes may have its accents.
    pub fn get(&self, key: &str) -> Option<&'a Item<'a>> {
        self.all(key).next()
    }

    /// `[[Cas]]` and `[[cas]]` are two keys for TOML, and one here.
    pub fn all(&self, key: &str) -> impl Iterator<Item = &'a Item<'a>> {
        self.entries
            .iter()
            .filter(move |(name, _)| fold(name.get_ref()) == key)
            .map(|(_, item)| item)
    }

    pub fn read<T>(
        &self,
        key: &str,
        kind: &str,
        example: &str,
        convert: impl Fn(&'a Item<'a>) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        if let Some(second) = self.all(key).nth(1) {
            return Err(messages::key_twice(self.span(second), key));
        }
        let read = self.read_all(key, kind, example, convert)?;
        Ok(read.into_iter().next())
    }

    /// For a key that may be given in several spellings.
    pub fn read_all<T>(
        &self,
        key: &str,
        kind: &str,
        example: &str,
        convert: impl Fn(&'a Item<'a>) -> Option<T>,
    ) -> Result<Vec<T>, Diagnostic> {
        self.all(key)
            .map(|item| {
                convert(item)
                    .ok_or_else(|| messages::wrong_kind(self.span(item), key, kind, example))
            })
            .collect()
    }

    pub fn refuse_other_keys(&self, known: &[&str]) -> Result<(), Diagnostic> {
        let other = self
            .entries
            .keys()
            .find(|name| !known.contains(&fold(name.get_ref()).as_str()));
        other.map_or(Ok(()), |name| {
            let error =
                messages::unknown_key(self.span(name), excerpt(name.get_ref()), listed(known));
            Err(error.suggest(nearest(name.get_ref(), known.iter().copied())))
        })
    }
}
