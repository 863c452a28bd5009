//! Breakpoints and watched expressions. They share one series of numbers, from 1.

use std::path::Path;

use serde::Serialize;

use super::Reason;
use super::watched::Watched;
use crate::eval::Limits;
use crate::eval::data::State;
use crate::load::Compiled;
use crate::resolve::ir::{RoutineId, StmtKind};
use crate::source::{Sources, Span};
use crate::tools::expression::Fault;

/// A guard, as it is listed.
#[derive(Debug, PartialEq, Serialize)]
pub enum Guard {
    Breakpoint {
        number: usize,
        line: usize,
        condition: Option<String>,
    },
    Watch {
        number: usize,
        expression: String,
    },
}

pub enum BreakpointError {
    /// On that line, or after it.
    NothingToRun,
    NotACondition,
    Unreadable(Box<Fault>),
}

enum Armed {
    Breakpoint {
        line: Span,
        condition: Option<Watched>,
    },
    Watch {
        watched: Watched,
        last: Option<String>,
    },
}

/// One that is removed leaves its number unused.
#[derive(Default)]
pub struct Guards(Vec<Option<Armed>>);

/// A run that goes from one step to the next.
pub struct Passage<'a> {
    pub from: Span,
    pub to: Span,
    pub state: &'a State,
    pub limits: Limits,
}

impl Guards {
    /// Returns its number, and the line that it ended up on.
    pub fn add_breakpoint(
        &mut self,
        compiled: &Compiled,
        file: &str,
        line: usize,
        condition: Option<&str>,
    ) -> Result<(usize, usize), BreakpointError> {
        let (routine, step) =
            first_step_from(compiled, file, line).ok_or(BreakpointError::NothingToRun)?;
        let condition = condition
            .map(|text| Watched::new(compiled, routine, text))
            .transpose()
            .map_err(BreakpointError::Unreadable)?;
        if condition
            .as_ref()
            .is_some_and(|condition| !condition.may_be_condition)
        {
            return Err(BreakpointError::NotACondition);
        }
        let line = compiled.sources.line(step);
        self.0.push(Some(Armed::Breakpoint {
            line: compiled.sources.file(step).line_span(line),
            condition,
        }));
        Ok((self.0.len(), line))
    }

    /// Returns its number.
    pub fn add_watch(&mut self, watched: Watched, value: Option<String>) -> usize {
        self.0.push(Some(Armed::Watch {
            watched,
            last: value,
        }));
        self.0.len()
    }

    /// Whether there was one of this number.
    pub fn remove(&mut self, number: usize) -> bool {
        number
            .checked_sub(1)
            .and_then(|index| self.0.get_mut(index)?.take())
            .is_some()
    }

    pub fn list(&self, sources: &Sources) -> Vec<Guard> {
        let listed = |(armed, number): (&Option<Armed>, usize)| {
            Some(match armed.as_ref()? {
                Armed::Breakpoint { line, condition } => Guard::Breakpoint {
                    number,
                    line: sources.line(*line),
                    condition: condition.as_ref().map(|condition| condition.text.clone()),
                },
                Armed::Watch { watched, .. } => Guard::Watch {
                    number,
                    expression: watched.text.clone(),
                },
            })
        };
        self.0.iter().zip(1..).filter_map(listed).collect()
    }

    /// Why to stop. Each watch takes its new value.
    pub fn check(&mut self, passage: &Passage) -> Vec<Reason> {
        let Passage { state, limits, .. } = *passage;
        let reason = |(armed, number): (&mut Option<Armed>, usize)| match armed.as_mut()? {
            Armed::Breakpoint { line, condition } => {
                let holds = || {
                    condition
                        .as_ref()
                        .is_none_or(|condition| condition.holds(state, limits))
                };
                (passage.enters(*line) && holds()).then_some(Reason::Breakpoint { number })
            }
            Armed::Watch { watched, last } if watched.is_in_scope(state) => {
                let after = watched.value(state, limits).ok();
                let before = std::mem::replace(last, after.clone());
                (before != after).then(|| Reason::Changed {
                    expression: watched.text.clone(),
                    before,
                    after,
                })
            }
            Armed::Watch { .. } => None,
        };
        self.0.iter_mut().zip(1..).filter_map(reason).collect()
    }
}

impl Passage<'_> {
    /// The statements of one line stop once, unless a loop comes back to them.
    fn enters(&self, line: Span) -> bool {
        let starts_on_it = |step: Span| {
            line.contains(Span {
                end: step.start,
                ..step
            })
        };
        let goes_along_it = starts_on_it(self.from) && self.from.start < self.to.start;
        starts_on_it(self.to) && !goes_along_it
    }
}

/// The first place to stop on this line or after it, with its routine.
fn first_step_from(
    compiled: &Compiled,
    file: &str,
    line: usize,
) -> Option<(Option<RoutineId>, Span)> {
    let (sources, mut steps) = (&compiled.sources, Vec::new());
    for (routine, body) in compiled.program.bodies() {
        body.walk(&mut |statement| match statement.kind {
            StmtKind::If { .. } | StmtKind::While(_) | StmtKind::Repeat { .. } => steps.extend(
                statement
                    .expressions()
                    .iter()
                    .map(|condition| (routine, condition.span)),
            ),
            _ => steps.push((routine, statement.span)),
        });
    }
    let is_after = |span: Span| {
        Path::new(&sources.file(span).name).ends_with(file) && sources.line(span) >= line
    };
    steps
        .into_iter()
        .filter(|step| is_after(step.1))
        .min_by_key(|step| step.1)
}
