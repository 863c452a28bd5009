//! `algo test`: runs a student's copy on the cases of an exercise.
//!
//! A case gives inputs or a call, and what is expected: `pgcd(12, 18)` must be 6. Each runs in a
//! sandbox with limits of its own, and the cases that pass add up to the copy's mark.

mod constructs;
mod echo;
mod exercise;
mod matching;
mod messages;
mod pause;
mod report;
mod routines;
mod runner;
mod sandbox;
mod suspicion;
mod verdict;

use std::path::Path;
use std::rc::Rc;

use crate::eval::Limits;
use crate::files::{Files, NoFiles};
use crate::limits::{COPY_TOKENS, MEGABYTE, WORKER_STACK_BYTES};
use crate::load::{self, Compiled};
use crate::syntax::Entry;
use crate::syntax::ast::Name;
use echo::Debt;
use report::Failure;
use routines::Names;
use runner::Runner;
use suspicion::Judged;

pub use exercise::{Case, Exercise, read_exercise};
pub use report::{CaseMark, Mark, table};

pub const LIMITS: Limits = Limits {
    steps: 20_000_000,
    memory: 64 * MEGABYTE,
    stack: WORKER_STACK_BYTES,
};

/// A program to mark.
pub struct Copy<'a> {
    pub name: &'a str,
    pub path: &'a Path,
    pub text: &'a str,
    /// All that it may import or read.
    pub files: Rc<dyn Files>,
}

impl Exercise {
    pub fn grade(&self, copy: &Copy, settings: &[load::Setting], limits: Limits) -> Mark {
        let compiled = compile(copy, settings);
        let mut marks = self.run(copy, &compiled, limits);
        let has_no_main = compiled.first_error().is_none() && compiled.has_nothing_to_run();
        let judged =
            self.cases
                .iter()
                .zip(&marks)
                .enumerate()
                .filter_map(|(rank, (case, mark))| {
                    Some(Judged {
                        rank,
                        case,
                        written: mark.written.as_ref()?,
                        passed: mark.passed,
                    })
                });
        let unearned = suspicion::unearned(&judged.collect::<Vec<_>>());
        let debts = debts_to_echoes(&marks);
        for (rank, (case, mark)) in self.cases.iter().zip(&mut marks).enumerate() {
            let debt = Some(debts[rank]).filter(|debt| *debt > case.model_debt);
            if mark.passed && debt == Some(Debt::Perhaps) {
                mark.review
                    .get_or_insert(messages::AMONG_THE_INPUTS.to_owned());
            }
            let failure = if has_no_main && case.call.is_none() {
                Some(Failure::bare(messages::NOTHING_TO_RUN))
            } else if unearned.contains(&rank) {
                Some(Failure::bare(messages::SAME_OUTPUT))
            } else {
                mark.if_echoed
                    .take()
                    .filter(|_| debt == Some(Debt::Everything))
            };
            if failure.is_some() {
                *mark = CaseMark::new(case, failure);
            }
        }
        Mark::new(copy.name, &self.cases, marks)
    }

    /// Marks the solution. What it writes is then not held against a copy, and a copy must write
    /// for itself the routines that it defines.
    pub fn try_solution(
        &mut self,
        solution: &Copy,
        settings: &[load::Setting],
        limits: Limits,
    ) -> Mark {
        let compiled = compile(solution, settings);
        self.model_routines = routines::defined(&compiled.program)
            .map(|(_, name)| name.key.to_string())
            .collect();
        // What it writes for a case is no rival answer to that case. It is marked again without
        // those.
        let (mut marks, mut has_rivals) = (self.run(solution, &compiled, limits), false);
        for (case, mark) in self.cases.iter_mut().zip(&marks) {
            let written = mark
                .written
                .as_ref()
                .map_or(&[][..], |written| &written.rivals);
            has_rivals |= !written.is_empty();
            case.rivals.retain(|rival| !written.contains(rival));
        }
        if has_rivals {
            marks = self.run(solution, &compiled, limits);
        }
        let debts = debts_to_echoes(&marks);
        for ((case, mark), debt) in self.cases.iter_mut().zip(&mut marks).zip(debts) {
            case.model = mark.written.take();
            case.model_debt = debt;
        }
        Mark::new(solution.name, &self.cases, marks)
    }

    /// What the teacher must know before marking, if doing nothing is enough for some cases.
    pub fn weakness(&self, limits: Limits) -> Option<String> {
        let empty = Copy {
            name: "",
            path: Path::new(""),
            text: "",
            files: Rc::new(NoFiles),
        };
        let marks = self.run(&empty, &compile(&empty, &[]), limits);
        let passed: Vec<&str> = marks
            .iter()
            .filter(|mark| mark.passed)
            .map(|mark| mark.name.as_str())
            .collect();
        (!passed.is_empty()).then(|| messages::passed_by_empty_copy(&passed))
    }

    /// For the teacher, who may see the hidden cases.
    pub fn reveal(&mut self) {
        self.cases
            .iter_mut()
            .for_each(|case| case.is_hidden = false);
    }

    fn run(&self, copy: &Copy, compiled: &Compiled, limits: Limits) -> Vec<CaseMark> {
        let refused = |reason: &str| Mark::refused(copy.name, &self.cases, reason).cases;
        if let Some(error) = compiled.first_error() {
            return refused(&runner::explained(
                error,
                &compiled.program,
                &compiled.sources,
            ));
        }
        let calls: Vec<Vec<Name>> = self
            .cases
            .iter()
            .map(|case| routines::called_by(case, compiled))
            .collect();
        let called: Names = calls
            .iter()
            .flatten()
            .map(|name| name.key.to_string())
            .collect();
        let asked = self.asked_routines(&calls, &called);
        if let Some(reason) = constructs::broken_rule(&self.rules, compiled, &called, &asked) {
            return refused(&reason);
        }
        let runner = Runner::new(compiled, &*copy.files, limits);
        let mark = |(case, calls): (&Case, &Vec<Name>)| match routines::missing(
            case, calls, compiled, &asked,
        ) {
            Some(reason) => CaseMark::new(case, Some(Failure::bare(&reason))),
            None => runner.mark(case),
        };
        self.cases.iter().zip(&calls).map(mark).collect()
    }

    /// Those that the solution defines, that a case calls alone, or that `exige` lists and a case
    /// calls.
    fn asked_routines(&self, calls: &[Vec<Name>], called: &Names) -> Names {
        let alone = calls.iter().filter_map(|names| {
            names
                .first()
                .filter(|first| names.iter().all(|name| name.key == first.key))
        });
        let required = self
            .rules
            .iter()
            .filter_map(|rule| rule.required_name())
            .filter(|key| called.contains(*key));
        let keys = alone
            .map(|name| &*name.key)
            .chain(required)
            .map(str::to_owned);
        keys.chain(self.model_routines.iter().cloned()).collect()
    }
}

fn compile(copy: &Copy, settings: &[load::Setting]) -> Compiled {
    let mut loader = load::Loader::new(copy.files.clone())
        .limited_to(COPY_TOKENS)
        .setting(settings);
    loader.compile(copy.name, Some(copy.path), copy.text, Entry::File)
}

fn debts_to_echoes(marks: &[CaseMark]) -> Vec<Debt> {
    let echoes = marks
        .iter()
        .map(|mark| mark.written.as_ref().map(|written| &written.echo));
    echo::debts(&echoes.collect::<Vec<_>>())
}
