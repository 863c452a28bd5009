//! A program, with the tabs of its folder and the page's settings.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use allumette::tools::files::Memory;
use allumette::tools::game::ranges;
use allumette::tools::limits::MEGABYTE;
use allumette::tools::{Compiled, Limits, Setting, compile_with};
use serde::Deserialize;

use crate::noting::Noting;
use crate::problem::{self, Answer, Problem};

/// 32 bits hold 4 GB, and values take more than they count.
const MOST_MEGABYTES: u64 = 1500;

#[derive(Deserialize)]
pub struct Program {
    pub name: String,
    /// By their path from its folder. It is one of them.
    pub files: BTreeMap<String, String>,
    /// Each as after `--set`.
    pub set: Vec<String>,
    max_steps: Option<u64>,
    max_memory: Option<u64>,
}

impl Program {
    pub fn text(&self) -> &str {
        self.files.get(&self.name).map_or("", String::as_str)
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.name)
    }

    pub fn memory(&self) -> Noting {
        self.memory_without(&[])
    }

    pub fn memory_without(&self, hidden: &[&str]) -> Noting {
        let mut memory = Memory::default();
        for (name, text) in &self.files {
            if !hidden.contains(&name.as_str()) {
                memory.insert(name, text);
            }
        }
        memory.into()
    }

    pub fn compile(&self, settings: &[Setting]) -> Compiled {
        let files = Rc::new(self.memory());
        compile_with(settings, &self.name, Some(self.path()), self.text(), files)
    }

    /// With the warnings to show first.
    pub fn runnable(&self) -> Answer<(Compiled, Vec<Problem>)> {
        let compiled = self.compile(&ranges::settings(&self.set)?);
        let warnings = problem::before_running(&compiled.diagnostics, &compiled.sources)?;
        Ok((compiled, warnings))
    }

    pub fn limits(&self, defaults: Limits) -> Limits {
        let bytes = |megabytes: u64| megabytes.min(MOST_MEGABYTES) as usize * MEGABYTE;
        Limits {
            steps: self.max_steps.unwrap_or(defaults.steps),
            memory: self.max_memory.map_or(defaults.memory, bytes),
            ..defaults
        }
    }
}
