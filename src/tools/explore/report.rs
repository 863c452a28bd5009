//! What a search found. Each finding has the fewest choices that reach it.

use serde::{Serialize, Serializer};

use crate::diagnostic::Diagnostic;
use crate::eval::data::show_real;
use crate::tools::check::Place;
use crate::tools::search::{Failure, Route};

#[derive(Serialize)]
pub struct Report {
    pub complete: bool,
    pub states: usize,
    pub endings: Vec<Ending>,
    pub errors: Vec<Failure>,
    pub stuck: Vec<Trap>,
    /// Lines of the main file on which nothing ran.
    pub unreached: Vec<usize>,
    pub chance: Option<Chance>,
    /// Why the search is incomplete, in French.
    pub limits: Vec<String>,
    pub long_path: Option<LongRoute>,
    /// Lines on which something ran, and something else did not.
    #[serde(skip)]
    pub partly_reached: Vec<usize>,
    /// Some inputs were of the wrong type for some `lire`, which a person would have
    /// been asked again.
    #[serde(skip)]
    pub skipped_inputs: bool,
    /// A goal was given, and no ending has it.
    #[serde(skip)]
    pub misses_goal: bool,
    #[serde(skip)]
    pub was_interrupted: bool,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

#[derive(Serialize)]
pub struct Ending {
    /// The last that was written.
    pub line: String,
    #[serde(flatten)]
    pub route: Route,
}

/// A point from which the program never ends.
#[derive(Serialize)]
pub struct Trap {
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub route: Route,
}

/// The start of a route that met a limit.
#[derive(Serialize)]
pub struct LongRoute {
    /// The variables that keep growing along it.
    pub growing: Vec<String>,
    #[serde(flatten)]
    pub route: Route,
}

#[derive(Clone, Copy)]
pub enum Chance {
    Exact(f64),
    AtLeast(f64),
}

/// A number as a program would print it, and nothing for a mere bound.
impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Chance::Exact(chance) => show_real(chance).parse::<f64>().ok().serialize(serializer),
            Chance::AtLeast(_) => serializer.serialize_none(),
        }
    }
}
