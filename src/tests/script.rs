//! A world for tests.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::Diagnostic;
use crate::eval::data::State;
use crate::eval::{
    DataFiles, Draws, Event, Halt, Input, Interpreter, Limits, Mode, Offer, Output, Run, Typist,
    Watcher, World, Writing,
};
use crate::load::Compiled;
use crate::resolve::ir::StmtId;
use crate::source::Span;

/// Takes its inputs and its draws from one list of choices, and stops when that runs out.
#[derive(Default)]
pub struct Script {
    choices: Vec<i64>,
    used: usize,
    /// What it answers once they have run out, if it does not stop.
    pub spare_choice: Option<i64>,
    /// The choice that was missing: a draw's bounds, or `None` for an input.
    pub wanted: Option<Option<(i64, i64)>>,
    /// The player whose move it was: the bounds are then those of its rank.
    pub player: Option<u32>,
    pub output: String,
    /// The length of the output at the last choice.
    pub written_before_choice: usize,
    pub warnings: Vec<String>,
    pub files: HashMap<String, String>,
    /// The statements that were reached, in a mode that is watched.
    pub reached: HashSet<StmtId>,
}

impl Script {
    pub fn run(
        compiled: &Compiled,
        mode: Mode,
        choices: &[i64],
    ) -> (Script, Option<Box<Diagnostic>>) {
        let mut script = Script {
            choices: choices.to_vec(),
            ..Script::default()
        };
        let limits = Limits {
            steps: 20_000,
            ..Limits::default()
        };
        let interpreter = Interpreter::new(&compiled.program, &compiled.sources, mode, limits);
        match script.follow(&interpreter, mode) {
            Err(Halt::Error(error)) => (script, Some(error)),
            _ => (script, None),
        }
    }

    /// From the start, and as `algo run` does if the mode is that of a plain run.
    pub fn follow(&mut self, interpreter: &Interpreter, mode: Mode) -> Result<(), Halt> {
        match mode {
            Mode::Fast => interpreter.run_once(&mut State::default(), self),
            _ => interpreter.watch(&mut State::default(), self),
        }
    }

    fn next_choice(&mut self, wanted: Option<(i64, i64)>) -> Run<i64> {
        self.used += 1;
        self.written_before_choice = self.output.len();
        self.choices
            .get(self.used - 1)
            .copied()
            .or(self.spare_choice)
            .ok_or_else(|| {
                self.wanted = Some(wanted);
                Halt::Interrupted.into()
            })
    }
}

impl World for Script {
    fn draws(&mut self) -> &mut dyn Draws {
        self
    }
}

impl Output for Script {
    fn write(&mut self, text: &str, _: Span) -> Run<()> {
        self.output += text;
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.warnings
            .push(format!("{} {}", warning.span.start, warning.message));
    }
}

impl Input for Script {
    fn read_line(&mut self, _: Span) -> Run<Option<String>> {
        Ok(Some(self.next_choice(None)?.to_string()))
    }

    fn choose(&mut self, offer: &Offer, _: Span) -> Run<Option<usize>> {
        let last = offer.count as i64 - 1;
        let rank = self
            .next_choice(Some((0, last)))
            .inspect_err(|_| self.player = Some(offer.player))?;
        Ok(Some(rank.clamp(0, last) as usize))
    }
}

impl Typist for Script {}

impl Draws for Script {
    fn draw(&mut self, low: i64, high: i64, _: Span) -> Run<i64> {
        Ok(self.next_choice(Some((low, high)))?.clamp(low, high))
    }

    fn draw_real(&mut self, _: Span) -> Run<f64> {
        Ok(0.5)
    }
}

impl DataFiles for Script {
    fn read_file(&mut self, path: &str, _: usize, _: Span) -> Run<Result<String, String>> {
        Ok(self
            .files
            .get(path)
            .cloned()
            .ok_or_else(|| "absent".to_owned()))
    }

    fn write_file(&mut self, path: &str, writing: Writing, _: Span) -> Run<Result<(), String>> {
        let file = self.files.entry(path.to_owned()).or_default();
        match writing {
            Writing::Open { append: false } => file.clear(),
            Writing::Text(text) => *file += text,
            Writing::EndLine if !file.is_empty() && !file.ends_with('\n') => file.push('\n'),
            Writing::Open { append: true } | Writing::EndLine | Writing::Save => {}
        }
        Ok(Ok(()))
    }
}

impl Watcher for Script {
    fn world(&mut self) -> &mut dyn World {
        self
    }

    fn watch(&mut self, event: Event, _: &mut State) -> Run<()> {
        if let Event::Before { id, .. } = event {
            self.reached.insert(id);
        }
        Ok(())
    }
}
