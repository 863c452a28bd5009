//! Step by step.

use std::num::NonZeroU64;

use allumette::tools::check::Place;
use allumette::tools::debug::{self, Frame, FrontEnd, Move, Pause, Status};
use allumette::tools::{Limits, Sources, World};
use serde::{Deserialize, Serialize};

use crate::console::{Console, Ending};
use crate::inbox::Inbox;
use crate::problem::{Answer, Problem};
use crate::protocol::{self, Event};
use crate::running::Run;

const SHOWN_CALLS: usize = 20;

#[derive(Deserialize)]
pub struct Order {
    step: Step,
    /// All of them, by file and line.
    breakpoints: Vec<(String, usize)>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Step {
    Into,
    Over,
    Out,
    Continue,
    Back,
    Restart,
}

#[derive(Serialize)]
pub struct Paused {
    /// `None` once the program has ended well.
    place: Option<Place>,
    error: Option<Problem>,
    is_at_start: bool,
    depth: usize,
    /// The innermost first, and last the main program.
    frames: Vec<Frame>,
}

#[derive(Serialize)]
pub struct Debugged {
    ending: Ending,
}

struct Stepper<'a> {
    console: Console<'a>,
    sources: &'a Sources,
    /// Until the first pause has taken it.
    start: Option<Order>,
    guards: Vec<usize>,
    /// It was stopped, unless it is left at its end.
    ending: Ending,
}

/// With `Continue` it starts by running to a breakpoint.
pub fn debug(run: &Run, start: Order) -> Answer<Debugged> {
    let ((compiled, warnings), inbox) = (run.program.runnable()?, Inbox::default());
    let mut stepper = Stepper {
        console: Console::new(run, &inbox, &compiled.sources, warnings),
        sources: &compiled.sources,
        start: Some(start).filter(|start| start.step == Step::Continue),
        guards: vec![],
        ending: Ending::Stopped,
    };
    debug::debug(
        &compiled,
        run.program.limits(Limits::default()),
        &mut stepper,
    );
    stepper.console.conclude(Ok(()));
    Ok(Debugged {
        ending: stepper.ending,
    })
}

impl FrontEnd for Stepper<'_> {
    fn world(&mut self) -> &mut dyn World {
        &mut self.console
    }

    fn on_pause(&mut self, pause: &mut Pause) -> Move {
        if let Some(start) = self.start.take() {
            let here = pause.place();
            let lines = self.set_breakpoints(pause, &start.breakpoints);
            // Going on would pass one that is on the first step.
            if matches!(pause.status, Status::Running) && !lines.contains(&(&here.file, here.line))
            {
                return Move::Continue;
            }
        }
        self.console.send(Event::Paused(self.paused(pause)));
        while !self.console.inbox.is_stopped() {
            match self.console.inbox.listen(f64::INFINITY) {
                Some(protocol::Order::Debug(Order { step, breakpoints })) => {
                    self.set_breakpoints(pause, &breakpoints);
                    return step.into();
                }
                Some(protocol::Order::Evaluate(text)) => {
                    let value = pause.evaluate(&text);
                    let value = value.map_err(|fault| Problem::new(&fault.error, &fault.sources));
                    Event::Evaluated { text: &text, value }.send();
                }
                // It is already paused.
                _ => _ = self.console.inbox.check(),
            }
        }
        if matches!(pause.status, Status::Ended) {
            self.ending = Ending::Ended;
        }
        Move::Quit
    }
}

impl Stepper<'_> {
    /// Returns where each ended up. One with nothing to run after it is left out.
    fn set_breakpoints<'b>(
        &mut self,
        pause: &mut Pause,
        wanted: &'b [(String, usize)],
    ) -> Vec<(&'b String, usize)> {
        for number in self.guards.drain(..) {
            pause.remove_guard(number);
        }
        let set = |(file, line): &'b (String, usize)| {
            let (number, line) = pause.add_breakpoint(Some(file), *line, None).ok()?;
            self.guards.push(number);
            Some((file, line))
        };
        wanted.iter().filter_map(set).collect()
    }

    fn paused(&self, pause: &Pause) -> Paused {
        let (place, error) = match &pause.status {
            Status::Running => (Some(pause.place()), None),
            Status::Ended => (None, None),
            Status::Failed(error) => (Some(pause.place()), Some(Problem::new(error, self.sources))),
        };
        let mut frames = pause.calls(SHOWN_CALLS);
        frames.push(pause.main_frame());
        Paused {
            place,
            error,
            is_at_start: pause.is_at_start,
            depth: pause.depth(),
            frames,
        }
    }
}

impl From<Step> for Move {
    fn from(step: Step) -> Move {
        match step {
            Step::Into => Move::Steps(NonZeroU64::MIN),
            Step::Over => Move::Over,
            Step::Out => Move::Out,
            Step::Continue => Move::Continue,
            Step::Back => Move::Back(NonZeroU64::MIN),
            Step::Restart => Move::Restart,
        }
    }
}
