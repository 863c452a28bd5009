//! Edits that may cure a mistake. Each phase proposes some, and the loader tries them.

use super::Diagnostic;
use crate::source::{SourceFile, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cure {
    /// In the order of the text, all in one file.
    pub edits: Vec<Edit>,
    /// The author can have meant nothing else, so it may be applied without asking.
    pub is_sure: bool,
}

#[derive(Clone, Debug)]
pub struct Proposal {
    pub cure: Cure,
    /// What to say if it works, where that differs.
    pub wording: Option<Diagnostic>,
}

#[derive(Clone, Debug, Default)]
pub struct Cures {
    /// The likeliest first.
    pub untried: Vec<Proposal>,
    /// For when none works, if the hint names one of them.
    pub hint_without: Option<String>,
    pub found: Option<Cure>,
}

impl Edit {
    pub fn adds_a_line(&self) -> bool {
        self.text.starts_with('\n')
    }
}

impl Cure {
    pub fn of(edits: impl IntoIterator<Item = (Span, String)>) -> Cure {
        let edits = edits.into_iter().map(|(span, text)| Edit { span, text });
        Cure {
            edits: edits.collect(),
            is_sure: false,
        }
    }

    pub fn replace(span: Span, text: impl Into<String>) -> Cure {
        Cure::of([(span, text.into())])
    }

    pub fn insert(at: u32, text: impl Into<String>) -> Cure {
        Cure::replace(Span { start: at, end: at }, text)
    }

    pub fn sure_if(self, is_sure: bool) -> Cure {
        Cure { is_sure, ..self }
    }
}

/// A file's text after edits that are in order. One that overlaps an earlier one is left out.
pub fn edited<'a>(file: &SourceFile, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let whole = file.span(0, file.text.len());
    let (mut text, mut start) = (String::new(), whole.start);
    for edit in edits {
        if edit.span.start >= start {
            text += file.slice(Span {
                start,
                end: edit.span.start,
            });
            text += &edit.text;
            start = edit.span.end;
        }
    }
    text + file.slice(Span { start, ..whole })
}

impl Diagnostic {
    pub fn cured_by(mut self, cure: Cure) -> Self {
        self.cures.untried.push(Proposal {
            cure,
            wording: None,
        });
        self
    }

    /// Its hint names that cure, so another hint is needed if it fails.
    pub fn cured_by_or(mut self, cure: Cure, hint_without: &str) -> Self {
        self.cures.hint_without = Some(hint_without.to_owned());
        self.cured_by(cure)
    }

    /// Another reading of the mistake, which is told only if its cure works.
    pub fn if_cured_by(self, cure: Cure) -> Proposal {
        Proposal {
            cure,
            wording: Some(self),
        }
    }

    /// Offers the first of these words that fits, and keeps the general hint if none does.
    pub fn suggest_fitting<'a>(mut self, words: impl IntoIterator<Item = (&'a str, Cure)>) -> Self {
        let general = self.clone();
        for (word, cure) in words {
            let worded = general.clone().suggest(Some(word));
            if self.cures.untried.is_empty() {
                self.cures.hint_without = std::mem::replace(&mut self.hint, worded.hint.clone());
            }
            self.cures.untried.push(worded.if_cured_by(cure));
        }
        self
    }

    /// For a name, which only its author can confirm.
    pub fn suggest_name<'a>(
        self,
        written: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let span = self.span;
        let near = super::near(written, candidates);
        self.suggest_fitting(
            near.into_iter()
                .map(|name| (name, Cure::replace(span, name))),
        )
    }
}
