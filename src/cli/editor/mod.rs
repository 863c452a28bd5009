//! Lines typed at a prompt: with editing, colours and history on a terminal, and
//! plainly from a pipe.

mod helper;
mod history;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use allumette::tools::ide;
use rustyline::config::{Behavior, ColorMode, CompletionType, Config};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Cmd, KeyCode, KeyEvent, Modifiers};
use unicode_width::UnicodeWidthStr;

use super::keyboard::{Keyboard, StandardInput, Typed};
use super::{interrupt, screen};
use helper::Helper;

pub use helper::Vocabulary;
pub use history::history_file;

const HISTORY_ENTRIES: usize = 1000;
/// Nobody types a line this fast: it was already waiting.
const ALREADY_THERE: Duration = Duration::from_millis(30);

pub struct Editor {
    terminal: Option<rustyline::Editor<Helper, FileHistory>>,
    plain: StandardInput,
    history: Option<PathBuf>,
    /// The rest of a pasted program, met while its start was asking for a value.
    pasted: VecDeque<String>,
    /// The last line was already waiting.
    /// A terminal that does not mark what is pasted sends a program so.
    pub came_at_once: bool,
}

impl Editor {
    pub fn new(history: Option<PathBuf>) -> Editor {
        let can_edit =
            io::stdin().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let mut terminal = can_edit.then(|| line_editor().ok()).flatten();
        if let (Some(editor), Some(path)) = (&mut terminal, &history) {
            // There is none the first time.
            let _ = editor.load_history(path);
        }
        Editor {
            terminal,
            plain: StandardInput::new(),
            history,
            pasted: VecDeque::new(),
            came_at_once: false,
        }
    }

    pub fn is_editing(&self) -> bool {
        self.terminal.is_some()
    }

    pub fn set_vocabulary(&mut self, vocabulary: Vocabulary) {
        if let Some(helper) = self
            .terminal
            .as_mut()
            .and_then(|editor| editor.helper_mut())
        {
            helper.vocabulary = vocabulary;
        }
    }

    /// A line of code, or several if they were pasted or recalled together.
    pub fn code(&mut self, prompt: &str, start: &str) -> Typed {
        match self.pasted.pop_front() {
            Some(line) => {
                screen::say(&format!("{prompt}{line}"));
                Typed::Line(line)
            }
            None => self.read(prompt, start, true),
        }
    }

    /// Draws again the line that was just entered, if it took one row.
    pub fn rewrite_last(&mut self, prompt: &str, typed: &str, new: &str) {
        let Some(editor) = self
            .terminal
            .as_mut()
            .filter(|_| screen::obeys_escapes(&io::stdout()))
        else {
            return;
        };
        let columns = editor
            .dimensions()
            .map_or(0, |(columns, _)| columns as usize);
        if let Some(helper) = editor
            .helper()
            .filter(|_| prompt.width() + typed.width() < columns)
        {
            let _ = screen::print(&format!("\x1b[A\r\x1b[K{prompt}{}\n", helper.coloured(new)));
        }
    }

    /// It is saved at once, so that it outlives a closed window.
    /// A history that cannot be saved is no error.
    pub fn remember(&mut self, entry: &str) {
        let Some(editor) = &mut self.terminal else {
            return;
        };
        if let (Ok(true), Some(path)) = (editor.add_history_entry(entry), &self.history) {
            let _ = path.parent().map(std::fs::create_dir_all);
            let _ = editor.append_history(path);
        }
    }

    fn read(&mut self, prompt: &str, start: &str, is_code: bool) -> Typed {
        let Some(editor) = &mut self.terminal else {
            if self.plain.is_terminal() && is_code {
                screen::write_aside(prompt);
            }
            return self.plain.line(prompt);
        };
        editor
            .helper_mut()
            .into_iter()
            .for_each(|helper| helper.is_code = is_code);
        let asked = Instant::now();
        let typed = editor.readline_with_initial(prompt, (start, ""));
        self.came_at_once = asked.elapsed() < ALREADY_THERE;
        interrupt::take();
        match typed {
            Ok(line) => Typed::Line(line),
            Err(ReadlineError::Interrupted) => Typed::Interrupted,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                screen::complain(
                    "cette ligne n'est pas en UTF-8",
                    Some("réglez l'encodage du terminal"),
                );
                Typed::Interrupted
            }
            Err(_) => Typed::End,
        }
    }
}

fn line_editor() -> rustyline::Result<rustyline::Editor<Helper, FileHistory>> {
    let config = Config::builder()
        .max_history_size(HISTORY_ENTRIES)?
        .completion_type(CompletionType::List)
        // Past its limit, rustyline asks a question in English.
        .completion_prompt_limit(usize::MAX)
        .color_mode(if screen::has_colour(&io::stdin()) {
            ColorMode::Enabled
        } else {
            ColorMode::Disabled
        })
        .behavior(if io::stdout().is_terminal() {
            Behavior::Stdio
        } else {
            Behavior::PreferTerm
        });
    let mut editor = rustyline::Editor::with_config(config.build())?;
    editor.set_helper(Some(Helper::default()));
    editor.bind_sequence(KeyEvent(KeyCode::Enter, Modifiers::ALT), Cmd::Newline);
    Ok(editor)
}

impl Keyboard for Editor {
    fn line(&mut self, shown: &str) -> Typed {
        loop {
            match self.read(shown, "", false) {
                Typed::Line(line) if self.came_at_once && ide::is_statement(&line) => {
                    self.rewrite_last(shown, &line, "\x1b[A");
                    self.pasted.push_back(line);
                }
                typed => return typed,
            }
        }
    }

    fn is_terminal(&self) -> bool {
        self.plain.is_terminal()
    }

    fn only_blank_lines_left(&mut self) -> bool {
        self.plain.only_blank_lines_left()
    }
}
