//! How a run is cut short.

use crate::diagnostic::{CallSite, Diagnostic, excerpt};
use crate::resolve::ir::{Program, RoutineId};
use crate::source::Span;

#[derive(Debug)]
pub enum Halt {
    Error(Box<Diagnostic>),
    /// `arrêter`, or nobody reads the output any more.
    Ended,
    /// Ctrl-C, or a tool that has seen enough.
    Interrupted,
}

/// A `Halt` on its way up the walk. It is boxed, so that a result is no larger than a value.
#[derive(Debug)]
pub struct Stop(Box<Halt>);

pub type Run<T> = Result<T, Stop>;

impl From<Halt> for Stop {
    #[cold]
    fn from(halt: Halt) -> Stop {
        Stop(halt.into())
    }
}

impl From<Diagnostic> for Stop {
    #[cold]
    fn from(error: Diagnostic) -> Stop {
        Halt::Error(error.into()).into()
    }
}

impl Stop {
    pub fn reason(self) -> Halt {
        *self.0
    }

    /// Adds a call to the error's trace. A call that repeats is counted rather than listed again.
    /// An error in a library's text is moved to the call, as that of a built-in stands there.
    #[cold]
    pub fn inside(mut self, program: &Program, routine: RoutineId, span: Span) -> Stop {
        let Halt::Error(error) = &mut *self.0 else {
            return self;
        };
        if program.is_in_library(error.span) {
            error.span = span;
            error.labels.retain(|(at, _)| !program.is_in_library(*at));
            return self;
        }
        let mut recent = error.calls.iter_mut().rev().take(64);
        match recent.find(|call| call.span == span) {
            Some(call) => call.times += 1,
            None => error.calls.push(CallSite {
                routine: excerpt(&program.routines[routine].name.text),
                span,
                times: 1,
            }),
        }
        self
    }
}
