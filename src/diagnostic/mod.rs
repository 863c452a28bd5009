//! Errors and warnings as data.
//!
//! A `Diagnostic` has a place, a French message, a hint, and perhaps edits that fix it. Each phase
//! words its own in a `messages.rs`, so `messages::missing_value(span, "+")` makes the one for
//! `x ← 2 +`. Nothing here prints: `render.rs` draws one as text, and an editor takes the same
//! data.

mod fix;
mod render;
pub mod snippet;
mod suggest;

use crate::source::Span;

pub use fix::{Edit, Fix, Fixes, Proposal, edited, edited_span};
pub use render::{paint, render, render_without_place};
pub use suggest::{is_sure_slip, near, near_word, nearest};

/// Values as they are listed in a message.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    /// May change the result, so a run shows it.
    Warning,
    /// The program does what it says, which may not be what is meant. A run does not show it.
    Advice,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The name of the function that words it, by which a tool tells one kind from another.
    pub code: &'static str,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
    /// Other places that explain this one.
    pub labels: Vec<(Span, String)>,
    /// The calls that led here, innermost first.
    pub calls: Vec<CallSite>,
    pub notes: Vec<String>,
    pub fixes: Box<Fixes>,
}

#[derive(Clone, Debug)]
pub struct CallSite {
    pub routine: String,
    pub span: Span,
    pub times: usize,
}

impl Diagnostic {
    pub fn new(code: &'static str, severity: Severity, span: Span, message: String) -> Self {
        Diagnostic {
            code,
            severity,
            span,
            message,
            hint: None,
            labels: vec![],
            calls: vec![],
            notes: vec![],
            fixes: Box::default(),
        }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Replaces the general hint when a near spelling exists.
    pub fn suggest(self, spelling: Option<impl std::fmt::Display>) -> Self {
        match spelling {
            Some(spelling) => self.hint(format!("vouliez-vous écrire « {spelling} » ?")),
            None => self,
        }
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Defines one function a message: `name(arguments) => Severity "message", "hint";`.
macro_rules! messages {
    ($($name:ident($($argument:ident),*) => $severity:ident $message:literal, $hint:literal;)*) => {$(
        #[cold]
        pub fn $name(
            span: $crate::source::Span $(, $argument: impl std::fmt::Display)*
        ) -> $crate::diagnostic::Diagnostic {
            let severity = $crate::diagnostic::Severity::$severity;
            $crate::diagnostic::Diagnostic::new(stringify!($name), severity, span, format!($message))
                .hint(format!($hint))
        }
    )*};
}
pub(crate) use messages;

/// What a terminal would obey rather than show, line ends and tabs aside.
pub fn is_command(c: char) -> bool {
    let turns_text_round = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    c.is_control() && !matches!(c, '\n' | '\t') || turns_text_round
}

/// A user's text with a picture in place of each such character: `␛` for an escape.
pub fn visible(text: &str) -> String {
    const PICTURES: u32 = 0x2400;
    let shown = |c: char| match c {
        _ if !is_command(c) => c,
        '\0'..' ' => char::from_u32(PICTURES + u32::from(c)).unwrap_or(c),
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(shown).collect()
}

/// A user's text on one line, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown = text
        .chars()
        .take(LONGEST)
        .map(|c| if c.is_control() { ' ' } else { c });
    let shown = crate::source::composed(&shown.collect::<String>());
    if text.chars().nth(LONGEST).is_some() {
        shown + "…"
    } else {
        shown
    }
}

/// `1 valeur`, `2 valeurs`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count > 1 { "s" } else { "" })
}
