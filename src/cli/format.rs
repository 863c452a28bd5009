//! `algo fmt`.

use std::path::Path;
use std::rc::Rc;

use allumette::tools::files::{Decoded, Disk, Encoding};
use allumette::tools::format::{self, Formatted, Refused};

use super::arguments::FormatArguments;
use super::{Exit, Outcome, files, screen};

pub fn format(arguments: &FormatArguments) -> Outcome {
    let exits = arguments
        .files
        .iter()
        .map(|path| format_file(path, arguments).unwrap_or_else(|refusal| refusal.report()));
    Ok(exits.max().unwrap_or(Exit::Done))
}

fn format_file(path: &Path, arguments: &FormatArguments) -> Outcome {
    let (name, Decoded { text, encoding }) = (files::name(path), files::read(path)?);
    let own_path = Some(path).filter(|path| !files::is_stdin(path));
    let Formatted {
        text: formatted,
        has_changed,
    } = match format::format(&name, own_path, &text, Rc::new(Disk), arguments.normalize) {
        Ok(formatted) => formatted,
        Err(Refused { errors, sources }) => {
            screen::show_before_running(&errors, &sources);
            return Ok(Exit::Refused);
        }
    };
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
    let bytes = encoding.encode(&formatted).unwrap_or_else(|| {
        screen::say(&format!(
            "{name} passe en UTF-8 : son encodage n'a pas les nouveaux signes"
        ));
        Encoding::Utf8 { bom: false }
            .encode(&formatted)
            .unwrap_or_default()
    });
    if files::is_stdin(path) {
        screen::print_bytes(&bytes)?;
    } else if has_changed {
        files::replace(path, &bytes)?;
    }
    Ok(Exit::Done)
}
