//! Work that runs programs on several cores.

use allumette::tools::Limits;
use allumette::tools::limits::{self, COPY_STACK_BYTES};
use rayon::prelude::*;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// On at most `most` threads, and fewer if the system lacks room for their limits. In order.
pub fn map<T: Sync, R: Send>(
    tasks: &[T],
    most: usize,
    limits: Limits,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let threads = limits::for_workers(most.min(cores()).min(tasks.len()), limits.memory);
    let builder = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(COPY_STACK_BYTES);
    match (threads > 1).then(|| builder.build()) {
        Some(Ok(pool)) => pool.install(|| tasks.par_iter().with_max_len(1).map(&work).collect()),
        _ => tasks.iter().map(work).collect(),
    }
}
