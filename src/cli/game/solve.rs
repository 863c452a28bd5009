//! `algo solve`.

use allumette::tools::files::Disk;
use allumette::tools::game::ranges::{self, Axis, Row, combinations, title, unused_texts};
use allumette::tools::game::{self, Referee, Report};
use allumette::tools::search::Failure;
use allumette::tools::text::visible;
use allumette::tools::{Diagnostic, Setting, Sources, Span, render};
use indexmap::IndexMap;

use crate::cli::arguments::SolveArguments;
use crate::cli::files::Source;
use crate::cli::progress::Progress;
use crate::cli::{CommandResult, Exit, Refusal, interrupt, outline, screen};

struct Solver<'a> {
    arguments: &'a SolveArguments,
    source: Source<'a>,
    referee: Referee,
    settings: Vec<Setting>,
    progress: Progress,
    /// The warnings so far, since every row would repeat them.
    shown: Vec<(Span, &'static str)>,
}

pub fn solve(arguments: &SolveArguments, disk: &Disk) -> CommandResult {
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
        (false, _) => draw(&axes, &rows),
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

fn draw(axes: &[Axis], rows: &[Row]) -> String {
    let colour = screen::has_colour(&std::io::stdout());
    let (lines, explained) = ranges::outline(axes, rows);
    let mut text = outline::draw(&lines, &rows[0].sources);
    if let Some(Row {
        report, sources, ..
    }) = explained
    {
        for Failure { error, route, .. } in &report.errors {
            let (error, command) = (render(error, sources, colour), visible(&route.command));
            text += &format!("\n{error}pour rejouer : {command}\n");
        }
    }
    text
}

impl Solver<'_> {
    /// `None` once an error that stops the command has been shown.
    fn row(&mut self, set: IndexMap<String, i64>) -> Result<Option<Row>, Refusal> {
        let compiled = self.source.compile(&ranges::with_set(&self.settings, &set));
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
        game.check_winner()?;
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
