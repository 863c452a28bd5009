//! Ctrl-C. A running program is asked to stop, so that its output and files are saved.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use super::Exit;

/// How long a program has to notice before the process ends anyway.
const GRACE: Duration = Duration::from_millis(400);

static PRESSED: AtomicBool = AtomicBool::new(false);
static ASKS_FIRST: AtomicBool = AtomicBool::new(false);
static KEEPS_PROCESS: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(|| {
        PRESSED.store(true, SeqCst);
        if !KEEPS_PROCESS.load(SeqCst) {
            std::thread::sleep(if ASKS_FIRST.load(SeqCst) {
                GRACE
            } else {
                Duration::ZERO
            });
            std::process::exit(Exit::Interrupted as i32);
        }
    });
}

/// Whether something is running that looks at `take` and has work to save.
/// Returns the setting before.
pub fn ask_first(asks: bool) -> bool {
    ASKS_FIRST.swap(asks, SeqCst)
}

/// At an interactive prompt, Ctrl-C stops the program and never the session.
pub fn keep_process(keeps: bool) {
    KEEPS_PROCESS.store(keeps, SeqCst);
}

/// Whether it was pressed since the last call.
pub fn take() -> bool {
    PRESSED.load(SeqCst) && PRESSED.swap(false, SeqCst)
}
