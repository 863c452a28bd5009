//! `--set N=21`, and `--set N=1..40`.

use allumette::tools::game::ranges::{self, Axis};
use allumette::tools::{Refusal, Setting};
use clap::Args;

#[derive(Args, Clone)]
pub struct SetOptions {
    /// Change une constante, ou la première valeur d'une variable : N=21, ou N=1..40 avec solve
    #[arg(long = "set", value_name = "NOM=VALEUR")]
    written: Vec<String>,
}

impl SetOptions {
    /// For a command that runs one program.
    pub fn settings(&self) -> Result<Vec<Setting>, Refusal> {
        ranges::settings(&self.written)
    }

    pub fn with_axes(&self) -> Result<(Vec<Setting>, Vec<Axis>), Refusal> {
        ranges::with_axes(&self.written)
    }
}
