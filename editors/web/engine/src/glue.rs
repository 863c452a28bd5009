//! All that crosses between WebAssembly and the worker, whose side is `src/worker/instance.ts`.

#![allow(unsafe_code)]

type Work<'a> = &'a mut dyn FnMut();

mod page {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        /// Reads `length` bytes.
        pub fn send(bytes: *const u8, length: usize);
        /// Suspends the engine. Gives the length of the next message, or 0 if none came in time.
        pub safe fn wait(milliseconds: f64) -> usize;
        /// Writes that message.
        pub fn take(bytes: *mut u8);
        /// In milliseconds.
        pub safe fn now() -> f64;
        /// Suspends the engine, and passes its argument to `do_work`, once.
        pub fn start_afresh(work: *mut ());
    }
}

pub use page::now;

pub fn send(message: &[u8]) {
    // SAFETY: the page only reads the slice, and before it returns.
    unsafe { page::send(message.as_ptr(), message.len()) }
}

pub fn receive(milliseconds: f64) -> Option<Vec<u8>> {
    let mut message = vec![0; page::wait(milliseconds)];
    if message.is_empty() {
        return None;
    }
    // SAFETY: the buffer has the length that `wait` gave.
    unsafe { page::take(message.as_mut_ptr()) };
    Some(message)
}

fn start_afresh(mut work: Work) {
    // SAFETY: `work` is on the stack in memory, which stays as it is until the page resumes here.
    unsafe { page::start_afresh((&raw mut work).cast()) }
}

/// # Safety
/// `work` is what `start_afresh` passed, and that call has not returned.
#[unsafe(no_mangle)]
unsafe extern "C" fn do_work(work: *mut ()) {
    // SAFETY: its owner is suspended, so nothing else uses it.
    unsafe { (*work.cast::<Work>())() }
}

#[unsafe(no_mangle)]
extern "C" fn serve() {
    allumette::tools::limits::start_afresh_with(start_afresh);
    crate::serve()
}

/// Room for the page to note the frames that it suspends.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u64 {
    vec![0; length.div_ceil(size_of::<u64>())]
        .leak()
        .as_mut_ptr()
}
