//! `algo test`: runs a copy on the cases of an exercise.

mod constructs;
mod exercise;
mod matching;
mod messages;
mod pause;
mod report;
mod runner;
mod sandbox;
mod suspicion;
mod verdict;

use std::path::Path;
use std::rc::Rc;

use crate::eval::Limits;
use crate::files::Files;
use crate::limits::{COPY_TOKENS, MEGABYTE, WORKER_STACK_BYTES};
use crate::load;
use crate::source::fold;
use crate::syntax::Entry;
use report::Failure;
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
        let mut marks = self.run(copy, settings, limits);
        let judged =
            self.cases
                .iter()
                .zip(&marks)
                .enumerate()
                .filter_map(|(rank, (case, mark))| {
                    Some(Judged {
                        rank,
                        case,
                        written: mark.written?,
                        passed: mark.passed,
                    })
                });
        for rank in suspicion::unearned(&judged.collect::<Vec<_>>()) {
            marks[rank] = CaseMark::new(
                &self.cases[rank],
                Some(Failure::bare(messages::SAME_OUTPUT)),
            );
        }
        Mark::new(copy.name, &self.cases, marks)
    }

    /// Marks the solution. What it writes is then not held against a copy.
    pub fn try_solution(
        &mut self,
        solution: &Copy,
        settings: &[load::Setting],
        limits: Limits,
    ) -> Mark {
        let marks = self.run(solution, settings, limits);
        for (case, mark) in self.cases.iter_mut().zip(&marks) {
            case.model = mark.written;
        }
        Mark::new(solution.name, &self.cases, marks)
    }

    /// For the teacher, who may see the hidden cases.
    pub fn reveal(&mut self) {
        self.cases
            .iter_mut()
            .for_each(|case| case.is_hidden = false);
    }

    fn run(&self, copy: &Copy, settings: &[load::Setting], limits: Limits) -> Vec<CaseMark> {
        let mut loader = load::Loader::new(copy.files.clone())
            .limited_to(COPY_TOKENS)
            .setting(settings);
        let compiled = loader.compile(copy.name, Some(copy.path), copy.text, Entry::File);
        let refusal = match compiled.first_error() {
            Some(error) => Some(runner::explained(
                error,
                &compiled.program,
                &compiled.sources,
            )),
            None => constructs::broken_rule(&self.rules, &compiled, &self.called_words()),
        };
        if let Some(reason) = refusal {
            return Mark::refused(copy.name, &self.cases, &reason).cases;
        }
        let runner = Runner::new(&compiled, &*copy.files, limits);
        self.cases.iter().map(|case| runner.mark(case)).collect()
    }

    /// The folded words of its own code, among which are the routines that it calls.
    fn called_words(&self) -> rustc_hash::FxHashSet<String> {
        let code = self
            .cases
            .iter()
            .flat_map(|case| case.setup.iter().chain(&case.call));
        let words = code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.map(fold).collect()
    }
}
