//! Gathers lines until they make a whole entry, and indents them.

use allumette::tools::ide::Margins;
use allumette::tools::session::{Draft, Entry};
use allumette::tools::text::is_invisible;

use super::Repl;
use crate::cli::keyboard::{Keyboard, Typed};
use crate::cli::{Exit, screen};

const PROMPT: &str = "algo> ";
const GOES_ON: &str = "  ... ";

impl Repl<'_> {
    /// `None` if it was given up.
    pub fn read_entry(&mut self) -> Option<(String, Entry)> {
        let (mut draft, mut margin, mut has_own_margins) = (Draft::default(), String::new(), false);
        loop {
            let prompt = if draft.text.is_empty() {
                PROMPT
            } else {
                GOES_ON
            };
            let line = match self.console.keyboard.code(prompt, &margin) {
                Typed::Line(line) => line,
                Typed::Interrupted => return None,
                Typed::End => {
                    self.is_over = true;
                    return Some((draft.text, Entry::Finished));
                }
                Typed::Unreadable(cause) => {
                    screen::complain(&format!("impossible de lire l'entrée : {cause}"), None);
                    (self.is_over, self.exit) = (true, Exit::Failed);
                    return None;
                }
            };
            let line = line.replace(is_invisible, "");
            if draft.text.is_empty() && (line.trim().is_empty() || self.as_command(&line).is_some())
            {
                return Some((line, Entry::Typed));
            }
            let (line, next_margin) = match line.strip_prefix(&margin) {
                Some(own)
                    if has_own_margins
                        || self.console.keyboard.came_at_once && own.starts_with(' ') =>
                {
                    has_own_margins = true;
                    self.console.keyboard.rewrite_last(prompt, &line, own);
                    (own.to_owned(), String::new())
                }
                _ => self.indented(&draft, line, &margin),
            };
            // An empty line ends a block that only its indentation closes, and so
            // does the end of a paste.
            let entry = if line.trim().is_empty() || line.contains('\n') {
                Entry::Finished
            } else {
                Entry::Typed
            };
            if !self.session.goes_on(&mut draft, &line, entry) {
                return Some((draft.text, entry));
            }
            margin = next_margin;
        }
    }

    /// The line as it is kept, and the margin to offer for the next.
    /// A closer moves back under its header.
    fn indented(&mut self, before: &Draft, line: String, offered: &str) -> (String, String) {
        if !self.console.keyboard.is_editing() {
            return (line, String::new());
        }
        let Margins { last, next } = self.session.next_margins(before, &line);
        let code = line.trim_start_matches(' ');
        let has_offered_margin = line.len() - code.len() == offered.len() && !line.contains('\n');
        let Some(margin) = last.filter(|_| has_offered_margin) else {
            return (line, next);
        };
        let aligned = margin + code;
        self.console.keyboard.rewrite_last(GOES_ON, &line, &aligned);
        (aligned, next)
    }

    /// On a pipe nobody can answer but the next line.
    pub fn confirms(&mut self, question: &str) -> bool {
        let question = format!("{question} (o/n) ");
        if !self.console.keyboard.is_editing() {
            screen::write_aside(&question);
        }
        let Typed::Line(answer) = self.console.keyboard.line(&question) else {
            return false;
        };
        ["o", "oui", "y", "yes"].contains(&answer.trim().to_lowercase().as_str())
    }
}
