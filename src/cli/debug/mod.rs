//! `algo debug`.

mod commands;
mod views;

use allumette::tools::debug::{self, FrontEnd, Move, Pause, Status};
use allumette::tools::files::Disk;
use allumette::tools::{Fault, Limits, World, ide};

use super::arguments::DebugArguments;
use super::console::Console;
use super::editor::{Editor, Vocabulary};
use super::keyboard::Typed;
use super::{CommandResult, Exit, files, interrupt, screen};

/// The debugger's prompt.
struct Prompt {
    console: Console<Editor>,
    /// What an empty line repeats.
    last_move: String,
}

pub fn debug(arguments: &DebugArguments, disk: &Disk) -> CommandResult {
    let Some(compiled) = files::runnable(&arguments.file, &arguments.options.set, disk)? else {
        return Ok(Exit::Refused);
    };
    let mut editor = Editor::new(None);
    let names = commands::names()
        .map(str::to_owned)
        .chain(ide::names(&compiled));
    editor.set_vocabulary(Vocabulary {
        names: names.collect(),
        commands: vec![],
    });
    let mut console = Console::new(editor, Some(&arguments.file), &arguments.options)?;
    console.sources = compiled.sources.clone();
    console.input_prompt = Some("Le programme attend une valeur pour « lire » :");
    interrupt::keep_process(console.keyboard.is_editing());
    let mut prompt = Prompt {
        console,
        last_move: "pas".to_owned(),
    };
    prompt.say("Débogueur : « aide » donne les commandes, et Entrée avance d'un pas.");
    let has_failed = debug::debug(
        &compiled,
        arguments.options.limits.or(Limits::default()),
        &mut prompt,
    );
    Ok(prompt
        .console
        .conclude(Ok(()))
        .max(if has_failed { Exit::Failed } else { Exit::Done }))
}

impl FrontEnd for Prompt {
    fn world(&mut self) -> &mut dyn World {
        &mut self.console
    }

    fn on_pause(&mut self, pause: &mut Pause) -> Move {
        self.announce(pause);
        while let Some(line) = self.next_line() {
            let line = if line.trim().is_empty() {
                self.last_move.clone()
            } else {
                line.trim().to_owned()
            };
            match self.obey(&line, pause) {
                Ok(Some(Move::Steps(_) | Move::Over | Move::Out | Move::Continue))
                    if !matches!(pause.status, Status::Running) =>
                {
                    self.say(
                        "Le programme ne peut plus avancer : « reculer », « recommencer » ou « quitter ».",
                    );
                }
                Ok(Some(next)) => {
                    self.last_move = line;
                    return next;
                }
                Ok(None) => {}
                Err(problem) => self.say(&problem),
            }
        }
        Move::Quit
    }
}

impl Prompt {
    fn announce(&mut self, pause: &Pause) {
        pause
            .reasons
            .iter()
            .for_each(|reason| self.say(&views::reason(reason)));
        match &pause.status {
            Status::Running => self.say(&views::position(pause)),
            Status::Ended => self.say(
                "Le programme est terminé. « reculer » revient en arrière, et « quitter » sort.",
            ),
            Status::Failed(error) => {
                let _ = self.console.end_output();
                screen::show(error, &self.console.sources);
                self.say("Le programme est arrêté sur cette erreur. Ses variables sont toujours là, et « reculer » revient avant.");
            }
        }
    }

    /// `None` at the end of the input.
    fn next_line(&mut self) -> Option<String> {
        let _ = self.console.end_output();
        loop {
            match self.console.keyboard.code("(débogueur) ", "") {
                Typed::Line(line) => {
                    self.console.keyboard.remember(&line);
                    return Some(line);
                }
                Typed::Interrupted => screen::say("« quitter » ou Ctrl-D sort du débogueur."),
                Typed::End | Typed::Unreadable(_) => return None,
            }
        }
    }

    fn say(&mut self, text: &str) {
        let _ = self.console.end_output();
        screen::say(text);
    }

    fn show(&mut self, fault: &Fault) {
        let _ = self.console.end_output();
        screen::show(&fault.error, &fault.sources);
    }
}
