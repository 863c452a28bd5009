//! What the page and the engine say to each other.

use serde::{Deserialize, Serialize};

use crate::debugging::{Order as DebugOrder, Paused};
use crate::glue;
use crate::marking::ExerciseFile;
use crate::output::Batch;
use crate::problem::Problem;
use crate::program::Program;
use crate::running::Run;
use crate::searching::Search;
use crate::tabs::Change;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    Request(Box<Request>),
    Order(Order),
}

/// Each ends with `Done` or `Refused`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Analyse {
        program: Program,
    },
    Complete {
        before: String,
        names: Vec<String>,
    },
    Indent {
        program: Program,
        lines: usize,
    },
    Format {
        program: Program,
    },
    Help {
        word: String,
    },
    Topics,
    Decode {
        bytes: Vec<u8>,
    },
    Chart {
        program: Program,
    },
    Python {
        program: Program,
    },
    Run(Run),
    Enter {
        run: Run,
        text: String,
    },
    Debug {
        run: Run,
        start: DebugOrder,
    },
    Trace {
        run: Run,
        only_changes: bool,
    },
    Solve {
        program: Program,
        search: Search,
    },
    Explore {
        program: Program,
        search: Search,
    },
    Statement {
        exercise: ExerciseFile,
    },
    Mark {
        program: Program,
        exercise: ExerciseFile,
    },
}

/// For the request in progress.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Stop,
    /// The debugger is to stop at the next step.
    Pause,
    /// `None` ends the input.
    Line(Option<String>),
    Key(String),
    /// The text that was wanted, if there is such a tab.
    File(Option<String>),
    Debug(DebugOrder),
    Evaluate(String),
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event<'a> {
    /// An instruction is whole, and is about to be checked and run.
    Accepted,
    Output(Batch),
    /// It is no part of the program's output.
    Note {
        text: &'a str,
    },
    Problem(Problem),
    /// A line is awaited.
    Ask {
        turn: Option<&'a Turn>,
    },
    /// A line was taken from those that were prepared.
    Read {
        text: &'a str,
    },
    WantsKeys,
    /// The answer depends on this file of the request, or on there being none.
    Uses {
        name: &'a str,
    },
    WantsFile {
        name: &'a str,
        /// Otherwise the program only appends to it.
        is_read: bool,
    },
    File {
        name: &'a str,
        change: Change,
    },
    Paused(Paused),
    Evaluated {
        text: &'a str,
        value: Result<String, Problem>,
    },
    Progress {
        text: &'a str,
        rows_done: usize,
        rows: usize,
    },
    Done {
        answer: serde_json::Value,
    },
    Refused {
        problems: Vec<Problem>,
    },
}

/// A `choix_de` that waits.
#[derive(Serialize)]
pub struct Turn {
    pub player: u32,
    pub summary: String,
    /// Each as it is shown, and the line that plays it. None if there are too many.
    pub moves: Vec<(String, String)>,
}

impl Event<'_> {
    pub fn send(&self) {
        glue::send(&serde_json::to_vec(self).expect("every key of an event is a text"));
    }
}

/// `None` if nothing came in time.
pub fn receive(milliseconds: f64) -> Option<Message> {
    let bytes = glue::receive(milliseconds)?;
    Some(serde_json::from_slice(&bytes).expect("the page is built with its engine"))
}
