//! `algo` alone, and `algo -i`.

mod commands;
mod entry;

use std::path::Path;
use std::rc::Rc;

use allumette::tools::files::Disk;
use allumette::tools::session::{Entry, Prepared, Session};
use allumette::tools::trace::Trace;
use allumette::tools::{Halt, Limits};

use super::arguments::{RunArguments, RunOptions, TableFormat};
use super::console::{self, Console};
use super::editor::{self, Editor, Vocabulary};
use super::keyboard::Keyboard;
use super::{CommandResult, Exit, Refusal, files, interrupt, screen, trace};

struct Repl<'a> {
    session: Session,
    console: Console<Editor>,
    options: &'a RunOptions,
    disk: &'a Disk,
    is_tracing: bool,
    is_over: bool,
    /// The worst that happened, for a script that pipes its lines.
    exit: Exit,
}

pub fn repl(arguments: &RunArguments, disk: &Disk) -> CommandResult {
    if !arguments.computer.pc.is_empty() {
        return Err(Refusal::new("il manque le jeu auquel --pc doit jouer")
            .hint("écrivez « algo run FICHIER --pc 2 »"));
    }
    let console = Console::new(
        Editor::new(editor::history_file()),
        arguments.file.as_deref(),
        &arguments.options,
    )?;
    let is_terminal = console.keyboard.is_terminal();
    let mut repl = Repl {
        session: Session::new(Rc::new(disk.clone())).setting(&arguments.options.set.settings()?),
        console,
        options: &arguments.options,
        disk,
        is_tracing: false,
        is_over: false,
        exit: Exit::Done,
    };
    interrupt::keep_process(is_terminal);
    match (&arguments.file, &arguments.code) {
        (Some(path), _) => repl.load(path)?,
        (_, Some(code)) => repl.run(repl.session.prepare("-e", None, code, Entry::File)),
        _ => {}
    }
    if is_terminal {
        screen::say(concat!(
            "allumette ",
            env!("CARGO_PKG_VERSION"),
            " : tapez :aide pour de l'aide, et Ctrl-D pour quitter."
        ));
    }
    while !repl.is_over {
        if repl.console.keyboard.is_editing() {
            repl.console.keyboard.set_vocabulary(Vocabulary {
                names: repl.session.names(),
                commands: commands::names(),
            });
        }
        repl.take_entry();
    }
    std::mem::forget(repl.session);
    Ok(if is_terminal { Exit::Done } else { repl.exit })
}

impl Repl<'_> {
    fn take_entry(&mut self) {
        let Some((text, entry)) = self.read_entry() else {
            return;
        };
        self.console.keyboard.remember(text.trim_end());
        if let Some(command) = self.as_command(&text) {
            if let Err(refusal) = self.obey(command) {
                self.exit = self.exit.max(super::refuse(refusal));
            }
        } else if !text.trim().is_empty() {
            let prepared = self.session.prepare_typed(&text, entry);
            self.run(prepared);
        }
    }

    fn load(&mut self, path: &Path) -> Result<(), Refusal> {
        let prepared = self.session.prepare(
            &files::name(path),
            Some(path),
            &files::read(path)?.text,
            Entry::File,
        );
        self.console.folder = console::folder_of(Some(path), &self.options.allow_dir);
        self.run(prepared);
        Ok(())
    }

    fn run_traced(&mut self, prepared: Prepared, limits: Limits) -> Result<(), Halt> {
        let (mut trace, outcome) = self.session.trace(prepared, &mut self.console, limits);
        trace.drop_untouched_columns();
        let _ = self.console.end_output();
        if !trace.rows.is_empty() {
            let _ = screen::print(&trace::draw(&trace, TableFormat::Text, Trace::table));
        }
        outcome
    }

    fn run(&mut self, prepared: Prepared) {
        if !screen::show_before_running(&prepared.diagnostics, prepared.sources()) {
            self.exit = self.exit.max(Exit::Refused);
            return;
        }
        self.console.sources = prepared.sources().clone();
        let limits = self.options.limits.or(Limits::default());
        let asked_first = interrupt::ask_first(true);
        let outcome = if self.is_tracing {
            self.run_traced(prepared, limits)
        } else {
            self.session.run(prepared, &mut self.console, limits)
        };
        interrupt::ask_first(asked_first);
        // The seed replays a whole session, not one entry.
        self.console.dice.used = false;
        let exit = self.console.conclude(outcome);
        if exit == Exit::Interrupted {
            screen::say("interrompu : les variables sont conservées");
        }
        self.exit = self.exit.max(exit);
        self.is_over |= !self.console.keyboard.is_terminal()
            && (exit == Exit::Interrupted || self.console.is_output_closed);
    }
}
