//! The world of one segment of a run, which ends at a question that its chooser leaves open.

use super::loops::LoopDetector;
use super::outside::Outside;
use super::runner::{Chooser, Log, Outcome, Rules, Waiting};
use super::{Limit, Question, messages};
use crate::diagnostic::{Diagnostic, excerpt};
use crate::eval::data::State;
use crate::eval::{
    Asked, Choice, DataFiles, Draws, Event, Halt, Input, Offer, Output, Run, Typist, Watcher,
    World, Writing, is_memory_limit, is_step_limit,
};
use crate::source::Span;
use crate::tools::messages::replay_differs;
use crate::tools::tape::Answer;

/// Why it stopped the run.
enum Stopped {
    Asking(Question, Vec<(String, String)>),
    Looping(Span),
    Cut(Limit),
}

pub struct Segment<'r, 'a> {
    rules: &'r Rules<'a>,
    log: &'r mut Log,
    chooser: &'r mut dyn Chooser,
    keep_going: &'r mut dyn FnMut() -> bool,
    pub outside: Outside,
    pub names_moves: bool,
    pub ends_at_announcement: bool,
    /// The last that was announced, and what it asks if it is a line.
    choice: Choice,
    line_question: Question,
    last_write: Span,
    winner: Option<u32>,
    loops: LoopDetector,
    was_refused: bool,
    stopped: Option<Stopped>,
}

impl<'r, 'a> Segment<'r, 'a> {
    pub fn new(
        rules: &'r Rules<'a>,
        log: &'r mut Log,
        chooser: &'r mut dyn Chooser,
        keep_going: &'r mut dyn FnMut() -> bool,
    ) -> Self {
        Segment {
            rules,
            log,
            chooser,
            keep_going,
            outside: Outside::default(),
            names_moves: false,
            ends_at_announcement: false,
            choice: Choice::new(Asked::Draw, Span::default()),
            line_question: Question::Pause,
            last_write: Span::default(),
            winner: None,
            loops: LoopDetector::default(),
            was_refused: false,
            stopped: None,
        }
    }

    pub fn outcome(mut self, halt: Result<(), Halt>, state: State) -> Outcome {
        match (self.stopped.take(), halt) {
            (Some(Stopped::Asking(question, moves)), _) => Outcome::Waits(Waiting::with(
                question,
                self.choice,
                state,
                self.outside,
                moves,
            )),
            (Some(Stopped::Looping(span)), _) => Outcome::Loops(span),
            (Some(Stopped::Cut(limit)), _) => Outcome::Cut(limit),
            (None, Err(Halt::Error(error))) if is_step_limit(&error) => {
                Outcome::Cut(Limit::Steps(error.span))
            }
            (None, Err(Halt::Error(error))) if is_memory_limit(&error) => {
                Outcome::Cut(Limit::Memory)
            }
            (None, Err(Halt::Error(error))) if self.was_refused => Outcome::Refuses(error),
            (None, Err(Halt::Error(error))) => Outcome::Fails(error),
            (None, Ok(()) | Err(Halt::Ended | Halt::Interrupted)) => self.ending(),
        }
    }

    fn ending(self) -> Outcome {
        let (last_line, heard) = self.outside.ending(&self.rules.listening);
        let winner = match heard {
            _ if self.winner.is_some() && !self.rules.is_exploring => self.winner,
            [true, true] => {
                let [first, second] = [0, 1].map(|rank| excerpt(&self.rules.wins[rank]));
                return Outcome::Fails(
                    messages::both_announced(self.last_write, first, second).into(),
                );
            }
            [true, false] => Some(1),
            [false, true] => Some(2),
            [false, false] => None,
        };
        Outcome::Ends { last_line, winner }
    }

    fn stop<T>(&mut self, stopped: Stopped) -> Run<T> {
        self.stopped = Some(stopped);
        Err(Halt::Interrupted.into())
    }

    fn ask(&mut self, question: Question) -> Run<Answer> {
        match self.chooser.answer(question) {
            Some(answer) => Ok(answer),
            None => self.stop(Stopped::Asking(question, vec![])),
        }
    }

