//! Draws a diagnostic. miette draws the source lines;
//! its own headings are English, so ours are written here.

use std::fmt::{self, Write};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use super::snippet::{Snippet, calls, snippets};
use super::{Diagnostic, Severity, visible};
use crate::source::Sources;

/// `code` is an SGR code, such as `1;31` for bold red.
pub fn paint(colour: bool, code: &str, text: &str) -> String {
    if colour {
        format!("\x1b[{code}m{text}\x1b[0m")
    } else {
        text.to_owned()
    }
}

fn heading(severity: Severity, message: &str, colour: bool) -> String {
    let (code, word) = if severity == Severity::Error {
        ("1;31", "erreur")
    } else {
        ("1;33", "attention")
    };
    format!("{} : {}\n", paint(colour, code, word), visible(message))
}

fn footer(hint: Option<&str>, colour: bool) -> String {
    hint.map(|hint| format!("  {} : {}\n", paint(colour, "36", "aide"), visible(hint)))
        .unwrap_or_default()
}

pub fn render_without_place(message: &str, hint: Option<&str>, colour: bool) -> String {
    heading(Severity::Error, message, colour) + &footer(hint, colour)
}

pub fn render(diagnostic: &Diagnostic, sources: &Sources, colour: bool) -> String {
    let mut out = heading(diagnostic.severity, &diagnostic.message, colour);
    for snippet in snippets(diagnostic, sources) {
        out += &snippet.draw(colour);
    }
    for call in calls(diagnostic, sources) {
        let _ = writeln!(out, "  {call}");
    }
    out += &footer(diagnostic.hint.as_deref(), colour);
    for note in &diagnostic.notes {
        let _ = writeln!(out, "  {note}");
    }
    out
}

impl Snippet {
    fn draw(&self, colour: bool) -> String {
        let theme = if colour {
            GraphicalTheme::unicode()
        } else {
            GraphicalTheme::unicode_nocolor()
        };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_links(false)
            .with_context_lines(0);
        let mut drawn = String::new();
        let _ = handler.render_report(&mut drawn, self);
        // What comes before the frame is miette's heading.
        let frame = drawn.lines().skip_while(|line| !line.contains('╭'));
        frame
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect()
    }
}

impl fmt::Display for Snippet {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Snippet {}

impl miette::Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(
            LabeledSpan::new_primary_with_span(self.label.clone(), self.mark.clone()),
        )))
    }
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (name, whole) = (self.name.clone(), (0, self.text.len()).into());
        let (line, column) = (self.line - 1, self.column - 1);
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            self.text.as_bytes(),
            whole,
            line,
            column,
            1,
        )))
    }
}
