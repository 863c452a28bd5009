//! `algo fmt`.

use std::path::Path;
use std::rc::Rc;

use allumette::tools::files::{Decoded, Disk};
use allumette::tools::format::{self, Formatted, Refused};
use allumette::tools::limits::{MEGABYTE, SOURCE_BYTES};

use super::arguments::FormatArguments;
use super::{Exit, Outcome, Refusal, files, screen};
use crate::cli::replace::replace;

pub fn format(arguments: &FormatArguments, disk: &Disk) -> Outcome {
    let exits = arguments
        .files
        .iter()
        .map(|path| format_file(path, arguments, disk).unwrap_or_else(|refusal| refusal.report()));
    Ok(exits.max().unwrap_or(Exit::Done))
}

fn format_file(path: &Path, arguments: &FormatArguments, disk: &Disk) -> Outcome {
    let name = files::name(path);
    let Decoded {
        text,
        encoding,
        damaged_line,
    } = files::read(path)?;
    let own_path = Some(path).filter(|path| !files::is_stdin(path));
    let Formatted {
        text: formatted,
        has_changed,
        is_left_to_algobox,
    } = match format::format(
        &name,
        own_path,
        &text,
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
    let own_bytes = encoding.encode(&formatted);
    // The five bytes that Windows-1252 leaves undefined are read as control characters.
    let is_undefined = |c: char| !c.is_ascii() && c.is_control();
    let undefined_line = || {
        text.lines()
            .position(|line| line.contains(is_undefined))
            .map(|at| at + 1)
    };
    let damaged_line = damaged_line.or_else(|| undefined_line().filter(|_| own_bytes.is_none()));
    if let Some(line) = damaged_line.filter(|_| has_changed || files::is_stdin(path)) {
        return Err(Refusal::new(format!(
            "« {name} » n'est pas réécrit : sa ligne {line} contient un caractère mal encodé"
        ))
        .hint("retapez ce caractère, puis enregistrez le fichier en UTF-8"));
    }
    let changes_encoding = own_bytes.is_none();
    let bytes = own_bytes.unwrap_or_else(|| formatted.into_bytes());
    if bytes.len() > SOURCE_BYTES {
        return Err(Refusal::new(format!(
            "« {name} » n'est pas réécrit : il dépasserait {} Mo",
            SOURCE_BYTES / MEGABYTE
        )));
    }
    if changes_encoding {
        screen::say(&format!(
            "{name} passe en UTF-8 : son encodage n'a pas les nouveaux signes"
        ));
    }
    if files::is_stdin(path) {
        screen::print_bytes(&bytes)?;
    } else if has_changed {
        replace(path, &bytes)?;
    }
    Ok(Exit::Done)
}
