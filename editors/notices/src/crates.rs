//! The crates that are linked into one of ours.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::notice::{Notice, Package};
use crate::{Result, ask};

/// `cargo metadata` merges the features of the whole workspace, so the list is `cargo tree`'s.
pub fn linked_in(name: &str, target: &str) -> Result<Vec<Notice>> {
    let host = ask("rustc", &["--print", "host-tuple"])?;
    let target = if target == "host" {
        host.trim()
    } else {
        target
    };
    let cargo = |words: String| ask("cargo", &words.split(' ').collect::<Vec<_>>());
    let tree = cargo(format!(
        "tree --locked --package {name} --target {target} --edges normal,no-proc-macro --prefix none --color never"
    ))?;
    let metadata: Value = serde_json::from_str(&cargo(format!(
        "metadata --locked --format-version 1 --filter-platform {target}"
    ))?)?;
    let linked: BTreeSet<_> = tree
        .lines()
        .filter_map(|line| line.split_once(" v"))
        .map(|(name, rest)| (name, rest.split(' ').next().unwrap_or(rest)))
        .collect();

    let (packages, mut notices) = (items(&metadata["packages"]), Vec::new());
    for (name, version) in linked {
        let is_it = |package: &&Value| package["name"] == name && package["version"] == version;
        let missing = || format!("cargo does not describe {name} {version}");
        let package = packages.iter().find(is_it).ok_or_else(missing)?;
        if items(&metadata["workspace_members"]).contains(&package["id"]) {
            continue;
        }
        let manifest = package["manifest_path"].as_str().map(Path::new);
        let package = Package {
            name,
            version,
            licence: package["license"].as_str(),
            authors: items(&package["authors"])
                .iter()
                .filter_map(Value::as_str)
                .collect(),
            folder: manifest.and_then(Path::parent).ok_or_else(missing)?,
        };
        notices.push(package.notice()?);
    }
    Ok(notices)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
