//! The world of a simulated game, whose players choose at random.

use super::Remark;
use super::messages;
use super::play::{Asking, FrontEnd};
use super::tally::Tally;
use crate::diagnostic::Diagnostic;
use crate::eval::{Dice, Draws, Halt, Input, Offer, Output, Run, Typist, World};
use crate::files::Files;
use crate::source::Span;
use crate::tools::ReadsOnly;
use crate::tools::search::{ANY_LINE, Listening, Options, Outside, no_inputs};

/// For each input: how many in a row may be of the wrong type before none is taken to suit.
const TRIES_AN_INPUT: usize = 50;

pub struct AtRandom<'a> {
    options: &'a Options,
    number: u64,
    dice: Dice,
    tally: &'a mut Tally,
    is_interrupted: &'a dyn Fn() -> bool,
    listening: Listening,
    outside: Outside,
    /// The inputs of the wrong type since the last that suited.
    refusals: usize,
    was_refused: bool,
}

impl<'a> AtRandom<'a> {
    pub fn new(
        options: &'a Options,
        number: u64,
        seed: u64,
        tally: &'a mut Tally,
        is_interrupted: &'a dyn Fn() -> bool,
    ) -> Self {
        AtRandom {
            options,
            number,
            dice: Dice::new(seed),
            tally,
            is_interrupted,
            listening: Listening::for_last_line(None),
            outside: Outside::default(),
            refusals: 0,
            was_refused: false,
        }
    }

    pub fn last_line(self) -> String {
        self.outside.ending(&self.listening).0
    }

    fn any_rank(&mut self, count: usize) -> usize {
        self.outside.end_line(&self.listening);
        self.dice.between(0, count as i64 - 1) as usize
    }
}

impl FrontEnd for AtRandom<'_> {
    fn world(&mut self) -> &mut dyn World {
        self
    }

    fn line(&mut self, asking: Asking, span: Span) -> Run<Option<String>> {
        if !std::mem::take(&mut self.was_refused) {
            self.refusals = 0;
        }
        self.outside.end_line(&self.listening);
        let Options { first, inputs, .. } = self.options;
        if let Some(line) = first.get(self.outside.fixed_inputs_used) {
            self.outside.fixed_inputs_used += 1;
            return Ok(Some(line.clone()));
        }
        let count = match asking {
            Asking::Pause => return Ok(Some(ANY_LINE.to_owned())),
            Asking::Value if inputs.is_empty() => return Err(no_inputs(span).into()),
            Asking::Value => inputs.len(),
            Asking::ValueOrEnd => inputs.len() + 1,
        };
        Ok(inputs.get(self.any_rank(count)).cloned())
    }

    fn tell(&mut self, remark: Remark) {
        match remark {
            Remark::Method { is_perfect: true } => self.tally.has_solved = true,
            Remark::Method { is_perfect: false } => self.tally.has_sampled = true,
            Remark::Plays { .. } => self.outside.end_line(&self.listening),
            Remark::Endless => {
                self.outside.end_line(&self.listening);
                self.outside.write(messages::ENDLESS, &self.listening)
            }
            Remark::Hint { .. } | Remark::CannotThink(_) => {}
        }
    }
}

impl World for AtRandom<'_> {
    fn draws(&mut self) -> &mut dyn Draws {
        &mut self.dice
    }

    fn poll(&mut self) -> Run<()> {
        if (self.is_interrupted)() {
            Err(Halt::Interrupted.into())
        } else {
            Ok(())
        }
    }
}

impl Output for AtRandom<'_> {
    fn write(&mut self, text: &str, _: Span) -> Run<()> {
        self.outside.write(text, &self.listening);
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.tally.add_warning(self.number, warning);
    }
}

impl Input for AtRandom<'_> {
    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        self.line(Asking::Value, span)
    }

    fn choose(&mut self, offer: &Offer, span: Span) -> Run<Option<usize>> {
        let fixed = self
            .options
            .fixed_move(self.outside.fixed_inputs_used, offer, span)?;
        self.outside.fixed_inputs_used += usize::from(fixed.is_some());
        Ok(fixed.or_else(|| Some(self.any_rank(offer.count))))
    }
}

impl Typist for AtRandom<'_> {
    fn ask_again(&mut self, _: &str) -> bool {
        (self.refusals, self.was_refused) = (self.refusals + 1, true);
        self.refusals < TRIES_AN_INPUT * self.options.inputs.len()
    }
}

impl ReadsOnly for AtRandom<'_> {
    const REFUSAL: &'static str = messages::WRITES_NO_FILE;

    fn readable(&self) -> &dyn Files {
        &*self.options.files
    }
}
