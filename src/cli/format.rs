//! `algo fmt`.

use std::path::Path;
use std::rc::Rc;

use allumette::tools::files::Disk;
use allumette::tools::format::{self, Formatted, Refused};

use super::arguments::FormatArguments;
use super::rewrite::rewrite;
use super::{CommandResult, Exit, files, screen};

pub fn format(arguments: &FormatArguments, disk: &Disk) -> CommandResult {
    let exits = arguments
        .files
        .iter()
        .map(|path| format_file(path, arguments, disk).unwrap_or_else(super::refuse));
    Ok(exits.max().unwrap_or(Exit::Done))
}

fn format_file(path: &Path, arguments: &FormatArguments, disk: &Disk) -> CommandResult {
    let name = files::name(path);
    let original = files::read(path)?;
    let own_path = Some(path).filter(|path| !files::is_stdin(path));
    let Formatted {
        text: formatted,
        has_changed,
        is_left_to_algobox,
    } = match format::format(
        &name,
        own_path,
        &original.text,
        Rc::new(disk.clone()),
        arguments.normalize,
    ) {
        Ok(formatted) => formatted,
        Err(Refused { errors, sources }) => {
            screen::show_before_running(&errors, &sources);
            return Ok(Exit::Refused);
        }
    };
    if is_left_to_algobox {
        screen::say(&format!(
            "{name} est laissé tel quel : c'est un fichier enregistré par AlgoBox"
        ));
    }
    if arguments.check {
        if has_changed {
            screen::say(&format!("{name} n'est pas mis en forme"));
        }
        return Ok(if has_changed {
            Exit::Failed
        } else {
            Exit::Done
        });
    }
    rewrite(path, &original, formatted)?;
    Ok(Exit::Done)
}
