//! What a run has done to the outside, as far as its future and its ending depend on it.

use crate::tools::words::{Fragment, occurrences, pieces, plain, sought};

/// Of a line that is never ended, only so much is remembered.
const LINE_BYTES: usize = 4096;

#[derive(Clone, Default, Hash)]
pub struct Outside {
    last_line: String,
    open_line: String,
    pub fixed_inputs_used: usize,
    /// Which of the texts it has written lately.
    pub heard: [bool; 2],
}

/// What matters in the output.
pub struct Listening {
    /// At most two texts to look for, as whole words and whatever their case and accents.
    texts: Vec<Vec<Fragment>>,
    keeps_last_line: bool,
}

impl Listening {
    pub fn for_last_line(goal: Option<&str>) -> Listening {
        Listening {
            texts: goal.map(sought).into_iter().collect(),
            keeps_last_line: true,
        }
    }

    pub fn for_texts(texts: &[String]) -> Listening {
        Listening {
            texts: texts.iter().map(|text| sought(text)).collect(),
            keeps_last_line: false,
        }
    }

    pub fn is_deaf(&self) -> bool {
        self.texts.is_empty() && !self.keeps_last_line
    }

    /// Of `gagné` and `pas gagné`, a line that holds the second holds only that one.
    fn found_in(&self, line: &str) -> [bool; 2] {
        if self.texts.is_empty() {
            return [false; 2];
        }
        let line = plain(line);
        // Most lines lack one of the words, and need not be taken apart.
        let may_hold = |text: &Vec<Fragment>| {
            text.iter().all(|piece| match piece {
                Fragment::Text(word) => !piece.is_word() || line.contains(word),
                Fragment::Number(_) => true,
            })
        };
        if !self.texts.iter().any(may_hold) {
            return [false; 2];
        }
        let line = pieces(&line);
        let is_in = |text: &[Fragment], whole: &[Fragment]| {
            occurrences(text, whole, Some(0.0)).next().is_some()
        };
        match [0, 1].map(|rank| self.texts.get(rank).filter(|text| is_in(text, &line))) {
            [Some(first), Some(second)] => [!is_in(first, second), !is_in(second, first)],
            found => found.map(|text| text.is_some()),
        }
    }
}

impl Outside {
    pub fn bytes(&self) -> usize {
        self.last_line.len() + self.open_line.len()
    }

    pub fn write(&mut self, text: &str, listening: &Listening) {
        if listening.is_deaf() {
            return;
        }
        for (index, piece) in text.split('\n').enumerate() {
            if index > 0 {
                self.listen(listening);
                self.end_line(listening);
            }
            self.open_line += piece;
        }
        if self.open_line.len() > 2 * LINE_BYTES {
            self.listen(listening);
            let excess = self.open_line.len() - LINE_BYTES;
            self.open_line
                .drain(..self.open_line.floor_char_boundary(excess));
        }
    }

    /// Looks for the texts in the current line.
    pub fn listen(&mut self, listening: &Listening) {
        let found = listening.found_in(&self.open_line);
        self.heard = [self.heard[0] || found[0], self.heard[1] || found[1]];
    }

    /// A blank line is no ending.
    pub fn end_line(&mut self, listening: &Listening) {
        if listening.keeps_last_line && !self.open_line.trim().is_empty() {
            std::mem::swap(&mut self.last_line, &mut self.open_line);
        }
        self.open_line.clear();
    }

    /// The last line of a run that has ended, and the texts that it ended with.
    /// That line counts even if a choice came after it, as a closing pause does.
    pub fn ending(mut self, listening: &Listening) -> (String, [bool; 2]) {
        self.listen(listening);
        self.end_line(listening);
        std::mem::swap(&mut self.last_line, &mut self.open_line);
        self.listen(listening);
        (self.open_line, self.heard)
    }
}
