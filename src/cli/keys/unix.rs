//! The terminal hands over each key at once, until a line is read or the run ends.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::stdio::stdin;
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use super::{DOWN, ENTER, LEFT, RIGHT, UP};

const ESCAPE: u8 = 0x1b;

/// How the terminal was set, while it is set otherwise. A signal must find it too.
static BEFORE: Mutex<Option<Termios>> = Mutex::new(None);

fn before() -> MutexGuard<'static, Option<Termios>> {
    BEFORE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `None` too if the input is no terminal.
pub fn pressed() -> Option<String> {
    take_terminal()?;
    let name = match next_byte()? {
        ESCAPE => escaped(),
        b'\n' | b'\r' => ENTER,
        first => {
            let rest = (1..first.leading_ones()).filter_map(|_| next_byte());
            return String::from_utf8(std::iter::once(first).chain(rest).collect()).ok();
        }
    };
    Some(name.to_owned())
}

pub fn release() {
    if let Some(modes) = before().take() {
        // Keys that the game has not taken must not reach the shell.
        let _ = termios::tcsetattr(stdin(), OptionalActions::Flush, &modes);
    }
}

fn take_terminal() -> Option<()> {
    let mut before = before();
    if before.is_none() {
        let mut modes = termios::tcgetattr(stdin()).ok()?;
        *before = Some(modes.clone());
        modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        modes.special_codes[SpecialCodeIndex::VMIN] = 0;
        modes.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(stdin(), OptionalActions::Now, &modes).ok()?;
    }
    Some(())
}

fn next_byte() -> Option<u8> {
    let mut byte = [0];
    (rustix::io::read(stdin(), &mut byte) == Ok(1)).then_some(byte[0])
}

/// The key whose sequence starts with an escape.
fn escaped() -> &'static str {
    if !matches!(next_byte(), Some(b'[' | b'O')) {
        return super::ESCAPE;
    }
    let is_last = |byte: &u8| (b'@'..=b'~').contains(byte);
    match std::iter::from_fn(next_byte).find(is_last) {
        Some(b'A') => UP,
        Some(b'B') => DOWN,
        Some(b'C') => RIGHT,
        Some(b'D') => LEFT,
        _ => "",
    }
}
