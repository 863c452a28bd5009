//! `algo fmt`.

use std::path::Path;

use super::arguments::FormatArguments;
use super::{Exit, Outcome, files, screen};
use crate::load::Loader;
use crate::source::{Decoded, Encoding};

use crate::tools::format;

pub fn format(arguments: &FormatArguments) -> Outcome {
    let exits = arguments
        .files
        .iter()
        .map(|path| format_file(path, arguments).unwrap_or_else(|refusal| refusal.report()));
    Ok(exits.max().unwrap_or(Exit::Done))
}

fn format_file(path: &Path, arguments: &FormatArguments) -> Outcome {
    let (name, Decoded { text, encoding }) = (files::name(path), files::read(path)?);
    let mut loader = Loader::default();
    let imported = loader.imported(&name, Some(path).filter(|path| !files::is_stdin(path)), &text);
    let formatted = match format::format(loader.sources.main(), &imported, arguments.normalize) {
        Ok(formatted) => formatted.replace('\n', line_end(&text)),
        Err(errors) => {
            screen::show_before_running(&loader.tidy(errors), &loader.sources);
            return Ok(Exit::Refused);
        }
    };
    if arguments.check {
        if formatted != text {
            screen::say(&format!("{name} n'est pas mis en forme"));
        }
        return Ok(if formatted == text { Exit::Done } else { Exit::Failed });
    }
    let bytes = encoding.encode(&formatted).unwrap_or_else(|| {
        screen::say(&format!("{name} passe en UTF-8 : son encodage n'a pas les nouveaux signes"));
        Encoding::Utf8 { bom: false }.encode(&formatted).unwrap_or_default()
    });
    if files::is_stdin(path) {
        screen::print_bytes(&bytes)?;
    } else if formatted != text {
        files::replace(path, &bytes)?;
    }
    Ok(Exit::Done)
}

/// The one that most of its lines have.
fn line_end(text: &str) -> &'static str {
    let both = text.matches("\r\n").count();
    let counts = [
        ("\r", text.matches('\r').count() - both),
        ("\r\n", both),
        ("\n", text.matches('\n').count() - both),
    ];
    counts.into_iter().max_by_key(|(_, count)| *count).map_or("\n", |(end, _)| end)
}
