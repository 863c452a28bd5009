//! What a program has written and is still in a buffer. It is within reach of the thread that
//! hears signals, since the program may be stuck on a full pipe or in one long calculation.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use allumette::tools::files::Writer;

pub const OUTPUT_BUFFER: usize = 1 << 16;
/// How long a reader has to take the last of the output.
const PATIENCE: Duration = Duration::from_millis(100);

type Output = BufWriter<Box<dyn Write + Send>>;

/// By the path that the program gave.
static FILES: Mutex<BTreeMap<String, Writer>> = Mutex::new(BTreeMap::new());
static OUTPUT: LazyLock<Mutex<Output>> = LazyLock::new(|| {
    Mutex::new(BufWriter::with_capacity(
        OUTPUT_BUFFER,
        Box::new(std::io::stdout()),
    ))
});

/// No signal ends the process while this is held.
pub fn files() -> MutexGuard<'static, BTreeMap<String, Writer>> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn output() -> MutexGuard<'static, Output> {
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The locks are never given back, so the program writes nothing more.
pub fn save_for_good() {
    let mut files = files();
    files.values_mut().for_each(|file| _ = file.save());
    std::mem::forget(files);
    let (done, is_done) = mpsc::channel();
    let _ = std::thread::Builder::new().spawn(move || {
        let mut output = output();
        let _ = done.send(output.flush());
        std::mem::forget(output);
    });
    let _ = is_done.recv_timeout(PATIENCE);
}
