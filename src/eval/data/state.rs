//! All that a run remembers. Tools look at it, and a search saves and restores it.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::memory::Weight;
use super::{Address, Heap, Pointer, Slot, Stack, Value, fuel, memory};
use crate::diagnostic::Diagnostic;
use crate::resolve::ir::{ListsStart, RoutineId, StmtId, Var};
use crate::source::Span;

/// Copy it with `copy`, which checks that there is room.
#[derive(Clone, Default)]
pub struct State {
    pub stack: Stack,
    pub heap: Heap,
    /// The pointers that `adresse` made, so that one place has one address.
    pub addresses: FxHashMap<Rc<Address>, Pointer>,
    /// Those that lead to a variable, by its slot: they end with its call.
    pub addressed_slots: BTreeMap<usize, Vec<Rc<Address>>>,
    /// What is left of the current line of input.
    pub unread: Option<Line>,
    pub input_ended: bool,
    /// By number. `ouvrir(f, …)` gives negative ones.
    pub files: BTreeMap<i64, OpenFile>,
    pub files_opened: i64,
    /// The paths that `Assigner` has given, by the numbers of their files.
    pub file_names: BTreeMap<i64, Rc<(String, Weight)>>,
    /// The seconds that have passed, where time is counted rather than waited for.
    pub clock: f64,
    /// Whether `colorer` colours, once that has been asked: a search goes on as its run began.
    pub has_colours: Option<bool>,
    /// The calls in progress. Kept only when watched.
    pub frames: Vec<Frame>,
    /// The temporaries of the unfinished statements. `None` is one that is being worked out.
    pub trail: Vec<Option<Slot>>,
    /// The innermost statement that may choose. Kept only for a search.
    pub statement: StmtId,
    /// The run has said that the main file's first index is a guess.
    pub has_warned_of_guess: bool,
    /// That of the tables above, when they were last weighed.
    weight: Weight,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Frame {
    pub routine: RoutineId,
    pub base: usize,
    pub call: Span,
    /// The one that holds the call.
    pub statement: StmtId,
    /// Where its own part of the trail starts.
    pub trail: usize,
}

#[derive(Clone, Hash)]
pub enum OpenFile {
    Reading {
        path: String,
        text: Rc<str>,
        at: usize,
        unread: Option<Line>,
        /// It was opened with `rb`.
        is_typed: bool,
        /// Something other than a whole line of text has been read, so the last blank lines
        /// are no data.
        holds_values: bool,
        weight: Weight,
    },
    Writing {
        path: String,
        opened: Span,
        /// It was opened for appending, and nothing has been added yet.
        follows_old_text: bool,
    },
}

/// What is left of a line. Taking a word from it copies nothing.
#[derive(Clone)]
pub struct Line {
    whole: Rc<WholeLine>,
    at: usize,
}

struct WholeLine {
    text: Box<str>,
    /// Without its last spaces.
    length: usize,
    _weight: Weight,
}

impl Line {
    pub fn new(text: &str) -> Line {
        let whole = WholeLine {
            text: text.into(),
            length: text.trim_end().len(),
            _weight: Weight::new(text.len()),
        };
        Line {
            whole: whole.into(),
            at: 0,
        }
    }

    /// The same line from `rest`, which is its end less any spaces. `None` if nothing is left.
    pub fn from(&self, rest: &str) -> Option<Line> {
        (!rest.is_empty()).then(|| Line {
            whole: self.whole.clone(),
            at: self.whole.length - rest.len(),
        })
    }

    /// As `trim`, without going through the last spaces again for each word.
    pub fn trimmed(&self) -> &str {
        self.whole.text[self.at.min(self.whole.length)..self.whole.length].trim_start()
    }
}

impl std::ops::Deref for Line {
    type Target = str;

    fn deref(&self) -> &str {
        &self.whole.text[self.at..]
    }
}

impl std::hash::Hash for Line {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (**self).hash(hasher);
    }
}

impl State {
    /// The room that calls take costs no steps: the calls themselves were counted.
    pub fn weigh(&mut self) {
        /// An address's entry in each table.
        const LISTING_BYTES: usize = 160;
        let bytes = self.stack.bytes()
            + self.trail.capacity() * size_of::<Slot>()
            + self.frames.capacity() * size_of::<Frame>()
            + self.addresses.len() * LISTING_BYTES;
        fuel::aside(|| self.weight.set(bytes));
    }

    /// Its values are shared with the copy, and its tables are not.
    pub fn copy(&self, span: Span) -> Result<State, Diagnostic> {
        memory::reserve(self.weight.bytes() + self.heap.bytes(), span)?;
        let mut copy = self.clone();
        copy.weigh();
        Ok(copy)
    }

    /// Makes room for the variables of one more call.
    #[cold]
    pub fn grow_stack(&mut self, top: usize, span: Span) -> Result<(), Diagnostic> {
        self.stack.grow(top, span)?;
        self.weigh();
        Ok(())
    }

    /// Forgets the calls that an error cut short.
    pub fn unwind(&mut self, globals: usize) {
        self.leave_frame::<0>(globals, &Span::default());
        self.stack.base = 0;
        self.frames.clear();
        self.trail.clear();
    }

    /// It has `COUNT` slots, unless that is 0.
    #[inline(always)]
    pub fn leave_frame<const COUNT: usize>(&mut self, base: usize, call: &Span) {
        self.stack.pop::<COUNT>(base);
        if !self.addressed_slots.is_empty() {
            self.end_addresses(base, call);
        }
    }

    #[cold]
    #[inline(never)]
    fn end_addresses(&mut self, base: usize, call: &Span) {
        for address in self
            .addressed_slots
            .split_off(&base)
            .into_values()
            .flatten()
        {
            if let Some(pointer) = self.addresses.remove(&address) {
                self.heap.free(pointer, *call);
            }
        }
    }

    /// The first index of lists, for a fast path. It must miss while there is a warning to give.
    #[inline(always)]
    pub fn known_start(&self, start: ListsStart) -> Option<i64> {
        start.known(self.has_warned_of_guess)
    }

    /// The routine whose call is in progress, in a watched run.
    pub fn routine(&self) -> Option<RoutineId> {
        self.frames.last().map(|frame| frame.routine)
    }

    /// What a variable of the main program or of the current call holds, if it has a value.
    pub fn variable(&self, var: Var) -> Option<&Value> {
        self.variable_of_call(self.stack.base, var)
    }

    /// The same in the call whose variables start at `base`.
    pub fn variable_of_call(&self, base: usize, var: Var) -> Option<&Value> {
        let position = usize::from(var.slot) + if var.global { 0 } else { base };
        self.follow(self.stack.get(position)?)
            .filter(|value| !value.is_unset())
    }
}
