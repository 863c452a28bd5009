//! What the debugger shows of a stopped program.

use super::{Debugger, Desk};
use crate::eval::data::{Printer, State};

const LONGEST_VALUE: usize = 200;
const LONGEST_LINE: usize = 160;
const SHOWN_CALLS: usize = 20;

impl Debugger<'_> {
    pub fn show_source(&self, state: &State, desk: &mut dyn Desk) {
        let routine =
            state.routine().map(|index| format!(", dans « {} »", self.compiled.program.routines[index].name));
        desk.say(&format!(
            "{}{}\n{}",
            self.compiled.sources.place(self.here),
            routine.unwrap_or_default(),
            self.source(2)
        ));
    }

    pub fn source(&self, margin: usize) -> String {
        let file = self.compiled.sources.file(self.here);
        let current = file.line(self.here.start);
        let lines =
            (current.saturating_sub(margin).max(1)..=(current + margin).min(file.line_count())).map(|line| {
                let text = file.slice(file.line_span(line)).chars().filter(|c| *c == '\t' || !c.is_control());
                format!(
                    "{} {line:>3} │ {}",
                    if line == current { '→' } else { ' ' },
                    text.take(LONGEST_LINE).collect::<String>()
                )
            });
        lines.collect::<Vec<_>>().join("\n")
    }

    pub fn variables(&self, state: &State) -> String {
        let program = &self.compiled.program;
        let scopes = state.routine().map(Some).into_iter().chain([None]);
        let lines = scopes.flat_map(|routine| {
            let owner = routine.map_or("Programme principal".to_owned(), |index| {
                format!("Dans « {} »", program.routines[index].name)
            });
            let variables = program.own_variables(routine).map(|(var, variable)| {
                match Printer::variable(program, state, var, LONGEST_VALUE) {
                    Some(value) => format!("  {} = {value}", variable.name.text),
                    None => format!("  {} (sans valeur)", variable.name.text),
                }
            });
            std::iter::once(owner + " :").chain(variables)
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The innermost call first.
    pub fn stack(&self, state: &State) -> String {
        let (program, sources) = (&self.compiled.program, &self.compiled.sources);
        let (mut view, mut lines) = (state.clone(), Vec::new());
        let mut place = self.here;
        for frame in state.frames.iter().rev().take(SHOWN_CALLS) {
            view.base = frame.base;
            let (name, arguments) = (
                &program.routines[frame.routine].name,
                Printer::arguments(program, &view, frame.routine).join(", "),
            );
            lines.push(format!("  {name}({arguments}), ligne {}", sources.line(place)));
            place = frame.call;
        }
        if state.frames.len() > SHOWN_CALLS {
            lines.push(format!("  … et {} autres appels", state.frames.len() - SHOWN_CALLS));
        }
        lines.push(format!(
            "  programme principal, ligne {}",
            sources.line(state.frames.first().map_or(self.here, |first| first.call))
        ));
        lines.join("\n")
    }
}
