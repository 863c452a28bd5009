//! `algo solve`.

use allumette::tools::files::Disk;
use allumette::tools::game::{self, Referee, Report};
use allumette::tools::text::visible;
use allumette::tools::{Diagnostic, Setting, Sources, Span};
use indexmap::IndexMap;
use serde::Serialize;

use super::{check_winner, verdict, winners};
use crate::cli::arguments::{Axis, SolveArguments};
use crate::cli::files::Source;
use crate::cli::progress::Progress;
use crate::cli::{Exit, Outcome, Refusal, interrupt, screen};

/// The game under one value of each range.
#[derive(Serialize)]
pub struct Row {
    pub set: IndexMap<String, i64>,
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip)]
    pub sources: Sources,
}

struct Solver<'a> {
    arguments: &'a SolveArguments,
    source: Source<'a>,
    referee: Referee,
    settings: Vec<Setting>,
    progress: Progress,
    /// The warnings so far, since every row would repeat them.
    shown: Vec<(Span, &'static str)>,
}

pub fn solve(arguments: &SolveArguments, disk: &Disk) -> Outcome {
    let (settings, axes) = arguments.search.set.with_axes()?;
    let mut solver = Solver {
        arguments,
        source: Source::read(&arguments.file, disk)?,
        referee: arguments.referee.referee()?,
        settings,
        progress: Progress::new(),
        shown: vec![],
    };
    interrupt::ask_first(true);
    let mut rows: Vec<Row> = Vec::new();
    for set in combinations(&axes) {
        let row = solver.row(set);
        if !matches!(row, Ok(Some(_))) {
            solver.progress.erase();
        }
        let Some(row) = row? else {
            return Ok(Exit::Refused);
        };
        let was_interrupted = row.report.was_interrupted;
        rows.push(row);
        if was_interrupted {
            break;
        }
    }
    solver.progress.erase();
    screen::print(&match (arguments.json, &axes[..]) {
        (true, []) => screen::json(&rows[0].report),
        (true, _) => screen::json(&rows),
        (false, []) => verdict::draw(&rows[0].report, &rows[0].sources),
        (false, _) => winners::draw(&axes, &rows),
    })?;
    unused_texts(&solver.referee, &rows).for_each(|notice| screen::say(&notice));
    let any = |test: fn(&Report) -> bool| rows.iter().any(|row| test(&row.report));
    Ok(if any(|report| report.was_interrupted) {
        Exit::Interrupted
    } else if any(|report| !report.errors.is_empty()) {
        Exit::Failed
    } else {
        Exit::Done
    })
}

/// The last name changes fastest. Without any range, there is one, which is empty.
fn combinations(axes: &[Axis]) -> Vec<IndexMap<String, i64>> {
    axes.iter()
        .fold(vec![IndexMap::new()], |sets, Axis { name, values }| {
            let extended = |set: &IndexMap<String, i64>, value| {
                set.clone()
                    .into_iter()
                    .chain([(name.clone(), value)])
                    .collect()
            };
            sets.iter()
                .flat_map(|set| values.clone().map(move |value| extended(set, value)))
                .collect()
        })
}

/// A player who never wins may only be a text that is misspelt.
fn unused_texts(referee: &Referee, rows: &[Row]) -> impl Iterator<Item = String> {
    let is_unused = |rank: usize| {
        rows.iter()
            .all(|row| row.report.complete && !row.report.can_win[rank])
    };
    let unused = referee
        .wins
        .iter()
        .enumerate()
        .filter(move |(rank, _)| is_unused(*rank));
    unused.map(|(_, text)| {
        format!(
            "Aucune partie ne se termine en écrivant « {text} » : vérifiez le texte donné à --wins."
        )
    })
}

pub fn title(set: &IndexMap<String, i64>) -> String {
    let each: Vec<String> = set
        .iter()
        .map(|(name, value)| format!("{name} = {value}"))
        .collect();
    visible(&each.join(", "))
}

impl Solver<'_> {
    /// `None` once an error that stops the command has been shown.
    fn row(&mut self, set: IndexMap<String, i64>) -> Result<Option<Row>, Refusal> {
        let ranged = set.iter().map(|(name, value)| Setting {
            name: name.clone(),
            value: value.to_string(),
        });
        let settings: Vec<Setting> = self.settings.iter().cloned().chain(ranged).collect();
        let compiled = self.source.compile(&settings);
        if !self.show_new(&compiled.diagnostics, &compiled.sources) {
            return Ok(None);
        }
        let options = self
            .arguments
            .search
            .for_program(&self.arguments.file, self.arguments.max_states)?;
        let Some(game) = super::game(&compiled, options, &self.referee) else {
            return Ok(None);
        };
        check_winner(&game)?;
        let title = if set.is_empty() {
            String::new()
        } else {
            title(&set) + " : "
        };
        let found = game::solve(&game, &mut |states| self.progress.go_on(&title, states));
        let said = found
            .as_ref()
            .map_or_else(std::slice::from_ref, |report| &report.warnings);
        self.show_new(said, &compiled.sources);
        Ok(found.ok().map(|report| Row {
            set,
            report,
            sources: compiled.sources.clone(),
        }))
    }

    /// Returns whether there is no error among them.
    fn show_new(&mut self, diagnostics: &[Diagnostic], sources: &Sources) -> bool {
        let mut new = diagnostics.to_vec();
        new.retain(|found| !self.shown.contains(&(found.span, found.code)));
        self.shown
            .extend(new.iter().map(|found| (found.span, found.code)));
        if !new.is_empty() {
            self.progress.erase();
        }
        screen::show_before_running(&new, sources)
    }
}
