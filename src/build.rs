//! The build script. For the wheel alone, it writes the licence notices of the bundled crates
//! where `pyproject.toml` looks for them.

use std::env;
use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/build.rs");
    if !cfg!(feature = "notices") {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=Cargo.lock");
    println!("cargo::rerun-if-changed=editors/notices");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let status = Command::new(env::var("CARGO")?)
        .args(["run", "--locked", "--package", "allumette-notices"])
        // The outer build has locked its own folder, and its flags may be another system's.
        .env("CARGO_TARGET_DIR", out.join("tool"))
        .env_remove("CARGO_BUILD_TARGET")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .arg("--")
        .arg(out.join("THIRD-PARTY-NOTICES.txt"))
        .args(["--crate", "allumette", &env::var("TARGET")?])
        .status()?;
    match status.success() {
        true => Ok(()),
        false => Err("the third-party notices could not be written".into()),
    }
}
