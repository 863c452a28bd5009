//! The world of a copy: the case's inputs, a bounded output, and files that can only be read.

use super::{Case, messages, pause};
use crate::diagnostic::Diagnostic;
use crate::eval::{Dice, Draws, Halt, Input, Output, Run, Typist, World};
use crate::files::Files;
use crate::limits::MEGABYTE;
use crate::source::Span;
use crate::tools::ReadsOnly;

pub const OUTPUT_BYTES: usize = MEGABYTE;

pub struct Sandbox<'a> {
    pub output: String,
    pub warnings: Vec<Diagnostic>,
    /// Where the answer starts: after what was written before the last line was read.
    answer_start: usize,
    case: &'a Case,
    inputs: &'a [String],
    closing_reads: &'a [Span],
    has_paused: bool,
    dice: Dice,
    files: &'a dyn Files,
}

impl<'a> Sandbox<'a> {
    pub fn new(case: &'a Case, closing_reads: &'a [Span], files: &'a dyn Files) -> Self {
        Sandbox {
            output: String::new(),
            warnings: vec![],
            answer_start: 0,
            case,
            inputs: &case.inputs,
            closing_reads,
            has_paused: false,
            dice: Dice::new(case.seed),
            files,
        }
    }

    /// The part of the output in which the case's words are looked for.
    pub fn answer(&self) -> &str {
        &self.output[self.answer_start..]
    }

    fn is_closing_pause(&self, span: Span) -> bool {
        let has_answered = !self.answer().trim().is_empty() || self.has_paused;
        has_answered && self.closing_reads.iter().any(|read| read.contains(span))
    }

    /// A variable that wants a number asks again, and then the run is over.
    fn press_enter(&mut self) -> Run<String> {
        if std::mem::replace(&mut self.has_paused, true) {
            return Err(Halt::Ended.into());
        }
        let is_expected = self
            .case
            .output
            .as_ref()
            .is_some_and(|wanted| wanted.starts_with(self.output.trim_end()));
        // Only an exact output minds the prompt.
        if self.case.output.is_some() && !is_expected {
            self.output
                .truncate(self.answer_start + pause::length_without_prompt(self.answer()));
        }
        Ok(String::new())
    }

    /// One without inputs, whose output does not count.
    pub fn muted(&self) -> Self {
        Sandbox {
            inputs: &[],
            dice: self.dice.clone(),
            ..Sandbox::new(self.case, &[], self.files)
        }
    }
}

impl World for Sandbox<'_> {
    fn draws(&mut self) -> &mut dyn Draws {
        &mut self.dice
    }
}

impl Output for Sandbox<'_> {
    fn write(&mut self, text: &str, span: Span) -> Run<()> {
        if self.output.len() + text.len() > OUTPUT_BYTES {
            return Err(messages::flood(span, OUTPUT_BYTES / MEGABYTE).into());
        }
        self.output += text;
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }
}

impl Input for Sandbox<'_> {
    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        if self.inputs.is_empty() && self.is_closing_pause(span) {
            return self.press_enter().map(Some);
        }
        let line = self.inputs.split_off_first().cloned();
        if line.is_some() && !self.case.everywhere {
            self.answer_start = self.output.len();
        }
        Ok(line)
    }
}

impl Typist for Sandbox<'_> {}

impl ReadsOnly for Sandbox<'_> {
    const REFUSAL: &'static str = messages::WRITES_NO_FILE;

    fn readable(&self) -> &dyn Files {
        self.files
    }
}
