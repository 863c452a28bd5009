//! What a run has done to the outside, as far as its future and its ending depend on it.

use crate::source::fold;

/// Of a line that is never ended, only so much is remembered.
const LINE_BYTES: usize = 4096;

#[derive(Clone, Default, Hash)]
pub struct Outside {
    last_line: String,
    open_line: String,
    pub fixed_inputs_used: usize,
    /// Since the last choice.
    pub has_written_goal: bool,
}

/// A text to look for, whatever its case and accents.
pub struct Goal(Option<String>);

impl Goal {
    pub fn new(text: Option<&str>) -> Goal {
        Goal(text.map(fold))
    }

    fn is_in(&self, line: &str) -> bool {
        self.0
            .as_ref()
            .is_some_and(|goal| fold(line).contains(goal))
    }
}

impl Outside {
    pub fn bytes(&self) -> usize {
        self.last_line.len() + self.open_line.len()
    }

    pub fn write(&mut self, text: &str, goal: &Goal) {
        for (index, piece) in text.split('\n').enumerate() {
            if index > 0 {
                self.has_written_goal = self.has_written_goal || goal.is_in(&self.open_line);
                self.end_line();
            }
            self.open_line += piece;
        }
        if self.open_line.len() > 2 * LINE_BYTES {
            self.has_written_goal |= goal.is_in(&self.open_line);
            let excess = self.open_line.len() - LINE_BYTES;
            self.open_line
                .drain(..self.open_line.floor_char_boundary(excess));
        }
    }

    /// A blank line is no ending.
    pub fn end_line(&mut self) {
        if !self.open_line.trim().is_empty() {
            std::mem::swap(&mut self.last_line, &mut self.open_line);
        }
        self.open_line.clear();
    }

    /// The last line of a run that has ended, and whether it is the goal's.
    /// That line counts even if a choice came after it, as a closing pause does.
    pub fn ending(mut self, goal: &Goal) -> (String, bool) {
        self.end_line();
        let is_goal = self.has_written_goal || goal.is_in(&self.last_line);
        (self.last_line, is_goal)
    }
}
