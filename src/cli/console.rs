//! The world of an ordinary run: standard streams, the program's folder, and dice.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use allumette::tools::files::{Files, Folder, explain};
use allumette::tools::{
    DataFiles, Diagnostic, Dice, Draws, Halt, Input, Offer, Output, Run, Screen, Sources, Span,
    Typist, World, Writing,
};

use super::arguments::RunOptions;
use super::keyboard::{Keyboard, Typed};
use super::unsaved::{self, OUTPUT_BUFFER};
use super::{Exit, Refusal, interrupt, keys, messages, screen};

const OUTSIDE: &str = "ce chemin sort du dossier du programme (--allow-dir DOSSIER l'autorise)";

pub struct Console<K> {
    pub keyboard: K,
    /// To draw warnings with.
    pub sources: Sources,
    pub dice: Dice,
    pub folder: Folder,
    /// Nobody reads the output any more.
    pub is_output_closed: bool,
    /// Shown when a line is awaited and the program has asked nothing.
    pub input_prompt: Option<&'static str>,
    imposed_draws: VecDeque<i64>,

    shows_at_once: bool,
    /// What has been written on the current line of a terminal.
    open_line: String,
    last_write: Span,
    started: Instant,
}

impl<K: Keyboard> Console<K> {
    pub fn new(keyboard: K, program: Option<&Path>, options: &RunOptions) -> Result<Self, Refusal> {
        if let Some(missing) = options.allow_dir.iter().find(|folder| !folder.is_dir()) {
            return Err(Refusal::new(format!(
                "le dossier « {} » donné à --allow-dir n'existe pas",
                missing.display()
            )));
        }

        Ok(Console {
            keyboard,
            sources: Sources::default(),
            dice: Dice::new(options.seed.unwrap_or_else(any_seed)),
            folder: folder_of(program, &options.allow_dir),
            is_output_closed: false,
            input_prompt: None,
            imposed_draws: options.draws.iter().copied().collect(),

            shows_at_once: io::stdout().is_terminal(),
            open_line: String::new(),
            last_write: Span::default(),
            started: Instant::now(),
        })
    }

    /// Sends the program's output to standard error, or nowhere.
    pub fn redirect(&mut self, output: Option<io::Stderr>) {
        self.shows_at_once = output.is_some();
        *unsaved::output() = BufWriter::new(output.map_or(Box::new(io::sink()), |aside| {
            Box::new(aside) as Box<dyn Write + Send>
        }));
    }

    /// Before anything else is shown: all the output so far, and on a terminal a fresh line.
    pub fn end_output(&mut self) -> Run<()> {
        if !std::mem::take(&mut self.open_line).is_empty() {
            screen::say("");
        }
        self.flush()
    }

    /// Reports how a run ended.
    pub fn conclude(&mut self, outcome: Result<(), Halt>) -> Exit {
        keys::release();
        let flushed = self.end_output().map_err(|stop| stop.reason());
        match outcome.and(flushed) {
            Ok(()) | Err(Halt::Ended) => Exit::Done,
            Err(Halt::Interrupted) => Exit::Interrupted,
            Err(Halt::Error(mut error)) => {
                if self.dice.used {
                    error.notes.push(format!(
                        "pour rejouer les mêmes tirages : --seed {}",
                        self.dice.seed
                    ));
                }
                screen::show(&error, &self.sources);
                Exit::Failed
            }
        }
    }

    fn flush(&mut self) -> Run<()> {
        let flushed = unsaved::output().flush();
        self.check(flushed)
    }

    fn check(&mut self, written: io::Result<()>) -> Run<()> {
        self.is_output_closed |= written.is_err();
        written.map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => Halt::Ended.into(),
            _ => messages::output_failed(self.last_write, explain(&error)).into(),
        })
    }
}

/// Short enough to copy from a message.
pub fn any_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

pub fn folder_of(program: Option<&Path>, allowed: &[PathBuf]) -> Folder {
    Folder::new(
        program.and_then(Path::parent).unwrap_or(Path::new(".")),
        allowed,
        OUTSIDE,
    )
}

impl<K: Keyboard> World for Console<K> {
    fn draws(&mut self) -> &mut dyn Draws {
        self
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        Some(self)
    }

    fn poll(&mut self) -> Run<()> {
        self.flush()?;
        if interrupt::take() {
            Err(Halt::Interrupted.into())
        } else {
            Ok(())
        }
    }
}