    fn note_choice(&mut self, choice: Choice, state: &State) -> Run<()> {
        self.choice = choice;
        if self.rules.is_exploring {
            self.outside.heard = [false; 2];
        } else if choice.asked != Asked::Draw && !self.rules.wins.is_empty() {
            self.outside.listen(&self.rules.listening);
            self.outside.end_line(&self.rules.listening);
            if self.outside.heard.contains(&true) {
                self.log.has_announced_midway = true;
                if self.ends_at_announcement {
                    return Err(Halt::Ended.into());
                }
                self.outside.heard = [false; 2];
            }
        }
        if matches!(choice.asked, Asked::Line | Asked::LineOrEnd) {
            self.line_question = match self.outside.fixed_inputs_used {
                used if used < self.rules.options.first.len() => Question::Fixed(used),
                _ => self.rules.question_at(choice, state)?,
            };
        }
        Ok(())
    }
}

impl Watcher for Segment<'_, '_> {
    fn world(&mut self) -> &mut dyn World {
        self
    }

    fn watch(&mut self, event: Event, state: &mut State) -> Run<()> {
        self.log.effort += u64::from(!matches!(event, Event::Read(_) | Event::Wrote(_)));
        match event {
            Event::Before { id, .. } => self.log.ran[id] = true,
            Event::Testing(span) => {
                self.log.tested.insert(span);
                if self.loops.has_come_back(span, state) {
                    return self.stop(Stopped::Looping(self.loops.outermost_test()));
                }
            }
            Event::Choice(choice) => self.note_choice(choice, state)?,
            Event::Won(player) => self.winner = Some(player),
            Event::After(_)
            | Event::Tested(..)
            | Event::Entered(_)
            | Event::Leaving(_)
            | Event::Read(_)
            | Event::Wrote(_) => {}
        }
        Ok(())
    }
}

impl World for Segment<'_, '_> {
    fn draws(&mut self) -> &mut dyn Draws {
        self
    }

    fn poll(&mut self) -> Run<()> {
        if (self.keep_going)() {
            Ok(())
        } else {
            self.stop(Stopped::Cut(Limit::Interrupted))
        }
    }
}

impl Output for Segment<'_, '_> {
    fn write(&mut self, text: &str, span: Span) -> Run<()> {
        self.last_write = span;
        self.outside.write(text, &self.rules.listening);
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.log.warnings.entry(warning.span).or_insert(warning);
    }
}

impl Input for Segment<'_, '_> {
    fn read_line(&mut self, _: Span) -> Run<Option<String>> {
        let answer = self.ask(self.line_question)?;
        // As on a terminal, where the Enter key ends the prompt's line.
        self.outside.end_line(&self.rules.listening);
        self.outside.fixed_inputs_used +=
            usize::from(matches!(self.line_question, Question::Fixed(_)));
        Ok(if let Answer::Line(line) = answer {
            Some(line.to_string())
        } else {
            None
        })
    }

    fn choose(&mut self, offer: &Offer, span: Span) -> Run<Option<usize>> {
        let fixed = self
            .rules
            .options
            .fixed_move(self.outside.fixed_inputs_used, offer, span)?;
        let question = match fixed {
            Some(rank) => Question::FixedMove {
                player: offer.player,
                rank: rank as u32,
            },
            None => Question::Move {
                player: offer.player,
                count: offer.count,
            },
        };
        match self.chooser.answer(question) {
            Some(Answer::Move(rank, _)) => {
                self.outside.end_line(&self.rules.listening);
                self.outside.fixed_inputs_used += usize::from(fixed.is_some());
                Ok(Some(rank as usize))
            }
            Some(_) => Err(replay_differs(span).into()),
            None if self.names_moves => {
                let names = (0..offer.count).map(offer.name);
                self.stop(Stopped::Asking(
                    question,
                    names.zip(offer.lines()).collect(),
                ))
            }
            None => self.stop(Stopped::Asking(question, vec![])),
        }
    }
}

impl Typist for Segment<'_, '_> {
    fn ask_again(&mut self, _: &str) -> bool {
        self.was_refused = !self.chooser.tries_again();
        !self.was_refused
    }
}

impl Draws for Segment<'_, '_> {
    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64> {
        let Answer::Draw(value) = self.ask(Question::Draw(low, high))? else {
            return Err(replay_differs(span).into());
        };
        Ok(value)
    }

    fn draw_real(&mut self, span: Span) -> Run<f64> {
        let Answer::Real(value) = self.ask(Question::Real)? else {
            return Err(replay_differs(span).into());
        };
        Ok(value)
    }
}

impl DataFiles for Segment<'_, '_> {
    fn read_file(&mut self, path: &str, limit: usize, _: Span) -> Run<Result<String, String>> {
        Ok(self.rules.options.files.read_data(path, limit))
    }

    fn write_file(&mut self, _: &str, _: Writing, span: Span) -> Run<Result<(), String>> {
        self.stop(Stopped::Cut(Limit::FileWritten(span)))
    }
}
