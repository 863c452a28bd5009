//! The npm packages that esbuild has put in a bundle.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::notice::{Notice, Package};
use crate::{Result, read};

const MODULES: &str = "node_modules/";

/// The metafile's paths start from the current folder, as they did for esbuild.
pub fn bundled(metafile: &Path) -> Result<Vec<Notice>> {
    let bundle: Value = serde_json::from_str(&read(metafile)?)?;
    let inputs = bundle["inputs"].as_object();
    let inputs = inputs.ok_or_else(|| format!("{} lists no inputs", metafile.display()))?;
    let folders: BTreeSet<_> = inputs
        .keys()
        .filter_map(|input| package_of(input))
        .collect();
    folders.into_iter().map(Path::new).map(notice).collect()
}

/// Its folder, whose name has two parts if it has a scope. Our own files have none.
fn package_of(input: &str) -> Option<&str> {
    let start = input.rfind(MODULES)? + MODULES.len();
    let scopes = usize::from(input[start..].starts_with('@'));
    let (end, _) = input[start..].match_indices('/').nth(scopes)?;
    Some(&input[..start + end])
}

fn notice(folder: &Path) -> Result<Notice> {
    let manifest: Value = serde_json::from_str(&read(&folder.join("package.json"))?)?;
    let missing = || format!("{} has no name or no version", folder.display());
    let author = &manifest["author"];
    let package = Package {
        name: manifest["name"].as_str().ok_or_else(missing)?,
        version: manifest["version"].as_str().ok_or_else(missing)?,
        licence: manifest["license"].as_str(),
        authors: author
            .as_str()
            .or(author["name"].as_str())
            .into_iter()
            .collect(),
        folder,
    };
    package.notice()
}
