//! Colours, pauses and keys. Under a tool nothing is waited for, so that a run repeats.

use super::Site;
use crate::diagnostic::{excerpt, listed};
use crate::eval::data::Value;
use crate::eval::machine::Machine;
use crate::eval::messages::{self, wanted};
use crate::eval::stop::Run;
use crate::eval::world::Screen;
use crate::source::fold;

/// Each with its code for a terminal.
const COLOURS: &[(&str, u8)] = &[
    ("rouge", 31),
    ("vert", 32),
    ("jaune", 33),
    ("bleu", 34),
    ("violet", 35),
    ("cyan", 36),
    ("blanc", 97),
    ("gris", 90),
    ("noir", 30),
];
/// What a look at a counted clock takes, so that a loop which waits for it ends.
const GLANCE_SECONDS: f64 = 0.001;

impl Machine<'_> {
    fn screen(&mut self) -> Option<&mut dyn Screen> {
        let is_watched = self.code.is_watched;
        self.world().screen().filter(|_| !is_watched)
    }

    pub(super) fn clear_screen(&mut self, site: &Site) -> Run<()> {
        self.screen()
            .map_or(Ok(()), |screen| screen.clear(site.span))
    }

    pub(super) fn coloured(&mut self, site: &Site, value: &Value, colour: &Value) -> Run<Value> {
        let name = self.string(colour, site.arguments[1])?;
        let Some((_, code)) = COLOURS.iter().find(|(known, _)| *known == fold(&name)) else {
            let known = listed(COLOURS.iter().map(|(known, _)| known));
            return Err(messages::unknown_colour(site.arguments[1], excerpt(&name), known).into());
        };
        if self.state.has_colours.is_none() {
            self.state.has_colours = Some(self.screen().is_some_and(Screen::has_colours));
        }
        let mut text = self.shown(value, site.arguments[0])?;
        if self.state.has_colours == Some(true) {
            text.splice(0..0, format!("\x1b[{code}m").chars());
            text.extend("\x1b[0m".chars());
        }
        Ok(Value::from_chars(text))
    }

    pub(super) fn wait(&mut self, site: &Site, seconds: &Value) -> Run<()> {
        let Some(seconds) = seconds
            .float()
            .filter(|seconds| (0.0..f64::INFINITY).contains(seconds))
        else {
            return Err(self.mismatch(wanted::NOT_NEGATIVE, seconds, site.arguments[0]));
        };
        if let Some(screen) = self.screen() {
            return screen.wait(seconds);
        }
        // A clock that nothing reads must not tell two states apart.
        if self.code.reads_clock {
            self.state.clock = (self.state.clock + seconds).min(f64::MAX);
        }
        Ok(())
    }

    pub(super) fn clock(&mut self) -> f64 {
        if let Some(screen) = self.screen() {
            return screen.seconds();
        }
        let now = self.state.clock;
        self.state.clock += GLANCE_SECONDS;
        now
    }

    pub(super) fn pressed_key(&mut self) -> Run<Value> {
        let key = self.screen().map(Screen::key).transpose()?;
        Ok(Value::text(&key.unwrap_or_default()))
    }
}
