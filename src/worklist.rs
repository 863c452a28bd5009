//! Finds a fixed point by passes over some steps, in their order, but takes a step again only once
//! a fact that it read has changed. The result is that of whole passes, even where the order
//! matters, and a fact that goes up a chain of routines costs one step for each of them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Worklist<Step, Fact> {
    steps: Vec<Step>,
    /// Each step that is still to take has its pass here, then its rank.
    due: BTreeSet<(usize, usize)>,
    /// The pass of the latest step, from 1.
    pub pass: usize,
    current: Option<usize>,
    readers: RefCell<FxHashMap<Fact, Vec<usize>>>,
}

impl<Step: Copy, Fact: Eq + Hash> Worklist<Step, Fact> {
    pub fn new(steps: Vec<Step>) -> Self {
        Worklist {
            due: (0..steps.len()).map(|rank| (1, rank)).collect(),
            steps,
            pass: 1,
            current: None,
            readers: RefCell::default(),
        }
    }

    pub fn next_step(&mut self) -> Option<Step> {
        self.current = None;
        let (pass, rank) = self.due.pop_first()?;
        (self.pass, self.current) = (pass, Some(rank));
        Some(self.steps[rank])
    }

    /// Notes that the current step, if there is one, depends on a fact.
    pub fn reads(&self, fact: Fact) {
        if let Some(rank) = self.current {
            self.readers
                .borrow_mut()
                .entry(fact)
                .or_default()
                .push(rank);
        }
    }

    pub fn changes(&mut self, fact: Fact) {
        for rank in self.readers.get_mut().remove(&fact).unwrap_or_default() {
            let is_behind = Some(rank) <= self.current;
            self.due.insert((self.pass + usize::from(is_behind), rank));
        }
    }
}
