//! `algo debug`.

use super::arguments::DebugArguments;
use super::console::Console;
use super::editor::{Editor, Vocabulary};
use super::keyboard::Typed;
use super::{Exit, Outcome, files, interrupt, screen};
use crate::diagnostic::Diagnostic;
use crate::eval::Limits;
use crate::source::Sources;
use crate::tools::debug::{self, Desk};

pub fn debug(arguments: &DebugArguments) -> Outcome {
    let Some(compiled) = files::runnable(&arguments.file)? else { return Ok(Exit::Refused) };
    let mut editor = Editor::new(None);
    let program = &compiled.program;
    let variables = program.bodies().flat_map(|(routine, _)| program.own_variables(routine));
    let names = variables.map(|(_, variable)| variable.name.text.to_string());
    editor.set_vocabulary(Vocabulary {
        names: debug::command_names().map(str::to_owned).chain(names).collect(),
        commands: vec![],
    });
    let mut console = Console::new(editor, Some(&arguments.file), &arguments.options)?;
    console.sources = compiled.sources.clone();
    interrupt::keep_process(console.keyboard.is_editing());
    let has_failed = debug::debug(&compiled, arguments.options.limits.or(Limits::default()), &mut console);
    Ok(console.conclude(Ok(())).max(if has_failed { Exit::Failed } else { Exit::Done }))
}

impl Desk for Console<Editor> {
    fn command(&mut self) -> Option<String> {
        let _ = self.settle();
        loop {
            match self.keyboard.code("(débogueur) ", "") {
                Typed::Line(line) => {
                    self.keyboard.remember(&line);
                    return Some(line);
                }
                Typed::Interrupted => screen::say("« quitter » ou Ctrl-D sort du débogueur."),
                Typed::End | Typed::Unreadable(_) => return None,
            }
        }
    }

    fn say(&mut self, text: &str) {
        let _ = self.settle();
        screen::say(text);
    }

    fn show(&mut self, diagnostic: &Diagnostic, sources: &Sources) {
        let _ = self.settle();
        screen::show(diagnostic, sources);
    }
}