impl<K: Keyboard> Output for Console<K> {
    fn write(&mut self, text: &str, span: Span) -> Run<()> {
        self.last_write = span;
        let written = unsaved::output().write_all(text.as_bytes());
        self.check(written)?;
        if !self.shows_at_once {
            return Ok(());
        }
        if self.keyboard.is_terminal() {
            let start = text.rfind('\n').map_or(0, |end| end + 1);
            self.open_line
                .truncate(if start > 0 || self.open_line.len() > OUTPUT_BUFFER {
                    0
                } else {
                    self.open_line.len()
                });
            self.open_line += &text[start..];
        }
        self.poll()
    }

    fn warn(&mut self, warning: Diagnostic) {
        // A failure to write shows again at the next write.
        let _ = self.end_output();
        screen::show(&warning, &self.sources);
    }
}

impl<K: Keyboard> Input for Console<K> {
    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        keys::release();
        let waits = self.keyboard.may_wait();
        if waits {
            self.flush()?;
        }
        if let Some(prompt) = self.input_prompt.filter(|_| self.open_line.is_empty()) {
            self.flush()?;
            screen::say(prompt);
        }
        let asked_first = interrupt::ask_first(!waits);
        let typed = self.keyboard.line(&std::mem::take(&mut self.open_line));
        interrupt::ask_first(asked_first);
        match typed {
            Typed::Line(line) => Ok(Some(line)),
            Typed::End => Ok(None),
            Typed::Interrupted => Err(Halt::Interrupted.into()),
            Typed::Unreadable(cause) => Err(messages::input_failed(span, cause).into()),
        }
    }

    fn choose(&mut self, offer: &Offer, _: Span) -> Run<Option<usize>> {
        if self.keyboard.is_terminal() {
            self.end_output()?;
            screen::say(&format!(
                "Joueur {}, à vous : {}",
                offer.player,
                offer.summary()
            ));
        }
        Ok(None)
    }
}

impl<K: Keyboard> Typist for Console<K> {
    fn is_interactive(&mut self) -> bool {
        self.keyboard.is_terminal()
    }

    fn ask_again(&mut self, reason: &str) -> bool {
        self.keyboard
            .is_terminal()
            .then(|| screen::say(&format!("{reason}. Recommencez :")))
            .is_some()
    }

    fn only_blank_lines_left(&mut self) -> bool {
        self.keyboard.only_blank_lines_left()
    }
}

impl<K: Keyboard> Draws for Console<K> {
    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64> {
        match self.imposed_draws.pop_front() {
            Some(value) if (low..=high).contains(&value) => Ok(value),
            Some(value) => Err(messages::impossible_draw(span, value, low, high).into()),
            None => Ok(self.dice.between(low, high)),
        }
    }

    fn draw_real(&mut self, _: Span) -> Run<f64> {
        Ok(self.dice.real())
    }
}

impl<K: Keyboard> DataFiles for Console<K> {
    fn read_file(&mut self, path: &str, limit: usize, _: Span) -> Run<Result<String, String>> {
        Ok(self.folder.read_data(path, limit))
    }

    fn write_file(&mut self, path: &str, writing: Writing, _: Span) -> Run<Result<(), String>> {
        let mut files = unsaved::files();
        Ok(match writing {
            Writing::Open { append } => self.folder.writer(path, append).map(drop),
            Writing::EndLine => files
                .remove(path)
                .map_or_else(|| self.folder.writer(path, true), Ok)
                .and_then(|mut file| file.end_line()),
            Writing::Text(text) if let Some(file) = files.get_mut(path) => file.write(text),
            Writing::Text(text) => self
                .folder
                .writer(path, true)
                .and_then(|file| files.entry(path.to_owned()).or_insert(file).write(text)),
            Writing::Save => files.remove(path).map_or(Ok(()), |mut file| file.save()),
        })
    }
}

impl<K: Keyboard> Screen for Console<K> {
    fn has_colours(&mut self) -> bool {
        screen::has_colour(&io::stdout())
    }

    fn clear(&mut self, span: Span) -> Run<()> {
        if screen::obeys_escapes(&io::stdout()) {
            self.write("\x1b[H\x1b[2J", span)?;
            self.open_line.clear();
        }
        Ok(())
    }

    fn wait(&mut self, seconds: f64) -> Run<()> {
        /// Between two looks at Ctrl-C.
        const NAP_SECONDS: f64 = 0.05;
        let start = Instant::now();
        loop {
            self.poll()?;
            let left = seconds - start.elapsed().as_secs_f64();
            if left <= 0.0 {
                return Ok(());
            }
            std::thread::sleep(Duration::from_secs_f64(left.min(NAP_SECONDS)));
        }
    }

    fn seconds(&mut self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn key(&mut self) -> Run<String> {
        self.poll()?;
        Ok(keys::pressed().unwrap_or_default())
    }
}
