//! Writes the licence notices of the third-party code in one build. `docs/install.md` tells how
//! each build calls it.

mod crates;
mod notice;
mod npm;
mod standard;

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use notice::Document;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: allumette-notices OUTPUT PART…
  --crate NAME TARGET   what a crate of this workspace links in, for a target or for `host`
  --bundle METAFILE     the npm packages in a bundle, from esbuild's metafile";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match write(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn write(arguments: &[&str]) -> Result<()> {
    let [output, parts @ ..] = arguments else {
        return Err(USAGE.into());
    };
    let (mut document, mut parts) = (Document::default(), parts);
    loop {
        parts = match parts {
            ["--crate", name, target, rest @ ..] => {
                document.extend(crates::linked_in(name, target)?);
                document.extend([standard::library()?]);
                rest
            }
            ["--bundle", metafile, rest @ ..] => {
                document.extend(npm::bundled(Path::new(metafile))?);
                rest
            }
            _ => return Err(USAGE.into()),
        };
        if parts.is_empty() {
            break;
        }
    }
    if let Some(folder) = Path::new(output).parent() {
        fs::create_dir_all(folder)?;
    }
    Ok(fs::write(output, document.text())?)
}

/// Its error names the file.
fn read(file: &Path) -> Result<String> {
    let bytes = fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
}

/// What `cargo` or `rustc` prints. Cargo names its own in the environment.
fn ask(tool: &str, arguments: &[&str]) -> Result<String> {
    let program = env::var_os(tool.to_uppercase()).unwrap_or_else(|| tool.into());
    let mut command = Command::new(program);
    let output = command.args(arguments).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("{tool} {} failed", arguments.join(" ")).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
