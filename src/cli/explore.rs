//! `algo explore`.

use allumette::tools::explore;
use allumette::tools::files::Disk;
use allumette::tools::text::composed;

use super::arguments::ExploreArguments;
use super::progress::Progress;
use super::{CommandResult, Exit, files, interrupt, outline, screen};

pub fn explore(arguments: &ExploreArguments, disk: &Disk) -> CommandResult {
    let Some(compiled) = files::runnable(&arguments.file, &arguments.search.set, disk)? else {
        return Ok(Exit::Refused);
    };
    let options = arguments
        .search
        .for_program(&arguments.file, arguments.max_states)?;
    let goal = arguments.goal.as_deref().map(composed);
    let sources = &compiled.sources;
    let mut progress = Progress::new();
    interrupt::ask_first(true);
    let found = explore::explore(&compiled, &options, goal.as_deref(), &mut |states| {
        progress.go_on("", states)
    });
    progress.erase();
    let report = match found {
        Ok(report) => report,
        Err(error) => {
            screen::show(&error, sources);
            return Ok(Exit::Refused);
        }
    };
    report
        .warnings
        .iter()
        .for_each(|warning| screen::show(warning, sources));
    screen::print(&if arguments.json {
        screen::json(&report)
    } else {
        outline::draw(&report.outline(goal.as_deref()), sources)
    })?;
    if let Some(notice) = report
        .missed_goal(goal.as_deref())
        .filter(|_| arguments.json)
    {
        screen::say(&notice);
    }
    let found_nothing = report.errors.is_empty() && report.stuck.is_empty();
    Ok(if report.was_interrupted {
        Exit::Interrupted
    } else if found_nothing {
        Exit::Done
    } else {
        Exit::Failed
    })
}
