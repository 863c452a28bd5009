//! `algo export`.

use allumette::tools::{flowchart, python};

use super::arguments::{ExportArguments, ExportFormat};
use super::{Exit, Outcome, Refusal, files, screen};

pub fn export(arguments: &ExportArguments) -> Outcome {
    let output = arguments
        .output
        .as_deref()
        .filter(|path| !files::is_stdin(path));
    if output
        .and_then(|path| path.canonicalize().ok())
        .is_some_and(|path| arguments.file.canonicalize().is_ok_and(|own| own == path))
    {
        return Err(
            Refusal::new("ce fichier de sortie est le programme lui-même")
                .hint("donnez un autre nom après -o"),
        );
    }
    let compiled = files::compile(&arguments.file)?;
    let is_drawable = arguments.format != ExportFormat::Python && flowchart::can_draw(&compiled);
    if !is_drawable && !screen::show_before_running(&compiled.diagnostics, &compiled.sources) {
        return Ok(Exit::Refused);
    }
    let charts = || flowchart::charts(&compiled);
    let text = match arguments.format {
        ExportFormat::Svg => flowchart::svg(&charts()),
        ExportFormat::Mermaid
            if output.is_some_and(|path| path.extension().is_some_and(|end| end == "md")) =>
        {
            format!("```mermaid\n{}```\n", flowchart::mermaid(&charts()))
        }
        ExportFormat::Mermaid => flowchart::mermaid(&charts()),
        ExportFormat::Python => match python::translate(&compiled) {
            Ok(text) => text,
            Err(error) => {
                screen::show(&error, &compiled.sources);
                return Ok(Exit::Refused);
            }
        },
    };
    output
        .map_or_else(
            || screen::print(&text),
            |path| files::replace(path, text.as_bytes()),
        )
        .map(|()| Exit::Done)
}
