//! `algo export`.

use allumette::tools::files::Disk;
use allumette::tools::text::{excerpt, listed};
use std::path::Path;

use allumette::tools::{Compiled, check, flowchart, python};
use clap::ValueEnum;

use super::arguments::{ExportArguments, ExportFormat};
use super::{CommandResult, Exit, Refusal, files, screen};
use crate::cli::replace::replace;

pub fn export(arguments: &ExportArguments, disk: &Disk) -> CommandResult {
    let output = arguments
        .output
        .as_deref()
        .filter(|path| !files::is_stdin(path));
    if arguments.routine.is_some() && arguments.format == ExportFormat::Python {
        return Err(Refusal::new(
            "--routine choisit un algorigramme : en Python, tout le programme est traduit",
        )
        .hint("enlevez --routine, ou exportez en svg"));
    }
    let compiled = files::compile(&arguments.file, disk)?;
    if let Some(path) = output {
        check_output(path, arguments.format, &compiled)?;
    }
    let is_drawable = arguments.format != ExportFormat::Python && flowchart::can_draw(&compiled);
    if !is_drawable && !screen::show_before_running(&compiled.diagnostics, &compiled.sources) {
        return Ok(Exit::Refused);
    }
    let charts = || chosen_charts(&compiled, arguments.routine.as_deref());
    let text = match arguments.format {
        ExportFormat::Svg => flowchart::svg(&charts()?),
        ExportFormat::Mermaid
            if output.is_some_and(|path| path.extension().is_some_and(|end| end == "md")) =>
        {
            format!("```mermaid\n{}```\n", flowchart::mermaid(&charts()?))
        }
        ExportFormat::Mermaid => flowchart::mermaid(&charts()?),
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
            |path| replace(path, text.as_bytes()),
        )
        .map(|()| Exit::Done)
}

fn chosen_charts(
    compiled: &Compiled,
    routine: Option<&str>,
) -> Result<Vec<flowchart::Chart>, Refusal> {
    let charts = flowchart::charts(compiled);
    let Some(name) = routine else {
        return Ok(charts);
    };
    let refusal = |names| {
        Refusal::new(format!("ce programme ne définit pas « {} »", excerpt(name)))
            .hint(format!("on peut dessiner : {}", listed(names)))
    };
    Ok(vec![flowchart::chart_named(charts, name).map_err(refusal)?])
}

/// Extensions by which other programs would expect what no export gives.
const OTHER_FORMATS: &str = "png jpg jpeg gif bmp webp tif tiff ico eps ps pdf doc docx odt odg ppt pptx xls xlsx ods rtf \
    zip svgz ipynb pyc json csv toml tex dot drawio c cpp java js pas";
const PROGRAMS: &str = "algo alg";

fn own_extensions(format: ExportFormat) -> &'static str {
    match format {
        ExportFormat::Python => "py pyw",
        ExportFormat::Svg => "svg",
        ExportFormat::Mermaid => "mmd mermaid",
    }
}

fn check_output(path: &Path, format: ExportFormat, compiled: &Compiled) -> Result<(), Refusal> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_among = |extensions: &str| {
        let ends = || [path, &real].into_iter().filter_map(Path::extension);
        extensions
            .split_whitespace()
            .any(|known| ends().any(|end| end.eq_ignore_ascii_case(known)))
    };
    let holds_program = || files::read(&real).is_ok_and(|old| check::is_program(&old.text));
    let is_a_program = || {
        is_among(PROGRAMS)
            || compiled.sources.has_path(&real)
            || !is_among(own_extensions(format)) && holds_program()
    };
    let others = ExportFormat::value_variants()
        .iter()
        .filter(|other| **other != format)
        .map(|other| own_extensions(*other));
    let name = path.display();
    let problem = if compiled.sources.main().path.as_ref() == Some(&real) {
        "ce fichier de sortie est le programme lui-même".to_owned()
    } else if real.is_file() && is_a_program() {
        format!("« {name} » est un programme : il ne sera pas remplacé")
    } else if others.chain([OTHER_FORMATS, PROGRAMS]).any(is_among) {
        format!("le nom « {name} » annonce un autre format que celui qui est exporté")
    } else {
        return Ok(());
    };
    let usual = own_extensions(format).split(' ').next().unwrap_or_default();
    Err(Refusal::new(problem).hint(format!(
        "donnez après -o un autre nom, qui se termine par .{usual}"
    )))
}
