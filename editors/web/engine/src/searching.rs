//! Who wins, and every way through a program.

use std::rc::Rc;

use allumette::tools::game::ranges::{self, Row};
use allumette::tools::game::{self, Game, Referee};
use allumette::tools::outline::Line;
use allumette::tools::search::{self, Options};
use allumette::tools::table::Table;
use allumette::tools::text::{composed, counted, visible};
use allumette::tools::{Compiled, Limits, Sources, explore};
use serde::{Deserialize, Serialize};

use crate::inbox::Inbox;
use crate::problem::{Answer, Problem, Refused, before_running};
use crate::program::Program;
use crate::protocol::Event;

/// The command's options of the same names.
#[derive(Clone, Default, Deserialize)]
pub struct Search {
    inputs: Option<String>,
    first: Vec<String>,
    player: Option<String>,
    wins: Vec<String>,
    goal: Option<String>,
    max_states: Option<u64>,
}

/// A line of a report.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Part {
    Gap,
    Title {
        text: String,
    },
    Sentence {
        text: String,
    },
    Detail {
        text: String,
    },
    Table(Table),
    Problem(Problem),
    Route {
        text: Option<String>,
        inputs: Vec<String>,
        draws: Vec<String>,
        set: Vec<String>,
    },
}

impl Search {
    fn options(&self, program: &Program) -> Answer<Options> {
        let inputs = self
            .inputs
            .as_deref()
            .map(search::parse_inputs)
            .transpose()?;
        let most = |states| usize::try_from(states).unwrap_or(usize::MAX);
        Ok(Options {
            inputs: inputs.unwrap_or_default(),
            first: self.first.clone(),
            max_states: self.max_states.map_or(search::DEFAULT_STATES, most),
            limits: program.limits(Limits {
                steps: search::DEFAULT_STEPS,
                ..Limits::default()
            }),
            files: Rc::new(program.memory()),
        })
    }

    fn referee(&self) -> Answer<Referee> {
        Ok(Referee::new(self.player.clone(), &self.wins)?)
    }

    pub fn game<'c>(&self, program: &Program, compiled: &'c Compiled) -> Answer<Game<'c>> {
        Ok(Game::new(
            compiled,
            self.options(program)?,
            &self.referee()?,
        )?)
    }
}

pub fn solve(program: &Program, search: &Search) -> Answer<Vec<Part>> {
    let ((settings, axes), inbox) = (ranges::with_axes(&program.set)?, Inbox::default());
    let (sets, mut rows, mut parts) = (ranges::combinations(&axes), Vec::new(), Vec::new());
    for (rank, set) in sets.iter().enumerate() {
        let compiled = program.compile(&ranges::with_set(&settings, set));
        let sources = &compiled.sources;
        let mut warnings = before_running(&compiled.diagnostics, sources)?;
        let game = search.game(program, &compiled)?;
        game.check_winner()?;
        let title = ranges::title(set);
        let mut keep_going =
            |states| inbox.keep_going(|| progress(&title, states, rank, sets.len()));
        let report =
            game::solve(&game, &mut keep_going).map_err(|error| Refused::by(&error, sources))?;
        // Every row would repeat them.
        if parts.is_empty() {
            warnings.extend(
                report
                    .warnings
                    .iter()
                    .map(|found| Problem::new(found, sources)),
            );
            parts.extend(warnings.into_iter().map(Part::Problem));
        }
        let goes_on = keep_going(report.positions);
        rows.push(Row {
            set: set.clone(),
            report,
            sources: sources.clone(),
        });
        if !goes_on {
            break;
        }
    }
    if rows.len() < sets.len() {
        let text = format!(
            "Le calcul est arrêté après {} sur {}.",
            counted(rows.len(), "valeur"),
            sets.len()
        );
        parts.push(Part::Title { text });
    }
    let (lines, explained) = ranges::outline(&axes, &rows);
    parts.extend(
        lines
            .into_iter()
            .map(|line| Part::of(line, &rows[0].sources, &[])),
    );
    if let Some(Row {
        set,
        report,
        sources,
    }) = explained
    {
        let set = ranges::with_set(&settings, set).into_iter();
        let set: Vec<String> = set
            .map(|each| format!("{}={}", each.name, each.value))
            .collect();
        let lines = report
            .errors
            .iter()
            .flat_map(|failure| [Line::Error(&failure.error), Line::Route(&failure.route)]);
        parts.extend(lines.map(|line| Part::of(line, sources, &set)));
    }
    parts.extend(
        ranges::unused_texts(&search.referee()?, &rows).map(|text| Part::Sentence { text }),
    );
    Ok(parts)
}

pub fn explore(program: &Program, search: &Search) -> Answer<Vec<Part>> {
    let ((compiled, warnings), inbox) = (program.runnable()?, Inbox::default());
    let (options, goal) = (
        search.options(program)?,
        search.goal.as_deref().map(composed),
    );
    let sources = &compiled.sources;
    let mut keep_going = |states| inbox.keep_going(|| progress("", states, 0, 1));
    let report = explore::explore(&compiled, &options, goal.as_deref(), &mut keep_going)
        .map_err(|error| Refused::by(&error, sources))?;
    let lines = report
        .warnings
        .iter()
        .map(Line::Error)
        .chain(report.outline(goal.as_deref()));
    let parts = lines.map(|line| Part::of(line, sources, &program.set));
    Ok(warnings
        .into_iter()
        .map(Part::Problem)
        .chain(parts)
        .collect())
}

fn progress(title: &str, states: usize, rows_done: usize, rows: usize) {
    let separator = if title.is_empty() { "" } else { " : " };
    let text = &format!("{title}{separator}{}", counted(states, "état"));
    Event::Progress {
        text,
        rows_done,
        rows,
    }
    .send();
}

impl Part {
    /// `set` is what a route is to be replayed with.
    fn of(line: Line, sources: &Sources, set: &[String]) -> Part {
        match line {
            Line::Gap => Part::Gap,
            Line::Title(text) => Part::Title {
                text: visible(&text),
            },
            Line::Sentence(text) => Part::Sentence {
                text: visible(&text),
            },
            Line::Detail(text) => Part::Detail {
                text: visible(&text),
            },
            Line::Omitted(count) => Part::Detail {
                text: format!("… et {}", counted(count, "autre")),
            },
            Line::Table(table) => Part::Table(table),
            Line::Error(error) => Part::Problem(Problem::new(error, sources)),
            Line::Route(route) => Part::Route {
                text: route.choices().as_deref().map(visible),
                inputs: route.inputs.clone(),
                draws: route.draws.iter().map(i64::to_string).collect(),
                set: set.to_vec(),
            },
        }
    }
}
