//! `algo simulate`.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use allumette::tools::files::Disk;
use allumette::tools::game::{Mishap, Seats, Simulation, Simulator, Tally};
use allumette::tools::limits::WORKER_STACK_BYTES;
use allumette::tools::search::Options;
use allumette::tools::table::{Cell, Table};
use allumette::tools::text::{counted, percent};
use allumette::tools::{Diagnostic, Sources, render};

use crate::cli::arguments::SimulateArguments;
use crate::cli::files::Source;
use crate::cli::progress::Progress;
use crate::cli::{CommandResult, Exit, Refusal, console, interrupt, screen, table, workers};

const DEFAULT_GAMES: u64 = 1000;
/// JSON has them all.
const SHOWN_ENDINGS: usize = 30;

/// Hands out the numbers of the games, to any number of workers.
struct Queue {
    games: u64,
    next: AtomicU64,
    is_interrupted: AtomicBool,
    progress: Mutex<Progress>,
}

impl Queue {
    fn take(&self) -> Option<u64> {
        let number = Some(self.next.fetch_add(1, Relaxed)).filter(|&number| number < self.games)?;
        if let Ok(mut progress) = self.progress.try_lock() {
            progress.show(|| format!("partie {} sur {}", number + 1, self.games));
        }
        Some(number)
    }

    fn is_interrupted(&self) -> bool {
        if interrupt::take() {
            self.is_interrupted.store(true, Relaxed);
        }
        self.is_interrupted.load(Relaxed)
    }
}

pub fn simulate(arguments: &SimulateArguments, disk: &Disk) -> CommandResult {
    let (source, settings) = (
        Source::read(&arguments.file, disk)?,
        arguments.search.set.settings()?,
    );
    let (referee, seats) = (arguments.referee.referee()?, arguments.computer.seats()?);
    let games = arguments.games.unwrap_or(DEFAULT_GAMES);
    if games == 0 {
        return Err(
            Refusal::new("il faut au moins une partie").hint("écrivez par exemple --games 1000")
        );
    }
    let compiled = source.compile(&settings);
    if !screen::show_before_running(&compiled.diagnostics, &compiled.sources) {
        return Ok(Exit::Refused);
    }
    let options = worker_options(arguments)?;
    let limits = options.limits;
    let Some(game) = super::game(&compiled, options, &referee) else {
        return Ok(Exit::Refused);
    };
    if !seats.players.is_empty() {
        game.check_playable()?;
    }
    let seed = arguments.seed.unwrap_or_else(console::any_seed);
    let queue = Queue {
        games,
        next: 0.into(),
        is_interrupted: false.into(),
        progress: Progress::new().into(),
    };
    let is_interrupted = || queue.is_interrupted();
    // A compiled program stays on its thread, so each worker has its own.
    let work = |_: &()| -> Option<Result<Tally, Diagnostic>> {
        let compiled = source.compile(&settings);
        let game = super::game(&compiled, worker_options(arguments).ok()?, &referee)?;
        let numbers = std::iter::from_fn(|| queue.take());
        Some(Simulator::new(&game, &seats, seed).play(numbers, &is_interrupted))
    };
    interrupt::ask_first(true);
    let tally = Simulator::new(&game, &seats, seed)
        .hopeless(games, &is_interrupted)
        .transpose()
        .unwrap_or_else(|| {
            let crew = vec![(); workers::cores().min(games.try_into().unwrap_or(usize::MAX))];
            let mut tallies = workers::map(&crew, usize::MAX, limits, work)
                .into_iter()
                .flatten();
            tallies.try_fold(Tally::default(), |all, one| Ok(all.merge(one?)))
        });
    queue
        .progress
        .lock()
        .into_iter()
        .for_each(|mut progress| progress.erase());
    let report = match tally {
        Ok(tally) => tally.report(seed, &compiled.sources),
        Err(error) => {
            screen::show(&error, &compiled.sources);
            return Ok(Exit::Refused);
        }
    };
    report
        .warnings
        .iter()
        .for_each(|warning| screen::show(warning, &compiled.sources));
    screen::print(&match arguments.json {
        true => screen::json(&report),
        false => draw(&report, games, &seats, &compiled.sources),
    })?;
    Ok(if is_interrupted() {
        Exit::Interrupted
    } else if report.errors.is_empty() {
        Exit::Done
    } else {
        Exit::Failed
    })
}

/// The stack is the same on any thread, so that the same games end in the same way.
fn worker_options(arguments: &SimulateArguments) -> Result<Options, Refusal> {
    let mut options = arguments.search.for_program(&arguments.file, None)?;
    options.limits.stack = WORKER_STACK_BYTES;
    Ok(options)
}

fn draw(report: &Simulation, wanted: u64, seats: &Seats, sources: &Sources) -> String {
    let mut text = counted(report.games as usize, "partie");
    if report.games < wanted {
        text += &format!(" sur {wanted}");
    }
    text += &format!(" (--seed {}). {}\n", report.seed, players(report, seats));
    if !report.endings.is_empty() {
        text += &format!("\n{}", table::text(&shares(report), false));
        if report.endings.len() > SHOWN_ENDINGS {
            text += &format!(
                "… et {}, que --json donne\n",
                counted(report.endings.len() - SHOWN_ENDINGS, "autre")
            );
        }
        text += "\nLa vraie part est dans la marge 19 fois sur 20.\n";
    }
    for Mishap { error, count, .. } in &report.errors {
        let error = render(error, sources, screen::has_colour(&std::io::stdout()));
        text += &format!("\nDans {} :\n{error}", counted(*count as usize, "partie"));
    }
    text
}

fn players(report: &Simulation, seats: &Seats) -> String {
    let method = match (report.has_solved, report.has_sampled) {
        _ if seats.players.is_empty() => return "Chaque choix est fait au hasard.".to_owned(),
        (false, false) => return "L'ordinateur n'a jamais eu à jouer : vérifiez --pc.".to_owned(),
        (true, false) => "parfaitement",
        (false, true) => "par essais (Monte-Carlo)",
        (true, true) => "par essais (Monte-Carlo), puis parfaitement dès qu'il le peut",
    };
    let numbers: Vec<String> = seats.players.iter().map(u32::to_string).collect();
    let players = if numbers.len() > 1 {
        "joueurs"
    } else {
        "joueur"
    };
    format!(
        "L'ordinateur ({players} {}) joue {method} ; tout autre choix est fait au hasard.",
        numbers.join(" et ")
    )
}

fn shares(report: &Simulation) -> Table {
    let rows = report.endings.iter().take(SHOWN_ENDINGS).map(|ending| {
        let line = if ending.line.is_empty() {
            "(sans rien écrire)"
        } else {
            &ending.line
        };
        let share = percent(ending.count as f64 / report.games as f64, 1);
        let margin = format!("± {}", percent(report.margin(ending.count), 2));
        vec![
            Cell::text(line),
            Cell::number(ending.count),
            Cell::text(share),
            Cell::text(margin),
        ]
    });
    Table {
        heading: ["fin", "parties", "part", "marge"].map(Cell::text).into(),
        rows: rows.collect(),
    }
}
