//! A console keeps each key as an event, unseen, until something reads it.

use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crossterm_winapi::{Console, Handle, InputRecord, KeyEventRecord};

use super::{DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP};

static WAS_ASKED: AtomicBool = AtomicBool::new(false);

/// `None` too if the input is no console.
pub fn pressed() -> Option<String> {
    let console = Console::from(
        Handle::input_handle()
            .ok()
            .filter(|_| io::stdin().is_terminal())?,
    );
    WAS_ASKED.store(true, Relaxed);
    while console.number_of_console_input_events().ok()? > 0 {
        if let InputRecord::KeyEvent(key) = console.read_single_input_event().ok()?
            && let Some(name) = name(&key).filter(|_| key.key_down)
        {
            return Some(name);
        }
    }
    None
}

/// Keys that the game has not taken must not reach the shell.
pub fn release() {
    if WAS_ASKED.load(Relaxed) {
        while pressed().is_some() {}
        WAS_ASKED.store(false, Relaxed);
    }
}

/// `None` for Shift and the like.
fn name(key: &KeyEventRecord) -> Option<String> {
    let name = match key.virtual_key_code {
        0x0D => ENTER,
        0x1B => ESCAPE,
        0x25 => LEFT,
        0x26 => UP,
        0x27 => RIGHT,
        0x28 => DOWN,
        _ => {
            return char::from_u32(key.u_char.into())
                .filter(|c| *c != '\0')
                .map(String::from);
        }
    };
    Some(name.to_owned())
}
