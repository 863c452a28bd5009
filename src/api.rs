//! The public interface: compile a text, run it on a host, read a diagnostic.

use std::fmt;
use std::rc::Rc;

use crate::diagnostic::{self, render};
use crate::eval::{Dice, Draws, Halt, Input, Limits, Output, Run, Typist, World};
use crate::files::NoFiles;
use crate::load::{Compiled, compile};
use crate::memory_probe::{OutOfMemory, with_deep_stack};
use crate::source::{Sources, Span};
use crate::tools::ReadsOnly;
use crate::tools::run::run;

/// A program that has been read and checked.
pub struct Program {
    compiled: Compiled,
}

/// Where a program's input and output go. A program run this way can reach no file.
pub trait Host {
    /// Receives output, line ends included.
    fn write(&mut self, text: &str);

    /// Gives a line without its end, or `None` when the input has ended.
    fn read_line(&mut self) -> Option<String>;

    /// Receives a warning that arose while running.
    fn warn(&mut self, _warning: Diagnostic) {}

    /// Is asked every few thousand steps. On `true` the run ends without an error.
    fn should_stop(&mut self) -> bool {
        false
    }
}

/// An error or a warning, in French. `Display` draws it with its source line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// `false` for a warning.
    pub is_error: bool,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    drawn: Box<str>,
}

impl Program {
    /// Reads and checks a text. `name` is shown in diagnostics.
    pub fn compile(name: &str, text: &str) -> Result<Program, Vec<Diagnostic>> {
        with_deep_stack(|| {
            let program = Program {
                compiled: compile(name, None, text, Rc::new(NoFiles)),
            };
            if program.compiled.first_error().is_some() {
                Err(program.warnings())
            } else {
                Ok(program)
            }
        })
        .unwrap_or_else(|OutOfMemory| Err(vec![Diagnostic::no_room()]))
    }

    /// What checking it found.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.compiled
            .diagnostics
            .iter()
            .map(|found| Diagnostic::new(found, &self.compiled.sources))
            .collect()
    }

    /// Runs it from the start. The same seed always gives the same draws.
    pub fn run(&self, host: &mut dyn Host, seed: u64) -> Result<(), Diagnostic> {
        let sources = &self.compiled.sources;
        let mut world = Hosted {
            host,
            sources,
            dice: Dice::new(seed),
        };
        match with_deep_stack(|| {
            run(&self.compiled, &mut world, Limits::default().within_reach()).outcome
        }) {
            Err(OutOfMemory) => Err(Diagnostic::no_room()),
            Ok(Err(Halt::Error(error))) => Err(Diagnostic::new(&error, sources)),
            Ok(Ok(()) | Err(Halt::Ended | Halt::Interrupted)) => Ok(()),
        }
    }
}

impl Diagnostic {
    fn no_room() -> Diagnostic {
        Diagnostic {
            is_error: true,
            line: 1,
            column: 1,
            message: OutOfMemory::MESSAGE.to_owned(),
            hint: Some(OutOfMemory::HINT.to_owned()),
            drawn: diagnostic::render_without_place(
                OutOfMemory::MESSAGE,
                Some(OutOfMemory::HINT),
                false,
            )
            .into(),
        }
    }

    fn new(found: &diagnostic::Diagnostic, sources: &Sources) -> Diagnostic {
        let (file, at) = (sources.file(found.span), found.span.start);
        Diagnostic {
            is_error: found.is_error(),
            line: file.line(at),
            column: file.column(at),
            message: found.message.clone(),
            hint: found.hint.clone(),
            drawn: render(found, sources, false).into(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.drawn)
    }
}

impl std::error::Error for Diagnostic {}

struct Hosted<'a> {
    host: &'a mut dyn Host,
    sources: &'a Sources,
    dice: Dice,
}

impl World for Hosted<'_> {
    fn draws(&mut self) -> &mut dyn Draws {
        &mut self.dice
    }

    fn poll(&mut self) -> Run<()> {
        if self.host.should_stop() {
            Err(Halt::Interrupted.into())
        } else {
            Ok(())
        }
    }
}

impl Output for Hosted<'_> {
    fn write(&mut self, text: &str, _: Span) -> Run<()> {
        self.host.write(text);
        Ok(())
    }

    fn warn(&mut self, warning: diagnostic::Diagnostic) {
        self.host.warn(Diagnostic::new(&warning, self.sources));
    }
}

impl Input for Hosted<'_> {
    fn read_line(&mut self, _: Span) -> Run<Option<String>> {
        Ok(self.host.read_line())
    }
}

impl Typist for Hosted<'_> {}

impl ReadsOnly for Hosted<'_> {}
