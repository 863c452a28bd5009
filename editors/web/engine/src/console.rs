//! The world of a run in the page: its console, its tabs, and dice.

use std::collections::VecDeque;

use allumette::tools::text::{excerpt, visible};
use allumette::tools::{
    DataFiles, Diagnostic, Dice, Draws, Halt, Input, Offer, Output, Run, Screen, Sources, Span,
    Typist, World, Writing,
};
use serde::Serialize;

use crate::glue;
use crate::inbox::Inbox;
use crate::output;
use crate::problem::Problem;
use crate::protocol::{Event, Order, Turn};
use crate::running;
use crate::tabs::Tabs;

/// More are typed rather than clicked.
const MOST_BUTTONS: usize = 120;

pub struct Console<'a> {
    pub inbox: &'a Inbox,
    pub dice: Dice,
    pub tabs: Tabs<'a>,
    /// A tool has ended the run, which the program would have gone on with.
    pub is_cut: bool,
    sources: Sources,
    output: output::Output,
    /// With these nobody is asked, as on a pipe.
    prepared: Option<VecDeque<String>>,
    imposed_draws: VecDeque<i64>,
    /// The last `choix_de`, whose moves are offered whenever a line is read at its place.
    turn: Option<(Span, Turn)>,
    started: f64,
    has_asked_for_keys: bool,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Ended,
    Cut,
    Failed,
    Stopped,
}

impl<'a> Console<'a> {
    pub fn new(
        run: &running::Run,
        inbox: &'a Inbox,
        sources: &Sources,
        warnings: Vec<Problem>,
    ) -> Self {
        warnings
            .into_iter()
            .for_each(|warning| Event::Problem(warning).send());
        Console {
            inbox,
            dice: Dice::new(run.seed),
            is_cut: false,
            sources: sources.clone(),
            output: output::Output::default(),
            tabs: Tabs::new(inbox),
            prepared: run.inputs.clone(),
            imposed_draws: run
                .draws
                .iter()
                .filter_map(|draw| draw.parse().ok())
                .collect(),
            turn: None,
            started: glue::now(),
            has_asked_for_keys: false,
        }
    }

    /// After all that the program has written.
    pub fn send(&mut self, event: Event) {
        self.flush();
        event.send();
    }

    pub fn note(&mut self, text: &str) {
        self.send(Event::Note {
            text: &visible(text),
        });
    }

    fn flush(&mut self) {
        if let Some(batch) = self.output.take() {
            Event::Output(batch).send();
        }
        self.tabs.send();
    }

    /// Reports how a run ended.
    pub fn conclude(&mut self, outcome: Result<(), Halt>) -> Ending {
        self.flush();
        match outcome {
            Ok(()) | Err(Halt::Ended) if self.is_cut => Ending::Cut,
            Ok(()) | Err(Halt::Ended) => Ending::Ended,
            Err(Halt::Interrupted) => Ending::Stopped,
            Err(Halt::Error(mut error)) => {
                if self.dice.used {
                    let seed = self.dice.seed;
                    error.notes.push(format!(
                        "pour rejouer les mêmes tirages : la graine {seed}, dans les réglages"
                    ));
                }
                self.warn(*error);
                Ending::Failed
            }
        }
    }
}

impl World for Console<'_> {
    fn draws(&mut self) -> &mut dyn Draws {
        self
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        Some(self)
    }

    fn poll(&mut self) -> Run<()> {
        if self.inbox.is_turn_due() {
            self.flush();
            self.inbox.give_turn();
        }
        self.inbox.check()
    }
}

impl Output for Console<'_> {
    fn write(&mut self, text: &str, _: Span) -> Run<()> {
        self.output.write(text);
        self.poll()
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.send(Event::Problem(Problem::new(&warning, &self.sources)));
    }
}

impl Input for Console<'_> {
    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        if let Some(prepared) = &mut self.prepared {
            let line = prepared.pop_front();
            line.iter().for_each(|text| self.send(Event::Read { text }));
            return Ok(line);
        }
        self.flush();
        let turn = self.turn.as_ref().filter(|(place, _)| *place == span);
        Event::Ask {
            turn: turn.map(|(_, turn)| turn),
        }
        .send();
        loop {
            self.inbox.check()?;
            if let Some(Order::Line(line)) = self.inbox.listen(f64::INFINITY) {
                return Ok(line);
            }
        }
    }

    fn choose(&mut self, offer: &Offer, span: Span) -> Run<Option<usize>> {
        let lines = if offer.count <= MOST_BUTTONS {
            offer.lines()
        } else {
            vec![]
        };
        let button = |(rank, line)| (visible(&excerpt(&(offer.name)(rank))), line);
        let turn = Turn {
            player: offer.player,
            summary: visible(&offer.summary()),
            moves: lines.into_iter().enumerate().map(button).collect(),
        };
        self.turn = Some((span, turn));
        Ok(None)
    }
}

impl Typist for Console<'_> {
    fn is_interactive(&mut self) -> bool {
        self.prepared.is_none()
    }

    fn ask_again(&mut self, reason: &str) -> bool {
        if self.is_interactive() {
            self.note(&format!("{reason}. Recommencez :"));
        }
        self.is_interactive()
    }

    fn only_blank_lines_left(&mut self) -> bool {
        let are_blank = |lines: &VecDeque<String>| lines.iter().all(|line| line.trim().is_empty());
        self.prepared.as_ref().is_some_and(are_blank)
    }
}

impl Draws for Console<'_> {
    /// Imposed draws come from a search, and are out of bounds if a file has changed since.
    fn draw(&mut self, low: i64, high: i64, _: Span) -> Run<i64> {
        let imposed = self.imposed_draws.pop_front();
        let imposed = imposed.filter(|draw| (low..=high).contains(draw));
        Ok(imposed.unwrap_or_else(|| self.dice.between(low, high)))
    }

    fn draw_real(&mut self, _: Span) -> Run<f64> {
        Ok(self.dice.real())
    }
}

impl DataFiles for Console<'_> {
    fn read_file(&mut self, path: &str, limit: usize, _: Span) -> Run<Result<String, String>> {
        Ok(self.tabs.read(path, limit))
    }

    fn write_file(&mut self, path: &str, writing: Writing, _: Span) -> Run<Result<(), String>> {
        Ok(self.tabs.write(path, writing))
    }
}

impl Screen for Console<'_> {
    fn has_colours(&mut self) -> bool {
        true
    }

    fn clear(&mut self, _: Span) -> Run<()> {
        self.output.clear();
        Ok(())
    }

    fn wait(&mut self, seconds: f64) -> Run<()> {
        let end = glue::now() + seconds * 1000.0;
        self.flush();
        loop {
            self.inbox.listen((end - glue::now()).max(0.0));
            self.inbox.check()?;
            if glue::now() >= end {
                return Ok(());
            }
        }
    }

    fn seconds(&mut self) -> f64 {
        (glue::now() - self.started) / 1000.0
    }

    fn key(&mut self) -> Run<String> {
        if !std::mem::replace(&mut self.has_asked_for_keys, true) {
            self.send(Event::WantsKeys);
        }
        self.poll()?;
        Ok(self.inbox.key().unwrap_or_default())
    }
}
